"""An import makes exactly the changes that its preview showed, or none."""

import pytest

from voicebooth.errors import STALE, BoothError
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.admin.people.listing import everyone
from voicebooth_host.admin.staff_lists.choices import Choices
from voicebooth_host.admin.staff_lists.importing import apply, preview
from voicebooth_host.admin.staff_lists.plan import Wishes

STAFF = b"id,name,status\n6,Al,Active\n7,Ada Married,Active\n8,Bo,Active\n"
ADD_8 = ("people.add", {"id": "8", "fields": {"name": "Somebody else"}})
ERASE_7 = ("people.remove", {"id": "7"})


@pytest.fixture
def shown(sim_client):
    sim_client.call("people.add", id="6", fields={"name": "Al"}, pin="830417")
    sim_client.call("people.add", id="7", fields={"name": "Ada", "valid_until": "2090-01-01"})
    return preview(sim_client, STAFF, Choices(), Wishes(new_pins=True, enable_all=True, add_erased=True))


@pytest.mark.parametrize(
    "meanwhile",
    [
        [("people.change", {"id": "7", "fields": {"enabled": False}})],
        [("people.set_pin", {"id": "7", "pin": "582917"})],
        [ERASE_7],
        [ERASE_7, ("people.add", {"id": "7", "fields": {"name": "Ada", "valid_until": "2090-01-01"}})],
        [ADD_8],
        [ADD_8, ("people.remove", {"id": "8"})],
    ],
)
def test_it_stops_if_someone_whom_it_would_change_has_changed(sim_client, shown, meanwhile):
    for command, arguments in meanwhile:
        sim_client.call(command, **arguments)
    before = list(everyone(sim_client))
    with pytest.raises(BoothError, match="after the preview") as caught:
        apply(sim_client, shown)
    assert caught.value.code == STALE
    assert list(everyone(sim_client)) == before


def test_it_leaves_alone_those_shown_as_unchanged_and_is_safe_to_repeat(sim_client, shown):
    sim_client.call("people.change", id="6", fields={"enabled": False})
    assert apply(sim_client, shown).result == {"added": 1, "changed": 1, "unchanged": 1, "warnings": []}
    assert apply(sim_client, shown).result["unchanged"] == 3
    assert [person["enabled"] for person in everyone(sim_client)] == [False, True, True]


def test_everyone_is_compared_however_many_pages_they_fill(sim_client):
    import_people(sim_client, [{"id": str(number)} for number in range(200)])
    shown = preview(sim_client, b"id,name\n7,Ada\n", Choices(), Wishes())
    assert sorted(int(person["id"]) for person in shown.plan.missing) == [n for n in range(200) if n != 7]
