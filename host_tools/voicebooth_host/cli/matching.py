"""What the commands that run the matcher on the laptop share."""

import os
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from voicebooth.errors import INVALID, BoothError
from voicebooth_host.cli.options import EXISTING_FOLDER, Decorated

if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.speech.matcher import Embed
    from voicebooth_host.evaluation.site import Site

# As on the booth. The matrices are so small that more threads only burn time waiting for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_WIDE_RATE = 16000


def narrow_option(command: Decorated) -> Decorated:
    about = "Use the 14 channels alone, at 8 kHz, as a small board does."
    return click.option("--narrow", "rate", is_flag=True, callback=_rate, help=about)(command)


def _rate(context: click.Context, option: click.Parameter, narrow: bool) -> int:
    return 8000 if narrow else _WIDE_RATE


def tables_option(command: Decorated) -> Decorated:
    about = "Use these tables in place of the shipped ones."
    return click.option("--tables", type=EXISTING_FOLDER, help=about)(command)


def model_option(command: Decorated) -> Decorated:
    about = "Use the voice model in this file beside the templates."
    return click.option("--model", type=click.Path(exists=True, dir_okay=False, path_type=Path), help=about)(
        command
    )


def load_model(path: Path | None) -> "Embed | None":
    if path is None:
        return None
    from voicebooth.boards.pi import voice_model

    return voice_model.load(path)


def booths_with(tables: Path | None, model: Path | None, rate: int) -> "Callable[[], Site]":
    """Makes booths in memory, all alike."""
    from voicebooth_host.evaluation.site import Site

    if model and rate != _WIDE_RATE:
        raise click.UsageError("The voice model needs the whole band: give --model or --narrow, not both.")
    try:
        Site(rate, tables=tables)
    except (OSError, ValueError, KeyError) as error:
        raise BoothError(INVALID, f"The tables in {tables} cannot be read: {error}") from error
    embed = load_model(model)
    return partial(Site, rate, embed and remembering(embed), tables)


def remembering(embed: "Embed") -> "Embed":
    """One recording serves many claims, and the model's answer to the same samples is the same."""
    import numpy as np

    recent = lru_cache(32)(lambda data: embed(np.frombuffer(data, np.float32)))
    return lambda samples: recent(samples.tobytes())
