"""Enrollment, at the booth's microphone or from features made on the laptop. The laptop polls it."""

from voicebooth.link.arguments import Blob, Choice, Flag, ListOf, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import MANAGERS
from voicebooth.speech.vocabulary import MOST_LETTERS, PHRASE_WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.entry.enrolling import Enrolling

_TOKEN = Text(32, default="")  # from enroll.start; without it, the latest enrollment is meant
_PROGRESS = "as `enroll.progress`"


@command(
    "enroll.start",
    "Begin to enroll a person, who must have given consent.",
    roles=MANAGERS,
    returns=_PROGRESS,
    changes=True,
    uses="enrolling laptop",
    id=Text(32),
    consent=Flag(),
    source=Choice("booth", "features", default="booth"),
)
async def start(enrolling: "Enrolling", laptop: str, id: str, consent: bool, source: str) -> object:
    return enrolling.start(id, consent, source == "booth", laptop)


@command(
    "enroll.progress",
    "How the enrollment stands. One that nobody polls is dropped.",
    roles=MANAGERS,
    returns="`state`, `id`, `words` to say now, `remaining`, `kept`, `needed`, `level_db`, `takes` "
    "(a kept one is `checked` once its words are found right), `booth_has_model`, "
    "`lookalikes`, `error`, and the `token` that tells this enrollment from a later one",
    uses="enrolling",
    token=_TOKEN,
)
async def progress(enrolling: "Enrolling", token: str) -> object:
    return enrolling.progress(token)


@command(
    "enroll.take",
    "Add one phrase, as features. With `review`, its words are judged now, and not only at the end.",
    roles=MANAGERS,
    returns=_PROGRESS + ", with this take's `hint` (empty if it was kept)",
    changes=True,
    uses="enrolling",
    words=ListOf(Text(MOST_LETTERS), PHRASE_WORDS),
    features=Blob(64 * 1024),
    review=Flag(default=True),
    token=_TOKEN,
)
async def take(
    enrolling: "Enrolling", words: "list[str]", features: bytes, review: bool, token: str
) -> object:
    now = await enrolling.add(words, features, review, token)
    now["hint"] = now["takes"][-1]["hint"] if now["takes"] else ""
    return now


@command(
    "enroll.finish",
    "Build the voiceprint from the takes so far.",
    roles=MANAGERS,
    returns=_PROGRESS,
    changes=True,
    uses="enrolling",
    token=_TOKEN,
)
async def finish(enrolling: "Enrolling", token: str) -> object:
    return enrolling.finish(token)


@command(
    "enroll.cancel",
    "Stop, and keep any earlier voiceprint.",
    roles=MANAGERS,
    returns=_PROGRESS,
    changes=True,
    uses="enrolling",
    token=_TOKEN,
)
async def cancel(enrolling: "Enrolling", token: str) -> object:
    return enrolling.cancel(token=token)
