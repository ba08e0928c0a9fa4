"""Commands that import a staff list."""

from voicebooth.link.arguments import Anything, Integer, ListOf, Mapping, Text
from voicebooth.link.registry import command
from voicebooth.rules.person import MAX_PEOPLE
from voicebooth.rules.roles import MANAGERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.clock import SiteClock
    from voicebooth.site.importer import Importer
    from voicebooth.site.people import People

_ROWS = ListOf(Mapping(Anything(), 32), 500)
_PAGE_IDS = 2000


@command(
    "people.stage",
    "Send a page of a staff list: rows with `id`, any fields, and perhaps `pin`. Offset 0 starts an import. "
    "A row's `cards` are two lists: those that the person holds, and those that they are to hold. "
    "A row with `was`, the person as a preview showed them, is refused as `stale` if they have changed.",
    roles=MANAGERS,
    changes=True,
    uses="importer laptop",
    token=Text(64),
    offset=Integer(0, MAX_PEOPLE),
    rows=_ROWS,
)
async def stage(
    importer: "Importer", laptop: str, token: str, offset: int, rows: "list[dict[str, Any]]"
) -> None:
    await importer.stage(token, offset, rows, laptop)


@command(
    "people.import",
    "Apply all the staged rows, or none. Fields that a row leaves out stay as they are.",
    roles=MANAGERS,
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


@command(
    "people.previews",
    "A page of people in ID order, for the preview of an import.",
    roles=MANAGERS,
    returns="`people`, each as the ID, whether they have a duress PIN, and the `was` for `people.stage`; "
    "`damaged` IDs; `next`, to pass as `after`, or empty at the end",
    uses="importer",
    after=Text(64, default=""),
)
async def previews(importer: "Importer", after: str) -> object:
    return await importer.previews(after)


@command(
    "people.try_rows",
    "Try rows as for `people.stage`, and store nothing.",
    roles=MANAGERS,
    returns="`refused`: the reason for each ID that an import would refuse",
    uses="importer",
    rows=_ROWS,
)
async def try_rows(importer: "Importer", rows: "list[dict[str, Any]]") -> object:
    return {"refused": importer.refusals(rows)}


@command(
    "people.erased",
    "A page of the IDs of those who were erased.",
    roles=MANAGERS,
    returns="`ids`, in order; none at the end",
    uses="people",
    after=Text(64, default=""),
)
async def erased(people: "People", after: str) -> object:
    return {"ids": [person_id for person_id in people.erased_ids() if person_id > after][:_PAGE_IDS]}
