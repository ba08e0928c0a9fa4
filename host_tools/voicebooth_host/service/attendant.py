"""All that the service does for one booth, and how often."""

import time
from collections.abc import Callable

from voicebooth_host.client import Client, Home, KnownBooth
from voicebooth_host.service.chores import Chores
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts
from voicebooth_host.service.in_step import InStep
from voicebooth_host.service.watch import Place, Watch
from voicebooth_host.service.worker import Worker

WATCH_SECONDS = 0.5
RECONNECT_SECONDS = 2  # connecting costs far more than a look, and every booth may be away at once
EXCHANGE_SECONDS = 30  # news wakes it sooner


class Attendant:
    def __init__(
        self, home: Home, booth: KnownBooth, database: Database, in_step: InStep, spread: Callable[[], None]
    ) -> None:
        """`spread` is called when this booth has news for the others."""
        # The watch has a connection of its own, so that an alarm does not queue behind a backup.
        self._watching, self._working = (Client(home, booth.name, booth.address) for _ in range(2))
        self._watching.patience = 0
        self._in_step = in_step
        self._spread = spread
        self._archived = Place()
        self._next_try = time.monotonic()
        facts = Facts(database, booth)
        self.watch = Watch(self._watching, facts, database)
        self.chores = Chores(self._working, facts, database, home.folder)
        self.exchanging = Worker(f"Sync with {booth.name}", self._exchange, EXCHANGE_SECONDS)
        self.workers = [Worker(f"Watching {booth.name}", self._look, WATCH_SECONDS), self.exchanging]

    def archive(self) -> None:
        if self.watch.answers and (place := self.watch.place) != self._archived:
            self.chores.archive()
            self._archived = place

    def hang_up(self) -> None:
        self._watching.close()
        self._working.close()

    def _look(self) -> None:
        if time.monotonic() < self._next_try:
            return
        answered = self.watch.answers
        if self.watch.step():
            self.exchanging.wake()
        if not (answered or self.watch.answers):
            self._next_try = time.monotonic() + RECONNECT_SECONDS

    def _exchange(self) -> None:
        if not self.watch.answers:
            self._in_step.pass_over(self._working.name)
        elif self._in_step.exchange(self._working):
            self._spread()
