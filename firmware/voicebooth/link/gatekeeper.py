"""Finds the paired laptop that asks for a session, on any line, and slows down strangers."""

from voicebooth import events
from voicebooth.errors import NOT_PAIRED, BoothError
from voicebooth.link.certificates import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.hardware import Sleep
    from voicebooth.link.laptops import Laptop, Laptops
    from voicebooth.site.audit import Audit

_FINGERPRINT_BYTES = 32
_FREE_STRANGERS = 5
_STRANGER_PAUSE_MS = 500


class Gatekeeper:
    def __init__(self, laptops: "Laptops", audit: "Audit", sleep_ms: "Sleep") -> None:
        self._laptops = laptops
        self._audit = audit
        self._sleep_ms = sleep_ms
        self._strangers = 0  # sessions asked for since a laptop last proved itself

    async def identify(self, greeting: bytes) -> "Laptop":
        """By its fingerprint, which its certificate follows if it was added and calls for the first time.

        A handshake is costly, so a run of them that proves nothing is slowed.
        """
        self._strangers += 1
        if self._strangers > _FREE_STRANGERS:
            await self._sleep_ms(_STRANGER_PAUSE_MS)
        claimed, certificate = greeting[:_FINGERPRINT_BYTES], greeting[_FINGERPRINT_BYTES:]
        laptop = self._laptops.find(claimed) if len(claimed) == _FINGERPRINT_BYTES else None
        if laptop and certificate and fingerprint(certificate) == claimed:
            laptop.certificate = certificate
        if laptop is None or not laptop.certificate:
            self._audit.write(events.LINK_REFUSED)
            raise BoothError(NOT_PAIRED, "unknown laptop")
        return laptop

    def note_proof(self, laptop: "Laptop") -> None:
        self._strangers = 0
        self._laptops.note_certificate(laptop)

    def still_trusted(self, laptop: "Laptop") -> "Laptop | None":
        return self._laptops.find(laptop.fingerprint)
