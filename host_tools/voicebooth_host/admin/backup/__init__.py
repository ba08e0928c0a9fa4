"""Backing a booth up, and restoring it."""
