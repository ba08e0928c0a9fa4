"""Keeps the matcher calibrated to the people who are enrolled, and tells what that has found."""

import sys

from voicebooth.errors import BoothError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.entry.voices import Voices
    from voicebooth.hardware import Sleep
    from voicebooth.site.people import People
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.speech.matcher import Report
    from voicebooth.ticks import Uptime

SLICE_MS = 10
_REST_MS = 10
_GIVE_WAY_MS = 200
_AGAIN_SECONDS = 24 * 3600  # for the voiceprints that have adapted meanwhile
_MOST_PAIRS_NAMED = 5
_MUCH_STRICTER = 2.0
# A small board has no heap to spare during a visit.
_WORKS_WHILE = ("idle", "typing") + (() if sys.implementation.name == "micropython" else ("prompting",))


class Calibrating:
    def __init__(
        self,
        voices: "Voices",
        voiceprints: "Voiceprints",
        vocabulary: "SiteVocabulary",
        people: "People",
        activity: "Callable[[], str]",
        uptime: "Uptime",
        sleep_ms: "Sleep",
    ) -> None:
        self._voices = voices
        self._voiceprints = voiceprints
        self._vocabulary = vocabulary
        self._people = people
        self._activity = activity
        self._uptime = uptime
        self._sleep_ms = sleep_ms
        self._done_for: object = None
        self._report: Report | None = None

    async def run_if_due(self) -> None:
        """A change meanwhile ends it, and the next run keeps what still holds."""
        begun_for = self._circumstances()
        if begun_for == self._done_for or not self._voices.is_loaded():
            return
        await self._give_way()
        matcher, rested_at = self._voices.matcher(), self._uptime.ms()
        for _ in matcher.calibrate(self._vocabulary.current.words):
            if self._uptime.ms() - rested_at >= SLICE_MS:
                await self._sleep_ms(_REST_MS)
                await self._give_way()
                if begun_for != self._circumstances():
                    return
                rested_at = self._uptime.ms()
        self._done_for, self._report = begun_for, matcher.report

    def findings(self) -> "dict[str, Any]":
        """rules/voice_findings puts them into words."""
        report = self._report
        pairs = report.pairs if report else []
        named = [[self._named(number) for number in pair] for pair in pairs[:_MOST_PAIRS_NAMED]]
        present = [pair for pair in named if all(pair)]
        return {
            "model": self._voices.model_state(),
            "model_fault": self._voices.model_fault(),
            "measuring": self._done_for != self._circumstances(),
            "strangers_admitted": report.strangers_admitted if report else None,
            "close_voices": bool(report and report.stricter_by >= _MUCH_STRICTER),
            "narrow_microphone": bool(report and report.narrow_microphone),
            "pairs": present,
            "pair_count": len(pairs) - len(named) + len(present),
        }

    def _circumstances(self) -> object:
        day = self._uptime.seconds() // _AGAIN_SECONDS
        return self._voiceprints.revision, self._voices.hearing(), self._vocabulary.current.words, day

    async def _give_way(self) -> None:
        """To a visit, but no more than it must, or a busy keypad would keep the booth uncalibrated."""
        while self._activity() not in _WORKS_WHILE:
            await self._sleep_ms(_GIVE_WAY_MS)

    def _named(self, number: int) -> "dict[str, str] | None":
        """None for somebody who has gone since."""
        try:
            person = self._people.find(self._people.id_of(number) or "")
        except BoothError:
            return None
        return {"id": person.id, "name": person.name} if person and person.voiceprint_digest else None
