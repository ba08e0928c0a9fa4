"""The booths that a report covers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from voicebooth_host.client import Client


@contextmanager
def whole_site(client: Client) -> Iterator[list[Client]]:
    """With the other real booths. A simulator is a site of its own."""
    names = [booth.name for booth in client.home.real_booths()]
    if not names or (client.name and client.name not in names):
        client.open()
        yield [client]
        return
    with ExitStack() as stack:
        yield [
            client if name == client.name else stack.enter_context(Client(client.home, name))
            for name in names
        ]
