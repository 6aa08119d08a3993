"""Keeps a laptop's screens running. Kivy has one window to a process, so each table is a `serve` of its own.

Each process prints its `Status` whenever that changes. The first one, which is the app's window or a served desk, says
how many tables it wants, and is told of their screens and their hands. It has the wall, so phones never reach a table.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

import msgspec

from dealerassist.cli.console import take_standard_input, warn
from dealerassist.cli.options import ROOM_VARIABLE, SUPERVISED
from dealerassist.storage.folders import TABLES
from dealerassist.view.tablets import Arrival, Screen, hand_address
from dealerassist.voice.child import is_bundled
from dealerassist.web.address import BROKER_PORT, Listen

if TYPE_CHECKING:
    from dealerassist.evening.room import Room

DESK = "desk"

_PROGRAM = [sys.executable] if is_bundled() else [sys.executable, "-P", "-m", "dealerassist"]
# In seconds.
_BEFORE_RESTARTING, _TO_CLOSE = 1, 20
# A process that stops this often within a minute is not started again.
_MOST_STOPS = 5


class Status(msgspec.Struct, frozen=True):
    # A table's number, or the desk.
    name: str
    screen: Screen | None
    display: str | None = None
    # A desk's.
    join: str = ""
    tables: int = 0
    # A served table's: the markup of its players' view.
    hand: dict[str, str] = {}

    @classmethod
    def of(cls, room: "Room", hand: dict[str, str]) -> "Status":
        name = DESK if room.desk else str(room.table.link.number if room.table else 1)
        join = str(room.desk.link.join) if room.desk else ""
        return cls(name, room.own_screen, room.display or None, join, room.served_tables, hand)


class _Briefing(msgspec.Struct, frozen=True):
    """What a process is told of the others. The desk gets the first two, and each table the last."""

    screens: dict[int, Screen] = {}
    hands: dict[int, dict[str, str]] = {}
    players_view: str = ""


class Supervisor:
    def __init__(self, data: Path, listen: Listen, table_flags: Callable[[int], Sequence[str]]) -> None:
        self._data, self._listen, self._table_flags = data, listen, table_flags
        self._news: SimpleQueue[tuple[_ScreenProcess, Status | None]] = SimpleQueue()
        self._tables: dict[int, _ScreenProcess] = {}

    def run(
        self,
        arguments: Sequence[str],
        *,
        once: Sequence[str] = (),
        secrets: Mapping[str, str] = {},
        show: Callable[[Sequence[Status]], object] | None = None,
    ) -> int:
        """Runs the first process with these arguments, and gives the exit status. `once` is left off at a restart.

        `show` is given every status whenever all are ready. Without it there is a window, and closing that ends it all.
        """
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        first, has_shown = _ScreenProcess("The app", arguments, secrets, self._news), False
        first.start(*once)
        try:
            while True:
                process, status = self._next_news()
                if status:
                    process.status = status
                elif process is first and process.exit_status == 0 and not show:
                    return 0
                elif not process.restart() and (process is first or (show and not has_shown)):
                    return process.exit_status or 1
                if first.status:
                    self._follow(first.status)
                    self._brief(first, first.status)
                statuses = [each.status for each in (*self._tables.values(), first) if not each.is_over]
                if show and all(statuses):
                    has_shown = True
                    show([*filter(None, statuses)])
        finally:
            for step in (_ScreenProcess.stop, _ScreenProcess.wait):
                for process in self._tables.values():
                    step(process)
            # The tables' last reports are for the desk.
            first.stop()
            first.wait()

    def _next_news(self) -> "tuple[_ScreenProcess, Status | None]":
        while True:
            # With no time limit, Windows would not let Ctrl+C in.
            with suppress(Empty):
                return self._news.get(timeout=1)

    def _follow(self, desk: Status) -> None:
        for number, table in list(self._tables.items()):
            if number > desk.tables:
                table.stop()
            # One that is added again waits until the old process has let go of its data.
            if table.is_stopping and table.is_over:
                del self._tables[number]
        for number in sorted({*range(1, desk.tables + 1)} - {*self._tables}):
            place = self._listen.beside(BROKER_PORT + number)
            place = place if place.is_free else place._replace(port=0).beside(0)
            flags = ["--table", str(number), "--data", str(self._data / TABLES / str(number)), "--listen", str(place)]
            arguments = ["serve", *flags, *self._table_flags(number)]
            self._tables[number] = _ScreenProcess(f"Table {number}", arguments, {ROOM_VARIABLE: desk.join}, self._news)
            self._tables[number].start()
        self._tables = dict(sorted(self._tables.items()))

    def _brief(self, first: "_ScreenProcess", desk: Status) -> None:
        tables = {number: self._tables[number] for number in range(1, desk.tables + 1)}
        hands = {number: each.status.hand for number, each in tables.items() if each.status}
        first.tell(_Briefing({number: each.screen for number, each in tables.items()}, hands))
        for number, table in tables.items():
            table.tell(_Briefing(players_view=hand_address(desk.display or "", number)))


def follow_supervisor(room: "Room", stop: Callable[[], object], *, is_served_table: bool) -> None:
    """In a screen's own process: learn of the others, and stop if the supervisor has gone."""
    lines = take_standard_input()

    def listen() -> None:
        for line in lines:
            told = msgspec.json.decode(line, type=_Briefing)
            room.screens, room.hands = told.screens, told.hands
            if is_served_table:
                room.players_view = told.players_view
        stop()

    room.can_serve_tables = True
    threading.Thread(target=listen, name="supervisor", daemon=True).start()


