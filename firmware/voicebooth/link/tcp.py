"""The admin link on a TCP port, which is closed until an admin sets one."""

import asyncio

from voicebooth.errors import CONFLICT, BoothError
from voicebooth.link.runtime import hang_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.hardware import Stream
    from voicebooth.link.line import Line

MOST_CONNECTIONS = 8


class _Connection:
    def __init__(
        self,
        new_line: "Callable[[Stream], Line]",
        reader: "asyncio.StreamReader",
        writer: "asyncio.StreamWriter",
    ) -> None:
        self.read = reader.read
        self._writer = writer
        self.line = new_line(self)
        self.task = asyncio.create_task(self.line.serve())

    async def write(self, data: bytes) -> None:
        self._writer.write(data)
        await self._writer.drain()


class TcpPort:
    def __init__(self, new_line: "Callable[[Stream], Line]", settings: "dict[str, Any]") -> None:
        self._new_line = new_line
        self._settings = settings
        self._server: asyncio.Server | None = None
        self._connections: list[_Connection] = []
        self._changing = asyncio.Lock()
        self._wanted = 0
        self.host = "0.0.0.0"
        self.port = 0
        self.fault = ""

    async def check(self, port: int) -> None:
        """Refuse a port that cannot be had, before it becomes the setting."""
        if port != self.port:
            trial = await self._listen(port)
            await asyncio.sleep(0)  # MicroPython frees the port only from the server's own task
            trial.close()
            await trial.wait_closed()

    async def follow_setting(self) -> None:
        """After a failure `fault` says why, and the next call tries again."""
        async with self._changing:
            port = self._settings["tcp_port"]
            self.fault = ""
            if self._wanted and not port:
                self.close()
            self._wanted = port
            if port != self.port:
                self._stop_listening()
                try:
                    self._server, self.port = await self._listen(port), port
                except BoothError as error:
                    self.fault = error.message

    def close(self) -> None:
        self._stop_listening()
        for connection in self._connections:
            connection.task.cancel()

    def _stop_listening(self) -> None:
        if self._server:
            self._server.close()
        self._server, self.port = None, 0

    async def _listen(self, port: int) -> "asyncio.Server":
        try:
            return await asyncio.start_server(self.accept, self.host, port)
        except OSError:
            raise BoothError(
                CONFLICT, f"TCP port {port} is in use, or is closed to the booth's service."
            ) from None

    async def accept(self, reader: "asyncio.StreamReader", writer: "asyncio.StreamWriter") -> None:
        # Nobody can fill the places and shut the admin out: the newcomer displaces the oldest stranger,
        # or failing that the laptop that has been quiet for longest.
        if len(self._connections) >= MOST_CONNECTIONS:
            idlest = min(self._connections, key=lambda connection: connection.line.last_heard)
            self._connections.remove(idlest)
            idlest.task.cancel()
        connection = _Connection(self._new_line, reader, writer)
        self._connections.append(connection)
        try:
            await connection.task
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            if connection in self._connections:
                self._connections.remove(connection)
            await hang_up(writer)
