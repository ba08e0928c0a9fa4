"""Another maker's panel, as the booth sees it. To the panel, the booth is a reader with one input: duress."""

import asyncio
import math
import time
from collections.abc import Callable

from voicebooth.boards import wiegand
from voicebooth.boards.pi.readers.osdp_keys import KeyFile
from voicebooth.boards.pi.readers.osdp_line import OsdpLine
from voicebooth.boards.pi.readers.osdp_link import Message, OsdpLink

COLLECT_SECONDS = 4.0  # a card that the panel has not collected by then is withdrawn
ANSWER_SECONDS = 8.0
DURESS_SECONDS = 10.0  # from when the panel has heard of it
POLL_SECONDS = 0.02


class OsdpPanel:
    """Works while its `link` is entered."""

    def __init__(
        self, line: OsdpLine, keys: KeyFile, tampered: Callable[[], bool], pairing: bool = False
    ) -> None:
        self.link = OsdpLink("panel", line, keys, self._exchange, pairing)
        self._bits = line.bits
        self._tampered = tampered
        self._to_send: list[Message] = []
        self._reports = 0
        self._answer = (0, "")  # to which report
        self._duress_signals = self._duress_heard = 0
        self._duress_until = -math.inf

    @property
    def silent(self) -> bool:
        return self.link.silent

    def signal_duress(self) -> None:
        self._duress_signals += 1

    async def report(self, card: str, duress: bool) -> str:
        if duress:
            self.signal_duress()
        frame = wiegand.frame_of(card, self._bits)
        if frame is None:
            return "unfit"
        if not self.link.up:
            return "no_answer"
        self._reports += 1
        data = (frame << -self._bits % 8).to_bytes(math.ceil(self._bits / 8))
        began = time.monotonic()
        self._to_send[:] = [("card", self._reports, data, self._bits, began + COLLECT_SECONDS)]
        try:
            while self._answer[0] != self._reports:
                if time.monotonic() - began > ANSWER_SECONDS:
                    return "no_answer"
                await asyncio.sleep(POLL_SECONDS)
            return self._answer[1]
        finally:
            self._to_send[:] = [("withdraw",)]  # the door must not open later, for whoever is there then

    def _exchange(self, news: list[Message]) -> list[Message]:
        card = [self._to_send.pop()] if self._to_send else []  # first, so that its duress goes before it
        signals = self._duress_signals
        for message in news:
            match message:
                case ("answer", report, answer):
                    self._answer = (report, answer)
                case ("duress_heard",) if self._duress_heard != signals:
                    self._duress_heard, self._duress_until = signals, time.monotonic() + DURESS_SECONDS
        duress = self._duress_heard != signals or time.monotonic() < self._duress_until
        return [("contacts", duress, self._tampered()), *card]
