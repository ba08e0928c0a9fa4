"""The wall clock, and what vouches for it.

After a power cut the system clock resumes from its last saved value, which looks right and is not. So
the time is the system's only while NTP disciplines it, and otherwise the battery clock's. The system clock
itself is never set.
"""

import calendar
import ctypes
import fcntl
import logging
import struct
import time
from pathlib import Path

RTC_TIME = struct.Struct("9i")  # the kernel's struct rtc_time
RTC_RD_TIME, RTC_SET_TIME = 0x80247009, 0x4024700A
TIME_ERROR = 5
TIMEX_BYTES = 512  # more than struct timex on any architecture; all zero asks without changing anything
EARLIEST = calendar.timegm((2025, 1, 1, 0, 0, 0))  # a clock that has lost power restarts in 1970 or 2000
MIN_BATTERY_MICROVOLTS = 2_000_000
RTC_CLASS = Path("/sys/class/rtc")
REFRESH_SECONDS = 10.0

log = logging.getLogger(__name__)


def ntp_synchronised() -> bool:
    """The kernel's word, so that any NTP client will do."""
    state: int = ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(TIMEX_BYTES))
    return 0 <= state < TIME_ERROR


class PiClock:
    def __init__(self, rtc: str) -> None:
        self._rtc = Path(rtc)
        self._source = ""
        self._offset = time.time() - time.monotonic()
        self._refreshed: float | None = None

    def now(self) -> int:
        self._refresh()
        return int(time.monotonic() + self._offset)

    def source(self) -> str:
        self._refresh()
        return self._source

    def has_battery(self) -> bool:
        # A Pi 5 has the clock with or without its battery, and reports the voltage.
        microvolts = self._microvolts("battery_voltage")
        return self._rtc.exists() if microvolts is None else microvolts > MIN_BATTERY_MICROVOLTS

    def is_charging(self) -> bool | None:
        """None for a clock that cannot charge its cell: any but a Pi 5's."""
        microvolts = self._microvolts("charging_voltage")
        return None if microvolts is None else microvolts > 0

    def set(self, now: int) -> None:
        self._offset = now - time.monotonic()
        self._refreshed = None
        at = time.gmtime(now)
        fields = (at.tm_sec, at.tm_min, at.tm_hour, at.tm_mday, at.tm_mon - 1, at.tm_year - 1900, 0, 0, 0)
        try:
            self._ask_rtc(RTC_SET_TIME, RTC_TIME.pack(*fields))
        except OSError as error:
            log.warning("cannot set the battery clock %s: %s", self._rtc, error.strerror)

    def read_rtc(self) -> int | None:
        """None if there is no battery clock, or it has stopped since it was set."""
        try:
            second, minute, hour, day, month, year, *_ = RTC_TIME.unpack(
                self._ask_rtc(RTC_RD_TIME, bytes(RTC_TIME.size))
            )
        except OSError:
            return None
        seconds = calendar.timegm((year + 1900, month + 1, day, hour, minute, second))
        return seconds if seconds >= EARLIEST else None

    def _microvolts(self, name: str) -> int | None:
        try:
            return int((RTC_CLASS / self._rtc.resolve().name / name).read_text())
        except OSError:
            return None

    def _ask_rtc(self, request: int, argument: bytes) -> bytes:
        with self._rtc.open("rb", buffering=0) as device:
            return fcntl.ioctl(device, request, argument)

    def _refresh(self) -> None:
        running = time.monotonic()
        if self._refreshed is not None and running - self._refreshed < REFRESH_SECONDS:
            return
        self._refreshed = running
        if ntp_synchronised():
            self._source, self._offset = "ntp", time.time() - running
        elif (seconds := self.read_rtc()) is not None:
            self._source = "rtc"
            if abs(seconds - running - self._offset) > 2:  # it reads in whole seconds: do not jitter
                self._offset = seconds - running
        else:
            self._source = ""
