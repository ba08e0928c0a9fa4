"""Adding and changing many people in one step."""

import secrets
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from voicebooth.errors import CONFLICT, BoothError

if TYPE_CHECKING:
    from voicebooth_host.client import Client

Row = dict[str, Any]
_PAGE_ROWS = 200
_IMPORT_TRIES = 3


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
