"""Whose a card is: at one booth, and after syncs, restores, imports and damage."""

import json

import pytest

from tests.sites import PIN, RigClient, back_up, damage, restore, sync
from voicebooth.errors import BoothError
from voicebooth.rules.record_checks import check_record
from voicebooth_host.admin.staff_lists import importing
from voicebooth_host.admin.staff_lists.choices import Choices
from voicebooth_host.admin.staff_lists.plan import Wishes
from voicebooth_host.client import Home

CARD = "123:45678"


@pytest.fixture
def front(rig, tmp_path):
    rig.add("42", PIN, name="Ann")
    rig.call("cards.give", id="42", card=CARD)
    client = RigClient(rig, "front")
    client.home = Home(tmp_path)
    return client


@pytest.fixture
def lab(make_rig, front):
    del front.home  # sync asks it only for addresses
    client = RigClient(make_rig(seed=1), "lab")
    client.rig.add("7", PIN, name="Bob")
    return client


def verdict(booth, card=CARD):
    person, _, objection = booth.site.permission.examine("", PIN, card)
    return objection or person.id


def preview(booth, text):
    return importing.preview(booth, text.encode(), Choices(), Wishes())


def test_a_card_has_one_owner_at_every_booth_that_has_heard_of_it(front, lab):
    front.rig.add("7", PIN)
    with pytest.raises(BoothError, match="belongs to 42 Ann"):
        front.call("cards.give", id="7", card="0x7BB26E")
    front.call("people.remove", id="7")
    sync(front, lab)
    with pytest.raises(BoothError, match="belongs to 42 at another booth"):
        lab.call("cards.give", id="7", card=CARD)


def test_a_card_given_to_two_people_at_two_booths_admits_neither_until_an_admin_decides(front, lab):
    lab.call("cards.give", id="7", card=CARD)
    [conflict] = sync(front, lab).conflicts
    assert CARD in conflict and "42 and 7" in conflict
    assert verdict(front) == verdict(lab) == "contested_card"
    assert lab.call("cards.give", id="7", card=CARD)["warnings"]
    sync(front, lab)
    assert (verdict(front), verdict(lab)) == ("unknown_card", "7")


def test_a_loss_beats_a_gift_made_without_knowing_of_it_and_alarms_at_every_booth(front, lab):
    sync(front, lab)
    lab.call("cards.mark_lost", id="42", card=CARD)
    front.rig.skip(3600)
    front.call("cards.give", id="42", card=CARD)
    sync(front, lab)
    assert verdict(front) == verdict(lab) == "lost_card"
    with pytest.raises(BoothError, match="reported lost"):
        front.call("cards.give", id="42", card=CARD)
    front.call("cards.give", id="42", card=CARD, found=True)
    assert verdict(front) == "42"


@pytest.mark.parametrize("command", ["cards.remove", "cards.mark_lost"])
def test_no_restore_or_list_brings_a_card_back_or_takes_its_replacement(front, command):
    saved = back_up(front.rig)
    front.call(command, id="42")
    front.call("cards.give", id="42", card="1:1")
    restore(front.rig, saved)
    shown = preview(front, f"id,card\n42,{CARD}")
    importing.apply(front, shown)
    assert verdict(front) != "42" and verdict(front, "1:1") == "42" and CARD in shown.notes["kept_cards"]


def test_a_replacement_booth_gets_the_cards_from_a_backup(front, make_rig):
    new = RigClient(make_rig(seed=2))
    restore(new.rig, back_up(front.rig), replacing=True)
    assert verdict(new) == "42" and new.call("people.get", id="42")["cards"] == [
        {"card": CARD, "state": "held"}
    ]


def test_erasure_frees_the_card_and_the_next_owner_of_the_id_does_not_inherit_it(front):
    front.call("people.remove", id="42")
    assert "42/" not in json.dumps(front.site.cards.record(CARD))
    front.rig.add("42", PIN)
    assert verdict(front) == "unknown_card" and front.call("people.get", id="42")["cards"] == []


