"""The admin port. It is opened when it appears, and again after each unplugging."""

import asyncio
import logging
import os
import termios
from contextlib import suppress

import serial

RETRY_SECONDS = 1.0
STALLED_SECONDS = 5.0

log = logging.getLogger(__name__)


class SerialLine:
    def __init__(self, path: str, baud: int) -> None:
        self._path = path
        self._baud = baud
        self._port: serial.Serial | None = None
        self._fault = ""

    async def read(self, limit: int) -> bytes:
        while True:
            try:
                port = self._port = self._port or serial.Serial(
                    self._path, self._baud, timeout=0, exclusive=True
                )
                await _ready(port.fileno(), writing=False)
                if data := port.read(limit):
                    self._fault = ""
                    return data
            except (OSError, ValueError, termios.error) as error:
                if str(error) != self._fault:
                    log.warning("admin port %s: %s", self._path, error)
                self._fault = str(error)
                self.close()
                await asyncio.sleep(RETRY_SECONDS)

    async def write(self, data: bytes) -> None:
        """What nobody takes is dropped, as on a cut wire. The laptop asks again."""
        unsent = memoryview(data)
        with suppress(OSError):  # a timeout too; `read` deals with a lost port
            while unsent and self._port:
                try:
                    unsent = unsent[os.write(self._port.fileno(), unsent) :]
                except BlockingIOError:
                    await asyncio.wait_for(_ready(self._port.fileno(), writing=True), STALLED_SECONDS)

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            with suppress(OSError, termios.error):
                port.reset_output_buffer()  # or closing would block until a laptop had read it all
            port.close()


async def _ready(descriptor: int, writing: bool) -> None:
    loop = asyncio.get_running_loop()
    watch, forget = (
        (loop.add_writer, loop.remove_writer) if writing else (loop.add_reader, loop.remove_reader)
    )
    ready = asyncio.Event()
    watch(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        forget(descriptor)
