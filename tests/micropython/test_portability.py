"""Everything in the firmware but the Pi's parts must suit a real board."""

import ast
import functools
import http.server
import runpy
import threading
from pathlib import Path

import mpy_cross
import pytest

from scripts.write_mip_package import FIRMWARE, ROOT, package_text, portable_files
from tests.micropython.interpreters import run_on_unix_port, run_with_ulab

MODULES = [name for name in portable_files() if name.endswith(".py")]
# In the stock image of a Pico 2 W, as listed by its stubs, and the one library that hw/pico adds to it.
ON_A_BOARD = {
    *("array", "asyncio", "binascii", "builtins", "collections", "cryptolib", "deflate", "errno", "gc"),
    *("hashlib", "heapq", "io", "json", "machine", "math", "micropython", "os", "random", "re", "select"),
    *("socket", "struct", "sys", "time", "tls", "ulab"),
}
CPYTHON_ONLY = ("voicebooth.boards.pi.", "voicebooth.mqtt.", "voicebooth.link.runtime.cpython.")


def imports_on_a_board(node):
    """Leaves out what only a type checker or CPython would import."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}:{alias.name}" for alias in node.names)
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and ast.unparse(node.test) in (
        "TYPE_CHECKING",
        "TYPE_CHECKING or sys.implementation.name != 'micropython'",
    ):
        children = node.orelse
    for child in children:
        yield from imports_on_a_board(child)


def is_on_a_board(name):
    module = name.partition(":")[0]
    if module.split(".")[0] == "voicebooth":
        return not f"{name.replace(':', '.')}.".startswith(CPYTHON_ONLY)
    # Unlike WebAssembly, a board cannot import a built-in subpackage: only `from ulab import utils` works.
    return module in ON_A_BOARD


def missing_on_a_board(source):
    return [name for name in imports_on_a_board(ast.parse(source)) if not is_on_a_board(name)]


@pytest.mark.parametrize("name", MODULES)
def test_a_module_compiles_and_imports_only_what_a_board_has(name, tmp_path):
    assert mpy_cross.run(str(FIRMWARE / name), "-o", str(tmp_path / "module.mpy")).wait() == 0
    assert missing_on_a_board((FIRMWARE / name).read_text()) == []


def test_the_import_check_sees_into_functions_and_past_type_checking():
    source = (
        "if TYPE_CHECKING:\n import typing\nelse:\n import enum\ndef f():\n from os import x\n import hmac"
    )
    assert missing_on_a_board(source) == ["enum", "hmac"]


def test_the_import_check_refuses_a_built_in_subpackage():
    source = "from ulab import utils\nfrom ulab.utils import spectrogram\nimport ulab.numpy"
    assert missing_on_a_board(source) == ["ulab.utils:spectrogram", "ulab.numpy"]


def test_every_module_loads():
    names = [name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in MODULES]
    assert run_with_ulab(Path(__file__).parent / "board/load.py", *names).split() == names


def test_the_mip_package_is_up_to_date():
    assert (ROOT / "package.json").read_text() == package_text(), "run scripts/write_mip_package.py"


def test_the_image_freezes_every_module(monkeypatch):
    frozen = []
    monkeypatch.chdir(ROOT / "hw/pico")  # as MicroPython's build does
    commands = {
        "include": lambda path: None,
        "module": lambda path, base_path: frozen.append(Path(base_path, path).resolve()),
    }
    runpy.run_path("manifest.py", commands)
    assert frozen == [(FIRMWARE / name).resolve() for name in MODULES]


def test_mip_installs_a_booth_that_loads(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT)
    script = tmp_path / "install.py"
    script.write_text(
        "import mip, sys\n"
        "mip.install(sys.argv[1], target=sys.argv[2])\n"
        "sys.path[:] = [sys.argv[2], '.frozen']\n"
        "from voicebooth import booth\n"
        "from voicebooth.speech import vocabulary\n"
        "print(booth.__file__, vocabulary.load().words[0])\n"
    )
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            output = run_on_unix_port(script, f"http://127.0.0.1:{server.server_port}/package.json", tmp_path)
        finally:
            server.shutdown()
    assert output.splitlines()[-1] == f"{tmp_path}/voicebooth/booth.py zero"
