"""A site of three simulated booths and a laptop, over TCP or with one cable, driven by the command line."""

import json
import shlex
from contextlib import ExitStack
from unittest.mock import patch

from click.testing import CliRunner

from voicebooth_host.cli.root import voicebooth
from voicebooth_host.client import Home
from voicebooth_host.client.ports import FoundPort
from voicebooth_host.simulator import Simulator

NAMES = ("front", "lab", "store")


class ThreeDoors(ExitStack):
    """With a cable, the laptop has one serial port, which leads to the booth that it is `at`."""

    def __init__(self, folder, by_cable):
        super().__init__()
        self.folder, self.by_cable = folder, by_cable
        self.home = Home(folder / "laptop")
        self.sims = {}
        self._socket = folder / "ttyUSB0"

    def __enter__(self):
        self.enter_context(patch("voicebooth_host.client.finding.serial_ports", self._serial_ports))
        for name in NAMES:
            self.install(name, name)
        self.at("front")
        return self

    def install(self, name, serial_number):
        """A new booth, paired under this name."""
        self.sims[name] = self.enter_context(Simulator(self.folder / serial_number, True, pty=self.by_cable))
        self._introduce(name)

    def at(self, name):
        if self.by_cable:
            self._socket.unlink(missing_ok=True)
            if name:
                self._socket.symlink_to(self.sims[name].port)

    def walk(self, *names):
        """By cable, plug into each in turn and look at the status. Over TCP, look once."""
        for name in names if self.by_cable else names[:1]:
            self.at(name)
            self.run("status")

    def switch_on(self, name):
        self.sims[name].start()
        self._introduce(name)

    def run(self, line, code=0, typed=None, home=None):
        env = {"VOICEBOOTH_HOME": str((home or self.home).folder), "VOICEBOOTH_PASSPHRASE": "correct horse"}
        result = CliRunner().invoke(voicebooth, shlex.split(line), typed, env, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def json(self, line, code=0):
        return json.loads(self.run(line + " --json", code).stdout)

    def why(self, person_id, *names):
        """The reason for which each booth would refuse them, or nothing."""

        def at(booth):
            return booth.permission.refusal(booth.people.find(person_id))

        sims = [self.sims[name] for name in names or NAMES]
        return [sim.in_booth(lambda sim=sim: at(sim.booth)) for sim in sims]

    def laptop_holds(self, data):
        return any(data in file.read_bytes() for file in self.home.folder.rglob("*") if file.is_file())

    def _introduce(self, name):
        sim = self.sims[name]
        sim.introduce(self.home, name)
        if self.by_cable:
            self.home.remember(name, sim.booth.link.certificate, str(self._socket))

    def _serial_ports(self):
        return [FoundPort(str(self._socket), "USB serial", True)] * self._socket.exists()
