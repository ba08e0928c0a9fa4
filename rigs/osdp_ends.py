"""libosdp's own reader and panel, for the other end of a pseudo-terminal."""

import os
import time
from contextlib import suppress

import osdp
from osdp import Capability, LEDColor, LibFlag, StatusReportType, commands, events

from voicebooth.boards.pi.mock.door import wait_for

KEY, OTHER_KEY = bytes(range(1, 17)), bytes(range(2, 18))
CARD = "123:45678"
CARD_DATA = int("1 01111011 1011001001101110 1 000000".replace(" ", ""), 2).to_bytes(4)
QUIET = osdp.LogLevel.Emergency


class End:
    def close(self):
        with suppress(RuntimeError):  # closed already
            self.device.teardown()
        self.channel.close()

    def send_junk(self, random):
        """Some of it starts as a packet does."""
        for start in (b"", b"\xff\x53\x80", b"\x53\x00\x20\x00", b"\xff\x53\x80\xff\xff") * 3:
            os.write(self.channel.port.fileno(), start + random.randbytes(60))
            time.sleep(0.02)


class TheirReader(End):
    """Without a key it is in install mode, as from the factory."""

    def __init__(self, port, key, plain=False):
        self.key, self.commands, self.is_open = key, [], False
        self.channel = osdp.SerialChannel(port, 9600)
        flags = [] if plain else [LibFlag.EnforceSecure if key else LibFlag.InstallMode]
        abilities = [(Capability.LEDControl, 4, 1), (Capability.AudibleControl, 2, 1)]
        info = osdp.PDInfo(0, self.channel, key, flags=flags)
        self.device = osdp.PeripheralDevice(info, osdp.PDCapabilities(abilities), QUIET, self._on_command)
        self.device.start()

    def _on_command(self, command):
        self.commands.append(command)
        if isinstance(command, commands.Keyset):
            self.key = command.data
        if isinstance(command, commands.Status):
            return commands.Status(type=command.type, report=bytes([self.is_open, 0]))
        return None

    def show(self, data=CARD_DATA, bits=26):
        assert self.device.submit_event(events.CardRead(data=data, bits=bits))

    def type(self, keys):
        assert self.device.submit_event(events.KeyPress(data=keys))

    def set_tamper(self, is_open):
        self.is_open = is_open
        self.device.submit_event(events.Status(type=StatusReportType.Local, report=bytes([is_open, 0])))

    def colours(self):
        return [c.temporary.on_color for c in self.commands if isinstance(c, commands.LED) and c.temporary]

    def beeps(self):
        return [command.rep_count for command in self.commands if isinstance(command, commands.Buzzer)]


class TheirPanel(End):
    """It answers a card with a spell of `colour`, after the lasting red that panels keep sending."""

    def __init__(self, port, key, pairing=False):
        self.colour, self.events = LEDColor.Green, []
        self.channel = osdp.SerialChannel(port, 9600)
        self._info = osdp.PDInfo(
            0, self.channel, key, flags=[LibFlag.EnforceSecure] * (bool(key) and not pairing)
        )
        self._start()

    def _start(self):
        self.channel.flush()
        self.device = osdp.ControlPanel([self._info], QUIET, self._on_event)
        self.device.start()

    def connects(self, seconds=4):
        """One fresh try: libosdp would not make another for five minutes."""
        self.device.teardown()
        self._start()
        with suppress(TimeoutError):
            wait_for(self.is_up, seconds)
        return self.is_up()

    def connect(self):
        wait_for(self.connects, 90)

    def is_up(self):
        return self.device.is_online(0) and (self.device.is_sc_active(0) or not self._info.scbk)

    def _on_event(self, _, event):
        self.events.append(event)
        if isinstance(event, events.CardRead):
            idle = commands.PermanentLEDParams(on_count=1, on_color=LEDColor.Red)
            self.device.submit_command(0, commands.LED(permanent=idle))
            if self.colour:
                spell = commands.TemporaryLEDParams(on_count=1, on_color=self.colour, timer_count=30)
                self.device.submit_command(0, commands.LED(temporary=spell))
        return 0

    def cards(self):
        return [(event.data, event.bits) for event in self.events if isinstance(event, events.CardRead)]

    def reports(self, kind):
        return [e.report[0] for e in self.events if isinstance(e, events.Status) and e.type == kind]
