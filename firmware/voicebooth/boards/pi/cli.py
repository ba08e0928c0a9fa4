"""The `voicebooth-pi` command. Each subcommand imports only what it needs, so that `rest` is quick."""

import argparse
import logging
import os
import sys
from pathlib import Path

from voicebooth.boards.pi.gpio import load_gpio
from voicebooth.boards.pi.wiring_file import EXAMPLE, load_wiring
from voicebooth.errors import BoothError

PLACES = {
    "wiring": ("/etc/voicebooth/wiring.toml", "FILE", "the wiring file"),
    "state": ("/var/lib/voicebooth", "DIR", "people, voiceprints and the log"),
    "runtime": ("/run/voicebooth", "DIR", "the running booth's socket"),
    "boot": ("/boot/firmware", "DIR", "the folder of config.txt"),
    "model": ("/usr/local/share/voicebooth/campplus.onnx", "FILE", "where the voice model is kept"),
}
DOCTOR_STEPS = (
    "keypad", "contacts", "outputs", "reader", "panel", "speaker", "microphone", "clock", "port", "boot",
    "voices",
)  # fmt: skip


def run(options: argparse.Namespace) -> None:
    """Run the booth until it is stopped."""
    from voicebooth.boards.pi import service

    wiring, devices = load_wiring(options.wiring)
    service.run(load_gpio(), wiring, devices, options.state, options.runtime, options.model)


def doctor(options: argparse.Namespace) -> None:
    """Test the keypad, contacts, relay, reader, sound, clock and voices, at the door. Pairs OSDP lines."""
    from voicebooth.boards.pi.doctor.steps import examine

    wiring, devices = load_wiring(options.wiring)
    steps = options.only or DOCTOR_STEPS
    if not examine(load_gpio(), wiring, devices, options.state, options.boot, options.model, steps):
        sys.exit(1)


def pair(options: argparse.Namespace) -> None:
    """Let a laptop pair with the running booth."""
    from voicebooth.boards.pi import pairing

    pairing.pair(options.runtime)


def check(options: argparse.Namespace) -> None:
    """Check a wiring file and list its connections. Needs no Pi."""
    from voicebooth.boards.pi.boot_settings import overlay_clash
    from voicebooth.boards.pi.connections import describe

    wiring, devices = load_wiring(options.wiring)
    print(describe(wiring, devices))
    if clash := overlay_clash(wiring, devices):
        print(f"Warning: {clash}.", file=sys.stderr)


def boot_settings(options: argparse.Namespace) -> None:
    """Write the lines of config.txt that the wiring file calls for. systemd runs this when it is saved."""
    from voicebooth.boards.pi.boot_settings import are_current, write

    wiring, devices = load_wiring(options.wiring)
    if not are_current(wiring, devices, options.boot):
        write(wiring, devices, options.boot)
        print("The boot settings have changed. They take effect when the Pi restarts: sudo reboot")


def model(options: argparse.Namespace) -> None:
    """Test the voice model, install it from the internet or from a file, or remove it."""
    from voicebooth.boards.pi import model_file, voice_model

    if options.file and options.job != "install":
        sys.exit("voicebooth-pi: only `model install` takes a file")
    if options.job == "show":
        voice_model.load(options.model)
        print(f"The voice model is installed, and works: {options.model}")
        return
    if options.job == "install":
        model_file.install(options.model, options.file)
    else:
        options.model.unlink(missing_ok=True)
    print("Done. A running booth follows once it is restarted: sudo systemctl restart voicebooth")


def example(_: argparse.Namespace) -> None:
    """Print a commented wiring file to start from."""
    print(EXAMPLE.read_text(), end="")


def rest(options: argparse.Namespace) -> None:
    """Switch the outputs off after the booth has died. systemd runs this."""
    from voicebooth.boards.pi.outputs_off import switch_outputs_off

    switch_outputs_off(load_gpio(), options.runtime)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "voicebooth-pi", description="The booth's own command, on a Raspberry Pi."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for action, places in {
        run: ("wiring", "state", "runtime", "model"),
        doctor: ("wiring", "state", "boot", "model"),
        pair: ("runtime",),
        check: ("wiring",),
        model: ("model",),
        example: (),
        boot_settings: ("wiring", "boot"),
        rest: ("runtime",),
    }.items():
        name = action.__name__.replace("_", "-")
        command = commands.add_parser(name, help=action.__doc__, description=action.__doc__)
        command.set_defaults(action=action)
        for place in places:
            default, kind, meaning = PLACES[place]
            command.add_argument(
                f"--{place}", type=Path, default=default, metavar=kind, help=f"{meaning} ({default})"
            )
        if action is model:
            command.add_argument("job", nargs="?", choices=("show", "install", "remove"), default="show")
            command.add_argument("file", nargs="?", type=Path, help="install this, and download nothing")
        if action is doctor:
            command.add_argument(
                "--only", nargs="+", choices=DOCTOR_STEPS, metavar="STEP", help="%(choices)s"
            )
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = make_parser().parse_args(arguments)
    # Read when numpy loads. The matrices are small, so more threads would only spin beside the door's.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        options.action(options)
    except PermissionError as error:
        sys.exit(f"voicebooth-pi: {error}; try sudo")
    except (BoothError, OSError) as error:
        sys.exit(f"voicebooth-pi: {error}")
    except (KeyboardInterrupt, EOFError):
        print(file=sys.stderr)
        sys.exit(130)
