"""What changed in a booth's records, and in backups, between version 1 (release 0.1.0) and version 2.

To change what is stored, add a Migration to the end of the list. They all run in one commit when the booth
starts, and each item of an older backup goes through them when it is restored.
"""

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.person import Person
from voicebooth.rules.upgrade import upgrade_record
from voicebooth.site.people import ERASED, PEOPLE, SPARE, row_of
from voicebooth.storage.records import DamagedRecord
from voicebooth.storage.upgrade import Migration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.storage.records import Records


def _complete_second_copies(records: "Records") -> None:
    """Version 1 had no index, so only the other copy can show that one is gone."""
    for table in ("identity", "keys", "schedules", "holidays", "groups"):
        for source, target in ((table, table + "_spare"), (table + "_spare", table)):
            for key in records.keys(source):
                if _is_sound(records, source, key) and not _is_sound(records, target, key):
                    records.put(target, key, records.get(source, key))


def _is_sound(records: "Records", table: str, key: str) -> bool:
    try:
        return records.get_blob(table, key) is not None
    except DamagedRecord:
        return False


def _keep_concurrent_writes(records: "Records") -> None:
    for kind in ("keys", "schedules", "holidays", "groups"):
        for table in (kind, kind + "_spare"):
            for key, record in records.items(table):
                records.put(table, key, upgrade_record(kind, record))
    for key, tombstone in records.items(ERASED):
        records.put(SPARE, key, row_of(Person(key, 0, tombstone)))
    for key, old in records.items(PEOPLE):
        record = upgrade_record("people", old["record"])
        row = row_of(Person(key, old["number"], record, old["held"], old["undated"]))
        records.put(PEOPLE, key, row)
        records.put(SPARE, key, row)


def _keep_concurrent_writes_in_item(entry: "dict[str, Any]") -> None:
    try:
        if "record" in entry:
            entry["record"] = upgrade_record(entry["kind"], entry["record"])
    except (ValueError, TypeError, KeyError, AttributeError):
        raise BoothError(INVALID, "An item of the backup is malformed.") from None


MIGRATIONS = [
    Migration("complete second copies", _complete_second_copies),
    Migration("keep concurrent writes", _keep_concurrent_writes, _keep_concurrent_writes_in_item),
]
