"""Entries from the first key to the relay, with real speech where a voice is needed."""

import statistics

import numpy as np
import pytest

from voicebooth.speech import vocabulary


def test_the_right_person_is_let_in_and_the_lock_is_released_before_the_thanks(enrolled, george):
    visit = enrolled.enter("0042", "2917", george)
    assert visit.admitted and visit.announcements == ["verified"]
    enrolled.wait(10)
    [(released_at, length)] = enrolled.pulses()
    assert released_at < enrolled.room.spoken[-1][0] and 4950 <= length <= 5000
    [event] = enrolled.events("admitted")
    assert event["person"] == enrolled.call("people.get", id="0042")["number"]
    assert event["details"]["score"] > 0


def test_every_refusal_looks_and_sounds_alike(enrolled, george, stranger):
    enrolled.add("7", "4917", pin_only=True)
    enrolled.add("8", "4917", pin_only=True, enabled=False)
    enrolled.add("9", "4917")
    enrolled.add("10")
    tries = {
        "unknown_id": ("42", "2917", george),
        "wrong_pin": ("0042", "2918", george),
        "voice_mismatch": ("0042", "2917", stranger),
        "disabled": ("8", "4917", george),
        "not_enrolled": ("9", "4917", george),
        "no_pin": ("10", "4917", george),
    }
    for reason, keys_and_voice in [*tries.items(), ("wrong_pin", ("7", "4918", george))]:
        visit = enrolled.enter(*keys_and_voice)
        assert (visit.reason, len(visit.phrases), visit.announcements) == (reason, 3, ["not_verified"])
    assert enrolled.pulses() == [] and enrolled.pulses("alarm") == []


def slow_down(rig, read_ms, sync_ms):
    disk, read, sync = rig.board.disk, rig.board.disk.read, rig.board.disk.sync
    disk.read = lambda *where: rig.stall(read_ms / 1000) or read(*where)

    def slow_sync(paths):
        # Housekeeping flushes by the clock, whoever is at the door, and would land on some tries by chance.
        if not rig.is_keeping_house():
            rig.stall(len(paths) * sync_ms / 1000)
        sync(paths)

    disk.sync = slow_sync


@pytest.mark.parametrize(("read_ms", "sync_ms"), [(0, 0), (5, 10), (11, 30), (13, 25), (20, 5)])
def test_the_same_sound_gets_the_same_answers_at_the_same_moments(enrolled, stranger, read_ms, sync_ms):
    """On a slow card with a full cohort, at a person's first try since the start and at their next."""
    site = enrolled.booth
    voiceprint = site.voiceprints.enrolled(site.people.require("0042").number)
    for person_id in map(str, range(100, 120)):
        enrolled.add(person_id, "2917")
        site.voice_editor.enroll(person_id, voiceprint, "yes")
    enrolled.call("people.set_pin", id="0042", pin="8352", duress=True)
    enrolled.add("7", "4917", pin_only=True)
    enrolled.add("8", "4917")
    enrolled.board.random = lambda count: bytes(count)
    enrolled.restart()
    enrolled.wait(30)  # like housekeeping, calibration would land on some tries by chance
    slow_down(enrolled, read_ms, sync_ms)
    phrase = stranger(["zero", "two", "four", "six"])
    tries = [("42", "2917"), ("0042", "1"), ("0042", "2917"), ("0042", "2917"), ("0042", "8352")]
    tries += [("110", "2917"), ("7", "1"), ("8", "4917"), ("43", "1")]
    for sound in (phrase, np.clip(phrase * 100, -1, 1)):
        heard = []
        for keys in tries:
            enrolled.call("lockouts.clear")
            enrolled.wait(6)
            heard.append(enrolled.enter(*keys, lambda words, sound=sound: sound).heard)
        assert heard == heard[:1] * len(tries)


def test_the_time_to_look_a_card_up_does_not_show_whether_it_is_known(staffed):
    for card in ("1:1", "1:2"):
        staffed.call("cards.give", id="7", card=card)
    staffed.call("cards.mark_lost", id="7", card="1:2")
    staffed.configure(mode="card_and_voice")
    staffed.restart()
    staffed.call("lockouts.clear")  # so that the first try has a count to replace, as the others have
    slow_down(staffed, read_ms=11, sync_ms=0)
    prompted_after = {staffed.show_card(card).heard[0][0] for card in ("1:1", "1:2", "1:3")}
    assert len(prompted_after) == 1


