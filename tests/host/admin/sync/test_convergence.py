"""Random histories on three whole booths, with syncs that break off anywhere."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigs.virtual_booth import Rig
from tests.sites import RigClient, actions, sync
from voicebooth.errors import BoothError
from voicebooth.rules.person import voice_digest

DOORS = ["a", "b", "c"]
IDS = ["1", "2"]
ACTS = [
    "add",
    "join",
    "disable",
    "enable",
    "remove",
    "enroll",
    "erase_voice",
    "grant",
    "revoke",
    "sync",
    "sync",
]
STEPS = st.tuples(st.sampled_from(ACTS), st.integers(0, 2), st.sampled_from(IDS), st.integers(0, 29))


def perform(booths, what, where, person_id, number):
    booth, group = booths[where], "xy"[number % 2]
    if what == "sync":
        booth.calls_left = number
        sync(*booths)
        booth.calls_left = float("inf")
    elif what == "add":
        booth.call("people.add", id=person_id, fields={"groups": [group]})
    elif what == "join":
        booth.call("people.change", id=person_id, fields={"groups": [group]})
    elif what in ("disable", "enable"):
        booth.call("people.change", id=person_id, fields={"enabled": what == "enable"})
    elif what == "enroll":
        booth.site.voice_editor.enroll(person_id, b"voice %d" % number, "yes")
    elif what in ("grant", "revoke"):
        booth.call("groups." + what, name=group, door=DOORS[number % 3])
    else:
        booth.call("people." + what, id=person_id)


def check_person(booths, person_id):
    copies = {booth: person for booth in booths if (person := booth.site.people.find(person_id))}
    for booth, person in copies.items():
        assert person.record == next(iter(copies.values())).record
        assert bool(booth.voiceprint(person_id)) == bool(person.voiceprint_digest)
        doors = [booth.site.groups.get(group) for group in person.groups]
        voices = {other.voiceprint(person_id) for other in booths} - {None}
        assert len(voices) == bool(voice_digest(person.record)), (
            "a voiceprint was lost, or outlived its erasure"
        )
        for other in booths:
            granted = any(one.get(other.name) is not None for one in doors)
            assert (other.why(person_id) == "") == (granted and person.enabled)
            assert not (granted and voices) or other.voiceprint(person_id) in voices


@pytest.mark.slow
@settings(max_examples=max(100, settings().max_examples))
@given(history=st.lists(STEPS, min_size=8, max_size=30))
def test_one_whole_sync_brings_every_booth_into_agreement(booth_identity, history):
    booths = [RigClient(Rig(booth_identity, seed=seed), door) for seed, door in enumerate(DOORS)]
    try:
        for group, door in ["xa", "xb", "yb", "yc"]:
            booths[0].call("groups.grant", name=group, door=door)
        booths[0].call("people.add", id="1", fields={"groups": ["x"]})
        booths[0].site.voice_editor.enroll("1", b"first", "yes")
        sync(*booths)
        for step in history:
            try:
                perform(booths, *step)
            except BoothError as error:
                assert error.code in ("not_found", "conflict")
        assert not sync(*booths, same_person=IDS).conflicts
        assert not actions(sync(*booths))
        assert all(booth.site.groups.all() == booths[0].site.groups.all() for booth in booths)
        for person_id in IDS:
            check_person(booths, person_id)
    finally:
        for booth in booths:
            booth.rig.close()
