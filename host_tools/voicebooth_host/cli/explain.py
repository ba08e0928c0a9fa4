"""`voicebooth explain`"""

from pathlib import Path

import click

from voicebooth import events
from voicebooth.errors import INVALID, NOT_FOUND, BoothError
from voicebooth.speech.evidence import THRESHOLD
from voicebooth_host.cli.files import check_destination
from voicebooth_host.cli.matching import booths_with, model_option, narrow_option, tables_option
from voicebooth_host.cli.options import EXISTING_FOLDER, NEW_FILE, examples, json_option
from voicebooth_host.cli.output import report

_FORMATS = (".png", ".svg", ".pdf")


@click.command(epilog=examples("explain trials 17", "explain trials 17 --phrase 2 --out why.svg"))
@click.argument("trials", type=EXISTING_FOLDER)
@click.argument("entry")
@click.option("--phrase", type=click.IntRange(1, 3), default=1, help="Which phrase of the entry. Default: 1.")
@click.option("--out", type=NEW_FILE, default="explain.png", help="A PNG, SVG or PDF. Default: explain.png.")
@tables_option
@model_option
@narrow_option
@json_option
def command(
    trials: Path, entry: str, phrase: int, out: Path, tables: Path | None, model: Path | None, rate: int
) -> None:
    """Draw one phrase's filterbank, its DTW path and each word's score.

    TRIALS is a folder as for `voicebooth evaluate`, and ENTRY names an entry in it. The phrase is judged
    as if it were the entry's first.
    """
    from voicebooth_host.audio.files import read_audio
    from voicebooth_host.evaluation.explanation import draw_phrase
    from voicebooth_host.evaluation.running import enroll_sites
    from voicebooth_host.evaluation.trials import read_trials

    if out.suffix.lower() not in _FORMATS:
        raise click.UsageError(f"The picture's name must end in one of {', '.join(_FORMATS)}.")
    check_destination(out, replace=True)
    enrollments, entries = read_trials(trials)
    found = next((each for each in entries if each.name == entry), None)
    if found is None or phrase > len(found.phrases):
        missing = f"phrase {phrase} in entry" if found else "entry"
        raise BoothError(NOT_FOUND, f"There is no {missing} {entry} in {trials / 'entries.csv'}.")
    new_site = booths_with(tables, model, rate)
    site = enroll_sites({found.site: enrollments[found.site]}, new_site, lambda *_: None)[found.site]
    spoken = found.phrases[phrase - 1]
    attempt = site.enter(found.person, [(spoken.words, read_audio(spoken.path, rate))])
    verdict = "It admits." if attempt.accepted else events.REASONS[attempt.hint or attempt.reason]
    if (picture := attempt.picture()) is None:
        raise BoothError(INVALID, f"The phrase cannot be scored. {verdict}")

    claim = f'Entry {entry}: "{" ".join(spoken.words)}", as {found.person}'
    scored = f"The voice scores {attempt.scores[0]:+.1f}, and {THRESHOLD:+.1f} is needed. {verdict}"
    draw_phrase(picture, f"{claim}\n{scored}").savefig(out, dpi=110)
    report(
        {"accepted": attempt.accepted, "reason": attempt.reason, "score": attempt.scores[0]} | picture,
        [
            claim,
            scored,
            *(f"  {word['word']} {word['score']:+.1f}" for word in picture["words"]),
            f"Wrote {out}.",
        ],
    )
