"""Commands for the booth's clock."""

from voicebooth import events
from voicebooth.link.arguments import Integer
from voicebooth.link.registry import command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.audit import Audit
    from voicebooth.site.clock import SiteClock

_CLOCK = "`time` (Unix), `local`, `time_zone`, `trusted`, `source`, `battery` and `warnings`"


@command("clock.get", "The booth's time, and what vouches for it.", returns=_CLOCK, uses="clock")
async def get(clock: "SiteClock") -> object:
    return dict(clock.describe(), warnings=clock.warnings())


@command(
    "clock.set",
    "Set the clock to a Unix time. It is then trusted until the booth restarts.",
    returns=_CLOCK,
    changes=True,
    uses="clock audit laptop",
    time=Integer(0, 1 << 40),
)
async def set_clock(clock: "SiteClock", audit: "Audit", laptop: str, time: int) -> object:
    moved = time - clock.reading()
    clock.set(time)
    audit.write(events.CLOCK_SET, detail=f"{laptop}: moved by {moved} s")
    return await get(clock)
