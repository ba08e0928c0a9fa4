"""The booth with the real voice model, and without it."""

import pytest

from rigs.voices import enrolling, entering
from voicebooth.boards.pi.voice_model import LoadedModel
from voicebooth.speech.voiceprint import Voiceprint


def state(rig):
    rig.wait(1.2)
    return rig.call("status")["voice_check"]["model"]


def enroll_bass(rig):
    number = rig.add("5", "2917")
    assert rig.enroll("5", enrolling("bass"))["state"] == "done"
    return number


def admits_bass_alone(rig):
    return [rig.enter("5", "2917", entering(voice)).admitted for voice in ("tenor", "bass")] == [False, True]


def test_a_missing_model_is_in_the_log_and_is_no_alarm(make_rig, tmp_path):
    rig = make_rig(voice_model=LoadedModel(tmp_path / "none.onnx"))
    assert (state(rig), rig.alarms()) == ("missing", [])
    assert rig.events("started")[0]["details"]["detail"] == "No voice model is installed."


def test_a_damaged_model_raises_an_alarm_and_the_templates_go_on(make_rig, tmp_path):
    (tmp_path / "cut.onnx").write_bytes(b"\x08")
    rig = make_rig(voice_model=LoadedModel(tmp_path / "cut.onnx"))
    assert (state(rig), rig.alarms()) == ("failed", ["voice_model"])
    assert "cut.onnx" in rig.events("alarm")[0]["details"]["detail"]
    enroll_bass(rig)
    assert admits_bass_alone(rig)


@pytest.mark.slow
def test_a_model_that_loads_late_then_fails_then_recovers(make_rig, voice_model):
    model = LoadedModel(voice_model)
    model.ready = False
    rig = make_rig(voice_model=model)
    assert (state(rig), rig.alarms()) == ("starting", [])
    model.ready = True
    assert state(rig) == "working"
    number = enroll_bass(rig)
    assert Voiceprint.from_bytes(rig.booth.voiceprints.enrolled(number)).embedded == 10
    assert admits_bass_alone(rig)

    model.embed = lambda samples: samples[:192] * float("nan")
    rig.wait(1.2)
    assert rig.enter("5", "2917", entering("bass")).admitted
    assert (state(rig), rig.alarms()) == ("failed", ["voice_model"])
    del model.embed
    rig.wait(61)
    assert (state(rig), rig.alarms()) == ("working", [])
