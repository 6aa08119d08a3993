"""A served screen in a real browser. `tests/web/conftest.py` makes fixtures of these."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

IPAD = {"viewport": {"width": 1024, "height": 768}, "device_scale_factor": 2, "has_touch": True}
SMALL_ANDROID = {"viewport": {"width": 962, "height": 601}, "device_scale_factor": 1.33, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

_COMMAND = [sys.executable, "-c", "from dealerassist.cli import main; main()"]
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Long enough for a machine that is busy with other tests. Nothing waits this long unless it is about to fail.
PATIENCE_MS = 60_000

# A script with which the page's microphone hears a faint hiss, and whatever is given to `say`.
ROOM = """
  const room = new AudioContext({ sampleRate: 16000 });
  const microphone = room.createMediaStreamDestination();
  const play = (samples, loop) => {
    const buffer = room.createBuffer(1, samples.length, room.sampleRate);
    buffer.copyToChannel(new Float32Array(samples), 0);
    const source = new AudioBufferSourceNode(room, { buffer, loop });
    source.connect(microphone);
    source.start();
  };
  play(Array.from({ length: room.sampleRate }, () => (Math.random() - 0.5) / 500), true);
  window.say = (samples) => play(samples, false);
  navigator.mediaDevices.getUserMedia = async () => microphone.stream.clone();
"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(*flags):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])
        yield browser
        browser.close()


def deal(data, script):
    """Run table commands, separated by semicolons, on stored data. Gives the state after the last."""
    done = subprocess.run(
        [*_COMMAND, "deal", "--json", "--data", data], input=script.replace(";", "\n"), capture_output=True, text=True
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert replies, done.stderr
    assert [reply["error"] for reply in replies if reply["error"]] == []
    return replies[-1]


class Served:
    """A `dealerassist serve` process on a loopback port. `line` is its JSON, and `address` its first screen."""

    def __init__(self, data, *options, port=0, program=_COMMAND, cwd=None):
        command = [*program, "serve", "--json", "--listen", f"127.0.0.1:{port}", "--data", data, *options]
        environment = {**os.environ, "SDL_AUDIODRIVER": "dummy"}
        self.data = data
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, cwd=cwd)
        self.line = json.loads(self.process.stdout.readline())
        self.address = self.line["screens"]["1"]
        self.port = int(self.address.split("/")[2].rpartition(":")[2])

    def close(self):
        self.process.terminate()
        self.process.communicate(timeout=30)


class Tablet:
    """One browser page, worked as a dealer would: by the names on its buttons."""

    def __init__(self, browser, address, device=SMALL_ANDROID, script="", **more):
        """`script` runs ahead of the page's own."""
        self._context = browser.new_context(**device, **more)
        self._context.add_init_script(script or ";")
        self._context.set_default_timeout(PATIENCE_MS)
        self._touches = device.get("has_touch")
        self.page = self._context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.caption, self.cover = self.page.get_by_role("status"), self.page.locator("#cover")
        self.page.goto(address)
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            try:
                (self.button(name).tap if self._touches else self.button(name).click)()
            except Error as error:
                raise AssertionError(f"Could not tap {name!r} among {self.names()}") from error
        self.settle()

    def settle(self):
        """Wait until it is connected, and shows the result of all that it has sent."""
        expect(self.cover).to_be_hidden()
        self.page.wait_for_selector("#elements:not(.unsettled)")

    def names(self):
        self.settle()
        return self.page.locator("#elements button:enabled").all_text_contents()

    def close(self):
        self._context.close()
        assert not self.errors
