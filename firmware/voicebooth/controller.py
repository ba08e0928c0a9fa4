"""The parts of a booth, joined. The dialogue and the admin's commands both act on this."""

from voicebooth import events, settings
from voicebooth.doors.alarms import Alarms
from voicebooth.doors.operator import DoorOperator
from voicebooth.entry.dialogue import Dialogue
from voicebooth.entry.enrolling import Enrolling
from voicebooth.entry.lockout import Lockout
from voicebooth.entry.sound import Sound
from voicebooth.entry.voices import Voices
from voicebooth.errors import NOT_FOUND, BoothError
from voicebooth.rules.timezone import Zone
from voicebooth.site import Site
from voicebooth.site.backups import Backups
from voicebooth.site.saved_state import State
from voicebooth.speech import vocabulary
from voicebooth.storage.log import AuditLog
from voicebooth.storage.store import Store
from voicebooth.ticks import Uptime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.hardware import Board

LONGEST_DETAIL = 160


class Controller:
    def __init__(self, board: "Board") -> None:
        self.board = board
        self.uptime = Uptime(board.ticks_ms)
        self.activity = "idle"
        self.on_pair_button: Callable[[], object] = lambda: None

        self._damage: list[str] = []
        self.log = AuditLog(board.disk, board.log_bytes)
        self.store = Store(board.disk, lambda table, _: self._damage.append(table))
        self.state = State(self.store)
        self.settings = settings.defaults()
        self.reload()

        self.site = Site(self.store, board.clock, board.random, self.settings, self.record)
        self.alarms = Alarms(self)
        self.control = DoorOperator(self)
        self.lockout = Lockout(self)
        self.sound = Sound(self)
        self.say = self.sound.say
        self.voices = Voices(self)
        self.dialogue = Dialogue(self)
        self.enrolling = Enrolling(self)
        self.backups = Backups(self)
        self.record(events.STARTED, "lockdown" if board.doors.lockdown else "")

    def reload(self) -> None:
        """Read the settings and the vocabulary from the store. What is damaged falls back to its default."""
        values = settings.defaults()
        for name, value in self.store.items("settings"):
            try:
                values[name] = settings.find(name).parse(value)
            except BoothError:
                self._damage.append("settings")
        self.settings.update(values)
        try:
            own = self.store.get("vocabulary", "current")
            self.vocabulary = vocabulary.Vocabulary.from_dict(own) if own else vocabulary.load()
        except (BoothError, ValueError):
            self._damage.append("vocabulary")
            self.vocabulary = vocabulary.load()

    def change_settings(self, changes: "dict[str, Any]", by: str = "") -> None:
        """All or nothing. A value may be given as text, or as None for the default."""
        parsed = settings.parse(changes)
        values = {name: value for name, value in parsed.items() if value != self.settings[name]}
        if "time_zone" in values:
            Zone(values["time_zone"])
        if values.get("office_hours") and not self.site.has_schedule(values["office_hours"]):
            raise BoothError(NOT_FOUND, f"There is no schedule called {values['office_hours']!r}.")
        with self.store.batch() as batch:
            for name, value in parsed.items():
                batch.put("settings", name, value)
        self.settings.update(values)
        for name, value in sorted(values.items()):
            shown = "(secret)" if settings.SETTINGS[name].secret else value
            self.record(events.SETTING_CHANGED, name, detail=f"{by}: {shown}" if by else str(shown))

    def record(
        self,
        kind: str,
        reason: str = "",
        person: int = events.NOBODY,
        detail: str = "",
        score: "float | None" = None,
        noise: bool = False,
    ) -> None:
        """Write to the audit log. A failing disk raises its alarm and never an exception."""
        details: dict[str, Any] = {}
        if detail:
            details["detail"] = detail[:LONGEST_DETAIL]
        if score is not None:
            details["score"] = score
        if self.site.clock.now() is None:
            details["clock"] = "untrusted"
        noise = noise or events.KINDS[kind].noise
        self.log.append(kind, self.board.clock.now(), person, reason, details, noise)

    def tick(self) -> None:
        """About once a second."""
        self.control.keep_office_hours()
        self.lockout.tick()
        self.enrolling.tick()
        while self._damage:
            self.alarms.trip("damaged", detail=f"In the table '{self._damage.pop()}'.")
        disk_fault = self.store.fault or self.log.fault
        self.alarms.set("disk", bool(disk_fault), disk_fault)
        self.alarms.set("clock", self.site.clock.now() is None)
        self.alarms.set("keypad", self.board.keypad.stuck)

    def flush(self) -> None:
        """Write what has been waiting, and find out whether a failed disk works again."""
        self.state.retry()
        if self.store.fault:
            self.lockout.save()
        self.log.flush()

    def status(self) -> "dict[str, Any]":
        return {
            "name": self.settings["name"],
            "mode": self.settings["mode"],
            "vocabulary": self.vocabulary.name,
            "uptime": self.uptime.seconds(),
            "activity": self.activity,
            "door": self.control.status(),
            "alarms": self.alarms.listing(),
            "brake": self.lockout.braking(),
            "people": self.site.people.count(),
            "enrolled": len(self.site.shelf.numbers()),
            "clock": self.site.clock.describe(),
        }
