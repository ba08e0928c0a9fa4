"""Backing a booth up to an encrypted file. It goes on where it was broken off, and spares a better backup."""

import json
import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from voicebooth.errors import BUSY, BoothError
from voicebooth.site.backup_items import checksum, unpack
from voicebooth_host.admin.backup import damage
from voicebooth_host.admin.backup.contents import (
    SUMMARY,
    Backup,
    Item,
    Summary,
    incompleteness,
    missing_from,
    open_backup,
)
from voicebooth_host.admin.backup.encrypted_file import PASSPHRASE, VERSION, Cipher, open_private
from voicebooth_host.admin.backup.log_archive import LogArchive
from voicebooth_host.admin.backup.paging import Progress, pages
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.client.operations import Booth, backup, status

SHORTEST_PASSPHRASE = 10
_PASSES = 5


class Saved(Summary):
    file: str  # not the one asked for, if that holds what this one lacks


def back_up(
    booth: Booth, path: Path, passphrase: str, laptop_folder: Path, progress: Progress | None = None
) -> Outcome[Saved]:
    """No file is replaced until the new one has been read back. Progress runs for the log, then the rest."""
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise BoothError(PASSPHRASE, f"A passphrase needs at least {SHORTEST_PASSPHRASE} characters.")
    found = status.check_storage(booth)  # this also mends what has a second copy
    target = backup.target(booth)
    archive = LogArchive(laptop_folder / "logs", target["mark"])
    earlier = _look_at_earlier(path, passphrase, target, archive)
    partial, finished = (path.with_name(path.name + ending) for ending in (".partial", ".new"))
    with open_private(partial) as file:
        cipher, held = _resume(file, passphrase)
        archive.catch_up(booth, progress)
        items = _download(booth, cipher, file, held, progress)
        backup.finish(booth, sum(item.is_person for item in items))
        archive.catch_up(booth)
        summary = _write(finished, cipher, file, items, archive, target["name"])
    reason = _reason_to_spare(path, earlier, summary)
    destination = path.with_name(
        f"{path.stem}.{'incomplete' if summary['damaged'] else 'other'}{path.suffix}"
    )
    destination = destination if reason else path
    finished.replace(destination)
    partial.unlink()

    warnings = [damage.sentence(**record) for record in found["damaged"] if record["mended"]]
    warnings += ["Part of the booth's log is damaged or missing."] * found["log_damaged"]
    warnings += incompleteness(summary)
    if reason:
        warnings.append(f"{path.name} {reason}, so it was kept, and this backup is in {destination.name}.")
    if summary["damaged"]:
        warnings.append("To repair the booth, restore a backup from before the damage, and not this one.")
    return Outcome({**summary, "file": str(destination)}, warnings)


def _look_at_earlier(
    path: Path, passphrase: str, target: backup.Target, archive: LogArchive
) -> tuple[Summary, bool] | None:
    """The backup that would be replaced, if it can be read, and whether it is another booth's."""
    with ExitStack() as stack:
        try:
            earlier = stack.enter_context(open_backup(path, passphrase))
        except (OSError, BoothError):
            return None
        if earlier.mark == target["mark"]:
            archive.extend(earlier.log_pages())  # another laptop may have made it
        return earlier.summary, earlier.mark not in ("", target["mark"], *target["replaced"])


def _reason_to_spare(path: Path, earlier: tuple[Summary, bool] | None, summary: Summary) -> str:
    if earlier and earlier[1] and earlier[0]["people"]:
        return "is of another booth, or of this one before it lost its records"
    lacked_before = earlier[0]["damaged"] if earlier else []
    if path.exists() and not set(summary["damaged"]) <= set(lacked_before):
        return "may hold what is damaged"
    return ""


def _resume(file: BinaryIO, passphrase: str) -> tuple[Cipher, dict[str, Item]]:
    """What an unfinished backup has already, if it has this passphrase."""
    with suppress(BoothError):
        cipher = Cipher.of(file, passphrase)
        if cipher.version == VERSION:
            held = {}
            with suppress(BoothError):
                for frame in cipher.frames(file):
                    item = Item.of(*frame)
                    held[item.name] = item
            file.truncate(file.tell())
            return cipher, held
    cipher = Cipher(passphrase)
    cipher.begin(file)
    return cipher, {}


def _download(
    booth: Booth, cipher: Cipher, file: BinaryIO, held: dict[str, Item], progress: Progress | None
) -> list[Item]:
    """At least two passes: the first can take hours, and someone may be erased or disabled meanwhile."""
    for earlier_passes in range(_PASSES):
        listed, people = backup.listing(booth)
        held = {
            name: held[name] for name, digest, _ in listed if name in held and held[name].digest == digest
        }
        plan = [(name, size, name in held) for name, _, size in listed]
        for names in pages(plan, None if earlier_passes else progress):
            for packed in backup.fetch(booth, names):
                item = Item.of(cipher.append(file, packed), packed)
                held[item.name] = item
            file.flush()
        found = sum(item.is_person for item in held.values())
        if earlier_passes and len(held) == len(plan) and found == people:
            return sorted(held.values())
    raise BoothError(
        BUSY, f"The booth has {people} people but gave {found}, so no backup was made. Try again."
    )


def _write(
    path: Path, cipher: Cipher, source: BinaryIO, items: list[Item], archive: LogArchive, booth: str
) -> Summary:
    """The finished file, read back."""
    facts = next(unpack(cipher.read(source, item.offset)) for item in items if item.kind == "booth")
    try:
        with open_private(path) as file:
            cipher.begin(file)
            start = file.tell()
            for item in items:
                cipher.append(file, cipher.read(source, item.offset))
            items = items + [Item.of(cipher.append(file, page), page) for page in archive.items()]
            summary: Summary = {
                "booth": booth,
                "created": int(time.time()),
                "people": sum(item.is_person and item.name not in item.lost for item in items),
                "voiceprints": sum(item.has_voiceprint for item in items),
                "records": len(items),
                "checksum": checksum(item.digest for item in items),
                "damaged": missing_from(items),
                "events": sum(item.events for item in items),
                "lockdown": facts.get("lockdown", True),
            }
            cipher.append(file, SUMMARY + json.dumps(summary).encode())
            file.flush()
            os.fsync(file.fileno())
            file.seek(start)
            return Backup(file, cipher).summary
    except OSError:
        path.unlink(missing_ok=True)  # it may be what fills the laptop's disk
        raise
