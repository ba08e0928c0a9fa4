"""Commands for people, their PINs and their voiceprints."""

import asyncio

from voicebooth import events
from voicebooth.link.arguments import Anything, Flag, Integer, ListOf, Mapping, Text
from voicebooth.link.registry import Request, command
from voicebooth.rules import merge
from voicebooth.rules.person import MAX_PEOPLE, TIME_LIMITS, voice_digest
from voicebooth.site.people import HIGHEST_NUMBER, NOTICES
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONGEST_PASS_HOURS = 90 * 24
ID = Text(64)
_DETAILS = "the person, as from `people.get`, and `warnings`"


def _details(request: Request, person_id: str) -> "dict[str, Any]":
    site = request.booth.site
    person = site.people.require(person_id)
    has_voice = bool(voice_digest(person.record))
    _, consent, time = merge.values(person.record["voice"])["print"] if has_voice else ("", "", 0)
    details = person.summary(site.store.has(NOTICES, person.id))
    details.update(consent=consent, consent_at=time, enrolled_at=time, refusal=site.refusal(person))
    details.update(adapted=bool(site.shelf.adapted(person.number)))
    details.update(enrolled_elsewhere=has_voice and not person.held)
    return details


def _done(request: Request, person_id: str, kind: str, what: "list[str]") -> "dict[str, Any]":
    """Log which things changed, never their values, and answer with the person as they now are."""
    details = _details(request, person_id)
    if what:
        request.booth.record(kind, person=details["number"], detail=f"{request.laptop}: {', '.join(what)}")
    warnings = request.booth.site.clock.warnings() if any(name in TIME_LIMITS for name in what) else []
    if "groups" in what and details["refusal"] == "not_granted":
        warnings.append(f"No group of {person_id} may use this door, so they will be refused here.")
    details["warnings"] = warnings
    return details


@command(
    "people.add",
    "Add a person. Adding exactly the same person again does nothing.",
    returns=_DETAILS,
    changes=True,
    id=ID,
    fields=Mapping(Anything(), 32, default={}),
    pin=Text(64, default=""),
)
async def add(request: Request, id: str, fields: "dict[str, Any]", pin: str) -> object:
    return _done(request, id, events.PERSON_ADDED, request.booth.site.editor.add(id, fields, pin))


@command(
    "people.change",
    "Change some of a person's fields.",
    returns=_DETAILS,
    changes=True,
    id=ID,
    fields=Mapping(Anything(), 32),
)
async def change(request: Request, id: str, fields: "dict[str, Any]") -> object:
    changed = request.booth.site.editor.change(id, fields)
    what = ["disabled" if name == "enabled" and not fields[name] else name for name in changed]
    return _done(request, id, events.PERSON_CHANGED, what)


@command(
    "people.get",
    "One person.",
    returns="their fields and state; `consent` and `consent_at`; `refusal`, why they would be refused now",
    id=ID,
)
async def get(request: Request, id: str) -> object:
    return _details(request, id)


@command(
    "people.list",
    "A page of people in ID order: those whose ID, name or groups hold every word of `search`.",
    returns="`people`, without fields that have their usual value; `damaged` IDs; `next`, to pass as "
    "`after`, or empty at the end; `total`",
    search=Text(200, default=""),
    after=Text(64, default=""),
    limit=Integer(1, 500, default=200),
)
async def list_people(request: Request, search: str, after: str, limit: int) -> object:
    return await request.booth.site.directory.page(search, after, limit)


@command(
    "people.names",
    "Who the log's numbers stand for.",
    returns="`people`: number to ID and name, without those who were erased",
    numbers=ListOf(Integer(0, HIGHEST_NUMBER), 500),
)
async def names(request: Request, numbers: "list[int]") -> object:
    people, found = request.booth.site.people, {}
    for number in numbers:
        person_id = people.id_of(number)
        try:
            person = people.find(person_id or "")
        except DamagedRecord:
            person = None
        if person_id:
            found[str(number)] = [person_id, person.name if person else ""]
            if len(found) % 32 == 0:
                await asyncio.sleep(0)
    return {"people": found}


