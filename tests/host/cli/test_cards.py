from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.host.cli.running import data, error, run
from voicebooth.errors import BoothError
from voicebooth_host.admin.people import cards
from voicebooth_host.simulator.terminal import Terminal


@pytest.fixture
def ann(booth):
    return data("people", "add", "42", "Ann", "--pin-only")


def test_a_card_is_added_as_printed_and_opens_the_simulated_door(booth):
    visitor = data("people", "visitor", "Ana Guest", "2h")
    assert "123:45678" in run("people", "add-card", visitor["id"], "0008106606", "123,45678").stdout
    terminal = Terminal(booth)
    terminal.obey("card 0x7BB26E")
    terminal.obey(visitor["pin"] + "#")
    booth.wait_for(lambda: booth.booth.dialogue.last)
    assert booth.booth.dialogue.last["admitted"]


def test_a_card_is_lost_found_and_removed(ann):
    run("people", "add-card", "42", "1:2")
    run("people", "lost-card", "42")
    assert "1:2 (reported lost)" in run("people", "show", "42").stdout
    assert "may have copied" in " ".join(run("people", "add-card", "42", "1:2", "--yes").stderr.split())
    assert data("people", "cards", "65538") == [{"card": "1:2", "state": "held", "ids": ["42"]}]
    run("people", "remove-card", "42")
    assert data("people", "cards") == []
    assert "no card" in error("people", "lost-card", "42")
    assert "not a card number" in error("people", "add-card", "42", "Ann")


def test_a_card_is_learned_at_the_reader(ann, booth):
    with ThreadPoolExecutor() as pool:
        adding = pool.submit(data, "people", "add-card", "42")
        booth.wait_for(lambda: booth.show_card("9:9") or adding.done(), 60)
    assert adding.result()["card"] == "9:9"


def test_learning_gives_up_with_advice(sim_client):
    with pytest.raises(BoothError, match="No card was shown"):
        cards.learn(sim_client, 0)


@pytest.mark.parametrize("file", ["staff.csv", "staff.xlsx"])
def test_an_exported_list_has_the_cards_and_imports_with_no_change(ann, file):
    for card in ("12:34", "04 A2 FC 1B 2C 5D 80"):
        run("people", "add-card", "42", card)
    run("people", "export", file)
    assert "0 to change, 1 unchanged" in run("people", "import", file, "--yes").stdout
    run("people", "add-card", "42", "5:5")
    run("people", "import", file, "--yes")
    assert [card["card"] for card in data("people", "cards")] == ["0x04A2FC1B2C5D80", "12:34"]
