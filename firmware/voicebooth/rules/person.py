"""What is known of a person, and the checks on it. Needs no booth, so the laptop checks rosters with it."""

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules import merge
from voicebooth.rules.dates import DAY_SECONDS, date_text, is_date, is_digits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.rules.merge import Record

MAX_PEOPLE = 20000
MAX_GROUPS = 16
LONGEST_ID = 12
LONGEST_NAME = 80
LONGEST_PASS_DAYS = 90
GROUP = "group:"  # each membership is a field, so that a change to one says nothing of the others
TIME_LIMITS = ("schedule", "valid_from", "valid_until", "pass")  # changes that make entry depend on the clock
ENDED_PASS = (1, 1)  # ended early, which is not the same as never given: that is (0, 0)
# These mark what a person set for themselves with a code: a PIN's hash, and the note of their consent.
BY_CODE = ":code"
AT_THE_KEYPAD = "agreed at the keypad"
_NO_CODE = ("", 0, False, "")


def check_id(text: object) -> str:
    if not isinstance(text, str) or not is_digits(text) or len(text) > LONGEST_ID:
        raise BoothError(
            INVALID,
            f"An ID is typed at the keypad, so it is 1 to {LONGEST_ID} digits, not {str(text)[:20]!r}.",
        )
    return text


def check_line(text: object, what: str = "A name") -> str:
    if not isinstance(text, str):
        raise BoothError(INVALID, f"{what} must be text.")
    line = " ".join(text.split())
    if len(line) > LONGEST_NAME:
        raise BoothError(INVALID, f"{what} is at most {LONGEST_NAME} characters long.")
    for code in map(ord, line):
        if code < 32 or 127 <= code < 160 or 0xD800 <= code < 0xE000:
            raise BoothError(INVALID, f"{what} cannot hold control characters.")
    return line


def check_label(text: object) -> str:
    """The name of a schedule, group or door. Only A-Z are lowered, as on MicroPython."""
    what = "The name of a schedule, group or door"
    label = "".join([letter.lower() if letter <= "Z" else letter for letter in check_line(text, what)])
    if not 0 < len(label.encode()) <= 64 or "," in label or ";" in label:
        raise BoothError(INVALID, f"{what} is 1 to 64 bytes long, with no comma or semicolon.")
    return label


def check_schedule(text: object) -> str:
    return "" if text == "" else check_label(text)


def check_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise BoothError(INVALID, f"Expected yes or no, not {str(value)[:20]!r}.")
    return value


def _check_date(text: object) -> str:
    """A day, or a minute of one, in the site's time. Such texts sort in order of time."""
    if not isinstance(text, str) or (text and not (is_date(text[:10]) and _is_time_or_nothing(text[10:]))):
        raise BoothError(
            INVALID,
            f"{str(text)[:20]!r} is not a date from 1970 on, written as 2027-12-31 or 2027-12-31 15:00.",
        )
    return text


def _is_time_or_nothing(text: str) -> bool:
    hour, minute = text[1:3], text[4:6]
    well_formed = len(text) == 6 and text == f" {hour}:{minute}" and is_digits(hour + minute)
    return not text or (well_formed and hour < "24" and minute < "60")


def minute_text(local_time: int) -> str:
    """In the form of a first or last day with a time."""
    day, second = divmod(local_time, DAY_SECONDS)
    return f"{date_text(day)} {second // 3600:02d}:{second // 60 % 60:02d}"


def end_of(valid_until: str) -> str:
    """The first minute that is too late, as a text that sorts with others."""
    return valid_until + " 24:00" if len(valid_until) == 10 else valid_until or "never"


def check_groups(names: object) -> "list[str]":
    if not isinstance(names, list) or len(names) > MAX_GROUPS:
        raise BoothError(INVALID, f"A person's groups are a list of at most {MAX_GROUPS} names.")
    return sorted({check_label(name) for name in names})


class Field:
    def __init__(self, default: object, check: "Callable[[object], object]", help: str) -> None:
        self.default = default
        self.check = check
        self.help = help


