"""Everything that a booth holds about one person, for handing to them."""

from typing import Any

from voicebooth_host.admin.log.logbook import Logbook
from voicebooth_host.client import Client

VERSION = 1


def personal_data(client: Client, person_id: str) -> dict[str, Any]:
    person = client.call("people.export", id=person_id)
    log = list(Logbook(client).entries(person=person["number"]))
    return {"version": VERSION, "booth": client.name, "person": person, "log": log}
