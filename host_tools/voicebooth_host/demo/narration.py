"""The demo in words, and the relay's timeline in characters that any terminal has."""

from collections.abc import Iterator

from voicebooth import events
from voicebooth_host.demo.story import Visit

WIDTH = 60
ARRIVALS = {
    "member": "A member: {speaker} types ID {id} and its PIN.",
    "stranger": "A stranger: {speaker}, who is not enrolled, types the same ID and PIN.",
    "replay": "A replay: somebody types them too, and answers with a recording of {speaker}'s entry.",
}


def tell_visit(visit: Visit) -> Iterator[str]:
    yield ARRIVALS[visit.role].format(speaker=visit.speaker, id=visit.id)
    # A phrase that got a hint has no score, and then there is no telling which score is whose.
    scored = len(visit.scores) == len(visit.phrases)
    for number, words in enumerate(visit.phrases):
        asked = f'  The booth asks for "{" ".join(words)}"'
        yield f"{asked:<48}voice {visit.scores[number]:+6.1f}" if scored else asked
    verdict = "ADMITTED." if visit.admitted else f"REFUSED. {events.REASONS[visit.reason]}"
    if visit.score is not None and len(visit.phrases) > 1:
        yield f"{'  The phrases weighed together':<48}voice {visit.score:+6.1f}"
    yield f"  {verdict}"
    if not visit.right:
        yield "  That verdict is wrong."


def draw_timeline(visits: list[Visit], releases: list[tuple[float, float]]) -> Iterator[str]:
    start, length = visits[0].began, visits[-1].ended - visits[0].began

    def column(seconds: float) -> int:
        return round((seconds - start) / length * WIDTH)

    roles = ""
    for visit in visits:
        roles = f"{roles:<{column(visit.began)}}|{visit.role}"
    high = [any(column(on) <= place < column(off) for on, off in releases) for place in range(WIDTH + 1)]
    yield "The relay's pin:"
    yield f"            {roles}"
    yield "  released  " + "".join("#" if released else " " for released in high).rstrip()
    yield "  locked    " + "".join(" " if released else "#" for released in high)
    yield f"            0 s{f'{length:.1f} s':>{WIDTH - 2}}"
    for on, off in releases:
        yield f"  Released at {on - start:.2f} s, for {off - on:.2f} s."
