import pytest

from voicebooth.site.clock import EARLIEST


@pytest.fixture
def why(rig):
    """Why a person would be refused, now or at a UTC time such as "2027-03-01 12:00"."""
    from datetime import datetime

    def refusal(person_id, at=None):
        if at:
            time = int(datetime.fromisoformat(at + "Z").timestamp())
            if time < EARLIEST:
                rig.board.clock.set(time)
            else:
                rig.call("clock.set", time=time, turn_back=True)
        site = rig.booth
        return site.permission.refusal(site.people.find(person_id))

    return refusal
