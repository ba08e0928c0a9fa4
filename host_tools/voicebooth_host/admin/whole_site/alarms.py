"""The alarms of every booth, and the laptop's own: a revocation that has not arrived."""

from collections.abc import Mapping, Sequence

from voicebooth.errors import NOT_FOUND, BoothError
from voicebooth_host.admin import alarms
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.whole_site import courier
from voicebooth_host.admin.whole_site.overview import bring_up_to_date, laptop_time
from voicebooth_host.client import Client
from voicebooth_host.client.operations import people
from voicebooth_host.client.several import ask_each

REVOCATION_WAITING = "revocation_waiting"


class BoothAlarm(alarms.NamedAlarm):
    booth: str


def listing(clients: Sequence[Client]) -> Outcome[list[BoothAlarm]]:
    silent, warnings = bring_up_to_date(clients)
    found, failures = ask_each([one for one in clients if one.name not in silent], alarms.listing)
    return _together(clients[0], found, silent | failures, warnings)


def acknowledge(
    clients: Sequence[Client], name: str | None, person_id: str | None
) -> Outcome[list[BoothAlarm]]:
    def at(client: Client) -> Outcome[list[alarms.NamedAlarm]]:
        number = people.get(client, person_id)["number"] if person_id else None
        return alarms.acknowledge(client, name, number)

    done, failures = ask_each(clients, at)
    if not done:
        raise next(iter(failures.values()))
    warnings = [f"{booth}: {warning}" for booth, outcome in done.items() for warning in outcome.warnings]
    failures = {booth: error for booth, error in failures.items() if error.code != NOT_FOUND}
    return _together(clients[0], {booth: one.result for booth, one in done.items()}, failures, warnings)


def _together(
    client: Client,
    found: Mapping[str, list[alarms.NamedAlarm]],
    failures: Mapping[str, BoothError],
    warnings: list[str],
) -> Outcome[list[BoothAlarm]]:
    listed = [BoothAlarm(booth=booth, **alarm) for booth in sorted(found) for alarm in found[booth]]
    listed += on_their_way(client)
    if not found and not listed:
        raise next(iter(failures.values()))
    warnings += [f"The alarms of {booth} are not known. {error.message}" for booth, error in failures.items()]
    return Outcome(listed, warnings)


def on_their_way(client: Client) -> list[BoothAlarm]:
    """In the form of a booth's alarm. It cannot be acknowledged, and ends when the revocation arrives."""
    return [
        BoothAlarm(
            booth=one["booth"],
            name=REVOCATION_WAITING,
            text=one["alarm"],
            detail="",
            since=one["since"],
            latest=one["since"],
            count=1,
            active=True,
            acknowledged=False,
            person=0,
            id="",
            person_name="",
            when=laptop_time(one["since"]),
        )
        for one in courier.waiting(client.home)
        if one["alarm"]
    ]
