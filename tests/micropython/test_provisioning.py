import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.micropython.fittings import EXAMPLE_WIRING
from voicebooth.speech import vocabulary
from voicebooth_host.cli.root import voicebooth

WIRING = EXAMPLE_WIRING.read_text().replace('#way_out = "handle"', 'way_out = "handle"')


def provision(tmp_path, wiring, *options):
    (tmp_path / "wiring.toml").write_text(wiring, "utf-8-sig")
    arguments = ["pico", str(tmp_path / "wiring.toml"), str(tmp_path / "flash"), *options]
    return CliRunner().invoke(voicebooth, arguments)


def test_the_folder_has_what_the_board_reads_and_keeps_its_identity(tmp_path):
    flash = tmp_path / "flash"
    prompts = flash / "voicebooth/data/prompts"
    assert provision(tmp_path, WIRING).exit_code == 0
    identity = (flash / "identity.pem").read_text()
    assert json.loads((flash / "wiring.json").read_text())["outputs"] == {"lock": 17}
    assert [(prompts / f"{name}.wav").exists() for name in ("verified", "nine", "proud")] == [
        True,
        True,
        False,
    ]

    assert provision(tmp_path, WIRING, "--vocabulary", "sentences").exit_code == 0
    assert (prompts / "proud.wav").exists()
    assert (flash / "identity.pem").read_text() == identity


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('\nway_out = "handle"', "", "door.way_out"),
        ("lock = 17", "lock = 5", "kept for the microphone"),
        ("lock = 17", "lock = 25", "not a GPIO number"),
        ("lock = 17", 'lock = { pin = 17, active = "low" }', "release the door"),
        ("pair_button = 20", "", "no other way to pair"),
        ("microphone_gain_db = 24", "microphone_gain_db = 240", "0 to 48"),
        ("[keypad]", "[keypad", "not valid TOML"),
    ],
)
def test_bad_wiring_is_refused_by_name_and_nothing_is_written(tmp_path, old, new, message):
    result = provision(tmp_path, WIRING.replace(old, new))
    assert result.exit_code == 1
    assert message in result.output
    assert not (tmp_path / "flash").exists()


def test_prompts_cut_short_for_the_flash_are_spoken_whole(flash, rig, monkeypatch):
    names = ["enroll_agree", "seven"]
    whole = b"".join(Path(vocabulary.prompt_path(name)).read_bytes()[44:] for name in names)
    monkeypatch.setattr(vocabulary, "DATA", str(flash / "voicebooth/data"))
    assert sum(Path(vocabulary.prompt_path(name)).stat().st_size for name in names) < len(whole) - 9000
    assert b"".join(rig.booth.sound._recordings(names)) == whole
