"""What a tablet in WebKit and one in Firefox have in common. Playwright drives neither as Debian builds them."""

import base64
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.web.served import PATIENCE_MS

_WATCH = """
  Object.assign(window, { errors: [], missed: 0 });
  new MutationObserver(() => (missed += toast.textContent.includes("not taken"))).observe(toast, { childList: true });
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
"""
_BUTTONS = """[...document.querySelectorAll("#elements button:enabled")]"""
_IS_SETTLED = """cover.hidden && document.querySelector("#elements:not(.unsettled)")"""


@contextmanager
def running(command, stdout=subprocess.DEVNULL, **more):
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
        time.sleep(0.02)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class ScriptedTablet:
    """Worked as `served.Tablet` is, by the names on its buttons.

    Each browser adds `go`, `run`, `tap_at` and `choose_file`.
    """

    def __init__(self, port, home):
        self._port, self._home = port, home
        until(self._is_listening)

    def open(self, address):
        self.go(address)
        until(lambda: self._has_loaded(address))
        self.run(_WATCH)
        self.settle()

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
        """Like a dealer, it taps again when it is told that a tap was not taken."""
        button = f"{_BUTTONS}.find((each) => each.textContent === arguments[0])"
        for name in names:
            box = self.wait_for(f"{_IS_SETTLED} && {button}?.getBoundingClientRect().toJSON()", name)
            self.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.settle()
            if self.run("try { return missed } finally { missed = 0 }"):
                self.tap(name)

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
