"""Gathers the files that a Pico needs beside its image, since it can make no certificate and read no TOML."""

import json
import shutil
from pathlib import Path
from typing import Any

from voicebooth.boards.pi.wiring_file import read_wiring_file
from voicebooth.boards.pico import layout
from voicebooth.boards.wiring import refusal
from voicebooth.speech import vocabulary
from voicebooth_host.client.identity import make_identity

MAIN = """\
import sys

sys.path.remove("")  # or the folder of data would hide the frozen package of the same name

from voicebooth.boards.pico.board import main

main()
"""


def provision(folder: Path, wiring_file: Path, vocabulary_name: str = "digits") -> None:
    """An identity that is in the folder already is kept, since pairings depend on it."""
    description = read_wiring_file(wiring_file, _for_a_pico)

    # Flash is short, so only the words in use go. Pairing codes are spoken in digits.
    spoken = {*vocabulary.ANNOUNCEMENTS, *vocabulary.load().words, *vocabulary.load(vocabulary_name).words}
    unspoken = [path.name for path in Path(vocabulary.DATA).rglob("*.wav") if path.stem not in spoken]
    unused = shutil.ignore_patterns("*.md", "wide.bin", "background.bin", *unspoken)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    shutil.copytree(vocabulary.DATA, folder / "voicebooth/data", ignore=unused, dirs_exist_ok=True)
    for recording in (folder / "voicebooth/data/prompts").glob("*.wav"):
        recording.write_bytes(recording.read_bytes().rstrip(b"\0"))  # the booth adds the silence as it speaks
    (folder / "main.py").write_text(MAIN)
    (folder / layout.WIRING_FILE).write_text(json.dumps(description))
    make_identity(folder / layout.IDENTITY_FILE)


def _for_a_pico(description: dict[str, Any]) -> dict[str, Any]:
    if "pair_button" not in layout.PicoWiring(description).inputs:
        raise refusal("inputs.pair_button", "is required, because a Pico has no other way to pair a laptop")
    return description
