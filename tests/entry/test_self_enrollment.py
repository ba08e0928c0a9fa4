"""Enrolling alone with a code, at one booth and across two."""

import pytest

from rigs.self_enrollment import enroll_alone
from rigs.voices import enrolling, entering, takes
from tests.link.helpers import refused
from tests.sites import RigClient, back_up, on_disk, restore, sync
from voicebooth_host.simulator.voices import RecordedVoice

PIN, OTHER_PIN = "739158", "846203"


def code_for(rig, person_id="7", role="reception", **options):
    [issued] = rig.call_as(role, "codes.issue", ids=[person_id], hours=24, **options)["codes"]
    return issued["code"]


@pytest.fixture
def code(rig):
    rig.add("7", name="Ann")
    return code_for(rig)


def begin(rig, code, *answers):
    """Each answer is typed once the booth has spoken. Returns what it said."""
    already = len(rig.room.spoken)
    rig.press(f"7#{code}#")
    for keys in answers:
        rig.wait(3)
        rig.press(keys)
    rig.wait(1)
    rig.wait_until(lambda: rig.booth.reception.activity == "idle")
    return [names[0] for _, names in rig.room.spoken[already:] if len(names) == 1]


def redeem(rig, pin, voiceprint):
    rig.booth.enrollment_codes.redeem(rig.booth.people.require("7"), pin, voiceprint, "agreed at the keypad")


def pin_works(rig, pin):
    return rig.booth.pin_hashes.check(rig.booth.people.require("7"), pin) == "right"


def test_a_person_enrolls_alone_and_only_then_gets_in(rig, code):
    enroll_alone(rig, "7", code, PIN, enrolling("bass"))
    person = rig.call("people.get", id="7")
    assert (person["state"], person["code_until"]) == ("ready", 0)
    assert person["consent"].startswith("agreed at the keypad to the text ")
    assert rig.pulses() == [] and rig.call("lockouts.list")["lockouts"] == []
    rig.restart()
    assert not on_disk(rig, code.encode()) and not on_disk(rig, PIN.encode())
    assert rig.enter("7", code, entering("bass")).reason == "code_spent"
    assert rig.enter("7", PIN, entering("bass")).admitted


def test_someone_who_pauses_between_words_is_never_cut_short(rig, code):
    enroll_alone(rig, "7", code, PIN, RecordedVoice(takes("bass"), gap=0.8))
    assert [take["hint"] for take in rig.call("enroll.progress")["takes"]] == [""] * 9
    assert rig.enter("7", PIN, entering("bass")).admitted


def test_a_fluent_speaker_is_asked_the_next_phrase_sooner(rig, code):
    answers, waits, say = [], [], enrolling("bass")

    def voice(words):
        if answers:
            waits.append(rig.board.ms - rig.room.answer_ends())
        answers.append(words)
        return say(words)

    enroll_alone(rig, "7", code, PIN, voice)
    assert max(waits[1:]) < waits[0] - 500


def test_a_wrong_code_is_a_wrong_pin_and_counts_towards_the_lockout(rig, code):
    for _ in range(3):
        visit = rig.enter("7", "10293847", entering("bass"))
        assert (visit.reason, len(visit.phrases)) == ("no_pin", 3)
    assert rig.enter("7", code).reason == "locked_out"


@pytest.mark.parametrize("answers", [["*"], ["2"], []], ids=["star", "another key", "silence"])
def test_without_consent_nothing_is_kept_and_the_code_still_works(rig, code, answers):
    assert begin(rig, code, *answers) == ["enroll_agree", "enroll_failed"]
    assert rig.call("lockouts.list")["lockouts"][0]["failures"] == 1
    assert begin(rig, code, "1", "*") == ["enroll_agree", "enroll_pin", "enroll_failed"]


def test_a_key_typed_before_the_question_is_no_consent(rig, code):
    assert begin(rig, code + "#1") == ["enroll_agree", "enroll_failed"]


def test_weak_and_mistyped_pins_and_the_code_itself_are_refused(rig, code):
    assert begin(rig, code, "1", "1234#", code + "#", PIN + "#", OTHER_PIN + "#")[1:] == [
        *("enroll_pin", "enroll_pin_refused", "enroll_pin_refused", "enroll_pin_again", "enroll_failed")
    ]


def test_an_enrollment_that_fails_stores_no_pin_and_spends_no_code(rig, code):
    said = begin(rig, code, "1", f"99*{PIN}#", PIN + "#")
    assert (said[3], said[-1]) == ("enroll_start", "enroll_failed")
    person = rig.call("people.get", id="7")
    assert not person["has_pin"] and person["code_until"]


