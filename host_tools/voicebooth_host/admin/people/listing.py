"""Reading all of a booth's people."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from voicebooth.rules.person import unpack

if TYPE_CHECKING:
    from voicebooth_host.client import Client

Row = dict[str, Any]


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
