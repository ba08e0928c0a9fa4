"""Who may enter: the check of the card and the PIN, and of the person's rights at this door and time.

What is left to the dialogue is the voice, the lockout and the state of the doors.
"""

from voicebooth.errors import BoothError
from voicebooth.rules.shared_rules import doors_of, schedules_of
from voicebooth.settings import CARD_MODES, MODES_WITHOUT_PIN
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.calendar import Calendar
    from voicebooth.site.cards import Cards
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.pin_hashes import PinHashes
    from voicebooth.site.shared_tables import SharedTable


class Permission:
    def __init__(
        self,
        people: "People",
        cards: "Cards",
        pin_hashes: "PinHashes",
        groups: "SharedTable",
        calendar: "Calendar",
        identity: "Identity",
        clock: "SiteClock",
        settings: "dict[str, Any]",
        behind_panel: bool,
    ) -> None:
        """An access panel knows people only by their cards, so `behind_panel` everyone needs one."""
        self._cards = cards
        self._behind_panel = behind_panel
        self._people = people
        self._pin_hashes = pin_hashes
        self._groups = groups
        self._calendar = calendar
        self._identity = identity
        self._clock = clock
        self._settings = settings

    def examine(self, person_id: str, pin: str, card: str = "") -> "tuple[Person | None, bool, str]":
        """Who has that card or else that ID, whether it is their duress PIN, and what speaks against them."""
        try:
            if card:
                person, objection = self._cards.examine(card)
            else:
                person = self._people.find(person_id)
                objection = "card_needed" if self._settings["mode"] in CARD_MODES else ""
            verdict = self._pin_hashes.check(person, pin)
            if objection:
                return person, verdict == "duress", objection
            pin_needed = pin or self._settings["mode"] not in MODES_WITHOUT_PIN
            if person and verdict == "wrong" and pin_needed:
                return person, False, "wrong_pin" if person.pin else "no_pin"
            return person, verdict == "duress", self.refusal(person)
        except BoothError:
            return None, False, "damaged_record"

    def refusal(self, person: "Person | None") -> str:
        """Why they may not enter now, whatever they type or say: a key of events.REASONS, or nothing."""
        if person is None:
            return "unknown_id"
        if not person.enabled:
            return "disabled"
        try:
            grants, local = self._grants(person), self._clock.local()
            refusal = self._refusal_at_any_hour(person, grants, local)
            return refusal or self._refusal_at_this_hour(person, grants, local)
        except DamagedRecord:
            return "damaged_record"

    def state(self, person: "Person", voice_problem: "Callable[[Person], str]") -> str:
        """Whether the right PIN and voice get them in, within their hours: a key of events.STATES."""
        if not person.enabled:
            return "disabled"
        try:
            grants = self._grants(person)
            refusal = self._refusal_at_any_hour(person, grants, self._clock.local())
            refusal = refusal or ("" if self._has_hours(person, grants) else "no_hours")
            if person.pin and not self._pin_hashes.has_key_for(person.pin):
                return "damaged_record"
        except DamagedRecord:
            return "damaged_record"
        if refusal:
            return refusal
        if (self._behind_panel or self._settings["mode"] in CARD_MODES) and not self.first_card(person):
            return "no_card"
        by_pin, pin_needed = self.is_pin_only(person), self._settings["mode"] not in MODES_WITHOUT_PIN
        if person.pin and by_pin:
            return "on_pass" if person.pass_until else "pin_only"
        if not person.pin and (pin_needed or (by_pin and not person.voiceprint_digest)):
            return "no_pin"
        return (voice_problem(person) or "ready") if person.voiceprint_digest else "not_enrolled"

    def first_card(self, person: "Person") -> str:
        """Of those that work, or nothing."""
        return (self._cards.held_by(person) or [""])[0]

    def is_pin_only(self, person: "Person") -> bool:
        """A pass is a promise that this ends, so it outranks the standing mark."""
        return not self._outside_pass(person) if person.pass_until else person.pin_only

    def _refusal_at_any_hour(self, person: "Person", grants: "list[str]", local: "int | None") -> str:
        if not grants:
            return "not_granted"
        needs_pass = person.pass_until and not person.voiceprint_digest
        if local is None:
            limited = person.valid_from or person.valid_until or person.schedules or "" not in grants
            return "clock_untrusted" if limited or needs_pass else ""
        return person.validity(local) or (self._outside_pass(person) if needs_pass else "")

    def _refusal_at_this_hour(self, person: "Person", grants: "list[str]", local: "int | None") -> str:
        if local is None:  # only those without hours get this far
            return ""
        # Their own schedule must be open, and any one of their grants: "" sorts first.
        return self._why_closed(person.schedules, local) or min(
            self._why_closed(schedules_of(grant), local) for grant in grants
        )

    def _outside_pass(self, person: "Person") -> str:
        now = self._clock.now()
        if now is None:
            return "clock_untrusted"
        if person.pass_until <= max(now, person.pass_from):
            return "pass_ended"
        return "pass_not_started" if now < person.pass_from else ""

    def _has_hours(self, person: "Person", grants: "list[str]") -> bool:
        needed = [person.schedules + schedules_of(grant) for grant in grants]
        return any(all(self._calendar.has_schedule(name) for name in names if name) for names in needed)

    def _why_closed(self, schedules: "list[str]", local_time: int) -> str:
        """All must be open."""
        return max([""] + [self._calendar.why_closed(name, local_time) for name in schedules])

    def _grants(self, person: "Person") -> "list[str]":
        """The schedules under which they may use this door. An empty name means any time."""
        # Leaving their last group must not hand them this door at all hours.
        if not person.grouped:
            return [""] if self._identity.is_home_of(person) else []
        door = self._identity.door()
        groups = [doors_of(self._groups.get(name)) for name in person.groups]
        return [doors[door] for doors in groups if door in doors]
