"""`voicebooth demo`"""

from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from voicebooth.speech.evidence import THRESHOLD
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.options import EXISTING_FOLDER, examples, json_option
from voicebooth_host.cli.output import report, say


@click.command(epilog=examples("demo", "demo --corpus recordings"))
@click.option(
    "--corpus",
    type=EXISTING_FOLDER,
    help="Use these recordings in place of the synthetic voices: files like SPEAKER/zero_01.flac, "
    "with seven takes of each digit from two speakers or more.",
)
@json_option
def command(corpus: Path | None) -> None:
    """Enroll a few voices on a simulated booth, then try its door as a member, a stranger and a replay.

    The verdicts are the firmware's own, on random phrases and on takes that were not enrolled. If one is
    wrong, the exit code is 5. No microphone or network is needed, and nothing is kept.
    """
    from voicebooth_host.demo.narration import draw_timeline, tell_visit
    from voicebooth_host.demo.story import Story, cast
    from voicebooth_host.simulator import Simulator
    from voicebooth_host.simulator.voices import VOICES

    members, stranger = cast(corpus or VOICES)
    with TemporaryDirectory() as folder, Simulator(folder, fast=True) as simulator:
        say(f"The booth's firmware is running on simulated pins, with its serial link on {simulator.port}.")
        say(f"The voices are {f'from {corpus}' if corpus else 'synthetic'}. Only the relay keeps real time.")
        say()
        story = Story(simulator, corpus or VOICES)
        for speaker in members:
            phrases = story.enroll(speaker)
            say(f"Enrolled {speaker} as ID {story.members[-1].id}, from {phrases} phrases.")
        visits, threshold = [], THRESHOLD
        say(f"Entry needs the words that are asked for, in a voice that scores {threshold:+.1f} or more.")
        for role, speaker in (("member", members[0]), ("stranger", stranger), ("replay", members[0])):
            visits.append(story.visit(role, speaker))
            for line in ("", *tell_visit(visits[-1])):
                say(line)
        releases = story.releases()

    report(
        {
            "members": members,
            "threshold": threshold,
            "visits": list(map(asdict, visits)),
            "releases": releases,
        },
        ["", *draw_timeline(visits, releases), "", "To try your own voice: voicebooth sim --open"],
    )
    if not all(visit.right for visit in visits):
        raise SystemExit(Exit.ATTENTION)
