"""Card readers, and the booth as a reader to another maker's panel. None of it runs on the doors' thread."""