SPOILERS = {
    "code_expired": lambda rig: rig.skip(24 * 3600),
    "code_spent": lambda rig: rig.call_as("reception", "codes.cancel", ids=["7"]),
    "disabled": lambda rig: rig.call("people.change", id="7", fields={"enabled": False}),
    "expired": lambda rig: rig.call("people.change", id="7", fields={"valid_until": "2027-02-01"}),
    "clock_untrusted": lambda rig: rig.board.clock.set(1000),
}


@pytest.mark.parametrize("reason", SPOILERS)
def test_a_code_stops_working_even_in_the_middle(rig, code, reason):
    holder = rig.booth.people.require("7")
    SPOILERS[reason](rig)
    assert rig.enter("7", code).reason == reason
    with refused("conflict"):
        rig.booth.enrollment_codes.redeem(holder, PIN, b"voice", "yes")


def test_no_code_works_in_a_lockdown_or_once_another_was_issued(rig, code):
    newer = code_for(rig)
    assert rig.enter("7", code, entering("bass")).reason == "no_pin"
    rig.call("door.lockdown", on=True)
    assert rig.enter("7", newer).reason == "lockdown"


WAYS_IN = {
    "voice": lambda rig: rig.booth.voice_editor.enroll("7", b"voice", "yes"),
    "pin_only": lambda rig: rig.call("people.change", id="7", fields={"pin_only": True}),
    "pass": lambda rig: rig.call("people.pass", id="7", hours=1),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_taking_over_a_way_in_takes_a_manager(rig, code, way):
    rig.call("people.set_pin", id="7", pin=OTHER_PIN)
    WAYS_IN[way](rig)
    assert rig.enter("7", code).reason == "code_spent"
    assert rig.call_as("reception", "codes.issue", ids=["7"], hours=1)["skipped"] == {"7": "has_way_in"}
    with refused("forbidden"):
        code_for(rig, replace=True)
    replacing = code_for(rig, role="manager", replace=True)
    with refused("forbidden"):
        rig.call_as("reception", "codes.cancel", ids=["7"])
    assert begin(rig, replacing, "*")[0] == "enroll_agree"
    redeem(rig, PIN, b"new voice")
    assert pin_works(rig, PIN) and not pin_works(rig, OTHER_PIN)


def test_an_old_backup_does_not_bring_a_code_back(rig, code):
    saved = back_up(rig)
    redeem(rig, PIN, b"voice")
    rig.call("people.erase_voice", id="7")
    restore(rig, saved)
    assert rig.enter("7", code).reason == "code_spent"


@pytest.fixture
def site(make_rig):
    """Two booths that both know of Ann and her code."""
    front, back = (RigClient(make_rig(seed=seed), name) for seed, name in enumerate(["front", "back"], 1))
    for booth in (front, back):
        booth.call("groups.name_door", door=booth.name)
    front.call("groups.grant", name="staff", door=["front", "back"])
    front.rig.add("7", groups=["staff"])
    code = code_for(front.rig)
    sync(front, back)
    return front, back, code


def test_a_code_works_at_any_booth_and_is_then_spent_at_all(site):
    front, back, code = site
    assert begin(back.rig, code, "*")[0] == "enroll_agree"
    redeem(back.rig, PIN, b"voice")
    sync(front, back)
    assert front.rig.enter("7", code).reason == "code_spent"
    assert front.voiceprint("7") == b"voice" and pin_works(front.rig, PIN)


@pytest.mark.parametrize("by_admin", [False, True])
def test_a_code_used_where_the_news_had_not_come_replaces_nothing(site, by_admin):
    front, back, _ = site
    if by_admin:
        front.site.voice_editor.enroll("7", b"first", "confirmed")
        front.call("people.set_pin", id="7", pin=PIN)
    else:
        redeem(front.rig, PIN, b"first")
    back.rig.skip(600)
    redeem(back.rig, OTHER_PIN, b"second")
    plan = sync(front, back)
    assert any("with a code" in warning for warning in plan.warnings)
    for booth in (front, back):
        assert booth.voiceprint("7") == b"first"
        assert pin_works(booth.rig, PIN) and not pin_works(booth.rig, OTHER_PIN)


def test_a_code_works_where_entry_needs_a_card_and_a_card_is_no_part_of_the_new_pin(rig, code):
    rig.configure(mode="card_pin_and_voice")
    assert "enroll_start" in begin(rig, code, "1", ["1:2", *PIN, "#"], PIN + "#")
