"""Every setting, declared once. Validation, the command line, the console and the manual read this."""

from voicebooth.errors import INVALID, BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


class Setting:
    """The default's type is the setting's type. `low` and `high` bound a number, or the length of a text.

    `strictest` stands in for a stored value that is lost, where the default could be laxer than that was.
    """

    def __init__(
        self,
        name: str,
        default: "bool | int | str",
        help: str,
        low: int = 0,
        high: int = 64,
        choices: "tuple[str, ...]" = (),
        secret: bool = False,
        strictest: "bool | int | str | None" = None,
    ) -> None:
        self.name = name
        self.default = default
        self.help = help
        self.low = low
        self.high = high
        self.choices = choices
        self.secret = secret
        self.strictest = default if strictest is None else strictest

    def allowed(self) -> str:
        if self.choices:
            return " or ".join(self.choices)
        if isinstance(self.default, bool):
            return "yes or no"
        if isinstance(self.default, int):
            return f"a whole number from {self.low} to {self.high}"
        return f"one line of {self.low} to {self.high} characters"

    def parse(self, value: object) -> "bool | int | str":
        """Check a value, given either in its own type or as someone would type it."""
        text = str(value) if self.secret else str(value).strip()
        word = text.lower()
        if self.choices:
            if word.replace("-", "_") in self.choices:
                return word.replace("-", "_")
        elif isinstance(self.default, bool):
            if word in _YES + _NO:
                return word in _YES
        elif isinstance(self.default, int):
            digits = 0 < len(text) < 10 and all(digit in "0123456789" for digit in text)
            if digits and self.low <= int(text) <= self.high:
                return int(text)
        elif isinstance(value, str) and self.low <= len(text) <= self.high and _one_line(text):
            return text
        raise BoothError(INVALID, f"{self.name} must be {self.allowed()}.")

    def describe(self) -> "dict[str, Any]":
        return {
            "name": self.name,
            "type": type(self.default).__name__,
            "default": self.default,
            "allowed": self.allowed(),
            "low": self.low,
            "high": self.high,
            "choices": list(self.choices),
            "secret": self.secret,
            "help": self.help,
        }


def _one_line(text: str) -> bool:
    return not any(ord(letter) < 32 or 127 <= ord(letter) < 160 for letter in text)


# fmt: off
SECTIONS = (
    ("Booth", (
        Setting("name", "booth", "What the laptop and the broker call this booth.", low=1, high=32),
        Setting("mode", "pin_and_voice",
                "What a person must give. A card may always stand in for the ID, and the card modes take no "
                "typed ID. With id_and_voice, spliced or cloned speech is enough to get in.",
                choices=("pin_and_voice", "id_and_voice", "card_and_voice", "card_pin_and_voice"),
                strictest="card_pin_and_voice"),
        Setting("adapt", True, "Let voiceprints follow a voice as it drifts, after confident entries.",
                strictest=False),
        Setting("keypad_idle_seconds", 10, "Half-typed input is forgotten after this long.", 3, 60,
                strictest=3),
        Setting("key_beeps", True, "Beep at each key press."),
    )),
    ("Doors", (
        Setting("unlock_seconds", 5, "How long an entry releases the lock.", 1, 60, strictest=1),
        Setting("extra_seconds", 15, "Added to the release and the open time for people with extra time.",
                1, 120, strictest=1),
        Setting("exit_seconds", 5, "How long the lock stays released after the exit button is let go.",
                1, 60),
        Setting("relock_on_opening", True,
                "End a release as soon as the door opens. Turn it off for a bolt that would hit the frame."),
        Setting("held_open_seconds", 30, "A door open for longer raises the held-open alarm.", 5, 3600,
                strictest=5),
        Setting("siren_seconds", 180, "The longest that one alarm drives the alarm output.", 0, 3600,
                strictest=3600),
        Setting("office_hours", "",
                "A schedule during which the door stays unlocked, from the day's first valid entry."),
    )),
    ("Failed tries", (
        Setting("lockout_tries", 3, "Failed tries in a row before an ID must wait.", 1, 10, strictest=1),
        Setting("lockout_seconds", 30, "The first wait. Each further failure doubles it.", 5, 600,
                strictest=600),
        Setting("lockout_max_seconds", 900, "The longest wait for one ID.", 60, 3600,
                strictest=3600),
        Setting("brake_tries", 10, "Recent failed tries, over all IDs, before every try is slowed.", 3, 100,
                strictest=3),
        Setting("brake_seconds", 20, "The pause before each try while the brake is on.", 5, 60,
                strictest=60),
    )),
    ("Enrollment", (
        Setting("consent_text",
                "The booth will keep a voiceprint: numbers that describe your voice, but no recording. It is "
                "used only to let you in. You may ask for a copy, or have it erased, at any time. If unused, "
                "it is erased.",
                "What people agree to before they enroll. It is printed with each enrollment code.", 1, 1500),
    )),
    ("Time and retention", (
        Setting("time_zone", "UTC0",
                "The site's time zone, such as Europe/Berlin or UTC+2. It is kept as a POSIX TZ rule.",
                low=1, strictest=""),
        Setting("time_zone_name", "", "What that zone is called. It is set along with time_zone."),
        Setting("retention_days", 1095, "A voiceprint unused for this long is erased, after notice.",
                30, 36500, strictest=36500),
    )),
    ("Network", (
        Setting("tcp_port", 0, "Serve the admin link on this TCP port. 0 opens no port.", 0, 65535),
        Setting("mqtt_host", "", "The MQTT broker to publish to. Empty makes no connection.", high=253),
        Setting("mqtt_port", 8883, "The broker's port.", 1, 65535),
        Setting("mqtt_user", "", "The user name at the broker."),
        Setting("mqtt_password", "", "The password at the broker.", high=256, secret=True),
        Setting("mqtt_ca_file", "",
                "A PEM file on the Pi with the broker's certificate authority. Empty trusts the system's.",
                high=200, strictest="(lost)"),
    )),
)
# fmt: on

SETTINGS = {setting.name: setting for _, section in SECTIONS for setting in section}

# A manager may change these. The rest take an owner.
MANAGED = [setting.name for setting in dict(SECTIONS)["Doors"]] + [
    "time_zone",
    "time_zone_name",
    "consent_text",
]

MODES_WITHOUT_PIN = ("id_and_voice", "card_and_voice")
CARD_MODES = ("card_and_voice", "card_pin_and_voice")


def defaults() -> "dict[str, Any]":
    return {name: setting.default for name, setting in SETTINGS.items()}


def find(name: str) -> Setting:
    setting = SETTINGS.get(name.strip().lower().replace("-", "_"))
    if setting is None:
        raise BoothError(INVALID, f"There is no setting called {name[:40]!r}.")
    return setting


def parse(changes: "dict[str, Any]") -> "dict[str, Any]":
    """Checked values under their proper names. None asks for the default."""
    values = {}
    for name, value in changes.items():
        setting = find(name)
        values[setting.name] = setting.default if value is None else setting.parse(value)
    return values
