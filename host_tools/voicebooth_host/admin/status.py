"""How a booth is, and what needs attention."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypedDict

from voicebooth.rules import voice_findings
from voicebooth_host.admin import alarms, clock
from voicebooth_host.admin.backup import damage
from voicebooth_host.admin.people import states
from voicebooth_host.admin.people.review import count_shut_out
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, lockouts, people, status
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import counted, people_count

Topic = Literal["clock", "zone", "damage", "retention", "network", "lockdown", "voices"]


class Concern(TypedDict):
    topic: Topic  # each front end knows where that is put right
    text: str


class Overview(NamedTuple):
    status: status.Status
    alarms: list[alarms.NamedAlarm]
    concerns: list[Concern]


def overview(booth: Booth, read_every_record: bool = False) -> Overview:
    now = status.get(booth)
    concerns: list[Concern] = []

    def note(topic: Topic, text: str) -> None:
        if text:
            concerns.append({"topic": topic, "text": text})

    if now["door"]["lockdown"]:
        note("lockdown", "The booth is in lockdown, so nobody can get in.")
    note("clock", clock.drift_warning(now["clock"]))
    note("zone", clock.zone_warning(now["clock"]))
    note("network", now["tcp"]["fault"])
    for warning in voice_findings.warnings(now["voice_check"]):
        note("voices", warning)
    if now["retention_notices"] and (notices := people.retention_notices(booth)):
        note("retention", f"{counted(len(notices), 'unused voiceprint')} will be erased.")
    found = status.check_storage(booth) if read_every_record else None
    for record in found["damaged"] if found else now["damaged"]:
        note("damage", damage.sentence(**record))
    if found and found["log_damaged"]:
        note("damage", "Part of the log is damaged or missing. Verifying the log says which.")
    return Overview(now, alarms.named(booth, now["alarms"], SiteTime(now["clock"])), concerns)


class PeopleConcern(TypedDict):
    text: str
    filter: str  # of states.FILTERS, which lists them
    fault: bool  # more than people who have yet to be set up


def people_concerns(client: Client, counts: Mapping[str, int]) -> list[PeopleConcern]:
    """`counts` are the `states` of the booth's status."""
    while counts.get("uncounted"):  # each asking counts some more
        counts = status.get(client)["states"]
    return [
        {
            "text": f"{people_count(count)} cannot get in: {states.SHUT_OUT[state]}.",
            "filter": states.filter_name(states.wording(state)["label"]),
            "fault": state not in states.NOT_SET_UP,
        }
        for state, count in count_shut_out(client, counts).items()
    ]


def kept_waiting(booth: Booth) -> list[lockouts.Lockout]:
    """The people who must wait after failed tries."""
    return [one for one in lockouts.get_all(booth)["lockouts"] if one["id"] and one["wait_seconds"]]
