"""Reaches the booth that --booth or --port names, or the one that is plugged in, or the whole site."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

from voicebooth.errors import LINK, NO_BOOTH, SEVERAL_BOOTHS, BoothError
from voicebooth_host import client
from voicebooth_host.admin.whole_site.reach import every_booth, has_other_booths, is_of_the_site
from voicebooth_host.cli.options import chosen
from voicebooth_host.cli.output import warn
from voicebooth_host.client import Client, Home, simulators


@contextmanager
def connect(candidates: Callable[[Home], list[str]] | None = None) -> Iterator[Client]:
    """The booth first gets what it lacks, and afterwards whatever was changed goes to the other booths.

    If no booth is named or plugged in, the first of the `candidates` that answers is taken.
    """
    with _reach(candidates) as booth:
        if not is_of_the_site(booth):
            yield booth
            return
        from voicebooth_host.admin.whole_site import courier

        before = courier.catch_up(booth)
        for warning in before:
            warn(warning)
        yield booth
        for warning in courier.spread(booth):
            if warning not in before:
                warn(warning)


def connect_without_syncing() -> Client:
    """For what changes no record, and must not wait."""
    return _reach(None)


def connect_to_any() -> AbstractContextManager[Client]:
    """For what every booth has: schedules, holidays and groups."""
    return connect(candidates=_everywhere)


def connect_for(*person_ids: str) -> AbstractContextManager[Client]:
    """To a booth that has these people, if there is a choice."""

    def candidates(home: Home) -> list[str]:
        from voicebooth_host.admin.whole_site.absent import booths_with

        holders = [booths_with(home, person_id) for person_id in person_ids]
        return sorted(_everywhere(home), key=lambda name: sum(name not in some for some in holders))

    return connect(candidates=candidates if person_ids else None)


@contextmanager
def connect_to_site(port_is_only_a_way_in: bool = False) -> Iterator[list[Client] | None]:
    """A client for every booth, which connects when it is first called.

    None if one booth is meant: the site has no other, or it is named and --all-booths is not given.
    """
    home = Home()
    is_named = _given("booth") or (_given("port") and not port_is_only_a_way_in)
    if len(home.real_booths()) < 2 or (is_named and not chosen("all_booths")):
        yield None
        return
    with ExitStack() as stack:
        try:
            here = stack.enter_context(_reach(None))
        except BoothError as error:
            if _given("booth") or _given("port") or error.code not in (SEVERAL_BOOTHS, NO_BOOTH, LINK):
                raise
            if _may_be_a_trial(home) and not chosen("all_booths"):
                raise
            here = None
        if here and not has_other_booths(here):  # a simulator
            here.close()
            yield None
        else:
            yield stack.enter_context(every_booth(home, here))


def first_to_answer() -> Client:
    """The booth that is named or plugged in, or else any."""
    return _reach(_everywhere)


def _given(name: str) -> bool:
    return bool(chosen(name) or os.environ.get(f"VOICEBOOTH_{name.upper()}"))


def _everywhere(home: Home) -> list[str]:
    return [booth.name for booth in home.real_booths()]


def _reach(candidates: Callable[[Home], list[str]] | None) -> Client:
    try:
        return client.connect(booth=chosen("booth"), port=chosen("port"))
    except BoothError as error:
        home, failure = Home(), error
        if error.code != SEVERAL_BOOTHS or not candidates or _may_be_a_trial(home):
            raise
    for name in candidates(home):
        try:
            return client.connect(booth=name)
        except BoothError as error:
            failure = error
    raise failure


def _may_be_a_trial(home: Home) -> bool:
    """What was meant for a simulator must not reach a real door."""
    trials = {
        place
        for booth in set(home.booths()) - set(home.real_booths())
        for place in (booth.port, booth.address)
    }
    return not trials.isdisjoint(simulators.running(home))
