"""The words that this site asks for, and its own recordings of words and announcements."""

from voicebooth.errors import INVALID, BoothError
from voicebooth.speech.vocabulary import Vocabulary, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.storage.store import Batch, Store

_WORDS, _RECORDINGS = "vocabulary", "prompts"


def checked_words(definition: object) -> Vocabulary:
    try:
        return Vocabulary.from_dict(definition)
    except ValueError as error:
        raise BoothError(INVALID, str(error)) from None


class SiteVocabulary:
    def __init__(self, store: "Store", on_damage: "Callable[[str], object]") -> None:
        self._store = store
        self._on_damage = on_damage
        self.reload()

    def reload(self) -> None:
        """A damaged vocabulary falls back to the shipped one."""
        try:
            own = self._store.get(_WORDS, "current")
            self.current = Vocabulary.from_dict(own) if own else load()
        except (BoothError, ValueError):
            self._on_damage(_WORDS)
            self.current = load()

    def is_damaged(self) -> bool:
        return (_WORDS, "current") in self._store.damaged

    def recording_names(self) -> "list[str]":
        return self._store.keys(_RECORDINGS)

    def recording(self, name: str) -> "bytes | None":
        """A WAV file, if the site has its own. Raises DamagedRecord."""
        return self._store.get_blob(_RECORDINGS, name)

    def stage_words(self, batch: "Batch", words: Vocabulary) -> None:
        """Call `reload` after the commit."""
        batch.put(_WORDS, "current", words.to_dict())

    def stage_recording(self, batch: "Batch", name: str, audio: bytes) -> None:
        batch.put_blob(_RECORDINGS, name, audio)

    def drop_recordings(self, batch: "Batch", keep: "list[str]") -> None:
        for name in batch.keys(_RECORDINGS):
            if name not in keep:
                batch.delete(_RECORDINGS, name)
