"""Frames to and from one port, which can be let go between calls and is opened again when needed."""

import os
import time
from collections import deque

from voicebooth import __version__
from voicebooth.errors import (
    CONFLICT,
    DISK,
    LINK,
    NOT_PAIRED,
    PAIRING_CLOSED,
    PAIRING_FAILED,
    TOO_LARGE,
    VERSION,
    BoothError,
)
from voicebooth.link import frames
from voicebooth.link.frames import Frame, FrameReader
from voicebooth_host.client.ports import Port, open_port

RESEND_SECONDS = 0.4
# The button both opens and confirms, so a forged refusal must not talk anyone into confirming a stranger.
BUTTON_WARNING = "Never press the button while the booth says a code that this laptop does not show."

# A RESET is not authenticated, so it carries only a code and the words are the laptop's own.
_REFUSALS = {
    NOT_PAIRED: "This laptop is not paired with the booth. Run `voicebooth pair`.",
    PAIRING_CLOSED: "Pairing is not open. Press the booth's pairing button, or run `voicebooth-pi pair`. "
    + BUTTON_WARNING,
    PAIRING_FAILED: "Pairing was called off: another laptop tried too. Open it again. " + BUTTON_WARNING,
    VERSION: f"The booth is too old for this laptop's voicebooth {__version__}. Upgrade the booth.",
    TOO_LARGE: "The booth has too little memory for that.",
    CONFLICT: "The booth has no room for another laptop. Revoke one first.",
    DISK: "The booth cannot store the pairing: its disk is full, read-only or failing.",
}


class Broken(OSError):
    """The booth is there, but this session is lost. Another may do better."""


class Wire:
    def __init__(self, name: str) -> None:
        self.name = name
        self._port: Port | None = None
        self._reader = FrameReader()
        self._arrived: deque[Frame] = deque()

    def _opened(self) -> Port:
        self._port = self._port or open_port(self.name)
        return self._port

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            port.close()

    def send(self, frame: Frame) -> None:
        self._opened().write(frame.to_bytes())

    def receive(self, session: int, wait: bool = True) -> Frame | None:
        """The booth's next frame in that session, if one has come."""
        if not self._arrived:
            self._arrived.extend(self._reader.feed(self._opened().read(wait)))
        while self._arrived:
            frame = self._arrived.popleft()
            if frame.from_booth and frame.session == session:
                return frame
        return None

    def exchange(self, kind: int, payload: bytes, seconds: float) -> Frame:
        """Send a frame that needs no session, again and again until it is answered."""
        frame = Frame(kind, new_session(), payload)
        for _ in range(round(seconds / RESEND_SECONDS)):
            self.send(frame)
            resend = time.monotonic() + RESEND_SECONDS
            while time.monotonic() < resend:
                if answer := self.receive(frame.session):
                    return answer
        raise TimeoutError("nothing answers")


def new_session() -> int:
    return int.from_bytes(os.urandom(4))


def refusal(reset: Frame) -> Exception:
    """What a RESET means: a BoothError if it is final, or else Broken."""
    code = reset.payload.decode(errors="replace")
    if code in _REFUSALS:
        return BoothError(code, _REFUSALS[code])
    return Broken("the booth reset the link")


def unreachable(port: str, error: OSError) -> BoothError:
    cause = os.strerror(error.errno) if error.errno and error.errno > 1 else error
    return BoothError(LINK, f"The booth at {port} cannot be reached ({cause}).")


def has_booth(port: str, seconds: float) -> bool:
    """Whether a booth answers there. It answers any laptop's ping, with a RESET that tells nothing more."""
    wire = Wire(port)
    try:
        wire.exchange(frames.PING, b"", seconds)
    except OSError:
        return False
    finally:
        wire.close()
    return True
