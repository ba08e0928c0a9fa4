"""Puts the service's parts together, and follows the booths and receivers as an admin changes them."""

import logging
import threading
import time
from contextlib import ExitStack
from typing import Self

import filelock

from voicebooth.errors import BUSY, BoothError
from voicebooth_host.admin import sync
from voicebooth_host.client import Home, KnownBooth
from voicebooth_host.service.alerts.courier import Courier
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.alerts.sending import get_ready, send
from voicebooth_host.service.attendant import Attendant
from voicebooth_host.service.database import Database
from voicebooth_host.service.in_step import InStep
from voicebooth_host.service.standing import running_lock, shortcomings
from voicebooth_host.service.worker import Worker

COURIER_SECONDS = 0.1
FOLLOW_SECONDS = 5
ARCHIVE_SECONDS = 60
NIGHTLY_SECONDS = 60
_STOP_SECONDS = 10  # after which a step is abandoned, as a power cut would
log = logging.getLogger(__name__)


class Service:
    """Runs, on threads of its own, for as long as it is entered."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._attendants: dict[KnownBooth, Attendant] = {}
        self._couriers: dict[int, Worker] = {}
        self._warned: list[str] = []
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        with ExitStack() as held:
            self._database = held.enter_context(Database(self._home.folder))
            try:
                held.enter_context(running_lock(self._home).acquire(timeout=1))
            except filelock.Timeout:
                raise BoothError(BUSY, "`voicebooth serve` is running already.") from None
            self._copy = held.enter_context(sync.open_copy(self._home))
            self._in_step = InStep(self._copy, self._database)
            get_ready()
            held.callback(self._stop)
            self._workers: list[Worker] = []
            self._follow()
            self._began = time.monotonic()
            self._workers = [
                Worker("Following the settings", self._follow, FOLLOW_SECONDS),
                Worker("Looking for late booths", self._in_step.look_for_late_booths, FOLLOW_SECONDS),
                Worker("Archiving", self._archive, ARCHIVE_SECONDS),
                Worker("Nightly work", self._nightly, NIGHTLY_SECONDS),
            ]
            for worker in self._workers:
                worker.start()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def _follow(self) -> None:
        self._follow_receivers()
        booths = self._home.real_booths()
        self._copy.follow(booths)
        wanted = {booth._replace(port="") for booth in booths if booth.address}
        for gone in self._attendants.keys() - wanted:
            attendant = self._attendants.pop(gone)
            _finish(attendant.workers)
            attendant.hang_up()
        for booth in sorted(wanted - self._attendants.keys()):
            self._attendants[booth] = Attendant(
                self._home, booth, self._database, self._in_step, self._spread
            )
            log.info("Watching %s at %s.", booth.name, booth.address)
            for worker in self._attendants[booth].workers:
                worker.start()
        warnings = shortcomings(booths, len(self._couriers))
        for warning in warnings:
            if warning not in self._warned:
                log.warning("%s", warning)
        self._warned = warnings

    def _follow_receivers(self) -> None:
        outbox = Outbox(self._database)
        receivers = {receiver.number: receiver for receiver in outbox.receivers()}
        for number in self._couriers.keys() - receivers.keys():
            self._couriers.pop(number).stop()
        for number in receivers.keys() - self._couriers.keys():
            courier = Courier(outbox, receivers[number], send)
            self._couriers[number] = Worker(f"Sending to {receivers[number]}", courier.step, COURIER_SECONDS)
            self._couriers[number].start()

    def _spread(self) -> None:
        for attendant in list(self._attendants.values()):
            attendant.exchanging.wake()

    def _archive(self) -> None:
        faults = []
        for booth, attendant in list(self._attendants.items()):
            try:
                if not self._stopping.is_set():
                    attendant.archive()
            except BoothError as error:
                faults.append(BoothError(error.code, f"{booth.name}: {error.message}"))
        if faults:
            raise faults[0]

    def _nightly(self) -> None:
        """A booth at a time. The first round is left out: after a power cut the booths are starting too."""
        for attendant in list(self._attendants.values()):
            if time.monotonic() - self._began >= NIGHTLY_SECONDS and not self._stopping.is_set():
                attendant.chores.nightly()

    def _stop(self) -> None:
        self._stopping.set()
        _finish(self._workers)
        attending = [worker for attendant in self._attendants.values() for worker in attendant.workers]
        if _finish([*attending, *self._couriers.values()]) and _finish(self._workers, 0):
            for attendant in self._attendants.values():
                attendant.hang_up()


def _finish(workers: list[Worker], seconds: float = _STOP_SECONDS) -> bool:
    """Returns whether they all did in time."""
    for worker in workers:
        worker.stop()
    deadline = time.monotonic() + seconds
    ended = [worker.join(max(0, deadline - time.monotonic())) for worker in workers]
    return all(ended)
