"""The board's ticks, and the time of day from a DS3231 battery clock."""

import time

from machine import I2C, Pin

from voicebooth.boards.pico import layout
from voicebooth.rules.dates import DAY_SECONDS, date_text, day_number, weekday
from voicebooth.ticks import Uptime

ADDRESS = 0x68
STATUS = 0x0F
HAS_STOPPED = 0x80  # set whenever the chip has been without power, until it is cleared
READ_EVERY_SECONDS = 600


def ticks_ms() -> int:
    return time.ticks_ms()  # type: ignore[return-value]  # the stubs make ticks opaque


class BatteryClock:
    def __init__(self) -> None:
        self._bus = I2C(1, sda=Pin(layout.CLOCK[0]), scl=Pin(layout.CLOCK[1]))
        self._uptime = Uptime(ticks_ms)
        self._booted = 0  # in seconds since 1970
        self._fitted = self._trusted = False
        self._read()

    def now(self) -> int:
        if self._uptime.seconds() >= self._read_at + READ_EVERY_SECONDS:
            self._read()
        return self._booted + self._uptime.seconds()

    def source(self) -> str:
        return "rtc" if self._trusted else ""

    def has_battery(self) -> bool:
        return self._fitted

    def set(self, now: int) -> None:
        self._booted = now - self._uptime.seconds()
        days, second = divmod(now, DAY_SECONDS)
        year, month, day = (int(part) for part in date_text(days).split("-"))
        fields = (second % 60, second // 60 % 60, second // 3600, weekday(days) + 1, day, month, year % 100)
        try:
            self._bus.writeto_mem(ADDRESS, 0, bytes(field // 10 * 16 + field % 10 for field in fields))
            self._bus.writeto_mem(ADDRESS, STATUS, b"\0")
            self._fitted = self._trusted = True
        except OSError:
            self._fitted = False

    def _read(self) -> None:
        self._read_at = self._uptime.seconds()
        try:
            registers = self._bus.readfrom_mem(ADDRESS, 0, STATUS + 1)
        except OSError:
            self._fitted = False
            return
        self._fitted = True
        second, minute, hour, _, day, month, year = (byte // 16 * 10 + byte % 16 for byte in registers[:7])
        if not registers[STATUS] & HAS_STOPPED and 1 <= month <= 12 and hour < 24:
            now = day_number(2000 + year, month, day) * DAY_SECONDS + hour * 3600 + minute * 60 + second
            self._booted = now - self._read_at
            self._trusted = True
