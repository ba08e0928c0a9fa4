"""`voicebooth-pi doctor`: walks an installer through every part, on the drivers that the booth itself uses.

The door thread runs throughout, so the exit button and the fire input work, and it times each test pulse.
"""

import asyncio
import signal
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from voicebooth import ticks
from voicebooth.boards.panel import Panel
from voicebooth.boards.pi import boot_settings
from voicebooth.boards.pi.board import DoorThread, ticks_ms
from voicebooth.boards.pi.doctor import admin_port, readers, sound, voices
from voicebooth.boards.pi.doctor.battery_clock import try_clock
from voicebooth.boards.pi.doctor.report import Report, agrees, happens
from voicebooth.boards.pi.gpio import PiGpio
from voicebooth.boards.pi.memory import keep_out_of_swap
from voicebooth.boards.pi.readers.wiegand_pulses import PiWiegandReader
from voicebooth.boards.pi.service import sole_user
from voicebooth.boards.pi.wiring_file import Devices
from voicebooth.boards.wiring import USED_KEYS, Wiring
from voicebooth.doors.state_machine import Doors, Inputs, Outputs
from voicebooth.errors import BoothError

PULSE_MS = 2000

# How to make each input active, and how to bring it back.
ACTIONS = {
    "exit_button": ("Press the exit button (the door will release)", "Let it go"),
    "exit_sensor": ("Press the inside handle, or walk up to the exit sensor", "Let go, and step away"),
    "pair_button": ("Press the pairing button", "Let it go"),
    "fire": ("Open the fire loop (the door will release)", "Close the loop"),
    "tamper": ("Open the tamper switch", "Close it"),
    "door_open": ("Open the door", "Shut it"),
    "outer_open": ("Open the outer door", "Shut it"),
    "second_person": ("Have two people stand in the booth", "Have one leave"),
}
EFFECTS = {
    "lock": "release the door",
    "outer_lock": "lock the outer door",
    "alarm": "sound the siren",
    "duress": "signal the silent alarm",
    "light": "light the status light",
    "buzzer": "sound the buzzer",
}


class PulsedDoors(Doors):
    """The real doors without their siren, and one output under test. Exit and fire end the test."""

    def __init__(self) -> None:
        super().__init__()
        self.settings["siren_seconds"] = 0
        self.pulse: tuple[str, int] | None = None  # an output, and its deadline

    def step(self, now: int, inputs: Inputs) -> Outputs:
        outputs = super().step(now, inputs)
        if self.pulse and (self.cause or ticks.diff(self.pulse[1], now) <= 0):
            self.pulse = None
        if self.pulse:
            setattr(outputs, self.pulse[0], not getattr(Outputs(), self.pulse[0]))
        return outputs


