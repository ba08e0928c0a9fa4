"""Staff lists: files of people from other systems, read as their authors meant them, and imported.

`table` finds the people in a file's sheets. `columns` decides what each column
means, from its `headings` and its `cells`, and `reading` makes people of the rows. `plan` compares them with
a booth's. `importing` is the job that the command line and the console call.
"""
