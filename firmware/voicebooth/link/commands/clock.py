"""Commands for the booth's clock."""

from voicebooth import events
from voicebooth.link.arguments import Flag, Integer
from voicebooth.link.registry import command
from voicebooth.rules.roles import EVERYONE, MANAGERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.doors.alarms import Alarms
    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock
    from voicebooth.site.passes import Passes
    from voicebooth.ticks import Uptime

_CLOCK = (
    "`time` (Unix), `local`, `time_zone`, `time_zone_name`, `trusted`, `source`, `battery`, `warnings`, "
    "and the `earliest` that it can be, by what the booth has seen"
)


@command(
    "clock.get", "The booth's time, and what vouches for it.", roles=EVERYONE, returns=_CLOCK, uses="clock"
)
async def get(clock: "SiteClock") -> object:
    return dict(clock.describe(), warnings=clock.warnings())


@command(
    "clock.set",
    "Set the clock to a Unix time. It is then trusted until the booth restarts. "
    "Going over an hour before `earliest` takes `turn_back`.",
    roles=MANAGERS,
    returns=_CLOCK,
    changes=True,
    uses="clock passes uptime alarms audit laptop",
    time=Integer(0, 1 << 40),
    turn_back=Flag(default=False),
)
async def set_clock(
    clock: "SiteClock",
    passes: "Passes",
    uptime: "Uptime",
    alarms: "Alarms",
    audit: "Audit",
    laptop: str,
    time: int,
    turn_back: bool,
) -> object:
    moved, began = time - clock.reading(), uptime.seconds()
    ended = await passes.end_those_given_after(time, laptop) if clock.check_change(time, turn_back) else []
    clock.set(time + uptime.seconds() - began)
    audit.write(events.CLOCK_SET, detail=f"{laptop}: moved by {moved} s")
    alarms.set("clock", bool(clock.doubt()), clock.doubt())
    warnings = clock.warnings()
    if ended:
        some = ", ".join(ended[:20]) + " and others" * (len(ended) > 20)
        warnings.append(
            f"Passes given while the clock was ahead are ended. Give them again if need be: {some}."
        )
    return dict(clock.describe(), warnings=warnings)
