"""Ends a take sooner for someone who has shown that they say a phrase in one go."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.speech.matcher import Listener

_MORE_SECONDS = 0.1  # on top of the listener's long pause, which faint ends of words can fill
_LEAST_SHARE = 0.6  # of their first phrase's speech: less is surely not the whole of another
_JITTER_FRAMES = 10  # where speech ends is judged afresh as more is heard


class Pace:
    """The first take is heard out. So is every later one, after a pause in a phrase or a lost take."""

    def __init__(self, rate: int) -> None:
        self._more = round(_MORE_SECONDS * rate)
        self._usual_frames = 0
        self._fluent = True
        self._paused_at = 0  # the frame at which speech last stopped for long
        self._waited = 0  # samples

    def is_over(self, listener: "Listener", samples: int) -> bool:
        """Ask after each block that the listener was fed."""
        if self._paused_at and listener.speech_end > self._paused_at + _JITTER_FRAMES:
            self._fluent = False
        if not (self._fluent and listener.speech_frames and listener.paused_long):
            self._waited = 0
            return False
        waited, self._waited = self._waited, self._waited + samples
        if not waited - samples < self._more <= waited:
            return False
        listener.catch_up()
        if not listener.paused_long:
            return False
        self._paused_at = listener.speech_end
        return 0 < _LEAST_SHARE * self._usual_frames <= listener.speech_frames

    def note_take(self, listener: "Listener") -> None:
        self._usual_frames = self._usual_frames or listener.speech_frames
        self._paused_at = self._waited = 0

    def slow_down(self) -> None:
        self._fluent = False
