"""What a job returns."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

Result = TypeVar("Result", covariant=True)


class Outcome(NamedTuple, Generic[Result]):
    result: Result  # plain data, which --json prints and the console is sent
    warnings: Sequence[str] = ()  # whole sentences, which both front ends show
