"""The SQLite file that holds the laptop's copy of the site. Threads and processes may share it."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voicebooth.errors import DAMAGED, DISK, NEWER_FORMAT, BoothError

VERSION = 1
_WAIT_SECONDS = 60
_BOOTH = "booth INTEGER NOT NULL REFERENCES booths ON DELETE CASCADE"
_TABLES = (
    # `standing` is unmet, member, apart or forbidden. `facts` and `cursor` are as of its last answer.
    (
        "booths (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, certificate BLOB, facts TEXT,"
        " standing TEXT DEFAULT 'unmet', cursor TEXT DEFAULT '', reached INTEGER DEFAULT 0,"
        " to_collect INTEGER DEFAULT 0)"
    ),
    # The join of all that was heard: one record, or one for each of the people who share an ID.
    "records (kind TEXT, key TEXT, records TEXT, PRIMARY KEY (kind, key))",
    "memberships (key TEXT, name TEXT, PRIMARY KEY (key, name)) WITHOUT ROWID",
    # What each booth was last seen to have, and each version for as long as some booth has it.
    (
        f"holdings ({_BOOTH}, kind TEXT, key TEXT, fingerprint TEXT, voice TEXT, holding TEXT,"
        " PRIMARY KEY (booth, kind, key)) WITHOUT ROWID"
    ),
    "versions (kind TEXT, key TEXT, fingerprint TEXT, record TEXT, PRIMARY KEY (kind, key, fingerprint))",
    # Where a booth may be behind. `action` is null until that has been worked out. See pending.py.
    (
        f"due ({_BOOTH}, kind TEXT, key TEXT, since INTEGER, action TEXT, text TEXT DEFAULT '',"
        " shown INTEGER DEFAULT 0, revokes INTEGER DEFAULT 0, feared TEXT DEFAULT '', voice TEXT DEFAULT '',"
        " PRIMARY KEY (booth, kind, key)) WITHOUT ROWID"
    ),
    "voiceprints (key TEXT PRIMARY KEY, digest TEXT, guarded INTEGER, voiceprint BLOB)",
    f"orders ({_BOOTH}, topic TEXT, key TEXT, since INTEGER, details TEXT, PRIMARY KEY (booth, topic, key))",
    "recordings (digest TEXT PRIMARY KEY, audio BLOB)",
)
_INDEXES = (
    "holders ON holdings (kind, key, fingerprint)",
    "due_to ON due (kind, key)",
    "unreviewed ON due (kind, key) WHERE action IS NULL",
    "members ON memberships (name)",
    "guarded ON voiceprints (key) WHERE guarded",
)


class Database:
    def __init__(self, path: Path | None) -> None:
        """With no path, it is in memory."""
        self._path = path
        self._lock = threading.RLock()
        self._must_scrub = False
        if path:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():  # closing it would drop the locks of this process's other connections
                os.close(os.open(path, os.O_CREAT, 0o600))  # SQLite gives its other files this mode too
        with self._in_words():
            self._connection = sqlite3.connect(
                path or ":memory:", _WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except BoothError:
            self.close()
            raise

    def _prepare(self) -> None:
        if self.value("PRAGMA user_version") > VERSION:
            raise BoothError(NEWER_FORMAT, f"{self._path} is from a newer voicebooth. Update this one.")
        for setting in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "secure_delete = ON",
            "foreign_keys = ON",
        ):
            self.run("PRAGMA " + setting)
        if not self.value("PRAGMA user_version"):
            with self.transaction():
                for table in _TABLES:
                    self.run("CREATE TABLE IF NOT EXISTS " + table)
                for index in _INDEXES:
                    self.run("CREATE INDEX IF NOT EXISTS " + index)
                self.run(f"PRAGMA user_version = {VERSION}")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        """The rows that it gives."""
        with self._lock:
            try:
                return self._connection.execute(statement, values).fetchall()
            except sqlite3.DatabaseError:
                with self._in_words():
                    raise

    def value(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    def scrub(self) -> None:
        """After this transaction, leave nothing that it deleted in the write-ahead log."""
        self._must_scrub = True

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """An inner one is part of the outer."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.run("BEGIN IMMEDIATE")
            try:
                yield
                self.run("COMMIT")
            finally:
                self._connection.rollback()
            if self._must_scrub:
                self._must_scrub = False
                self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _in_words(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise BoothError(DISK, f"The laptop's copy of the site, {self._path}, failed: {error}.") from None
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
            raise BoothError(
                DAMAGED,
                f"The laptop's copy of the site, {self._path}, is damaged. Delete it, and run "
                "`voicebooth sync` at every booth, twice round if by cable.",
            ) from None
