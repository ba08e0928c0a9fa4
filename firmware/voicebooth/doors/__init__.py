"""The doors' state machine, what operates it, and the alarms."""
