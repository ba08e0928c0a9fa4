"""`voicebooth model`."""

from pathlib import Path

import click

from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import EXISTING_FILE, examples, json_option, topic
from voicebooth_host.cli.output import progress, report

_EXAMPLES = ("model install", "model install Downloads/campplus.onnx")

command = topic(
    """Install the voice model on this laptop, for enrolling people here and for the simulator.

    It tells voices apart better than the templates alone. A Pi booth has a copy of its own, and `voicebooth
    status` says whether that works.
    """,
    "show",
    *_EXAMPLES,
)


@command.command()
@json_option
def show() -> None:
    """Say whether this laptop has the model, and test it."""
    from voicebooth_host.admin import voice_model

    found = voice_model.describe()
    if found["fault"]:
        report(found, [found["fault"], "To replace it: voicebooth model install"])
        raise SystemExit(Exit.ATTENTION)
    if found["installed"]:
        report(found, f"The voice model is installed on this laptop, and works: {found['file']}")
    else:
        report(found, "This laptop has no voice model. To download it (28 MB): voicebooth model install")


@command.command(epilog=examples(*_EXAMPLES))
@click.argument("file", type=EXISTING_FILE, required=False)
@json_option
def install(file: Path | None) -> None:
    """Download the model (28 MB, from huggingface.co), or take it from FILE."""
    from voicebooth_host.admin import voice_model

    with progress("Downloading", wanted=not file) as show_progress:
        found = voice_model.install(file, show_progress)
    report(found, "Installed. Enrollment on this laptop uses it from now on, and a simulator once restarted.")


@command.command()
@json_option
def remove() -> None:
    """Remove the model from this laptop. Booths and voiceprints stay as they are."""
    from voicebooth_host.admin import voice_model

    removed = voice_model.remove()
    report({"removed": removed}, "Removed." if removed else "This laptop has no voice model.")
