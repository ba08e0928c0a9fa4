"""What a reader's light and buzzer do, on either kind of cable."""

BEEP_MS = 100  # and as long between two
LIGHT_MS = 3000
BEEPS = {"heard": 1, "admitted": 2, "refused": 3}
