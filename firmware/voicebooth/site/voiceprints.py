"""Voiceprints by person number: each as it was enrolled, and perhaps a copy that has adapted since."""

from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.storage.store import Batch, Store

VOICEPRINTS = "voiceprints"
ADAPTED = "adapted"


class Voiceprints:
    def __init__(self, store: "Store") -> None:
        self._store = store
        self._numbers: list[int] | None = None
        self.revision = 0  # rises whenever somebody's enrolled voiceprint may have changed

    def numbers(self) -> "list[int]":
        """In order. The list is shared, so it must not be changed."""
        if self._numbers is None:
            self._numbers = sorted(map(int, self._store.keys(VOICEPRINTS)))
        return self._numbers

    def forget_numbers(self) -> None:
        self._numbers = None
        self.revision += 1

    def enrolled(self, number: int) -> "bytes | None":
        return self._read(VOICEPRINTS, number)

    def adapted(self, number: int) -> "bytes | None":
        return self._read(ADAPTED, number)

    def is_damaged(self, number: int) -> bool:
        """As far as is known, without reading it."""
        return (VOICEPRINTS, str(number)) in self._store.damaged

    def adapt(self, number: int, voiceprint: bytes) -> None:
        if self._store.has(VOICEPRINTS, str(number)):  # they may have been erased since they spoke
            self._store.put_blob(ADAPTED, str(number), voiceprint)

    def reset(self, number: int) -> None:
        self._store.delete(ADAPTED, str(number))

    def stage_enrolled(self, batch: "Batch", number: int, voiceprint: bytes) -> None:
        batch.put_blob(VOICEPRINTS, str(number), voiceprint)
        self.forget_numbers()

    def stage_adapted(self, batch: "Batch", number: int, voiceprint: bytes) -> None:
        batch.put_blob(ADAPTED, str(number), voiceprint)

    def stage_removal(self, batch: "Batch", number: int) -> None:
        batch.delete(VOICEPRINTS, str(number))
        batch.keep_absent(ADAPTED, str(number))  # they may come in while a long batch is open
        self.forget_numbers()

    def _read(self, table: str, number: int) -> "bytes | None":
        try:
            return self._store.get_blob(table, str(number))
        except DamagedRecord:  # the store has reported it, and it must not spoil anyone else's cohort
            return None
