"""Sending many people's changes to a booth, to be made all at once."""

import secrets
from collections.abc import Callable, Sequence

from voicebooth.errors import CONFLICT, BoothError
from voicebooth_host.client.operations import Booth, importing
from voicebooth_host.client.operations.importing import Imported, Row

PAGE_ROWS = 200
_TRIES = 3

Progress = Callable[[int, int], None]


def import_people(booth: Booth, rows: Sequence[Row], progress: Progress | None = None) -> Imported:
    """All or nothing. Starts again if the booth restarts, or one of the people enters, meanwhile."""
    for _ in range(_TRIES - 1):
        try:
            return _import(booth, rows, progress)
        except BoothError as error:
            if error.code != CONFLICT:
                raise
    return _import(booth, rows, progress)


def _import(booth: Booth, rows: Sequence[Row], progress: Progress | None) -> Imported:
    token = secrets.token_hex(8)
    for offset in range(0, len(rows) or 1, PAGE_ROWS):
        page = rows[offset : offset + PAGE_ROWS]
        importing.stage(booth, token, offset, page)
        if progress:
            progress(offset + len(page), len(rows))
    return importing.commit(booth, token, len(rows))
