"""The voice model beside the templates. It gives each phrase an embedding: a direction for its voice."""

from voicebooth.errors import fault_text
from voicebooth.speech.arrays import floats, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from voicebooth.speech.arrays import Array

    Embed: TypeAlias = Callable[[Array], Array]  # from 16 kHz samples


class Model:
    """There may be none. One that fails is not asked again, and `fault` says why."""

    def __init__(self, embed: "Embed | None" = None) -> None:
        self._embed = embed
        self.fault = ""

    @property
    def works(self) -> bool:
        return self._embed is not None

    def use(self, embed: "Embed | None") -> None:
        """For a model that loads late, or comes back after a failure."""
        self._embed, self.fault = embed, ""

    def embedding(self, samples: "Array") -> "Array | None":
        if self._embed is None:
            return None
        try:
            found = floats(self._embed(samples))
            if not 0 < length(found) < 1e9:
                raise ValueError("The voice model gave no direction.")
            return unit(found)
        except Exception as error:  # the templates can do without it, whatever went wrong
            self._embed, self.fault = None, fault_text(error)
            return None


def length(vector: "Array") -> float:
    return float(np.dot(vector, vector) ** 0.5)


def unit(vector: "Array") -> "Array":
    return vector * (1 / max(length(vector), 1e-9))
