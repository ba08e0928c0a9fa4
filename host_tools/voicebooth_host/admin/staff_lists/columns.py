"""Decides what each column means. One that might limit access is read, or asked about, but never dropped."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from voicebooth_host.admin.staff_lists import cells, headings
from voicebooth_host.admin.staff_lists.choices import IGNORE
from voicebooth_host.admin.staff_lists.table import Table

_SAMPLE = 200  # different texts of a column, which is enough to tell its sort
_SINGLE = (
    "id",
    "name",
    "first_name",
    "schedule",
    "extra_time",
    "pin_only",
    "pin",
    "facility",
)  # the others combine
_HOURS = re.compile(
    r"\d[:.]\d\d ?([ap]m)? ?(-|\N{EN DASH}|to) ?\d\d?[:.]\d\d(?![.\d])|\bmon\w* ?- ?(fri|sat)", re.I
)
_WORLD_ZONE = re.compile(r"[A-Z][A-Za-z]+/[A-Z]|.*\b(UTC|GMT|Standard Time)|[A-Z]{1,3}T$")
_DATE_INSIDE = re.compile(r"\b(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]20\d\d)\b")
_DATED = re.compile("dat|day|time|fecha", re.I)
_PLAIN_MEANING = {headings.ACCOUNT_FLAGS: "enabled", headings.EXPIRY_INSTANT: "valid_until"}


@dataclass
class Column:
    heading: str  # made unique, so that the admin can name it
    kind: str  # what the heading alone suggests
    texts: list[str]  # one a person
    meaning: str = ""  # "" while it is not known
    chosen: bool = False  # by the admin
    doubt: str = ""  # why the admin must choose

    def filled(self) -> list[str]:
        """Its first different texts."""
        return [text for text in dict.fromkeys(self.texts) if not cells.is_empty(text)][:_SAMPLE]

    def examples(self) -> list[str]:
        if self.meaning == "pin" or headings.may_be_secret(self.heading):
            return []
        return [text[:40] for text in self.filled()[:3]]


def labels(row: list[str]) -> list[str]:
    """A row of headings in which none is blank, and no two are alike."""
    found: dict[str, str] = {}
    for place, heading in enumerate(row, 1):
        label = heading[:200] or f"Column {place}"
        if headings.key_of(label) in found:
            label = f"{label} (column {place})"
        found[headings.key_of(label) + " " * (headings.key_of(label) in found) * place] = label
    return list(found.values())


def columns_of(table: Table, chosen: Mapping[str, str]) -> list[Column]:
    """`chosen` has the admin's meanings, by the key of the heading."""
    columns = []
    for place, label in enumerate(labels(table.headings)):
        texts = [row[place] if place < len(row) else "" for _, row in table.rows]
        column = Column(label, headings.kind_of(table.headings[place]), texts)
        if column.kind == "name" and _holds_logins(column):
            column.kind = headings.NICKNAME
        column.chosen = headings.key_of(label) in chosen
        column.meaning = chosen[headings.key_of(label)] if column.chosen else _meaning(column)
        if not table.headings[place] and not any(texts):
            column.meaning, column.heading = IGNORE, ""
        columns.append(column)
    _settle_ids(columns)
    _settle_names(columns)
    _settle_starts(columns)
    if not any(column.meaning == "cards" for column in columns):
        for column in columns:
            column.meaning = IGNORE if column.meaning == "facility" else column.meaning
    for meaning in _SINGLE:
        _keep_one(meaning, [column for column in columns if column.meaning == meaning])
    return columns


def doubt_unread(columns: list[Column], shut_out: set[int]) -> None:
    """Question or ignore the columns with no meaning. What they say of the `shut_out` rows cannot matter."""
    last_days = [column.texts for column in columns if column.meaning == "valid_until"]
    for column in columns:
        if not column.meaning and not column.doubt:
            settled = shut_out
            if headings.explains_leaving(column.heading):
                settled = shut_out | {row for days in last_days for row, day in enumerate(days) if day}
            texts = dict.fromkeys(text for row, text in enumerate(column.texts) if row not in settled)
            if reason := _suspicion(column.heading, [text for text in texts if not cells.is_empty(text)]):
                column.doubt = f"The column {column.heading!r} {reason}, so it might limit who may enter."
            else:
                column.meaning = IGNORE


def _meaning(column: Column) -> str:
    kind = column.kind
    if kind in (headings.BADGE, headings.NICKNAME, ""):
        return ""
    filled = column.filled()
    if kind == headings.PERSON:
        if _holds_digits(column):
            return "id"
        return "name" if any(" " in text for text in filled) and not _are_flags(filled) else ""
    if kind == "cards" and _are_flags(filled):
        return ""  # "Key card: yes" tells only that there is one
    if kind == headings.STATE:
        return (
            "enabled" if filled and all(len(t) > 2 and cells.at_work(t) is not None for t in filled) else ""
        )
    if kind in (headings.BEGUN, headings.ENDED):
        if not filled:
            return IGNORE  # it might as well hold flags, so it must not clear anybody's dates
        day, flag = ("valid_from", "enabled") if kind == headings.BEGUN else ("valid_until", "disabled")
        return day if any(map(cells.is_date, filled)) else flag
    if kind in ("enabled", "disabled") and filled and all(map(cells.is_date, filled)):
        return ""
    if kind in ("valid_from", "valid_until") and _are_flags(filled) and not set(filled) <= {"0"}:
        return ""  # "Expires: yes" tells only that there is a date
    return _PLAIN_MEANING.get(kind, kind)


