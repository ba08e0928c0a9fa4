"""What changed in a booth's records, and in backups, between version 1 (release 0.1.0) and version 2.

To change what is stored, add a Migration to the end of the list. They all run in one commit when the booth
starts, and each item of an older backup goes through them when it is restored.
"""

from voicebooth.storage.records import DamagedRecord
from voicebooth.storage.upgrade import Migration

TYPE_CHECKING = False
if TYPE_CHECKING:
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


MIGRATIONS = [
    Migration("complete second copies", _complete_second_copies),
]
