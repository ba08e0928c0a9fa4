"""How the booth stands, and its settings."""

from voicebooth import __version__
from voicebooth.link.arguments import Anything, Mapping
from voicebooth.link.registry import command
from voicebooth.rules.roles import EVERYONE, MANAGERS, OWNERS, demand
from voicebooth.settings import MANAGED, find, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.doors.alarms import Alarms
    from voicebooth.doors.operator import DoorOperator
    from voicebooth.entry.calibrating import Calibrating
    from voicebooth.entry.lockout import Lockout
    from voicebooth.entry.reception import Reception
    from voicebooth.link.tcp import TcpPort
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.integrity import Integrity
    from voicebooth.site.notices import Notices
    from voicebooth.site.people import People
    from voicebooth.site.standings import Standings
    from voicebooth.site.stored_settings import StoredSettings
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.ticks import Uptime

_COUNTING_MS = 1000  # a lockdown may be waiting its turn
HIDDEN = "********"
_SETTINGS = "each setting's value by name; a secret one that is set reads as asterisks"


@command(
    "status",
    "How the booth stands.",
    roles=EVERYONE,
    returns="`name`, `version`, `mode`, `vocabulary`, `uptime`, `activity`, `door`, `alarms`, `brake`, "
    "`people`, `enrolled`, `states` (how many are in each, and perhaps some `uncounted` as yet), "
    "`retention_notices` (0 if `retention.list` is sure to be empty), `clock`, "
    "`damaged` (the first few records known to be, as from `storage.check`), "
    "`voice_check` (`model`, `model_fault`, `measuring`, `strangers_admitted`, `close_voices`, "
    "`narrow_microphone`, the first few `pairs` who pass as each other, `pair_count`), "
    "`tcp` (`port`, `fault`), and the caller's `laptop` name and `role`",
    uses="settings vocabulary uptime reception door_operator alarms lockout people voiceprints notices "
    "standings integrity calibrating clock link.tcp laptop role",
)
async def status(
    settings: "dict[str, Any]",
    vocabulary: "SiteVocabulary",
    uptime: "Uptime",
    reception: "Reception",
    door_operator: "DoorOperator",
    alarms: "Alarms",
    lockout: "Lockout",
    people: "People",
    voiceprints: "Voiceprints",
    notices: "Notices",
    standings: "Standings",
    integrity: "Integrity",
    calibrating: "Calibrating",
    clock: "SiteClock",
    tcp: "TcpPort",
    laptop: str,
    role: str,
) -> object:
    states = await standings.counts(_COUNTING_MS)
    return {
        "name": settings["name"],
        "version": __version__,
        "mode": settings["mode"],
        "vocabulary": vocabulary.current.name,
        "uptime": uptime.seconds(),
        "activity": reception.activity,
        "door": door_operator.status(),
        "alarms": alarms.listing(),
        "brake": lockout.braking(),
        "people": people.count(),
        "enrolled": len(voiceprints.numbers()),
        "states": states,
        "retention_notices": notices.count(),
        "damaged": integrity.known_damage(),
        "voice_check": calibrating.findings(),
        "clock": clock.describe(),
        "tcp": {"port": tcp.port, "fault": tcp.fault},
        "laptop": laptop,
        "role": role,
    }


@command("settings.get", "All settings.", roles=EVERYONE, returns=_SETTINGS, uses="settings")
async def get_settings(settings: "dict[str, Any]") -> object:
    return {name: HIDDEN if value and find(name).secret else value for name, value in settings.items()}


@command(
    "settings.set",
    "Change settings, all or none. Null restores a default. A manager has doors, consent and time zone.",
    roles=MANAGERS,
    returns=_SETTINGS,
    changes=True,
    uses="stored_settings settings link.tcp laptop role",
    values=Mapping(Anything(), 100),
)
async def set_settings(
    stored_settings: "StoredSettings",
    settings: "dict[str, Any]",
    tcp: "TcpPort",
    laptop: str,
    role: str,
    values: "dict[str, object]",
) -> object:
    changes = {name: value for name, value in values.items() if not (value == HIDDEN and find(name).secret)}
    checked = parse(changes)
    for name in checked:
        if name not in MANAGED:
            demand(role, OWNERS, f"Changing {name}")
    port = checked.get("tcp_port")
    if port:
        await tcp.check(port)
    stored_settings.change(changes, by=laptop)
    # Closing is left to the link's upkeep, so that this reply can still leave by the port.
    if port:
        await tcp.follow_setting()
    return await get_settings(settings)
