"""What happens in the demo. The booth is the shipped firmware, and nothing here decides a verdict."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from voicebooth.errors import INVALID, BoothError
from voicebooth.rules.pin_codes import generate_pin
from voicebooth.speech import vocabulary
from voicebooth_host.admin.enrollment.guide import guide
from voicebooth_host.simulator import RecordedVoice, Replay, Simulator
from voicebooth_host.simulator.voices import Voice

MOST_MEMBERS = 3
ENROLLMENT_TAKES = range(4)
ENTRY_TAKES = range(4, 7)  # one for each phrase that the booth may ask for
UNLOCK_SECONDS = 2


@dataclass(frozen=True)
class Member:
    id: str
    pin: str
    speaker: str


@dataclass(frozen=True)
class Visit:
    role: str  # member, stranger or replay
    speaker: str
    id: str
    phrases: list[list[str]]
    scores: list[float]
    score: float | None
    admitted: bool
    reason: str
    began: float  # seconds, on the relay's timeline
    ended: float

    @property
    def right(self) -> bool:
        return self.admitted == (self.role == "member")


def cast(corpus: Path) -> tuple[list[str], str]:
    """The speakers who will be members, and the one who will be the stranger."""
    digits = vocabulary.load("digits").words
    speakers: list[str] = []
    for folder in sorted(path for path in corpus.iterdir() if path.is_dir()):
        if all(len(list(folder.glob(f"{word}_*.*"))) >= ENTRY_TAKES.stop for word in digits):
            speakers.append(folder.name)
        if len(speakers) > MOST_MEMBERS:
            break
    if len(speakers) < 2:
        raise BoothError(
            INVALID,
            f"The demo needs two speakers with {ENTRY_TAKES.stop} takes of each digit, in files like "
            f"SPEAKER/zero_01.flac, and {corpus} has {len(speakers)}.",
        )
    return speakers[:-1], speakers[-1]


class Story:
    def __init__(self, simulator: Simulator, corpus: Path) -> None:
        self._simulator = simulator
        self._corpus = corpus
        self._client = simulator.client()
        self._client.call("settings.set", values={"unlock_seconds": UNLOCK_SECONDS})
        self._overheard = Replay([])
        self.members: list[Member] = []

    def enroll(self, speaker: str) -> int:
        """At the booth's microphone, led over the serial link. Returns how many phrases it took."""
        member = Member(f"{len(self.members) + 1:04}", generate_pin(os.urandom), speaker)
        self._client.call("people.add", id=member.id, pin=member.pin, fields={"name": speaker})
        self._simulator.voice = RecordedVoice.from_folder(self._corpus, speaker, ENROLLMENT_TAKES)
        *_, done = guide(self._client, member.id)
        self._simulator.voice = None
        self.members.append(member)
        return len(done["takes"])

    def visit(self, role: str, speaker: str) -> Visit:
        """Everybody types the first member's ID and right PIN, so only the voice can decide."""
        simulator, claimed = self._simulator, self.members[0]
        voice: Voice = self._overheard
        if role != "replay":
            voice = RecordedVoice.from_folder(self._corpus, speaker, ENTRY_TAKES)
        began = time.monotonic()
        entry = simulator.enter(claimed.id, claimed.pin, voice)
        if role == "member":
            self._overheard = Replay(entry.audio)
        simulator.wait_for(lambda: not simulator.outputs()["lock"])
        return Visit(
            role=role,
            speaker=speaker,
            id=claimed.id,
            phrases=entry.phrases,
            scores=entry.scores,
            score=entry.score,
            admitted=entry.admitted,
            reason=entry.reason,
            began=began,
            ended=time.monotonic(),
        )

    def releases(self) -> list[tuple[float, float]]:
        """When the relay's pin released the lock, and when it locked again."""
        changes = self._simulator.door.timeline("lock")
        return [(start, end) for (start, released), (end, _) in zip(changes, changes[1:]) if released]
