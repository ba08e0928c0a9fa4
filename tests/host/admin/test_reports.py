import pytest

from tests.sites import PIN, RigClient
from voicebooth.errors import BoothError
from voicebooth_host.admin.reports.absence import absence
from voicebooth_host.admin.reports.attendance import attendance
from voicebooth_host.admin.reports.door_access import door_access
from voicebooth_host.admin.reports.report import cells, csv_of

HOUR, DAY = 3600, 86400


@pytest.fixture
def doors(make_rig):
    """At 13:00 on Monday 1 March, an hour east of UTC."""
    doors = [RigClient(make_rig(seed=seed), name) for seed, name in enumerate(("front", "lab"))]
    for door in doors:
        door.rig.configure(time_zone="CET-1")
        for person_id, name in (("1", "Ann"), ("2", "Bo"), ("3", "Cy")):
            door.rig.add(person_id, PIN, name=name, pin_only=True)
    return doors


def later(doors, seconds):
    for door in doors:
        door.rig.call("clock.set", time=door.rig.call("clock.get")["time"] + seconds)


def comes(door, person_id):
    assert door.rig.enter(person_id, PIN).admitted
    door.rig.skip(30)


def test_a_day_has_each_persons_first_and_last_entry_at_any_door(doors):
    front, lab = doors
    lab.call("groups.name_door", door="wet lab")
    comes(lab, "2")
    later(doors, HOUR)
    comes(front, "1")
    assert not front.rig.enter("3", "000001").admitted
    later(doors, HOUR)
    comes(lab, "2")
    later(doors, HOUR)
    comes(front, "2")
    later(doors, 8 * HOUR + 600)  # Tuesday at the site, and still Monday in UTC
    comes(front, "3")

    monday = attendance(doors, "yesterday").result
    assert monday["summary"] == "2 people came in on 2027-03-01."
    assert [[str(cell)[:13] for cell in row] for row in cells(monday)] == [
        ["2", "Bo", "2027-03-01 13", "wet lab", "2027-03-01 16", "front", "3"],
        ["1", "Ann", "2027-03-01 14", "front", "2027-03-01 14", "front", "1"],
    ]
    assert [row["name"] for row in attendance(doors, "").result["rows"]] == ["Cy"]
    assert len(list(csv_of(monday))) == 3


def test_the_erased_are_counted_apart_and_not_named(doors):
    front, _ = doors
    for person_id in "12":
        comes(front, person_id)
        front.call("people.remove", id=person_id)
    assert [(row["id"], row["name"]) for row in attendance(doors).result["rows"]] == [("", "(erased)")] * 2


def test_reception_is_refused_an_earlier_day_rather_than_shown_an_empty_one(doors):
    front, _ = doors
    comes(front, "1")
    front.call = lambda command, **given: front.rig.call_as("reception", command, **given)
    assert len(attendance([front]).result["rows"]) == 1
    with pytest.raises(BoothError, match="earlier day"):
        attendance([front], "yesterday")


def test_an_entry_at_any_door_within_the_month_counts(doors):
    front, lab = doors
    front.rig.add("4", PIN, name="Di", pin_only=True, enabled=False)
    comes(front, "1")
    comes(front, "2")
    later(doors, DAY)
    comes(lab, "2")
    later(doors, 29 * DAY)
    report = absence(doors).result
    assert [row[1:4] for row in cells(report)] == [
        ["Cy", "never", "PIN only"],
        ["Ann", "2027-03-01", "PIN only"],
        ["Di", "never", "disabled"],
    ]
    assert report["summary"] == "3 people have not come for 30 days, and 2 of them can still get in."

    lab.calls_left = 0
    partial, warnings = absence(doors)
    assert not partial["complete"] and warnings == ["The report lacks what lab knows. It does not answer."]


def test_a_door_lists_those_with_the_right_and_where_it_comes_from(doors):
    _, lab = doors
    lab.call("groups.name_door", door="wet lab")
    lab.call("schedules.set", name="days", periods=["mon-fri 08:00-18:00"])
    lab.call("groups.grant", name="chemists", door="wet lab", schedule="days")
    lab.call("groups.grant", name="guards", door=["wet lab", "front"])
    lab.call("groups.grant", name="clerks", door="front")
    lab.call("people.change", id="1", fields={"groups": ["chemists", "guards"], "valid_until": "2027-06-30"})
    lab.call("people.change", id="2", fields={"groups": ["clerks"]})
    lab.call("people.change", id="3", fields={"groups": ["guards"], "enabled": False})
    lab.rig.add("4", PIN, name="Di", groups=["guards"], schedule="days")

    report = door_access(doors, "wet LAB").result
    days = "days (mon-fri 08:00-18:00; not on holidays)"
    assert cells(report) == [
        [
            "1",
            "Ann",
            "PIN only",
            f"As one of chemists: {days}. As one of guards: any time.",
            "until 2027-06-30",
        ],
        ["4", "Di", "not enrolled", f"As one of guards: {days}.", ""],
    ]
    assert report["summary"] == "1 person may open wet lab. 1 more has the right, but cannot use it yet."
    assert [lab.why(person_id) for person_id in "1234"] == ["", "not_granted", "disabled", ""]
    with pytest.raises(BoothError, match="The doors are: front, wet lab"):
        door_access(doors, "cellar")
