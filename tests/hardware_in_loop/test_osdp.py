"""Both OSDP roles, in their real processes, against libosdp's other end over pseudo-terminals."""

import asyncio
import os
import random
import signal
import time
from contextlib import ExitStack, closing

import pytest
from osdp import LEDColor, StatusReportType, commands

from rigs.osdp_ends import CARD, CARD_DATA, KEY, OTHER_KEY, TheirPanel, TheirReader
from rigs.terminals import Cable
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.boards.pi.readers import osdp_link, osdp_panel
from voicebooth.boards.pi.readers.osdp_keys import key_file
from voicebooth.boards.pi.readers.osdp_line import OsdpLine
from voicebooth.boards.pi.readers.osdp_panel import OsdpPanel
from voicebooth.boards.pi.readers.osdp_reader import OsdpReader

pytestmark = pytest.mark.slow


class Line:
    def __init__(self, stack, folder):
        self._stack, self.reads, self.tampered = stack, [], False
        self.cable = stack.enter_context(closing(Cable()))
        self.keys = key_file(folder, "line")
        self.keys.write(KEY)

    def their(self, kind, *arguments, **options):
        return self._stack.enter_context(closing(kind(self.cable.laptop_end, *arguments, **options)))

    def to_reader(self, **options):
        reader = OsdpReader(OsdpLine(self.cable.booth_end, **options), self.keys, self.reads.append)
        self._stack.enter_context(reader.link)
        return reader

    def to_panel(self, **options):
        panel = OsdpPanel(OsdpLine(self.cable.booth_end, **options), self.keys, lambda: self.tampered)
        self._stack.enter_context(panel.link)
        return panel

    def reads_a_card(self, theirs):
        """A person shows their card again if nothing happens."""
        self.reads.clear()
        wait_for(lambda: theirs.show() or time.sleep(0.5) or self.reads, 90)
        assert set(self.reads) == {CARD}


@pytest.fixture
def line(tmp_path, monkeypatch):
    monkeypatch.setattr(osdp_link, "SILENT_SECONDS", 2)
    with ExitStack() as stack:
        yield Line(stack, tmp_path)


def report(panel, card=CARD, duress=False):
    return asyncio.run(panel.report(card, duress))


def joined(theirs, ours):
    theirs.connect()
    wait_for(lambda: ours.link.up)


@pytest.mark.realtime
def test_a_readers_cards_keys_light_buzzer_and_tamper(line):
    theirs = line.their(TheirReader, KEY)
    theirs.is_open = True
    ours = line.to_reader()
    wait_for(lambda: ours.tampered)  # it was open before the booth started
    theirs.set_tamper(False)
    wait_for(lambda: not ours.tampered)
    theirs.show(bytes([CARD_DATA[0] ^ 1]) + CARD_DATA[1:])
    wait_for(theirs.beeps)
    theirs.show()
    theirs.type(b"49\x7f1A\x0d")
    theirs.show(bytes.fromhex("04A2B3C4D5E680"), 56)
    wait_for(lambda: len(line.reads) == 7)
    assert line.reads == [CARD, *"49*1#", "0x04A2B3C4D5E680"]
    ours.signal("admitted")
    wait_for(lambda: theirs.beeps() == [3, 2])
    assert theirs.colours() == [LEDColor.Red, LEDColor.Green]
    theirs.set_tamper(True)
    theirs.set_tamper(False)
    wait_for(lambda: ours.tampered)
    assert not ours.silent


@pytest.mark.parametrize(
    "stranger",
    [{"key": OTHER_KEY}, {"key": None}, {"key": None, "plain": True}],
    ids=["wrong", "default", "none"],
)
def test_a_reader_without_the_key_is_silent_and_is_never_given_it(line, stranger):
    theirs, ours = line.their(TheirReader, **stranger), line.to_reader()
    theirs.show()
    wait_for(lambda: "it answers, but" in ours.link.fault and ours.silent, 60)
    assert line.reads == []
    assert theirs.key == stranger["key"]


