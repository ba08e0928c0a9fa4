import pytest

from rigs.voices import enrolling

pytestmark = pytest.mark.slow


def findings(rig):
    rig.wait_until(lambda: not rig.call("status")["voice_check"]["measuring"])
    return rig.call("status")["voice_check"]


def test_the_findings_follow_who_is_enrolled_and_outlast_a_restart(rig):
    for person_id, voice in enumerate(["alto", "bass", "soprano", "tenor"], 1):
        assert findings(rig)["strangers_admitted"] is None
        rig.add(str(person_id), "2917", name=voice)
        rig.enroll(str(person_id), enrolling(voice))
    assert 0 < findings(rig)["strangers_admitted"] < 1

    rig.add("5", "2917")
    rig.enroll("5", enrolling("bass"))
    twice = [{"id": "2", "name": "bass"}, {"id": "5", "name": ""}]
    before = findings(rig)
    assert twice in before["pairs"]
    rig.restart()
    assert findings(rig) == before

    rig.call("people.remove", id="2")
    assert "bass" not in str(rig.call("status")["voice_check"])
    assert findings(rig)["pair_count"] < before["pair_count"]
