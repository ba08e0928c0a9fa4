"""The moment that a card is shown: the reader answers, a lost card alarms, a new one is learned."""

from voicebooth import events
from voicebooth.errors import BUSY, BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.doors.alarms import Alarms
    from voicebooth.hardware import CardReader
    from voicebooth.site.cards import Cards
    from voicebooth.ticks import Uptime

LISTEN_MS = 3000  # so that a laptop which has gone away leaves the reader to the door


class CardInput:
    def __init__(
        self, reader: "CardReader | None", cards: "Cards", alarms: "Alarms", uptime: "Uptime"
    ) -> None:
        self._reader = reader
        self._cards = cards
        self._alarms = alarms
        self._uptime = uptime
        self._listener = ""
        self._listening_until = 0
        self._learned = ""

    def listen(self, token: str) -> str:
        """The first card shown since this token's first call, or nothing yet. Calls must keep coming."""
        if token != self._listener:
            if self._is_listening():
                raise BoothError(BUSY, "The booth is waiting for another admin's card. Try again shortly.")
            self._listener, self._learned = token, ""
        self._listening_until = self._uptime.ms() + LISTEN_MS
        return self._learned

    def shown(self, card: str) -> bool:
        """Returns whether it starts a visit. Learning holds up nobody who has a card already."""
        self.signal("heard")
        person, objection = self._cards.examine(card)
        if objection == "lost_card":
            self._alarms.trip("lost_card", person.number if person else events.NOBODY, unnoticed=True)
        if self._is_listening():
            self._learned = card
            return objection != "unknown_card"
        return True

    def signal(self, what: str) -> None:
        if self._reader:
            self._reader.signal(what)

    def _is_listening(self) -> bool:
        return not self._learned and self._uptime.ms() < self._listening_until
