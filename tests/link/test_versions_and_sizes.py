import pytest

from voicebooth import __version__
from voicebooth.errors import BoothError
from voicebooth.link import frames, messages
from voicebooth.rules.schedules import MAX_PERIODS
from voicebooth_host.client import session


@pytest.mark.parametrize(("ahead", "advice"), [(1, "Upgrade the booth"), (-1, "Upgrade the laptop")])
def test_ends_that_cannot_talk_say_which_to_upgrade(sim, monkeypatch, ahead, advice):
    assert sim.client().call("status")["version"] == __version__
    laptops_frames = type("frames", (), vars(frames) | {"VERSION": frames.VERSION + ahead})
    monkeypatch.setattr(session, "frames", laptops_frames)
    with pytest.raises(BoothError, match=advice) as caught:
        sim.client().call("people.add", id="1")
    assert caught.value.code == "version" and sim.booth.people.count() == 0


def test_rules_can_be_set_and_listed_when_their_list_is_longer_than_any_request(sim, sim_client):
    periods = [f"mon,wed,fri,sun {n // 6:02}:{n % 6}0-{n // 6:02}:{n % 6}5" for n in range(MAX_PERIODS)]
    count = messages.LONGEST // len("".join(periods)) + 1

    def fill():
        with sim.booth.store.batch() as batch:
            for number in range(count):
                sim.booth.schedules.set(str(number), {"periods": periods, "holidays": False}, batch)

    sim.in_booth(fill)
    assert len(sim_client.call("schedules.set", name="last", periods=periods)["schedules"]) == count + 1
