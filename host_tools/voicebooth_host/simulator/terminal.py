"""The simulated booth in a terminal: typed lines work its keys and switches, and what it does is printed."""

from collections.abc import Iterator

from voicebooth.errors import INVALID, BoothError
from voicebooth_host.simulator.room import caption
from voicebooth_host.simulator.simulator import Simulator
from voicebooth_host.simulator.voices import SYNTHETIC, SyntheticVoice

_BUTTONS = {"exit": "exit_button", "handle": "exit_sensor", "pair": "pair_button"}
_SWITCHES = {
    "door": "door_open",
    "fire": "fire",
    "tamper": "tamper",
    "outer": "outer_open",
    "second": "second_person",
}
_OUTPUTS = {
    "lock": ("locked", "released"),
    "outer_lock": ("locked", "released"),
    "alarm": ("off", "on"),
    "duress": ("off", "on"),
}


class Terminal:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._said = len(simulator.spoken)
        self._outputs = simulator.outputs()

    def usage(self) -> dict[str, str]:
        fitted = self._simulator.door.wiring.inputs
        return {
            "42#739184#": "press keys: an ID, #, a PIN, #",
            "card NUMBER": "show a card, such as 123:45678, in place of the ID and its #",
            "voice NAME": f"choose the synthetic voice that answers: {', '.join(SYNTHETIC)}, or none",
            ", ".join(word for word, name in _BUTTONS.items() if name in fitted): "push that button",
            ", ".join(word for word, name in _SWITCHES.items() if name in fitted): "flip that switch",
            "restart": "restart the booth",
        }

    def obey(self, line: str) -> str:
        """Do what a line says. Returns what to answer, if anything."""
        simulator = self._simulator
        match line.lower().split():
            case ["voice", name]:
                simulator.voice = None if name == "none" else SyntheticVoice(name)
                return f"voice: {name}"
            case ["card", *number] if number:
                simulator.show_card(" ".join(number))
            case [word] if word in _BUTTONS:
                simulator.push(_BUTTONS[word])
            case [word] if word in _SWITCHES:
                name = _SWITCHES[word]
                active = not simulator.door.inputs().get(name)
                simulator.set_input(name, active)
                return f"{name}: {'yes' if active else 'no'}"
            case ["restart"]:
                simulator.restart()
                return "restarted"
            case words if not any(letter.isalpha() for letter in line):
                simulator.press("".join(words))
            case _:
                raise BoothError(INVALID, f"Type one of: {'; '.join(filter(None, self.usage()))}.")
        return ""

    def news(self) -> Iterator[str]:
        """What the booth has done since this was last asked."""
        before, self._outputs = self._outputs, self._simulator.outputs()
        for name, states in _OUTPUTS.items():
            if before.get(name) != self._outputs.get(name):
                yield f"{name}: {states[self._outputs[name]]}"
        for names in self._simulator.spoken[self._said :]:
            self._said += 1
            yield f'booth: "{caption(names)}"'
