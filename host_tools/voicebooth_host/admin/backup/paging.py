"""Items in pages that suit the link."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from voicebooth.link.commands.backup import PAGE_ITEMS

Thing = TypeVar("Thing")
Progress = Callable[[int, int], object]

_PAGE_BYTES = 24_000  # enough to fill the line, and little to repeat after a damaged frame


def pages(plan: Iterable[tuple[Thing, int, bool]], progress: Progress | None = None) -> Iterator[list[Thing]]:
    """Group (thing, size, already done) into pages, and report each as done when the next is asked for."""
    groups: list[list[Thing]] = []
    sizes: list[int] = []
    done = 0
    for thing, size, is_done in plan:
        if is_done:
            done += size
        elif groups and len(groups[-1]) < PAGE_ITEMS and sizes[-1] + size <= _PAGE_BYTES:
            groups[-1].append(thing)
            sizes[-1] += size
        else:
            groups.append([thing])
            sizes.append(size)
    total = done + sum(sizes)
    for group, size in zip(groups, sizes):
        yield group
        done += size
        if progress:
            progress(done, total)
