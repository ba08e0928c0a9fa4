"""Which doors a person may use, and when, in an admin's words."""

from typing import TypedDict

from voicebooth.events import REASONS
from voicebooth.rules.shared_rules import schedules_of
from voicebooth_host.admin.people.states import wording
from voicebooth_host.client.operations import Booth, groups, schedules
from voicebooth_host.client.operations.people import Person, Summary
from voicebooth_host.text.labels import in_words
from voicebooth_host.text.site_time import SiteTime


class Grant(TypedDict):
    door: str
    hours: str
    group: str  # the one that gives it, if any does


class Grants:
    """A booth's groups and schedules, read once for any number of people."""

    def __init__(self, booth: Booth) -> None:
        listing = groups.get_all(booth)
        self.door = listing["door"] or booth.name
        self._doors = {group["name"]: group["doors"] for group in listing["groups"]}
        self._schedules = {schedule["name"]: schedule for schedule in schedules.get_all(booth)["schedules"]}

    def of(self, person: Summary, own_schedules: list[str]) -> list[Grant]:
        """This booth's door comes first."""
        if not person["groups"] and person["state"] != "not_granted":
            return [{"door": self.door, "hours": self._hours("", own_schedules), "group": ""}]
        grants: list[Grant] = [
            {"door": door, "hours": self._hours(schedule, own_schedules), "group": group}
            for group in person["groups"]
            for door, schedule in self._doors.get(group, {}).items()
        ]
        return sorted(grants, key=lambda grant: (grant["door"] != self.door, grant["door"], grant["group"]))

    def _hours(self, granted: str, own_schedules: list[str]) -> str:
        limits = dict.fromkeys(schedules_of(granted) + own_schedules)
        return ", and only within ".join(map(self._spelled_out, limits)) or "any time"

    def _spelled_out(self, name: str) -> str:
        if name not in self._schedules:
            return f"never, as the schedule {name} is missing"
        holidays = "holidays too" if self._schedules[name]["holidays"] else "not on holidays"
        return f"{name} ({'; '.join(self._schedules[name]['periods'])}; {holidays})"


def doors_and_hours(booth: Booth, person: Person) -> list[Grant]:
    return Grants(booth).of(person, person["schedules"])


def why_refused(person: Person) -> str:
    """At this moment, with the right PIN and voice; "" if they would get in."""
    return wording(person["state"])["reason"] or REASONS.get(person["refusal"], "")


def pass_text(person: Summary, time: SiteTime) -> str:
    """Empty unless they have a pass that is running, or is yet to start."""
    if person["pass_until"] <= max(time.now, person["pass_from"]):
        return ""
    start = f"from {time.text(person['pass_from'])} " if person["pass_from"] > time.now else ""
    return f"{start}until {time.text(person['pass_until'])}"


def code_text(person: Person, time: SiteTime) -> str:
    """Empty unless they have an enrollment code that is unused."""
    until = person["code_until"]
    return f"{'good until' if until > time.now else 'expired'} {time.text(until)}" if until else ""


def conflict_warnings(person: Person) -> list[str]:
    fields = ", ".join(map(in_words, person["conflicts"]))
    return [
        f"Set differently at two booths: {fields}. The narrower right holds until you set it again."
    ] * bool(fields)


def access_lines(booth: Booth, person: Person) -> list[str]:
    return [
        f"{grant['door']}: {grant['hours']}" + (f", as one of {grant['group']}" if grant["group"] else "")
        for grant in doors_and_hours(booth, person)
    ] or ["none"]
