"""The doctor's tests of a card reader and of the line to a panel. Pairing happens here, and nowhere else."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from voicebooth.boards.keypad import Keypad
from voicebooth.boards.pi.connections import WIEGAND_WARNING
from voicebooth.boards.pi.doctor.report import Report, agrees, happens
from voicebooth.boards.pi.readers.osdp_keys import KeyFile, key_file
from voicebooth.boards.pi.readers.osdp_line import OsdpLine
from voicebooth.boards.pi.readers.osdp_link import OsdpLink
from voicebooth.boards.pi.readers.osdp_panel import OsdpPanel
from voicebooth.boards.pi.readers.osdp_reader import OsdpReader
from voicebooth.boards.pi.readers.wiegand_pulses import PiWiegandReader
from voicebooth.boards.wiring import USED_KEYS, WiegandWiring
from voicebooth.rules import cards

PAIRING_SECONDS = 120.0
HOW_TO_PAIR = {
    "reader": "Put the reader in install mode, as its manual says; a new one often is.",
    "panel": "Have the panel start Secure Channel with the default key, or type this key into it: {key}",
}


def try_wiegand(reader: PiWiegandReader, wiring: WiegandWiring, keypad: Keypad, report: Report) -> None:
    with reader:
        if not happens(lambda: reader.listening or reader.fault) or reader.silent:
            return report.fail(f"reader: {reader.fault}")
        if not _try_card(reader, keypad, report):
            return None
        if wiring.keypad:
            _try_keys(reader, keypad, report)
        if wiring.output_pins():
            _try_signals(reader, report, "check the transistors on wiegand.led and wiegand.beeper")
    return print(f"  {WIEGAND_WARNING}")


def try_osdp_reader(line: OsdpLine, state: Path, keypad: Keypad, report: Report) -> None:
    keys = key_file(state, "reader")
    if not _connects(
        lambda keys, pairing: OsdpReader(line, keys, keypad.add, pairing).link, line, keys, report
    ):
        return
    reader = OsdpReader(line, keys, keypad.add)
    with reader.link:
        happens(lambda: reader.link.up)
        if not _try_card(reader, keypad, report):
            return
        report.judge(
            not reader.tampered, "the reader's tamper switch", "it is open; is the reader on its plate?"
        )
        if agrees("Has the reader a keypad?"):
            _try_keys(reader, keypad, report)
        _try_signals(reader, report, "see whether its own settings leave them to the controller")


def try_panel(line: OsdpLine, state: Path, report: Report) -> None:
    keys = key_file(state, "panel")
    if not _connects(
        lambda keys, pairing: OsdpPanel(line, keys, _untampered, pairing).link, line, keys, report
    ):
        return
    panel = OsdpPanel(line, keys, _untampered)
    with panel.link:
        if agrees("Report a card to the panel now? It may release the door."):
            card = cards.parse(input("  The number of a card that it admits: "))
            happens(lambda: panel.link.up, PAIRING_SECONDS)
            advice = {
                "denied": "it refused the card; does it expect the length that osdp_panel.bits gives?",
                "no_answer": "it showed neither green nor red; have it drive this reader's light",
                "unfit": f"that card does not fit in {line.bits} bits",
            }.get(asyncio.run(panel.report(card, False)), "")
            report.judge(not advice, "the panel's answer", advice)
        else:
            report.skip("the panel's answer")
        if agrees("Signal duress to the panel now? Warn whoever monitors it first."):
            panel.signal_duress()
            advice = "have it treat this reader's first input as a silent alarm"
            report.judge(agrees("Did the panel show the alarm?"), "duress", advice)
        else:
            report.skip("duress")


def _untampered() -> bool:
    return False


def _connects(
    make: Callable[[KeyFile, bool], OsdpLink], line: OsdpLine, keys: KeyFile, report: Report
) -> bool:
    with make(keys, False) as link:
        happens(lambda: link.up or link.fault)
        up, fault = link.up, link.fault or "nothing answers"
    name = link.other_end
    if not up and line.secure_channel:
        print(f"  {fault.partition('; run `')[0]}.")
        if agrees(f"Pair the {name} now? Do so only while you can see that nobody else is on the cable."):
            offered = keys.for_pairing()
            print("  " + HOW_TO_PAIR[name].format(key=(offered.read() or b"").hex().upper()), flush=True)
            with make(offered, True) as link:
                up = happens(lambda: link.up, PAIRING_SECONDS)
                fault = link.fault or "nothing answers"
            if up:
                keys.adopt(offered)
    if up:
        how = "over Secure Channel" if line.secure_channel else "unencrypted, so its cable can be tapped"
        report.ok(f"the {name} answers, {how}")
    else:
        report.fail(fault)
    return up


def _next(reader: OsdpReader | PiWiegandReader, keypad: Keypad) -> str:
    """A card or a key, or nothing once the reader has a new complaint."""
    before = reader.fault
    happens(lambda: keypad.presses or reader.fault not in ("", before))
    return keypad.presses.pop(0) if keypad.presses else ""


def _try_card(reader: OsdpReader | PiWiegandReader, keypad: Keypad, report: Report) -> bool:
    keypad.presses.clear()
    print("  Show a card to the reader.", flush=True)
    card = _next(reader, keypad)
    if len(card) < 2:
        report.fail(f"reader: {reader.fault or 'no card came; is it of a kind that this reader reads?'}")
        return False
    advice = "a reader may be set to another format, or on Wiegand have D0 and D1 swapped"
    report.judge(agrees(f"It read {card}. Is that the card's number?"), "a card", advice)
    return True


def _try_keys(reader: OsdpReader | PiWiegandReader, keypad: Keypad, report: Report) -> None:
    keypad.presses.clear()
    print(f"  On the reader, press {' '.join(USED_KEYS)}, in that order.", flush=True)
    for expected in USED_KEYS:
        if (key := _next(reader, keypad)) != expected:
            why = (
                f"came as {key}" if key else f"never came: {reader.fault or 'it must send each key at once'}"
            )
            return report.fail(f"the reader's key {expected} {why}")
    return report.ok("the reader's twelve keys")


def _try_signals(reader: OsdpReader | PiWiegandReader, report: Report, advice: str) -> None:
    input("  Watch the reader, and press Enter. ")
    reader.signal("admitted")
    report.judge(agrees("Did it show green, or beep twice?"), "the reader's light and buzzer", advice)
