"""Making weekly schedules."""

from voicebooth.errors import CONFLICT, BoothError
from voicebooth.rules.person import check_label
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client import Client
from voicebooth_host.client.operations import schedules
from voicebooth_host.client.operations.schedules import Schedules


def save(
    client: Client, name: str, periods: list[str], on_holidays: bool, replace: bool
) -> Outcome[Schedules]:
    exists = check_label(name) in [one["name"] for one in schedules.get_all(client)["schedules"]]
    if exists and not replace:
        raise BoothError(CONFLICT, f"There is a schedule called {name.strip()} already.")
    saved = schedules.put(client, name, periods, on_holidays)
    return Outcome(saved, saved.get("warnings", []))
