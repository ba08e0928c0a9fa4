"""The booth's firmware."""

__version__ = "0.2.0"
