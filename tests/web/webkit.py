"""A served screen in WebKitGTK, which is Safari's engine.

with webkit() as tablet_at:
    desk, table = tablet_at(desk_address), tablet_at(table_address)
    table.tap("Deal")
    table.expect("Seat 4 to act")
"""

import base64
import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest

from tests.web.served import PATIENCE_MS

_ARGUMENTS = ["--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"]
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_WATCH_FOR_ERRORS = """
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
"""
_BUTTONS = """[...document.querySelectorAll("#elements button:enabled")]"""
_IS_SETTLED = """cover.hidden && document.querySelector("#elements:not(.unsettled)")"""


@contextmanager
def webkit():
    """Gives a function that opens an address in a browser of its own. All are closed at the end."""
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKitGTK's driver and Xvfb are not both installed.")
    with ExitStack() as opened:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1400x24", "-nolisten", "tcp"]
        display = ":" + opened.enter_context(_running(screen, stdout=subprocess.PIPE)).stdout.readline().strip()
        yield lambda address: opened.enter_context(_tablet(browser, display, address))


@contextmanager
def _tablet(browser, display, address):
    """A driver takes one session, so each tablet has a driver, and a home folder for its downloads."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = {"DISPLAY": display, "HOME": home, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with _running(["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"], env=os.environ | settings, cwd=home):
            tablet = WebKitTablet(port, browser, Path(home))
            tablet.open(address)
            yield tablet
            assert tablet.evaluate("errors") == []


@contextmanager
def _running(command, stdout=subprocess.DEVNULL, **more):
    """It is ended along with all that it started."""
    with subprocess.Popen(
        command, stdout=stdout, stderr=subprocess.DEVNULL, text=True, start_new_session=True, **more
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def until(condition, describe=str):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)
    return found


class WebKitTablet:
    """Worked as `served.Tablet` is, by the names on its buttons. WebKitGTK's driver has a mouse, but no finger."""

    def __init__(self, port, browser, home):
        self._port, self._home, self._session = port, home, ""
        until(self._is_listening)
        options = {"binary": str(browser), "args": _ARGUMENTS}
        wanted = {"acceptInsecureCerts": True, "webkitgtk:browserOptions": options}
        self._session = "/" + self._ask("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        self._ask("/window/rect", {"width": 1180, "height": 860})

    def open(self, address):
        self._ask("/url", {"url": address})
        until(lambda: self._has_loaded(address))
        self.run(_WATCH_FOR_ERRORS)
        self.settle()

    def run(self, script, *arguments):
        return self._ask("/execute/sync", {"script": script, "args": arguments})

    def evaluate(self, expression, *arguments):
        return self.run(f"return {expression}", *arguments)

    def wait_for(self, expression, *arguments):
        return until(
            lambda: self.evaluate(expression, *arguments),
            lambda: f"Never {expression} for {arguments}, on {self.evaluate('document.body.innerText')!r}",
        )

    @property
    def caption(self):
        return self.evaluate("caption.textContent")

    def expect(self, text):
        """Wait until these words are anywhere on the page."""
        self.wait_for("document.body.innerText.includes(arguments[0])", text)

    def settle(self):
        """Wait until it is connected, and shows the result of all that it has sent."""
        self.wait_for(f"Boolean({_IS_SETTLED})")

    def names(self):
        self.settle()
        return self.evaluate(f"{_BUTTONS}.map((each) => each.textContent)")

    def tap(self, *names):
        for name in names:
            button = f"{_BUTTONS}.find((each) => each.textContent === arguments[0])"
            box = self.wait_for(f"{_IS_SETTLED} && {button}?.getBoundingClientRect().toJSON()", name)
            self.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

    def tap_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._ask("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": [move, *press]}]})

    def choose_file(self, path):
        """Answer the page's file chooser."""
        field = self._ask("/element", {"using": "css selector", "value": "#file"})[_ELEMENT]
        self._ask(f"/element/{field}/value", {"text": str(path)})

    def downloaded(self, pattern):
        return until(lambda: next((each for each in self._home.rglob(pattern) if each.stat().st_size), None))

    def screenshot(self, path):
        """Only the table's picture, because the driver's own screenshot never answers."""
        Path(path).write_bytes(base64.b64decode(self.evaluate("picture.toDataURL()").partition(",")[2]))

    def _is_listening(self):
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self._port)):
            return True

    def _has_loaded(self, address):
        """The driver may answer before the page has come, and a script that the new page interrupts fails."""
        with suppress(AssertionError):
            return self.evaluate("[location.href, document.readyState]") == [address, "complete"]

    def _ask(self, route, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE_MS / 1000)) as driver:
            method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
            driver.request(method, f"/session{self._session}{route}", content)
            response = driver.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value
