"""How the booth stands, and its settings."""

from voicebooth import settings
from voicebooth.link.arguments import Anything, Mapping
from voicebooth.link.registry import Request, command
from voicebooth.site.people import NOTICES

HIDDEN = "********"
_SETTINGS = "each setting's value by name; a secret one that is set reads as asterisks"


@command(
    "status",
    "How the booth stands.",
    returns="`name`, `mode`, `vocabulary`, `uptime`, `activity`, `door`, `alarms`, `brake`, "
    "`people`, `enrolled`, `retention_notices` (0 if `retention.list` is sure to be empty), `clock`, "
    "`tcp` (`port`, `fault`), and `laptop`: the caller's name",
)
async def status(request: Request) -> object:
    facts = request.booth.status()
    facts["retention_notices"] = request.booth.store.count(NOTICES)
    facts["tcp"] = {"port": request.link.tcp.port, "fault": request.link.tcp.fault}
    facts["laptop"] = request.laptop
    return facts


@command("settings.get", "All settings.", returns=_SETTINGS)
async def get_settings(request: Request) -> object:
    values = request.booth.settings.items()
    return {name: HIDDEN if value and settings.find(name).secret else value for name, value in values}


@command(
    "settings.set",
    "Change settings, all or none. Null restores a default.",
    returns=_SETTINGS,
    changes=True,
    values=Mapping(Anything(), 100),
)
async def set_settings(request: Request, values: "dict[str, object]") -> object:
    # A form that sends back all that it was given must not overwrite a secret with its mask.
    changes = {
        name: value for name, value in values.items() if not (value == HIDDEN and settings.find(name).secret)
    }
    port = settings.parse(changes).get("tcp_port")
    if port:
        await request.link.tcp.check(port)
    request.booth.change_settings(changes, by=request.laptop)
    # Closing is left to the link's upkeep, so that this reply can still leave by the port.
    if port:
        await request.link.tcp.follow_setting()
    return await get_settings(request)
