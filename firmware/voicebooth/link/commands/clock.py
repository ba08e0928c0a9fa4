"""Commands for the booth's clock."""

from voicebooth import events
from voicebooth.link.arguments import Flag, Integer
from voicebooth.link.registry import command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.doors.alarms import Alarms
    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock

_CLOCK = (
    "`time` (Unix), `local`, `time_zone`, `time_zone_name`, `trusted`, `source`, `battery`, `warnings`, "
    "and the `earliest` that it can be, by what the booth has seen"
)


@command("clock.get", "The booth's time, and what vouches for it.", returns=_CLOCK, uses="clock")
async def get(clock: "SiteClock") -> object:
    return dict(clock.describe(), warnings=clock.warnings())


@command(
    "clock.set",
    "Set the clock to a Unix time. It is then trusted until the booth restarts. "
    "Going over an hour before `earliest` takes `turn_back`.",
    returns=_CLOCK,
    changes=True,
    uses="clock alarms audit laptop",
    time=Integer(0, 1 << 40),
    turn_back=Flag(default=False),
)
async def set_clock(
    clock: "SiteClock", alarms: "Alarms", audit: "Audit", laptop: str, time: int, turn_back: bool
) -> object:
    moved = time - clock.reading()
    clock.set(time, turn_back)
    audit.write(events.CLOCK_SET, detail=f"{laptop}: moved by {moved} s")
    alarms.set("clock", bool(clock.doubt()), clock.doubt())
    return await get(clock)
