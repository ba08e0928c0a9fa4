"""The laptop's copy of the site: one more copy under the booths' merge rule, carried between them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from voicebooth.rules.person import Person
from voicebooth_host.admin.sync.carrying import Carried
from voicebooth_host.admin.sync.database import Database
from voicebooth_host.admin.sync.orders import Orders
from voicebooth_host.admin.sync.records import SiteRecords
from voicebooth_host.admin.sync.roll import Roll
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.client.home import Home, KnownBooth

FILE = "site.sqlite"


class SiteCopy:
    """Any thread may use it. With no path it is in memory, and lasts for one sync."""

    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path)
        self.orders = Orders(self.database)
        self.roll = Roll(self.database, self.orders)
        self.records = SiteRecords(self.database)
        self.carried = Carried(self.database, self.records)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def follow(self, known: Sequence[KnownBooth]) -> None:
        """These are the site's booths from now on."""
        if self.roll.follow(known):
            with self.database.transaction():
                self.carried.drop_spare(self.carried.keys())

    def forget_if_forbidden(self) -> None:
        """A laptop that has lost the right to sync with every booth keeps nobody's record."""
        booths = self.roll.all()
        if all(booth.standing == "forbidden" for booth in booths) and any(booth.met for booth in booths):
            with self.database.transaction():
                for table in ("records", "memberships", "holdings", "versions", "due", "voiceprints"):
                    self.database.run("DELETE FROM " + table)
                self.database.run("UPDATE booths SET cursor = ''")
                self.database.scrub()

    def members(self) -> list[SiteBooth]:
        return [booth for booth in self.roll.all() if booth.standing != "apart"]

    def people(self) -> Iterator[Person]:
        """A person's number is each booth's own, so it is 0 here."""
        everyone = (Person(key, 0, record) for key, record in self.records.all("people"))
        return (person for person in everyone if person.exists)

    def rules(self, kind: str) -> dict[str, dict[str, Any]]:
        return {name: fields for name, fields in self.records.rules(kind).items() if fields}


def open_copy(home: Home) -> SiteCopy:
    """Use it in a `with` statement. It is made at first use, and fills as booths are reached."""
    copy = SiteCopy(home.folder / FILE)
    copy.follow(home.real_booths())
    return copy
