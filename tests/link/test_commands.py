import runpy
from pathlib import Path

import pytest

from rigs.voices import enrolling
from tests.link.helpers import GERMAN, german_recordings, logged, propose, recording, refused
from voicebooth.speech import vocabulary
from voicebooth.speech.listener import Listener

ROOT = Path(__file__).parents[2]


@pytest.fixture
def voice():
    return enrolling("soprano")


def features(audio):
    listener = Listener(16000)
    listener.feed(audio)
    while not listener.feed(audio[-800:] * 0):
        pass
    return listener.take().to_bytes()


def enroll_from_features(sim, client, voice):
    client.call("people.add", id="7", pin="739184")
    progress = client.call("enroll.start", id="7", consent=True, source="features")
    while progress["state"] not in ("done", "failed"):
        if progress["words"]:
            client.call("enroll.take", words=progress["words"], features=features(voice(progress["words"])))
        sim.wait_for(lambda: client.call("enroll.progress")["state"] != "building")
        progress = client.call("enroll.progress")
    return progress


def test_the_reference_page_lists_the_commands_as_declared():
    script = runpy.run_path(str(ROOT / "scripts" / "write_protocol_reference.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), (
        "run scripts/write_protocol_reference.py"
    )


def test_settings_change_all_or_not_at_all_and_null_restores_a_default(client):
    with refused("invalid", "unlock_seconds"):
        client.call("settings.set", values={"name": "front", "unlock_seconds": 9999})
    assert client.call("settings.get")["name"] == "booth"
    assert client.call("settings.set", values={"name": "front"})["name"] == "front"
    assert client.call("settings.set", values={"name": None})["name"] == "booth"


def test_a_secret_setting_is_never_read_back_nor_overwritten_by_its_mask(sim, client):
    shown = client.call("settings.set", values={"mqtt_password": "correct horse"})
    assert "correct horse" not in str(shown)
    client.call("settings.set", values=shown)
    assert sim.booth.settings["mqtt_password"] == "correct horse"


def test_door_commands_move_the_lock_and_name_the_laptop(sim, client):
    assert not any(released for _, released in sim.timeline("lock")), "connecting moved the lock"
    client.call("door.hold_open", minutes=5)
    sim.wait_for(lambda: sim.outputs()["lock"])
    client.call("door.hold_open", minutes=0)
    sim.wait_for(lambda: not sim.outputs()["lock"])
    assert client.call("door.lockdown", on=True)["lockdown"]
    with refused("conflict", "lockdown"):
        client.call("door.unlock")
    client.call("door.lockdown", on=False)
    client.call("door.unlock", seconds=60)
    sim.wait_for(lambda: sim.outputs()["lock"])
    assert "office" in logged(client, "unlocked")[0]["details"]["detail"]


def test_an_alarm_stays_listed_until_it_is_cleared(sim, client):
    sim.set_input("tamper", True)
    sim.wait_for(lambda: client.call("alarms.list")["alarms"])
    sim.set_input("tamper", False)
    sim.wait_for(lambda: not client.call("alarms.list")["alarms"][0]["active"])
    assert client.call("alarms.clear", name="tamper")["alarms"] == []


def test_failed_tries_are_listed_by_id_and_cleared(sim, client):
    client.call("people.add", id="7", pin="739184")
    sim.enter("7", "000111", None)
    assert [(row["id"], row["failures"]) for row in client.call("lockouts.list")["lockouts"]] == [("7", 1)]
    assert client.call("lockouts.clear", id="7")["lockouts"] == []


def test_enrollment_needs_consent_and_can_be_cancelled(client):
    client.call("people.add", id="7")
    with refused("invalid", "consent"):
        client.call("enroll.start", id="7", consent=False)
    words = client.call("enroll.start", id="7", consent=True, source="features")["words"]
    with refused("invalid"):
        client.call("enroll.take", words=words, features=b"not features")
    with refused("invalid", "good takes"):
        client.call("enroll.finish")
    assert client.call("enroll.cancel")["state"] == "failed"


def test_enrollment_at_the_booths_microphone(sim, client, voice):
    client.call("people.add", id="7")
    sim.voice = voice
    client.call("enroll.start", id="7", consent=True)
    sim.wait_for(lambda: client.call("enroll.progress")["state"] in ("done", "failed"), timeout=300)
    assert client.call("status")["enrolled"] == 1


def test_a_new_vocabulary_says_who_must_enroll_again_before_anything_changes(sim, client, voice):
    assert enroll_from_features(sim, client, voice)["state"] == "done"
    assert propose(client, GERMAN, german_recordings())["enroll_again"] == ["7"]
    assert client.call("vocabulary.get")["name"] == "digits"
    announcement_only = propose(client, vocabulary.load().to_dict(), {"verified": recording(1)})
    assert announcement_only["enroll_again"] == []


def test_a_vocabulary_is_installed_whole_or_not_at_all_and_an_upload_resumes(sim, client):
    recordings = german_recordings()
    *sent, last = propose(client, GERMAN, recordings)["missing"]
    for name in sent:
        client.call("vocabulary.put", name=name, audio=recordings[name])
    with refused("conflict", last):
        client.call("vocabulary.install")
    sim.restart()
    assert (client.call("vocabulary.get")["name"], client.call("vocabulary.get")["recordings"]) == (
        "digits",
        [],
    )

    assert propose(client, GERMAN, recordings)["missing"] == [last]
    client.call("vocabulary.put", name=last, audio=recordings[last])
    for _ in range(2):
        client.call("vocabulary.install")
        assert client.call("vocabulary.get")["recordings"] == sorted(recordings)
    assert set(sim.enter("7", "739184", None).phrases[0]) <= set(GERMAN["slots"][0])

    propose(client, vocabulary.load("sentences").to_dict(), {})
    client.call("vocabulary.install")
    assert client.call("vocabulary.get")["recordings"] == []


def test_a_faulty_vocabulary_is_refused_by_its_cause(client):
    recordings = german_recordings()
    with refused("conflict", "proposed"):
        client.call("vocabulary.install")
    with refused("invalid", "no recording: eins"):
        propose(client, GERMAN, {name: audio for name, audio in recordings.items() if name != "eins"})
    with refused("invalid", "'verifed' is neither"):
        propose(client, GERMAN, {**recordings, "verifed": recording(1)})
    with refused("invalid", "phrases"):
        propose(client, {**GERMAN, "slots": [["eins", "zwei"]]}, recordings)
    wrong_rate = recording(1, rate=44100)
    propose(client, GERMAN, {**recordings, "eins": wrong_rate})
    with refused("invalid", "16 kHz"):
        client.call("vocabulary.put", name="eins", audio=wrong_rate)
    with refused("conflict", "not the one"):
        client.call("vocabulary.put", name="zwei", audio=recording(2))


def test_one_bad_day_in_a_run_of_holidays_sets_none(client):
    with refused("invalid"):
        client.call("holidays.set", date=["2027-02-27", "2027-02-28", "2027-02-29"])
    assert client.call("holidays.list")["holidays"] == []
