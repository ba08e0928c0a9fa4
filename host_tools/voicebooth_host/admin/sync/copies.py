"""Copies of one record: joining them, and telling whose they are."""

from collections.abc import Iterable

from voicebooth.rules import merge
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.client.operations.sync import Record

Copies = dict[SiteBooth, Record]


def distinct(records: Iterable[Record]) -> list[Record]:
    return list({id(record): record for record in records}.values())


def join(records: Iterable[Record]) -> Record:
    joined: Record = {}
    for record in distinct(records):
        joined = merge.merge(joined, record)
    return joined


def owners_of(copies: Iterable[Record]) -> tuple[list[Record], Record]:
    """Each living person who has this ID, joined from their copies, and the tombstone of the erased.

    Nearly always there is at most one.
    """
    records = distinct(copies)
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
