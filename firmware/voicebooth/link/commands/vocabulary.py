"""Commands that show and install words and recordings."""

from voicebooth.link.arguments import Anything, Blob, Mapping, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import EVERYONE, OWNERS
from voicebooth.site.vocabulary import checked_words
from voicebooth.speech.vocabulary import MOST_LETTERS, Vocabulary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.entry.voices import Voices
    from voicebooth.site.people import People
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.site.vocabulary_installer import VocabularyInstaller


LONGEST_RECORDING = 250_000  # bytes: 7.8 s
_MOST_LISTED = 1000
_AFFECTED = (
    f"`enroll_again`, the first {_MOST_LISTED} IDs whose voiceprints lack a word, and `enroll_again_count`"
)


@command(
    "vocabulary.get",
    "The vocabulary in use.",
    roles=EVERYONE,
    returns="`name`, `definition`, and `recordings`: the names of the site's own",
    uses="vocabulary",
)
async def get(vocabulary: "SiteVocabulary") -> object:
    words = vocabulary.current
    return {"name": words.name, "definition": words.to_dict(), "recordings": vocabulary.recording_names()}


@command(
    "vocabulary.begin",
    "Propose a vocabulary, with the SHA-256 of each recording by name. Nothing in use changes.",
    roles=OWNERS,
    returns="`missing`, the recordings still to be sent; " + _AFFECTED,
    changes=True,
    uses="vocabulary_installer voices people",
    definition=Anything(),
    recordings=Mapping(Text(64), 200),
)
async def begin(
    vocabulary_installer: "VocabularyInstaller",
    voices: "Voices",
    people: "People",
    definition: object,
    recordings: "dict[str, str]",
) -> object:
    words = checked_words(definition)
    missing = await vocabulary_installer.propose(words, recordings)
    return dict(await _affected(voices, people, words), missing=missing)


@command(
    "vocabulary.put",
    "Send one proposed recording: a 16 kHz mono 16-bit WAV file with a 44-byte header.",
    roles=OWNERS,
    changes=True,
    uses="vocabulary_installer",
    name=Text(MOST_LETTERS),
    audio=Blob(LONGEST_RECORDING),
)
async def put(vocabulary_installer: "VocabularyInstaller", name: str, audio: bytes) -> None:
    vocabulary_installer.receive(name, audio)


@command(
    "vocabulary.install",
    "Put the proposed words and recordings in place of those in use.",
    roles=OWNERS,
    returns=_AFFECTED,
    changes=True,
    uses="vocabulary_installer voices people laptop",
)
async def install(
    vocabulary_installer: "VocabularyInstaller", voices: "Voices", people: "People", laptop: str
) -> object:
    return await _affected(voices, people, await vocabulary_installer.install(laptop))


async def _affected(voices: "Voices", people: "People", words: "Vocabulary") -> "dict[str, object]":
    ids = sorted(people.id_of(number) or "" for number in await voices.lacking(words.words))
    return {"enroll_again": ids[:_MOST_LISTED], "enroll_again_count": len(ids)}
