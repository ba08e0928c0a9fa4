"""Comparing two versions of a schedule. Periods meet only if they start on one day: holidays go by it."""

from voicebooth.rules.schedules import check_periods, parse_period

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY_MINUTES = 1440


def _spans(periods: "list[str]") -> "list[tuple[set[int], int, int]]":
    """An overnight period ends after minute 1440."""
    return [
        (set(days), start, end + _DAY_MINUTES if end < start else end)
        for days, start, end in map(parse_period, periods)
    ]


def _text(days: "set[int]", start: int, end: int) -> str:
    end -= _DAY_MINUTES if end > _DAY_MINUTES else 0
    names = ",".join([_DAYS[day] for day in days])
    return check_periods([f"{names} {start // 60:02d}:{start % 60:02d}-{end // 60:02d}:{end % 60:02d}"])[0]


def common_periods(versions: "list[list[str]]") -> "list[str]":
    """The hours that every version has."""
    common = versions[0]
    for periods in versions[1:]:
        theirs, found = _spans(periods), set()
        for days, start, end in _spans(common):
            for their_days, their_start, their_end in theirs:
                if days & their_days and max(start, their_start) < min(end, their_end):
                    found.add(_text(days & their_days, max(start, their_start), min(end, their_end)))
        common = sorted(found)
    return common


def covers(outer: "list[str]", inner: "list[str]") -> bool:
    """Whether each day's inner periods lie within one of the outer."""
    spans = _spans(outer)
    return all(
        any(day in their_days and first <= start and end <= last for their_days, first, last in spans)
        for days, start, end in _spans(inner)
        for day in days
    )
