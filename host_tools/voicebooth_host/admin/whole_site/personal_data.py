"""Everything that the site's booths hold about one person, for handing to them."""

from typing import cast

from voicebooth.errors import NOT_FOUND
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.personal_data import PersonalData, personal_data
from voicebooth_host.admin.whole_site.absent import booths_with
from voicebooth_host.admin.whole_site.reach import every_booth, has_other_booths
from voicebooth_host.client import Client
from voicebooth_host.client.operations import people
from voicebooth_host.client.several import ask_each


class SiteData(PersonalData, total=False):
    other_booths: dict[str, people.Exported]  # what each holds, as `person` is for `booth`
    not_reached: list[str]  # booths that hold more


def from_every_booth(client: Client, person_id: str) -> Outcome[SiteData]:
    data = cast(SiteData, personal_data(client, person_id))
    if not has_other_booths(client):
        return Outcome(data)
    identity = people.get(client, person_id)["identity"]

    def theirs(other: Client) -> PersonalData | None:
        """Somebody else may have the ID there."""
        is_them = people.get(other, person_id)["identity"] == identity
        return personal_data(other, person_id) if is_them else None

    with every_booth(client.home, client) as clients:
        found, failures = ask_each(clients[1:], theirs)
    parts = {name: part for name, part in found.items() if part}
    data["other_booths"] = {name: part["person"] for name, part in parts.items()}
    data["log"] += [event for part in parts.values() for event in part["log"]]
    data["log"].sort(key=lambda event: event["time"])
    holders = booths_with(client.home, person_id)
    data["not_reached"] = [name for name in holders if name in failures and failures[name].code != NOT_FOUND]
    warnings = [
        f"This lacks what {name} holds: export again while connected to it. {failures[name].message}"
        for name in data["not_reached"]
    ]
    return Outcome(data, warnings)
