"""A served screen in Firefox: all that the test of WebKit does, and the time from a tap to its painted frame.

python -m tests.benchmarks.firefox [TAPS]

It needs Debian's firefox-esr, and somewhere to play sound. With no sound card, PulseAudio's null sink will do.
"""

import asyncio
import json
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import cycle, islice
from pathlib import Path

import aiohttp

from tests.benchmarks.served import HAND, STOPWATCH, TABLE, report
from tests.web.scripted import ScriptedTablet, free_port, running
from tests.web.served import Served, deal
from tests.web.test_webkit import SHORT_STACKS, use_everything

PREFERENCES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "browser.download.folderList": 2,
}


class FirefoxTablet(ScriptedTablet):
    """It speaks WebDriver BiDi, and has a finger."""

    def __init__(self, opened):
        home, port = Path(opened.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))), free_port()
        preferences = PREFERENCES | {"browser.download.dir": str(home)}
        (home / "user.js").write_text(
            "".join(f"user_pref({json.dumps(each)[1:-1]});\n" for each in preferences.items())
        )
        opened.enter_context(
            running(["firefox-esr", "--headless", "--profile", home, f"--remote-debugging-port={port}"])
        )
        super().__init__(port, home)
        self._wait = opened.enter_context(asyncio.Runner()).run
        session = self._wait(self._connect())
        opened.callback(lambda: self._wait(session.close()))
        print("Firefox", self._ask("session.new", capabilities={})["capabilities"]["browserVersion"])
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        shape = {"viewport": {"width": 1180, "height": 820}, "devicePixelRatio": 2}
        self._ask("browsingContext.setViewport", context=self._tab, **shape)

    def go(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def run(self, script, *arguments):
        called = f"(async function () {{ {script} }})(...{json.dumps(arguments)})"
        return json.loads(self._value_of(f"{called}.then((value) => JSON.stringify(value ?? null))")["value"])

    def tap_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": [move, *press]}
        self._ask("input.performActions", context=self._tab, actions=[finger])

    def choose_file(self, path):
        field = {"sharedId": self._value_of("document.getElementById('file')")["sharedId"]}
        self._ask("input.setFiles", context=self._tab, element=field, files=[str(path)])

    def _value_of(self, expression):
        answer = self._ask("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True)
        assert answer["type"] == "success", answer
        return answer["result"]

    async def _connect(self):
        session = aiohttp.ClientSession()
        self._socket = await session.ws_connect(f"ws://127.0.0.1:{self._port}/session", max_msg_size=0)
        return session

    def _ask(self, method, **params):
        self._wait(self._socket.send_json({"id": 1, "method": method, "params": params}))
        answer = self._wait(self._socket.receive_json())
        assert answer["type"] == "success", answer
        return answer["result"]


def main(taps=42):
    with ExitStack() as opened:
        folder, tablet = Path(opened.enter_context(tempfile.TemporaryDirectory())), FirefoxTablet(opened)
        deal(folder / "timed", TABLE)
        with closing(Served(folder / "timed")) as served:
            tablet.open(served.address)
            tablet.tap("Repeat")
            time.sleep(3)
            tablet.evaluate(f"({STOPWATCH})()")
            for label in islice(cycle(HAND), taps):
                tablet.tap(label)
                time.sleep(0.6)
            report(
                "{}x{} on loopback".format(*tablet.evaluate("[picture.width, picture.height]")),
                tablet.evaluate("times"),
            )
        deal(folder / "used", SHORT_STACKS)
        with closing(Served(folder / "used", "--mic", "tablet")) as served:
            tablet.open(served.address)
            use_everything(tablet, folder)
            assert tablet.evaluate("errors") == []
        print("It dealt a hand, spoke, lent the camera and the microphone, and took a file each way.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
