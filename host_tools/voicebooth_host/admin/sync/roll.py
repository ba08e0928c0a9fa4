"""The site's booths, in the laptop's copy."""

import json
import time
from collections.abc import Sequence

from voicebooth_host.admin.sync.database import Database
from voicebooth_host.admin.sync.orders import Orders
from voicebooth_host.admin.sync.site_booth import SiteBooth
from voicebooth_host.client.home import KnownBooth
from voicebooth_host.client.operations.sync import Facts

_COLUMNS = "id, name, standing, facts, cursor, reached"
_NEW = Facts(booth="", door="", people=0, clock_trusted=True, lockdown=False, vocabulary="", settings={})
_FRESH_SECONDS = 60  # an idle booth is not worth a write more often


def _from_row(number: int, name: str, standing: str, facts: str | None, cursor: str, at: int) -> SiteBooth:
    return SiteBooth(number, name, standing, json.loads(facts) if facts else _NEW.copy(), cursor, at)


class Roll:
    def __init__(self, database: Database, orders: Orders) -> None:
        self._database = database
        self._orders = orders

    def all(self) -> list[SiteBooth]:
        return [_from_row(*row) for row in self._database.run(f"SELECT {_COLUMNS} FROM booths ORDER BY name")]

    def named(self, name: str) -> SiteBooth:
        """It is put on the roll if need be."""
        query = f"SELECT {_COLUMNS} FROM booths WHERE name = ?"
        if not (rows := self._database.run(query, name)):
            with self._database.transaction():
                if not self._database.run(query, name):
                    self._add(name, None)
                rows = self._database.run(query, name)
        return _from_row(*rows[0])

    def follow(self, known: Sequence[KnownBooth]) -> bool:
        """Make the roll that of these booths. Gives whether one is gone; what it told the laptop stays."""
        run, names = self._database.run, {booth.certificate: booth.name for booth in known}
        if dict(run("SELECT certificate, name FROM booths")) == names:
            return False
        with self._database.transaction():
            gone = {}
            for number, name, certificate in run("SELECT id, name, certificate FROM booths"):
                if certificate in names:
                    run("UPDATE booths SET name = ? WHERE id = ?", names.pop(certificate), number)
                else:
                    gone[number] = name
            for certificate, name in names.items():
                heir = self._add(name, certificate)
                for number in [number for number, old in gone.items() if old.casefold() == name.casefold()]:
                    self._bequeath(number, heir)
            for number in gone:
                run("DELETE FROM booths WHERE id = ?", number)
            if gone:
                run(
                    "DELETE FROM versions WHERE (kind, key, fingerprint)"
                    " NOT IN (SELECT kind, key, fingerprint FROM holdings)"
                )
                self._database.scrub()
        return bool(gone)

    def note(self, booth: SiteBooth, facts: Facts, cursor: str) -> None:
        """What a member has just answered."""
        now = int(time.time())
        is_same = (booth.standing, booth.facts, booth.cursor) == ("member", facts, cursor)
        if not is_same or abs(now - booth.reached) > _FRESH_SECONDS:
            self._database.run(
                "UPDATE booths SET standing = 'member', facts = ?, cursor = ?, reached = ? WHERE id = ?",
                *(json.dumps(facts), cursor, now, booth.id),
            )
            booth.standing, booth.facts, booth.cursor, booth.reached = "member", facts, cursor, now

    def set_standing(self, booth: SiteBooth, standing: str) -> None:
        if booth.standing != standing:
            self._database.run("UPDATE booths SET standing = ? WHERE id = ?", standing, booth.id)
            booth.standing = standing

    def review_all(self, number: int) -> None:
        """Any record may be due to that booth."""
        self._database.run(
            "INSERT INTO due (booth, kind, key, since) SELECT ?, kind, key, ? FROM records WHERE true"
            " ON CONFLICT DO UPDATE SET action = NULL",
            *(number, int(time.time())),
        )

    def _add(self, name: str, certificate: bytes | None) -> int:
        self._database.run("INSERT INTO booths (name, certificate) VALUES (?, ?)", name, certificate)
        number: int = self._database.value("SELECT last_insert_rowid()")
        self.review_all(number)
        return number

    def _bequeath(self, dead: int, heir: int) -> None:
        """A new booth under an old name owes what the old one did, and stays in its lockdown."""
        self._database.run("UPDATE orders SET booth = ? WHERE booth = ?", heir, dead)
        if self._database.value("SELECT json_extract(facts, '$.lockdown') FROM booths WHERE id = ?", dead):
            self._orders.give([heir], "lockdown")
