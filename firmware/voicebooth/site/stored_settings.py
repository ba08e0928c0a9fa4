"""The settings as an admin has set them. Every part reads the one dict of values; only this writes it."""

from voicebooth import events, settings
from voicebooth.errors import DAMAGED, INVALID, NOT_FOUND, BoothError
from voicebooth.rules.timezone import check_zone
from voicebooth.site.twice_stored import TwiceStored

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
        self._table = TwiceStored(store, _TABLE)
        self.lost: list[str] = []  # the names of those with both copies damaged
        self.reload()

    def reload(self) -> "list[str]":
        """Returns the names of those that changed. One with both copies lost takes its strictest value."""
        values = {}
        self.lost = []
        for name, setting in settings.SETTINGS.items():
            try:
                values[name] = setting.parse(self._table.get(name, setting.default))
            except BoothError as error:
                if error.code != DAMAGED:  # that, the store has reported
                    self._on_damage(_TABLE)
                values[name] = setting.strictest
                self.lost.append(name)
        changed = sorted(name for name in values if values[name] != self._values.get(name))
        self._values.update(values)
        return changed

    def change(self, changes: "dict[str, Any]", by: str = "") -> None:
        """All or nothing. A value may be given as text, or as None for the default."""
        parsed = settings.parse(changes)
        self._settle_zone(parsed)
        values = {name: value for name, value in parsed.items() if value != self._values[name]}
        if values.get("office_hours") and not self._calendar.has_schedule(values["office_hours"]):
            raise BoothError(NOT_FOUND, f"There is no schedule called {values['office_hours']!r}.")
        with self._store.batch() as batch:
            for name, value in parsed.items():
                self._table.put(name, value, batch)
        self._values.update(values)
        self.lost = [name for name in self.lost if name not in parsed]
        for name, value in sorted(values.items()):
            shown = "(secret)" if settings.SETTINGS[name].secret else value
            self._audit.write(events.SETTING_CHANGED, name, detail=f"{by}: {shown}" if by else str(shown))

    def export(self) -> "dict[str, Any]":
        """Without those that are lost: what stands in for them is nobody's choice."""
        return {name: value for name, value in self._values.items() if name not in self.lost}

    def stage(self, batch: "Batch", values: object) -> None:
        """A backup's settings. Call `reload` after the commit."""
        if not isinstance(values, dict):
            raise BoothError(INVALID, "The backup's settings are malformed.")
        parsed, stored = settings.parse(values), self._table.keys()
        self._settle_zone(parsed, restoring=True)
        for name, value in parsed.items():
            if name in stored or value != settings.SETTINGS[name].default:
                self._table.put(name, value, batch)

    def _settle_zone(self, parsed: "dict[str, Any]", restoring: bool = False) -> None:
        """A zone's name must never be shown beside another zone's rule."""
        name = self._values["time_zone_name"]
        if "time_zone" in parsed:
            parsed["time_zone"] = check_zone(parsed["time_zone"])
            if name and parsed["time_zone"] != self._values["time_zone"]:
                parsed.setdefault("time_zone_name", "")
        elif restoring:
            parsed.pop("time_zone_name", None)
        elif parsed.get("time_zone_name", "") not in ("", name):
            raise BoothError(INVALID, "Set time_zone to change the zone. Its name follows from that.")
