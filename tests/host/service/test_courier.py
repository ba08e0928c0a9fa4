import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.host.service.conftest import Clock
from voicebooth.errors import BoothError
from voicebooth_host.service.alerts.alert import Alert, message_of
from voicebooth_host.service.alerts.courier import Courier
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.database import Database


def alert(kind, booth="front", person=""):
    return Alert(booth, kind, person, "It happened.", "02:00", "02:00")


class Round:
    def __init__(self, outbox, clock, receiver=0):
        self.outbox, self.clock, self.receiver = outbox, clock, outbox.receivers()[receiver]
        self.messages, self.fault, self.tries = [], "", 0
        self.restart()

    def restart(self):
        self.courier = Courier(self.outbox, self.receiver, self.send, self.clock)

    def send(self, address, message):
        self.tries += 1
        self.messages += [message] * (not self.fault)
        return self.fault

    def wait(self, seconds):
        for _ in range(seconds):
            self.courier.step()
            self.clock.now += 1


@pytest.fixture
def post(outbox, clock):
    return Round(outbox, clock)


def test_repeats_are_counted_and_a_new_alarm_does_not_wait_for_them(outbox, post):
    for _ in range(200):
        outbox.post(alert("forced"))
        post.wait(1)
    assert [message.title for message in post.messages] == ["front: forced"]
    post.wait(101)
    assert "199 times" in post.messages[1].body
    outbox.post(alert("forced"))
    outbox.post(alert("duress", person="Zoë, ID 42"))
    post.wait(1)
    assert post.messages[2].title == "front: duress, and 1 more alert"
    assert post.messages[2].body.startswith("02:00, front (Zoë, ID 42): It happened.")


def test_a_flood_from_many_booths_is_a_few_messages_that_name_them_all(outbox, post):
    for number in range(50):
        outbox.post(alert("gone_silent", f"<{number}>"))
        post.wait(1)
    assert len(post.messages) == 5
    outbox.post(alert("fire"))
    post.wait(1)
    assert post.messages[5].title == "front: fire, and 45 more alerts" and post.messages[5].is_urgent
    assert len(post.messages[5].body.splitlines()) == 11
    assert all(f"<{number}>" in "".join(one.body for one in post.messages) for number in range(50))


def test_an_outage_of_one_receiver_loses_nothing_and_holds_up_no_other(outbox, post, clock):
    outbox.add_receiver("another", "ntfy")
    other = Round(outbox, clock, receiver=1)
    post.fault = "It is down."
    outbox.post(alert("tamper"))
    other.wait(1)
    post.wait(3600)
    assert len(other.messages) == 1 and 55 < post.tries < 70
    assert outbox.receivers()[0].fault == "It is down."
    post.fault = ""
    post.wait(61)
    assert post.messages == other.messages and outbox.receivers()[0].fault == ""


def test_a_repeat_during_the_sending_is_not_taken_for_sent(outbox, told):
    receiver = outbox.receivers()[0]
    outbox.post(alert("forced"))
    on_its_way = outbox.waiting(receiver)
    outbox.post(alert("forced"))
    outbox.note_sent(receiver, on_its_way)
    assert told() == [alert("forced")]


def test_the_last_word_on_a_booth_comes_last(outbox, told):
    for kind in ("gone_silent", "answers_again", "gone_silent"):
        outbox.post(alert(kind))
    assert [one.kind for one in told()] == ["answers_again", "gone_silent"]


@given(st.lists(st.sampled_from(["forced", "held_open", "fire", "outage", "restart", 1, 30]), max_size=25))
def test_each_alert_is_told_once_whatever_fails_in_between(story):
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder)) as database:
        database.run("PRAGMA synchronous = OFF")
        outbox = Outbox(database)
        outbox.add_receiver("never called", "JSON")
        post, raised = Round(outbox, Clock()), 0
        for step in story:
            if isinstance(step, int):
                post.wait(step)
            elif step == "outage":
                post.fault = "" if post.fault else "It is down."
            elif step == "restart":
                post.restart()
            else:
                outbox.post(alert(step))
                raised += 1
        post.fault = ""
        post.wait(400)
    more = [message.title.partition(", and ")[2].split()[:1] or [0] for message in post.messages]
    assert sum(1 + int(count) for (count,) in more) == raised


def test_a_message_is_short_however_many_alerts_it_carries():
    assert len(message_of([alert("fire", f"door {n}") for n in range(100)]).body) < 1500


def test_a_file_that_is_newer_or_damaged_is_named(database, home):
    database.run("PRAGMA user_version = 2")
    with pytest.raises(BoothError, match="newer voicebooth"):
        Database(home.folder)
    (home.folder / "service.sqlite").write_bytes(b"no database" * 100)
    with pytest.raises(BoothError, match=r"service\.sqlite cannot be used"):
        Database(home.folder)
