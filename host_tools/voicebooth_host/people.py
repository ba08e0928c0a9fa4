"""Reading all of a booth's people, and importing a roster, through the client."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from voicebooth.errors import CONFLICT, BoothError
from voicebooth.rules.person import unpack

if TYPE_CHECKING:
    from voicebooth_host.client import Client

Row = dict[str, Any]
_PAGE_ROWS = 200
_IMPORT_TRIES = 3


def everyone(client: "Client", search: str = "", damaged: list[str] | None = None) -> Iterator[Row]:
    """Summaries in ID order. The IDs of records that cannot be read are added to `damaged`."""
    after = ""
    while True:
        page = client.call("people.list", search=search, after=after, limit=500)
        if damaged is not None:
            damaged += page["damaged"]
        yield from unpack(page)
        if not (after := page["next"]):
            return


def import_people(
    client: "Client", rows: Sequence[Row], progress: Callable[[int, int], None] | None = None
) -> Row:
    """All or nothing. Starts again if the booth restarts, or one of the people enters, meanwhile."""
    for _ in range(_IMPORT_TRIES - 1):
        try:
            return _import(client, rows, progress)
        except BoothError as error:
            if error.code != CONFLICT:
                raise
    return _import(client, rows, progress)


def _import(client: "Client", rows: Sequence[Row], progress: Callable[[int, int], None] | None) -> Row:
    token = secrets.token_hex(8)
    for offset in range(0, len(rows) or 1, _PAGE_ROWS):
        page = list(rows[offset : offset + _PAGE_ROWS])
        client.call("people.stage", token=token, offset=offset, rows=page)
        if progress:
            progress(offset + len(page), len(rows))
    result: Row = client.call("people.import", token=token, count=len(rows))
    return result
