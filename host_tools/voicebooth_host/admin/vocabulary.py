"""Installing words and announcements on a booth."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from voicebooth.errors import INVALID, BoothError
from voicebooth.speech.vocabulary import Vocabulary
from voicebooth_host.audio.word_sets import WordSet
from voicebooth_host.client import Client


def propose(client: Client, words: WordSet) -> Any:
    """Changes nothing in use. The answer says who would have to enroll again."""
    digests = {name: sha256(audio).hexdigest() for name, audio in words.recordings.items()}
    if words.vocabulary:
        return client.call("vocabulary.begin", definition=words.vocabulary.to_dict(), recordings=digests)
    current = client.call("vocabulary.get")
    in_use = Vocabulary.from_dict(current["definition"])
    if set(current["recordings"]) & set(in_use.words):
        raise BoothError(
            INVALID, f"The booth speaks the words of '{in_use.name}': put those in the folder too."
        )
    return client.call("vocabulary.begin", definition=current["definition"], recordings=digests)


def install(client: Client, words: WordSet, missing: list[str], progress: Callable[[int, int], None]) -> Any:
    """Send the recordings that the proposal found missing, then switch over, all or nothing."""
    for done, name in enumerate(missing):
        progress(done, len(missing))
        client.call("vocabulary.put", name=name, audio=words.recordings[name])
    progress(len(missing), len(missing))
    return client.call("vocabulary.install")
