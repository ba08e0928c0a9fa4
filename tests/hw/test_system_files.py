"""The unit and the scripts. hw/try-install.sh runs the installer itself, which needs the network."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from voicebooth.boards.pi.cli import PLACES, make_parser

HW = Path(__file__).parents[2] / "hw"
UNIT = (HW / "system/voicebooth.service").read_text()


def analyze(tmp_path, text, *arguments, name="voicebooth.service"):
    unit = tmp_path / name
    unit.write_text(re.sub(r"=/opt/\S+", f"={sys.executable}", text))  # any program that exists
    result = subprocess.run(
        ["systemd-analyze", *arguments, unit], capture_output=True, text=True, check=False
    )
    return result.returncode, [line for line in result.stderr.splitlines() if "voicebooth" in line]


@pytest.mark.needs("systemd-analyze")
def test_systemd_has_no_complaint_about_the_units(tmp_path):
    for unit in [*HW.glob("system/*.service"), *HW.glob("system/*.path")]:
        assert analyze(tmp_path, unit.read_text(), "verify", name=unit.name) == (0, [])
    assert analyze(tmp_path, UNIT.replace("WatchdogSec", "WatchdogSecs"), "verify") != (0, [])


@pytest.mark.needs("systemd-analyze")
def test_the_unit_is_hardened(tmp_path):
    assert analyze(tmp_path, UNIT, "security", "--offline=true", "--threshold=25")[0] == 0


def test_the_unit_runs_commands_that_exist_in_the_folders_that_it_provides():
    values = dict(re.findall(r"^(\w+)=(.*)$", UNIT, re.MULTILINE))
    actions = [
        make_parser().parse_args(values[key].split()[1:]).action for key in ("ExecStart", "ExecStopPost")
    ]
    assert [action.__name__ for action in actions] == ["run", "rest"]
    assert PLACES["state"][0] == "/var/lib/" + values["StateDirectory"]
    assert PLACES["runtime"][0] == "/run/" + values["RuntimeDirectory"]
    assert values["Environment"] == "TMPDIR=" + PLACES["runtime"][0]
    assert values["LimitMEMLOCK"] == "infinity"  # or the booth could not keep itself out of swap
    assert f"PathChanged={PLACES['wiring'][0]}\n" in (HW / "system/voicebooth-boot-settings.path").read_text()


@pytest.mark.needs("shellcheck")
def test_the_scripts_pass_shellcheck():
    scripts = [*HW.glob("*.sh"), HW / "system/switch-version"]
    assert subprocess.run(["shellcheck", *scripts], check=False).returncode == 0
