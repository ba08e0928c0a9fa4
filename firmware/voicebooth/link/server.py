"""The booth's end of the admin link: what all of its lines share."""

import voicebooth.link.commands  # noqa: F401
from voicebooth.link.certificates import read_pem
from voicebooth.link.dispatch import Dispatcher
from voicebooth.link.laptops import Laptops
from voicebooth.link.line import Line
from voicebooth.link.pairing import COMPARING, Pairing
from voicebooth.link.tcp import TcpPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.controller import Controller
    from voicebooth.hardware import Stream

_UPKEEP_MS = 250
_CODE_REPEAT_MS = 6_000
_FREE_STRANGERS = 5
_STRANGER_PAUSE_MS = 500


class Link:
    def __init__(self, booth: "Controller", identity: str) -> None:
        """`identity` is the path of a PEM file with the booth's P-256 key and self-signed certificate."""
        self.booth = booth
        self.identity = identity
        self.certificate = read_pem(identity, "CERTIFICATE")
        self.laptops = Laptops(booth)
        self.pairing = Pairing(booth, self.laptops, self.certificate)
        self.dispatcher = Dispatcher(self)
        self.tcp = TcpPort(self)
        self.strangers = 0  # sessions asked for since a laptop last proved itself

    async def serve(self, stream: "Stream") -> None:
        await Line(self, stream).serve()

    async def run(self) -> None:
        """Keep the TCP port as the settings say, and speak for pairing. Cancel to stop."""
        said: list[str] = []
        said_at = 0
        try:
            while True:
                await self.tcp.follow_setting()
                speech = self.pairing.speech()
                due = self.pairing.state == COMPARING and self.booth.uptime.ms() - said_at > _CODE_REPEAT_MS
                if speech and (speech != said or due):
                    await self.booth.say(*speech)
                    said_at = self.booth.uptime.ms()
                said = speech
                await self.booth.board.sleep_ms(_UPKEEP_MS)
        finally:
            self.tcp.close()

    async def pace_strangers(self) -> None:
        """A handshake is costly, so a run of them that proves nothing is slowed."""
        self.strangers += 1
        if self.strangers > _FREE_STRANGERS:
            await self.booth.board.sleep_ms(_STRANGER_PAUSE_MS)
