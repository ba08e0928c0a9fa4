"""The headings that HR systems, directories and door controllers write, and what they stand for."""

import re
import unicodedata
from functools import lru_cache

from voicebooth_host.text.dates import DAY_FIRST, MONTH_FIRST

# Kinds of heading that are not yet a meaning: the column's cells, or the other columns, settle them.
BADGE = "badge"  # an ID, unless there is a better one
PERSON = "person"  # an ID if it holds digits, or else a name
NICKNAME = "nickname"  # a name, unless there is a better one
BEGUN = "begun"  # a first day if it holds dates, or else whether they are enabled
ENDED = "ended"  # a last day if it holds dates, or else whether they are disabled
STATE = "state"  # a status if it holds words for one, and not if it holds California
ACCOUNT_FLAGS = "account_flags"  # Active Directory's bits
EXPIRY_INSTANT = "expiry_instant"  # Active Directory's, in which midnight ends the day before

_WHO = (
    "(employee|empl?|staff|personnel|person|pers|worker|user|member(ship)?|associate|payroll|student|"
    "cardholder|mitarbeiter|personal)"
)
_WHOSE = (
    f"({_WHO}|account|acct|access|employment|contract|card|badge|credential|token|position|assignment|"
    "job|hr|profile|door|site|current|actual|planned|expected|scheduled|workrelationship|record)"
)
_NUMBER = "(id|number|num|no|nr|nummer|code|ref|reference|idnumber|idno)"
_WHEN = "(date|dt|day|time|datetime|timestamp|on|at|dateandtime)"
_START = (
    "(start|starts|starting|begin|beginning|(latest|last|mostrecent|original)?(re)?hire|hirerehire|joining|"
    "join|onboard(ing)?|commencement|activation|from|validfrom|activefrom|effectivefrom|validitystart|notbefore|"
    "first(working|work)?day(ofwork)?)"
)
_END = (
    "(end|ends|ending|expiry|expiration|expire|expires|termination|leaving|exit|separation|departure|finish|"
    "deactivation|deactivate|offboarding|relieving|stop|"
    "(valid|active|effective|employed|good)?(until|till|to|through|thru)|"
    "validityend|notafter|last(working|work)?(day|date)(worked|ofwork|ofemployment|ofservice)?|lwd)"
)
# Matched whole, in this order, against a heading without case, accents, spaces or punctuation.
_KINDS = {
    "id": f"id|id{_NUMBER}|keypad{_NUMBER}|(?!usercode){_WHO}{_NUMBER}|pernr|personidexternal|filenumber|"
    "acno|eeid|enroll(number|no|id)|"
    "persnummer|personeelsnummer|matricule|matricola|matricula|legajo|osobnicislo|"
    "n(umero|o|um)?(de)?(empleado|employe|personnel|funcionario)|anstallningsnummer|nrewidencyjny",
    BADGE: f"badge{_NUMBER}?|ausweis{_NUMBER}",
    PERSON: "employee|worker|person|staff|member|user|mitarbeiter|cardholder",
    "name": f"{_WHO}?(full|legal|display|payroll|complete)?name|fulllegalname|nameof{_WHO}|lastnamefirstname|"
    "vollstandigername|anzeigename|nom|nomcomplet|nombre|nombrecompleto|nome|nomecompleto|naam|namn|navn|"
    "nometprenom|nomprenom|nombreyapellidos|imieinazwisko|namevorname",
    "first_name": f"{_WHO}?(legal(name)?)?((first|given|fore|christian)names?|first|fname)|namefirst|"
    "vorname|prenom|voornaam|imie|fornamn|fornavn",
    "last_name": f"{_WHO}?(legal(name)?)?((last|family|sur)name|last|lname)|namelast|sn|"
    "nachname|familienname|"
    "nomdefamille|(primer|segundo)?apellidos?|cognome|achternaam|nazwisko|sobrenome|efternamn|prijmeni",
    NICKNAME: "cn|preferred(full)?name|knownas",
    ACCOUNT_FLAGS: "useraccountcontrol",
    EXPIRY_INSTANT: "accountexpires|accountexpirationdate",
    "enabled": f"{_WHOSE}{{0,2}}(is)?((active)?status|enabled?|active|employed)|is{_WHOSE}(enabled|active)|"
    f"{_WHOSE}state|aktiv|actif|activo|attivo|actief|ativo|statut|stato|beschaftigungsstatus",
    STATE: "state|estado|etat|zustand|situacao",
    "disabled": f"{_WHOSE}?(is)?(disabled?|inactive|suspended|blocked|barred|banned|locked(out)?|onleave|"
    "blacklist(ed)?|leaver)|blocksignin|signinblocked|blockcredential|gesperrt|inaktiv|deaktiviert",
    BEGUN: f"{_WHOSE}?(is)?(activated|hired|joined|started)({_WHEN})?|date(hired|joined|started|activated)",
    ENDED: f"{_WHOSE}?(is|has)?(terminated|left|expired|deactivated|deleted|archived|ended|resigned|revoked|"
    f"separated|retired)({_WHEN})?|date(terminated|left)|ausgeschieden|ausgetreten",
    "valid_from": f"{_WHOSE}?(effective)?{_START}{_WHEN}?|dateof(hire|joining|employment)|datefrom|doj|begda|"
    "(active|entry|employment)date|eintritt(sdatum)?|eintrittam|(gultig|zutritt)?(ab|von)|(vertrags)?beginn|"
    "startdatum|anstelldatum|dated(entree|embauche|edebut)|fechade(alta|inicio|ingreso)|data(di)?assunzione|"
    "(datum)?indienst",
    "valid_until": f"{_WHOSE}?(effective)?{_END}(effective)?{_WHEN}?|{_WHOSE}?(leave|term)(date|dt)(time)?|"
    "dateof(termination|leaving|exit|separation|expiry)|date(to|until)|endof(contract|employment)|endda|"
    "austritt(sdatum)?|austrittam|(gultig|zutritt|befristet)?bis|vertragsende|ende|enddatum|ablauf(datum)?|"
    "letzterarbeitstag|datede(sortie|fin|depart)|findecontrat|fechade(baja|fin)|data(di)?cessazione|"
    "(datum)?uitdienst|einddatum|slutdatum|sluttdato|slutdato|fechadecese|datazwolnienia",
    "schedule": "schedule",
    "groups": "groups?",
    "extra_time": "extratime",
    "pin_only": "pinonly",
    "pin": "(door|keypad|access|user)?pin(code|number)?",
    "cards": rf"(access|door|key|prox(imity)?|rfid)?(card|fob)s?{_NUMBER}?s?(hex|dec(imal)?)?\d?|"
    f"rfid{_NUMBER}?|card(uid|csn|serial(number)?)(hex)?|(karten|transponder){_NUMBER}",
    "facility": "(card)?facilitycode|cardsitecode",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}