def test_the_lock_is_released_within_400_ms_of_the_last_word(enrolled, george):
    """In virtual time, so without the matcher's work, but with a slow card and a failed try to forgive."""
    enrolled.enter("0042", "1")
    slow_down(enrolled, read_ms=2, sync_ms=30)
    waits = []
    for _ in range(7):
        assert enrolled.enter("0042", "2917", george).admitted
        waits.append(enrolled.pulses()[-1][0] - enrolled.room.answer_ends())
        enrolled.wait(6)
    assert 0 < statistics.median(waits) <= 400


def test_the_booth_does_not_hear_its_own_prompt(enrolled):
    assert enrolled.enter("0042", "2917").reason == "silence"


def test_a_bad_take_gets_a_hint_and_a_fresh_phrase(enrolled, george):
    answers = iter([lambda words: np.zeros(1, np.float32), george, george, george])
    visit = enrolled.enter("0042", "2917", lambda words: next(answers)(words))
    assert visit.announcements == ["silence", "verified"] and visit.phrases[0] != visit.phrases[1]


def test_star_abandons_a_try_which_still_counts(enrolled):
    enrolled.room.on_prompt = lambda names: enrolled.press("*")
    visit = enrolled.enter("0042", "2917")
    assert (visit.reason, len(visit.phrases)) == ("cancelled", 1)
    assert enrolled.call("lockouts.list")["lockouts"][0]["failures"] == 1


def test_keys_pressed_during_a_try_do_not_start_another(staffed):
    staffed.room.on_prompt = lambda names: len(names) == 4 and staffed.press("7#4917#")
    staffed.enter("5", "5")
    staffed.wait(30)
    assert staffed.pulses() == []


def test_half_typed_input_expires(staffed):
    staffed.press("7#49")
    staffed.wait(11)
    staffed.press("17#")
    staffed.wait(11)
    assert staffed.events("admitted", "refused") == []
    assert staffed.enter("7", "4917").admitted


@pytest.mark.parametrize("beeps", [True, False])
def test_key_beeps(rig, beeps):
    rig.configure(key_beeps=beeps)
    for key in "12*":
        rig.press(key)
        rig.wait(0.3)
    assert len(rig.pulses("buzzer")) == 3 * beeps


def test_id_and_voice_needs_no_pin_but_a_pin_only_person_still_does(enrolled, george):
    enrolled.add("7", "4917", pin_only=True)
    enrolled.configure(mode="id_and_voice")
    assert enrolled.enter("0042", None, george).admitted
    assert enrolled.enter("0042", "1111", george).reason == "wrong_pin"
    refused = enrolled.enter("7", None, george)
    assert not refused.admitted and len(refused.phrases) == 3
    assert enrolled.enter("7", "4917").admitted


def test_a_pass_lets_someone_in_without_speaking_until_it_expires(enrolled):
    enrolled.call("people.pass", id="0042", hours=1)
    assert enrolled.enter("0042", "2917").heard[0][1] == ["verified"]
    enrolled.skip(3600)
    assert not enrolled.enter("0042", "2917").admitted


def test_extra_time(staffed):
    staffed.call("people.change", id="7", fields={"extra_time": True})
    staffed.enter("7", "4917")
    staffed.wait(30)
    assert staffed.pulses()[0][1] == pytest.approx(20_000, abs=10)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda site: site.editor.change("0042", {"enabled": False}), "disabled"),
        (lambda site: site.editor.erase("0042"), "unknown_id"),
        (lambda site: site.editor.set_pin("0042", "5193"), "wrong_pin"),
        (lambda site: site.voice_editor.erase(site.people.require("0042")), "changed_meanwhile"),
        (lambda site: site.editor.change("0042", {"valid_until": "2027-01-01"}), "expired"),
    ],
)
def test_someone_who_loses_their_right_halfway_through_stays_out(enrolled, george, change, reason):
    once = [change]
    enrolled.room.on_prompt = lambda names: once and once.pop()(enrolled.booth)
    assert enrolled.enter("0042", "2917", george).reason == reason
    assert enrolled.pulses() == []


