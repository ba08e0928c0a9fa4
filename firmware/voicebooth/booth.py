"""A whole booth on one board: the entry dialogue, the admin link and the housekeeping, on one loop."""

import asyncio

from voicebooth import events, ticks
from voicebooth.controller import Controller
from voicebooth.errors import fault_text
from voicebooth.link.server import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from voicebooth.hardware import Board

IDLE_MS = 200
DOORS_ALIVE_MS = 1000
RETRY_MS = 1000


class Booth:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.controller = Controller(board)
        self.link = Link(self.controller, board.identity)
        self.controller.on_pair_button = self.link.pairing.press
        self._running = False
        self._done_at: dict[int, int] = {}

    async def run(self) -> None:
        """Until cancelled."""
        self._running = True
        self._load_speech()
        jobs = [
            self._repeat("dialogue", self._serve_the_keypad),
            self._repeat("enrollment", self._build_voiceprints),
            self._repeat("upkeep", self._upkeep),
            self._repeat("link", self.link.run, RETRY_MS),
        ]
        for stream in self.board.links:
            jobs.append(self._repeat("link", self.link.serve, RETRY_MS, stream))
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await self._repeat("housekeeping", self._keep_house)
        finally:
            self._running = False
            for task in tasks:
                task.cancel()
            self.controller.lockout.flush()
            self.controller.flush()

    def _load_speech(self) -> None:
        """Now, and not while the first person waits."""
        try:
            self.controller.voices.matcher()
        except Exception as error:
            self._report("speech", error)

    async def _repeat(
        self, part: str, job: "Callable[..., Awaitable[None]]", pause_ms: int = 0, *arguments: "Any"
    ) -> None:
        """A bug in one part is logged and leaves the others running."""
        while self._running:
            try:
                await job(*arguments)
            except Exception as error:
                self._report(part, error)
                await self.board.sleep_ms(RETRY_MS)
            if pause_ms:
                await self.board.sleep_ms(pause_ms)

    def _report(self, part: str, error: Exception) -> None:
        self.controller.record(events.FAULT, part, detail=fault_text(error))

    async def _serve_the_keypad(self) -> None:
        controller = self.controller
        try:
            key = await self.board.keypad.key(IDLE_MS)
            if key is not None:
                await controller.dialogue.visit(key)
            else:
                await controller.sound.probe_if_due()
            await controller.enrolling.conduct_if_wanted()
        finally:
            controller.activity = "idle"

    async def _build_voiceprints(self) -> None:
        await self.board.sleep_ms(IDLE_MS)
        await self.controller.enrolling.build_if_wanted()

    async def _upkeep(self) -> None:
        since = self.controller.uptime.seconds()
        await self.board.sleep_ms(60_000)
        await self.controller.site.upkeep(self.controller.uptime.seconds() - since)
        await self.controller.backups.drop_if_abandoned()

    async def _keep_house(self) -> None:
        controller = self.controller
        controller.control.collect_events()
        if self._due(1):
            controller.tick()
        if self._due(5):
            controller.flush()
        stepped_at = self.board.doors.stepped_at
        if stepped_at is not None and abs(ticks.diff(self.board.ticks_ms(), stepped_at)) < DOORS_ALIVE_MS:
            self.board.feed_watchdog()
        await self.board.sleep_ms(IDLE_MS)

    def _due(self, every_seconds: int) -> bool:
        period = self.controller.uptime.seconds() // every_seconds
        due = self._done_at.get(every_seconds) != period
        self._done_at[every_seconds] = period
        return due
