"""`voicebooth pico`"""

from pathlib import Path

import click

from voicebooth.speech.vocabulary import SHIPPED
from voicebooth_host.cli.options import EXISTING_FILE, examples, json_option
from voicebooth_host.cli.output import report


@click.command(epilog=examples("pico my-wiring.toml front-door"))
@click.argument("wiring", type=EXISTING_FILE)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--vocabulary", type=click.Choice(SHIPPED), default="digits", help="The words to make room for."
)
@json_option
def command(wiring: Path, folder: Path, vocabulary: str) -> None:
    """Check a Pico 2 W's WIRING file, and fill FOLDER with the files to copy to that board.

    The folder holds the booth's private key: use one folder for each booth, and delete it afterwards.
    """
    from voicebooth_host.admin.pico import provision

    provision(folder, wiring, vocabulary)
    report({"folder": str(folder)}, ["Ready. Copy it to the board with:", f"  mpremote cp -r {folder}/. :"])
