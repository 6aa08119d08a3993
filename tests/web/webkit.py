"""A served screen in WebKitGTK, which is Safari's engine.

with webkit() as tablet_at:
    desk, table = tablet_at(desk_address), tablet_at(table_address)
    table.tap("Deal")
    table.expect("Seat 4 to act")
"""

import http.client
import json
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from tests.web.scripted import ScriptedTablet, free_port, running
from tests.web.served import PATIENCE_MS

_ARGUMENTS = ["--automation", "--enable-media-stream=true", "--enable-mock-capture-devices=true"]
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


@contextmanager
def webkit():
    """Gives a function that opens an address in a browser of its own. All are closed at the end."""
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKitGTK's driver and Xvfb are not both installed.")
    with ExitStack() as opened:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1400x24", "-nolisten", "tcp"]
        display = ":" + opened.enter_context(running(screen, stdout=subprocess.PIPE)).stdout.readline().strip()
        yield lambda address: opened.enter_context(_tablet(browser, display, address))


@contextmanager
def _tablet(browser, display, address):
    """A driver takes one session, so each tablet has a driver, and a home folder for its downloads."""
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = {"DISPLAY": display, "HOME": home, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with running(["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"], env=os.environ | settings, cwd=home):
            tablet = WebKitTablet(port, browser, Path(home))
            tablet.open(address)
            yield tablet
            assert tablet.evaluate("errors") == []


class WebKitTablet(ScriptedTablet):
    """WebKitGTK's driver has a mouse, but no finger."""

    def __init__(self, port, browser, home):
        super().__init__(port, home)
        self._session = ""
        options = {"binary": str(browser), "args": _ARGUMENTS}
        wanted = {"acceptInsecureCerts": True, "webkitgtk:browserOptions": options}
        self._session = "/" + self._ask("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        self._ask("/window/rect", {"width": 1180, "height": 860})

    def go(self, address):
        self._ask("/url", {"url": address})

    def run(self, script, *arguments):
        return self._ask("/execute/sync", {"script": script, "args": arguments})

    def tap_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._ask("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": [move, *press]}]})

    def choose_file(self, path):
        """Answer the page's file chooser."""
        field = self._ask("/element", {"using": "css selector", "value": "#file"})[_ELEMENT]
        self._ask(f"/element/{field}/value", {"text": str(path)})

    def _ask(self, route, body=None):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, timeout=2 * PATIENCE_MS / 1000)) as driver:
            method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
            driver.request(method, f"/session{self._session}{route}", content)
            response = driver.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value
