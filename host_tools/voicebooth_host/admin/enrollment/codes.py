"""Issuing the one-time codes with which people enroll themselves, and ending them."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from voicebooth.errors import CONFLICT, INVALID, BoothError
from voicebooth.link.commands.codes import PAGE_IDS
from voicebooth.rules.person import check_label
from voicebooth.site.enrollment_codes import LONGEST_DAYS
from voicebooth_host.admin.other_booths import sync_reminder
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.client import Client
from voicebooth_host.client.operations import Booth, clock, codes, groups, people
from voicebooth_host.client.operations.codes import Issued
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import read_duration, some_of

USUAL_LENGTH = "14d"
_WHY_NOT = {
    "disabled": "they are disabled",
    "expired": "their last day has passed",
    "has_way_in": "they have a voiceprint or a pass, or are PIN-only. A manager can replace that",
    "has_code": "the code that they were given still works",
}


class Sheet(Issued):
    until_text: str  # by the site's clocks


class Cancelled(TypedDict):
    cancelled: list[str]


def issue(client: Client, ids: Sequence[str], length: str, replace: bool = False) -> Outcome[Sheet]:
    """Each takes the place of the person's earlier code."""
    ids = list(dict.fromkeys(ids))
    for person_id in ids[PAGE_IDS:]:  # a mistake on a later page must not cost the earlier pages' codes
        people.get(client, person_id)
    return _issue(client, ids, length, replace, renew=True)


def issue_to_all(client: Client, group: str, length: str, renew: bool = False) -> Outcome[Sheet]:
    """To everyone, or every member of a group, who has yet to enroll."""
    group = group.strip() and check_label(group)
    if group and group not in [one["name"] for one in groups.get_all(client)["groups"]]:
        raise BoothError(INVALID, f"There is no group called {group!r}.")
    waiting = [
        person["id"]
        for person in everyone(client)
        if not (person["enrolled"] or person["pin_only"] or person["pass_until"])
        and person["enabled"]
        and (not group or group in person["groups"])
    ]
    if not waiting:
        raise BoothError(CONFLICT, "Nobody" + f" in {group}" * bool(group) + " is waiting to enroll.")
    return _issue(client, waiting, length, replace=False, renew=renew)


def cancel(client: Client, ids: Sequence[str]) -> Outcome[Cancelled]:
    ended = [one for page in _pages(list(ids)) for one in codes.cancel(client, page)]
    return Outcome({"cancelled": ended}, sync_reminder(client))


def _issue(client: Client, ids: list[str], length: str, replace: bool, renew: bool) -> Outcome[Sheet]:
    hours, site = _hours(length), SiteTime(clock.get(client))
    first, *later = _pages(ids)
    issued = codes.issue(client, first, hours, replace, renew)
    warnings = _add_pages(client, issued, later, hours, replace, renew)
    for reason, why in _WHY_NOT.items():
        if left_out := [one for one, its in issued["skipped"].items() if its == reason]:
            warnings.append(f"No new code for {some_of(left_out)}: {why}.")
    if not issued["codes"]:
        raise BoothError(CONFLICT, " ".join(warnings))
    issued["codes"].sort(key=lambda one: one["name"].casefold())
    warnings += sync_reminder(client)
    return Outcome({**issued, "until_text": site.text(issued["until"])}, warnings)


def _add_pages(
    booth: Booth, issued: Issued, pages: list[list[str]], hours: int, replace: bool, renew: bool
) -> list[str]:
    """A failure is only a warning, since the codes issued so far cannot be shown again."""
    for done, page in enumerate(pages):
        try:
            more = codes.issue(booth, page, hours, replace, renew)
        except BoothError as error:
            return [f"{error.message} No codes for {some_of([one for ids in pages[done:] for one in ids])}."]
        issued["codes"] += more["codes"]
        issued["skipped"] |= more["skipped"]
    return []


def _pages(ids: list[str]) -> Iterator[list[str]]:
    return (ids[start : start + PAGE_IDS] for start in range(0, len(ids), PAGE_IDS))


def _hours(length: str) -> int:
    hours, rest = divmod(read_duration(length), 3600)
    if rest or not 0 < hours <= LONGEST_DAYS * 24:
        raise BoothError(INVALID, f"A code lasts whole hours, from 1 hour to {LONGEST_DAYS} days.")
    return hours
