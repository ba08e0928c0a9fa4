"""What an admin is shown of one person."""

from voicebooth.rules import differences
from voicebooth.rules.person import TIME_LIMITS, standing_print
from voicebooth.site.change_log import ChangeLog
from voicebooth.site.enrollment_codes import has_way_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.cards import Cards
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.notices import Notices
    from voicebooth.site.people import People
    from voicebooth.site.permission import Permission
    from voicebooth.site.standings import Standings
    from voicebooth.site.voiceprints import Voiceprints


class Profiles:
    def __init__(
        self,
        people: "People",
        cards: "Cards",
        voiceprints: "Voiceprints",
        notices: "Notices",
        permission: "Permission",
        standings: "Standings",
        clock: "SiteClock",
        audit: "Audit",
    ) -> None:
        self._people = people
        self._cards = cards
        self._voiceprints = voiceprints
        self._notices = notices
        self._permission = permission
        self._standings = standings
        self._clock = clock
        self._audit = audit

    def get(self, person_id: str, with_cards: bool = False) -> "dict[str, Any]":
        person = self._people.require(person_id)
        has_voice = bool(person.wanted_voiceprint())
        _, consent, time = standing_print(person.record["voice"]) if has_voice else ("", "", 0)
        profile = person.summary(self._notices.has(person.id))
        profile.update(consent=consent, consent_at=time, enrolled_at=time)
        profile.update(state=self._standings.afresh(person), refusal=self._permission.refusal(person))
        profile.update(schedules=person.schedules, visitor=person.visitor)
        profile.update(adapted=bool(self._voiceprints.adapted(person.number)))
        profile.update(enrolled_elsewhere=has_voice and not person.voiceprint_digest)
        profile.update(code_until=person.code_until, has_way_in=has_way_in(person))
        profile.update(identity=person.identity, conflicts=person.conflicts)
        if with_cards:
            profile.update(cards=[{"card": card, "state": state} for card, state in self._cards.of(person)])
        return profile

    def after_change(self, before: "Person", by: str) -> "dict[str, Any]":
        """Log what changed, and give the person as they now are."""
        person_id, after = before.id, before.reread()
        changes = ChangeLog(self._audit, by)
        changes.note(before, after)
        changes.write()
        profile = self.get(person_id)
        what = [difference.field for difference in differences.of_person(before, after)]
        warnings = self._clock.warnings() if any(name in TIME_LIMITS for name in what) else []
        if "groups" in what and profile["refusal"] == "not_granted":
            who = after.name or f"ID {person_id}"
            warnings.append(f"No group of {who} may use this door, so they will be refused here.")
        if before.pin_only and not after.pin_only and "pass" in what:
            warnings.append(f"{person_id} is no longer PIN-only for good: that ends with the pass.")
        elif after.pin_only and after.pass_until and "pin_only" in what:
            warnings.append(
                f"{person_id} has a pass, so entry by PIN alone still ends with it. "
                "To allow it for good, end the pass and then mark them PIN-only."
            )
        profile["warnings"] = warnings
        return profile
