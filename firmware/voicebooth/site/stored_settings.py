"""The settings as an admin has set them. Every part reads the one dict of values; only this writes it."""

from voicebooth import events, settings
from voicebooth.errors import INVALID, NOT_FOUND, BoothError
from voicebooth.rules.timezone import Zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.calendar import Calendar
    from voicebooth.storage.store import Batch, Store

_TABLE = "settings"


class StoredSettings:
    def __init__(
        self,
        values: "dict[str, Any]",
        store: "Store",
        calendar: "Calendar",
        audit: "Audit",
        on_damage: "Callable[[str], object]",
    ) -> None:
        self._values = values
        self._store = store
        self._calendar = calendar
        self._audit = audit
        self._on_damage = on_damage
        self.reload()

    def reload(self) -> "list[str]":
        """Returns the names of those that changed. What is damaged falls back to its default."""
        values = settings.defaults()
        for name, value in self._store.items(_TABLE):
            try:
                values[name] = settings.find(name).parse(value)
            except BoothError:
                self._on_damage(_TABLE)
        changed = sorted(name for name in values if values[name] != self._values.get(name))
        self._values.update(values)
        return changed

    def change(self, changes: "dict[str, Any]", by: str = "") -> None:
        """All or nothing. A value may be given as text, or as None for the default."""
        parsed = settings.parse(changes)
        values = {name: value for name, value in parsed.items() if value != self._values[name]}
        if "time_zone" in values:
            Zone(values["time_zone"])
        if values.get("office_hours") and not self._calendar.has_schedule(values["office_hours"]):
            raise BoothError(NOT_FOUND, f"There is no schedule called {values['office_hours']!r}.")
        with self._store.batch() as batch:
            for name, value in parsed.items():
                batch.put(_TABLE, name, value)
        self._values.update(values)
        for name, value in sorted(values.items()):
            shown = "(secret)" if settings.SETTINGS[name].secret else value
            self._audit.write(events.SETTING_CHANGED, name, detail=f"{by}: {shown}" if by else str(shown))

    def export(self) -> "dict[str, Any]":
        return dict(self._values)

    def stage(self, batch: "Batch", values: object) -> None:
        """A backup's settings. Call `reload` after the commit."""
        if not isinstance(values, dict):
            raise BoothError(INVALID, "The backup's settings are malformed.")
        for name, value in settings.parse(values).items():
            if name == "time_zone":
                Zone(value)
            if value == settings.SETTINGS[name].default:
                batch.delete(_TABLE, name)
            else:
                batch.put(_TABLE, name, value)
