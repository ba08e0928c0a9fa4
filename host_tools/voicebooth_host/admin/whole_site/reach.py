"""Which booths a job on the whole site calls."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from voicebooth_host.client import Client, Home


def is_of_the_site(client: Client) -> bool:
    """A simulator is not."""
    return any(booth.name == client.name for booth in client.home.real_booths())


def has_other_booths(client: Client) -> bool:
    names = [booth.name for booth in client.home.real_booths()]
    return client.name in names and len(names) > 1


@contextmanager
def every_booth(home: Home, here: Client | None) -> Iterator[list[Client]]:
    """A client for each, with `here` first. Those that are out of reach fail when they are called."""
    with ExitStack() as stack:
        others = [
            stack.enter_context(Client(home, booth.name, beside=here.port if here else None))
            for booth in home.real_booths()
            if not here or booth.name != here.name
        ]
        yield [here, *others] if here else others
