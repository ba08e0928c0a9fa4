import pytest

from tests.micropython import heap
from tests.micropython.fittings import BOARD
from tests.micropython.interpreters import run_with_ulab


def test_the_meter_finds_a_known_peak_and_halves_only_floats():
    _, place, peak, as_measured = run_with_ulab(BOARD / "known_peak.py").split()
    assert place == "3"
    assert int(peak) == pytest.approx(30_000 + 50_000 * 4, abs=1000)
    assert int(as_measured) == pytest.approx(30_000 + 50_000 * 8, abs=1000)


def test_an_entry_with_200_people_enrolled_fits_350_kb(tmp_path_factory):
    """The collector keeps garbage that a stray word seems to point at, so the least reading is the truest."""
    peaks = {"member": [], "stranger": [], "longest phrases": []}
    for _ in range(10):
        found = heap.measure(tmp_path_factory.mktemp("heap"))
        assert found["idle"]["enrolled"] == 200
        assert (found["member"]["admitted"], found["stranger"]["admitted"]) == (True, False)
        assert found["longest phrases"]["phrases"] == 3
        for entry, readings in peaks.items():
            assert found[entry]["peak"] > found["idle"]["peak"]
            readings.append(found[entry]["peak"])
        if max(map(min, peaks.values())) <= 350_000:
            return
    pytest.fail(f"Over 350 kB in every run: {peaks}")
