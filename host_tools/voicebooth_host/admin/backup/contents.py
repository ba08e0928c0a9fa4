"""What a backup's file holds: its items, checked, and the summary that ends it."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypedDict

from voicebooth.rules.merge import digest, is_live
from voicebooth.site.backup_items import checksum, unpack
from voicebooth_host.admin.backup import damage
from voicebooth_host.admin.backup.encrypted_file import Cipher, damaged
from voicebooth_host.client.operations.log import StoredEvent
from voicebooth_host.text.wording import some_of

SUMMARY = b"summary "
LOG = "log"
_PIN_HASH = re.compile(rb'"([0-9a-f]{16}):[0-9a-f]{32}"')


class Summary(TypedDict):
    booth: str
    created: int  # Unix time
    people: int
    voiceprints: int
    records: int
    checksum: str
    damaged: list[str]  # as table/key: damaged on the booth, and so not in the backup
    events: int
    lockdown: bool


class Item(NamedTuple):
    """What is remembered of an item while it lies in a file."""

    kind: str
    key: str
    digest: str
    size: int
    line_size: int
    offset: int
    is_person: bool  # even if their record is lost
    has_voiceprint: bool
    number: int
    events: int
    lost: tuple[str, ...]
    pin_keys: tuple[str, ...]

    @classmethod
    def of(cls, offset: int, packed: bytes) -> "Item":
        item, line = unpack(packed), packed.partition(b"\n")[0]
        is_person = item["kind"] == "people" and (item.get("is_person") or is_live(item.get("record", {})))
        return cls(
            item["kind"],
            item["key"],
            digest(packed),
            len(packed),
            len(line),
            offset,
            is_person,
            "voiceprint" in item,
            item.get("number", 0),
            len(item.get("events", ())),
            _lost_in(item),
            tuple(key.decode() for key in _PIN_HASH.findall(line)) if is_person else (),
        )

    @property
    def name(self) -> str:
        return f"{self.kind}/{self.key}"


def _lost_in(item: dict[str, Any]) -> tuple[str, ...]:
    lost = [f"{item['kind']}/{item['key']}"] * bool(item.get("lost"))
    lost += [f"voiceprints/{item['key']}"] * bool(item.get("lost_voiceprint"))
    lost += [f"settings/{name}" for name in item.get("lost_values", ())]
    return (*lost, *(f"index/{page}" for page in item.get("lost_pages", ())))


def missing_from(items: Sequence[Item]) -> list[str]:
    """Also a key that some PIN needs, which release 0.1.0 could lose unnoticed."""
    needed = {f"keys/{key}" for item in items for key in item.pin_keys}
    return sorted({name for item in items for name in item.lost} | needed - {item.name for item in items})


class Backup:
    """An open file, which has been read from end to end and found whole."""

    def __init__(self, file: BinaryIO, cipher: Cipher) -> None:
        """`file` stands at its first item."""
        self._file, self._cipher = file, cipher
        self.items: list[Item] = []
        stated = None
        for offset, content in cipher.frames(file):
            if content.startswith(SUMMARY):
                stated = json.loads(content.removeprefix(SUMMARY))
            else:
                self.items.append(Item.of(offset, content))
        if stated is None:
            raise damaged(file, "is cut short or unfinished")
        if (stated["records"], stated["checksum"]) != (
            len(self.items),
            checksum(i.digest for i in self.items),
        ):
            raise damaged(file, f"does not hold the {stated['records']} records that it should")
        self.summary: Summary = {"events": 0, "lockdown": False} | stated
        self.summary["damaged"] = sorted({*stated["damaged"], *missing_from(self.items)})
        self.door: str = self.single("identity").get("door", "")
        self.mark: str = self.single("booth").get("mark", "") if cipher.version > 1 else self._signer()

    def packed(self, item: Item) -> bytes:
        return self._cipher.read(self._file, item.offset)

    def read(self, item: Item) -> dict[str, Any]:
        return unpack(self.packed(item))

    def single(self, kind: str) -> dict[str, Any]:
        """The one item of its kind, or nothing."""
        return next((self.read(item) for item in self.items if item.kind == kind), {})

    def log_pages(self) -> Iterator[tuple[int, list[StoredEvent]]]:
        """Oldest first, each with its run."""
        for item in self.items:
            if item.kind == LOG:
                page = self.read(item)
                yield page["run"], page["events"]

    def _signer(self) -> str:
        """Version 1 does not name its booth's mark, but the people who were added there all bear it."""
        people = (self.read(item) for item in self.items if item.is_person)
        marks = [person["record"]["marks"]["added"] for person in people if person.get("home")]
        common = set.intersection(*map(set, marks)) if marks else set()
        # Of several, the last to sign is the booth that replaced the others.
        return str(max(common, key=marks[0].get)) if common else ""


@contextmanager
def open_backup(path: Path, passphrase: str) -> Iterator[Backup]:
    with path.open("rb") as file:
        yield Backup(file, Cipher.of(file, passphrase))


def facts(summary: Summary) -> dict[str, str]:
    """For a person to read."""
    return {
        "Booth": summary["booth"],
        "Made": f"{datetime.fromtimestamp(summary['created']):%Y-%m-%d %H:%M}",
        "People": f"{summary['people']:,}",
        "Voiceprints": f"{summary['voiceprints']:,}",
        "Log events": f"{summary['events']:,}",
        "Lockdown": "in force" * summary["lockdown"],
        "Checksum": summary["checksum"][:16],
    }


def incompleteness(summary: Summary) -> list[str]:
    """A warning, if the booth could not give everything."""
    things = [damage.thing(*name.split("/", 1)) for name in summary["damaged"]]
    return [f"This backup is incomplete. It lacks what was damaged on the booth: {some_of(things)}."] * bool(
        things
    )
