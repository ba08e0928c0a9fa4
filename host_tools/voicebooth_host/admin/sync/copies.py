"""The booths' copies of one record: reading them, joining them, and naming how two differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from voicebooth.errors import BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import voice_digest
from voicebooth.rules.record_checks import check_record
from voicebooth_host.admin.sync.survey import Booth, Holding, Key, fetch

Record = dict[str, Any]
Copies = dict[Booth, Record]


def read_copies(booths: list[Booth], keys: list[Key], conflicts: list[str]) -> Iterator[tuple[Key, Copies]]:
    """Every booth's version of each record. Equal versions are fetched once."""
    versions: dict[tuple[Key, str], Record] = {}
    untried = {key: [booth for booth in booths if key in booth.holdings] for key in keys}
    while True:
        wanted: dict[Booth, list[Key]] = defaultdict(list)
        asked = set()
        for key, holders in untried.items():
            for booth in list(holders):
                version = key, booth.holdings[key].fingerprint
                if version[1] and version not in versions and version not in asked:
                    asked.add(version)
                    wanted[booth].append(key)
                    holders.remove(booth)
        if not wanted:
            break
        for (booth, key), record in fetch(wanted).items():
            try:
                check_record(*key, record)
            except BoothError as error:
                conflicts.append(f"{booth.name}: {error.message} It was not passed on.")
                continue
            # It may have changed since the inventory, and then stands for this booth alone.
            booth.holdings[key] = booth.holdings[key]._replace(fingerprint=merge.fingerprint(record))
            versions[key, booth.holdings[key].fingerprint] = record
    for key in keys:
        held = {booth: (key, booth.holdings.get(key, Holding("")).fingerprint) for booth in booths}
        if copies := {booth: versions[version] for booth, version in held.items() if version in versions}:
            yield key, copies


def join(records: Iterable[Record]) -> Record:
    joined: Record = {}
    for record in {id(record): record for record in records}.values():
        joined = merge.merge(joined, record)
    return joined


def by_owner(copies: Copies) -> list[Copies]:
    """The copies, sorted by which person they describe. Nearly always there is just one."""
    current = merge.tombstone(join(copies.values()))
    owners: list[Copies] = [{}]
    for booth, record in copies.items():
        erased = merge.tombstone(record) != current
        for owner in owners:
            if erased or not any(
                other is not record and merge.clash(record, other) for other in owner.values()
            ):
                owner[booth] = record
                break
        else:
            owners.append({booth: record})
    return owners


def name_of(record: Record) -> str:
    return str(merge.values(record).get("name", ""))


def action_of(old: Record, new: Record) -> str:
    """The weightiest thing that sending `new` does."""
    if not merge.is_live(new):
        return "erase" if merge.is_live(old) else "tombstone"
    if not merge.is_live(old):
        return "add"
    if merge.tombstone(old) != merge.tombstone(new):
        return "replace"
    if merge.is_disabled(old) != merge.is_disabled(new):
        return "disable" if merge.is_disabled(new) else "enable"
    if voice_digest(old) and not voice_digest(new):
        return "erase_voice"
    return "update" if merge.values(old) != merge.values(new) else "date"
