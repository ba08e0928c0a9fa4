"""Reading what admins type, and wording what they are shown."""