class _ScreenProcess:
    """Each of its statuses goes to `news`, and then None when it has ended."""

    def __init__(
        self,
        title: str,
        arguments: Sequence[str],
        secrets: Mapping[str, str],
        news: "SimpleQueue[tuple[_ScreenProcess, Status | None]]",
    ) -> None:
        self._title, self._news = title, news
        self._command, self._environment = [*_PROGRAM, *arguments, SUPERVISED], {**os.environ, **secrets}
        self._stopped_at: list[float] = []
        self.status: Status | None = None
        self.is_stopping = self.is_over = False

    @property
    def exit_status(self) -> int:
        return self._process.returncode

    @property
    def screen(self) -> Screen:
        if self.status and self.status.screen and not self.is_stopping:
            return self.status.screen
        return Screen(arrival=Arrival.FAILED if self.is_over else Arrival.STARTING)

    def start(self, *more: str) -> None:
        self._told: _Briefing | None = None
        self._process = subprocess.Popen(
            [*self._command, *more], env=self._environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        threading.Thread(target=self._watch, args=(self._process,), daemon=True).start()

    def restart(self) -> bool:
        """One that never got going has said why, and starting it again would end the same way."""
        now = time.monotonic()
        self._stopped_at = [now, *(each for each in self._stopped_at if now - each < 60)]
        self.is_over = self.is_stopping or self.status is None or len(self._stopped_at) >= _MOST_STOPS
        self.status = None
        if not self.is_over:
            warn(f"{self._title} stopped. Starting it again.")
            time.sleep(_BEFORE_RESTARTING)
            self.start()
        return not self.is_over

    def tell(self, briefing: _Briefing) -> None:
        with suppress(OSError, ValueError):
            if self._process.stdin and briefing != self._told:
                self._told = briefing
                self._process.stdin.write(msgspec.json.encode(briefing) + b"\n")

    def stop(self) -> None:
        """The end of its input lets it close in good order, on Windows too."""
        self.is_stopping = True
        if self._process.stdin:
            self._process.stdin.close()

    def wait(self) -> None:
        try:
            self._process.wait(_TO_CLOSE)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        with process:
            for line in process.stdout or ():
                with suppress(msgspec.DecodeError):
                    self._news.put((self, msgspec.json.decode(line, type=Status)))
        self._news.put((self, None))
