"""An admin's jobs, each written once. The command line and the console only show what they return."""
