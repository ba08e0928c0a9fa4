"""What one cell of a staff list says: digits, yes or no, a status, or a date that may stand for none."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from datetime import date, datetime

from voicebooth.errors import INVALID, BoothError
from voicebooth_host.admin.staff_lists.headings import key_of, words_of
from voicebooth_host.text.dates import AMBIGUOUS, read_moment


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_EMPTY = _set("- -- --- \N{EN DASH} \N{EM DASH} n/a n.a. na nan nat none null (null) \\n (blank) (none)") | {
    ""
}
_TICKS = _set("x checked ✓ ✔ ☑ ✅")
_YES = _TICKS | _set("yes y true 1 1.0 -1 on ja j oui si sí sì sim tak ano wahr vrai verdadero vero waar")
_NO = _set("no n false 0 0.0 off unchecked nein non não nee nej nie ne falsch faux falso onwaar ☐ ✗ ✘ ❌")

_AT_WORK = _set(
    "active activated enabled enable current employed working valid normal ok live allowed hired rehired "
    "unlocked unblocked aktiv actif activo activa attivo actief ativo aktywny "
    # What kind of employee, and states of a password: neither shuts anybody out.
    "employee staff full part time fulltime parttime ft pt permanent temporary temp regular casual seasonal "
    "contractor contract intern apprentice trainee probation probationary fixed term vollzeit teilzeit "
    "recovery notice serving"
)
_AT_WORK_PHRASES = _set("a passwordexpired passwordreset rehired onprobation onnotice noticeperiod inservice")
_GONE = _set(
    "inactive disabled disable deactivated deprovisioned terminated termed suspended left leaver former "
    "resigned retired retiree dismissed fired deceased separated withdrawn offboarded exited ended expired "
    "archived deleted removed revoked blocked barred banned denied locked lost stolen cancelled canceled "
    "invalid dormant discarded furlough furloughed leave loa sabbatical maternity paternity alumni layoff "
    "inaktiv deaktiviert gesperrt ausgetreten ausgeschieden ruhend elternzeit inactif sorti suspendu "
    "inactivo inactiva baja suspendido inattivo cessato inactief inativo nieaktywny"
)
_NOT_YET = _set("pending staged provisioned invited onboarding preboarding prehire future")
_GONE_PHRASES = _set(
    "i l inactive deactive nolongeractive notactive nonactive notemployed "
    "notenabled notactivated notstarted noaccess lockedout laidoff "
    "exemployee noshow reportednoshow prehire onhold nichtaktiv uitdienst term"
)
_GONE_IN_A_NOTE = (
    "terminated, suspended, dismissed, resigned, deceased, inactive, deactivated, disabled, banned, barred, "
    "revoked, leaver, on leave, former employee, former staff, ex-employee, has left, left on, left the, "
    "no longer, no access, do not admit, do not let, last day, access ends, access until, ausgetreten, "
    "gesperrt, hausverbot"
)
_GONE_AFTER_A_NAME = re.compile(
    r"\((terminated|on leave|inactive|disabled|suspended|left|leaver|retired)\)", re.I
)

# What spreadsheets and their users put around digits to keep them as text, or make of them as numbers.
_DRESSED_DIGITS = re.compile(
    r"""(?:'|=")(\d+)"?|(\d+)[.,]00?|([1-9]\d{0,2}(?:[,' ]\d{3}|\.(?!000$)\d{3})+)"""
)
_SCIENTIFIC = re.compile(r"([1-9])[.,](\d+)E\+(\d\d)", re.I)

_NO_DATE = _set(
    "never neverexpires noexpiry noexpiration noenddate noend nodate nolimit notset notapplicable unlimited "
    "indefinite indefinitely permanent open openended ongoing present current infinity forever always "
    "unbefristet offen nie jamais nunca"
)
# Zero, or the largest number, where a database has no way to say "none".
_NO_DATE_NUMBER = re.compile(
    r"[-0/.: T]+Z?|(00?[./]0?1|0?1/00?)[./]1900( [0:]+)?|"
    r"9223372036854775807|9[.,]22\d*E\+18|/Date\(2534\d+\)/"
)
_FIRST_REAL_DAY = date(1970, 1, 2)
_NO_DATE_FROM_YEAR = 4000  # SAP writes 9999, and Oracle 4712
_DAYS_FOR_NONE = ((1, 1), (12, 30), (12, 31))  # as in 1900-01-01, 1899-12-30 or 1969-12-31


def is_empty(text: str) -> bool:
    return text.lower() in _EMPTY


def digits(text: str) -> str:
    if text.isdecimal():
        return unicodedata.normalize("NFKC", text)  # East Asian keyboards type wide ones
    if (number := _SCIENTIFIC.fullmatch(text)) and len(number[2]) == int(number[3]):
        return number[1] + number[2]  # no digit was rounded away
    match = _DRESSED_DIGITS.fullmatch(text)
    return match[1] or match[2] or re.sub(r"\D", "", match[3]) if match else text


def yes_or_no(text: str) -> bool | None:
    word = text.lower()
    return True if word in _YES else False if word in _NO else None


def at_work(text: str) -> bool | None:
    """What a status such as "Active", "On leave" or "T - Terminated" says, or None if it is not known."""
    key = key_of(text)
    if key in _AT_WORK_PHRASES or key in _GONE_PHRASES:
        return key in _AT_WORK_PHRASES
    words = {word for word in words_of(text).split() if len(word) > 1 and not word.isdigit()}
    if words & (_GONE | _NOT_YET):
        return None if "not" in words else False
    return True if words and words <= _AT_WORK else None


def blank_may_mean_no(texts: Collection[str]) -> bool:
    """Some systems write yes or nothing. Ticks leave no doubt."""
    words = {text.lower() for text in texts} - {""}
    return "" in texts and bool(words - _TICKS) and words <= _YES


def status_words(texts: Collection[str], inverted: bool, told: Mapping[str, bool]) -> dict[str, bool | None]:
    """Whether each of a column's texts means enabled. Those that are not understood are left out.

    None says nothing. In an `inverted` column, such as "Suspended", yes means disabled.
    """
    lowered = {text.lower() for text in texts if not is_empty(text)}
    by_context: dict[str, bool] = {}
    if lowered <= {"t", "f"} and "f" in lowered:  # true and false, where T is otherwise for terminated
        by_context = {"t": not inverted, "f": inverted}
    elif "a" in lowered:
        by_context = {"t": False}
    elif lowered and lowered <= _TICKS:
        by_context = {"": inverted}
    found: dict[str, bool | None] = {}
    for text in texts:
        flag = yes_or_no(text)
        answers = (
            told.get(key_of(text)),
            by_context.get(text.lower()),
            at_work(text) if flag is None else flag != inverted,
        )
        answer = next((answer for answer in answers if answer is not None), None)
        if answer is not None or is_empty(text):
            found[text] = answer
    return found


def saying_gone(texts: Collection[str]) -> str:
    """The first cell of a column, of notes say, to suggest that its person should not come in."""
    everything = "\n".join(texts).lower()
    phrases = [phrase for phrase in _GONE_IN_A_NOTE.split(", ") if phrase in everything]
    if not phrases and _GONE.isdisjoint(everything.split("\n")):
        return ""
    in_a_note = re.compile(rf"\b({'|'.join(phrases)})s?\b" if phrases else "^$", re.I)
    return next((text for text in texts if text.lower() in _GONE or in_a_note.search(text)), "")


def name_says_gone(name: str) -> bool:
    """Workday writes "Ada Example (Terminated)"."""
    return "(" in name and bool(_GONE_AFTER_A_NAME.search(name))


def moment(text: str, order: str, last: bool) -> date | None:
    """The date or time in a column of first or last days. None is no limit."""
    if is_empty(text) or _NO_DATE_NUMBER.fullmatch(text) or (text[-1] > "9" and key_of(text) in _NO_DATE):
        return None
    try:
        found = read_moment(text, order)
    except BoothError as error:
        if error.code != AMBIGUOUS and re.fullmatch("#+", text):
            raise BoothError(
                INVALID, "The date was saved as ####. Widen its column, and save again."
            ) from None
        raise
    day = found.date() if isinstance(found, datetime) else found
    if last and day == date(1999, 12, 31) and "1999" not in text and "99" in text:
        raise BoothError(INVALID, f"{text!r} could be in 1999, or stand for no end. Write the year in full.")
    too_early = day < _FIRST_REAL_DAY and (not last or (day.month, day.day) in _DAYS_FOR_NONE)
    return None if too_early or (last and day.year >= _NO_DATE_FROM_YEAR) else found


def is_date(text: str) -> bool:
    try:
        read_moment(text)
    except BoothError as error:
        return error.code == AMBIGUOUS
    return True
