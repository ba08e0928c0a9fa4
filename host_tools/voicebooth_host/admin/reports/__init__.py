"""The three reports. Each is a table, which both front ends show and export."""
