"""What the admin is told where booths disagree."""

from collections.abc import Iterator

from voicebooth.rules import merge
from voicebooth.rules.card_owners import CONTESTED, owner_ids
from voicebooth.rules.person import AT_THE_KEYPAD, BY_CODE, GROUP, Person
from voicebooth.rules.shared_rules import REMOVED, schedules_of, settled
from voicebooth_host.admin.sync.copies import Copies, distinct
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.client.operations.sync import Record

NOUNS = {
    "keys": "PIN key",
    "schedules": "schedule",
    "holidays": "holiday",
    "groups": "group",
    "people": "ID",
    "cards": "card",
}
_APART = "was changed differently at two booths, neither knowing of the other."
_AGAIN = "To decide otherwise, set it again after this sync."


def _new_conflicts(joined: Record, copies: Copies) -> list[str]:
    """The fields in conflict of which some booth has not heard yet."""
    known = [merge.versions(record) for record in distinct(copies.values()) if record != joined]
    return sorted(
        field
        for field, values in (merge.versions(joined) if known else {}).items()
        if len(values) > 1 and any(versions.get(field) != values for versions in known)
    )


def of_person(person: Person, copies: Copies) -> Iterator[str]:
    who = f"{person.id} {person.name}".strip()
    for field in _new_conflicts(person.record, copies):
        if field == "code":
            holds = "The later one holds." if person.code_until else "None works any more."
            yield f"{who} had an enrollment code issued, used or ended at two booths. {holds}"
            continue
        yield f"{who} {_APART} {_what_holds(person, field)} {_AGAIN}"
    voices = {booth: record["voice"] for booth, record in copies.items() if "voice" in record}
    if _new_conflicts(person.record.get("voice", {}), voices):
        if any(one[1].startswith(AT_THE_KEYPAD) for one in merge.versions(person.record["voice"])["print"]):
            yield (
                f"{who} was enrolled at two booths, with a code at one or both. An admin's holds, or "
                "else the first. Check that both were this person, and if in doubt give them a new PIN."
            )
        else:
            yield f"{who} was enrolled at two booths. The later voiceprint holds."


def _what_holds(person: Person, field: str) -> str:
    if field.startswith(GROUP):
        return f"They stay out of the group {field.removeprefix(GROUP)}."
    return {
        "name": "The later name holds.",
        "enabled": "They stay disabled.",
        "pin_only": "They are not PIN-only.",
        "extra_time": "They have no extra time.",
        "valid_from": f"The later start holds, {person.valid_from}.",
        "valid_until": f"The earlier end holds, {person.valid_until}.",
        "schedule": f"They may enter only within {' and '.join(person.schedules)}.",
        "groups": "They are only in the groups that both gave them.",
        "pass": "The pass holds only while both would." if person.pass_until else "They have no pass.",
        "pin": _which_pin(person),
        "duress_pin": "The later duress PIN holds." if person.duress_pin else "They have no duress PIN.",
    }[field]


def _which_pin(person: Person) -> str:
    if not person.pin:
        return "They have no PIN."
    if person.pin.endswith(BY_CODE):
        return "The PIN that was chosen first holds."
    by_code = any(one.endswith(BY_CODE) for one in merge.versions(person.record)["pin"])
    return "The PIN that an admin set holds." if by_code else "The later PIN holds."


def of_rule(kind: str, key: str, joined: Record, copies: Copies) -> Iterator[str]:
    rule = settled(kind, joined)
    for field in _new_conflicts(joined, copies):
        if field == REMOVED:
            holds = "It stays a holiday." if kind == "holidays" else "It stays removed."
        elif not rule or kind == "holidays":
            continue
        elif kind == "groups":
            hours = " and ".join(schedules_of(rule[field] or ""))
            holds = f"It may use {field} only within {hours}." if hours else f"It may not use {field}."
        else:
            holds = "Only the hours in both hold." if field == "periods" else "It is closed on holidays."
        yield f"The {NOUNS[kind]} {key} {_APART} {holds} {_AGAIN}"


def of_card(card: str, joined: Record, copies: Copies) -> Iterator[str]:
    standing = settled("cards", joined)
    if _new_conflicts(joined, copies) and standing["state"] != CONTESTED:
        yield f"The card {card} {_APART} It stays {standing['state']}. {_AGAIN}"


def of_contested(card: str, record: Record) -> Iterator[str]:
    standing = settled("cards", record)
    if standing.get("state") == CONTESTED:
        ids = " and ".join(owner_ids(standing))
        yield (
            f"The card {card} was given to two people at two booths (ID {ids}), "
            f"so it admits neither. Say whose it is with `voicebooth people add-card ID {card}`."
        )


def of_owners(places: dict[Person, list[SiteBooth]]) -> str:
    person_id = next(iter(places)).id
    who = " and ".join(
        f"{person.name or 'someone with no name'} at {booths[0].name if booths else 'a booth that is gone'}"
        for person, booths in sorted(places.items(), key=lambda place: [one.name for one in place[1]])
    )
    return (
        f"The ID {person_id} belongs to {who}, who were added apart. If they are one person, run "
        f"`voicebooth sync --same-person {person_id}`. If not, remove the ID at one booth, which erases only "
        "the person there, and add that person under another ID."
    )


def of_blind_erasure(person_id: str, erased: Record, copies: Copies) -> Iterator[str]:
    """Version 0.1.0, or a booth that could not read the record, did not note whom it erased."""
    hit = [
        one for one in copies.values() if merge.is_live(one) and one.get("erasures") != erased.get("erasures")
    ]
    if hit:
        name = Person(person_id, 0, hit[0]).name
        where = [booth.name for booth, one in copies.items() if one.get("erasures") != hit[0].get("erasures")]
        yield (
            f"The ID {person_id} was removed{' at ' + where[0] if where else ''} with no note of whose "
            f"it was. That erases {name or 'its owner'} at every booth."
        )
