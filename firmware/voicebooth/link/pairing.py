"""The booth's side of pairing.

closed -> open        only from the secure side, for two minutes and for one laptop
open -> comparing     that laptop has revealed what it committed to; the code is shown and spoken
comparing -> paired   the secure side and the laptop have both confirmed the code
anything else         closes it: a second laptop, a false reveal, a refusal, the time running out
"""

from voicebooth import events
from voicebooth.errors import PAIRING_CLOSED, PAIRING_FAILED, BoothError
from voicebooth.link import frames, pairing_code
from voicebooth.link.laptops import Laptops, is_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.hardware import RandomBytes
    from voicebooth.site.audit import Audit
    from voicebooth.ticks import Uptime

CLOSED, OPEN, COMPARING, PAIRED = "closed", "open", "comparing", "paired"
OPEN_MS = 120_000
# Nobody has compared a code this soon: such a press is the second half of a double press.
SHORTEST_COMPARISON_MS = 3_000
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Pairing:
    def __init__(
        self,
        laptops: Laptops,
        certificate: bytes,
        audit: "Audit",
        uptime: "Uptime",
        random_bytes: "RandomBytes",
    ) -> None:
        self._laptops = laptops
        self._certificate = certificate
        self._audit = audit
        self._uptime = uptime
        self._random_bytes = random_bytes
        self._start(CLOSED)

    def _start(self, state: str) -> None:
        self._state = state
        self._since = self._uptime.ms()
        self._commitment = self._offer = self._introduction = b""
        self._booth_agrees = False
        self.laptop = ""

    @property
    def state(self) -> str:
        if self._state != CLOSED and self._uptime.ms() - self._since > OPEN_MS:
            self.close()
        return self._state

    @property
    def code(self) -> str:
        return pairing_code.code(self._introduction, self._offer) if self.state == COMPARING else ""

    def speech(self) -> "list[str]":
        """The prompts that tell someone at the booth how pairing stands."""
        if self.state == COMPARING:
            return (
                [] if self._booth_agrees else ["pairing_code"] + [_DIGITS[int(digit)] for digit in self.code]
            )
        return {OPEN: ["pairing_open"], PAIRED: ["paired"]}.get(self.state, [])

    def open(self) -> None:
        self._start(OPEN)
        self._audit.write(events.PAIRING_OPENED)

    def close(self) -> None:
        self._start(CLOSED)

    def confirm(self) -> None:
        """The secure side has seen that the codes match."""
        if self.state == COMPARING:
            self._booth_agrees = True

    def press(self) -> None:
        """The pairing button opens pairing, and confirms once there is a code."""
        if self.state != COMPARING:
            self.open()
        elif self._uptime.ms() - self._since >= SHORTEST_COMPARISON_MS:
            self.confirm()

    def answer(self, kind: int, payload: bytes) -> "tuple[int, bytes]":
        """The kind and payload that answer a laptop's pairing frame. Each frame may be repeated."""
        state = self.state
        if state == CLOSED or (state == PAIRED and payload != self._commitment):
            raise BoothError(PAIRING_CLOSED, "Pairing is not open.")
        if kind == frames.COMMIT and payload and not self._commitment:
            self._commitment = payload
            self._offer = self._random_bytes(pairing_code.NONCE_SIZE) + self._certificate
        expected = self._commitment == (
            pairing_code.commitment(payload) if kind == frames.REVEAL else payload
        )
        if expected and kind == frames.COMMIT and payload:
            return frames.OFFER, self._offer
        if expected and kind == frames.REVEAL and self._reveal(payload):
            return frames.WAITING, b""
        if expected and kind == frames.CONFIRM and state != OPEN:
            return self._finish(), b""
        self.close()
        raise BoothError(PAIRING_FAILED, "Pairing was called off.")

    def _reveal(self, introduction: bytes) -> bool:
        name = introduction[pairing_code.NONCE_SIZE :].split(b"\n")[0]
        if not is_name(name):
            return False
        if self._state == OPEN:
            self._state, self._since = COMPARING, self._uptime.ms()
            self._introduction, self.laptop = introduction, name.decode()
        return True

    def _finish(self) -> int:
        if self._state == COMPARING and self._booth_agrees:
            certificate = self._introduction[pairing_code.NONCE_SIZE + len(self.laptop) + 1 :]
            self._laptops.trust(self.laptop, certificate)
            self._state = PAIRED
        return frames.PAIRED if self._state == PAIRED else frames.WAITING
