"""What the pages are sent."""

from collections.abc import Mapping

from voicebooth_host.admin.outcome import Outcome


def answer(outcome: Outcome[Mapping[str, object]]) -> dict[str, object]:
    """A job's result with its `warnings`, which every form and button shows."""
    return {**outcome.result, "warnings": list(outcome.warnings)}
