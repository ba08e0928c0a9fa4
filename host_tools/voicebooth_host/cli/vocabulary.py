"""`voicebooth vocabulary`."""

from contextlib import nullcontext
from pathlib import Path

import click

from voicebooth.speech.vocabulary import ANNOUNCEMENTS, SHIPPED
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.connection import connect, connect_to_site
from voicebooth_host.cli.options import (
    EXISTING_FILE,
    booth_options,
    examples,
    json_option,
    site_options,
    topic,
    yes_option,
)
from voicebooth_host.cli.output import confirm, details, progress, report, report_outcome, say, table, warn
from voicebooth_host.client.operations.vocabulary import get
from voicebooth_host.text.wording import as_text, counted

_EXAMPLES = ("vocabulary install sentences", "vocabulary install recordings/deutsch --dry-run")

command = topic("Choose or install the words and announcements that the booth speaks.", "show", *_EXAMPLES)


@command.command()
@booth_options
def show() -> None:
    """Show the words in use."""
    with connect() as client:
        current = get(client)
    facts = {"Vocabulary": current["name"], **_slots(current["definition"]["slots"])}
    report(current, details(facts | {"Own recordings": as_text(current["recordings"])}))


@command.command()
@json_option
def announcements() -> None:
    """List the announcements that you can record yourself."""
    report(
        ANNOUNCEMENTS,
        table(["File", "Says"], [(f"{name}.wav", text) for name, text in ANNOUNCEMENTS.items()]),
    )


@command.command(epilog=examples("vocabulary texts > deutsch.txt"))
def texts() -> None:
    """Print what the booth says, as a file to translate for `vocabulary render`."""
    from voicebooth_host.text.spoken_texts import template

    click.echo(template(), nl=False)


@command.command(epilog=examples("vocabulary render deutsch.txt deutsch --voice de_DE-thorsten-medium.onnx"))
@click.argument("file", type=EXISTING_FILE)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--voice", type=EXISTING_FILE, required=True, help="A Piper voice for that language (.onnx).")
@json_option
def render(file: Path, folder: Path, voice: Path) -> None:
    """Render announcements and words in a synthetic voice, into a new folder.

    `vocabulary texts` prints a FILE to start from. Listen to the FOLDER, then install it.
    Read the voice's model card for its terms.
    """
    from voicebooth_host.audio import rendering
    from voicebooth_host.text.spoken_texts import MOST_BYTES, read_texts

    with file.open("rb") as opened:
        spoken = read_texts(opened.read(MOST_BYTES + 1))
    with progress("Rendering") as show_progress:
        count = rendering.render(spoken, rendering.piper_voice(voice), folder, show_progress)
    missing = [name for name in ANNOUNCEMENTS if name not in spoken.announcements]
    report(
        {"folder": str(folder), "recordings": count, "missing": missing},
        f"Rendered {counted(count, 'recording')}. Listen, then run: voicebooth vocabulary install {folder}",
    )
    if missing:
        warn(f"These have no text, and stay in English: {as_text(missing)}.")


@command.command(epilog=examples(*_EXAMPLES))
@click.argument("source", type=click.Path())
@click.option("--name", default="", help="What to call the vocabulary.  [default: the folder's name]")
@click.option("--dry-run", is_flag=True, help="Only say who would have to enroll again.")
@yes_option
@site_options
def install(source: str, name: str, dry_run: bool, yes: bool) -> None:
    """Install digits, sentences, or a folder of your own recordings.

    The folder has one sound file for each word, named by the word in any language. Either 6 to 16
    words stand in the folder itself, or subfolders 1, 2, 3 and 4 hold the words for each place in a phrase.
    A file named as in `vocabulary announcements` replaces that announcement.

    It takes the place of all recordings installed before. You are told first of words that sound alike, and
    who must enroll again. It goes to every booth, unless you name one.
    """
    from voicebooth_host.admin import vocabulary
    from voicebooth_host.admin.whole_site import words as site_words
    from voicebooth_host.audio import word_sets

    words = word_sets.shipped_words(source)
    if words is None and not Path(source).is_dir():
        raise click.ClickException(f"{source!r} is not a folder, nor one of: {', '.join(SHIPPED)}.")
    words = words or word_sets.read_words(Path(source), warn, name)
    facts = _slots(words.vocabulary.slots) if words.vocabulary else {"Words": "as they are"}
    facts["Own announcements"] = as_text([key for key in words.recordings if key in ANNOUNCEMENTS]) or "none"
    if warning := vocabulary.sound_alike_warning(words):
        warn(warning)
    with connect_to_site() as site, nullcontext(site[0]) if site else connect() as client:
        proposal = site_words.propose(site, words) if site else vocabulary.propose(client, words)
        lines = [*details(facts), vocabulary.consequence(proposal)]
        if dry_run:
            report(proposal, lines)
            return
        say(*lines)
        confirm(f"Install it at all {len(site)} booths?" if site else "Install it?", yes)
        with progress("Sending") as show_progress:
            outcome: Outcome[object] = (
                site_words.install(site, words, show_progress)
                if site
                else vocabulary.install(client, words, proposal["missing"], show_progress)
            )
    report_outcome(outcome, "Installed.")


def _slots(slots: list[list[str]]) -> dict[str, str]:
    return {
        f"Word {place}" if len(slots) > 1 else "Words": as_text(slot) for place, slot in enumerate(slots, 1)
    }
