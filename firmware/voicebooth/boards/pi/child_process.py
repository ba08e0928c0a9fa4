"""A module run in a process that can be killed, and the messages to and from it."""

import socket
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Self

from voicebooth import errors

REAP_SECONDS = 1.0


class ChildProcess:
    def __init__(self, label: str, module: str, *arguments: str) -> None:
        """The module is given the arguments, and then the descriptor of its end of the connection."""
        self._label = label
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, *arguments, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # ALSA complains of every device that it probes
                process_group=0,  # Ctrl-C is for the parent
            )
        self._connection = Connection(ours.detach())
        self.pid = self._process.pid

    def send(self, message: object) -> None:
        with suppress(OSError):  # `receive` tells why the child has gone
            self._connection.send(message)

    def receive(self, timeout: float) -> Any:
        """The child's next message. Its failure, death or silence raises BoothError."""
        try:
            message = self._connection.recv() if self._connection.poll(timeout) else OSError("not responding")
        except (EOFError, OSError):
            message = OSError("its process ended")
        if isinstance(message, OSError):
            raise errors.BoothError(errors.DEVICE, f"{self._label}: {message}")
        return message

    def wait(self) -> None:
        self._process.wait()

    def kill(self) -> None:
        """Safe from any thread; whoever is sending or receiving wakes up."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(subprocess.TimeoutExpired):  # one stuck in a USB driver is reaped later
            self._process.wait(REAP_SECONDS)
        self._connection.close()


class Supervisor(ABC):
    """A thread that keeps a child process running for as long as this is entered."""

    def __init__(self, name: str) -> None:
        self.process: ChildProcess | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name=name, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        if self.process:
            self.process.kill()
        self._thread.join()

    @abstractmethod
    def _supervise(self) -> None:
        """Starts `process`, and again whenever it fails, until `_closing` is set."""
