"""`voicebooth-pi doctor`: tests each part of a door, with the installer standing at it."""
