"""The booth's end of the line to a reader: what OSDP calls the control panel."""

import time

import osdp
from osdp import commands, events

from voicebooth.boards.pi.readers.osdp_keys import KeyFile
from voicebooth.boards.pi.readers.osdp_line import OsdpLine
from voicebooth.boards.pi.readers.osdp_link import Message
from voicebooth.boards.reader_signals import BEEP_MS, BEEPS, LIGHT_MS

AFRESH_SECONDS = 3.0  # left alone, libosdp waits five minutes before it calls a lost reader again
STALE_SECONDS = 2.0
UNIT_MS = 100
COLOURS = {"heard": osdp.LEDColor.Amber, "admitted": osdp.LEDColor.Green, "refused": osdp.LEDColor.Red}


class Controller:
    def __init__(self, channel: osdp.Channel, line: OsdpLine, keys: KeyFile, pairing: bool) -> None:
        self._line = line
        # Without EnforceSecure, libosdp tries the default key, and installs ours in a reader that takes it.
        flags = [osdp.LibFlag.EnforceSecure] if line.secure_channel and not pairing else []
        key = keys.read() if line.secure_channel else None
        self._info = osdp.PDInfo(line.address, channel, key, flags=flags, baud_rate=line.baud)
        self._news: list[Message] = []
        self._problem = ""
        self._start()

    def turn(self, orders: list[Message]) -> tuple[bool, str, list[Message]]:
        with self.device.lock:
            while self.device.get_event(self._line.address, timeout=-1):
                pass  # libosdp keeps a copy of each, without limit
            up, news, self._news = self._is_up(), self._news, []
            if up:
                self._serve(orders)
            self._was_up = up
        if not up and time.monotonic() - self._up_at > AFRESH_SECONDS:
            self._problem = self._diagnosis()
            self.device.teardown()
            self._start()
        return up, self._problem, news

    def _start(self) -> None:
        self._info.channel.flush()
        self.device = osdp.ControlPanel([self._info], osdp.LogLevel.Emergency, self._on_event)
        self._up_at, self._was_up, self._has_been_up = time.monotonic(), False, False
        self.device.start()

    def _is_up(self) -> bool:
        address = self._line.address
        secure = self.device.is_sc_active(address) or not self._line.secure_channel
        return self.device.is_online(address) and secure

    def _diagnosis(self) -> str:
        if self._has_been_up:
            return "it has stopped answering"
        if self.device.check_capability(self._line.address, osdp.Capability.CommunicationSecurity)[0]:
            return "it answers, but does not have this booth's key"
        if self.device.get_pd_id(self._line.address) != osdp.PdId(0, 0):
            return "it answers, but offers no Secure Channel"
        return "nothing answers; check its power, wires A and B, the address and the baud rate"

    def _serve(self, orders: list[Message]) -> None:
        self._up_at, self._has_been_up, self._problem = time.monotonic(), True, ""
        if not self._was_up:
            self._send(commands.Status(type=osdp.StatusReportType.Local))
            self._send(
                commands.LED(permanent=commands.PermanentLEDParams(on_count=1, on_color=osdp.LEDColor.Red))
            )
        for what, asked_at in orders:
            if time.monotonic() - asked_at < STALE_SECONDS:
                self._show(what)

    def _show(self, what: str) -> None:
        beat = BEEP_MS // UNIT_MS
        light = commands.TemporaryLEDParams(
            on_count=beat,
            off_count=beat if what == "refused" else 0,
            on_color=COLOURS[what],
            timer_count=LIGHT_MS // UNIT_MS,
        )
        self._send(commands.LED(temporary=light))
        self._send(commands.Buzzer(on_count=beat, off_count=beat, rep_count=BEEPS[what]))

    def _send(self, command: osdp.Command) -> None:
        self.device.submit_command(self._line.address, command)

    def _on_event(self, _: int, event: osdp.Event) -> int:
        if self._is_up():
            match event:
                case events.CardRead(data=data, bits=int(bits)):
                    self._news.append(("card", data, bits))
                case events.KeyPress(data=data):
                    self._news.append(("keys", data))
                case events.Status(type=osdp.StatusReportType.Local, report=report) if report:
                    self._news.append(("tamper", bool(report[0])))
        return 0
