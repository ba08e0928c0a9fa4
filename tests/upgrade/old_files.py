"""What release 0.1.0 stored. version-1/make.py says how it was made."""

import json
import tarfile
from pathlib import Path

from rigs.memory_disk import MemoryDisk

FOLDER = Path(__file__).with_name("version-1")
FACTS = json.loads((FOLDER / "facts.json").read_text(encoding="utf-8"))
BACKUP = FOLDER / "front.vbk"
_BOOTH = "simulator/booth/"


def _files(name):
    with tarfile.open(FOLDER / f"{name}.tar.gz") as archive:
        return {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}


def unpack(name, folder):
    """The "simulator" or the "laptop"."""
    for path, content in _files(name).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder / name


def booth_disk():
    disk = MemoryDisk()
    for path, content in _files("simulator").items():
        if path.startswith(_BOOTH):
            disk.write(path.removeprefix(_BOOTH), content)
    disk.sync(list(disk.files))
    disk.write_back()
    return disk
