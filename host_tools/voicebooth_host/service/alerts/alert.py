"""An alert, and the message that tells of one or of many."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from voicebooth_host.text.labels import capitalised, in_words
from voicebooth_host.text.wording import counted

# The kinds that the service raises itself. The others are the booths' alarms.
SILENT, BACK = "gone_silent", "answers_again"
BACKUP_FAILED, ARCHIVE_FAILED, LOG_HARMED = "backup_failed", "archive_failed", "log_damaged_or_altered"
OUT_OF_STEP = "out_of_step"

URGENT = ("duress", "fire", "forced", "outer_forced", "tamper", "reader_tamper")
_MOST_IN_FULL = 10


class Alert(NamedTuple):
    booth: str
    kind: str
    person: str
    text: str
    first: str  # the time, in words
    latest: str
    times: int = 1

    @property
    def topic(self) -> tuple[str, str, str]:
        """What makes one alert a repeat of another."""
        return self.booth, self.kind, self.person


def noticed_now(booth: str, kind: str, text: str) -> Alert:
    now = f"{datetime.now():%Y-%m-%d %H:%M}"
    return Alert(booth, kind, "", text, now, now)


class Message(NamedTuple):
    title: str
    body: str
    is_urgent: bool = False


def message_of(alerts: Sequence[Alert]) -> Message:
    """The urgent come first, and the rest in order. However many there are, each booth is named."""
    ordered = sorted(alerts, key=lambda alert: URGENT.index(alert.kind) if alert.kind in URGENT else 99)
    head, others = ordered[0], sum(alert.times for alert in alerts) - 1
    title = f"{head.booth}: {in_words(head.kind)}" + f", and {counted(others, 'more alert')}" * bool(others)
    lines = list(map(_line, ordered[:_MOST_IN_FULL]))
    by_kind: dict[str, list[str]] = {}
    for alert in ordered[_MOST_IN_FULL:]:
        by_kind.setdefault(alert.kind, []).append(_where(alert))
    lines += [f"{capitalised(in_words(kind))}, also at: {', '.join(at)}." for kind, at in by_kind.items()]
    return Message(title, "\n".join(lines), head.kind in URGENT)


def _line(alert: Alert) -> str:
    repeats = f" {alert.times:,} times, the last at {alert.latest}." * (alert.times > 1)
    return f"{alert.first}, {_where(alert)}: {alert.text}{repeats}"


def _where(alert: Alert) -> str:
    return f"{alert.booth} ({alert.person})" if alert.person else alert.booth
