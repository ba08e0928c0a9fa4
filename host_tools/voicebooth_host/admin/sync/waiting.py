"""What has not arrived, booth by booth, as far as this laptop knows. No booth is asked."""

from typing import TypedDict

from voicebooth_host.admin.sync.carrying import HAS_SOURCE
from voicebooth_host.admin.sync.review import review
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.admin.sync.site_copy import SiteCopy
from voicebooth_host.text.wording import counted

_MOST_NAMED = 20
_MOST_IN_A_LINE = 3
_REVOKES = "(revokes OR feared != '')"
_MISSED = f"FROM due WHERE booth = ? AND ({_REVOKES} OR shown OR (action = 'voiceprint' AND {HAS_SOURCE}))"


class Waiting(TypedDict):
    booth: str
    met: bool  # if not, what it holds is unknown, and it is taken to be empty
    last_reached: int  # Unix time, or 0
    count: int
    revocations: int  # of those, the ones that take access away
    since: int  # Unix time of the oldest revocation, else of the oldest change, else 0
    changes: list[str]  # the first of them, revocations first
    alarm: str  # a sentence, if a revocation is on its way
    note: str  # a sentence about whatever else the admin should know


def pending(copy: SiteCopy) -> list[Waiting]:
    review(copy)
    booths = copy.roll.all()
    is_kept = len(booths) > 1 and any(booth.met for booth in booths)
    return [_waiting(copy, booth, is_kept) for booth in booths]


def _waiting(copy: SiteCopy, booth: SiteBooth, is_kept: bool) -> Waiting:
    run, orders = copy.database.run, copy.orders.of(booth.id)
    tallies = run(f"SELECT {_REVOKES}, count(*), min(since) {_MISSED} GROUP BY 1", booth.id)
    tallies += [(order.revokes, 1, order.since) for order in orders]
    texts = [(order.revokes, order.text) for order in orders] + run(
        f"SELECT {_REVOKES}, CASE WHEN feared != '' THEN feared ELSE text END {_MISSED}"
        " ORDER BY 1 DESC, since, kind, key LIMIT ?",
        *(booth.id, _MOST_NAMED),
    )
    changes = [text for _, text in sorted(texts, key=lambda one: not one[0])][:_MOST_NAMED]
    urgent = [tally for tally in tallies if tally[0]]
    count, revocations = (sum(number for _, number, _ in some) for some in (tallies, urgent))
    alarm = ""
    if revocations:
        alarm = (
            f"{counted(revocations, 'revocation')} {'has' if revocations == 1 else 'have'} not reached "
            f"{booth.name} ({_some(changes[:revocations], revocations)}). Until this laptop is connected to "
            "it, the old rights may hold there."
        )
    return Waiting(
        booth=booth.name,
        met=booth.met,
        last_reached=booth.reached,
        count=count,
        revocations=revocations,
        since=min((since for _, _, since in urgent or tallies), default=0),
        changes=changes,
        alarm=alarm,
        note=_note(booth, changes[revocations:], count - revocations, is_kept),
    )


def _note(booth: SiteBooth, changes: list[str], count: int, is_kept: bool) -> str:
    if booth.standing == "apart":
        return (
            f"{booth.name} has people of its own and was never synced with this site, so changes do not go "
            "to it. `voicebooth sync` shows what joining them would do."
        )
    if is_kept and booth.standing == "unmet":
        return f"{booth.name} has yet to be synced with this laptop. Connect it, and run `voicebooth sync`."
    if not count:
        return ""
    examples = f" ({_some(changes, count)})" if changes else ""
    return f"{counted(count, 'change')} {'has' if count == 1 else 'have'} not reached {booth.name}{examples}."


def _some(texts: list[str], count: int) -> str:
    named = texts[:_MOST_IN_A_LINE]
    return "; ".join(named) + (f"; and {count - len(named):,} more" if count > len(named) else "")
