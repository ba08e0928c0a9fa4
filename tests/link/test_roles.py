"""What each role may ask of a booth."""

import pytest

from rigs.virtual_booth import MONDAY_NOON
from tests.link.helpers import refused
from voicebooth.link.registry import COMMANDS
from voicebooth.settings import SETTINGS

PIN = "739158"
# Written out, so that no new command reaches these roles without somebody's thinking of it.
READING = {"status", "settings.get", "clock.get", "alarms.list", "lockouts.list", "laptops.list", "log.page"}
READING |= {"people.get", "people.list", "people.names", "retention.list", "vocabulary.get"}
READING |= {"groups.list", "schedules.list", "holidays.list"}


def open_to(role):
    return {name for name, command in COMMANDS.items() if role in command.roles}


def test_owners_may_do_everything_and_managers_all_but_laptops_words_and_backups():
    assert open_to("owner") == set(COMMANDS)
    theirs_alone = ("backup.", "restore.", "laptops.", "vocabulary.")
    assert not [name for name in open_to("manager") - READING if name.startswith(theirs_alone)]
    assert {"people.change", "people.import", "groups.grant", "door.lockdown", "sync.apply"} < open_to(
        "manager"
    )


def test_reception_and_viewers_change_nothing_else_and_carry_no_records():
    desk = {"door.unlock", "people.pass", "people.add_visitor", "codes.issue", "codes.cancel"}
    assert {name for name in open_to("reception") if COMMANDS[name].changes} == desk
    assert not [name for name in open_to("viewer") if COMMANDS[name].changes]
    for role in ("reception", "viewer"):
        assert open_to(role) >= READING and "people.export" not in open_to(role)
        assert not [name for name in open_to(role) if name.startswith(("sync.", "backup.", "restore."))]


@pytest.mark.parametrize("role", ["manager", "reception", "viewer", "unheard of"])
def test_every_other_command_is_refused_before_its_arguments_are_read(rig, role):
    closed = sorted(set(COMMANDS) - open_to(role))
    assert closed
    for name in closed:
        with refused("forbidden", f"This laptop's role is {role}"):
            rig.call_as(role, name)


def test_a_refused_change_is_logged_and_not_made(rig):
    rig.add("7", PIN, enabled=False)
    with refused("forbidden", "owner or manager"):
        rig.call_as("reception", "people.change", id="7", fields={"enabled": True})
    assert rig.call("people.get", id="7")["state"] == "disabled"
    assert rig.events("forbidden")[0]["details"]["detail"] == "laptop (reception): people.change"


def test_a_manager_has_the_settings_of_doors_and_no_others(rig):
    assert rig.call_as("manager", "settings.set", values={"unlock_seconds": 7})["unlock_seconds"] == 7
    for name in ("mode", "MQTT-Host", "tcp_port", "lockout_tries"):
        with refused("forbidden"):
            rig.call_as("manager", "settings.set", values={"unlock_seconds": 9, name: None})
    assert rig.booth.settings["unlock_seconds"] == 7 != SETTINGS["unlock_seconds"].default


def test_reception_gives_passes_to_visitors_alone(rig):
    rig.add("7", PIN)
    rig.call("people.pass", id="7", hours=1)
    rig.call_as("reception", "people.add_visitor", id="8", pin=PIN, hours=1)
    assert rig.call_as("reception", "people.pass", id="8", hours=5)["state"] == "on_pass"
    assert rig.call_as("reception", "people.pass", id="8")["state"] == "pass_ended"
    rig.booth.voice_editor.enroll("8", b"hired since", "yes")
    for person_id in ("7", "8"):
        with refused("forbidden", "not a visitor"):
            rig.call_as("reception", "people.pass", id=person_id, hours=9)


def test_reception_cannot_open_other_doors_or_bring_anyone_back(rig):
    rig.call("groups.grant", name="servers", door="vault")
    rig.add("7")
    rig.call("people.remove", id="7")
    for visitor in ({"id": "8", "fields": {"groups": ["servers"]}}, {"id": "7"}):
        with refused("forbidden"):
            rig.call_as("reception", "people.add_visitor", pin=PIN, hours=1, **visitor)
    assert rig.booth.people.count() == 0


@pytest.mark.parametrize(
    ("zone", "days", "midnight_hours_before_noon_utc"),
    [("UTC0", 1, 12), ("CET-1CEST,M3.5.0,M10.5.0/3", 1, 13), ("CET-1CEST,M3.5.0,M10.5.0/3", 27, 13)],
    ids=["utc", "berlin", "the day that the clocks go forward"],
)
def test_reception_reads_the_log_from_the_sites_midnight(rig, zone, days, midnight_hours_before_noon_utc):
    rig.configure(time_zone=zone)
    noon = MONDAY_NOON + days * 86400
    for seconds in (-60, 60):
        rig.board.clock.set(noon - midnight_hours_before_noon_utc * 3600 + seconds)
        rig.booth.audit.write("exit", detail=str(seconds))
    rig.board.clock.set(noon)
    for role, wanted in (("reception", ["60"]), ("viewer", ["-60", "60"])):
        for filters in ({"after": 0}, {"after": 0, "since": 0}):
            events = rig.call_as(role, "log.page", kinds=["exit"], **filters)["events"]
            assert [event["details"]["detail"] for event in events] == wanted


def test_without_a_clock_reception_has_no_today(rig):
    rig.board.clock.set(1000)
    with refused("forbidden", "clock is not set"):
        rig.call_as("reception", "log.page")


def test_the_last_owner_stays_though_another_is_awaited(rig):
    rig.booth.link.laptops.trust("laptop", b"its certificate")
    rig.call("laptops.add", name="mistyped", fingerprint="0" * 64, role="owner")
    with refused("conflict", "last owner"):
        rig.call("laptops.revoke", name="laptop")
    with refused("conflict", "last owner"):
        rig.call("laptops.set_role", name="laptop", role="manager")
    rig.booth.link.laptops.trust("second", b"another certificate")
    rig.call("laptops.set_role", name="laptop", role="manager")
    rig.restart()
    assert [one["role"] for one in rig.call("laptops.list")["laptops"]] == ["manager", "owner", "owner"]
