"""The doctor's test of the battery clock."""

import time

from voicebooth.boards.pi.clock import PiClock, ntp_synchronised
from voicebooth.boards.pi.doctor.report import Report, agrees

TOLERANCE_SECONDS = 60


def try_clock(path: str, report: Report) -> None:
    clock = PiClock(path)
    rtc, ntp = clock.read_rtc(), ntp_synchronised()
    if not clock.has_battery():
        report.fail(
            f"no battery clock at {path}: after a power cut, people limited by time "
            "would be refused until the time is set"
        )
    elif rtc is None:
        report.fail("the battery clock is not set: check its cell, then run `voicebooth clock set`")
    elif ntp and abs(rtc - time.time()) > TOLERANCE_SECONDS:
        report.fail(f"the battery clock is {rtc - time.time():+.0f} s from NTP, which will soon set it")
    else:
        shown = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(rtc))
        right = ntp or agrees(f"Is it {shown}?")
        report.judge(right, f"the battery clock says {shown}", "run `voicebooth clock set`")
    print(f"  NTP is {'' if ntp else 'not '}keeping the time.")
    if (charging := clock.is_charging()) is not None:
        _judge_charging(charging, report)


def _judge_charging(charging: bool, report: Report) -> None:
    """The Pi cannot tell which kind of cell is fitted."""
    rechargeable = agrees("Is the clock's cell rechargeable, such as Raspberry Pi's own ML2020?")
    harm = "it will run flat" if rechargeable else "it can burst, so take it out now"
    report.judge(
        charging == rechargeable,
        f"the clock's cell is {'' if charging else 'not '}being charged",
        f"{harm}; set devices.charge_clock_cell = {str(rechargeable).lower()}, and restart the Pi",
    )
