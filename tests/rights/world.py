"""Three whole booths and two laptops, each beside what the oracle says that it has heard."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from rigs.virtual_booth import MONDAY_NOON, Rig
from tests.rights.oracle import Knowledge
from tests.sites import RigClient
from voicebooth.errors import LINK, BoothError
from voicebooth_host.admin.sync import SiteCopy

DOORS = ["front", "lab", "store"]
IDS = ["7", "42", "0042"]
CARDS = ["1:1", "1:2"]
GROUPS = ["staff", "chemists"]
SCHEDULES = ["early", "late"]
DAYS = [f"2027-03-0{day}" for day in range(1, 5)]


class Door(RigClient):
    def __init__(self, rig, name, folder):
        super().__init__(rig, name)
        self.home = SimpleNamespace(booth=RigClient.home.booth, booths=list, real_booths=list, folder=folder)
        self.knows = Knowledge()
        self.skew = 0
        self.is_harmed = False
        self.spoiled = set()  # the contents of files that were damaged
        self.ways = {}  # by ID: the PIN that last got in, and whether it was enough
        self.loses_last_reply = False

    def call(self, command, /, **arguments):
        reply = super().call(command, **arguments)
        if self.calls_left == 0 and self.loses_last_reply:
            if command != "sync.apply":
                self.calls.pop()  # it was asked in vain
            raise BoothError(LINK, "It does not answer.")
        return reply

    def reconnect(self):
        self.calls_left = float("inf")
        self.calls.clear()

    def can_read(self, subject):
        try:
            self.site.replica.record(*subject)
        except BoothError:
            return False
        return True


@dataclass
class Laptop:
    """What it has shown its admin, who has yet to say yes, its backups, and its copy of the site."""

    folder: Path
    sync: object = None
    staff_list: object = None
    backups: list = field(default_factory=list)
    copy: SiteCopy = field(default_factory=SiteCopy)
    knows: Knowledge = field(default_factory=Knowledge)
    saw: dict = field(default_factory=dict)  # by booth, what it knew when the laptop was last there


class World:
    def __init__(self, identity, folder, seed):
        self.folder = Path(folder)
        self.now = MONDAY_NOON
        self._identity = identity
        self._seeds = count(seed * 1000)
        self.serials = count(1)
        self.doors = [self.new_booth(name) for name in DOORS]
        self.laptops = [Laptop(self.folder / name) for name in ("office", "reception")]
        for laptop in self.laptops:
            laptop.folder.mkdir()
        self.people = {}  # who is behind each identity that a booth gave out
        self.pins = defaultdict(list)  # every one ever given, by ID
        self.story = []
        self.tally = Counter()
        for door in self.doors:
            door.call("groups.name_door", door=door.name)

    def new_booth(self, name):
        return Door(Rig(self._identity, start=self.now, seed=next(self._seeds)), name, self.folder)

    def close(self):
        for door in self.doors:
            door.rig.close()
        for laptop in self.laptops:
            laptop.copy.close()

    def holder(self, door, person_id):
        """Whom the booth has under an ID. It is asked nothing about their rights."""
        try:
            identity = door.site.people.recover(person_id).identity
        except BoothError:
            return None
        assert not identity or identity in self.people, (
            f"UNJUSTIFIED: {door.name} has a {person_id} whom nobody added"
        )
        return self.people.get(identity)

    def new_pin(self, person_id):
        self.pins[person_id].append(f"7391{next(self.serials):04d}58")
        return self.pins[person_id][-1]

    def tell(self, door, what):
        self.story.append(f"{door.name}: {what}")

    def hear(self, door, subject, acts, was_lost):
        """A booth has been sent another's copy of a record."""
        kind, key = subject
        if kind == "keys" or (was_lost and not door.can_read(subject)):
            return
        if kind != "people":
            if not was_lost or kind == "holidays":
                door.knows.hear(subject, acts)
            if was_lost and kind == "holidays":
                door.knows.do(subject, None, "exists", True)
            return
        had, holds = door.knows.living(key), self.holder(door, key)
        everything = Knowledge({subject: door.knows.acts[subject] | acts})
        assert had & everything.living(key) <= {holds}, f"LOST: {door.name} dropped {key}, whom nobody erased"
        door.knows.hear(subject, acts, holds)
        assert not holds or holds in door.knows.living(key), f"LOST: {door.name} keeps {key}, who was erased"
        if was_lost and holds:
            door.knows.do(subject, holds, "enabled", False)  # the lost record may have said so
