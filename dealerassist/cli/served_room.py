"""`serve --tables N`. Kivy has one window to a process, so the desk and each table is a `serve` of its own."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

import click
import msgspec

from dealerassist.cli.console import take_standard_input, warn
from dealerassist.cli.options import BROKER_VARIABLE, ROOM_VARIABLE
from dealerassist.storage.folders import TABLES
from dealerassist.ui.options import Launch
from dealerassist.voice.child import is_bundled
from dealerassist.web.address import Listen

if TYPE_CHECKING:
    from dealerassist.evening.room import Room

DESK, SUPERVISED = "desk", "--supervised"
MOST_SERVED = 30

_PROGRAM = [sys.executable] if is_bundled() else [sys.executable, "-P", "-m", "dealerassist"]
# In seconds.
_BEFORE_RESTARTING, _TO_CLOSE = 1, 20


class Addresses(msgspec.Struct, frozen=True):
    screens: dict[str, str]
    display: str | None
    join: str = ""
    # The first screen's, on this machine's other networks.
    others: Sequence[str] = ()


def run(launch: Launch, listen: Listen, tables: int, show: Callable[[Addresses], object]) -> None:
    """Runs until it is stopped. `show` is given the addresses once all are ready, and again if any changes."""
    from dealerassist.web.wall import BROKER_PORT

    if launch.room or launch.demo or launch.screenshot or launch.data is None:
        raise click.UsageError("--tables cannot be used with --room, --demo or --screenshot.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    news: SimpleQueue[tuple[_Screen, Addresses | None]] = SimpleQueue()
    known: dict[str, Addresses] = {}
    with ExitStack() as opened:

        def start(name: str, data: Path, place: Listen, flags: Sequence[str], secrets: Mapping[str, str]) -> _Screen:
            flags = [*flags, "--data", str(data), "--listen", str(place), *["--mute"] * launch.mute]
            return opened.enter_context(closing(_Screen(name, flags, secrets, news)))

        broker = {BROKER_VARIABLE: str(launch.venue.broker)} if launch.venue and launch.venue.broker else {}
        desk = start(DESK, launch.data, listen.beside(0), ["--desk"], broker)
        while True:
            with suppress(Empty):
                # With no time limit, Windows would not let Ctrl+C in.
                screen, addresses = news.get(timeout=1)
                if addresses is None and screen.name not in known:
                    # It has said why, and starting it again would end the same way.
                    sys.exit(1)
                if addresses is None:
                    whose = "The desk's" if screen is desk else f"Table {screen.name}'s"
                    warn(f"{whose} screen stopped. Starting it again.")
                    time.sleep(_BEFORE_RESTARTING)
                    screen.start()
                    continue
                for table in () if known else range(1, tables + 1):
                    flags = ["--table", str(table), *(_device_flags(launch) if table == 1 else ())]
                    data, place = launch.data / TABLES / str(table), listen.beside(BROKER_PORT + table)
                    start(str(table), data, place, flags, {ROOM_VARIABLE: addresses.join})
                was, known[screen.name] = known.get(screen.name), addresses
                if len(known) > tables:
                    screens = {
                        name: next(iter(known[name].screens.values()))
                        for name in (*map(str, range(1, tables + 1)), DESK)
                    }
                    desk.tell(screens)
                    if addresses != was:
                        show(Addresses(screens, known[DESK].display))


def follow_supervisor(room: "Room", stop: Callable[[], object]) -> None:
    """In a screen's own process: learn the other screens' addresses, and stop if the supervisor has gone."""

    lines = take_standard_input()

    def listen() -> None:
        for line in lines:
            room.screens = {name: at for name, at in msgspec.json.decode(line).items() if name != DESK}
        stop()

    threading.Thread(target=listen, name="supervisor", daemon=True).start()


def _device_flags(launch: Launch) -> Iterator[str]:
    """Devices that are named belong to table 1. The other tables choose theirs from the menu."""
    for name in ("shoe", "protocol", "camera", "mic"):
        if (value := getattr(launch, name)) is not None:
            yield f"--{name}={value}"
    yield from (f"--deck={deck}" for deck in launch.decks)


class _Screen:
    """One process. Each line of its addresses goes to `news`, and then None when it has ended."""

    def __init__(
        self,
        name: str,
        flags: Sequence[str],
        secrets: Mapping[str, str],
        news: "SimpleQueue[tuple[_Screen, Addresses | None]]",
    ) -> None:
        self.name, self._news = name, news
        self._command, self._environment = [*_PROGRAM, "serve", "--json", SUPERVISED, *flags], {**os.environ, **secrets}
        self.start()

    def start(self) -> None:
        self._process = subprocess.Popen(
            self._command, env=self._environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        threading.Thread(target=self._watch, args=(self._process,), daemon=True).start()

    def tell(self, screens: Mapping[str, str]) -> None:
        with suppress(OSError, ValueError):
            if self._process.stdin:
                self._process.stdin.write(msgspec.json.encode(screens) + b"\n")

    def close(self) -> None:
        """The end of its input lets it close in good order, on Windows too."""
        if self._process.stdin:
            self._process.stdin.close()
        try:
            self._process.wait(_TO_CLOSE)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        with process:
            for line in process.stdout or ():
                with suppress(msgspec.DecodeError):
                    self._news.put((self, msgspec.json.decode(line, type=Addresses)))
        self._news.put((self, None))
