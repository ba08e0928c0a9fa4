"""An OSDP reader, as the booth sees it."""

import logging
import time
from collections.abc import Callable

from voicebooth.boards import wiegand
from voicebooth.boards.pi.readers.osdp_keys import KeyFile
from voicebooth.boards.pi.readers.osdp_line import OsdpLine
from voicebooth.boards.pi.readers.osdp_link import Message, OsdpLink
from voicebooth.boards.wiring import CARD_BITS, USED_KEYS
from voicebooth.rules import cards

FEWEST_BITS = 24
TAMPER_SECONDS = 3.0  # the shortest that a tamper shows, so that the booth's next look finds it
KEYS = {ord(key): key for key in USED_KEYS} | {0x7F: "*", 0x0D: "#"}

log = logging.getLogger(__name__)


def card_in(data: bytes, bits: int) -> str | None:
    """The bits come first in the bytes. Lengths other than Wiegand's are serial numbers, without parity."""
    if not FEWEST_BITS <= bits <= min(cards.MOST_BITS, 8 * len(data)):
        return None
    frame = int.from_bytes(data) >> (8 * len(data) - bits)
    if bits in CARD_BITS:
        return wiegand.card_in(frame, bits)
    return cards.from_data(frame, bits) if frame else None


class OsdpReader:
    """Works while its `link` is entered."""

    def __init__(
        self, line: OsdpLine, keys: KeyFile, deliver: Callable[[str], None], pairing: bool = False
    ) -> None:
        self.link = OsdpLink("reader", line, keys, self._exchange, pairing)
        self._deliver = deliver
        self._asked: list[tuple[str, float]] = []
        self._open = False
        self._tampered_until = 0.0
        self.fault = ""  # why the last card was dropped

    @property
    def silent(self) -> bool:
        return self.link.silent

    @property
    def tampered(self) -> bool:
        return self._open or time.monotonic() < self._tampered_until

    def signal(self, what: str) -> None:
        self._asked[:] = [(what, time.monotonic())]

    def _exchange(self, news: list[Message]) -> list[Message]:
        for message in news:
            match message:
                case ("card", data, bits):
                    self._read_card(data, bits)
                case ("keys", data):
                    for code in data:
                        if code in KEYS:
                            self._deliver(KEYS[code])
                case ("tamper", is_open):
                    if is_open:
                        self._tampered_until = time.monotonic() + TAMPER_SECONDS
                    self._open = is_open
        return [self._asked.pop()] if self._asked else []

    def _read_card(self, data: bytes, bits: int) -> None:
        if card := card_in(data, bits):
            self.fault = ""
            self._deliver(card)
            return
        fault = f"a card of {bits} bits came, with wrong parity or in an unknown format"
        if fault != self.fault:
            log.error("OSDP reader: %s", fault)
        self.fault = fault
        self.signal("refused")
