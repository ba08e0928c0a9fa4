"""A site's voices: starts attempts and enrollments, calibrates itself, and learns from confident entries."""

from voicebooth.speech import stored
from voicebooth.speech.adaptation import adapted
from voicebooth.speech.attempt import Attempt as Attempt
from voicebooth.speech.calibration import Calibration
from voicebooth.speech.cohort import Cohort
from voicebooth.speech.enrollment import Enrollment as Enrollment
from voicebooth.speech.evidence import THRESHOLD
from voicebooth.speech.filterbank import CHANNELS, WIDE, WIDE_RATE
from voicebooth.speech.listener import Listener as Listener
from voicebooth.speech.model import Model as Model
from voicebooth.speech.scoring import Scoring
from voicebooth.speech.standard import FEWEST_OTHERS, Standard
from voicebooth.speech.voiceprint import Voiceprint
from voicebooth.speech.weights import Weights

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from voicebooth.speech.model import Embed as Embed
    from voicebooth.speech.stored import Voiceprints
    from voicebooth.speech.take import Take as Take

# To be learned from, a phrase must admit by itself, and still resemble the voice as it was enrolled.
_FARTHEST_BELOW = 4.0


class Report:
    """What calibration has found. `strangers_admitted` is a share of tries, or None with too few people.

    `stricter_by` is how far the scores that people need have been raised, on average, for this site.
    """

    def __init__(self) -> None:
        self.measured = 0
        self.strangers_admitted: float | None = None
        self.stricter_by = 0.0
        self.pairs: list[tuple[int, int]] = []
        self.narrow_microphone = False


class Matcher:
    """`rate` is the microphone's, and `embed` the voice model. `tables` names other table files."""

    def __init__(
        self, voiceprints: "Voiceprints", rate: int, embed: "Embed | None" = None, tables: object = None
    ) -> None:
        self._voiceprints = voiceprints
        self._rate = rate
        self._width = WIDE if rate == WIDE_RATE else CHANNELS
        self._weights = Weights(tables)
        self._weights.network(self._width)
        self.model = Model(embed if self._width == WIDE else None)
        self._cohort = Cohort(self._weights.background()) if self.model.works else None
        self._calibration = Calibration(self._weights, voiceprints, self._width)
        self.report = Report()

    def listener(self) -> Listener:
        return Listener(self._rate, self.model)

    def enrollment(self) -> Enrollment:
        return Enrollment(self._weights)

    def attempt(self, number: "int | None", words: "Sequence[str]" = ()) -> Attempt:
        """For nobody, or somebody not enrolled with these words, another person's voiceprint stands in."""
        voiceprint = None
        for scored in [number or 0] + (self._calibration.panel + self._voiceprints.numbers()[-3:]):
            if scored and (voiceprint := stored.current(self._voiceprints, scored, words)):
                break
            number = None
        standard = self._standard(scored, voiceprint) if voiceprint else None
        return Attempt(self._weights, self.model, self._rate, number, voiceprint, standard)

    def learn(self, attempt: Attempt) -> "bytes | None":
        """The person's adapted voiceprint after this attempt, or None if it should not change."""
        last, current = attempt.last, attempt.voiceprint
        if not attempt.accepted or attempt.number is None or last is None or current is None:
            return None
        enrolled = stored.enrolled(self._voiceprints, attempt.number)
        confident = attempt.scores[-1] >= THRESHOLD and last.wording > 0
        if not confident or enrolled is None or not last.width == current.width == enrolled.width:
            return None
        as_enrolled = Scoring(self._weights, last.take, enrolled, last.words).voice
        if (
            self._standard(attempt.number, enrolled).scores([(as_enrolled, None)])[0]
            < THRESHOLD - _FARTHEST_BELOW
        ):
            return None
        return adapted(current, enrolled, last).to_bytes()

    def calibrate(self, words: "Sequence[str]" = ()) -> "Iterator[None]":
        """Run this when voiceprints have changed. It is slow, so it yields. It ends with a new `report`."""
        calibration, panel = self._calibration, None
        for _ in calibration.steps(words):
            if self._cohort and panel is not calibration.panel:
                panel = calibration.panel
                self._cohort.seat({each: stored.current(self._voiceprints, each) for each in panel})
            yield
        report, rates = Report(), []
        for number in calibration.measured():
            if voiceprint := stored.current(self._voiceprints, number):
                standard = self._standard(number, voiceprint)
                rates.append(standard.strangers_admitted())
                report.stricter_by += standard.stricter_by
            yield
        report.measured, report.pairs = len(rates), calibration.pairs()
        report.stricter_by /= max(len(rates), 1)
        report.narrow_microphone = calibration.narrow_share() > 0.5
        if len(rates) > FEWEST_OTHERS:
            report.strangers_admitted = sum(rates) / len(rates)
        self.report = report

    def lookalikes(self, voiceprint: bytes) -> "Iterator[int | None]":
        """The numbers of those whose voice is very close to this one. Slow, so it yields None between."""
        return self._calibration.lookalikes(Voiceprint.from_bytes(voiceprint))

    def _standard(self, number: int, voiceprint: Voiceprint) -> Standard:
        calibration, cohort = self._calibration, self._cohort if self.model.works else None
        claim = cohort.claim(voiceprint, calibration.others(number)) if cohort else None
        return Standard(voiceprint, self._width, calibration.nearness(number), claim)
