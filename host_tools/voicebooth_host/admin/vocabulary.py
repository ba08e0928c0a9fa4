"""Installing words and announcements on a booth."""

import io
from collections.abc import Callable
from hashlib import sha256

import soundfile

from voicebooth.errors import INVALID, BoothError
from voicebooth.speech.sound_alike import alike_pairs
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.audio.word_sets import WordSet
from voicebooth_host.client.operations import Booth, vocabulary
from voicebooth_host.client.operations.vocabulary import Affected, Proposal
from voicebooth_host.text.wording import people_count, some_of


def sound_alike_warning(words: WordSet) -> str:
    """Or "". The shipped words come with no recordings, and are known to differ."""
    if not (words.vocabulary and words.recordings):
        return ""
    samples = {word: soundfile.read(io.BytesIO(words.recordings[word]))[0] for word in words.vocabulary.words}
    pairs = [f"'{first}' and '{second}'" for first, second in alike_pairs(words.vocabulary.slots, samples)]
    if not pairs:
        return ""
    return (
        f"These words sound alike: {some_of(pairs, most=8)}. The booth may take one for the other, which "
        "helps someone who plays a recording. Replace one word of each pair."
    )


def propose(booth: Booth, words: WordSet) -> Proposal:
    """Changes nothing in use. The answer says who would have to enroll again."""
    digests = {name: sha256(audio).hexdigest() for name, audio in words.recordings.items()}
    if words.vocabulary:
        return vocabulary.propose(booth, words.vocabulary.to_dict(), digests)
    current = vocabulary.get(booth)
    if any(word in current["recordings"] for slot in current["definition"]["slots"] for word in slot):
        raise BoothError(
            INVALID, f"The booth speaks the words of '{current['name']}': put those in the folder too."
        )
    return vocabulary.propose(booth, current["definition"], digests)


def install(
    booth: Booth, words: WordSet, missing: list[str], progress: Callable[[int, int], None]
) -> Outcome[Affected]:
    """Send the recordings that the proposal found missing, then switch over, all or nothing."""
    for done, name in enumerate(missing):
        progress(done, len(missing))
        vocabulary.put_recording(booth, name, words.recordings[name])
    progress(len(missing), len(missing))
    affected = vocabulary.install(booth)
    return Outcome(affected, [consequence(affected)] if affected["enroll_again_count"] else [])


def consequence(affected: Affected) -> str:
    count = affected["enroll_again_count"]
    if not count:
        return "Nobody has to enroll again."
    ids = some_of(affected["enroll_again"], count, most=100)
    return f"{people_count(count)} must enroll again, and will be refused until they do: {ids}."
