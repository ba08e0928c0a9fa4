"""A thread that takes a step again and again, whatever goes wrong in one."""

import logging
import threading
from collections.abc import Callable

from voicebooth.errors import BoothError

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, name: str, step: Callable[[], object], pause: float) -> None:
        self._step = step
        self._pause = pause
        self._woken = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        """Cut the pause short; or the next one, if a step is under way."""
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    def join(self, seconds: float) -> bool:
        if self._thread.is_alive():  # a stop can come before the start
            self._thread.join(seconds)
        return not self._thread.is_alive()

    def _run(self) -> None:
        last_fault = ""
        while not self._stopping:
            self._woken.clear()
            try:
                self._step()
                last_fault = ""
            except Exception as error:
                is_expected = isinstance(error, BoothError | OSError)
                fault = error.message if isinstance(error, BoothError) else repr(error)
                if fault != last_fault and not self._stopping:
                    log.error("%s: %s", self._thread.name, fault, exc_info=not is_expected)
                last_fault = fault
            if not self._stopping:
                self._woken.wait(self._pause)
