"""`voicebooth evaluate`"""

import csv
from dataclasses import asdict
from pathlib import Path

import click

from voicebooth.errors import DAMAGED, BoothError
from voicebooth.speech.hints import EXPLANATIONS
from voicebooth_host.cli.files import check_destination
from voicebooth_host.cli.matching import booths_with, model_option, narrow_option, tables_option
from voicebooth_host.cli.options import EXISTING_FOLDER, NEW_FILE, examples, json_option
from voicebooth_host.cli.output import progress, report, table, warn
from voicebooth_host.text.spreadsheets import defuse

_INPUTS = ("enroll.csv", "entries.csv", "key.csv")


@click.command(
    epilog=examples(
        "evaluate trials --out results.csv", "evaluate trials --model campplus.onnx --report report.html"
    )
)
@click.argument("trials", type=EXISTING_FOLDER)
@click.option("--out", type=NEW_FILE, help="Write each entry's result here, as CSV.")
@click.option(
    "--report", "page", type=NEW_FILE, help="Write error rates and charts here, as HTML. Needs key.csv."
)
@tables_option
@model_option
@narrow_option
@json_option
def command(
    trials: Path, out: Path | None, page: Path | None, tables: Path | None, model: Path | None, rate: int
) -> None:
    """Run the booth's own enrollment and matcher, at default settings, on a folder of recorded trials.

    \b
    enroll.csv    site,person,file,words         a phrase a row
    entries.csv   entry,site,person,file,words   up to three rows an entry
    key.csv       entry,kind,speaker             the truth, read only for --report
    --out         entry,accepted,phrases,first_score
    """
    from voicebooth_host.evaluation.running import enroll_sites, run_entries
    from voicebooth_host.evaluation.trials import read_key, read_trials

    if not (out or page):
        raise click.UsageError("Give --out, --report or both.")
    for path in filter(None, (out, page)):
        check_destination(path, replace=True)
        if path.resolve() in [(trials / name).resolve() for name in _INPUTS] or (
            path is not out and path == out
        ):
            raise click.UsageError(f"{path} would be overwritten. Choose another name.")
    enrollments, entries = read_trials(trials)
    key = read_key(trials, entries) if page else {}
    new_site = booths_with(tables, model, rate)

    with progress("Enrolling") as show:
        sites = enroll_sites(enrollments, new_site, show)
    for name, site in sites.items():
        for person, words, hint in site.refused_takes:
            warn(f"{person} at {name}: '{' '.join(words)}' was left out. {EXPLANATIONS[hint]}")
        for person, failure in site.failures.items():
            warn(f"{person} at {name}: {failure}")
    for name, person in sorted({(entry.site, entry.person) for entry in entries}):
        if sites[name].attempt(person).number is None:
            warn(f"{person} is not enrolled at {name}, so all their entries are rejected.")
    with progress("Entering ") as show:
        results = run_entries(entries, sites, show)
    for site in sites.values():
        if fault := site.matcher.model.fault:
            raise BoothError(DAMAGED, f"The voice model failed, so nothing was written: {fault}")

    if out:
        with open(out, "w", newline="", encoding="utf-8") as file:
            rows = [(defuse(r.entry), int(r.accepted), r.phrases, round(r.first_score, 4)) for r in results]
            csv.writer(file).writerows([("entry", "accepted", "phrases", "first_score"), *rows])
    accepted = sum(result.accepted for result in results)
    summary: dict[str, object] = {"entries": len(results), "accepted": accepted}
    lines = [f"Accepted {accepted} of {len(results)} entries."]
    if page:
        from voicebooth_host.evaluation import metrics
        from voicebooth_host.evaluation.report import report_page

        outcomes = metrics.Outcomes.of(entries, results, key)
        figures = metrics.figures(outcomes)
        page.write_text(report_page(trials.resolve().name, outcomes, figures), "utf-8")
        summary |= {name: asdict(figure) for name, figure in figures.items()}
        lines += table(
            (), [(metrics.label(n), metrics.shown(n, f.value), f.note) for n, f in figures.items()]
        )
    report(summary, [*lines, *(f"Wrote {path}." for path in (out, page) if path)])