@command(
    "people.remove",
    "Erase a person and their voiceprint. Only the ID is kept, so that no backup or booth brings them back.",
    returns="`erased`: whether there was such a person",
    changes=True,
    id=ID,
)
async def remove(request: Request, id: str) -> object:
    number = request.booth.site.editor.erase(id)
    if number:
        request.booth.record(events.PERSON_ERASED, person=number, detail=request.laptop)
    return {"erased": bool(number)}


@command(
    "people.export",
    "All that is stored of a person, but their PINs' hashes and the log.",
    returns="the person, with `voiceprint` and `adapted_voiceprint` in base64",
    id=ID,
)
async def export(request: Request, id: str) -> object:
    site = request.booth.site
    details, voiceprints = _details(request, id), site.replica.voiceprints(site.people.require(id))
    details.update(voiceprint=voiceprints.get("voiceprint"), adapted_voiceprint=voiceprints.get("adapted"))
    request.booth.record(events.PERSON_EXPORTED, person=details["number"], detail=request.laptop)
    return details


@command(
    "people.set_pin",
    "Set a person's PIN or duress PIN. An empty one removes it.",
    returns=_DETAILS,
    changes=True,
    id=ID,
    pin=Text(64),
    duress=Flag(default=False),
)
async def set_pin(request: Request, id: str, pin: str, duress: bool) -> object:
    request.booth.site.editor.set_pin(id, pin, duress)
    return _done(request, id, events.PERSON_CHANGED, ["duress_pin" if duress else "pin"])


@command(
    "people.pass",
    "Let a person in by PIN alone for some hours from now. 0 ends the pass.",
    returns=_DETAILS,
    changes=True,
    id=ID,
    hours=Integer(0, LONGEST_PASS_HOURS),
)
async def give_pass(request: Request, id: str, hours: int) -> object:
    request.booth.site.editor.give_pass(id, hours)
    return _done(request, id, events.PERSON_CHANGED, ["pass" if hours else "pass ended"])


@command(
    "people.erase_voice",
    "Erase a person's voiceprint and the record of their consent.",
    returns=_DETAILS,
    changes=True,
    id=ID,
)
async def erase_voice(request: Request, id: str) -> object:
    site = request.booth.site
    site.shelf.erase(site.people.require(id))
    return _done(request, id, events.VOICEPRINT_ERASED, ["voiceprint", "consent"])


@command(
    "people.reset_voice", "Put a voiceprint back as it was enrolled.", returns=_DETAILS, changes=True, id=ID
)
async def reset_voice(request: Request, id: str) -> object:
    site = request.booth.site
    site.shelf.reset(site.people.require(id).number)
    return _done(request, id, events.VOICEPRINT_RESET, ["adapted voiceprint"])


@command(
    "people.stage",
    "Send a page of a roster: rows with `id`, any fields, and perhaps `pin`. Offset 0 starts an import.",
    changes=True,
    token=Text(64),
    offset=Integer(0, MAX_PEOPLE),
    rows=ListOf(Mapping(Anything(), 32), 500),
)
async def stage(request: Request, token: str, offset: int, rows: "list[dict[str, Any]]") -> None:
    await request.booth.site.importer.stage(token, offset, rows)


@command(
    "people.import",
    "Apply all the staged rows, or none. Fields that a row leaves out stay as they are.",
    returns="counts of people `added`, `changed` and `unchanged`; `warnings`",
    changes=True,
    token=Text(64),
    count=Integer(0, MAX_PEOPLE),
)
async def import_staged(request: Request, token: str, count: int) -> object:
    site = request.booth.site
    done = await site.importer.commit(token, count)
    result: dict[str, Any] = dict(done.counts)
    detail = f"{request.laptop}: {result['added']} added, {result['changed']} changed"
    request.booth.record(events.PEOPLE_IMPORTED, detail=detail)
    result["warnings"] = site.clock.warnings() if done.limits_time else []
    return result


@command(
    "retention.list",
    "Whose unused voiceprints are about to be erased.",
    returns="`days`, the setting; `notices`, each with `id`, `name` and `days_left`",
)
async def list_notices(request: Request) -> object:
    return {
        "days": request.booth.settings["retention_days"],
        "notices": request.booth.site.retention.notices(),
    }
