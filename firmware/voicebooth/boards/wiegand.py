"""Wiegand: from timed pulses to frames, and from frames to cards and keys. Every board uses this one decoder.

Parity alone passes one damaged frame in four, so a frame must also have the declared length and an even beat.
"""

from voicebooth import ticks
from voicebooth.boards.wiring import CARD_BITS, KEY_BITS, USED_KEYS
from voicebooth.rules import cards

QUIET_US = 30_000  # ends a frame: the standard allows 20 ms between two bits
SHORTEST_GAP_US = 150  # and no less than 200 microseconds
MOST_BITS = 64


def _odd(value: int) -> int:
    return bin(value).count("1") & 1


def with_parity(data: int, bits: int) -> int:
    """A whole frame: even parity over the first half, odd over the second. At 37 they share a bit."""
    half = (bits - 1) // 2
    first, second = data >> (bits - 2 - half), data & ((1 << half) - 1)
    return _odd(first) << (bits - 1) | data << 1 | (1 - _odd(second))


def card_in(frame: int, bits: int) -> "str | None":
    data = frame >> 1 & ((1 << (bits - 2)) - 1)
    return cards.from_data(data, bits - 2) if data and with_parity(data, bits) == frame else None


def frame_of(card: str, bits: int) -> "int | None":
    data = cards.to_data(card, bits - 2)
    return None if data is None else with_parity(data, bits)


def key_in(frame: int, bits: int) -> "str | None":
    """An 8-bit burst is the 4-bit one after its complement."""
    code = frame & 15
    return USED_KEYS[code] if code < len(USED_KEYS) and (bits == 4 or frame >> 4 == code ^ 15) else None


class Decoder:
    """Times are microseconds, wrapping as ticks do, and taken when the pulse came: decoding may be late."""

    def __init__(self, card_bits: "list[int]", key_bits: int) -> None:
        self._card_bits = card_bits
        self._key_bits = key_bits
        self._frame = 0
        self._gaps: list[int] = []
        self._last_at: int | None = None
        self._spoiled = False
        self.fault = ""  # why the last frame was dropped. It never holds the bits, which may be a PIN's

    def pulse(self, bit: int, at: int) -> "str | None":
        """Returns the card or key that came before this pulse, if it starts a new frame."""
        finished = self.quiet_until(at)
        if self._last_at is None:
            self._frame = bit
        elif len(self._gaps) < MOST_BITS:
            self._gaps.append(ticks.diff(at, self._last_at))
            self._frame = self._frame << 1 | bit
        self._last_at = at
        return finished

    def spoil(self) -> None:
        """Pulses were lost here, so the frame in hand, or else the next, is not whole."""
        self._spoiled = True

    def quiet_until(self, now: int) -> "str | None":
        """Call this only once every pulse before `now` has been given."""
        if self._last_at is None or abs(ticks.diff(now, self._last_at)) < QUIET_US:
            return None
        read, self.fault = self._judge(len(self._gaps) + 1)
        self._gaps, self._last_at, self._spoiled = [], None, False
        return read

    def _judge(self, bits: int) -> "tuple[str | None, str]":
        if self._spoiled or bits > MOST_BITS:
            return None, "more pulses came than a reader sends: noise on the cable"
        if bits not in self._card_bits and bits != self._key_bits:
            if bits in CARD_BITS or bits in KEY_BITS:
                name = "bits" if bits in CARD_BITS else "keypad"
                return None, f"a frame of {bits} bits came; if that is right, set wiegand.{name} = {bits}"
            return None, f"a frame of {bits} bits came: a cut data wire, noise, or an unknown format"
        gaps = sorted(self._gaps)
        usual = gaps[len(gaps) // 2]
        # A lost pulse doubles a gap, and a stray one at least halves one.
        if gaps[0] < SHORTEST_GAP_US or 2 * gaps[0] <= usual or 4 * gaps[-1] >= 7 * usual:
            return None, "the pulses came unevenly: noise on the cable, or a loose wire"
        read = key_in(self._frame, bits) if bits == self._key_bits else card_in(self._frame, bits)
        return read, "" if read else "a frame failed its check: noise, or D0 and D1 are swapped"