FIELDS = {
    "name": Field("", check_line, "The person's name."),
    "enabled": Field(True, check_flag, "A disabled person is refused at every door."),
    "valid_from": Field("", _check_date, "The first day on which they may enter, or a time of it."),
    "valid_until": Field("", _check_date, "The last day on which they may enter, or when on it that ends."),
    "schedule": Field("", check_schedule, "The schedule that limits their hours. Empty means any time."),
    "groups": Field(
        [], check_groups, "Their groups. Until they join one, they may use the booth where they were added."
    ),
    "extra_time": Field(False, check_flag, "The door stays released, and may stay open, for longer."),
    "pin_only": Field(False, check_flag, "They enter by PIN, without speaking."),
}

# A row of a list leaves out whatever has its usual value.
_USUAL: "dict[str, object]" = {name: field.default for name, field in FIELDS.items()}
_USUAL.update(has_pin=True, has_duress_pin=False, pass_from=0, pass_until=0)
_USUAL.update(enrolled=True, last_entry="", retention_notice=False, state="ready")


def check_fields(fields: "dict[str, Any]") -> "dict[str, Any]":
    """The same fields, tidied."""
    for name in fields:
        if name not in FIELDS:
            raise BoothError(
                INVALID, f"A person has no {name[:40]!r}. They have: {', '.join(sorted(FIELDS))}."
            )
    checked: dict[str, Any] = {name: FIELDS[name].check(value) for name, value in fields.items()}
    check_validity(checked.get("valid_from", ""), checked.get("valid_until", ""))
    return checked


def check_validity(first: str, last: str) -> None:
    if end_of(last) <= (first + " 00:00")[:16]:
        raise BoothError(INVALID, f"The last valid day, {last}, is before the first, {first}.")


def pack(summary: "dict[str, Any]") -> "dict[str, Any]":
    return {name: value for name, value in summary.items() if name not in _USUAL or value != _USUAL[name]}


def unpack(page: "dict[str, Any]") -> "list[dict[str, Any]]":
    """The full summaries in a page from people.list."""
    return [dict(dict(_USUAL, groups=[]), **row) for row in page["people"]]


def day_mark(record: "Record", name: str) -> int:
    return merge.mark(record, name).get("day", 0)


def last_use(record: "Record") -> int:
    """The day on which their voiceprint was made or they last entered with it, at any booth."""
    return day_mark(record.get("voice", {}), "used")


def voice_digest(record: "Record") -> str:
    """Which voiceprint is the person's, or "" if none is. Only records from format 1 are marked as lapsed."""
    voice = record.get("voice", {})
    if not merge.is_live(voice) or 0 < day_mark(voice, "lapsed") >= last_use(record):
        return ""
    digest: str = standing_print(voice)[0]
    return digest


def standing_print(voice: "Record") -> "list[Any]":
    """The digest, the note of consent and its time."""
    prints = merge.versions(voice)["print"]
    standing: list[Any] = _outranking(prints, [one for one in prints if not one[1].startswith(AT_THE_KEYPAD)])
    return standing


def _outranking(values: "list[Any]", by_admins: "list[Any]") -> "Any":
    """Of those set apart, an admin's latest. Else the first, so that a code works once across the site."""
    return by_admins[-1] if by_admins else values[0]


def _overlap(passes: "list[list[int]]") -> "list[int]":
    start, end = max(one[0] for one in passes), min(one[1] for one in passes)
    return [start, end] if start < end else list(ENDED_PASS)


def _removed_or_outranking(hashes: "list[str]") -> object:
    return _outranking(hashes, [one for one in hashes if not one.endswith(BY_CODE)]) if all(hashes) else ""


def _spent_or_latest(codes: "list[list[Any]]") -> "list[Any]":
    return ([code for code in codes if not code[1]] or codes)[-1]


# Which of several values holds, when they were set without knowing of each other. Of yes and no, it is no.
_NARROWEST: "dict[str, Callable[[list[Any]], object]]" = {
    "name": lambda names: names[-1],
    "valid_from": max,
    "valid_until": lambda ends: min(ends, key=end_of),
    "schedule": max,
    "groups": lambda lists: [group for group in lists[0] if all(group in one for one in lists)],
    "pass": _overlap,
    "code": _spent_or_latest,
    "pin": _removed_or_outranking,
    "duress_pin": _removed_or_outranking,
}


