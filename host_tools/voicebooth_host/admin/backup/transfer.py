"""Backing a booth up to an encrypted file, and restoring from one. Either goes on where it was broken off."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol

from voicebooth.errors import BUSY, CONFLICT, BoothError
from voicebooth.link.commands.backup import PAGE_ITEMS, for_link, from_link
from voicebooth.rules.merge import digest, is_live
from voicebooth.site.backups import checksum, unpack
from voicebooth_host.admin.backup.encrypted_file import PASSPHRASE, Cipher, damaged, open_private

Progress = Callable[[int, int], object]

SHORTEST_PASSPHRASE = 10
_PAGE_BYTES = 24_000  # enough to fill the line, and little to repeat after a damaged frame
_PASSES = 5
_SUMMARY = b"summary "


class Caller(Protocol):
    def call(self, command: str, /, **arguments: Any) -> Any: ...


@dataclass(frozen=True)
class Summary:
    booth: str
    created: int  # Unix time
    people: int
    voiceprints: int
    records: int
    checksum: str
    damaged: list[str]  # on the booth, and so not in the backup


class _Item(NamedTuple):
    """What is remembered of an item while it lies in a file."""

    name: str
    digest: str
    size: int
    offset: int
    is_person: bool
    has_voiceprint: bool

    @classmethod
    def of(cls, offset: int, content: bytes) -> "_Item":
        entry = unpack(content)
        is_person = entry["kind"] == "people" and is_live(entry["record"])
        name = f"{entry['kind']}/{entry['key']}"
        return cls(name, digest(content), len(content), offset, is_person, "voiceprint" in entry)


def check_passphrase(passphrase: str) -> None:
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise BoothError(PASSPHRASE, f"A passphrase needs at least {SHORTEST_PASSPHRASE} characters.")


def back_up(client: Caller, path: Path, passphrase: str, progress: Progress | None = None) -> Summary:
    """`path` is written only by a backup that is complete and has been read back. Progress is in bytes."""
    check_passphrase(passphrase)
    partial, finished = (path.with_name(path.name + ending) for ending in (".partial", ".new"))
    with open_private(partial) as file:
        cipher, held = _resume(file, passphrase)
        items = _download(client, cipher, file, held, progress)
        people = sum(item.is_person for item in items)
        booth = client.call("backup.finish", people=people)
        summary = Summary(
            booth=booth["name"],
            created=int(time.time()),
            people=people,
            voiceprints=sum(item.has_voiceprint for item in items),
            records=len(items),
            checksum=checksum(item.digest for item in items),
            damaged=booth["damaged"],
        )
        with open_private(finished) as copy:
            cipher.begin(copy)
            start = copy.tell()
            for item in items:
                cipher.append(copy, cipher.read(file, item.offset))
            cipher.append(copy, _SUMMARY + json.dumps(asdict(summary)).encode())
            copy.flush()
            os.fsync(copy.fileno())
            copy.seek(start)
            _verify(copy, cipher)
    finished.replace(path)
    partial.unlink()
    return summary


def inspect_backup(path: Path, passphrase: str) -> Summary:
    """Check the whole file."""
    with path.open("rb") as file:
        return _verify(file, Cipher.of(file, passphrase))[0]


def restore(client: Caller, path: Path, passphrase: str, progress: Progress | None = None) -> dict[str, Any]:
    """Returns the result of `restore.commit`. What the booth has already is not sent."""
    with path.open("rb") as file:
        cipher = Cipher.of(file, passphrase)
        _, items = _verify(file, cipher)
        for _ in range(_PASSES):
            try:
                return _restore(client, items, lambda item: cipher.read(file, item.offset), progress)
            except BoothError as error:
                if error.code != CONFLICT:  # such as a commit repeated because the booth restarted after it
                    raise
    raise BoothError(BUSY, "The booth's records keep changing, so nothing was restored. Try again.")


def _restore(
    client: Caller, items: list[_Item], read: Callable[[_Item], bytes], progress: Progress | None
) -> dict[str, Any]:
    sent = set(_listing(client, "restore.list")[0])
    if not sent <= {item.digest for item in items}:
        client.call("restore.cancel")
        sent = set()
    same = {row[1] for row in _listing(client, "backup.list")[0]} - sent
    # A booth shows defaults in place of damaged settings or words, so those go even if they look the same.
    wanted = [item for item in items if item.digest not in same or not item.name.startswith("people/")]
    for page in _pages([(item, item.size, item.digest in sent) for item in wanted], progress):
        client.call("restore.put", **for_link([read(item) for item in page]))
    digests = [item.digest for item in wanted]
    result: dict[str, Any] = client.call("restore.commit", count=len(digests), checksum=checksum(digests))
    result["unchanged"] += sum(item.is_person and item.digest in same for item in items)
    return result


def _resume(file: BinaryIO, passphrase: str) -> tuple[Cipher, dict[str, _Item]]:
    """What an unfinished backup has already, if it has this passphrase."""
    try:
        cipher = Cipher.of(file, passphrase)
    except BoothError:
        cipher = Cipher(passphrase)
        cipher.begin(file)
        return cipher, {}
    held = {}
    with suppress(BoothError):
        for frame in cipher.frames(file):
            item = _Item.of(*frame)
            held[item.name] = item
    file.truncate(file.tell())
    return cipher, held


def _download(
    client: Caller, cipher: Cipher, file: BinaryIO, held: dict[str, _Item], progress: Progress | None
) -> list[_Item]:
    """At least two passes: the first can take hours, and someone may be erased or disabled meanwhile."""
    for earlier_passes in range(_PASSES):
        rows, people = _listing(client, "backup.list")
        held = {name: held[name] for name, known, _ in rows if name in held and held[name].digest == known}
        plan = [(name, size, name in held) for name, known, size in rows if known]
        for names in _pages(plan, None if earlier_passes else progress):
            for content in from_link(**client.call("backup.fetch", names=names)):
                item = _Item.of(cipher.append(file, content), content)
                held[item.name] = item
            file.flush()
        # The booth's count does not come from its listing, so a listing that lacks people cannot pass.
        unreadable = sum(name.startswith("people/") and not known for name, known, _ in rows)
        found = sum(item.is_person for item in held.values())
        if earlier_passes and len(held) == len(plan) and found <= people <= found + unreadable:
            return sorted(held.values())
    raise BoothError(
        BUSY, f"The booth has {people} people but gave {found}, so no backup was made. Try again."
    )


def _verify(file: BinaryIO, cipher: Cipher) -> tuple[Summary, list[_Item]]:
    items, summary = [], None
    for offset, content in cipher.frames(file):
        if content.startswith(_SUMMARY):
            summary = Summary(**json.loads(content.removeprefix(_SUMMARY)))
        else:
            items.append(_Item.of(offset, content))
    if summary is None:
        raise damaged(file, "is cut short or unfinished")
    if (summary.records, summary.checksum) != (len(items), checksum(item.digest for item in items)):
        raise damaged(file, f"does not hold the {summary.records} records that it should")
    return summary, items


def _listing(client: Caller, command: str) -> tuple[list[Any], int]:
    page = client.call(command)
    rows = page["rows"]
    while page["next"]:
        page = client.call(command, after=page["next"])
        rows += page["rows"]
    return rows, page.get("people", 0)


def _pages(plan: Iterable[tuple[Any, int, bool]], progress: Progress | None) -> Iterator[list[Any]]:
    """Group (thing, size, already done) into pages, and report each as done when the next is asked for."""
    pages: list[list[Any]] = []
    sizes: list[int] = []
    done = 0
    for thing, size, is_done in plan:
        if is_done:
            done += size
        elif pages and len(pages[-1]) < PAGE_ITEMS and sizes[-1] + size <= _PAGE_BYTES:
            pages[-1].append(thing)
            sizes[-1] += size
        else:
            pages.append([thing])
            sizes.append(size)
    total = done + sum(sizes)
    for page, size in zip(pages, sizes):
        yield page
        done += size
        if progress:
            progress(done, total)
