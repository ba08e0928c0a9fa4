"""Carries changes between the booth in hand, the laptop's copy, and the other booths that are within reach.

Each function gives warnings. None fails, for the command that it goes with must work without the copy.
"""

from collections.abc import Callable

from voicebooth.errors import FORBIDDEN, NOT_PAIRED, BoothError
from voicebooth_host.admin import sync
from voicebooth_host.admin.whole_site.reach import every_booth, is_of_the_site
from voicebooth_host.client import Client, Home


def catch_up(client: Client) -> list[str]:
    """Before a command, so that it acts on all that the laptop knows."""

    def pass_on(copy: sync.SiteCopy) -> list[str]:
        behind = {one["booth"] for one in sync.pending(copy) if one["count"]} - {client.name}
        with every_booth(client.home, client) as clients:
            wanted = [one for one in clients if one.name in behind]
            return sync.exchange_with_all(copy, wanted).warnings if wanted else []

    return _exchange(client, pass_on)


def spread(client: Client) -> list[str]:
    """After a command. If it changed a record, that goes to every booth in reach, and waits for the rest."""
    return _exchange(client, lambda copy: deliver_everywhere(copy, client))


def deliver_everywhere(copy: sync.SiteCopy, client: Client) -> list[str]:
    with every_booth(client.home, client) as clients:
        if len(clients) == 1:
            return sync.exchange_with_all(copy, clients).warnings
        plan = sync.exchange_with_all(copy, clients)
    behind = [sentence for one in sync.pending(copy) for sentence in (one["alarm"], one["note"]) if sentence]
    return plan.warnings + plan.conflicts + behind


def waiting(home: Home) -> list[sync.Waiting]:
    """Nothing for a site of one booth."""
    if len(home.real_booths()) < 2:
        return []
    with sync.open_copy(home) as copy:
        return sync.pending(copy)


def _exchange(client: Client, with_news: Callable[[sync.SiteCopy], list[str]]) -> list[str]:
    try:
        if not is_of_the_site(client):
            return []
        with sync.open_copy(client.home) as copy:
            done = sync.exchange(copy, client, joins_sites=False)
            is_apart = copy.roll.named(client.name).standing == "apart"
            notes = (
                [one["note"] for one in sync.pending(copy) if one["booth"] == client.name] if is_apart else []
            )
            return list(dict.fromkeys(done.warnings + notes + (with_news(copy) if done.learned else [])))
    except BoothError as error:
        if error.code in (FORBIDDEN, NOT_PAIRED):
            return []
        return [
            f"The laptop could not sync with {client.name}, so other booths may be behind. {error.message}"
        ]
