"""Commands that import a staff list."""

from voicebooth.link.arguments import Anything, Integer, ListOf, Mapping, Text
from voicebooth.link.registry import command
from voicebooth.rules.person import MAX_PEOPLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.clock import SiteClock
    from voicebooth.site.importer import Importer


@command(
    "people.stage",
    "Send a page of a roster: rows with `id`, any fields, and perhaps `pin`. Offset 0 starts an import.",
    changes=True,
    uses="importer",
    token=Text(64),
    offset=Integer(0, MAX_PEOPLE),
    rows=ListOf(Mapping(Anything(), 32), 500),
)
async def stage(importer: "Importer", token: str, offset: int, rows: "list[dict[str, Any]]") -> None:
    await importer.stage(token, offset, rows)


@command(
    "people.import",
    "Apply all the staged rows, or none. Fields that a row leaves out stay as they are.",
    returns="counts of people `added`, `changed` and `unchanged`; `warnings`",
    changes=True,
    uses="importer clock laptop",
    token=Text(64),
    count=Integer(0, MAX_PEOPLE),
)
async def import_staged(
    importer: "Importer", clock: "SiteClock", laptop: str, token: str, count: int
) -> object:
    done = await importer.commit(token, count, laptop)
    return dict(done.counts, warnings=clock.warnings() if done.limits_time else [])
