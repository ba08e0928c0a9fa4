"""What an admin is shown of one person."""

from voicebooth.rules import merge
from voicebooth.rules.person import TIME_LIMITS, voice_digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.notices import Notices
    from voicebooth.site.people import People
    from voicebooth.site.permission import Permission
    from voicebooth.site.voiceprints import Voiceprints


class Profiles:
    def __init__(
        self,
        people: "People",
        voiceprints: "Voiceprints",
        notices: "Notices",
        permission: "Permission",
        clock: "SiteClock",
        audit: "Audit",
    ) -> None:
        self._people = people
        self._voiceprints = voiceprints
        self._notices = notices
        self._permission = permission
        self._clock = clock
        self._audit = audit

    def get(self, person_id: str) -> "dict[str, Any]":
        person = self._people.require(person_id)
        has_voice = bool(voice_digest(person.record))
        _, consent, time = merge.values(person.record["voice"])["print"] if has_voice else ("", "", 0)
        profile = person.summary(self._notices.has(person.id))
        profile.update(consent=consent, consent_at=time, enrolled_at=time)
        profile.update(refusal=self._permission.refusal(person))
        profile.update(adapted=bool(self._voiceprints.adapted(person.number)))
        profile.update(enrolled_elsewhere=has_voice and not person.voiceprint_digest)
        return profile

    def after_change(self, person_id: str, kind: str, what: "list[str]", by: str) -> "dict[str, Any]":
        """Log which things changed, never their values, and give the person as they now are."""
        profile = self.get(person_id)
        if what:
            self._audit.write(kind, person=profile["number"], detail=f"{by}: {', '.join(what)}")
        warnings = self._clock.warnings() if any(name in TIME_LIMITS for name in what) else []
        if "groups" in what and profile["refusal"] == "not_granted":
            warnings.append(f"No group of {person_id} may use this door, so they will be refused here.")
        profile["warnings"] = warnings
        return profile