# Notes on how to fill a column in, which templates add to its heading.
_NOTE = re.compile(
    r"^(profile|user)\.|\[[^\]]*\]( required$)?|"
    r"\((required|optional|if \w+|inclusive|label|name|text|utc|local|legal|"
    r"y(es)? ?/ ?no?|true/false|[dmyjt]{1,4}([-./][dmyjt]{1,4}){2}[^)]*)\)",
    re.I,
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W_A-Za-z]+")

# The rest are searched for in a heading's words. These subjects are not the person's access.
_OTHER_SUBJECT = re.compile(
    r"birth|\b(dob|born|bday|geb)\b|geburt|naissance|nacimiento|nascita|geboorte|password|pwd|passwort|"
    r"probation|probezeit|marital|veteran|disability|\b(tax|flsa|eeo|mfa|2 ?(sv|fa)|fte|pto)\b|"
    r"two (factor|step)|\bpay (rate|type|per|group|grade|schedule|frequency)|salary|compensation|benefit|"
    r"pension|insurance|bonus|vacation|balance|(?<!access )review|anniversar|seniority|tenure|promotion|"
    r"length of service|years of|service date|job entry|eligible for re ?hire|rehire (eligib|status)|"
    r"(weekly|standard|scheduled|contracted) hours|hours per|work schedule|mailbox|gender|\bsex\b|ethnic|"
    r"approver|leave policy|interview|(invitation|invite|sync|enroll?ment) status|lockout time|"
    r"advanced protection|status changed|access card( number| no)?$|"
    r"(last|latest) (log|sign|seen|used|event|sync|check|activity|(access|active|entry)(?! da))"
)
_LIMIT = re.compile(
    r"\b(access|doors?|valid\w*|until|ends?|leav(e|er|ing)|left|exit|status|(in|de)?active?(at\w+)?|"
    r"(en|dis)abl\w+|(un)?lock\w*|block\w*|barred|banned|den(y|ied)|allow\w*|permi\w+|authori[sz]\w+|"
    r"schedules?|lost|stolen|time ?(zone|profile|period|group)s?|security (group|level)s?|clearance|curfew|"
    r"cut ?off|effective)\b|expir|terminat|suspen|revok|restrict|approv|cancel|remov|delet|archiv|resign|"
    r"departure|withdraw|zutritt|berechtig|sperr|austritt|befrist|gultig|\bacce[sz]"
)
# Dates under these record what was done, and limit nothing.
_BOOKKEEPING = re.compile(
    r"creat|modif|updat|chang|edited|added|import|export|sync|log ?(in|on)|sign ?in|verified|issue|invited|"
    r"registered|enrolled|as of|report date|timestamp|erstellt|geandert"
)
# Nor does a yes or no under these.
_TRAIT = re.compile(
    r"manager|supervisor|admin|remote|exempt|(full|part) ?time|contractor|union|licen[sc]ed|verified|sync|"
    r"import|enrolled|mail|phone|photo|\b(first aid\w*|fire \w+|newsletter|vip|notes?|remarks?|comments?|"
    r"student|parking|driver|rehire|temporary|shift)\b"
)
# Nor do numbers under these, though they may look like 1 for yes, or like a count of days.
_NUMBERED = re.compile(
    r"^$|\b(zip|postal|plz|floor|room|desk|ext|extension|mobile|grade|level|age|reports|count|row|cost|"
    r"kostenstelle|number|no|nr|id|code|card|department|dept|privilege)\b"
)


