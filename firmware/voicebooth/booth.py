"""A whole booth on one board. It builds the parts, hands each what it uses, and runs them on one loop."""

import asyncio

from voicebooth import __version__, events, settings, ticks
from voicebooth.doors.alarms import Alarms
from voicebooth.doors.holds import Holds
from voicebooth.doors.office_hours import OfficeHours
from voicebooth.doors.operator import DoorOperator
from voicebooth.entry.beat import Beat
from voicebooth.entry.calibrating import Calibrating
from voicebooth.entry.card_input import CardInput
from voicebooth.entry.dialogue import Dialogue
from voicebooth.entry.enrolling import Enrolling
from voicebooth.entry.keypad_input import KeypadReader
from voicebooth.entry.lockout import Lockout
from voicebooth.entry.reception import Reception
from voicebooth.entry.self_enrollment import SelfEnrollment
from voicebooth.entry.sound import Sound
from voicebooth.entry.voices import Voices
from voicebooth.errors import BoothError, fault_text
from voicebooth.link.server import Link
from voicebooth.site.audit import Audit
from voicebooth.site.backups import Backups
from voicebooth.site.calendar import Calendar
from voicebooth.site.card_editor import CardEditor
from voicebooth.site.cards import Cards
from voicebooth.site.clock import SiteClock
from voicebooth.site.directory import Directory
from voicebooth.site.editor import Editor
from voicebooth.site.enrollment_codes import EnrollmentCodes
from voicebooth.site.identity import Identity
from voicebooth.site.importer import Importer
from voicebooth.site.integrity import Integrity
from voicebooth.site.known_time import KnownTime
from voicebooth.site.memberships import Memberships
from voicebooth.site.migrations import MIGRATIONS
from voicebooth.site.notices import Notices
from voicebooth.site.passes import Passes
from voicebooth.site.people import People
from voicebooth.site.permission import Permission
from voicebooth.site.pin_hashes import PinHashes
from voicebooth.site.predecessors import Predecessors
from voicebooth.site.profiles import Profiles
from voicebooth.site.receipts import Receipts
from voicebooth.site.replica import Replica
from voicebooth.site.restore_steps import RestoreSteps
from voicebooth.site.restores import Restores
from voicebooth.site.retention import Retention
from voicebooth.site.rule_editor import RuleEditor
from voicebooth.site.saved_state import SavedState
from voicebooth.site.shared_tables import SharedTable
from voicebooth.site.standings import Standings
from voicebooth.site.stored_settings import StoredSettings
from voicebooth.site.sync import Sync
from voicebooth.site.uploads import Uploads
from voicebooth.site.vocabulary import SiteVocabulary
from voicebooth.site.vocabulary_installer import VocabularyInstaller
from voicebooth.site.voice_editor import VoiceEditor
from voicebooth.site.voiceprints import Voiceprints
from voicebooth.storage.log import AuditLog
from voicebooth.storage.store import Store
from voicebooth.storage.upgrade import upgrade

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from voicebooth.board import Board
    from voicebooth.entry.voices import Attempt

IDLE_MS = 200
DOORS_ALIVE_MS = 1000
RETRY_MS = 1000


