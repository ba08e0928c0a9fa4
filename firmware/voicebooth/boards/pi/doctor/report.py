"""How the doctor talks with the installer, and waits for them."""

import time
from collections.abc import Callable

PATIENCE_SECONDS = 20.0


def happens(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def agrees(question: str) -> bool:
    while (answer := input(f"  {question} [y/n] ").strip().lower()) not in ("y", "yes", "n", "no"):
        print("  Please answer y or n.")
    return answer.startswith("y")


class Report:
    def __init__(self) -> None:
        self.passed: list[str] = []
        self.failed: list[str] = []
        self.skipped: list[str] = []

    def ok(self, what: str) -> None:
        self._note(self.passed, "ok", what)

    def fail(self, why: str) -> None:
        self._note(self.failed, "FAILED", why)

    def skip(self, what: str) -> None:
        self._note(self.skipped, "skipped", what)

    def judge(self, passed: bool, what: str, advice: str) -> None:
        if passed:
            self.ok(what)
        else:
            self.fail(f"{what}: {advice}")

    def summary(self) -> str:
        counts = f"{len(self.passed)} passed, {len(self.failed)} failed, {len(self.skipped)} skipped."
        return "\n".join([counts, *(f"  {why}" for why in self.failed)])

    def _note(self, results: list[str], verdict: str, text: str) -> None:
        results.append(text)
        print(f"  {verdict:8}{text}", flush=True)
