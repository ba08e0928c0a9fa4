"""Adding, changing and erasing one person."""

import os
from typing import cast

from voicebooth.errors import DAMAGED, INVALID, BoothError
from voicebooth.rules.person import check_fields
from voicebooth.rules.pin_codes import generate_pin
from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.admin.people.shutting_out import ask_before_regrouping
from voicebooth_host.admin.people.states import wording
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, clock, people
from voicebooth_host.client.operations.people import Changed, Erased, Fields
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.validity import read_limit
from voicebooth_host.text.wording import who


def new_pin(person_id: str = "") -> str:
    return generate_pin(os.urandom, person_id)


def add(booth: Booth, person_id: str, fields: Fields, pin: str | None) -> Outcome[Changed]:
    """With no `pin`, one is made up, and is in the result."""
    made_up = new_pin(person_id)
    person = people.add(booth, person_id, _read(booth, fields), made_up if pin is None else pin)
    if pin is None:
        person["pin"] = made_up
    return Outcome(person, person["warnings"])


def edit(client: Client, person_id: str, fields: Fields, ask: Ask) -> Outcome[Changed]:
    fields = _read(client, fields)
    before = people.get(client, person_id)
    foretold = ask_before_regrouping(client, [(before, fields["groups"])], ask) if "groups" in fields else []
    person = people.change(client, person_id, fields)
    now_out = _kept_out(person) if person["state"] != before["state"] and not foretold else []
    return Outcome(person, person["warnings"] + now_out)


def enable(booth: Booth, person_id: str) -> Outcome[Changed]:
    person = people.change(booth, person_id, {"enabled": True})
    return Outcome(person, person["warnings"] + _kept_out(person))


def disable(client: Client, person_id: str) -> Outcome[Changed]:
    person = people.change(client, person_id, {"enabled": False})
    return Outcome(person, person["warnings"])


def set_pin(client: Client, person_id: str, pin: str | None, duress: bool) -> Outcome[Changed]:
    """An empty `pin` removes it. With None, one is made up, and is in the result."""
    made_up = new_pin(person_id)
    person = people.set_pin(client, person_id, made_up if pin is None else pin, duress)
    if pin is None:
        person["pin"] = made_up
    return _narrowed(client, person)


def reset_voice(booth: Booth, person_id: str) -> Outcome[Changed]:
    person = people.reset_voice(booth, person_id)
    if not person["enrolled"]:
        raise BoothError(INVALID, f"{person['id']} is not enrolled, so there is nothing to reset.")
    return Outcome(person, person["warnings"])


def erase_voice(client: Client, person_id: str) -> Outcome[Changed]:
    return _narrowed(client, people.erase_voice(client, person_id))


def erase(client: Client, person_id: str) -> Outcome[Erased]:
    return Outcome(people.erase(client, person_id))


def name_and_id(booth: Booth, person_id: str) -> str:
    """A damaged record has no name to show, and must still be erasable."""
    try:
        return who(people.get(booth, person_id))
    except BoothError as error:
        if error.code != DAMAGED:
            raise
        return person_id


def _read(booth: Booth, typed: Fields) -> Fields:
    """First and last days may be written in any way that is not ambiguous, and with a time of day."""
    fields: dict[str, object] = dict(typed)
    for name in ("valid_from", "valid_until"):
        if isinstance(text := fields.get(name), str):
            fields[name] = read_limit(
                text, name == "valid_until", lambda at: SiteTime(clock.get(booth)).local(at)
            )
    return cast(Fields, check_fields(fields))


def _narrowed(client: Client, person: Changed) -> Outcome[Changed]:
    return Outcome(person, person["warnings"] + _kept_out(person))


def _kept_out(person: Changed) -> list[str]:
    reason = wording(person["state"])["reason"]
    return [f"{who(person)} cannot get in. {reason}"] if reason else []
