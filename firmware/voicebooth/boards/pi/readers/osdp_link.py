"""Keeps a process on an OSDP line, and replaces one that dies or hangs. libosdp is never loaded in the booth.

The two take turns: the process sends its news, and the booth answers with its orders.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

from voicebooth import errors
from voicebooth.boards.pi.child_process import ChildProcess, Supervisor
from voicebooth.boards.pi.readers.osdp_keys import KeyFile
from voicebooth.boards.pi.readers.osdp_line import OsdpLine

START_SECONDS = 20.0
FROZEN_SECONDS = 3.0
RETRY_SECONDS = 1.0
SILENT_SECONDS = 10.0  # a reader or a panel that only restarts is back sooner

Message = tuple[Any, ...]  # a name, and its details

log = logging.getLogger(__name__)


class OsdpLink(Supervisor):
    """Runs while it is entered. Only with `pairing` does the standard's published default key work."""

    def __init__(
        self,
        other_end: str,
        line: OsdpLine,
        keys: KeyFile,
        exchange: Callable[[list[Message]], list[Message]],
        pairing: bool = False,
    ) -> None:
        self.other_end = other_end
        self._line = line
        self._keys = keys
        self._exchange = exchange
        self._pairing = pairing
        self.up = False
        self.fault = ""
        self._up_at = time.monotonic()
        super().__init__(f"osdp {other_end}")

    @property
    def silent(self) -> bool:
        return time.monotonic() - self._up_at > SILENT_SECONDS

    def _supervise(self) -> None:
        label = f"OSDP {self.other_end} on {self._line.port}"
        while not self._closing.is_set():
            try:
                if self._line.secure_channel and self._keys.read() is None:
                    advice = f"run `sudo voicebooth-pi doctor --only {self.other_end}`"
                    raise errors.BoothError(errors.DEVICE, f"{label}: it is not paired; {advice}")
                self.process = ChildProcess(label, "voicebooth.boards.pi.readers.osdp_process")
                try:
                    self._converse(self.process, label)
                finally:
                    self.up = False
                    self.process.close()
            except (errors.BoothError, OSError) as error:
                self._note(str(error))
                self._closing.wait(RETRY_SECONDS)

    def _converse(self, process: ChildProcess, label: str) -> None:
        process.send((self.other_end, self._line, self._keys, self._pairing))
        patience = START_SECONDS
        while not self._closing.is_set():
            self.up, problem, news = process.receive(patience)
            patience = FROZEN_SECONDS
            if self.up:
                self._up_at = time.monotonic()
                self._note("")
            elif problem:
                self._note(f"{label}: {problem}")
            process.send(self._exchange(news))

    def _note(self, fault: str) -> None:
        if fault != self.fault and not self._closing.is_set():
            self.fault = fault
            log.log(
                logging.ERROR if fault else logging.INFO, "%s", fault or f"The OSDP {self.other_end} answers."
            )
