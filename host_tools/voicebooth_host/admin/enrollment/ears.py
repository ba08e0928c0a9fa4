"""Turns this laptop's sound into features, with the voice model's part if the model is installed."""

from voicebooth.boards.pi.voice_model import LoadedModel
from voicebooth.speech.matcher import Listener, Model
from voicebooth_host.admin import voice_model
from voicebooth_host.audio.files import RATE, Samples, resample
from voicebooth_host.client.operations.enrollment import Progress


class Ears:
    def __init__(self) -> None:
        self._loaded = LoadedModel(voice_model.place())
        self._model = Model(self._loaded.embed if self._loaded.ready else None)

    def listener(self) -> Listener:
        return Listener(RATE, self._model)

    def features(self, samples: Samples, rate: int = RATE) -> bytes:
        """One recorded phrase, as enroll.take wants it."""
        listener = self.listener()
        listener.feed(resample(samples, rate, RATE))
        return listener.take().to_bytes()

    def warnings(self, progress: Progress) -> list[str]:
        if self._model.works or not progress["booth_has_model"]:
            return []
        lack = "this laptop's copy does not work" if self._loaded.installed else "this laptop has none"
        return [
            f"The booth uses the voice model, but {lack}. So this person is checked by templates alone, "
            "until confident entries have added the model's part. To have it at once, enroll at the booth's "
            "microphone, or first run `voicebooth model install`."
        ]