def _holds_digits(column: Column) -> bool:
    filled = column.filled()
    return 2 * sum(cells.digits(text).isdigit() for text in filled) > len(filled)


def _holds_logins(column: Column) -> bool:
    return column.heading.lower().startswith("user") and not any(" " in text for text in column.filled())


def _are_flags(texts: list[str]) -> bool:
    return bool(texts) and all(cells.yes_or_no(text) is not None or text in ("t", "f") for text in texts)


def _settle_ids(columns: list[Column]) -> None:
    """Of several, those that could not be typed at a keypad give way: a directory's own are long codes."""
    if any(column.chosen and column.meaning == "id" for column in columns):
        return
    found = [c for c in columns if not c.chosen and (c.meaning == "id" or c.kind == headings.BADGE)]
    usable = [column for column in found if _holds_digits(column)] or found[:1]
    keypad = [column for column in usable if headings.key_of(column.heading).startswith("keypad")]
    plain = [column for column in usable if column.kind != headings.BADGE]
    if len(plain) == 1 and headings.key_of(plain[0].heading) == "id" and not _counts_rows(plain[0]):
        usable = plain
    for column in found:
        column.meaning = "id" if any(column is one for one in keypad or usable) else IGNORE


def _settle_starts(columns: list[Column]) -> None:
    """Someone who moves to a new post next month must still get in today."""
    starts = [column for column in columns if column.meaning == "valid_from"]
    of_posts = [c for c in starts if not c.chosen and re.match("position|job|assignment", c.heading, re.I)]
    for column in of_posts if len(of_posts) < len(starts) else []:
        column.meaning = IGNORE


def _counts_rows(column: Column) -> bool:
    return all(text == str(number) for number, text in enumerate(column.texts, 1))


def _settle_names(columns: list[Column]) -> None:
    def having(meaning: str) -> list[Column]:
        return [column for column in columns if column.meaning == meaning]

    if not having("name") and not having("first_name") and not having("last_name"):
        for column in columns:
            if column.kind == headings.NICKNAME and not column.chosen:
                column.meaning = "name"
    if any(column.chosen for column in having("first_name") + having("last_name")):
        whole_wins = any(column.chosen for column in having("name"))
    else:
        whole_wins = any(column.chosen or any(column.texts) for column in having("name"))
    if having("first_name") and having("last_name"):
        for column in having("first_name") + having("last_name") if whole_wins else having("name"):
            column.meaning = IGNORE
    # A name opens no door, so the likeliest of several is taken without asking.
    for meaning in ("name", "first_name", "last_name"):
        rivals = sorted(having(meaning), key=_name_rank)
        for column in rivals[1:]:
            twice = column.heading.lower().startswith(f"{rivals[0].heading.lower()} (column")
            if not column.chosen and not twice and "apellido" not in column.heading.lower():
                column.meaning = IGNORE


def _name_rank(column: Column) -> tuple[bool, ...]:
    key = headings.key_of(column.heading)
    return not column.chosen, not any(column.texts), not key.startswith(("display", "full"))


def _keep_one(meaning: str, rivals: list[Column]) -> None:
    kept = [column for column in rivals if column.chosen] or rivals
    if all(column.texts == kept[0].texts for column in kept):
        kept = kept[:1]
    for column in rivals:
        column.meaning = IGNORE if all(column is not one for one in kept) else meaning
    if len(kept) > 1:
        names = " and ".join(repr(column.heading) for column in kept)
        for column in kept:
            column.meaning = ""
            column.doubt = (
                f"The columns {names} could each be the {meaning.replace('_', ' ').replace('id', 'ID')}."
            )


def _suspicion(heading: str, texts: list[str]) -> str:
    if not texts:
        return ""

    def shown(text: str) -> str:
        return "" if headings.may_be_secret(heading) else f" such as {text[:40]!r}"

    sample = texts[:_SAMPLE]
    if headings.is_about_something_else(heading):
        return ""
    # All of them, since one leaver among thousands is the usual case.
    if gone := cells.saying_gone(texts):
        return f"holds words{shown(gone)}"
    if "zone" in heading.lower() and all(map(_WORLD_ZONE.match, sample)):
        return ""
    if headings.sounds_like_a_limit(heading) or headings.kind_of(heading) in ("valid_from", "valid_until"):
        return f"has values{shown(sample[0])} under that heading"
    if all(map(str.isdigit, sample)) and headings.is_numbered(heading) and not _DATED.search(heading):
        return ""
    day = next((text for text in sample if _looks_like_a_date(text, heading)), None)
    if day and not headings.is_bookkeeping(heading):
        return f"holds dates{shown(day)}"
    if headings.is_a_trait(heading):
        return ""
    if _are_flags(sample) or _are_flags([text for text in sample if text.isalpha() and len(text) > 2][:2]):
        return "holds yes or no"
    if state := next((text for text in sample if text.lower() in ("active", "enabled", "aktiv")), None):
        return f"holds states{shown(state)}"
    if hours := next(filter(_HOURS.search, sample), None):
        return f"holds hours{shown(hours)}"
    return ""


def _looks_like_a_date(text: str, heading: str) -> bool:
    if not re.search(r"\d\d", text):
        return False
    if text.replace(".", "", 1).isdigit():  # a postcode or a salary could be a spreadsheet's count of days
        dated = _DATED.search(heading) or (len(text) == 8 and text.startswith("20"))
        return bool(dated) and cells.is_date(text)
    return bool(_DATE_INSIDE.search(text)) or cells.is_date(text)
