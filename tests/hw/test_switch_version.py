"""The installer's upgrade, in a folder that stands for the Pi, with small programs as the versions."""

import os
import shutil
import subprocess
from itertools import count
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "hw/system/switch-version"

# Runs the version in service. As in systemd, `restart` fails if that never gets ready, and a booth that dies
# afterwards comes back under another process number.
SYSTEMCTL = """
case $1 in
stop) echo 0 >"$DESTDIR/pid" ;;
start | restart)
    echo 0 >"$DESTDIR/pid"
    "$DESTDIR/opt/voicebooth/bin/voicebooth-pi" run && echo $$ >"$DESTDIR/pid" ;;
show) cat "$DESTDIR/pid" ;;
esac
"""
SLEEP = 'if [ -e "$DESTDIR/opt/voicebooth/dies" ]; then echo $$ >"$DESTDIR/pid"; fi'
# Each command that writes is a moment at which the power can fail.
WRITERS = ("cp", "mv", "ln", "rm", "install", "touch")
MAY_CUT = """
echo >>"$DESTDIR/writes"
if [ "$(wc -l <"$DESTDIR/writes")" -ge "${CUT_AT:-1000}" ]; then kill -9 0; fi
"""
MIGRATES = 'echo migrated >"$DESTDIR/var/lib/voicebooth/people"'


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


class Pi:
    """The version "old" is in service, behind a link or, as 0.1.0 was installed, without one."""

    def __init__(self, root, linked=True):
        self.root = root
        self.people = root / "var/lib/voicebooth/people"
        self.unit = root / "etc/systemd/system/voicebooth.service"
        for folder in (self.people.parent, self.unit.parent, root / "run/systemd/system"):
            folder.mkdir(parents=True)
        self.people.write_text("as stored\n")
        self.unit.write_text("old")
        for name, text in {"systemctl": SYSTEMCTL, "sleep": SLEEP, "sync": ""}.items():
            program(root / "bin" / name, text)
        for name in WRITERS:
            program(root / "bin" / name, f'{MAY_CUT}exec {shutil.which(name)} "$@"')
        old = self.build("a", "old", run="true")
        if linked:
            (root / "opt/voicebooth").symlink_to(old)
        else:
            (old / "voicebooth.service").unlink()
            old.rename(root / "opt/voicebooth")
        (root / "pid").write_text("1\n")

    def build(self, slot, name, run, check="true"):
        folder = self.root / "opt/voicebooth-versions" / slot
        program(folder / "bin/voicebooth-pi", f"case $1 in run) {run} ;; check) {check} ;; esac")
        (folder / "name").write_text(name)
        (folder / "voicebooth.service").write_text(name)
        return folder

    def switch(self, *arguments, **variables):
        variables |= {"DESTDIR": str(self.root), "PATH": f"{self.root}/bin:{os.environ['PATH']}"}
        return subprocess.run(
            [SCRIPT, *arguments], env=variables, capture_output=True, text=True, start_new_session=True
        )

    def in_service(self):
        """The program, its unit and its data. No copy of the data may be left."""
        assert [path.name for path in (self.root / "var/lib").iterdir()] == ["voicebooth"]
        name = (self.root / "opt/voicebooth/name").read_text()
        return name, self.unit.read_text(), self.people.read_text().strip()

    def is_running(self):
        return (self.root / "pid").read_text() != "0\n"


OLD, NEW = ("old", "old", "as stored"), ("new", "new", "migrated")


@pytest.fixture(params=[True, False], ids=["linked", "as 0.1.0"])
def pi(request, tmp_path):
    return Pi(tmp_path, request.param)


def test_a_version_that_starts_stays_and_the_last_is_kept(pi):
    assert pi.switch("to", pi.build("b", "new", MIGRATES)).returncode == 0
    assert pi.in_service() == NEW and pi.is_running()
    assert (pi.root / "opt/voicebooth-versions/a/name").read_text() == "old"


@pytest.mark.parametrize("failure", ["never ready", "dies soon after"])
def test_a_version_that_fails_is_undone_with_its_migration(pi, failure):
    new = pi.build("b", "new", MIGRATES + "; false" * (failure == "never ready"))
    if failure == "dies soon after":
        (new / "dies").touch()
    result = pi.switch("to", new)
    assert result.returncode == 1 and "the last one is back" in result.stderr
    assert pi.in_service() == OLD and pi.is_running()


def test_a_version_that_refuses_the_wiring_file_never_stops_the_booth(pi):
    result = pi.switch("to", pi.build("b", "new", MIGRATES, check="false"))
    assert result.returncode == 1 and "wiring file" in result.stderr
    assert pi.in_service() == OLD and (pi.root / "pid").read_text() == "1\n"


def test_with_no_room_for_the_copy_nothing_is_upgraded(pi):
    program(pi.root / "bin/cp", f'{shutil.which("cp")} "$@" && [ "${{3##*/}}" != data ]')
    result = pi.switch("to", pi.build("b", "new", MIGRATES))
    assert result.returncode == 1 and "full" in result.stderr
    assert pi.in_service() == OLD and pi.is_running()


def test_a_first_install_that_does_not_start_says_so(tmp_path):
    pi = Pi(tmp_path)
    (tmp_path / "opt/voicebooth").unlink()
    result = pi.switch("to", pi.build("b", "new", "false"))
    assert result.returncode == 1 and "does not start" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("linked", [True, False], ids=["linked", "as 0.1.0"])
@pytest.mark.parametrize(
    ("run", "outcomes"), [(MIGRATES, {OLD, NEW}), (f"{MIGRATES}; false", {OLD})], ids=["starts", "fails"]
)
def test_a_power_cut_before_any_write_leaves_one_whole_version(tmp_path, linked, run, outcomes):
    seen = set()
    for cut_at in count(1):
        pi = Pi(tmp_path / str(cut_at), linked)
        if pi.switch("to", pi.build("b", "new", run), CUT_AT=str(cut_at)).returncode >= 0:
            break
        subprocess.run([pi.root / "bin/systemctl", "start"], env=os.environ | {"DESTDIR": str(pi.root)})
        pi.switch("settle")
        seen.add(pi.in_service())
        assert pi.is_running()
    assert seen == outcomes
