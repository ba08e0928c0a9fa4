"""The booth page's hands, ears and mouth. They touch only the simulated pins and the simulated room."""

from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from voicebooth import events
from voicebooth_host.console.incoming import BrowserSound, given
from voicebooth_host.simulator.room import caption, phrase_in
from voicebooth_host.simulator.voices import SyntheticVoice

if TYPE_CHECKING:
    from voicebooth_host.simulator import Simulator


def routes(simulator: "Simulator") -> Blueprint:
    api = Blueprint("booth_page", __name__)
    sound, room = BrowserSound(), simulator.room

    @api.get("/sim")
    def state() -> ResponseReturnValue:
        booth, latest = simulator.booth, room.sound
        last, attempt = booth.dialogue.last, simulator.attempt
        return {
            "inputs": simulator.door.inputs(),
            "outputs": simulator.outputs(),
            "activity": booth.reception.activity,
            "voice": room.voice.name if isinstance(room.voice, SyntheticVoice) else "",
            "sound": latest.serial,
            "caption": caption(room.spoken[-1]) if room.spoken else "",
            "phrase": phrase_in(room.spoken[-1]) if room.spoken else [],
            "phrases": attempt.phrases if attempt else 0,
            "last": last and last | {"text": events.REASONS.get(last["reason"], "")},
        }

    @api.get("/sim/sound")
    def latest_sound() -> ResponseReturnValue:
        return Response(room.sound.samples.astype("<f4").tobytes(), mimetype="application/octet-stream")

    @api.get("/sim/picture")
    def picture() -> ResponseReturnValue:
        def draw() -> Any:
            attempt = simulator.attempt
            return attempt and attempt.picture()

        return {"picture": simulator.in_booth(draw)}

    @api.post("/sim/microphone")
    def hear() -> ResponseReturnValue:
        samples = sound.from_request()
        if not room.voice:
            room.hear(samples)
        return {}

    @api.post("/sim/voice")
    def choose_voice() -> ResponseReturnValue:
        name = given("name", str)
        room.voice = SyntheticVoice(name) if name else None
        return {}

    @api.post("/sim/key")
    def press() -> ResponseReturnValue:
        simulator.press(given("key", str)[:1])
        return {}

    @api.post("/sim/card")
    def show_card() -> ResponseReturnValue:
        simulator.show_card(given("card", str))
        return {}

    @api.post("/sim/input")
    def set_input() -> ResponseReturnValue:
        simulator.set_input(given("name", str), given("active", bool))
        return {}

    return api
