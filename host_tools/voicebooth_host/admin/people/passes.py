"""Passes for entering by PIN alone, and visitors, who have nothing else."""

import re
import secrets
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from voicebooth import events
from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.person import LONGEST_PASS_DAYS
from voicebooth_host.admin.other_booths import sync_reminder
from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.admin.people.access import pass_text
from voicebooth_host.admin.people.changes import new_pin
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, clock, passes, people
from voicebooth_host.client.operations.passes import Span
from voicebooth_host.client.operations.people import Changed, Fields
from voicebooth_host.text.dates import read_moment
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import read_duration, who

_HOUR = 3600
_NEAR_DAY = re.compile(r"(today|tomorrow)(?: at)?|(?=\d\d?(:\d\d)? ?(am|pm)$|\d\d?:\d\d$)", re.IGNORECASE)


class Times(NamedTuple):
    """As an admin types them, in site time. A day alone counts whole; a time alone is on the first day."""

    start: str = ""
    until: str = ""
    length: str = ""


def give(client: Client, person_id: str, times: Times, ask: Ask) -> Outcome[Changed]:
    span, before = _span(client, times), people.get(client, person_id)
    if before["pin_only"]:
        ask(f"{who(before)} enters by PIN alone for good. With a pass, that ends when the pass does.")
    person = passes.give(client, person_id, span)
    return Outcome(person, _warnings(person) + sync_reminder(client))


def end(client: Client, person_id: str) -> Outcome[Changed]:
    person = passes.end(client, person_id)
    return Outcome(person, person["warnings"] + sync_reminder(client))


def add_visitor(booth: Booth, person_id: str, fields: Fields, times: Times) -> Outcome[Changed]:
    """The PIN is made up, and is in the result. So is the ID, if none is given."""
    # Random and long, so that neither another booth nor next month's staff list gives it to somebody else.
    person_id = person_id or str(90_000_000 + secrets.randbelow(10_000_000))
    pin = new_pin(person_id)
    person = passes.add_visitor(booth, person_id, fields, pin, _span(booth, times))
    person["pin"] = pin
    return Outcome(person, _warnings(person))


def sentence(booth: Booth, person: Changed) -> str:
    return f"{who(person)} may enter by PIN alone {pass_text(person, SiteTime(clock.get(booth)))}."


def _warnings(person: Changed) -> list[str]:
    barred = person["state"] in ("disabled", "expired", "not_yet_valid", "no_hours", "not_granted")
    return (
        person["warnings"]
        + ["The pass alone does not let them in. " + events.STATES[person["state"]]] * barred
    )


def _span(booth: Booth, times: Times) -> Span:
    if bool(times.until.strip()) == bool(times.length.strip()):
        raise BoothError(INVALID, "A pass needs either a length, such as 8h or 3d, or an end.")
    site = SiteTime(clock.get(booth))
    start = _moment(times.start, site, site.now, last=False) if times.start.strip() else 0
    if times.until.strip():
        return Span(start, until=_moment(times.until, site, start or site.now, last=True))
    hours, rest = divmod(read_duration(times.length), _HOUR)
    if rest or not 0 < hours <= LONGEST_PASS_DAYS * 24:
        raise BoothError(INVALID, f"A pass lasts whole hours, from 1 hour to {LONGEST_PASS_DAYS} days.")
    return Span(start, hours=hours)


def _moment(typed: str, site: SiteTime, first_day: int, last: bool) -> int:
    text = typed.strip()
    if near := _NEAR_DAY.match(text):
        day = site.local(site.now if near[1] else first_day).date()
        text = f"{day + timedelta(days=(near[1] or '').lower() == 'tomorrow')} {text[near.end() :]}"
    moment = read_moment(text)
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time()) + timedelta(days=last)
    unix = moment.timestamp() if moment.tzinfo else site.unix(int(moment.replace(tzinfo=UTC).timestamp()))
    return max(int(unix), 1)
