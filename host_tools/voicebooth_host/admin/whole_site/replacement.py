"""Restoring a backup with all that the site has learned since, so that nobody who was removed comes back."""

from voicebooth.rules import merge
from voicebooth.rules.person import Person
from voicebooth_host.admin import sync
from voicebooth_host.admin.backup import restoring
from voicebooth_host.admin.backup.contents import Backup
from voicebooth_host.admin.backup.paging import Progress
from voicebooth_host.admin.backup.plan import Plan, make_plan
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.sync.hearing import hear
from voicebooth_host.admin.sync.site_booth import at_each
from voicebooth_host.admin.whole_site.courier import deliver_everywhere
from voicebooth_host.admin.whole_site.reach import every_booth, is_of_the_site
from voicebooth_host.client import Client
from voicebooth_host.client.operations.sync import Record
from voicebooth_host.text.wording import some_of


def plan_restore(client: Client, saved: Backup, replace: bool, keep_settings: bool) -> Plan:
    """Changes nothing at any booth. The other booths within reach are heard first."""
    if not is_of_the_site(client):
        return make_plan(client, saved, replace, keep_settings)
    with sync.open_copy(client.home) as copy, every_booth(client.home, client) as clients:
        hearing = sync.Plan(copy, sync.visit(copy, clients[1:]), joins_sites=False)
        at_each(hearing.booths, lambda booth: hear(hearing, booth))
        return make_plan(client, saved, replace, keep_settings, newer_records(copy, saved))


def newer_records(copy: sync.SiteCopy, saved: Backup) -> dict[str, Record]:
    """By the item's name, each record of the backup of which the copy knows more, merged with that."""
    newer = {}
    for item in saved.items:
        if (ours := copy.records.get(item.kind, item.key)) and (old := saved.read(item).get("record")):
            record = old
            for known in ours:
                record = merge.merge(record, known)
            # Whoever has the ID now comes by sync, and must not get this item's number, and so its past.
            if item.kind == "people" and not merge.same_person(old, record):
                record = merge.tombstone(record)
            if record != old:
                newer[item.name] = record
    return newer


def restore(client: Client, plan: Plan, progress: Progress | None = None) -> Outcome[restoring.Restored]:
    """And then send the booth whoever and whatever was added since the backup."""
    done = restoring.restore(client, plan, progress)
    if not is_of_the_site(client):
        return done
    with sync.open_copy(client.home) as copy:
        warnings = sync.exchange_with_all(copy, [client]).warnings
        mark = copy.roll.named(client.name).facts["booth"]
        if plan.same_door and plan.backup.mark and mark not in ("", plan.backup.mark):
            _hand_over(copy, plan.backup.mark, mark)
        warnings += deliver_everywhere(copy, client)
    renewed = [one for one in plan.backup.items if one.is_person and one.name in plan.newer]
    erased = [one.key for one in renewed if not merge.is_live(plan.newer[one.name])]
    if erased:
        warnings.insert(0, f"Erased since the backup, and so not restored: {some_of(erased)}.")
        done.result["kept_erased"] += len(erased)
        done.result["kept_erased_ids"] += erased
    return Outcome(done.result, [*done.warnings, *dict.fromkeys(warnings)])


def _hand_over(copy: sync.SiteCopy, dead: str, heir: str) -> None:
    """People who were added at the dead booth after its backup are at home at its replacement too."""
    with copy.database.transaction():
        for key, record in copy.records.all("people"):
            person = Person(key, 0, record)
            if person.is_home(dead) and not person.is_home(heir):
                merge.raise_mark(record, "home", {heir: 1})
                copy.records.absorb("people", key, [record])
