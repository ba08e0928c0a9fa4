"""What changed in a booth's records, and in backups, between version 1 (release 0.1.0) and version 2.

To change what is stored, add a Migration to the end of the list. They all run in one commit when the booth
starts, and each item of an older backup goes through them when it is restored.
"""

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.person import Person
from voicebooth.rules.roles import OWNER
from voicebooth.rules.timezone import Zone, fixed_rule
from voicebooth.rules.upgrade import upgrade_record
from voicebooth.site import twice_stored
from voicebooth.site.people import ERASED, PEOPLE, SPARE, row_of
from voicebooth.storage.upgrade import Migration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.storage.store import Batch


def _complete_second_copies(records: "Batch") -> None:
    """Version 1 had no index, so only the other copy can show that one is gone."""
    for table in twice_stored.TABLES:
        copies = (table, table + twice_stored.SPARE)
        for key in sorted(set(records.keys(copies[0]) + records.keys(copies[1]))):
            for copy in copies:
                if not records.has(copy, key):
                    records.put_lost(copy, key)
                    twice_stored.mend_copy(records, copy, key)


def _mark_missing_records(records: "Batch") -> None:
    """Those that another record refers to."""
    for _, person_id in records.items("numbers"):
        if not records.has("people", person_id):
            records.put_lost("people", person_id)
    for person_id, row in records.items("people"):
        number, fields = str(row["number"]), row["record"]["fields"]
        if not records.has("numbers", number):
            records.put("numbers", number, person_id)
        if row["held"] and not records.has("voiceprints", number):
            records.put_lost("voiceprints", number)
        for pin_key in (fields[name][2].split(":")[0] for name in ("pin", "duress_pin") if name in fields):
            if pin_key and not records.has("keys", pin_key):
                records.put_lost("keys", pin_key)
                records.put_lost("keys" + twice_stored.SPARE, pin_key)


def _drop_unfinished_restore(records: "Batch") -> None:
    """Uploads are no longer records. Running the restore again sends them."""
    for key in records.keys("restoring"):
        records.delete("restoring", key)


def _keep_concurrent_writes(records: "Batch") -> None:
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


def _plain_rule(rule: str) -> str:
    """Version 1 read UTC+2 as POSIX does, behind UTC. The site keeps the time that it had."""
    if rule[:3].upper() not in ("UTC", "GMT") or not Zone(rule).standard_offset:
        return rule
    return "LOC" + rule[3:] if "," in rule else fixed_rule(Zone(rule).standard_offset)


def _restate_time_zone(records: "Batch") -> None:
    for table in ("settings", "settings" + twice_stored.SPARE):
        for name, rule in records.items(table):
            if name == "time_zone":
                records.put(table, name, _plain_rule(rule))


def _restate_time_zone_in_item(entry: "dict[str, Any]") -> None:
    values = entry.get("values")
    if entry["kind"] == "settings" and isinstance(values, dict) and "time_zone" in values:
        values["time_zone"] = _plain_rule(str(values["time_zone"]))


def _make_laptops_owners(records: "Batch") -> None:
    for key, laptop in records.items("laptops"):
        records.put("laptops", key, dict(laptop, role=OWNER))


MIGRATIONS = [
    Migration("complete second copies", _complete_second_copies),
    Migration("mark missing records", _mark_missing_records),
    Migration("drop an unfinished restore", _drop_unfinished_restore),
    Migration("keep concurrent writes", _keep_concurrent_writes, _keep_concurrent_writes_in_item),
    Migration("time zones as people write them", _restate_time_zone, _restate_time_zone_in_item),
    Migration("paired laptops become owners", _make_laptops_owners),
]
