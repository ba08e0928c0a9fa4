"""The matrices of a table file, read where they lie."""

from voicebooth.speech.arrays import floats, np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.speech.arrays import Array


class Matrices:
    """Those of a table file. A small board keeps none: it reads one from flash each time that it is used."""

    def __init__(self, path: str, start: int, layout: "list[Any]") -> None:
        self._path = path
        self._places = {}
        for name, height, width, step in layout:
            self._places[name] = (start, height, width, step)
            start += 2 * height * width

    def __getitem__(self, name: str) -> "Array":
        steps, step = self._read(name)
        return floats(steps) * step

    def weigh(self, inputs: "Array", name: str) -> "Array":
        """The product with a matrix, in a third of the memory that its floats would need."""
        steps, step = self._read(name)
        product: Array = np.dot(inputs, steps) * step
        return product

    def _read(self, name: str) -> "tuple[Array, float]":
        start, height, width, step = self._places[name]
        with open(self._path, "rb") as file:
            file.seek(start)
            steps = np.frombuffer(file.read(2 * height * width), dtype=np.int16)
        return steps.reshape((height, width)), step
