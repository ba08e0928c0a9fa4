from copy import deepcopy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.sites import PIN, back_up, damage, damage_voiceprint, on_disk, restore
from voicebooth.errors import BoothError


@pytest.fixture
def backup(rig):
    rig.call("schedules.set", name="always", periods=["daily 00:00-24:00"])
    rig.call("holidays.set", date="12-25")
    rig.call("groups.name_door", door="front")
    rig.call("groups.grant", name="staff", door="front", schedule="always")
    number = rig.add("1", PIN, name="Ann", pin_only=True)
    rig.add("2", PIN, name="Ben", pin_only=True, groups=["staff"])
    rig.add("3", name="Cy")
    rig.booth.voice_editor.enroll("1", b"VOICE", "yes")
    rig.booth.voiceprints.adapt(number, b"VOICE drifted")
    return back_up(rig)


def test_a_new_booth_takes_the_old_ones_place(rig, backup, make_rig):
    new = make_rig(seed=1)
    assert restore(new, backup, replacing=True) == dict.fromkeys("123", "added")
    assert new.call("people.export", id="1") == rig.call("people.export", id="1")
    assert new.enter("1", PIN).admitted and new.enter("2", PIN).admitted
    assert restore(new, backup) == dict.fromkeys("123", "unchanged")


def test_an_old_backup_undoes_no_erasure_or_disabling(rig, backup):
    rig.call("people.erase_voice", id="1")
    rig.call("people.remove", id="2")
    rig.call("people.change", id="3", fields={"enabled": False})
    now = back_up(rig)
    assert restore(rig, backup) == {"1": "unchanged", "2": "kept_erased", "3": "kept_disabled"}
    assert back_up(rig) == now
    assert not on_disk(rig, b"VOICE")


def test_a_different_person_with_the_same_id_is_left_alone(backup, make_rig):
    other = make_rig(seed=1)
    other.add("1", name="Someone else")
    assert restore(other, backup)["1"] == "clash"
    assert not other.call("people.get", id="1")["has_pin"]


def test_a_backup_repairs_damage_and_undoes_no_disabling(rig, backup):
    damage_voiceprint(rig, "1")
    number = rig.call("people.change", id="2", fields={"enabled": False})["number"]
    damage(rig, "people", "2")
    assert restore(rig, backup) == {"1": "updated", "2": "kept_disabled", "3": "unchanged"}
    assert rig.call("people.export", id="1")["voiceprint"]
    assert rig.call("people.get", id="2")["number"] == number


def test_a_newer_format_is_refused(rig, backup):
    with pytest.raises(BoothError, match="another version"):
        restore(rig, [backup[-1] | {"format": 3}])


JUNK = st.sampled_from(
    [None, True, -1, 2**70, 1.5, "", "x", "é", [], [1], {}, {"a": 1}, [1, "0" * 8, None], ...]
)


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_mangled_entry_is_refused_or_leaves_a_working_booth(rig, backup, data):
    entry = holder = deepcopy(data.draw(st.sampled_from(backup)))
    while True:
        place = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[place] and isinstance(holder[place], dict | list) and data.draw(st.integers(0, 4))):
            break
        holder = holder[place]
    if (junk := data.draw(JUNK)) is ...:
        del holder[place]
    else:
        holder[place] = deepcopy(junk)
    try:
        restore(rig, [entry])
    except BoothError as error:
        assert error.code in ("invalid", "newer_format")
    assert [rig.call("people.get", id=one)["id"] for one in "123"] == list("123")
    assert rig.call("schedules.list")["schedules"] and rig.call("groups.list")["groups"]
