"""The logs of one booth or several, read as one."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from voicebooth.errors import INVALID, NOT_FOUND, BoothError
from voicebooth_host.admin.log.logbook import Event, Logbook, Search
from voicebooth_host.client.operations import Booth
from voicebooth_host.client.operations.log import Filters
from voicebooth_host.text.dates import AMBIGUOUS

_AT_ONCE = 16


class Logbooks:
    def __init__(self, clients: Sequence[Booth], search: Search, warn: Callable[[str], None]) -> None:
        """Silent booths are named to `warn`, unless all are."""
        self.left_out: set[str] = set()
        self._warn = warn
        self._books: dict[str, tuple[Logbook, Filters]] = {}

        def open_book(client: Booth) -> tuple[Logbook, Filters]:
            book = Logbook(client)
            return book, book.filters(search)

        with ThreadPoolExecutor(_AT_ONCE) as pool:
            openings = [(client.name, pool.submit(open_book, client)) for client in clients]
        failures = {}
        for name, opening in openings:
            try:
                self._books[name] = opening.result()
            except BoothError as error:
                if error.code in (INVALID, AMBIGUOUS):
                    raise
                failures[name] = error
        if not self._books:
            raise next(iter(failures.values()))
        for name, failure in failures.items():
            if failure.code != NOT_FOUND:  # the person is simply not at that booth
                self._leave_out(name, failure)
        self.names = list(self._books)

    def read(self, latest: int | None) -> Iterator[Event]:
        """That many of the latest events, or all. Oldest first."""
        books = self._books.values()
        if latest is None:
            return _by_time(book.events(filters) for book, filters in books)
        return iter(list(_by_time(book.latest(filters, latest) for book, filters in books))[-latest:])

    def news(self) -> Iterator[Event]:
        """What has happened since the last reading. A booth that drops out catches up when it is back."""
        fresh = []
        for name, (book, filters) in self._books.items():
            try:
                fresh.append(book.news(filters))
                self.left_out.discard(name)
            except BoothError as error:
                self._leave_out(name, error)
        return _by_time(fresh)

    def _leave_out(self, name: str, error: BoothError) -> None:
        if name not in self.left_out:
            self._warn(f"The events of {name} are missing. {error.message}")
        self.left_out.add(name)


def _by_time(logs: Iterable[Iterable[Event]]) -> Iterator[Event]:
    """Each booth's own order holds, even where its clock jumped."""
    return iter(heapq.merge(*logs, key=lambda event: event["time"]))
