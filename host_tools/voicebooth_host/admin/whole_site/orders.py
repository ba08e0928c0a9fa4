"""A lockdown or a laptop's revocation, for every booth. Those out of reach get them later."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict

from voicebooth.errors import NOT_FOUND, BoothError
from voicebooth_host.admin import sync
from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.admin.sync.orders import REFUSED_FOR_GOOD, Orders
from voicebooth_host.admin.whole_site.reach import has_other_booths
from voicebooth_host.client import Client
from voicebooth_host.client.operations import door, laptops
from voicebooth_host.client.several import ask_each


class Reached(TypedDict):
    done: list[str]  # names of booths
    waiting: list[str]  # they get it when this laptop next reaches them
    left: list[str]  # they refused, or must be told again


class Revoked(Reached):
    revoked: str


def lock_down(clients: Sequence[Client]) -> Outcome[tuple[dict[str, door.Door], Reached]]:
    doors, failures = ask_each(clients, lambda client: door.lockdown(client, True))
    reached, warnings = keep_for_later(
        clients, doors, failures, "the lockdown", lambda orders, late: orders.give(late, "lockdown")
    )
    return Outcome((doors, reached), warnings)


def end_lockdown(clients: Sequence[Client]) -> Outcome[tuple[dict[str, door.Door], Reached]]:
    doors, failures = ask_each(clients, lambda client: door.lockdown(client, False))
    if refusals := [error for error in failures.values() if error.code in REFUSED_FOR_GOOD and not doors]:
        raise refusals[0]
    with sync.open_copy(clients[0].home) as copy:
        copy.orders.cancel_all("lockdown")
    warnings = [
        f"If {name} is in lockdown, it stays so until you end it there. {error.message}"
        for name, error in failures.items()
    ]
    return Outcome((doors, Reached(done=list(doors), waiting=[], left=list(failures))), warnings)


def set_lockdown_here(client: Client, on: bool) -> Outcome[door.Door]:
    """At one booth. Ending it also calls off one that was on its way there."""
    state = door.lockdown(client, on)
    warnings: list[str] = []
    if has_other_booths(client):
        if on:
            warnings.append(f"Only {client.name} is in lockdown. The site's other doors work as usual.")
        else:
            with sync.open_copy(client.home) as copy:
                copy.orders.cancel([copy.roll.named(client.name).id], "lockdown")
    return Outcome(state, warnings)


def revoke_laptop(clients: Sequence[Client], name: str, ask: Ask) -> Outcome[Revoked]:
    """It is known by its fingerprint, since another booth may call it something else."""
    lists, failures = ask_each(clients, laptops.get_all)
    if not lists:
        raise next(iter(failures.values()))
    named = [one for listed in lists.values() for one in listed if one["name"].casefold() == name.casefold()]
    if not named:
        raise BoothError(NOT_FOUND, f"No laptop called {name!r} is paired with {' or '.join(lists)}.")
    if any(one["this"] for one in named):
        ask("That is this laptop. It could only come back by pairing at each booth.")
    fingerprints = {one["fingerprint"] for one in named}

    def revoke(client: Client) -> None:
        for laptop in lists[client.name]:
            if laptop["fingerprint"] in fingerprints:
                laptops.revoke(client, laptop["name"])

    def queue(orders: Orders, late: list[int]) -> None:
        for fingerprint in fingerprints:
            orders.give(late, "laptop", fingerprint, name=name)

    done, refusals = ask_each([client for client in clients if client.name in lists], revoke)
    reached, warnings = keep_for_later(clients, done, failures | refusals, f"the revocation of {name}", queue)
    return Outcome(Revoked(revoked=name, **reached), warnings)


def keep_for_later(
    clients: Sequence[Client],
    done: Mapping[str, object],
    failures: Mapping[str, BoothError],
    what: str,
    queue: Callable[[Orders, list[int]], None],
) -> tuple[Reached, list[str]]:
    refused = {name: error for name, error in failures.items() if error.code in REFUSED_FOR_GOOD}
    if refused and not done:
        raise next(iter(refused.values()))
    late = [name for name in failures if name not in refused]
    warnings = [f"{name} refused {what}. {error.message}" for name, error in refused.items()]
    try:
        with sync.open_copy(clients[0].home) as copy:
            queue(copy.orders, [copy.roll.named(name).id for name in late])
    except BoothError as error:
        warnings += [f"{name} was not reached, and must be told again. {error.message}" for name in late]
        return Reached(done=list(done), waiting=[], left=list(failures)), warnings
    warnings += [
        f"{name} was not reached, and gets {what} when this laptop reaches it. {failures[name].message}"
        for name in late
    ]
    return Reached(done=list(done), waiting=late, left=list(refused)), warnings