class Doctor:
    def __init__(
        self, gpio: Any, wiring: Wiring, devices: Devices, state: Path, boot: Path, model: Path
    ) -> None:
        self.report = Report()
        pins = PiGpio(gpio)
        # Before the door thread starts, which would take this test for a press.
        self._without_pull_up = [name for name, line in wiring.inputs.items() if pins.lacks_pull_up(line.pin)]
        self.door_panel = Panel(pins, wiring)
        self.door_panel.doors = self._doors = PulsedDoors()
        self._wiring = wiring
        self._devices = devices
        self._pins = pins
        self._state = state
        self._boot = boot
        self._model = model

    def keypad(self) -> None:
        keypad = self.door_panel.keypad
        if not self._wiring.rows:
            return print("  No key matrix is fitted.")
        if keypad.down:
            return self.report.fail(f"{' '.join(keypad.down)} reads as held down: a stuck key or a short")
        keypad.presses.clear()
        keys = [key for row in self._wiring.labels for key in row if key in USED_KEYS]
        print(f"  Press {' '.join(keys)}, in that order.", flush=True)
        for expected in keys:
            if not happens(lambda: keypad.presses):
                return self.report.fail(f"{expected} never came: check its row and column")
            if (key := keypad.presses.pop(0)) != expected:
                return self.report.fail(f"{expected} came as {key}: check the order of rows and columns")
        return self.report.ok("all twelve keys")

    def contacts(self) -> None:
        if not self._wiring.inputs:
            self.report.ok("none are fitted")
        for name in self._wiring.inputs:
            self._contact(name)

    def _contact(self, name: str) -> None:
        line, inputs = self._wiring.inputs[name], self.door_panel.contacts.inputs
        operate, restore = ACTIONS[name]

        def becomes(active: bool, instruction: str) -> bool:
            if getattr(inputs, name) != active:
                print(f"  {name}: {instruction}.", flush=True)
            return happens(lambda: getattr(inputs, name) == active)

        if name in self._without_pull_up:
            self.report.fail(
                f"{name}: GPIO {line.pin} has no pull-up, so a damp cable could read as a closed contact; "
                "fit 1 kilohm from its cable to 3.3 V"
            )
        elif becomes(False, restore) and becomes(True, operate) and becomes(False, restore):
            self.report.ok(name)
        else:
            state = "open" if getattr(inputs, name) == line.active_high else "closed to ground"
            self.report.fail(f"{name}: GPIO {line.pin} stays {state}")

    def outputs(self) -> None:
        for name, line in self._wiring.outputs.items():
            if not agrees(f"{name}: {EFFECTS[name]} for {PULSE_MS / 1000:g} s now?"):
                self.report.skip(name)
            elif not happens(lambda: not self._doors.cause):
                self.report.fail(f"{name}: cannot be tested while '{self._doors.cause}' releases the door")
            else:
                self._doors.pulse = (name, ticks.add(ticks_ms(), PULSE_MS))
                happens(lambda: self._doors.pulse is None)
                self.report.judge(
                    agrees(f"Did it {EFFECTS[name]}, and only for that time?"),
                    name,
                    f"check the driver on GPIO {line.pin}, its polarity, and the relay's NO and NC contacts",
                )

    def reader(self) -> None:
        keypad = self.door_panel.keypad
        if wiegand := self._wiring.wiegand:
            readers.try_wiegand(
                PiWiegandReader(self._pins, wiegand, keypad.add), wiegand, keypad, self.report
            )
        elif self._devices.osdp_reader:
            readers.try_osdp_reader(self._devices.osdp_reader, self._state, keypad, self.report)
        else:
            print("  No card reader is fitted.")

    def panel(self) -> None:
        if self._devices.osdp_panel:
            readers.try_panel(self._devices.osdp_panel, self._state, self.report)
        else:
            print("  The booth drives the lock itself.")

    def speaker(self) -> None:
        asyncio.run(sound.try_speaker(self._devices.speaker, self.report))

    def microphone(self) -> None:
        asyncio.run(sound.try_microphone(self._devices.microphone, self.report))

    def clock(self) -> None:
        try_clock(self._devices.clock, self.report)

    def port(self) -> None:
        problem = admin_port.problem(Path(self._devices.admin_port))
        self.report.judge(not problem, f"admin port {self._devices.admin_port}", problem)

    def boot(self) -> None:
        if clash := boot_settings.overlay_clash(self._wiring, self._devices):
            return self.report.fail(clash)
        return self.report.judge(
            boot_settings.are_current(self._wiring, self._devices, self._boot),
            "the boot settings",
            "they differ from the wiring file; run `sudo voicebooth-pi boot-settings`, and restart the Pi",
        )

    def voices(self) -> None:
        voices.try_model(self._model, self.report)
        voices.tell_findings(self._state, self.report)


def examine(
    gpio: Any, wiring: Wiring, devices: Devices, state: Path, boot: Path, model: Path, steps: Iterable[str]
) -> bool:
    """Returns whether nothing failed."""
    keep_out_of_swap()
    for number in (signal.SIGTERM, signal.SIGHUP):  # a dropped SSH session must not leave a pin driven
        signal.signal(number, lambda *_: sys.exit(1))
    signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # nor may Ctrl-Z
    with sole_user(state) if state.exists() else nullcontext():
        doctor = Doctor(gpio, wiring, devices, state, boot, model)
        with DoorThread(doctor.door_panel):
            happens(lambda: doctor.door_panel.doors.stepped_at is not None)
            for step in steps:
                print(step.capitalize(), flush=True)
                try:
                    getattr(doctor, step)()
                except BoothError as error:
                    doctor.report.fail(error.message)
    print(f"\n{doctor.report.summary()}")
    if wiring.blind_spot():
        print(wiring.blind_spot())
    print(f"Last, unplug the Pi and try the {wiring.way_out} and the fire release: both must still work.")
    return not doctor.report.failed
