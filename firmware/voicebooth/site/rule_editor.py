"""An admin's changes to schedules, holidays and groups: checked, stored and logged."""

from voicebooth import events
from voicebooth.errors import CONFLICT, NOT_FOUND, BoothError
from voicebooth.rules.dates import check_holiday
from voicebooth.rules.person import check_label, check_line, check_schedule
from voicebooth.rules.schedules import check_periods
from voicebooth.rules.shared_rules import doors_of, schedules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.directory import Directory
    from voicebooth.site.identity import Identity
    from voicebooth.site.shared_tables import SharedTable
    from voicebooth.storage.store import Store


class RuleEditor:
    def __init__(
        self,
        store: "Store",
        schedules: "SharedTable",
        holidays: "SharedTable",
        groups: "SharedTable",
        identity: "Identity",
        directory: "Directory",
        settings: "dict[str, Any]",
        audit: "Audit",
    ) -> None:
        self._store = store
        self._schedules = schedules
        self._holidays = holidays
        self._groups = groups
        self._identity = identity
        self._directory = directory
        self._settings = settings
        self._audit = audit

    def set_schedule(self, name: str, periods: "list[str]", on_holidays: bool, by: str) -> None:
        name = check_label(name)
        self._schedules.set(name, {"periods": check_periods(periods), "holidays": on_holidays})
        self._log(by, f"schedule {name} set")

    async def remove_schedule(self, name: str, by: str) -> None:
        name = check_label(name)
        self._schedules.require(name)
        office_hours = self._settings["office_hours"]
        users = ["the setting office_hours"] if office_hours and check_label(office_hours) == name else []
        for group, fields in self._groups.all():
            if any(name in schedules_of(grant) for grant in doors_of(fields).values()):
                users.append("the group " + group)
        users += await self._directory.some_ids(lambda person: name in person.schedules)
        _refuse_if_used(f"The schedule {name}", users)
        self._schedules.remove(name)
        self._log(by, f"schedule {name} removed")

    def set_holidays(self, days: "list[str]", name: str, by: str) -> None:
        with self._store.batch() as batch:
            for day in days:
                self._holidays.set(check_holiday(day), {"name": check_line(name)}, batch)
        self._log(by, f"holiday {_span(days)} set")

    def remove_holidays(self, days: "list[str]", by: str) -> None:
        found = [day for day in map(check_holiday, days) if self._holidays.get(day)]
        if not found:
            raise BoothError(NOT_FOUND, f"There is no holiday on {_span(days)}.")
        with self._store.batch() as batch:
            for day in found:
                self._holidays.remove(day, batch)
        self._log(by, f"holiday {_span(found)} removed")

    def grant(self, group: str, doors: "list[str]", schedule: str, by: str) -> None:
        group, doors, schedule = check_label(group), list(map(check_label, doors)), check_schedule(schedule)
        if schedule:
            self._schedules.require(schedule)
        self._groups.set(group, dict.fromkeys(doors, schedule))
        self._log(by, f"group {group} granted {', '.join(doors)} {schedule}".strip())

    def revoke(self, group: str, doors: "list[str]", by: str) -> None:
        group, doors = check_label(group), list(map(check_label, doors))
        unknown = set(doors) - set(self._groups.require(group))
        if unknown:
            raise BoothError(NOT_FOUND, f"The group {group} has no door called {min(unknown)!r}.")
        self._groups.set(group, dict.fromkeys(doors))
        self._log(by, f"group {group} lost {', '.join(doors)}")

    async def remove_group(self, group: str, by: str) -> None:
        group = check_label(group)
        self._groups.require(group)
        members = await self._directory.some_ids(lambda person: group in person.groups)
        _refuse_if_used(f"The group {group}", members)
        self._groups.remove(group)
        self._log(by, f"group {group} removed")

    def name_door(self, door: str, by: str) -> None:
        self._identity.name_door(check_label(door))
        self._log(by, f"door named {door}")

    def _log(self, by: str, what: str) -> None:
        self._audit.write(events.RULES_CHANGED, detail=f"{by}: {what}")


def _refuse_if_used(what: str, users: "list[str]") -> None:
    if users:
        more = " and others" if len(users) > 3 else ""
        raise BoothError(CONFLICT, f"{what} is still used by {', '.join(users[:3])}{more}.")


def _span(days: "list[str]") -> str:
    return days[0] if len(days) == 1 else f"{days[0]} to {days[-1]}"
