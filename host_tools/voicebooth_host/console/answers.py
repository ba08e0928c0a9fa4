"""What the pages are sent."""

from collections.abc import Mapping

from voicebooth.errors import BoothError
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.console.incoming import json_body


def answer(outcome: Outcome[Mapping[str, object]]) -> dict[str, object]:
    """A job's result with its `warnings`, which every form and button shows."""
    return {**outcome.result, "warnings": list(outcome.warnings)}


def ask_the_page(warning: str) -> None:
    """For a job's `ask`. The page shows the warning, and may send the same request again with `anyway`."""
    if json_body().get("anyway") is not True:
        raise BoothError("needs_a_yes", warning)
