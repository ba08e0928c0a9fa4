"""Everything that a booth holds about one person, for handing to them."""

from typing import TypedDict

from voicebooth_host.admin.log.logbook import Event, Logbook
from voicebooth_host.client.operations import Booth, people

VERSION = 1


class PersonalData(TypedDict):
    version: int
    booth: str
    person: people.Exported
    log: list[Event]


def personal_data(booth: Booth, person_id: str) -> PersonalData:
    person = people.export(booth, person_id)
    log = list(Logbook(booth).events({"person": person["number"]}))
    return {"version": VERSION, "booth": booth.name, "person": person, "log": log}
