import pytest

from tests.micropython import heap
from tests.micropython.fittings import BOARD
from tests.micropython.interpreters import run_with_ulab

HEAP_BYTES = 508_036  # of a Pico 2 with this firmware frozen in
ENTRY_BYTES = 168_000  # over what the idle booth holds


def test_the_meter_finds_a_known_peak_and_halves_only_floats():
    _, place, peak, as_measured = run_with_ulab(BOARD / "known_peak.py").split()
    assert place == "3"
    assert int(peak) == pytest.approx(30_000 + 50_000 * 4, abs=1000)
    assert int(as_measured) == pytest.approx(30_000 + 50_000 * 8, abs=1000)


@pytest.mark.slow
def test_entries_with_200_people_enrolled_fit_a_pico(tmp_path):
    """One run, in which every reading counts. Garbage that a stray word seems to point at counts too."""
    found = heap.measure(tmp_path)
    assert found["idle"]["enrolled"] == 200
    assert (found["member"]["admitted"], found["stranger"]["admitted"]) == (True, False)
    assert found["longest phrases"]["phrases"] == 3
    idle = found["idle"]["peak"]
    for entry in ("member", "stranger"):
        assert idle < found[entry]["peak"] <= min(idle + ENTRY_BYTES, 0.9 * HEAP_BYTES), entry
    assert idle < found["longest phrases"]["peak"] <= HEAP_BYTES
