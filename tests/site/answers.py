"""Run by both interpreters, which must print the same: booths of either kind sync with each other."""

import asyncio
import json
import sys

from voicebooth.errors import BoothError
from voicebooth.rules import differences, merge
from voicebooth.rules.person import Person
from voicebooth.rules.pin_codes import check_pin
from voicebooth.rules.record_checks import check_record
from voicebooth.rules.schedules import check_periods
from voicebooth.rules.shared_rules import settled
from voicebooth.rules.timezone import Zone
from voicebooth.rules.upgrade import upgrade_record
from voicebooth.site.change_log import ChangeLog


class Clock:
    time = 1803902400

    def now(self):
        return self.time

    def source(self):
        return "rtc"


def show(*values):
    print(" ".join([str(value) for value in values]))


def make_site(folder, clock, byte):
    sys.path.append(__file__.rsplit("/", 2)[0] + "/micropython/board")
    from bare_booth import bare_booth

    booth = bare_booth(folder, clock, lambda count: byte * count)
    booth.stored_settings.change({"time_zone": "CET-1CEST,M3.5.0,M10.5.0/3", "retention_days": 100})
    return booth


def show_a_conflict():
    old = {
        "fields": {"name": [1, "a" * 8, "Zoë"], "groups": [1, "a" * 8, ["x", "y"]]},
        "marks": {"added": {"a" * 8: 1}},
    }
    copies, hours = [upgrade_record("people", old) for _ in "ab"], [{}, {}]
    for index, name in enumerate(["b" * 8, "c" * 8]):
        author = merge.Author(name, 50)
        for field, values in [
            ("group:x", [True, False]),
            ("valid_until", ["2027-05-01", "2027-05-01 15:00"]),
            ("schedule", ["late", "early"]),
            ("pass", [[10, 300], [200, 400]]),
            ("name", ["Zoé", "Zoe"]),
        ]:
            author.set(copies[index], field, values[index])
        author.set(hours[index], "periods", [["mon-fri 20:00-06:00"], ["daily 22:00-08:00"]][index])
    joined = Person("1", 0, merge.merge(copies[0], copies[1]))
    check_record("people", "1", joined.record)
    show(merge.fingerprint(joined.record), joined.identity, joined.name, *joined.conflicts)
    show(*[one.text for one in differences.of_person(Person("1", 0, copies[0]), joined)])
    show(*settled("schedules", merge.merge(hours[0], hours[1]))["periods"])


def main(folder, rules):

    for rule in rules:
        zone = Zone(rule)
        moments = range(2**31 - 200 * 86400, 2**31 + 200 * 86400, 86400 + 1800)
        show(rule, merge.digest(json.dumps([zone.local(moment) for moment in moments]).encode()))
    for check, text in [(Zone, "CET-1CEST"), (check_pin, "123321"), (check_periods, ["mon 9:00-5:00"])]:
        try:
            check(text)
        except BoothError as error:
            show(error)

    show_a_conflict()

    clock = Clock()
    old, new = make_site(folder + "/old", clock, b"a"), make_site(folder + "/new", clock, b"b")
    old.schedules.set("nächte", {"periods": check_periods(["Fri - Mon 22:00\u201306:00"]), "holidays": False})
    old.holidays.set("03-28", {"name": "Easter"})
    old.editor.add(
        "0042", {"name": " Zoë  Example", "schedule": "Nächte", "valid_until": "2027-04-02"}, "739158"
    )
    old.voice_editor.enroll("0042", b"voice", "yes")
    with new.store.batch() as batch:
        for kind, key in list(old.replica.keys()):
            entry = json.loads(json.dumps(old.replica.export(kind, key)))
            show(
                key,
                merge.fingerprint(entry["record"]),
                new.replica.receive(batch, entry, ChangeLog(new.audit, "test"), True),
            )
    person = new.people.find("0042")
    show(person.pin, new.pin_hashes.check(person, "739158"), new.pin_hashes.check(person, "739159"))
    show([row["id"] for row in asyncio.run(new.directory.page("zoe"))["people"]])
    for _ in range(420):
        clock.time += 7 * 3600
        asyncio.run(new.retention.run_for(7 * 3600))
        show(new.permission.refusal(person), len(new.voiceprints.numbers()), len(new.retention.notices()))


main(sys.argv[1], sys.argv[2:])