def test_the_log_names_the_person_and_never_the_whole_number(front):
    front.call("cards.mark_lost", id="42")
    events = front.rig.events("person_changed")
    assert [event["details"]["detail"] for event in events] == [
        "laptop: card ending 678 given",
        "laptop: card ending 678 reported lost",
    ]
    assert {event["person"] for event in events} == {front.call("people.get", id="42")["number"]}


def test_one_damaged_file_is_mended_and_a_card_with_no_record_left_admits_nobody(front):
    damage(front.rig, "cards", "123%3a45678")
    damage(front.rig, "cards_by_id", "42")
    assert verdict(front) == "42" and front.call("people.get", id="42")["cards"]
    front.call("storage.check")
    assert not front.site.store.damaged
    damage(front.rig, "cards", "123%3a45678")
    damage(front.rig, "cards_spare", "123%3a45678")
    assert verdict(front) == "damaged_record"
    with pytest.raises(BoothError, match="may have been reported lost"):
        front.call("cards.give", id="42", card=CARD)


def test_a_card_can_be_reported_lost_and_its_owner_erased_on_a_full_disk(front):
    disk = front.rig.board.disk
    disk.capacity = disk.taken()
    assert front.call("cards.mark_lost", id="42")["state"] == "lost"
    assert front.call("people.remove", id="42")["erased"]


def test_a_person_has_several_cards_up_to_a_limit_and_one_must_then_be_named(front):
    for number in range(1, 8):
        front.call("cards.give", id="42", card=str(number))
    with pytest.raises(BoothError, match="at most 8"):
        front.call("cards.give", id="42", card="9")
    with pytest.raises(BoothError, match="Say which"):
        front.call("cards.mark_lost", id="42")


def test_a_door_that_needs_cards_counts_who_has_none(front):
    front.rig.configure(mode="card_pin_and_voice")
    assert front.call("status")["states"] == {"not_enrolled": 1}
    front.call("cards.remove", id="42")
    assert front.call("status")["states"] == {"no_card": 1}


@pytest.mark.parametrize("owner", ["42", "x/0a0a0a0a/1", "42/0a0a0a0a/01", 7])
def test_a_malformed_record_from_elsewhere_is_refused(owner):
    with pytest.raises(BoothError, match="malformed"):
        check_record("cards", CARD, {"fields": {"owner": {"0a0a0a0a": [1, owner]}}})


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("id,Card Number\n42,", [CARD]),
        ("id,Fob\n42,0000065538", ["1:2"]),
        ('id,Card No.\n42,"8,106,607"', ["123:45679"]),
        ('id,cards\n42,"123:45678, 1:2"', [CARD, "1:2"]),
        ("id,Card 1,Card 2\n42,FC 123 CN 45678,1-2", [CARD, "1:2"]),
        ("id,Facility Code,Card #\n42,12,3456", ["12:3456"]),
        ("id,Card (hex)\n42,00010002", ["1:2"]),
    ],
)
def test_a_lists_cell_gives_all_of_a_persons_cards_and_an_empty_one_changes_nothing(front, text, cards):
    importing.apply(front, preview(front, text))
    assert [one["card"] for one in front.call("people.get", id="42")["cards"]] == cards


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,1:2\n2,65538", "also on line 2"),
        ("1,12:34:00", "made the time"),
        ('1,"123,456"', "could be one card number"),
        ("1,1.30435E+15", "rounded"),
    ],
)
def test_a_doubtful_card_stops_the_import_with_its_cause(front, rows, cause):
    [problem] = preview(front, "id,card\n" + rows).problems
    assert cause in problem.message


def test_an_import_stops_if_its_card_was_given_after_the_preview(front):
    shown = preview(front, "id,card\n7,1:2")
    front.call("cards.give", id="42", card="1:2")
    with pytest.raises(BoothError, match="after the preview"):
        importing.apply(front, shown)
    assert front.site.people.ids() == ["42"]


@pytest.mark.parametrize("role", ["reception", "viewer"])
def test_only_a_manager_is_shown_the_numbers_that_would_copy_a_card(front, role):
    assert "cards" not in front.rig.call_as(role, "people.get", id="42")
    with pytest.raises(BoothError, match="takes the role"):
        front.rig.call_as(role, "cards.list")
