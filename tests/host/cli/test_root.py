import re
import shlex
import subprocess
import sys
import unicodedata
from pathlib import Path

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.host.cli.running import COMMAND, error, run
from voicebooth_host.cli.failures import Exit
from voicebooth_host.cli.output import inert, table
from voicebooth_host.cli.root import SUBCOMMANDS, voicebooth

DOCS = Path(__file__).parents[3] / "docs"


def commands(command=voicebooth, path=()):
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*path, name))


def check_usage(line):
    """Fails on an unknown command or option, without running anything."""
    command, words = voicebooth, shlex.split(line, comments=True)[1:]
    if words[-2:-1] == [">"]:  # the shell takes these
        del words[-2:]
    while True:
        context = click.Context(command, help_option_names=["--help"])
        _, words, _ = command.make_parser(context).parse_args(words)
        if not isinstance(command, click.Group):
            assert not words, line
        if not words:
            return
        command = command.get_command(context, words.pop(0))
        assert command, line


def test_every_command_has_help_and_its_examples_are_valid():
    for path, command in commands():
        assert command.help, path
        examples = re.findall(r"^ +(voicebooth .*)$", command.epilog or "", re.M)
        for example in examples:
            check_usage(example)
        assert all(example in run(*path, "--help").stdout for example in examples)


def test_the_manual_shows_valid_commands():
    pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    scripts = "".join(re.findall(r"```sh\n(.*?)```", manual, re.S))
    examples = re.findall(r"^voicebooth .*$", scripts, re.M)
    assert examples
    for example in examples:
        check_usage(example)


def test_no_command_takes_a_pin_as_an_argument():
    for path, command in commands():
        assert "pin" not in [parameter.name for parameter in command.params], path


def test_help_lists_every_subcommand():
    listed = re.findall(r"^  (\w+)  ", run("--help").stdout, re.M)
    assert listed == list(SUBCOMMANDS)


@pytest.mark.parametrize(
    "arguments", [["status"], ["people", "list"], ["log"], ["settings"], ["enroll", "--help"]]
)
def test_everyday_commands_load_no_slow_library(booth, arguments):
    traced = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in traced.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "scipy", "sounddevice", "rich", "openpyxl", "cryptography", "asyncio"}


def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'enroll'?" in run("enrol", exit=Exit.USAGE).stderr


def test_exit_codes_tell_failures_apart(sim):
    assert "No booth was found" in error("status", exit=Exit.UNREACHABLE)
    assert "pair" in error("--port", sim.port, "status", exit=Exit.NOT_PAIRED)
    assert "no booth called 'lab'" in error("status", "--booth", "lab", exit=Exit.UNREACHABLE)


@pytest.mark.needs("bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pe", ["people"]),
        ("people set", ["set-pin"]),
        ("settings set unl", ["unlock_seconds"]),
        ("log --kind adm", ["admitted"]),
        ("status --booth fr", ["front"]),
    ],
)
def test_completion_in_bash(home, typed, offered):
    home.remember("front", b"its certificate")
    Path("voicebooth").write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"')
    Path("voicebooth").chmod(0o700)
    script = f"""
        PATH="$PWD:$PATH"
        eval "$(voicebooth completion bash)"
        COMP_WORDS=(voicebooth {typed}); COMP_CWORD={len(typed.split())}
        _voicebooth_completion voicebooth; echo "${{COMPREPLY[@]}}"
    """
    shell = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert shell.stdout.split() == offered, shell.stderr


@given(st.text())
def test_no_text_can_steer_a_terminal(text):
    shown = inert(text + "\x1b[2J\x9b\u202e\r\n")
    assert len(shown.splitlines()) == 1
    assert not any(unicodedata.category(letter) == "Cc" or letter == "\u202e" for letter in shown)


def test_columns_line_up_in_any_alphabet():
    assert list(table(["Name", "ID"], [("李雷", 1), ("Zoe\u0308", 2), ("[b]x", None)])) == [
        "Name  ID",
        "李雷  1",
        "Zoe\u0308   2",
        "[b]x",
    ]
