"""Helpers for tests of people and sync: booths in virtual time, reached without a cable."""

from types import SimpleNamespace

from voicebooth.errors import LINK, BoothError
from voicebooth.link import messages
from voicebooth.site.change_log import ChangeLog
from voicebooth.site.voiceprints import VOICEPRINTS
from voicebooth_host.admin.sync import SiteCopy, prepare, send

PIN = "739158"


class RigClient:
    """Calls pass through the link's encoding, so that two booths never share an object."""

    home = SimpleNamespace(booth=lambda name: SimpleNamespace(address=""), booths=list)

    def __init__(self, rig, name="booth"):
        self.rig, self.name = rig, name
        self.calls_left = float("inf")
        self.calls = []

    @property
    def site(self):
        return self.rig.booth

    def call(self, command, /, **arguments):
        if self.calls_left <= 0:
            raise BoothError(LINK, "It does not answer.")
        self.calls_left -= 1
        self.calls.append((command, arguments))
        return _carried(self.rig.call(command, **_carried(arguments)))

    def why(self, person_id):
        return self.site.permission.refusal(self.site.people.find(person_id))

    def voiceprint(self, person_id):
        person = self.site.people.find(person_id)
        return person and self.site.voiceprints.enrolled(person.number)


def _carried(value):
    return messages.MessageReader().feed(messages.encode({"value": value}))[0]["value"]


def sync(*clients, **options):
    """By a laptop that has met none of them before."""
    with SiteCopy() as copy:
        plan = prepare(copy, clients, **options)
        send(plan)
    return plan


def actions(plan):
    return {(booth.name, step.key, step.action) for booth in plan.booths for step in plan.steps[booth]}


def back_up(rig):
    replica = rig.booth.replica
    return _carried([replica.export(kind, key) for kind, key in replica.keys()])  # noqa: SIM118


def restore(rig, entries, replacing=False):
    """The outcome for each person."""
    site = rig.booth
    changes = ChangeLog(site.audit, "laptop: restore")
    with site.store.batch() as batch:
        outcomes = [site.replica.receive(batch, entry, changes, replacing) for entry in entries]
    changes.write()
    site.replica.committed()
    return {entry["key"]: outcome for entry, outcome in zip(entries, outcomes) if entry["kind"] == "people"}


def on_disk(rig, data):
    return any(data in content for content in rig.board.disk.files.values())


def damage(rig, table, key):
    [content] = [data for path, data in rig.board.disk.files.items() if path.endswith(f"/{table}/{key}")]
    content[-1] ^= 1


def damage_voiceprint(rig, person_id):
    damage(rig, VOICEPRINTS, rig.booth.people.require(person_id).number)


def run_days(rig, days):
    """Days of running, as the site's upkeep sees them."""
    for _ in range(days):
        rig.board.clock.set(rig.board.clock.now() + 86400)
        rig.loop.run_until_complete(rig.booth.retention.run_for(86400))
