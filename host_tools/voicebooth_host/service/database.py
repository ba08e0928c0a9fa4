"""The service's own SQLite file. It holds secrets, so only its owner may read it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from voicebooth.errors import DISK, NEWER_FORMAT, BoothError

_VERSION = 1
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS facts (topic TEXT, key TEXT, value TEXT, PRIMARY KEY (topic, key));
CREATE TABLE IF NOT EXISTS receivers (
    number INTEGER PRIMARY KEY AUTOINCREMENT, address TEXT UNIQUE, service TEXT, fault TEXT DEFAULT ''
);
CREATE TABLE IF NOT EXISTS waiting (
    receiver INTEGER REFERENCES receivers ON DELETE CASCADE,
    booth TEXT, kind TEXT, person TEXT, text TEXT, first TEXT, latest TEXT, count INTEGER, place INTEGER,
    PRIMARY KEY (receiver, booth, kind, person)
);
PRAGMA user_version = {_VERSION};
COMMIT;
"""


class Database:
    """Any thread may use it, and a command may while the service runs."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path = folder / "service.sqlite"
        if not self._path.exists():
            self._path.touch(0o600)
        self._lock = threading.RLock()
        with self._faults_named():
            self._connection = sqlite3.connect(self._path, 30, isolation_level=None, check_same_thread=False)
            self._connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
            [(version,)] = self.run("PRAGMA user_version")
            if not version:
                self._connection.executescript(_TABLES)
        if version > _VERSION:
            raise BoothError(
                NEWER_FORMAT, f"{self._path} was written by a newer voicebooth. Update this one."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._connection.close()

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._faults_named():
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def together(self) -> Iterator[None]:
        """All that is run inside is stored, or none."""
        with self._lock, self._faults_named(), self._connection:
            self.run("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise BoothError(DISK, f"{self._path} cannot be used ({error}).") from None
