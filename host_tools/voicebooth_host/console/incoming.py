"""What the pages send, checked."""

from typing import Any, TypeVar

import numpy as np
from flask import abort, request

from voicebooth.boards.pi.audio.resampler import Resampler
from voicebooth_host.audio.files import RATE, Samples

Value = TypeVar("Value")

_RATES = range(8000, 384_001, 25)
_LONGEST_SOUND_SECONDS = 30


def json_body() -> dict[str, Any]:
    try:
        body = request.get_json()
    except RecursionError:
        abort(400, "The request is nested too deeply.")
    if not isinstance(body, dict):
        abort(400, "The request must be a JSON object.")
    return body


def given(name: str, kind: type[Value]) -> Value:
    value = json_body().get(name)
    if not isinstance(value, kind):
        abort(400, f"The request needs `{name}`, of type {kind.__name__}.")
    return value


class BrowserSound:
    """Joins the pieces that a page's microphone sends, at the booth's rate."""

    def __init__(self) -> None:
        self._rate = RATE
        self._resampler = Resampler(RATE, RATE)

    def from_request(self) -> Samples:
        rate, data = request.args.get("rate", 0, int), request.get_data()
        if rate not in _RATES or len(data) % 4 or len(data) > 4 * rate * _LONGEST_SOUND_SECONDS:
            abort(400, f"Sound is up to {_LONGEST_SOUND_SECONDS} s of 32-bit floats, at a usual `rate`.")
        if rate != self._rate:
            self._rate, self._resampler = rate, Resampler(rate, RATE)
        return self._resampler.feed(np.nan_to_num(np.frombuffer(data, "<f4")).clip(-1, 1))
