"""The booth's end of one serial line or TCP connection.

A line has one session at most. OPEN names a paired laptop and replaces the session; a lost frame or
any fault in TLS ends it; and a frame of a session that is not the present one is answered with RESET.
"""

import asyncio

from voicebooth.errors import LINK, NOT_PAIRED, TOO_LARGE, VERSION, BoothError
from voicebooth.link import frames
from voicebooth.link.dispatch import reply_to_older_laptop
from voicebooth.link.frames import Frame, FrameReader, Sequence
from voicebooth.link.messages import MessageReader
from voicebooth.link.runtime import booth_tunnel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.hardware import Stream
    from voicebooth.link.dispatch import Dispatcher
    from voicebooth.link.gatekeeper import Gatekeeper
    from voicebooth.link.laptops import Laptop
    from voicebooth.link.pairing import Pairing
    from voicebooth.ticks import Uptime

_READ_SIZE = 2048
_LONGEST_HANDSHAKE = 16384


class Session:
    def __init__(self, number: int, laptop: "Laptop", identity: str, version: int) -> None:
        self.laptop = laptop
        self.version = version
        self.sequence = Sequence(number)
        self.tunnel = booth_tunnel(identity, laptop.certificate)
        self.messages = MessageReader()
        self.proven = False  # the other end has shown that it holds the laptop's key
        self.unproven_bytes = 0
        self.working = False


class Line:
    def __init__(
        self,
        stream: "Stream",
        identity: str,
        gatekeeper: "Gatekeeper",
        pairing: "Pairing",
        dispatcher: "Dispatcher",
        uptime: "Uptime",
    ) -> None:
        self._stream = stream
        self._identity = identity
        self._gatekeeper = gatekeeper
        self._pairing = pairing
        self._dispatcher = dispatcher
        self._uptime = uptime
        self._session: Session | None = None
        self._writing = asyncio.Lock()
        self._replies: list[asyncio.Task[None]] = []
        self.last_heard = 0  # uptime at the last request from a paired laptop

    async def serve(self) -> None:
        """Return when the stream ends."""
        reader = FrameReader()
        try:
            while data := await self._stream.read(_READ_SIZE):
                for frame in reader.feed(data):
                    if not frame.from_booth:
                        await self._answer(frame)
                        await asyncio.sleep(0)
                # Input that never stops must not keep the keypad waiting.
                await asyncio.sleep(0)
        finally:
            self._session = None

    async def _answer(self, frame: Frame) -> None:
        try:
            if frame.kind == frames.OPEN:
                await self._open(frame)
            elif frame.kind in (frames.ASK, frames.PING):
                await self._continue(frame)
            elif frame.kind in (frames.COMMIT, frames.REVEAL, frames.CONFIRM, frames.CANCEL):
                kind, payload = self._pairing.answer(frame.kind, frame.payload)
                await self._write([Frame(kind, frame.session, payload)])
        except BoothError as error:
            await self._reset(frame.session, error.code)
        except MemoryError:
            await self._reset(frame.session, TOO_LARGE)
        except (OSError, ValueError):
            await self._reset(frame.session, LINK)

    async def _open(self, frame: Frame) -> None:
        version = frame.payload[0] if frame.payload else 0
        if not 0 < version <= frames.VERSION:
            raise BoothError(VERSION, "a later version of the link")
        laptop = await self._gatekeeper.identify(frame.payload[1:])
        self._session = None  # a small board has memory for one TLS connection, not two
        self._session = Session(frame.session, laptop, self._identity, version)

    async def _continue(self, frame: Frame) -> None:
        session = self._session
        if not session or session.sequence.session != frame.session or not session.sequence.is_next(frame):
            raise BoothError(LINK, "out of step")
        if frame.kind == frames.PING:
            await self._write([session.sequence.frame(frames.PONG)])
            return
        plain = session.tunnel.receive(frame.payload)
        if not session.proven:
            self._await_proof(session, len(frame.payload), bool(plain))
        await self._flush(session)
        for request in session.messages.feed(plain):
            if session.working:
                raise BoothError(LINK, "one request at a time")
            session.working = True
            self.last_heard = self._uptime.ms() + 1
            # A task of its own, so that pings are answered and a broken link cannot stop it halfway.
            self._replies = [task for task in self._replies if not task.done()]
            self._replies.append(asyncio.create_task(self._reply(session, request)))

    def _await_proof(self, session: Session, received: int, decrypted: bool) -> None:
        session.unproven_bytes += received
        if decrypted:
            session.proven = True
            self._gatekeeper.note_proof(session.laptop)
        elif session.unproven_bytes > _LONGEST_HANDSHAKE:
            raise BoothError(LINK, "endless handshake")

    async def _reply(self, session: Session, request: object) -> None:
        try:
            async with self._dispatcher.turn:
                # A request that its sender has given up on must not open the door later.
                if self._session is not session:
                    return
                trusted = self._gatekeeper.still_trusted(session.laptop)
                if not trusted:
                    reply = b""
                elif session.version < frames.VERSION:
                    reply = reply_to_older_laptop()
                else:
                    reply = await self._dispatcher.reply(trusted.name, trusted.role, request)
            if not trusted:
                await self._reset(session.sequence.session, NOT_PAIRED)
            for start in range(0, len(reply), frames.RECORD_SIZE):
                if self._session is not session:
                    return
                session.working = start + frames.RECORD_SIZE < len(reply)
                session.tunnel.send(reply[start : start + frames.RECORD_SIZE])
                await self._flush(session)
        except (OSError, MemoryError):
            self._end(session.sequence.session)

    async def _flush(self, session: Session) -> None:
        await self._write(session.sequence.frames(frames.ANSWER, session.tunnel.outgoing()))

    async def _reset(self, number: int, code: str) -> None:
        self._end(number)
        await self._write([Frame(frames.RESET, number, code.encode())])

    def _end(self, number: int) -> None:
        if self._session and self._session.sequence.session == number:
            self._session = None

    async def _write(self, outgoing: "list[Frame]") -> None:
        if outgoing:
            async with self._writing:
                await self._stream.write(b"".join(frame.to_bytes() for frame in outgoing))
