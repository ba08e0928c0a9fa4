"""How far each long job has come, for the page that started it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Blueprint, abort


class RunningJobs:
    def __init__(self) -> None:
        self._fractions: dict[str, float] = {}

    @contextmanager
    def tracked(self, job: str) -> Iterator[Callable[[int, int], None]]:
        """One job of a name at a time. Call what it yields with (done, total)."""
        if job in self._fractions:
            abort(409, f"Another {job} is running. Wait for it to finish.")
        self._fractions[job] = 0
        try:
            yield lambda done, total: self._fractions.update({job: done / max(total, 1)})
        finally:
            del self._fractions[job]

    def routes(self) -> Blueprint:
        api = Blueprint("progress", __name__)
        api.add_url_rule("/progress", "progress", lambda: dict(self._fractions))
        return api
