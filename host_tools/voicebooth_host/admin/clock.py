"""The booth's time and time zone, and what is wrong with them."""

import time

from voicebooth.settings import SETTINGS
from voicebooth_host.admin import settings
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client.operations import Booth, clock
from voicebooth_host.client.operations.clock import CheckedClock, Clock
from voicebooth_host.text.site_time import SiteTime
from voicebooth_host.text.wording import as_text, duration

_NOTABLE_DRIFT_SECONDS = 120
_SOURCES = {"ntp": "from the network", "rtc": "from its own clock chip", "laptop": "set by a laptop"}


def read(booth: Booth) -> Outcome[CheckedClock]:
    return _checked(clock.get(booth))


def set_from_laptop(booth: Booth) -> Outcome[CheckedClock]:
    return _checked(clock.set_time(booth, round(time.time())))


def set_zone(booth: Booth, name: str) -> Outcome[CheckedClock]:
    settings.change(booth, {"time_zone": name})
    return read(booth)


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


def facts(now: Clock) -> dict[str, str]:
    return {
        "Time": time_text(now),
        "Time zone": SiteTime(now).zone_text(),
        "Battery clock": as_text(now["battery"]),
    }


def _checked(now: CheckedClock) -> Outcome[CheckedClock]:
    now["warnings"] += filter(None, (drift_warning(now), zone_warning(now)))
    return Outcome(now, now["warnings"])
