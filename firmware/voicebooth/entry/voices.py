"""The booth's use of the matcher: loading it, starting attempts, and keeping what it learns."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.controller import Controller
    from voicebooth.rules.person import Person
    from voicebooth.speech.attempt import Attempt
    from voicebooth.speech.matcher import Matcher
    from voicebooth.speech.tables import Tables

ADAPT_EVERY_SECONDS = 20 * 3600
_ADAPTED_BYTES = 512  # one bit a person; on a larger site a few people share a bit, and adapt less often


class Voices:
    """Speech code is imported on first use, so that a port without ulab can still be administered."""

    def __init__(self, booth: "Controller") -> None:
        self._booth = booth
        self._shelf = booth.site.shelf
        self._tables: Tables | None = None
        self._matcher: Matcher | None = None
        self._adapted = bytearray(_ADAPTED_BYTES)
        self._period = 0

    def tables(self) -> "Tables":
        from voicebooth.speech.tables import Tables

        if self._tables is None:
            self._tables = Tables.load()
        return self._tables

    def matcher(self) -> "Matcher":
        from voicebooth.speech.matcher import Matcher

        if self._matcher is None:
            self._matcher = Matcher(self.tables(), self._shelf)
        return self._matcher

    def attempt(self, number: "int | None") -> "Attempt":
        """With no number, one that does the same work and admits nobody."""
        # This also drops the work that the matcher has kept: time saved would show who has been here before.
        self.matcher().refresh()
        return self.matcher().attempt(number, self._booth.vocabulary.words)

    def unusable(self, person: "Person") -> str:
        """Why this person cannot be checked by voice, or ""."""
        from voicebooth.speech.voiceprint import words_of

        try:
            words = words_of(self._shelf.enrolled(person.number) or b"") if person.held else []
        except ValueError:
            return "damaged_record"
        return "" if all(word in words for word in self._booth.vocabulary.words) else "not_enrolled"

    def learn(self, number: int, attempt: "Attempt") -> None:
        """To spare the SD card, a person's adapted copy is written about once a day."""
        period = self._booth.uptime.seconds() // ADAPT_EVERY_SECONDS
        if period != self._period:
            self._period, self._adapted = period, bytearray(_ADAPTED_BYTES)
        place, bit = number // 8 % _ADAPTED_BYTES, 1 << number % 8
        if not self._booth.settings["adapt"] or self._adapted[place] & bit:
            return
        adapted = self.matcher().learn(attempt)
        if adapted:
            self._adapted[place] |= bit
            self._shelf.adapt(number, adapted)
