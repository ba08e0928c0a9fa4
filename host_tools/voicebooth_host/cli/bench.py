"""`voicebooth bench`"""

import click

from voicebooth_host.cli.matching import booths_with, narrow_option
from voicebooth_host.cli.options import examples, json_option
from voicebooth_host.cli.output import details, progress, report


@click.command(epilog=examples("bench", "bench --people 200 --json"))
@click.option(
    "--people",
    type=click.IntRange(15, 10_000),
    default=10_000,
    help="How many the large site has. Default: 10000.",
)
@narrow_option
@json_option
def command(people: int, rate: int) -> None:
    """Measure the matcher's speed and a booth's memory on this computer, with synthetic voices.

    Times are medians of CPU time on one thread. The large site needs 250 MB of temporary files.
    """
    from voicebooth_host.evaluation.footprint import footprint
    from voicebooth_host.evaluation.speed import SMALL_SITE, Speed

    speed = Speed(booths_with(None, None, rate))
    found = speed.figures(people)
    with progress("Filling a booth") as show:
        found |= footprint(speed.voiceprints, people, show)
    ratio = found["verdict_large_site_ms"] / found["verdict_ms"]
    lines = {
        f"A phrase, last key to verdict, {SMALL_SITE} people": f"{found['verdict_ms']:.2f} ms",
        f"The same, {people:,} people": f"{found['verdict_large_site_ms']:.2f} ms ({ratio:.2f} times)",
        "Calibrating for one person, while idle": f"{found['cohort_ms']:.1f} ms",
        "Last word to verdict, the pause included": f"{found['last_word_to_verdict_ms']:.0f} ms",
        "Building a voiceprint": f"{found['enrollment_ms']:.0f} ms",
        "A voiceprint": f"{found['voiceprint_bytes']:,} bytes",
        f"A simulated booth with {people:,} people is ready in": f"{found['ready_s']:.2f} s",
        "Its resident memory after an entry": f"{found['resident_mb']:.0f} MB",
    }
    report({"people": people} | {name: round(value, 3) for name, value in found.items()}, details(lines))
