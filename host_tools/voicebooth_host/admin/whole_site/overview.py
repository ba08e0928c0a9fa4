"""How every booth is, with what has not reached it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from voicebooth.errors import BoothError
from voicebooth_host.admin import status, sync
from voicebooth_host.admin.whole_site import courier
from voicebooth_host.client import Client
from voicebooth_host.client.several import ask_each


class BoothState(NamedTuple):
    name: str
    overview: status.Overview | None  # if it was reached
    failure: BoothError | None
    is_silent: bool  # it has a network address and does not answer, unlike one that is merely unplugged
    waiting: sync.Waiting


def bring_up_to_date(clients: Sequence[Client]) -> tuple[dict[str, BoothError], list[str]]:
    """Sync with every booth that answers. Gives those that do not, and warnings."""
    _, failures = ask_each(clients, Client.open)
    with sync.open_copy(clients[0].home) as copy:
        plan = sync.exchange_with_all(copy, [client for client in clients if client.name not in failures])
    return failures, plan.warnings


def of_each(
    clients: Sequence[Client], failures: dict[str, BoothError], read_every_record: bool = False
) -> list[BoothState]:
    """By name. Those in `failures` are not tried again."""
    home = clients[0].home
    live = [client for client in clients if client.name not in failures]
    overviews, failed = ask_each(live, lambda client: status.overview(client, read_every_record))
    addressed = {booth.name for booth in home.booths() if booth.address}
    return [
        BoothState(
            name := one["booth"],
            overviews.get(name),
            (failures | failed).get(name),
            name in addressed and name not in overviews,
            one,
        )
        for one in courier.waiting(home)
    ]


def laptop_time(time: int) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}" if time else "never"
