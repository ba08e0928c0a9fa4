"""One TLS session with a booth. Any fault raises OSError and ends it: the caller starts another."""

import time
from typing import Any

from voicebooth.link import frames
from voicebooth.link.certificates import fingerprint
from voicebooth.link.frames import Frame, Sequence
from voicebooth.link.messages import LONGEST_REPLY, MessageReader
from voicebooth.link.runtime.cpython import laptop_tunnel
from voicebooth_host.client.home import Home
from voicebooth_host.client.wire import RESEND_SECONDS, Broken, Wire, new_session, refusal, unreachable

# A booth answers pings while it works, so silence means that it is gone. A Pico's handshake takes seconds.
HANDSHAKE_SILENCE_SECONDS = 5.0
SILENCE_SECONDS = 15.0
_HANDSHAKES = 5


class Session:
    def __init__(self, wire: Wire, home: Home, first_call: bool = False) -> None:
        """Shake hands. The caller must check `certificate` before it asks anything.

        At its `first_call`, the booth may know no more of this laptop than its fingerprint.
        """
        self._wire = wire
        self._sequence = Sequence(new_session())
        self._tunnel = laptop_tunnel(home.identity())
        self._messages = MessageReader(LONGEST_REPLY)
        greeting = bytes([frames.VERSION]) + fingerprint(home.certificate()) + home.certificate() * first_call
        wire.send(Frame(frames.OPEN, self._sequence.session, greeting))
        self._tunnel.receive(b"")
        self._flush()
        while not (certificate := self._tunnel.peer()):
            self._tunnel.receive(self._next(HANDSHAKE_SILENCE_SECONDS))
            self._flush()
        self.certificate = certificate

    def ask(self, request: bytes) -> Any:
        for start in range(0, len(request), frames.RECORD_SIZE):
            # Hearing a RESET now saves sending the rest of a long request for nothing.
            self._poll(wait=False)
            self._tunnel.send(request[start : start + frames.RECORD_SIZE])
            self._flush()
        try:
            while not (replies := self._messages.feed(self._tunnel.receive(self._next(SILENCE_SECONDS)))):
                pass
        except ValueError as error:
            raise Broken("the booth's reply makes no sense") from error
        return replies[0]

    def _flush(self) -> None:
        for frame in self._sequence.frames(frames.ASK, self._tunnel.outgoing()):
            self._wire.send(frame)

    def _next(self, silence: float) -> bytes:
        """The next ciphertext. Pings are numbered too, so they expose a last frame that was lost."""
        heard = pinged = time.monotonic()
        while (now := time.monotonic()) - heard < silence:
            if now - max(heard, pinged) > RESEND_SECONDS:
                self._wire.send(self._sequence.frame(frames.PING))
                pinged = now
            if frame := self._poll(wait=True):
                if frame.kind == frames.ANSWER:
                    return frame.payload
                heard = time.monotonic()
        raise TimeoutError("nothing answers")

    def _poll(self, wait: bool) -> Frame | None:
        frame = self._wire.receive(self._sequence.session, wait)
        if frame and frame.kind == frames.RESET:
            raise refusal(frame)
        if frame and not self._sequence.is_next(frame):
            raise Broken("a frame was lost")
        return frame


def shake_hands(wire: Wire, home: Home, first_call: bool = False) -> Session:
    """A damaged handshake is tried again. A port that is absent or silent is not."""
    tries = 0
    while True:
        tries += 1
        try:
            return Session(wire, home, first_call)
        except Broken as error:
            if tries == _HANDSHAKES:
                raise unreachable(wire.name, error) from error
        except OSError as error:
            raise unreachable(wire.name, error) from error
