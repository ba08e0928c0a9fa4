"""The store on littlefs, at the size that a Pico 2 W has."""

import pytest

from tests.micropython.fittings import BOARD, LOG_BYTES
from tests.micropython.interpreters import run_on_unix_port


@pytest.mark.parametrize(("voiceprint_bytes", "promised"), [(2322, 30), (14066, 12)], ids=["narrow", "wide"])
def test_the_flash_holds_the_documented_people_and_erases_them_when_full(flash, voiceprint_bytes, promised):
    output = run_on_unix_port(BOARD / "full_flash.py", flash, LOG_BYTES, voiceprint_bytes)
    refusal, counts = output.splitlines()
    added, kept, erased = map(int, counts.split())
    assert "full" in refusal
    assert erased == kept == added >= promised
