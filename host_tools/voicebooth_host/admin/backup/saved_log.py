"""The log in a backup, for reading when its booth is gone."""

from collections.abc import Iterator

from voicebooth_host.admin.backup.contents import Backup
from voicebooth_host.admin.backup.preview import name_in
from voicebooth_host.admin.log.logbook import Event, in_words
from voicebooth_host.client.operations.people import Named
from voicebooth_host.text.site_time import SiteTime


def events_of(saved: Backup) -> Iterator[Event]:
    zone = saved.single("settings").get("values", {}).get("time_zone", "UTC0")
    time = SiteTime({"time": saved.summary["created"], "time_zone": zone})
    people = {item.number: Named(item.key, name_in(saved.read(item))) for item in saved.items if item.number}
    for _, events in saved.log_pages():
        for event in events:
            person = people.get(event["person"], Named("", "(erased)" * bool(event["person"])))
            yield in_words(event, saved.summary["booth"], person, time)