def test_the_reader_is_found_again_after_junk_its_restart_and_a_crash_or_hang_of_libosdp(line):
    theirs, ours = line.their(TheirReader, KEY), line.to_reader()
    line.reads_a_card(theirs)
    theirs.send_junk(random.Random(1))
    line.reads_a_card(theirs)
    theirs.close()
    wait_for(lambda: ours.silent, 60)
    theirs = line.their(TheirReader, KEY)
    line.reads_a_card(theirs)
    assert not ours.silent
    for blow in (signal.SIGSEGV, signal.SIGSTOP):
        struck = ours.link.process.pid
        os.kill(struck, blow)
        wait_for(lambda: ours.link.process.pid != struck)  # noqa: B023
        line.reads_a_card(theirs)


def test_an_unpaired_line_and_a_missing_adapter_are_named(line, tmp_path):
    line.keys.path.write_text('{"version": 1, "key": "01')
    ours = line.to_reader()
    wait_for(lambda: "not paired" in ours.link.fault)
    assert ours.link.process is None
    line.cable.booth_end = str(tmp_path / "unplugged")
    ours = line.to_reader(secure_channel=False)
    wait_for(lambda: "could not open port" in ours.link.fault and ours.silent)


def test_a_reader_without_secure_channel_works_once_the_wiring_file_says_so(line):
    line.to_reader(secure_channel=False)
    line.reads_a_card(line.their(TheirReader, None, plain=True))


@pytest.mark.realtime
def test_the_panel_gets_the_card_and_its_light_is_the_answer(line, monkeypatch):
    ours, theirs = line.to_panel(), line.their(TheirPanel, KEY)
    joined(theirs, ours)
    assert report(ours) == "granted"
    theirs.colour = LEDColor.Red
    assert report(ours) == "denied"
    assert report(ours, "256:1") == "unfit"
    assert theirs.cards() == [(CARD_DATA, 26)] * 2
    theirs.colour = None
    monkeypatch.setattr(osdp_panel, "ANSWER_SECONDS", 1)
    assert report(ours) == "no_answer"
    assert set(theirs.reports(StatusReportType.Input)) == {0}
    line.tampered = True
    wait_for(lambda: theirs.reports(StatusReportType.Local)[-1] == 1)


@pytest.mark.realtime
def test_duress_comes_before_its_card_and_waits_for_a_panel_that_is_away(line, monkeypatch):
    monkeypatch.setattr(osdp_panel, "DURESS_SECONDS", 0.5)
    ours = line.to_panel()
    ours.signal_duress()
    wait_for(lambda: ours.silent)
    theirs = line.their(TheirPanel, KEY)
    joined(theirs, ours)
    wait_for(lambda: theirs.reports(StatusReportType.Input)[-2:] == [1, 0])
    theirs.events.clear()
    assert report(ours, duress=True) == "granted"
    assert (theirs.events[0].type, theirs.events[0].report) == (StatusReportType.Input, b"\1")


@pytest.mark.parametrize(
    "stranger", [(OTHER_KEY,), (OTHER_KEY, True), (None,)], ids=["wrong", "default", "none"]
)
def test_a_panel_without_the_key_gets_no_card_and_cannot_set_one(line, stranger):
    ours, theirs = line.to_panel(), line.their(TheirPanel, *stranger)
    wait_for(lambda: theirs.connects(1) or theirs.device.get_pd_id(0).model, 60)
    wait_for(lambda: ours.link.fault and ours.silent)
    assert report(ours) == "no_answer"
    assert (theirs.events, line.keys.read()) == ([], KEY)


@pytest.mark.realtime
def test_a_card_never_reaches_a_panel_late_and_the_line_outlives_junk_a_restart_and_a_crash(line):
    ours, theirs = line.to_panel(), line.their(TheirPanel, KEY)
    joined(theirs, ours)
    with theirs.device.lock:  # the panel stalls
        assert report(ours, "1:1") == "no_answer"
    theirs.send_junk(random.Random(2))
    joined(theirs, ours)
    assert report(ours) == "granted"
    assert theirs.cards() == [(CARD_DATA, 26)]

    assert theirs.device.submit_command(0, commands.Keyset(data=OTHER_KEY))
    wait_for(lambda: line.keys.read() == OTHER_KEY)
    theirs.close()
    struck = ours.link.process.pid
    os.kill(struck, signal.SIGSEGV)
    wait_for(lambda: ours.link.process.pid != struck)
    joined(line.their(TheirPanel, OTHER_KEY), ours)
    assert report(ours) == "granted"
