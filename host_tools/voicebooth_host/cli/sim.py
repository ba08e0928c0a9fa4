"""`voicebooth sim`."""

import queue
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from voicebooth.errors import BoothError
from voicebooth_host.cli.console import web_port_option
from voicebooth_host.cli.options import EXISTING_FILE, examples, json_option
from voicebooth_host.cli.output import report, say, table, warn

if TYPE_CHECKING:
    from voicebooth_host.client import Home
    from voicebooth_host.simulator import Simulator
    from voicebooth_host.simulator.terminal import Terminal

_TO_TRY = ('voicebooth people add 42 "Zoë Example"', "voicebooth enroll 42", "voicebooth log --follow")


@click.command(
    epilog=examples("sim --open", "sim", "sim --unpaired", "sim --wiring wiring.toml --state trial")
)
@click.option("--open", "opening", is_flag=True, help="Open the booth page and the console in your browser.")
@click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that keeps its people and log. By default, one beside this laptop's pairings.",
)
@click.option("--wiring", type=EXISTING_FILE, help="Simulate this wiring file.")
@click.option("--two-doors", is_flag=True, help="Simulate a booth with an outer and an inner door.")
@click.option(
    "--unpaired", is_flag=True, help="Do not pair it with this laptop, so as to try `voicebooth pair`."
)
@click.option("--fast", is_flag=True, help="Do not pace speech in real time.")
@web_port_option
@json_option
def command(
    opening: bool,
    state: Path | None,
    wiring: Path | None,
    two_doors: bool,
    unpaired: bool,
    fast: bool,
    web_port: int,
) -> None:
    """Run the booth's own firmware on simulated pins, until you press Ctrl-C.

    The other commands find it by themselves while it runs.
    """
    from voicebooth_host.admin import voice_model
    from voicebooth_host.client import Home
    from voicebooth_host.client.simulators import announce
    from voicebooth_host.simulator import Simulator, full_wiring
    from voicebooth_host.simulator.terminal import Terminal
    from voicebooth_host.simulator.voices import SYNTHETIC, SyntheticVoice

    if wiring and two_doors:
        raise click.UsageError("The wiring file says how many doors there are: leave out --two-doors.")
    if fast and opening:
        raise click.UsageError("A browser plays and hears speech in real time: leave out --fast.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    home = Home()
    folder = state or home.folder / "simulator"
    with suppress(KeyboardInterrupt), ExitStack() as running:
        is_new = not (folder / "booth").exists()
        simulator = running.enter_context(
            Simulator(folder, fast, wiring or full_wiring(two_doors), voice_model=voice_model.place())
        )
        if is_new:
            _set_up(simulator)
        running.enter_context(announce(home, simulator.port))
        if not unpaired:
            _lend(simulator, home, running)
        facts = {"port": simulator.port, "state": str(folder)}
        terminal = Terminal(simulator)
        if opening:
            from voicebooth_host.console import Console

            console = running.enter_context(Console(simulator.client(), web_port, simulator))
            facts["url"] = console.url("booth")
            console.open_in_browser("booth")
        else:
            simulator.voice = SyntheticVoice(SYNTHETIC[0])
        report(facts, _welcome(facts, terminal, unpaired))
        _attend(terminal)


def _set_up(simulator: "Simulator") -> None:
    from voicebooth_host.text.zones import local_zone_name, read_zone

    values = {"name": "simulator"}
    with suppress(BoothError):  # UTC will do
        values["time_zone"], values["time_zone_name"], _ = read_zone(local_zone_name())
    simulator.in_booth(lambda: simulator.booth.stored_settings.change(values))


def _lend(simulator: "Simulator", home: "Home", running: ExitStack) -> None:
    """Pair it with this laptop for this run alone, so that it never lingers among the site's real booths."""
    from voicebooth.link.laptops import unused_name

    def known_as() -> list[str]:
        return [
            booth.name for booth in home.booths() if booth.certificate == simulator.booth.link.certificate
        ]

    def forget() -> None:
        for name in known_as():
            home.forget(name)

    if known_as():
        simulator.introduce(home, known_as()[0])
    else:
        simulator.introduce(home, unused_name("simulator", [booth.name.lower() for booth in home.booths()]))
        running.callback(forget)


def _welcome(facts: dict[str, str], terminal: "Terminal", unpaired: bool) -> list[str]:
    lines = [
        f"A simulated booth is on {facts['port']}, and keeps its people and log in {facts['state']}.",
        "",
    ]
    if "url" in facts:
        lines += ["The booth page and the console:", f"  {facts['url']}", ""]
    else:
        commands = ("voicebooth pair",) * unpaired + _TO_TRY
        lines += ["In another terminal, try:", *(f"  {line}" for line in commands), ""]
    usage = table((), [(f"  {typed}", does) for typed, does in terminal.usage().items() if typed])
    return [*lines, "Type here, then Enter:", *usage, "Ctrl-C stops it.", ""]


def _attend(terminal: "Terminal") -> None:
    typed: queue.SimpleQueue[str] = queue.SimpleQueue()

    def read_lines() -> None:
        # Unbuffered, since a buffer's lock held by this thread would abort the interpreter's exit.
        with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
            for line in keyboard:
                typed.put(line.decode(errors="replace"))

    if sys.platform != "win32":
        # In a shell's background, reading then fails instead of stopping the booth.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    threading.Thread(target=read_lines, daemon=True).start()
    while True:
        try:
            if answer := terminal.obey(typed.get(timeout=0.05)):
                say(answer)
        except queue.Empty:
            pass
        except BoothError as error:
            warn(error.message)
        for line in terminal.news():
            say(line)
