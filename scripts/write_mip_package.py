"""Write package.json: the files that `mip` installs on a board, and that a Pico's image freezes."""

import json
from pathlib import Path

from voicebooth import __version__

ROOT = Path(__file__).parent.parent
FIRMWARE = ROOT / "firmware"
CPYTHON_ONLY = ("voicebooth/boards/pi/", "voicebooth/mqtt/", "voicebooth/link/runtime/cpython.py")


def portable_files() -> list[str]:
    found = (path for path in (FIRMWARE / "voicebooth").rglob("*.*") if path.suffix not in (".pyc", ".md"))
    names = (path.relative_to(FIRMWARE).as_posix() for path in found)
    return sorted(name for name in names if not name.startswith(CPYTHON_ONLY))


def package_text() -> str:
    version = json.dumps(__version__)
    urls = ",\n".join(f"    {json.dumps([name, f'firmware/{name}'])}" for name in portable_files())
    return f'{{\n  "version": {version},\n  "deps": [],\n  "urls": [\n{urls}\n  ]\n}}\n'


if __name__ == "__main__":
    (ROOT / "package.json").write_text(package_text())
