"""Who may enter where, worked out from what the admins did and which booths have heard of it.

This imports nothing from the product, and has no ticks, vectors or records. An act simply remembers every
act that its booth had heard of. It stands until one is heard of that was made knowing of it, and entry
needs the consent of every act that stands.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
NO_PASS, ENDED_PASS = (0, 0), (1, 1)
ANYBODY = "anybody"  # whom a removal erases, if the booth could not tell whose the ID was


@dataclass(frozen=True, eq=False)
class Act:
    person: object  # None for a rule
    about: object
    value: object
    knew: frozenset

    def __repr__(self):
        return f"{self.person}.{self.about}={self.value}"


class Knowledge:
    """What one booth, backup or laptop has heard, by subject: ("people", ID), ("groups", name) and so on."""

    def __init__(self, acts=()):
        self.acts = defaultdict(frozenset, acts)
        self.lost = set()  # subjects of which every file was destroyed

    def copy(self):
        return Knowledge(self.acts)

    def do(self, subject, person, about, value):
        self.lost.discard(subject)
        self.acts[subject] |= {Act(person, about, value, self.acts[subject])}

    def hear(self, subject, acts, holds=None):
        """A booth hears of every erasure, but of other acts only for the person that it holds."""
        self.lost.discard(subject)
        heard = self.acts[subject] | acts
        self.acts[subject] = frozenset(a for a in heard if a.person in (None, holds) or a.about == "erased")

    def forget(self, subject):
        self.acts[subject] = frozenset()
        self.lost.add(subject)

    def standing(self, subject, person, about):
        acts = [act for act in self.acts[subject] if act.about == about and act.person == person]
        return [act.value for act in acts if not any(act in other.knew for other in acts)]

    # People

    def living(self, person_id):
        """Those whom it knows to have been added under an ID, and not to have been erased."""
        acts = self.acts["people", person_id]
        erasures = [act for act in acts if act.about == "erased"]
        return {
            added.person
            for added in acts
            if added.about == "added"
            and not any(
                erasure.person == added.person or (erasure.person == ANYBODY and erasure not in added.knew)
                for erasure in erasures
            )
        }

    def says(self, person_id, person, about):
        return self.standing(("people", person_id), person, about)

    def says_yes(self, person_id, person, about):
        answers = self.says(person_id, person, about)
        return bool(answers) and all(answers)

    def pins(self, person_id, person):
        """Of PINs that were set without knowing of each other, any one may hold. A removal beats them."""
        pins = self.says(person_id, person, "pin")
        return set(pins) if all(pins) else set()

    def voices(self, person_id, person):
        acts = [
            act for act in self.acts["people", person_id] if act.person == person and act.about == "voice"
        ]
        erasures = [act for act in acts if act.value is None]
        return {
            act.value
            for act in acts
            if act.value and all(one in act.knew for one in erasures) and not any(act in b.knew for b in acts)
        }

    def groups(self, person_id, person):
        named = {act.about[1] for act in self.acts["people", person_id] if act.about[0] == "member"}
        return {group for group in named if self.says_yes(person_id, person, ("member", group))}

    def rights(self, person_id, person):
        ends = [text for text in self.says(person_id, person, "valid_until") if text]
        return {
            "enabled": all(self.says(person_id, person, "enabled")),
            "pin_only": self.says_yes(person_id, person, "pin_only"),
            "groups": sorted(self.groups(person_id, person)),
            "schedules": sorted(set(self.says(person_id, person, "schedule")) - {""}),
            "valid_until": min(ends, key=lambda text: _moment(text, end=True), default=""),
        }

    def may_enter(self, person_id, person, booth, door, now):
        """`booth` tells one device from its replacement. `now` is None while its clock is not trusted."""

        def says(about):
            return self.says(person_id, person, about)

        if person not in self.living(person_id) or not all(says("enabled")):
            return False
        if not all(now is not None and now >= _moment(text) for text in says("valid_from") if text):
            return False
        if not all(now is not None and now < _moment(text, end=True) for text in says("valid_until") if text):
            return False
        if not all(self.is_open(schedule, now) for schedule in says("schedule")):
            return False
        if not says("grouped"):
            return bool(says(("home", booth)))
        return any(self.lets_in(group, door, now) for group in self.groups(person_id, person))

    def passes(self, person_id, person):
        """Those that must all be running. Nothing if they have none, not even one that has ended."""
        passes = self.says(person_id, person, "pass")
        return passes if set(passes) - {NO_PASS} else []

    def needs_no_voice(self, person_id, person, now):
        """A pass outranks being PIN-only, even once it has ended."""
        if passes := self.passes(person_id, person):
            return now is not None and all(start <= now < end for start, end in passes)
        return self.says_yes(person_id, person, "pin_only")

    # Cards

    def card_owners(self, card):
        """Each as an ID and a person. A removal that stands beats every gift."""
        owners = set(self.standing(("cards", card), None, "owner"))
        return set() if None in owners else owners

    def card_is_lost(self, card):
        return any(self.standing(("cards", card), None, "lost"))

    def card_stands_for(self, card):
        owners = self.card_owners(card)
        return owners.pop() if len(owners) == 1 and not self.card_is_lost(card) else None

    # Rules

    def exists(self, kind, name):
        answers = self.standing((kind, name), None, "exists")
        if kind == "holidays":
            return any(answers) or (kind, name) in self.lost
        return bool(answers) and all(answers)

    def doors(self, group):
        return {act.about[1] for act in self.acts["groups", group] if act.about[0] == "door"}

    def grants(self, group, door):
        """The schedules, or "" for any time, that were granted. Nothing if the door was taken away."""
        grants = self.standing(("groups", group), None, ("door", door))
        return grants if self.exists("groups", group) and None not in grants else []

    def lets_in(self, group, door, now):
        grants = self.grants(group, door)
        return bool(grants) and all(self.is_open(grant, now) for grant in grants)

    def is_open(self, schedule, now):
        if not schedule:
            return True
        if now is None or not self.exists("schedules", schedule):
            return False
        time = datetime.fromtimestamp(now, UTC)
        hours = self.standing(("schedules", schedule), None, "hours")
        if not all(
            WEEKDAYS[time.weekday()] in days and start <= time.hour < end for days, start, end in hours
        ):
            return False
        on_holidays = all(self.standing(("schedules", schedule), None, "holidays"))
        return on_holidays or not self.exists("holidays", f"{time:%Y-%m-%d}")


def _moment(text, end=False):
    time = datetime.fromisoformat(text).replace(tzinfo=UTC)
    return (time + timedelta(days=end and " " not in text)).timestamp()


def pooled(knowledges, subject):
    return frozenset().union(*(knowledge.acts[subject] for knowledge in knowledges))
