import pytest

from tests.boards.wirings import PLAIN, edited
from voicebooth.boards.pi.boot_settings import FILE
from voicebooth.boards.pi.cli import main

I2S = edited(PLAIN, "i2s = false", "i2s = true")
MOVED = edited(I2S, "[12, 13, 16]", "[12, 13, 26]")


@pytest.fixture
def lines(tmp_path):
    def written_for(text):
        (tmp_path / "wiring.toml").write_text(text)
        main(["boot-settings", f"--wiring={tmp_path / 'wiring.toml'}", f"--boot={tmp_path}"])
        return (tmp_path / FILE).read_text().splitlines()[1:]

    return written_for


def test_a_cell_is_charged_only_for_as_long_as_the_wiring_file_asks(lines):
    charged = edited(PLAIN, "charge_clock_cell = false", "charge_clock_cell = true")
    assert lines(charged) == ["[pi5]", "dtparam=rtc_bbat_vchg=3000000", "[all]"]
    assert lines(edited(PLAIN, "charge_clock_cell = false", "")) == ["[pi5]", "[all]"]


def test_the_header_uart_of_a_pi_5_is_turned_on(lines):
    assert lines(edited(PLAIN, '"/dev/ttyGS0"', '"/dev/ttyAMA0"')) == ["[pi5]", "dtparam=uart0=on", "[all]"]


def test_i2s_installs_an_overlay(lines):
    assert lines(MOVED)[-2:] == ["[all]", "dtoverlay=googlevoicehat-soundcard"]
    assert lines(edited(I2S, "googlevoicehat-soundcard", "max98357a,no-sdmode"))[-1] == (
        "dtoverlay=max98357a,no-sdmode"
    )
    assert lines(edited(MOVED, "googlevoicehat-soundcard", "none"))[-1] == "[all]"


def test_the_overlay_never_takes_a_pin_from_the_door_and_check_says_so(lines, tmp_path, capsys):
    assert lines(I2S)[-1] == "[all]"
    main(["check", f"--wiring={tmp_path / 'wiring.toml'}"])
    assert "takes GPIO 16 from keypad.columns" in capsys.readouterr().err


def test_an_overlay_cannot_bring_a_second_line(lines):
    with pytest.raises(SystemExit, match="i2s_overlay"):
        lines(edited(MOVED, "googlevoicehat-soundcard", "one\\ngpio=17=op,dh"))


def test_a_restart_is_asked_for_only_after_a_change(lines, capsys):
    lines(PLAIN)
    assert "reboot" in capsys.readouterr().out
    lines(PLAIN + "# a comment")
    assert capsys.readouterr().out == ""
