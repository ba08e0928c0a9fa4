"""The booth's end of the line to a panel: what OSDP calls a peripheral device.

OSDP has no message for a decision. A panel shows it on the reader's light, so that is what is read.
"""

import time

import osdp
from osdp import Capability, StatusReportType, commands, events

from voicebooth.boards.pi.readers.osdp_keys import KeyFile
from voicebooth.boards.pi.readers.osdp_line import OsdpLine
from voicebooth.boards.pi.readers.osdp_link import Message

CAPABILITIES = [
    osdp.PDCapability(Capability.ContactStatusMonitoring, 1, 1),
    osdp.PDCapability(Capability.CardDataFormat, 1, 0),
    osdp.PDCapability(Capability.LEDControl, 4, 1),
    osdp.PDCapability(Capability.AudibleControl, 2, 1),
]
NO_PANEL = "no panel is polling with this booth's key; check wires A and B, the address and the baud rate"
PATIENCE_SECONDS = 5.0


def answer_in(light: commands.LED) -> str:
    """Green grants, and a spell of red denies. Lasting red is only how a locked door looks."""
    spell = light.temporary
    if spell and spell.control_code == osdp.TemporaryLEDControlCode.Set:
        colours = (spell.on_color, spell.off_color)
        if spell.on_color == osdp.LEDColor.Green:
            return "granted"
        return "denied" if osdp.LEDColor.Red in colours and spell.on_color != osdp.LEDColor.Amber else ""
    return "granted" if light.permanent and light.permanent.on_color == osdp.LEDColor.Green else ""


class Reader:
    def __init__(self, channel: osdp.Channel, line: OsdpLine, keys: KeyFile, pairing: bool) -> None:
        self._line = line
        self._keys = keys
        self._news: list[Message] = []
        self._on_default_key = False
        self._up_at = time.monotonic()
        self._report: int | None = None  # the one that awaits an answer
        self._collect_by: float | None = None
        self._contacts: dict[StatusReportType, bytes] = {}
        self._set_contacts(False, False)
        self._told: dict[StatusReportType, bytes] = {}  # what the panel has, or will once it polls
        self._duress_heard = False
        flags = [osdp.LibFlag.EnableNotification]
        if line.secure_channel:
            flags.append(osdp.LibFlag.InstallMode if pairing else osdp.LibFlag.EnforceSecure)
        key = keys.read() if line.secure_channel else None
        self.device = osdp.PeripheralDevice(
            osdp.PDInfo(line.address, channel, key, flags=flags, baud_rate=line.baud),
            osdp.PDCapabilities([*CAPABILITIES]),
            osdp.LogLevel.Emergency,
            self._on_command,
            self._on_settled,
        )
        self.device.start()

    def turn(self, orders: list[Message]) -> tuple[bool, str, list[Message]]:
        with self.device.lock:
            while self.device.get_command(timeout=-1):
                pass  # libosdp keeps a copy of each, without limit
            up, now = self._is_up(), time.monotonic()
            if up:
                self._up_at = now
            if not up or (self._collect_by and now > self._collect_by):
                self._withdraw()
            for order in orders:
                self._obey(order, up)
            if up:
                self._tell_contacts()
            news, self._news = self._news + [("duress_heard",)] * self._duress_heard, []
        return up, NO_PANEL if now - self._up_at > PATIENCE_SECONDS else "", news

    def _is_up(self) -> bool:
        secure = self.device.is_sc_active() and not self._on_default_key
        return self.device.is_online() and (secure or not self._line.secure_channel)

    def _obey(self, order: Message, up: bool) -> None:
        match order:
            case ("contacts", duress, tampered):
                self._set_contacts(duress, tampered)
                self._duress_heard &= duress
            case ("card", report, data, bits, collect_by):
                self._withdraw()
                card = events.CardRead(data=data, bits=bits)
                if up:
                    self._tell_contacts()  # duress goes first
                if up and time.monotonic() < collect_by and self.device.submit_event(card):
                    self._report, self._collect_by = report, collect_by
                else:
                    self._news.append(("answer", report, "no_answer"))
            case ("withdraw",):
                self._withdraw()

    def _set_contacts(self, duress: bool, tampered: bool) -> None:
        self._contacts = {
            StatusReportType.Input: bytes([duress]),
            StatusReportType.Local: bytes([tampered, 0]),
        }

    def _tell_contacts(self) -> None:
        for kind, report in self._contacts.items():
            if self._told.get(kind) != report and self.device.submit_event(
                events.Status(type=kind, report=report)
            ):
                self._told[kind] = report

    def _withdraw(self) -> None:
        if self._collect_by or not self._is_up():
            self.device.flush_events()
        if not self._is_up():
            self._told.clear()
        self._answer("no_answer")

    def _answer(self, answer: str) -> None:
        if answer and self._report is not None:
            self._news.append(("answer", self._report, answer))
            self._report = None

    def _on_settled(self, event: osdp.Event, status: osdp.CompletionStatus) -> None:
        delivered = status == osdp.CompletionStatus.Ok
        match event:
            case events.CardRead():
                self._collect_by = None
            case events.Status(type=kind) if not delivered:
                self._told.pop(kind, None)
            case events.Status(type=StatusReportType.Input, report=report):
                self._duress_heard = bool(report[0])

    def _on_command(self, command: osdp.Command) -> osdp.Command | None:
        match command:
            case commands.Notification(type=osdp.NotificationType.SecureChannelStatus):
                self._on_default_key = command.scbk_d
                if not command.active and self._line.secure_channel:
                    self._collect_by = self._collect_by and time.monotonic()  # a restarted panel gets no card
            case commands.LED() if not self._collect_by:
                self._answer(answer_in(command))
            case commands.Status(type=kind):
                return commands.Status(type=kind, report=self._contacts.get(kind, b""))
            case commands.Keyset(data=key):
                try:
                    self._keys.write(key)
                except OSError:
                    raise osdp.NakError(osdp.NakCode.Record) from None
            case commands.Comset():
                raise osdp.NakError(osdp.NakCode.Record)  # the wiring file sets the address and the rate
        return None
