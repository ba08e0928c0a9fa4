"""Gathers the files that a Pico needs beside its image, since it can make no certificate and read no TOML."""

import json
import shutil
import tomllib
from pathlib import Path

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
    try:
        description = tomllib.loads(wiring_file.read_text("utf-8-sig"))
    except ValueError as error:
        raise refusal(f"{wiring_file} is not valid TOML", str(error)) from None
    if "pair_button" not in layout.PicoWiring(description).inputs:
        raise refusal("inputs.pair_button", "is required, because a Pico has no other way to pair a laptop")

    # Flash is short, so only the words in use go. Pairing codes are spoken in digits.
    spoken = {*vocabulary.ANNOUNCEMENTS, *vocabulary.load().words, *vocabulary.load(vocabulary_name).words}
    unspoken = [path.name for path in Path(vocabulary.DATA).rglob("*.wav") if path.stem not in spoken]
    unused = shutil.ignore_patterns("*.md", "wide*.bin", *unspoken)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    shutil.copytree(vocabulary.DATA, folder / "voicebooth/data", ignore=unused, dirs_exist_ok=True)
    (folder / "main.py").write_text(MAIN)
    (folder / layout.WIRING_FILE).write_text(json.dumps(description))
    make_identity(folder / layout.IDENTITY_FILE)
