"""One HTML page, which needs no other file, about a run of trials."""

import base64
import io

from jinja2 import Environment
from matplotlib.figure import Figure

from voicebooth.speech.evidence import THRESHOLD
from voicebooth_host.evaluation import charts, metrics

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>voicebooth: {{ title }}</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2630;
  max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse } th { text-align: left } img { max-width: 100% } p { color: #4a5661 }
th, td { padding: .3rem 1.5rem .3rem 0; border-bottom: 1px solid #dde2e6; font-variant-numeric: tabular-nums }
</style>
<h1>Accuracy on {{ title }}</h1>
<p>{{ entries }} entries by {{ speakers }} speakers, at default settings. Intervals and bands hold 95% of the
results when the speakers are drawn again with replacement. Where there were no errors, that cannot show
how many there might be.</p>
<table><tr><th>Figure<th>Value<th>Interval<th>
{% for name, figure in figures.items() %}<tr><td>{{ label(name) }}<td>{{ shown(name, figure.value) }}
<td>{{ shown(name, figure.low) }} to {{ shown(name, figure.high) }}<td>{{ figure.note }}
{% endfor %}</table>
{% for heading, text, image in pictures %}<h2>{{ heading }}</h2><p>{{ text }}</p>
<img alt="{{ heading }}" src="data:image/svg+xml;base64,{{ image }}">
{% endfor %}</html>
"""


def report_page(title: str, outcomes: metrics.Outcomes, figures: dict[str, metrics.Figure]) -> str:
    pictures = [
        (
            "Scores",
            "The words are checked apart from the voice, so a replay or a misspoken phrase can score "
            "well here and still be refused.",
            charts.histograms(outcomes, THRESHOLD),
        ),
        ("Errors by person", "Whole entries, of up to three phrases.", charts.by_person(outcomes)),
    ]
    kinds = set(outcomes.kinds())
    if "genuine" in kinds and kinds & {"stranger", "insider"}:
        text = "The first phrase alone, at every threshold. The dotted line crosses at the equal error rate."
        pictures.insert(0, ("DET curves", text, charts.det_curves(outcomes)))
    return (
        Environment(autoescape=True)
        .from_string(_PAGE)
        .render(
            title=title,
            entries=len(outcomes.kind),
            speakers=len(set(outcomes.speaker)),
            figures=figures,
            label=metrics.label,
            shown=metrics.shown,
            pictures=[(heading, text, _encoded(figure)) for heading, text, figure in pictures],
        )
    )


def _encoded(figure: Figure) -> str:
    file = io.BytesIO()
    figure.savefig(file, format="svg")
    return base64.b64encode(file.getvalue()).decode()
