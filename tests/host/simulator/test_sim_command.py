"""`voicebooth sim` and the other commands, each in its own process, as a newcomer runs them."""

import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from voicebooth_host.client import Home

COMMAND = [sys.executable, "-m", "voicebooth_host"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEBOOTH_HOME", str(tmp_path))
    return Home(tmp_path)


class Running:
    def __init__(self, process):
        self.process = process

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def expect(self, pattern):
        seen = []
        for line in self.process.stdout:
            if found := re.search(pattern, line):
                return found
            seen.append(line)
        raise AssertionError(f"It ended without printing {pattern!r}: {''.join(seen)}")


@contextmanager
def running(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*COMMAND, *arguments], text=True, **pipes) as process:
        try:
            yield Running(process)
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait()


def run(*arguments):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_add_enroll_and_enter_with_no_set_up(home):
    with running("sim", "--fast") as sim:
        sim.expect("Ctrl-C")
        pin = re.search(r"PIN is (\d+)", run("people", "add", "42", "Zoë Example"))[1]
        run("enroll", "42", "--consent")
        sim.expect("booth: .*(enrolled|complete|done|Thank)")
        sim.type(f"42#{pin}#")
        sim.expect("lock: released")
        assert "Zoë Example" in run("log", "--kind", "admitted")
        sim.type("open sesame")
        sim.expect("Type one of")
    assert sim.process.returncode == 0
    assert home.booths() == []


def test_pairing_with_the_button(home):
    with running("sim", "--fast", "--unpaired") as sim:
        sim.expect("Ctrl-C")
        sim.type("pair")
        sim.expect("booth: ")
        with running("pair", "--name", "trial") as pair:
            pair.expect(r"code is \d{3} \d{3}")
            pair.type("y")
            for _ in range(2):  # a push in the code's first seconds does not count
                sim.expect("booth: .*code")
            sim.type("pair")
            pair.expect("Paired with trial")
            assert pair.process.wait() == 0
        assert json.loads(run("status", "--json"))["people"] == 0
    assert [booth.name for booth in home.booths()] == ["trial"]


def test_the_console_command_serves_a_running_simulator():
    with running("sim") as sim:
        sim.expect("Ctrl-C")
        with running("console", "--no-open") as console:
            origin, token = console.expect(r"(http://127\.0\.0\.1:\d+)/#/\?token=(\S+)").groups()
            request = Request(f"{origin}/api/status", headers={"Authorization": f"Bearer {token}"})
            with build_opener(ProxyHandler({})).open(request) as reply:
                assert json.load(reply)["name"] == "simulator"


def test_an_empty_state_folder_gets_the_laptops_time_zone(tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    (tmp_path / "trial").mkdir()
    with running("sim", "--fast", "--state", str(tmp_path / "trial")) as sim:
        sim.expect("Ctrl-C")
        assert json.loads(run("clock", "--json"))["time_zone"] == "JST-9"
