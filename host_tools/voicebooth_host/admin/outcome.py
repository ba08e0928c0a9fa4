"""What a job returns, and how it asks before it does what the admin may not mean."""

from collections.abc import Callable, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

Result = TypeVar("Result", covariant=True)

# Told a consequence before anything is changed. It raises to stop the job.
Ask = Callable[[str], None]
Tone = Literal["good", "plain", "warn", "bad"]


class Outcome(NamedTuple, Generic[Result]):
    result: Result  # plain data, which --json prints and the console is sent
    warnings: Sequence[str] = ()  # whole sentences, which both front ends show
