"""This laptop's copy of the voice model, which enrollment and the simulator use."""

from pathlib import Path
from typing import TypedDict

from voicebooth.boards.pi import model_file, voice_model
from voicebooth_host.client import Home


class Copy(TypedDict):
    installed: bool
    file: str
    fault: str  # why an installed one does not work


def place() -> Path:
    return Home().folder / "campplus.onnx"


def describe() -> Copy:
    model = voice_model.LoadedModel(place())
    return Copy(installed=model.installed, file=str(place()), fault=model.fault)


def install(source: Path | None, progress: model_file.Progress) -> Copy:
    Home().folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it will hold the laptop's key too
    model_file.install(place(), source, progress)
    return Copy(installed=True, file=str(place()), fault="")


def remove() -> bool:
    """Returns whether there was one."""
    existed = place().exists()
    place().unlink(missing_ok=True)
    return existed
