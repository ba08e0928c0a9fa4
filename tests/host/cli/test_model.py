import hashlib
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.host.cli.running import data, error, run
from voicebooth.boards.pi import model_file
from voicebooth_host.cli.failures import Exit


@pytest.fixture
def hub(monkeypatch, voice_model):
    """A server on this machine in the place of huggingface.co. Like that, it redirects to the file."""
    whole = voice_model.read_bytes()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(server.status if self.path == "/stored" else 302)
            self.send_header("Location", "/stored")
            self.end_headers()
            if self.path == "/stored" and server.status == 200:
                self.wfile.write(server.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.body = 200, whole
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(model_file, "URL", f"http://127.0.0.1:{server.server_port}/model.onnx")
        monkeypatch.setattr(model_file, "SIZE", len(whole))
        monkeypatch.setattr(model_file, "SHA256", hashlib.sha256(whole).hexdigest())
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_the_model_is_downloaded_shown_and_removed(hub, home):
    assert "has no voice model" in run("model").stdout
    file = Path(data("model", "install")["file"])
    assert file.read_bytes() == hub.body
    assert home.folder.stat().st_mode & 0o077 == 0
    assert "works" in run("model").stdout
    assert data("model", "remove") == {"removed": True}
    assert not data("model")["installed"]


@pytest.mark.slow
def test_a_failed_download_names_its_cause_and_keeps_the_model_that_was_there(hub, home, voice_model):
    run("model", "install", voice_model)
    whole = hub.body
    for hub.status, hub.body, cause in [
        (404, b"", "error 404"),
        (200, b"<html>Sign in to the guest network</html>", "ended after 41 of"),
        (200, whole[:-1] + b"!", "SHA-256 is wrong"),
        (200, whole + b"more", "SHA-256 is wrong"),
    ]:
        assert cause in error("model", "install")
    assert [file.read_bytes() == whole for file in home.folder.iterdir()] == [True]


def test_a_server_that_never_answers_is_given_up(hub, monkeypatch):
    hub.shutdown()
    monkeypatch.setattr(model_file, "SILENCE_SECONDS", 0.1)
    assert "could not be downloaded: timed out" in error("model", "install")


def test_a_file_that_is_not_the_model_is_refused_by_name():
    Path("page.onnx").write_text("version https://git-lfs.github.com/spec/v1")
    assert "page.onnx is cut short, damaged or not the voice model" in error("model", "install", "page.onnx")
    assert not data("model")["installed"]


@pytest.mark.slow
def test_a_copy_that_was_damaged_later_is_reported(voice_model):
    Path(data("model", "install", voice_model)["file"]).write_bytes(b"")
    assert "To replace it" in run("model", exit=Exit.ATTENTION).stdout


def test_missing_libraries_are_named_before_any_download(hub, monkeypatch):
    hub.status = 404
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "voicebooth[model]" in error("model", "install")
