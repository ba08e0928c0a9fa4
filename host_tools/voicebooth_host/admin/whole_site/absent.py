"""Disabling or erasing someone whom the booth in hand does not have. The laptop's copy takes the change."""

import os
import time
from contextlib import suppress
from typing import Any

from voicebooth.errors import STALE, BoothError
from voicebooth.rules import merge
from voicebooth.rules.person import Person
from voicebooth_host.admin import sync
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.whole_site.courier import deliver_everywhere
from voicebooth_host.admin.whole_site.reach import has_other_booths
from voicebooth_host.client import Client, Home


def booths_with(home: Home, person_id: str) -> list[str]:
    """As far as the laptop knows."""
    copies = {}
    with suppress(BoothError), sync.open_copy(home) as copy:  # the courier tells of a broken copy
        copies = copy.records.copies("people", person_id, copy.members())
    return [booth.name for booth, record in copies.items() if merge.is_live(record)]


def find(client: Client, person_id: str) -> Person | None:
    """The site's one owner of the ID, if this booth has none."""
    if not has_other_booths(client):
        return None
    with suppress(BoothError), sync.open_copy(client.home) as copy:
        here = copy.roll.named(client.name)
        held = copy.records.copies("people", person_id, [here]).get(here, {})
        owners = list(filter(merge.is_live, copy.records.get("people", person_id)))
        is_here = merge.is_live(held) or here.holding("people", person_id).damaged
        if here.standing == "member" and not is_here and len(owners) == 1:
            return Person(person_id, 0, owners[0])
    return None


def disable(client: Client, person: Person) -> Outcome[dict[str, Any]]:
    warnings = _change(client, person, erase=False)
    return Outcome({**person.summary(), "enabled": False, "state": "disabled", "warnings": []}, warnings)


def erase(client: Client, person: Person) -> Outcome[dict[str, Any]]:
    return Outcome({"erased": True}, _change(client, person, erase=True))


def _change(client: Client, person: Person, erase: bool) -> list[str]:
    # A new name each time: a copy may be deleted or duplicated, and an author must know its last write.
    author = merge.Author(os.urandom(4).hex(), int(time.time()))
    with sync.open_copy(client.home) as copy:
        change_copy(copy, person, author, erase)
        return deliver_everywhere(copy, client)


def change_copy(copy: sync.SiteCopy, person: Person, author: merge.Author, erase: bool) -> None:
    """Disables them, or erases them."""
    with copy.database.transaction():
        same = [one for one in copy.records.get("people", person.id) if merge.same_person(one, person.record)]
        if not same:
            raise BoothError(STALE, f"{person.id} was erased meanwhile.")
        author.set(same[0], "enabled", False)
        copy.records.absorb("people", person.id, [author.erased(same[0]) if erase else same[0]])
