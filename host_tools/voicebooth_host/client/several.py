"""Doing one thing at several booths."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from voicebooth.errors import BoothError
from voicebooth_host.client.client import Client

Result = TypeVar("Result")
_AT_ONCE = 32


def ask_each(
    clients: Sequence[Client], work: Callable[[Client], Result]
) -> tuple[dict[str, Result], dict[str, BoothError]]:
    """The results and the failures, by booth and in the order given. Each client must have its booth's name.

    Booths on the network are served together, so that dead ones cost one timeout in all.
    """

    def attempt(client: Client) -> Result | BoothError:
        try:
            return work(client)
        except BoothError as error:
            return error

    addressed = {booth.name for booth in clients[0].home.booths() if booth.address} if clients[1:] else ()
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        running = {
            client.name: pool.submit(attempt, client) for client in clients if client.name in addressed
        }
        # The rest would compete for the same serial ports.
        ends = {client.name: attempt(client) for client in clients if client.name not in running}
        ends |= {name: future.result() for name, future in running.items()}
    results, failures = {}, {}
    for client in clients:
        if isinstance(end := ends[client.name], BoothError):
            failures[client.name] = end
        else:
            results[client.name] = end
    return results, failures
