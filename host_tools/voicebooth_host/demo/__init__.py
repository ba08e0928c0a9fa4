"""Enroll a few voices, then try the door as a member, a stranger, a replay."""