def words_of(text: str) -> str:
    """In lower case, without accents or punctuation, and with camelCase split."""
    letters = unicodedata.normalize("NFKD", text[:200].replace("ß", "ss"))
    return " ".join(_WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))).lower()


def key_of(text: str) -> str:
    """What two spellings of one heading, or of one status, have in common."""
    return words_of(text).replace(" ", "") or text


@lru_cache(4096)
def kind_of(heading: str) -> str:
    """One of the meanings, one of the kinds above, or "" for a heading that is not known."""
    bare = key_of(re.sub(r"(?<=\w) ?#", " number", _NOTE.sub("", heading[:200])))
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(bare)), "")


def date_order_in(heading: str) -> str:
    """As in "End (DD/MM/YYYY)"."""
    if re.search(r"\b(dd?|tt|jj)[-./]mm?[-./]", heading, re.I):
        return DAY_FIRST
    return MONTH_FIRST if re.search(r"(?<![-./])\bmm?[-./]dd?[-./]", heading, re.I) else ""


def is_about_something_else(heading: str) -> bool:
    return bool(_OTHER_SUBJECT.search(words_of(heading)))


def sounds_like_a_limit(heading: str) -> bool:
    return bool(_LIMIT.search(words_of(heading)))


def is_bookkeeping(heading: str) -> bool:
    return bool(_BOOKKEEPING.search(words_of(heading)))


def is_a_trait(heading: str) -> bool:
    return bool(_TRAIT.search(words_of(heading)))


def is_numbered(heading: str) -> bool:
    return bool(_NUMBERED.search(words_of(heading)))


def explains_leaving(heading: str) -> bool:
    return bool(re.search(r"reason|grund|(termination|leaver|exit) (type|category)", words_of(heading)))


def may_be_secret(heading: str) -> bool:
    return bool(re.search(r"pin|pass|pwd|code|secret|kennwort", words_of(heading)))