class Booth:
    """No part is ever given the booth itself. An admin command names the parts that it `uses`."""

    def __init__(
        self, board: "Board", on_attempt: "Callable[[Attempt | None], object]" = lambda _: None
    ) -> None:
        """`on_attempt` is for a simulator to draw from: it gets None as a visit starts, then its attempt."""
        self.board = board
        self.uptime = ticks.Uptime(board.ticks_ms)
        self._running = False
        self._done_at: dict[int, int] = {}
        self._damaged_tables: list[str] = []
        self._build_storage(board)
        self._build_site(board)
        self._build_administration()
        self._build_doors(board)
        self._build_backups()
        self._build_entry(board, on_attempt)
        self.link = Link(
            board.identity,
            self.part,
            self.receipts,
            self.store,
            self.settings,
            self.audit,
            self.sound.say,
            self.uptime,
            board.sleep_ms,
            board.random,
        )
        lack = "No voice model is installed." if board.voice_model and not board.voice_model.installed else ""
        self.audit.write(events.STARTED, "lockdown" if board.doors.lockdown else "", detail=lack)
        if self._upgraded:
            self.audit.write(events.UPGRADED, detail=__version__)
        self.receipts.log_leftovers()
        self.holds.all_ended("restart")

    def _build_storage(self, board: "Board") -> None:
        self.log = AuditLog(board.disk, board.log_bytes)
        self._upgraded = upgrade(board.disk, MIGRATIONS)
        self.store = Store(board.disk, lambda table, _: self._damaged_tables.append(table))
        self.saved_state = SavedState(self.store)

    def _build_site(self, board: "Board") -> None:
        store, on_damage = self.store, self._damaged_tables.append
        self.settings = settings.defaults()
        self.clock = SiteClock(board.clock, KnownTime(self.log, self.saved_state, self.uptime), self.settings)
        self.audit = Audit(self.log, self.clock)
        self.identity = Identity(store, self.clock, board.random)
        self.pin_keys = SharedTable(store, self.identity, "key")
        self.schedules = SharedTable(store, self.identity, "schedule")
        self.holidays = SharedTable(store, self.identity, "holiday")
        self.groups = SharedTable(store, self.identity, "group")
        self.calendar = Calendar(self.schedules, self.holidays, self.clock)
        self.stored_settings = StoredSettings(self.settings, store, self.calendar, self.audit, on_damage)
        self.vocabulary = SiteVocabulary(store, on_damage)
        self.voiceprints = Voiceprints(store)
        self.notices = Notices(store)
        self.people = People(store, self.voiceprints, self.notices, board.random)
        self.cards = Cards(store, self.identity, self.people)
        self.pin_hashes = PinHashes(self.pin_keys, board.random)
        self.permission = Permission(
            self.people,
            self.cards,
            self.pin_hashes,
            self.groups,
            self.calendar,
            self.identity,
            self.clock,
            self.settings,
            behind_panel=board.access_panel is not None,
        )
        self.voices = Voices(
            self.voiceprints,
            self.vocabulary,
            self.settings,
            self.uptime,
            board.random,
            board.microphone,
            board.voice_model,
        )
        self.retention = Retention(store, self.people, self.notices, self.clock, self.settings, self.audit)

    def _build_administration(self) -> None:
        store, people, identity, audit = self.store, self.people, self.identity, self.audit
        shared = {
            "keys": self.pin_keys,
            "schedules": self.schedules,
            "holidays": self.holidays,
            "groups": self.groups,
            "cards": self.cards,
        }
        self.integrity = Integrity(
            store, self.log, people, self.cards, self.saved_state, self._damaged_tables.append
        )
        self.receipts = Receipts(store, self.log, audit, people)
        self.standings = Standings(
            self.permission, people, self.clock, self.uptime, self.voices.problem, self._circumstances
        )
        self.directory = Directory(people, self.notices, self.standings)
        self.profiles = Profiles(
            people,
            self.cards,
            self.voiceprints,
            self.notices,
            self.permission,
            self.standings,
            self.clock,
            audit,
        )
        self.editor = Editor(people, self.pin_hashes, self.schedules, self.groups, identity)
        self.memberships = Memberships(store, people, self.editor, self.groups, identity, audit)
        self.passes = Passes(people, self.editor, identity, self.clock, audit)
        self.voice_editor = VoiceEditor(store, people, identity, self.clock)
        self.rule_editor = RuleEditor(
            store, self.schedules, self.holidays, self.groups, identity, self.directory, self.settings, audit
        )
        self.card_editor = CardEditor(store, self.cards, people, identity, audit)
        self.importer = Importer(store, people, self.editor, self.card_editor, identity, audit)
        self.vocabulary_installer = VocabularyInstaller(store, self.vocabulary, audit)
        self.replica = Replica(people, self.voiceprints, self.notices, shared, identity)
        self.sync = Sync(store, self.replica, people, self.voiceprints, identity, audit)

    def _build_backups(self) -> None:
        store, replica, identity, audit = self.store, self.replica, self.identity, self.audit
        stored_settings, vocabulary = self.stored_settings, self.vocabulary
        predecessors = self.predecessors = Predecessors(store, self.log, audit)
        in_lockdown = self.door_operator.in_lockdown
        self.backups = Backups(
            store,
            replica,
            self.people,
            identity,
            predecessors,
            stored_settings,
            vocabulary,
            in_lockdown,
            audit,
        )
        self.uploads = Uploads(store.disk, self.uptime)
        steps = RestoreSteps(
            replica, self.people, identity, predecessors, stored_settings, vocabulary, self.voiceprints, audit
        )
        self.restores = Restores(store, self.uploads, steps, audit)

    def _build_doors(self, board: "Board") -> None:
        doors, saved_state, audit = board.doors, self.saved_state, self.audit
        self.alarms = Alarms(doors, saved_state, self.clock, audit, self.uptime)
        self.holds = Holds(saved_state, audit)
        self.office_hours = OfficeHours(
            doors, self.holds, self.calendar, self.clock, saved_state, self.settings, board.ticks_ms
        )
        self.door_operator = DoorOperator(
            doors,
            self.holds,
            self.office_hours,
            self.alarms,
            saved_state,
            self.settings,
            audit,
            board.ticks_ms,
            board.sleep_ms,
            on_pair_button=lambda: self.link.pairing.press(),
        )

    def _build_entry(self, board: "Board", on_attempt: "Callable[[Attempt | None], object]") -> None:
        people, alarms, audit, uptime = self.people, self.alarms, self.audit, self.uptime
        self.card_input = CardInput(board.reader, self.cards, alarms, uptime)
        beat, beep = Beat(uptime, board.sleep_ms), self.door_operator.beep
        keypad = KeypadReader(board.keypad, self.settings, beep, self.card_input.shown, beat)
        self.lockout = Lockout(people, alarms, self.saved_state, self.settings, audit, uptime, board.random)
        self.sound = Sound(board.speaker, board.microphone, self.vocabulary, alarms, uptime, board.sleep_ms)
        self.enrollment_codes = EnrollmentCodes(
            self.store,
            people,
            self.pin_hashes,
            self.voice_editor,
            self.identity,
            self.clock,
            self.settings,
            audit,
            board.random,
        )
        self.enrolling = Enrolling(
            people, self.voice_editor, self.voices, self.vocabulary, self.sound, audit, uptime, board.random
        )
        self.dialogue = Dialogue(
            self.permission,
            self.lockout,
            self.voices,
            self.sound,
            keypad,
            beat,
            SelfEnrollment(self.enrollment_codes, self.enrolling, self.sound, keypad, audit),
            self.door_operator,
            board.access_panel,
            self.card_input.signal,
            alarms,
            people,
            self.retention,
            self.settings,
            audit,
            uptime,
            board.sleep_ms,
            on_attempt,
        )
        reception = self.reception = Reception(keypad, self.dialogue, self.enrolling, self.sound)
        self.calibrating = Calibrating(
            self.voices,
            self.voiceprints,
            self.vocabulary,
            people,
            lambda: reception.activity,
            uptime,
            board.sleep_ms,
        )

    def _circumstances(self) -> object:
        """What people's states depend on, besides their own records and the time."""
        tables = [table.all() for table in (self.groups, self.schedules, self.pin_keys)]
        try:
            door = [self.identity.booth(), self.identity.door()]
        except BoothError:
            door = []
        return [tables, door, dict(self.settings), self.vocabulary.current.words, sorted(self.store.damaged)]

    def part(self, path: str) -> object:
        """By the name that a command `uses`, such as "people" or "link.tcp"."""
        part = self
        for name in path.split("."):
            part = getattr(part, name)
        return part

    async def run(self) -> None:
        """Until cancelled."""
        self._running = True
        self._load_speech()
        jobs = [
            self._repeat("dialogue", self.reception.serve_next),
            self._repeat("enrollment", self._make_voiceprints),
            self._repeat("calibration", self.calibrating.run_if_due, RETRY_MS),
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
            self.lockout.flush()
            self._flush()

    def _load_speech(self) -> None:
        """Now, and not while the first person waits."""
        try:
            self.voices.matcher()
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
        self.audit.write(events.FAULT, part, detail=fault_text(error))

    async def _make_voiceprints(self) -> None:
        await self.board.sleep_ms(IDLE_MS)
        await self.enrolling.build_if_wanted()

    async def _upkeep(self) -> None:
        since = self.uptime.seconds()
        await self.board.sleep_ms(60_000)
        await self.retention.run_for(self.uptime.seconds() - since)
        await self.integrity.run_for(self.uptime.seconds() - since)
        await self.uploads.drop_if_abandoned()

    async def _keep_house(self) -> None:
        self.door_operator.collect_events()
        if self._due(1):
            self._tick()
        # Duress is written while the booth speaks, when nobody can hear how long that takes.
        if (self.sound.is_busy() and self.alarms.flush_is_due()) or self._due(5):
            self._flush()
        stepped_at = self.board.doors.stepped_at
        if stepped_at is not None and abs(ticks.diff(self.board.ticks_ms(), stepped_at)) < DOORS_ALIVE_MS:
            self.board.feed_watchdog()
        await self.board.sleep_ms(IDLE_MS)

    def _tick(self) -> None:
        """About once a second."""
        self.clock.tick()
        self.alarms.tick()
        self.office_hours.tick()
        self.lockout.tick()
        self.enrolling.tick()
        if self._damaged_tables:
            self.alarms.trip("damaged", detail=f"In: {', '.join(sorted(set(self._damaged_tables)))}.")
            self._damaged_tables.clear()
        disk_fault = self.store.fault or self.log.fault
        self.alarms.set("disk", bool(disk_fault), disk_fault)
        doubt = self.clock.doubt()
        self.alarms.set("clock", bool(doubt), doubt)
        self.voices.follow_model()
        model_fault = self.voices.model_fault()
        self.alarms.set("voice_model", bool(model_fault), model_fault)
        self.alarms.set("keypad", self.board.keypad.stuck)
        reader, panel = self.board.reader, self.board.access_panel
        self.alarms.set("reader", bool(reader and reader.silent))
        self.alarms.set("reader_tamper", bool(reader and reader.tampered))
        self.alarms.set("panel", bool(panel and panel.silent))

    def _flush(self) -> None:
        """Write what has been waiting, and find out whether a failed disk works again."""
        self.saved_state.retry()
        if self.store.fault:
            self.store.mend()
        self.log.flush()
        self.receipts.clear_if_logged()

    def _due(self, every_seconds: int) -> bool:
        period = self.uptime.seconds() // every_seconds
        due = self._done_at.get(every_seconds) != period
        self._done_at[every_seconds] = period
        return due
