"""`voicebooth enroll`."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from voicebooth_host.admin.enrollment.guide import Source, conclude, guide
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import EXISTING_FOLDER, booth_options, examples
from voicebooth_host.cli.output import confirm, inert, progress_bar, report_outcome, say, warn
from voicebooth_host.cli.secrets import pin_notice
from voicebooth_host.client.operations import Booth, people, settings, vocabulary
from voicebooth_host.client.operations.enrollment import Progress, Take
from voicebooth_host.text.wording import who

if TYPE_CHECKING:
    from voicebooth_host.admin.enrollment.ears import Ears

_METER = 12
_METER_RANGE_DB = 60


@click.command(epilog=examples("enroll 0042", "enroll 0042 --laptop", "enroll 0042 --folder recordings/zoe"))
@click.argument("person_id", metavar="ID")
@click.option("--laptop", is_flag=True, help="Use this laptop's microphone, in place of the booth's.")
@click.option("--microphone", metavar="NAME", help="Which of the laptop's microphones: part of its name.")
@click.option(
    "--folder",
    type=EXISTING_FOLDER,
    help="Use recordings: four of each word (seven_1.wav), or whole phrases (three-seven-one-nine.wav).",
)
@click.option("--consent", is_flag=True, help="The person has agreed already, so do not ask.")
@booth_options
def command(person_id: str, laptop: bool, microphone: str | None, folder: Path | None, consent: bool) -> None:
    """Record a person's voice, so that the booth knows them.

    They repeat ten short phrases (more with another vocabulary). A take that is too loud, too quiet or too
    noisy is asked for again. The booth's own microphone gives the best results, and no audio is ever kept.

    Enrolling again replaces the voiceprint, but only once the new one is complete.
    """
    if folder and (laptop or microphone):
        raise click.UsageError("Choose either --folder or the laptop's microphone.")
    with connect() as client:
        person = people.get(client, person_id)
        display = _Display(spoken=not folder)
        ears = _ears() if folder or laptop or microphone else None
        source = _source(client, folder, microphone, ears, display) if ears else None
        if not consent:
            say(f"Read this to {who(person)}:", f"  {settings.get_all(client)['consent_text']}")
            confirm("Do they agree?", False)
        if not folder:
            say(
                "Say each phrase as it appears."
                if source
                else "At the booth, repeat each phrase that it says."
            )
        with closing(guide(client, person_id, source, live=not folder)) as steps, closing(display):
            progress = next(steps)
            for warning in ears.warnings(progress) if ears else ():
                warn(warning)
            display.show(progress)
            for progress in steps:
                display.show(progress)
        outcome = conclude(client, progress)
    report_outcome(outcome, [f"Enrolled {who(person)}.", *pin_notice(outcome.result.get("pin"))])


def _ears() -> "Ears":
    from voicebooth_host.admin.enrollment.ears import Ears  # enrolling at the booth needs no numpy here

    return Ears()


def _source(
    booth: Booth, folder: Path | None, microphone: str | None, ears: "Ears", display: "_Display"
) -> Source:
    if folder:
        from voicebooth_host.admin.enrollment.folder import FolderSource

        slots = vocabulary.get(booth)["definition"]["slots"]
        source = FolderSource(folder, [word for slot in slots for word in slot], ears, warn)
        display.blame = source.blame
        return source
    from voicebooth_host.admin.enrollment.microphone import MicrophoneSource

    return MicrophoneSource(microphone, ears, display.show)


class _MovingLine:
    def __init__(self) -> None:
        from rich.progress import BarColumn, TextColumn

        self._bar = progress_bar(BarColumn(20), TextColumn("{task.description}", markup=False))
        self._task = self._bar.add_task("")

    def show(self, done: int, total: int, text: str) -> None:
        self._bar.update(self._task, completed=done, total=max(total, 1), description=inert(text))
        self._bar.start()

    def hide(self) -> None:
        self._bar.stop()


class _Display:
    """A line for each take's verdict and, on a terminal, a last line that moves."""

    def __init__(self, spoken: bool) -> None:
        self.blame: Callable[[int, Take], str] | None = None
        self._spoken = spoken
        self._line = _MovingLine() if sys.stderr.isatty() else None
        self._told: dict[int, set[str]] = {}  # by take
        self._asked: object = None

    def show(self, progress: Progress) -> None:
        for number, take in enumerate(progress["takes"]):
            # A take is judged, and may be refused, only once there are others to compare it with.
            verdict, told = self._verdict(number, take), self._told.setdefault(number, set())
            if verdict and verdict not in told:
                told.add(verdict)
                self.close()
                say(verdict)
        asked = (len(progress["takes"]), progress["words"])
        if self._line:
            self._line.show(progress["kept"], progress["needed"], self._state(progress))
        elif progress["state"] == "checking":
            return
        elif self._spoken and progress["words"] and asked != self._asked:
            say(f"Say: {' '.join(progress['words'])}")
        self._asked = asked

    def close(self) -> None:
        if self._line:
            self._line.hide()

    def _verdict(self, number: int, take: Take) -> str:
        words = " ".join(take["words"])
        if take["checked"]:
            return f"  good     {words}"
        if not take["hint"]:
            return f"  heard    {words}" if self._spoken else ""
        files = f" ({self.blame(number, take)})" if self.blame else ""
        return f"  refused  {words}{files}: {take['text']}"

    def _state(self, progress: Progress) -> str:
        line = f"{progress['kept']}/{progress['needed']}  "
        if not progress["words"]:
            return line + "Making the voiceprint..."
        if progress["state"] == "checking":
            return line + "Checking..."
        if self._spoken:
            line += f"Say: {' '.join(progress['words'])}"
        if progress["state"] == "listening" and progress["level_db"] is not None:
            line += "  " + "|" * round(_METER * (1 + progress["level_db"] / _METER_RANGE_DB))
        return line
