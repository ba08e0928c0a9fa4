"""Brings a record of format 1, from a booth's disk or a backup, into today's form.

Every booth gets the same result from the same record, so booths that agreed still do.
"""

from voicebooth.rules import merge
from voicebooth.rules.shared_rules import REMOVED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.rules.merge import Record

_LONGEST_PASS = 90 * 86400


def upgrade_record(kind: str, old: "Record") -> "Record":
    """Format 1 kept one write of each field, as [tick, booth, value]."""
    record = dict(old)
    if "fields" in old:
        record["fields"] = {name: {by: [tick, value]} for name, (tick, by, value) in old["fields"].items()}
    if kind == "holidays":
        return _holiday(record, old)
    if kind == "people" and "fields" in old:
        _person(record, old)
    return record


def _holiday(record: "Record", old: "Record") -> "Record":
    erasures = record.pop("erasures", {})
    if "fields" not in old:
        return {"fields": {REMOVED: {booth: [tick, True] for booth, tick in erasures.items()}}}
    tick, booth, _ = old["fields"]["name"]
    writes = {remover: [removed] for remover, removed in erasures.items()}
    writes[booth] = [max(tick, erasures.get(booth, 0) + 1), False]
    record["fields"][REMOVED] = writes
    return record


def _person(record: "Record", old: "Record") -> None:
    fields = record["fields"]
    marks = record["marks"] = dict(old["marks"])
    added, disabled, lifted = marks.pop("added"), marks.pop("disabled", {}), marks.pop("enabled", {})
    marks["home"] = dict.fromkeys(added, 1)
    # A booth's ticks could start again after an erasure, so each owner of the ID gets an author of their own.
    erasures = old.get("erasures", {})
    record["added"] = {merge.fingerprint([booth, erasures])[:8]: tick for booth, tick in added.items()}
    if disabled:
        fields["enabled"] = {
            booth: [tick] if tick <= lifted.get(booth, 0) else [tick, False]
            for booth, tick in disabled.items()
        }
    if "groups" in fields:
        tick, booth, _ = old["fields"]["groups"]
        fields["grouped"] = {booth: [tick, True]}
    if fields.pop("pass_until", None):
        tick, booth, until = old["fields"]["pass_until"]
        span = [tick if tick < until else max(0, until - _LONGEST_PASS), until]
        marked_at, _, pin_only = old["fields"].get("pin_only", (0, "", False))
        # A pass now limits being PIN-only, but not if the admin allowed that after it had ended.
        fields["pass"] = {booth: [tick, [0, 0] if pin_only and marked_at >= until else span]}
    if "voice" in old:
        record["voice"] = upgrade_record("voice", old["voice"])
