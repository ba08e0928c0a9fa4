"""The booths' copies of one record: reading them, joining them, and telling whose they are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from voicebooth.errors import BoothError
from voicebooth.rules import merge
from voicebooth.rules.record_checks import check_record
from voicebooth_host.admin.sync.survey import SiteBooth, at_each
from voicebooth_host.client.operations import sync
from voicebooth_host.client.operations.sync import Record

Copies = dict[SiteBooth, Record]


def read_copies(
    booths: list[SiteBooth], kind: str, keys: list[str], conflicts: list[str]
) -> Iterator[tuple[str, Copies]]:
    """Every booth's version of each record. Equal versions are fetched once."""
    versions: dict[tuple[str, str], Record] = {}  # by key and fingerprint
    wanted: dict[SiteBooth, list[str]] = defaultdict(list)

    def fetch(booth: SiteBooth) -> None:
        for key, record in sync.records(booth.client, kind, wanted[booth]):
            try:
                check_record(kind, key, record)
            except BoothError as error:
                conflicts.append(f"{booth.name}: {error.message} It was not passed on.")
                continue
            # It may have changed since the inventory, and then stands for this booth alone.
            fingerprint = merge.fingerprint(record)
            booth.holdings[kind, key] = booth.holdings[kind, key]._replace(fingerprint=fingerprint)
            versions[key, fingerprint] = record

    untried = {key: [booth for booth in booths if (kind, key) in booth.holdings] for key in keys}
    while True:
        wanted.clear()
        asked = set()
        for key, holders in untried.items():
            for booth in list(holders):
                version = key, booth.holdings[kind, key].fingerprint
                if version[1] and version not in versions and version not in asked:
                    asked.add(version)
                    wanted[booth].append(key)
                    holders.remove(booth)
        if not wanted:
            break
        at_each(wanted, fetch)
    for key in keys:
        held = {
            one: (key, one.holdings[kind, key].fingerprint) for one in booths if (kind, key) in one.holdings
        }
        yield key, {booth: versions[version] for booth, version in held.items() if version in versions}


def distinct(records: Iterable[Record]) -> list[Record]:
    return list({id(record): record for record in records}.values())


def join(records: Iterable[Record]) -> Record:
    joined: Record = {}
    for record in distinct(records):
        joined = merge.merge(joined, record)
    return joined


def owners_of(copies: Copies) -> tuple[list[Record], Record]:
    """Each living person who has this ID, joined from their copies, and the tombstone of the erased.

    Nearly always there is at most one.
    """
    records = distinct(copies.values())
    if len(records) == 1:
        return list(filter(merge.is_live, records)), merge.tombstone(records[0])
    erased = join(map(merge.tombstone, records))
    for record in records * 2:  # twice, as an erasure can reach one copy by way of another
        erased = merge.tombstone(merge.merge(erased, record))
    owners: list[Record] = []
    for record in records:
        if merge.survives(record, erased):
            same = [owner for owner in owners if merge.same_person(owner, record)]
            owners = [owner for owner in owners if owner not in same] + [join([erased, record, *same])]
    return owners, erased
