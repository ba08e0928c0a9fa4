"""Reading the logs of booths."""
