"""`python -m voicebooth_host.training`"""

from pathlib import Path

import click

from voicebooth.speech.weights import SHIPPED
from voicebooth_host.cli.matching import load_model, model_option
from voicebooth_host.cli.options import EXISTING_FOLDER
from voicebooth_host.training.material import Material
from voicebooth_host.training.recipe import build_tables

FOLDER = click.Path(file_okay=False, path_type=Path)
HALVES = ["all", "odd", "even", "none"]


@click.command()
@click.argument("speech", type=EXISTING_FOLDER)
@click.option(
    "--out", type=FOLDER, default=SHIPPED, help="Where the tables go. Default: over the shipped ones."
)
@click.option(
    "--arabic",
    type=click.Choice(HALVES),
    default="all",
    help="Which of the Arabic speakers to learn from, so that the rest can be tested. Default: all.",
)
@click.option(
    "--mandarin", type=click.Choice(HALVES), default="none", help="The same for Mandarin. Default: none."
)
@model_option
@click.option(
    "--work", type=FOLDER, default="build/training", help="Keeps 4 GB of examples for the next run."
)
def main(speech: Path, out: Path, arabic: str, mandarin: str, model: Path | None, work: Path) -> None:
    """Rebuild the matcher's tables, and with --model the voice model's background too.

    SPEECH holds the folders commands, crowd, an4, arabic, mandarin, noise and rooms.
    """
    corpora = [
        name if half == "all" else f"{name}-{half}"
        for name, half in (("arabic", arabic), ("mandarin", mandarin))
        if half != "none"
    ]
    build_tables(Material(speech, work), corpora, load_model(model), out)


main()
