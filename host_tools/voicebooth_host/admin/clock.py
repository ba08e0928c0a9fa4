"""The booth's time and time zone, and what is wrong with them."""

import time

from voicebooth.settings import SETTINGS
from voicebooth.site.clock import FREELY_BACK_SECONDS
from voicebooth_host.admin import settings
from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.client.operations import Booth, clock
from voicebooth_host.client.operations.clock import CheckedClock, Clock
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import as_text, duration

_NOTABLE_DRIFT_SECONDS = 120
_SOURCES = {"ntp": "from the network", "rtc": "from its own clock chip", "laptop": "set by a laptop"}


def read(booth: Booth) -> Outcome[CheckedClock]:
    return _checked(clock.get(booth))


def set_from_laptop(booth: Booth, ask: Ask) -> Outcome[CheckedClock]:
    back = clock.get(booth)["earliest"] - time.time()
    if far_back := back > FREELY_BACK_SECONDS - _NOTABLE_DRIFT_SECONDS:
        ask(
            f"This laptop says {time.strftime('%Y-%m-%d %H:%M')}, which is {duration(back)} before what the "
            "booth has already seen. If the laptop is wrong, people whose time is up will get in again."
        )
    return _checked(clock.set_time(booth, round(time.time()), turn_back=far_back))


def set_zone(booth: Booth, name: str) -> Outcome[CheckedClock]:
    _, warnings = settings.change(booth, {"time_zone": name})
    now, more = read(booth)
    return Outcome(now, [*warnings, *more])


def drift_warning(now: Clock) -> str:
    drift = now["time"] - time.time()
    if not now["trusted"] or abs(drift) <= _NOTABLE_DRIFT_SECONDS:
        return ""
    return (
        f"The booth's clock is {duration(abs(drift))} {'ahead of' if drift > 0 else 'behind'} this laptop's."
    )


def zone_warning(now: Clock) -> str:
    unset = now["time_zone"] == SETTINGS["time_zone"].default and time.localtime().tm_gmtoff
    return "The booth keeps UTC, and this laptop does not." if unset else ""


def time_text(now: Clock) -> str:
    source = _SOURCES.get(now["source"], now["source"]) if now["trusted"] else "NOT TRUSTED"
    return f"{now['local']} ({source})"


def zone_text(now: Clock) -> str:
    name, offset = now["time_zone_name"], f"{SiteTime(now).local(now['time']):%Z}"
    return name if name == offset else f"{name} ({offset} now)"


def facts(now: Clock) -> dict[str, str]:
    return {
        "Time": time_text(now),
        "Time zone": zone_text(now),
        "Battery clock": as_text(now["battery"]),
    }


def _checked(now: CheckedClock) -> Outcome[CheckedClock]:
    now["warnings"] += filter(None, (drift_warning(now), zone_warning(now)))
    return Outcome(now, now["warnings"])
