"""Alarms, with who and when."""

from typing import TypedDict

from voicebooth_host.admin.outcome import Outcome, Tone
from voicebooth_host.client.operations import Booth, alarms, clock, people
from voicebooth_host.text.labels import label
from voicebooth_host.text.site_time import SiteTime


class NamedAlarm(alarms.Alarm):
    id: str  # of the person, if it concerns one
    person_name: str
    when: str  # by the site's clocks


class Wording(TypedDict):
    label: str
    state: str
    tone: Tone
    needs_acknowledging: bool


def listing(booth: Booth) -> list[NamedAlarm]:
    return named(booth, alarms.get_all(booth), SiteTime(clock.get(booth)))


def acknowledge(booth: Booth, name: str | None, person: int | None = None) -> Outcome[list[NamedAlarm]]:
    """One alarm, one person's, or all."""
    left = named(booth, alarms.acknowledge(booth, name, person), SiteTime(clock.get(booth)))
    warnings = [
        f"Acknowledged, but it stays listed while its cause is there. {alarm['text']}"
        for alarm in left
        if alarm["acknowledged"] and name in (None, alarm["name"])
    ]
    return Outcome(left, warnings)


def named(booth: Booth, found: list[alarms.Alarm], time: SiteTime) -> list[NamedAlarm]:
    numbers = [alarm["person"] for alarm in found if alarm["person"]]
    names = people.names(booth, numbers) if numbers else {}

    def with_name(alarm: alarms.Alarm) -> NamedAlarm:
        person = names.get(alarm["person"], people.Named("", "(erased)" if alarm["person"] else ""))
        when = time.text(alarm["since"])
        if alarm["count"] > 1:
            when += f" ({alarm['count']} times, last {time.text(alarm['latest'])})"
        return {**alarm, "id": person.id, "person_name": person.name, "when": when}

    return list(map(with_name, found))


def wording(alarm: alarms.Alarm) -> Wording:
    return {
        "label": label(alarm["name"]),
        "state": "acknowledged" if alarm["acknowledged"] else "active" if alarm["active"] else "over",
        "tone": "bad" if alarm["active"] else "warn",
        "needs_acknowledging": not alarm["acknowledged"],
    }
