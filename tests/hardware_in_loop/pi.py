"""The real `voicebooth-pi` command in a process of its own, on pins that outlive it."""

import os
import select
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import pytest

from rigs.terminals import Cable
from tests.boards.wirings import edited, wiring
from voicebooth.boards.keypad import DEBOUNCE_MS
from voicebooth.boards.pi.mock.door import MockDoor, fitted, wait_for
from voicebooth.boards.pi.mock.gpio import MockGPIO

COMMAND = [sys.executable, "-c", "from voicebooth.boards.pi.cli import main; main()"]

# What the process imports as RPi.GPIO: each call goes to the test's mock.
GPIO_MODULE = """
import os
from multiprocessing.connection import Connection
from voicebooth.boards.pi.mock.gpio import MockGPIO

_pins = Connection(int(os.environ["MOCK_GPIO"]))

def __getattr__(name):
    def call(*arguments, **options):
        _pins.send((name, arguments, options))
        result = _pins.recv()
        if isinstance(result, Exception):
            raise result
        return result

    attribute = getattr(MockGPIO, name)
    return call if callable(attribute) else attribute
"""


class Pi:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        self.cable = stack.enter_context(closing(Cable()))
        text = fitted("exit_button", "fire", "door_open").replace('"USB"', '"pulse"')
        text = edited(text, '"/dev/ttyGS0"', f'"{self.cable.booth_end}"')
        text = edited(text, '"/dev/rtc0"', f'"{folder}/no-rtc"')
        (folder / "wiring.toml").write_text(text)
        (folder / "RPi").mkdir()
        (folder / "RPi/GPIO.py").write_text(GPIO_MODULE)
        self.door = MockDoor(wiring(text), MockGPIO())
        self.door.gpio.strict_gpiod = False  # the harder case: a dead process leaves its pins driven
        self.broken = False  # makes every reading of a pin fail
        self.answering = threading.Event()  # while it is clear, calls on the pins hang
        self.answering.set()
        self._readings = 0
        self.systemd = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        self.systemd.bind(str(folder / "notify"))

    def command(self, name, *arguments, **options):
        places = {
            "wiring": "wiring.toml",
            "state": "state",
            "runtime": "run",
            "boot": ".",
            "model": "model.onnx",
        }
        wanted = {
            "run": ("wiring", "state", "runtime", "model"),
            "doctor": ("wiring", "state", "boot", "model"),
        }.get(name, ["runtime"])
        ours, theirs = socket.socketpair()
        environment = {
            "PYTHONPATH": os.pathsep.join([str(self.folder), *sys.path]),
            "MOCK_GPIO": str(theirs.fileno()),
            "NOTIFY_SOCKET": str(self.folder / "notify"),
        }
        with theirs:
            process = subprocess.Popen(
                [
                    *COMMAND,
                    name,
                    *(f"--{place}={self.folder / places[place]}" for place in wanted),
                    *arguments,
                ],
                env=os.environ | environment,
                pass_fds=[theirs.fileno()],
                text=True,
                process_group=0,  # as a shell starts it: the kernel drops Ctrl-Z for an orphaned group
                **options,
            )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        threading.Thread(target=self._serve_pins, args=[Connection(ours.detach())], daemon=True).start()
        return process

    def _serve_pins(self, process):
        with process, suppress(EOFError, OSError):
            while True:
                name, arguments, options = process.recv()
                self.answering.wait()
                if name == "input":
                    self._readings += arguments[0] == self.door.wiring.columns[0]
                broken = self.broken and name == "input"
                process.send(
                    OSError("GPIO fault") if broken else getattr(self.door.gpio, name)(*arguments, **options)
                )

    def start(self):
        self.door.gpio.end_process()
        self.process = self.command("run")
        self.wait_for_notice("READY=1")
        self.wait_for_notice("WATCHDOG=1")

    def wait_for_notice(self, notice):
        def came():
            assert self.process.poll() is None, "The booth has ended"
            return select.select([self.systemd], [], [], 0)[0] and self.systemd.recv(100).decode() == notice

        wait_for(came, 120)

    def falls_silent(self, seconds):
        """Whether the watchdog goes unfed for that long, within a few feedings."""
        for _ in range(30):
            if not select.select([self.systemd], [], [], seconds)[0]:
                return True
            self.systemd.recv(100)
        return False

    def press(self, keys):
        """Each key is held for whole scans either side of the debounce, however busy the machine."""
        for key in keys:
            for down in (True, False):
                self.door.set_key(key, down)
                self.wait_for_readings(9)
                time.sleep(DEBOUNCE_MS / 1000)
                self.wait_for_readings(9)

    def wait_for_readings(self, count):
        wanted = self._readings + count
        wait_for(lambda: self._readings >= wanted)

    def released(self):
        return self.door.outputs()["lock"]

    def pair(self, home):
        """Through `voicebooth-pi pair`, as an installer would. Returns the laptop's client."""
        from voicebooth_host.client import Client, pair

        secure_side = self.command("pair", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert "Pairing is open" in secure_side.stdout.readline()

        def compare(code):
            assert f"{code[:3]} {code[3:]}" in secure_side.stdout.readline()
            print("y", file=secure_side.stdin, flush=True)
            return True

        pair(compare, port=self.cable.laptop_end, home=home, laptop="office")
        assert 'Paired with "office"' in secure_side.stdout.read()
        return self._stack.enter_context(Client(home, port=self.cable.laptop_end))


@pytest.fixture
def pi():
    # A socket's path has a short limit, which pytest's own folders can pass.
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        yield Pi(Path(folder), stack)
