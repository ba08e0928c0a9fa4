"""The booth's end of the admin link: what all of its lines share."""

import voicebooth.link.commands  # noqa: F401
from voicebooth.link.certificates import read_pem
from voicebooth.link.dispatch import Dispatcher
from voicebooth.link.gatekeeper import Gatekeeper
from voicebooth.link.laptops import Laptops
from voicebooth.link.line import Line
from voicebooth.link.pairing import COMPARING, Pairing
from voicebooth.link.tcp import TcpPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from voicebooth.hardware import RandomBytes, Sleep, Stream
    from voicebooth.site.audit import Audit
    from voicebooth.site.receipts import Receipts
    from voicebooth.storage.store import Store
    from voicebooth.ticks import Uptime

_UPKEEP_MS = 250
_CODE_REPEAT_MS = 6_000


class Link:
    def __init__(
        self,
        identity: str,
        find_part: "Callable[[str], object]",
        receipts: "Receipts",
        store: "Store",
        settings: "dict[str, Any]",
        audit: "Audit",
        say: "Callable[..., Awaitable[object]]",
        uptime: "Uptime",
        sleep_ms: "Sleep",
        random_bytes: "RandomBytes",
    ) -> None:
        """`identity` is the path of a PEM file with the booth's P-256 key and self-signed certificate."""
        self._identity = identity
        self._say = say
        self._uptime = uptime
        self._sleep_ms = sleep_ms
        self.certificate = read_pem(identity, "CERTIFICATE")
        self.laptops = Laptops(store, audit)
        self.pairing = Pairing(self.laptops, self.certificate, audit, uptime, random_bytes)
        self.dispatcher = Dispatcher(find_part, receipts, audit)
        self.tcp = TcpPort(self._new_line, settings)
        self._gatekeeper = Gatekeeper(self.laptops, audit, sleep_ms)

    async def serve(self, stream: "Stream") -> None:
        await self._new_line(stream).serve()

    async def run(self) -> None:
        """Keep the TCP port as the settings say, and speak for pairing. Cancel to stop."""
        said: list[str] = []
        said_at = 0
        try:
            while True:
                await self.tcp.follow_setting()
                speech = self.pairing.speech()
                due = self.pairing.state == COMPARING and self._uptime.ms() - said_at > _CODE_REPEAT_MS
                if speech and (speech != said or due):
                    await self._say(*speech)
                    said_at = self._uptime.ms()
                said = speech
                await self._sleep_ms(_UPKEEP_MS)
        finally:
            self.tcp.close()

    def _new_line(self, stream: "Stream") -> Line:
        return Line(stream, self._identity, self._gatekeeper, self.pairing, self.dispatcher, self._uptime)
