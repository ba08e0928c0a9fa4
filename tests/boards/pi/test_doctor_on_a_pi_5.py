"""The doctor's steps on a Pi 5's device names and sysfs files."""

import io
import os
from pathlib import Path

import pytest

from voicebooth.boards.pi import clock
from voicebooth.boards.pi.doctor import admin_port
from voicebooth.boards.pi.doctor.battery_clock import try_clock
from voicebooth.boards.pi.doctor.report import Report


def test_serial0_is_refused_where_it_is_the_debug_connector(tmp_path):
    (tmp_path / "serial0").symlink_to("ttyAMA10")
    assert '"/dev/ttyAMA0"' in admin_port.problem(tmp_path / "serial0")
    assert "debug" not in admin_port.problem(tmp_path / "ttyAMA10")


def test_a_port_with_a_login_console_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(admin_port, "CONSOLES", tmp_path / "active")
    (tmp_path / "active").write_text("tty1\n")
    assert admin_port.problem(Path(os.devnull)) == ""
    (tmp_path / "active").write_text("tty1 null\n")
    assert "login console" in admin_port.problem(Path(os.devnull))


@pytest.mark.parametrize(
    ("microvolts", "rechargeable", "advice"),
    [(0, "y", ["true"]), (3_000_000, "n", ["false"]), (0, "n", []), (3_000_000, "y", [])],
)
def test_charging_must_suit_the_cell(tmp_path, monkeypatch, microvolts, rechargeable, advice):
    monkeypatch.setattr(clock, "RTC_CLASS", tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO(rechargeable))
    (tmp_path / "rtc0").mkdir()
    (tmp_path / "rtc0/charging_voltage").write_text(f"{microvolts}\n")
    report = Report()
    try_clock(str(tmp_path / "dev/rtc0"), report)
    assert [
        why.split(" = ")[1].split(",")[0] for why in report.failed if "charge_clock_cell" in why
    ] == advice
    assert len(report.passed) == 1 - len(advice)
