"""The one decoder, alone and behind timed edges on the Pi's mock pins, in virtual time."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.boards.wirings import PLAIN, wiring
from voicebooth import ticks
from voicebooth.boards import wiegand
from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.pi.mock.door import MockDoor
from voicebooth.boards.pi.mock.gpio import MockGPIO
from voicebooth.boards.pi.mock.gpiod import MockGpiod
from voicebooth.boards.pi.readers.wiegand_pulses import KernelPulses
from voicebooth.boards.wiegand_reader import WiegandReader

D0, D1, LED, BEEPER = 26, 20, 19, 18
# Worked by hand from each format's layout: parity, facility, number, parity.
KNOWN = [
    ("1 00000001 0000000000000001 0", "1:1"),
    ("1 01111011 1011001001101110 1", "123:45678"),
    ("0 0000000100000001 0000000000000011 1", "257:3"),
    ("0 0000000000000001 0100000000000000000 0", "1:131072"),  # the bit that both parities cover
]
quick = settings(max_examples=150, deadline=None, derandomize=True)


def bits_of(frame, length):
    return [int(bit) for bit in f"{frame:0{length}b}"]


@st.composite
def shown_cards(draw):
    length = draw(st.sampled_from([26, 34, 37]))
    number_bits = 19 if length == 37 else 16
    facility = draw(st.integers(0, 2 ** (length - 2 - number_bits) - 1))
    card = f"{facility}:{draw(st.integers(1, 2**number_bits - 1))}"
    return card, bits_of(wiegand.frame_of(card, length), length)


def decoded(timed_bits, lengths, key_bits=0):
    decoder = wiegand.Decoder(lengths, key_bits)
    start = ticks.PERIOD - 5000  # so that the clock wraps within the frame
    reads = [decoder.pulse(bit, ticks.add(start, at)) for at, bit in sorted(timed_bits)]
    reads.append(decoder.quiet_until(ticks.add(start, 10_000_000)))
    return [read for read in reads if read]


def timed(bits, gap=2000):
    return [(n * gap, bit) for n, bit in enumerate(bits)]


@pytest.mark.parametrize(("text", "card"), KNOWN)
def test_frames_of_the_three_formats(text, card):
    bits = [int(bit) for bit in text.replace(" ", "")]
    assert decoded(timed(bits), [26, 34, 37]) == [card]
    assert bits_of(wiegand.frame_of(card, len(bits)), len(bits)) == bits


def test_keys_in_bursts_of_four_and_eight_bits():
    for code, key in enumerate("0123456789*#"):
        assert decoded(timed(bits_of(code, 4)), [26], 4) == [key]
        assert decoded(timed(bits_of((15 - code) << 4 | code, 8)), [26], 8) == [key]
        assert decoded(timed(bits_of(code << 4 | code, 8)), [26], 8) == []
        assert decoded(timed(bits_of(code, 4)), [26]) == []
    assert decoded(timed(bits_of(12, 4)), [26], 4) == []


@quick
@given(shown_cards(), st.integers(250, 20_000), st.randoms())
def test_a_card_is_read_at_any_lawful_pace_with_jitter(shown, gap, random):
    card, bits = shown
    pulses = [(at + random.randint(0, gap // 5), bit) for at, bit in timed(bits, gap)]
    assert decoded(pulses, [len(bits)]) == [card]


@quick
@given(shown_cards(), st.data())
def test_a_damaged_frame_is_never_a_card(shown, data):
    _, bits = shown
    pulses, lengths = timed(bits), [len(bits)]
    place = data.draw(st.integers(0, len(bits) - 1))
    assert decoded(pulses[:place], lengths) == decoded(pulses[place + 1 :], lengths) == []
    assert decoded([(at, bit ^ (at == place * 2000)) for at, bit in pulses], lengths) == []
    for cut_wire in (0, 1):
        assert decoded([pulse for pulse in pulses if pulse[1] != cut_wire], [26, 34, 37]) == []
    stray = (data.draw(st.integers(1, pulses[-1][0] - 1)), data.draw(st.integers(0, 1)))
    assert decoded([*pulses, stray], lengths) == []
    if 0 < place < len(bits) - 1 and abs(stray[0] - place * 2000) >= 1000:  # the length is right again
        assert decoded([*pulses[:place], *pulses[place + 1 :], stray], lengths) == []


class Bench:
    def __init__(self, keys="bits = 26\nkeypad = 4"):
        self.us, self.reads = 0, []
        wires = wiring(f"{PLAIN}[wiegand]\nd0 = {D0}\nd1 = {D1}\nled = {LED}\nbeeper = {BEEPER}\n{keys}")
        self.door = MockDoor(wires, MockGPIO(clock=lambda: self.us / 1e6))
        self.reader = WiegandReader(PiGpio(self.door.gpio), wires.wiegand, self.reads.append)
        self.pulses = KernelPulses(MockGpiod(self.door.gpio), D0, D1)
        self.pulses.now_us = lambda: self.us

    def step(self):
        self.reader.step(self.pulses, self.us // 1000)

    def send(self, bits, gets_a_turn=lambda: True):
        for bit in [*bits, *[None] * 20]:
            if bit is not None:
                self.door.wiegand_pulse(bit, self.us / 1e6)
            self.us += 2000
            if gets_a_turn():
                self.step()

    def run(self, ms):
        for _ in range(ms // 20):
            self.us += 20_000
            self.step()


CARD = bits_of(wiegand.frame_of("123:45678", 26), 26)


@settings(quick, max_examples=20)
@given(st.randoms(use_true_random=True), st.sampled_from([0, 0.01, 0.2, 1]))
def test_nothing_is_lost_however_seldom_the_program_gets_a_turn(random, share):
    bench = Bench()
    for bits in (CARD, bits_of(7, 4), bits_of(11, 4), CARD):
        bench.send(bits, lambda: random.random() < share)
    bench.step()
    assert bench.reads == ["123:45678", "7", "#", "123:45678"]


def test_the_end_of_a_long_frame_is_no_card_when_the_kernel_has_dropped_its_start():
    bench = Bench()
    bench.send([1] * 8 + CARD, lambda: False)
    bench.send([0] * (1024 - 26), lambda: False)
    bench.step()
    assert bench.reads == []
    assert "noise" in bench.reader.fault
    bench.send(CARD)
    assert bench.reads == ["123:45678"]


def test_an_undeclared_length_is_dropped_and_named():
    bench = Bench()
    bench.send(bits_of(wiegand.frame_of("123:45678", 34), 34))
    assert bench.reads == []
    assert "set wiegand.bits = 34" in bench.reader.fault


def test_a_cut_wire_makes_the_reader_silent_until_it_is_mended():
    bench = Bench()
    bench.door.gpio.resistor(D0, 1, to_supply=False)  # the buffer follows its pull-down
    bench.run(1000)
    assert not bench.reader.silent
    bench.run(1100)
    bench.send([1, 1, 1, 1])
    assert bench.reader.silent
    bench.door.gpio.resistor(D0, math.inf, to_supply=False)
    bench.run(20)
    assert (bench.reader.silent, bench.reads) == (False, [])


@pytest.mark.parametrize(
    ("what", "beeps", "lights"), [("heard", 1, 0), ("admitted", 2, 1), ("refused", 3, 0)]
)
def test_the_light_and_the_beeper(what, beeps, lights):
    bench = Bench()
    bench.reader.signal(what)
    bench.run(4000)
    for pin, count in ((BEEPER, beeps), (LED, lights)):
        assert [level for _, level in bench.door.gpio.history(pin)] == [False, *[True, False] * count]
