import pytest


@pytest.fixture
def why(rig):
    """Why a person would be refused, now or at a UTC time such as "2027-03-01 12:00"."""
    from datetime import datetime

    def refusal(person_id, at=None):
        if at:
            rig.board.clock.set(int(datetime.fromisoformat(at + "Z").timestamp()))
        site = rig.booth
        return site.permission.refusal(site.people.find(person_id))

    return refusal
