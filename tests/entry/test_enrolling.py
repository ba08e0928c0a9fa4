import numpy as np
import pytest

from rigs.voices import enrolling, entering
from voicebooth.errors import BoothError
from voicebooth.speech.listener import Listener


def features(sound):
    listener = Listener(16000)
    listener.feed(np.concatenate([np.zeros(4000, np.float32), sound, np.zeros(32000, np.float32)]))
    return listener.take().to_bytes()


def finished(rig):
    rig.wait_until(lambda: rig.call("enroll.progress")["state"] != "building")
    return rig.call("enroll.progress")


@pytest.fixture
def theo(rig):
    rig.add("5", "2917")
    return enrolling("alto")


def test_at_the_booth_it_takes_ten_phrases_and_under_ninety_seconds(rig, theo):
    began = rig.board.ms
    progress = rig.enroll("5", theo)
    assert (progress["state"], progress["kept"], progress["needed"]) == ("done", 10, 10)
    assert rig.board.ms - began < 90_000 and rig.room.spoken[-1][1] == ["enroll_done"]
    assert rig.call("people.get", id="5")["consent"] == "confirmed on laptop"
    rig.restart()
    assert len(rig.events("enrolled")) == 1
    assert rig.enter("5", "2917", entering("alto")).admitted


def test_progress_shows_the_phrase_and_a_live_level(rig, theo):
    rig.room.voice = theo
    rig.call("enroll.start", id="5", consent=True)
    rig.wait_until(lambda: rig.call("enroll.progress")["state"] == "listening")
    assert rig.call("enroll.progress")["words"] == rig.room.spoken[-1][1]
    rig.wait_until(lambda: rig.call("enroll.progress")["level_db"] > -55, seconds=3)


def test_a_clipped_take_is_asked_for_again(rig, theo):
    gains = iter([1, 1000])
    progress = rig.enroll("5", lambda words: np.clip(theo(words) * next(gains, 1), -1, 1))
    takes = progress["takes"]
    assert progress["state"] == "done" and takes[1]["hint"] == "clipped" and takes[1]["text"]
    assert takes[2]["words"] == takes[1]["words"] and ["clipped"] in [names for _, names in rig.room.spoken]


def test_a_take_of_other_words_is_named_and_asked_for_again(rig, theo):
    said = iter([None] * 4 + [["one", "one", "one", "one"]])
    progress = rig.enroll("5", lambda words: theo(next(said, None) or words))
    assert progress["state"] == "done" and progress["takes"][4]["hint"] == "wrong_words"
    assert progress["takes"][4]["word"] in set(progress["takes"][4]["words"]) - {"one"}


def test_the_same_voice_under_a_second_id_gets_a_warning(enrolled, george):
    enrolled.add("5", "2917")
    assert enrolled.enroll("5", george)["lookalikes"] == ["0042"]


def test_enrolling_again_is_no_lookalike_of_oneself(enrolled, george):
    progress = enrolled.enroll("0042", george)
    assert (progress["state"], progress["lookalikes"]) == ("done", [])


@pytest.mark.parametrize(("loudness", "error"), [(0, "Nobody spoke"), (1000, "Too many takes")])
def test_it_cannot_keep_the_booth_for_ever(staffed, theo, loudness, error):
    progress = staffed.enroll("5", lambda words: np.clip(theo(words) * loudness, -1, 1))
    assert progress["state"] == "failed" and error in progress["error"]
    assert staffed.enter("7", "4917").admitted


def test_it_ends_when_the_laptop_goes_away(staffed, theo):
    staffed.room.voice = theo
    staffed.call("enroll.start", id="5", consent=True)
    staffed.wait(40)
    assert staffed.booth.reception.activity == "idle" and not staffed.call("people.get", id="5")["enrolled"]
    assert len(staffed.events("enrollment_ended")) == 1


def test_cancelling_keeps_the_earlier_voiceprint(enrolled, george, stranger):
    enrolled.room.voice = stranger
    enrolled.call("enroll.start", id="0042", consent=True)
    enrolled.wait(15)
    enrolled.call("enroll.cancel")
    enrolled.wait(10)
    assert enrolled.enter("0042", "2917", george).admitted


