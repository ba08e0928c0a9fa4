"""Reading and trimming recordings."""