def test_a_lockdown_halfway_through_keeps_them_out(enrolled, george):
    enrolled.room.on_prompt = lambda names: enrolled.booth.door_operator.start_lockdown("laptop")
    assert enrolled.enter("0042", "2917", george).reason == "lockdown"
    assert enrolled.pulses() == []


def test_a_voiceprint_for_other_words_counts_as_none(enrolled):
    enrolled.booth.store.put("vocabulary", "current", vocabulary.load("sentences").to_dict())
    enrolled.booth.vocabulary.reload()
    visit = enrolled.enter("0042", "2917")
    assert visit.reason == "not_enrolled" and visit.phrases[0][0] in vocabulary.load("sentences").slots[0]


@pytest.mark.parametrize(("adapt", "most"), [(True, 1), (False, 0)])
def test_an_adapted_voiceprint_is_written_once_a_day_at_most(enrolled, george, adapt, most):
    enrolled.configure(adapt=adapt)
    number, voiceprints = enrolled.call("people.get", id="0042")["number"], enrolled.booth.voiceprints
    copies = set()
    for _ in range(5):
        enrolled.enter("0042", "2917", george)
        copies.add(voiceprints.adapted(number))
    assert len(copies - {None}) == most


def test_a_duress_pin_admits_as_usual_and_raises_only_the_silent_alarm(staffed):
    usual, under_duress = staffed.enter("7", "4917"), staffed.enter("7", "8352")
    assert under_duress == usual
    assert staffed.outputs.duress and staffed.pulses("alarm") == []
    staffed.restart()
    assert staffed.outputs.duress and staffed.alarms() == ["duress"]
    staffed.call("alarms.clear")
    assert staffed.alarms() == [] and not staffed.outputs.duress


@pytest.mark.parametrize("state", ["disabled", "lockdown", "locked_out", "not_enrolled"])
def test_duress_is_raised_as_soon_as_it_is_typed_whatever_the_verdict(staffed, state):
    if state == "lockdown":
        staffed.call("door.lockdown", on=True)
    elif state == "locked_out":
        for _ in range(3):
            staffed.enter("7", "1")
    else:
        staffed.call(
            "people.change", id="7", fields={"enabled" if state == "disabled" else "pin_only": False}
        )
    typed_at = staffed.board.ms
    assert staffed.enter("7", "8352").reason == state
    assert staffed.pulses("duress")[0][0] - typed_at <= 50


def test_typed_digits_never_reach_the_disk(staffed):
    staffed.enter("918273645", "546372819")
    staffed.wait(10)
    everything = b"".join(staffed.board.disk.files.values())
    assert b"unknown_id" in everything and b"918273645" not in everything and b"546372819" not in everything


def test_an_entry_waits_for_the_outer_door_and_for_the_second_person_to_leave(staffed):
    staffed.set(outer_open=True, second_person=True)
    staffed.press("7#4917#")
    staffed.wait(4)
    staffed.set(outer_open=False)
    staffed.wait(4)
    assert staffed.pulses() == []
    staffed.set(second_person=False)
    staffed.wait(1)
    assert staffed.outputs.lock
    assert [names[0] for _, names in staffed.room.spoken] == ["outer_door_open", "second_person", "verified"]


def test_the_wait_for_the_outer_door_ends_and_is_no_failed_try(staffed):
    staffed.set(outer_open=True)
    assert staffed.enter("7", "4917").reason == "outer_door_open"
    staffed.set(outer_open=False)
    staffed.wait(5)
    assert staffed.pulses() == [] and staffed.call("lockouts.list")["lockouts"] == []


def test_someone_disabled_while_waiting_for_the_outer_door_stays_out(staffed):
    staffed.set(outer_open=True)
    staffed.press("7#4917#")
    staffed.wait(4)
    staffed.call("people.change", id="7", fields={"enabled": False})
    staffed.set(outer_open=False)
    staffed.wait(5)
    assert staffed.pulses() == [] and staffed.reasons("refused") == ["disabled"]