def _groups(known: "dict[str, Any]") -> "list[str]":
    """Format 1 kept them as one list, which holds for a group until somebody joins or leaves that."""
    listed = [group for group in known.get("groups", []) if GROUP + group not in known]
    return sorted(listed + [name[len(GROUP) :] for name in known if name.startswith(GROUP) and known[name]])


class Person:
    """A person as they stood when read. `record` is shared between booths; the rest is this booth's own."""

    def __init__(
        self,
        id: str,
        number: int,
        record: "Record",
        voiceprint_digest: str = "",
        undated: bool = False,
        lapsed: int = 0,
    ) -> None:
        self.id = id
        self.number = number
        self.record = record
        self.voiceprint_digest = voiceprint_digest  # of the one that this booth holds
        self.undated = undated  # they entered while the clock could not be trusted
        self.lapsed = lapsed  # their last use, as it stood when retention erased this booth's voiceprint
        versions = merge.versions(record)
        known: dict[str, Any] = {
            name: values[0] if len(values) == 1 else _NARROWEST.get(name, all)(values)
            for name, values in versions.items()
        }
        self.exists = "added" in record
        self.name: str = known.get("name", "")
        self.enabled: bool = known.get("enabled", True)
        self.valid_from: str = known.get("valid_from", "")
        self.valid_until: str = known.get("valid_until", "")
        self.schedule: str = known.get("schedule", "")
        # All must be open. There are several only after a conflict.
        self.schedules: list[str] = sorted(filter(None, versions.get("schedule", [])))
        self.groups = _groups(known)
        self.grouped: bool = known.get("grouped", False)  # stays so after they leave their last group
        self.extra_time: bool = known.get("extra_time", False)
        self.pin_only: bool = known.get("pin_only", False)
        self.visitor: bool = known.get("visitor", False)  # they were added together with a pass
        self.pass_from: int = known.get("pass", (0, 0))[0]
        self.pass_until: int = known.get("pass", (0, 0))[1]
        self.pin: str = known.get("pin", "")  # hashed, like the next
        self.duress_pin: str = known.get("duress_pin", "")
        code = known.get("code", _NO_CODE)
        self.code: str = code[0]  # for enrolling alone, hashed
        self.code_until: int = code[1]  # 0 once it is spent or cancelled
        self.code_replaces: bool = code[2]  # a manager let it take the place of their present way in
        self.code_consent: str = code[3]  # names the text on their sheet

    @property
    def identity(self) -> str:
        """The same at every booth, and never that of another owner of the ID. Empty for nobody."""
        added = self.record.get("added")
        return merge.fingerprint([self.id, added]) if added else ""

    @property
    def conflicts(self) -> "list[str]":
        """The fields that were set differently at two booths, and not set again since."""
        versions = merge.versions(self.record)
        return sorted(
            [name for name in versions if len(versions[name]) > 1 and name not in ("groups", "code")]
        )

    def reread(self) -> "Person":
        """As they stand after their record was changed in memory."""
        return Person(self.id, self.number, self.record, self.voiceprint_digest, self.undated, self.lapsed)

    def is_home(self, booth: str) -> bool:
        """Whether they were added at that booth, or at one whose place it took."""
        return booth in merge.mark(self.record, "home")

    def wanted_voiceprint(self) -> str:
        """The digest of the one that this booth may hold. A later use elsewhere undoes a lapse here."""
        return "" if 0 < self.lapsed >= last_use(self.record) else voice_digest(self.record)

    def validity(self, local_time: int) -> str:
        """Gives "not_yet_valid", "expired" or nothing."""
        now = minute_text(local_time)
        if now < self.valid_from:
            return "not_yet_valid"
        return "expired" if now >= end_of(self.valid_until) else ""

    def summary(self, retention_notice: bool = False) -> "dict[str, Any]":
        last_entry = day_mark(self.record, "entered")
        summary = {
            "id": self.id,
            "number": self.number,
            "has_pin": bool(self.pin),
            "has_duress_pin": bool(self.duress_pin),
            "enrolled": bool(self.voiceprint_digest),
            "pass_from": self.pass_from * (self.pass_from < self.pass_until),
            "pass_until": self.pass_until * (self.pass_from < self.pass_until),
            "last_entry": date_text(last_entry) if last_entry else "",
            "retention_notice": retention_notice,
        }
        for name in FIELDS:
            summary[name] = getattr(self, name)
        return summary
