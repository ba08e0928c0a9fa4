"""Commands for people, their PINs and their voiceprints."""

from voicebooth import events
from voicebooth.link.arguments import Anything, Choice, Flag, Integer, ListOf, Mapping, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import EVERYONE, MANAGERS
from voicebooth.site.people import HIGHEST_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.card_editor import CardEditor
    from voicebooth.site.directory import Directory
    from voicebooth.site.editor import Editor
    from voicebooth.site.people import People
    from voicebooth.site.profiles import Profiles
    from voicebooth.site.replica import Replica
    from voicebooth.site.retention import Retention
    from voicebooth.site.voice_editor import VoiceEditor
    from voicebooth.site.voiceprints import Voiceprints

ID = Text(64)
_DETAILS = "the person, as from `people.get`, and `warnings`"


@command(
    "people.add",
    "Add a person. Adding exactly the same person again does nothing.",
    roles=MANAGERS,
    returns=_DETAILS,
    changes=True,
    uses="editor profiles laptop",
    id=ID,
    fields=Mapping(Anything(), 32, default={}),
    pin=Text(64, default=""),
)
async def add(
    editor: "Editor", profiles: "Profiles", laptop: str, id: str, fields: "dict[str, Any]", pin: str
) -> object:
    return profiles.after_change(editor.add(id, fields, pin), laptop)


@command(
    "people.change",
    "Set some of a person's fields. Each counts as an act at the next sync, even if it was so already.",
    roles=MANAGERS,
    returns=_DETAILS,
    changes=True,
    uses="editor profiles laptop",
    id=ID,
    fields=Mapping(Anything(), 32),
)
async def change(
    editor: "Editor", profiles: "Profiles", laptop: str, id: str, fields: "dict[str, Any]"
) -> object:
    return profiles.after_change(editor.change(id, fields), laptop)


@command(
    "people.get",
    "One person.",
    roles=EVERYONE,
    returns="their fields; `state`, whether they can get in or why not; "
    "`cards`, for a manager; `consent` and `consent_at`; `refusal`, why they would be refused now; "
    "`identity`, which no other owner of the ID has; `conflicts`, fields set differently at two booths",
    uses="profiles role",
    id=ID,
)
async def get(profiles: "Profiles", role: str, id: str) -> object:
    return profiles.get(id, with_cards=role in MANAGERS)


@command(
    "people.list",
    "A page of people in ID order: those whose ID, name or groups hold every word of `search`, "
    "and whose `state` is one of `states`, if that is given.",
    roles=EVERYONE,
    returns="`people`, without fields that have their usual value; `damaged` IDs; `next`, to pass as "
    "`after`, or empty at the end; `total`; and the `matches` on all pages",
    uses="directory",
    search=Text(200, default=""),
    after=Text(64, default=""),
    limit=Integer(1, 500, default=200),
    states=ListOf(Choice(*sorted(events.STATES)), len(events.STATES), default=[]),
)
async def list_people(
    directory: "Directory", search: str, after: str, limit: int, states: "list[str]"
) -> object:
    return await directory.page(search, after, limit, states)


@command(
    "people.names",
    "Who the log's numbers stand for.",
    roles=EVERYONE,
    returns="`people`: number to ID and name, without those who were erased",
    uses="directory",
    numbers=ListOf(Integer(0, HIGHEST_NUMBER), 500),
)
async def names(directory: "Directory", numbers: "list[int]") -> object:
    return {"people": await directory.names(numbers)}


@command(
    "people.remove",
    "Erase a person and their voiceprint. Only the ID is kept, so that no backup or booth brings them back.",
    roles=MANAGERS,
    returns="`erased`: whether there was such a person",
    changes=True,
    uses="editor card_editor audit laptop",
    id=ID,
)
async def remove(editor: "Editor", card_editor: "CardEditor", audit: "Audit", laptop: str, id: str) -> object:
    card_editor.remove_all(id)
    number = editor.erase(id)
    if number:
        audit.write(events.PERSON_ERASED, person=number, detail=laptop)
    return {"erased": bool(number)}


@command(
    "people.export",
    "All that is stored of a person, but their PINs' hashes and the log.",
    roles=MANAGERS,
    returns="the person, with `voiceprint` and `adapted_voiceprint` in base64",
    uses="profiles people replica audit laptop",
    id=ID,
)
async def export(
    profiles: "Profiles", people: "People", replica: "Replica", audit: "Audit", laptop: str, id: str
) -> object:
    profile, voiceprints = profiles.get(id, with_cards=True), replica.voiceprints(people.require(id))
    profile.update(voiceprint=voiceprints.get("voiceprint"), adapted_voiceprint=voiceprints.get("adapted"))
    audit.write(events.PERSON_EXPORTED, person=profile["number"], detail=laptop)
    return profile


@command(
    "people.set_pin",
    "Set a person's PIN or duress PIN. An empty one removes it.",
    roles=MANAGERS,
    returns=_DETAILS,
    changes=True,
    uses="editor profiles laptop",
    id=ID,
    pin=Text(64),
    duress=Flag(default=False),
)
async def set_pin(
    editor: "Editor", profiles: "Profiles", laptop: str, id: str, pin: str, duress: bool
) -> object:
    return profiles.after_change(editor.set_pin(id, pin, duress), laptop)


@command(
    "people.erase_voice",
    "Erase a person's voiceprint and the record of their consent.",
    roles=MANAGERS,
    returns=_DETAILS,
    changes=True,
    uses="voice_editor people profiles audit laptop",
    id=ID,
)
async def erase_voice(
    voice_editor: "VoiceEditor", people: "People", profiles: "Profiles", audit: "Audit", laptop: str, id: str
) -> object:
    person = people.require_to_change(id)
    voice_editor.erase(person)
    audit.write(events.VOICEPRINT_ERASED, person=person.number, detail=laptop + ": voiceprint, consent")
    return dict(profiles.get(id), warnings=[])


@command(
    "people.reset_voice",
    "Put a voiceprint back as it was enrolled.",
    roles=MANAGERS,
    returns=_DETAILS,
    changes=True,
    uses="voiceprints people profiles audit laptop",
    id=ID,
)
async def reset_voice(
    voiceprints: "Voiceprints", people: "People", profiles: "Profiles", audit: "Audit", laptop: str, id: str
) -> object:
    number = people.require(id).number
    voiceprints.reset(number)
    audit.write(events.VOICEPRINT_RESET, person=number, detail=laptop + ": adapted voiceprint")
    return dict(profiles.get(id), warnings=[])


@command(
    "retention.list",
    "Whose unused voiceprints are about to be erased.",
    roles=EVERYONE,
    returns="`days`, the setting; `notices`, each with `id`, `name` and `days_left`",
    uses="retention settings",
)
async def list_notices(retention: "Retention", settings: "dict[str, Any]") -> object:
    return {"days": settings["retention_days"], "notices": retention.notices()}
