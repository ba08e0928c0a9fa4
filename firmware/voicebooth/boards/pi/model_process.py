"""The voice model in a process of its own, which a thread keeps running.

Loading it holds Python's lock for seconds on a Pi, which would stop the door thread. And native code can
crash or hang, which must cost no more than the model.
"""

import logging
import sys
import threading
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from voicebooth import errors
from voicebooth.boards.pi import voice_model
from voicebooth.boards.pi.child_process import ChildProcess, Supervisor
from voicebooth.boards.pi.memory import keep_out_of_swap

LOAD_SECONDS = 120.0
ANSWER_SECONDS = 5.0  # the loop waits meanwhile, so well within the watchdog's time
RETRY_SECONDS = (1.0, 10.0, 60.0, 600.0)

log = logging.getLogger(__name__)


class ModelProcess(Supervisor):
    """Entering it starts the loading, and does not wait for that."""

    def __init__(self, path: Path) -> None:
        self.installed = path.exists()
        self.ready = False
        self.fault = ""
        self.settled = threading.Event()  # set once it has loaded, or failed to
        self._path = path
        self._failures = 0
        self._asking = threading.Lock()
        super().__init__("voice model")

    def embed(self, samples: Any) -> Any:
        with self._asking:
            if not (self.ready and self.process):
                raise errors.BoothError(errors.DEVICE, "The voice model is not ready.")
            deadline = threading.Timer(ANSWER_SECONDS, self.process.kill)  # sending can block too
            deadline.start()
            try:
                self.process.send(samples)
                embedding = self.process.receive(ANSWER_SECONDS)
            except errors.BoothError:
                self.ready = False
                self.process.kill()  # or a late answer would be taken for the next phrase's
                raise
            finally:
                deadline.cancel()
        self._failures = 0
        return embedding

    def _supervise(self) -> None:
        if not self.installed:
            log.warning("There is no voice model at %s, so the templates work alone.", self._path)
        while self.installed and not self._closing.is_set():
            try:
                fault = self._run_once()
            except (errors.BoothError, OSError) as error:
                fault = str(error)
            if not self._closing.is_set():
                if fault != self.fault:
                    log.error("The templates work alone. %s", fault)
                self.fault = fault
                self.settled.set()
            self._closing.wait(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
            self._failures += 1

    def _run_once(self) -> str:
        """Returns why it ended."""
        process = self.process = ChildProcess("The voice model", __name__, str(self._path))
        try:
            if self._closing.is_set():
                return ""
            if refusal := process.receive(LOAD_SECONDS):
                return str(refusal)
            self.ready, self.fault = True, ""
            self.settled.set()
            log.info("The voice model is loaded.")
            process.wait()
            return "The voice model crashed or stopped answering."
        finally:
            with self._asking:
                self.ready = False
                process.close()


def serve(path: str, descriptor: str) -> None:
    """Sends why the model does not load, or "". Then answers each phrase with its embedding."""
    keep_out_of_swap()
    parent, model = Connection(int(descriptor)), voice_model.LoadedModel(Path(path))
    parent.send(model.fault)
    while model.ready:
        parent.send(model.embed(parent.recv()))


if __name__ == "__main__":
    serve(*sys.argv[1:])
