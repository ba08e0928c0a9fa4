"""A card at the door, from the reader to the relay or to somebody else's panel."""

import pytest

from rigs.voices import enrolling, entering
from tests.sites import PIN
from voicebooth.errors import BoothError

CARD, OTHER = "123:45678", "7:7"
DURESS = "835214"


class Reader:
    silent = tampered = False

    def __init__(self):
        self.signals = []
        self.signal = self.signals.append


class AccessPanel:
    silent, answer, duress_signals = False, "granted", 0

    def __init__(self):
        self.reports = []

    async def report(self, card, duress):
        self.reports.append((card, duress))
        return self.answer

    def signal_duress(self):
        self.duress_signals += 1


@pytest.fixture
def door(rig):
    """42 enters by PIN, and has a card."""
    rig.board.reader = Reader()
    rig.restart(power_cut=False)
    rig.add("42", PIN, pin_only=True)
    rig.call("people.set_pin", id="42", pin=DURESS, duress=True)
    rig.call("cards.give", id="42", card="0008106606")
    return rig


@pytest.fixture
def panel(door):
    door.board.access_panel = AccessPanel()
    door.restart(power_cut=False)
    return door.board.access_panel


def test_by_default_a_card_replaces_the_id_and_the_pin_is_still_needed(door):
    door.press([CARD])
    door.wait(15)
    assert door.pulses() == [] and door.board.reader.signals == ["heard"]
    assert door.show_card(CARD, "111222").reason == "wrong_pin"
    assert door.show_card(CARD, PIN).admitted and door.outputs.lock
    assert door.board.reader.signals[1:] == ["heard", "refused", "heard", "admitted"]
    assert door.events("admitted")[0]["person"] == door.call("people.get", id="42")["number"]
    assert door.enter("42", PIN).admitted


def test_a_card_starts_afresh_whatever_was_half_typed(door):
    door.press(["9", "#", "1", OTHER, "5"])
    assert door.show_card(CARD, PIN).admitted


@pytest.mark.parametrize("mode", ["card_and_voice", "card_pin_and_voice"])
def test_a_mode_that_needs_a_card_takes_no_typed_id_and_typing_it_locks_nobody_out(door, mode):
    door.configure(mode=mode)
    assert [door.enter("42", PIN).reason for _ in range(4)] == ["card_needed"] * 3 + ["locked_out"]
    door.press(PIN if mode == "card_and_voice" else "")
    assert door.show_card(CARD, None if mode == "card_and_voice" else PIN).admitted


@pytest.mark.slow
def test_card_and_voice_prompts_at_once_and_still_judges_the_voice(door):
    door.add("7")
    door.enroll("7", enrolling("bass"))
    door.call("cards.give", id="7", card=OTHER)
    door.configure(mode="card_and_voice")
    visit = door.show_card(OTHER, None, entering("bass"))
    assert visit.admitted and visit.heard[0][0] <= 300
    assert not door.show_card(OTHER, None, entering("soprano")).admitted


def test_a_card_that_admits_nobody_is_refused_like_any_other_try(door):
    for card, command in [("1:1", "cards.remove"), ("1:2", "cards.mark_lost")]:
        door.call("cards.give", id="42", card=card)
        door.call(command, id="42", card=card)
    door.wait(3)
    usual = door.show_card(CARD, "111222")
    for card, reason in [(OTHER, "unknown_card"), ("1:1", "unknown_card"), ("1:2", "lost_card")]:
        visit = door.show_card(card, PIN)
        assert (visit.reason, visit.heard[0][0]) == (reason, usual.heard[0][0])
        assert (len(visit.phrases), visit.announcements) == (len(usual.phrases), usual.announcements)
    assert door.pulses() == []


def test_a_lost_card_alarms_even_if_no_pin_follows_and_the_alarm_outlasts_a_power_cut(door):
    door.call("cards.mark_lost", id="42")
    door.press([CARD])
    door.wait(6)
    door.restart()
    [alarm] = door.call("alarms.list")["alarms"]
    assert (alarm["name"], alarm["person"]) == ("lost_card", door.call("people.get", id="42")["number"])


