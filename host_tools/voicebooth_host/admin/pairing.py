"""What follows pairing."""

from voicebooth.errors import CONFLICT, BoothError
from voicebooth.settings import SETTINGS
from voicebooth_host.admin import clock, settings
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client.operations import Booth, status
from voicebooth_host.text.zones import local_zone_name


def set_up_new_booth(booth: Booth) -> Outcome[list[str]]:
    """Left at its defaults, a booth would keep office hours in UTC, and share its name with the next one.

    The result says what was done.
    """
    now = status.get(booth)
    done: list[str] = []
    if not now["clock"]["trusted"]:
        try:
            clock.set_from_laptop(booth, _refuse)
        except BoothError as error:
            return Outcome(done, [f"{error.message} Check it, and run `voicebooth clock set`."])
        done.append("Set its clock from this laptop.")
    if now["people"]:
        return Outcome(done)
    if now["name"] == SETTINGS["name"].default != booth.name:
        settings.change(booth, {"name": booth.name})
    if now["clock"]["time_zone"] == SETTINGS["time_zone"].default:
        try:
            zone = local_zone_name()
            clock.set_zone(booth, zone)
        except BoothError as error:
            return Outcome(done, [f"{error.message} Set the time zone with `voicebooth clock zone`."])
        done.append(f"Its time zone is {zone}, like this laptop's. `voicebooth clock zone` changes that.")
    return Outcome(done)


def _refuse(warning: str) -> None:
    raise BoothError(CONFLICT, "The booth's clock was not set. " + warning)