def test_it_needs_consent_a_known_person_and_its_turn(staffed, theo):
    staffed.call("enroll.start", id="7", consent=True, source="features")
    for person_id, consent, code in [("5", False, "invalid"), ("6", True, "not_found"), ("5", True, "busy")]:
        with pytest.raises(BoothError) as refusal:
            staffed.call("enroll.start", id=person_id, consent=consent)
        assert refusal.value.code == code


def test_from_features_the_booth_stays_open_for_entry(staffed, theo):
    progress = staffed.call("enroll.start", id="5", consent=True, source="features")
    assert staffed.enter("7", "4917").admitted
    while words := progress["words"]:
        progress = staffed.call("enroll.take", words=words, features=features(theo(words)))
    assert finished(staffed)["state"] == "done"
    assert staffed.enter("5", "2917", entering("alto")).admitted


def test_a_folder_may_hold_other_phrases_and_fewer_takes(rig, theo):
    words = rig.booth.vocabulary.current.words * 3 + ["zero", "one"]
    rig.call("enroll.start", id="5", consent=True, source="features")
    for first in range(0, len(words), 4):
        if first == 8:
            with pytest.raises(BoothError, match="Short: zero"):
                rig.call("enroll.finish")
        phrase = words[first : first + 4]
        rig.call("enroll.take", words=phrase, features=features(theo(phrase)))
    rig.call("enroll.finish")
    assert finished(rig)["state"] == "done"


def test_bad_features_are_refused_and_lose_no_take(rig, theo):
    words = rig.call("enroll.start", id="5", consent=True, source="features")["words"]
    good = features(theo(words))
    rig.call("enroll.take", words=words, features=good)
    for said, data in [(words, good[:-1]), (words, b""), (words[:3], good), (["ten"] * 4, good)]:
        with pytest.raises(BoothError):
            rig.call("enroll.take", words=said, features=data)
    assert rig.call("enroll.progress")["kept"] == 1


def test_a_voice_does_not_go_to_someone_who_took_over_the_id(rig, theo):
    progress = rig.call("enroll.start", id="5", consent=True, source="features")
    rig.call("people.remove", id="5")
    rig.add("5", "3817")
    while words := progress["words"]:
        progress = rig.call("enroll.take", words=words, features=features(theo(words)))
    assert "removed" in finished(rig)["error"] and not rig.call("people.get", id="5")["enrolled"]


def test_a_token_reaches_its_own_enrollment_alone(rig):
    rig.add("1")
    rig.add("2")
    first = rig.call("enroll.start", id="1", consent=True, source="features")["token"]
    rig.call("enroll.cancel", token=first)
    second = rig.call("enroll.start", id="2", consent=True, source="features")["token"]
    for command in ("enroll.progress", "enroll.cancel", "enroll.finish"):
        progress = rig.call(command, token=first)
        assert (progress["id"], progress["state"]) == ("1", "failed")
    with pytest.raises(BoothError, match="Start it again"):
        rig.call("enroll.take", token=first, words=["one", "two", "three", "four"], features=b"")
    assert rig.call("enroll.progress", token=second)["state"] == "waiting"
    rig.restart()
    assert rig.call("enroll.progress", token=second)["state"] == "failed"


def test_a_take_is_checked_only_once_others_agree_and_a_wrong_one_is_told_early(rig, theo):
    said = iter([None] * 4 + [["one", "one", "one", "one"]])
    rig.room.voice = lambda words: theo(next(said, None) or words)
    rig.call("enroll.start", id="5", consent=True)
    seen = []

    def told():
        seen.append(rig.call("enroll.progress")["takes"])
        return ["wrong_words"] in [names for _, names in rig.room.spoken]

    rig.wait_until(told, every=0.5)
    assert not any(takes[0]["checked"] for takes in seen if len(takes) == 1)
    assert not any(takes[4]["checked"] for takes in seen if len(takes) > 4)
    assert len(seen[-1]) <= 6 and seen[-1][4]["hint"] == "wrong_words"
    assert any(take["checked"] for take in seen[-1])