def test_a_lost_card_alarms_during_somebody_elses_try(door):
    door.call("cards.mark_lost", id="42")
    door.press("9#1#")
    door.wait(1)
    door.press([CARD])
    door.wait(15)
    assert door.alarms() == ["lost_card"]


def test_a_thief_cannot_lock_the_owner_out_with_the_lost_card(door):
    door.call("cards.mark_lost", id="42")
    assert [door.show_card(CARD, "111222").reason for _ in range(4)][-1] == "locked_out"
    assert door.enter("42", PIN).admitted


def test_cards_and_the_typed_id_share_one_count_of_tries(door):
    door.call("cards.give", id="42", card=OTHER)
    door.show_card(CARD, "111222"), door.show_card(OTHER, "111222"), door.enter("42", "111222")
    assert door.show_card(CARD, PIN).reason == "locked_out"


def test_rights_and_duress_work_as_for_an_id(door):
    assert door.show_card(CARD, DURESS).admitted and door.alarms() == ["duress"]
    door.call("schedules.set", name="nights", periods=["daily 00:00-06:00"])
    door.call("people.change", id="42", fields={"schedule": "nights"})
    assert door.show_card(CARD, PIN).reason == "outside_schedule"


def test_a_card_reported_lost_during_the_try_opens_nothing(door):
    door.set(outer_open=True)
    door.press([CARD, *PIN, "#"])
    door.wait(2)
    door.call("cards.mark_lost", id="42")
    door.set(outer_open=False)
    door.wait(10)
    assert door.reasons("refused") == ["lost_card"] and door.pulses() == []


def test_learning_takes_a_new_card_and_holds_up_nobody_else(door):
    assert door.call("cards.listen", token="a") == {"card": ""}
    with pytest.raises(BoothError, match="another admin"):
        door.call("cards.listen", token="b")
    door.press([OTHER])
    door.wait(1)
    assert door.call("cards.listen", token="a") == {"card": OTHER} and door.booth.reception.activity == "idle"
    door.call("cards.listen", token="b")
    assert door.show_card(CARD, PIN).admitted


def test_the_reader_stops_learning_when_the_laptop_stops_asking(door):
    door.call("cards.listen", token="a")
    door.wait(4)
    assert door.show_card(OTHER, PIN).reason == "unknown_card"
    assert door.call("cards.listen", token="a") == {"card": ""}


def test_a_silent_or_opened_reader_and_a_silent_panel_are_alarms(door, panel):
    reader = door.board.reader
    reader.silent = reader.tampered = panel.silent = True
    assert door.alarms() == ["panel", "reader", "reader_tamper"]
    reader.silent = reader.tampered = panel.silent = False
    assert door.alarms() == ["reader_tamper"]


def test_the_panel_gets_the_card_shown_or_else_the_first_and_drives_the_lock_itself(door, panel):
    door.call("cards.give", id="42", card=OTHER)
    assert door.show_card(OTHER, PIN).announcements == door.enter("42", DURESS).announcements == ["verified"]
    assert panel.reports == [(OTHER, False), (CARD, True)] and door.pulses() == []


@pytest.mark.parametrize("answer", ["denied", "no_answer", "unfit"])
def test_the_panels_refusal_is_spoken_and_logged(door, panel, answer):
    panel.answer = answer
    visit = door.show_card(CARD, PIN)
    assert (visit.admitted, visit.reason, visit.announcements) == (False, "panel_" + answer, ["not_verified"])


def test_a_refusal_reports_no_card_but_duress_still_reaches_the_panel(door, panel):
    door.call("cards.remove", id="42")
    assert door.call("people.get", id="42")["state"] == "no_card"
    assert [door.enter("42", pin).reason for pin in ("111222", DURESS)] == ["wrong_pin", "no_card"]
    assert panel.reports == [] and panel.duress_signals == 1
