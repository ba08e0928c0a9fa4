"""Reading all of a booth's people."""

from collections.abc import Iterator, Sequence

from voicebooth_host.client.operations import Booth, people
from voicebooth_host.client.operations.people import Summary
from voicebooth_host.text.wording import some_of


def everyone(
    booth: Booth, search: str = "", damaged: list[str] | None = None, states: Sequence[str] = ()
) -> Iterator[Summary]:
    """In ID order. The IDs of records that cannot be read are added to `damaged`."""
    after = ""
    while True:
        page = people.page(booth, search, after, states=states)
        if damaged is not None:
            damaged += page["damaged"]
        yield from page["people"]
        if not (after := page["next"]):
            return


def damage_warnings(damaged: list[str]) -> list[str]:
    return [f"These records are damaged, and left out: {some_of(damaged)}. Restore a backup."] * bool(damaged)
