"""The one exception for expected refusals. It crosses the admin link with its code and message."""

INVALID = "invalid"  # the input is wrong
NOT_FOUND = "not_found"
CONFLICT = "conflict"  # the input is fine, but not in the booth's present state
STALE = "stale"  # what the admin was shown has changed since
BUSY = "busy"  # try again shortly
DENIED = "denied"
FORBIDDEN = "forbidden"  # to a laptop of this role
TOO_LARGE = "too_large"
NEWER_FORMAT = "newer_format"
DAMAGED = "damaged"  # stored or received data fails its check
DISK = "disk"  # full, read-only or failing
IN_DOUBT = "in_doubt"  # the disk failed at the very moment of a change, and it could not be taken back
DEVICE = "device"  # microphone or speaker
LINK = "link"  # the booth cannot be reached
INTERNAL = "internal"  # a bug
NO_BOOTH = "no_booth"  # none was found, or none is known by that name
SEVERAL_BOOTHS = "several_booths"  # and none was named
PORT_BUSY = "port_busy"
NOT_PAIRED = "not_paired"
WRONG_BOOTH = "wrong_booth"  # the one that answers is not the one that was paired
PAIRING_CLOSED = "pairing_closed"
PAIRING_FAILED = "pairing_failed"
VERSION = "version"  # the two ends speak different versions of the link


class BoothError(Exception):
    """A refusal with a code for programs and a one-line message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def fault_text(error: Exception) -> str:
    """A bug's class and place, but not its message, which might quote what somebody typed."""
    place, trace = "", getattr(error, "__traceback__", None)  # MicroPython has none
    while trace:
        place, trace = f" in {trace.tb_frame.f_code.co_name}, line {trace.tb_lineno}", trace.tb_next
    return type(error).__name__ + place
