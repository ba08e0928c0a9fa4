"""Chromium for the console's tests, benchmark and screenshots."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright

from voicebooth_host.audio.files import Samples

PATIENCE_MS = 20_000
DESKTOP = {"width": 1280, "height": 860}
PHONE = {"width": 360, "height": 740}

# Stands in for the microphone alone: what `say` plays comes out of getUserMedia, in real time.
MICROPHONE = """
let air, context;
navigator.mediaDevices.getUserMedia = async () => {
  context ??= new AudioContext({ latencyHint: "playback" });
  air = context.createMediaStreamDestination();
  const silence = new ConstantSourceNode(context, { offset: 0 });
  silence.connect(air);
  silence.start();
  return air.stream;
};
window.say = (samples) => {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: 16000 });
  buffer.copyToChannel(Float32Array.from(samples), 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(air);
  source.start();
};
"""


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])


@contextmanager
def visit(browser: Browser, url: str, **options: Any) -> Iterator[Page]:
    """A page that must meet no script error, break no content policy and ask nothing of another server."""
    origin = url.partition("/#")[0]
    options.setdefault("viewport", DESKTOP)
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(MICROPHONE)
        page = context.new_page()
        errors, lines, addresses = [], [], []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: lines.append(line.text))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto(url)
        yield page
    assert errors == []
    assert [line for line in lines if "Content Security Policy" in line] == []
    assert [address for address in addresses if origin not in address] == []


def say(page: Page, samples: Samples) -> None:
    """Returns as it starts to play."""
    page.evaluate("(text) => say(JSON.parse(text))", str(samples.astype(float).round(5).tolist()))


def click(page: Page, name: str) -> None:
    """The button or link of that name, in the dialog if one is open."""
    dialog = page.locator("dialog[open]")
    scope = dialog if dialog.count() else page
    scope.get_by_role("button", name=name, exact=True).or_(
        scope.get_by_role("link", name=name, exact=True)
    ).first.click()


def go(page: Page, name: str, heading: str = "") -> None:
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", name=heading or name, level=1)).to_be_visible()
