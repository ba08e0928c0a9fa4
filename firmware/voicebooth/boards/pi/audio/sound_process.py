"""A child process that holds a sound device. PortAudio can hang for good, and only a process can be killed.

PortAudio also lists devices only once, so a fresh process is what finds a device under its new number.
"""

import socket
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from voicebooth import errors

START_SECONDS = 20.0  # a Pi Zero needs several to import numpy while it boots
REAP_SECONDS = 1.0


class SoundProcess:
    def __init__(self, role: str, device: str) -> None:
        self._label = f'{role} "{device}"'
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "voicebooth.boards.pi.audio.sound_device",
                    role,
                    device,
                    str(theirs.fileno()),
                ],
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

    def kill(self) -> None:
        """Safe from any thread; whoever is sending or receiving wakes up."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(subprocess.TimeoutExpired):  # one stuck in a USB driver is reaped later
            self._process.wait(REAP_SECONDS)
        self._connection.close()
