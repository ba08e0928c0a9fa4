"""Commands for the one-time codes with which people enroll themselves."""

from voicebooth.link.arguments import Flag, Integer, ListOf, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import FRONT_DESK, MANAGERS, demand
from voicebooth.site.enrollment_codes import LONGEST_DAYS, has_way_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.enrollment_codes import EnrollmentCodes
    from voicebooth.site.people import People

PAGE_IDS = 100
_IDS = ListOf(Text(64), PAGE_IDS)


@command(
    "codes.issue",
    "Give people enrollment codes, in place of any earlier ones unless `renew` is off. For those who have a "
    "voiceprint or a pass, or are PIN-only, that takes `replace`, which reception may not give.",
    roles=FRONT_DESK,
    returns="`codes`, each with `id`, `name` and the `code`, which is never shown again; `skipped`, by ID: "
    "disabled, expired, has_way_in or has_code; `until`; the `consent` text and its `consent_mark`",
    changes=True,
    uses="enrollment_codes laptop role",
    ids=_IDS,
    hours=Integer(1, LONGEST_DAYS * 24),
    replace=Flag(default=False),
    renew=Flag(default=True),
)
async def issue(
    codes: "EnrollmentCodes", laptop: str, role: str, ids: "list[str]", hours: int, replace: bool, renew: bool
) -> object:
    if replace:
        demand(role, MANAGERS, "Replacing a voiceprint or a PIN")
    return codes.issue(ids, hours, replace, renew, laptop)


@command(
    "codes.cancel",
    "End people's enrollment codes. Reception may end only such as it could issue.",
    roles=FRONT_DESK,
    returns="`cancelled`: the IDs that had one",
    changes=True,
    uses="enrollment_codes people laptop role",
    ids=_IDS,
)
async def cancel(
    codes: "EnrollmentCodes", people: "People", laptop: str, role: str, ids: "list[str]"
) -> object:
    if any(has_way_in(people.require_to_change(person_id)) for person_id in ids):
        demand(role, MANAGERS, "The code of someone who has a voiceprint or enters by PIN")
    return {"cancelled": codes.cancel(ids, laptop)}
