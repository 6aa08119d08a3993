"""Reads commands one a line while news arrives from other threads. `deal` and `desk` both run on it."""

import io
import json
import os
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from queue import Empty, Queue

import click

from dealerassist.commands.words import LONGEST_LINE
from dealerassist.storage import text

_END, _WAKE = None, ""
_TICK = 0.25
# A file's encoding is judged by this many bytes.
_SAMPLE = 1_000_000

file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True), default="-")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each command.")


class Console:
    def __init__(self, file: str) -> None:
        """`-` is standard input."""
        try:
            self._stream = io.BufferedReader(take_standard_input() if file == "-" else io.FileIO(file), _SAMPLE)
        except OSError as error:
            raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from error
        if file != "-" and Path(file).is_file() and _is_binary(self._stream.peek()):
            self._stream.close()
            raise click.ClickException(f"Cannot read {file}: it is not a text file.")
        self._lines: Queue[str | None] = Queue()
        # Keeps a long file from being read far ahead of the table.
        self._room = threading.Semaphore(1000)
        self._noted: set[str] = set()

    def __iter__(self) -> Iterator[str]:
        """Each line. An empty one comes first, at each `wake`, and four times a second while nothing is typed."""
        threading.Thread(target=self._read, args=(self._stream,), daemon=True).start()
        line: str | None = _WAKE
        while line is not _END:
            if line:
                self._room.release()
            yield line or _WAKE
            try:
                line = self._lines.get(timeout=_TICK)
            except Empty:
                line = _WAKE

    def wake(self) -> None:
        """Safe on any thread."""
        self._lines.put(_WAKE)

    def note(self, notes: Iterable[str]) -> None:
        """Give all that holds now. Each is printed on standard error once, when it arises."""
        noted, self._noted = self._noted, set(notes) - {""}
        for note in sorted(self._noted - noted):
            warn(note)

    def _read(self, stream: io.BufferedReader) -> None:
        most = LONGEST_LINE + 2
        try:
            with text.reader(stream) as lines:
                while self._room.acquire() and (line := lines.readline(most)):
                    self._lines.put(line)
                    while len(line) == most and not line.endswith("\n"):
                        line = lines.readline(most)
        except (OSError, UnicodeError) as error:
            warn(f"dealerassist: Cannot read the commands: {error}.")
        finally:
            self._lines.put(_END)


def take_standard_input() -> io.FileIO:
    """For a thread to wait on, even as Python exits. The rest of the process is left with an empty input.

    On Windows, loading NumPy examines standard input, and so would hang for as long as the thread waits.
    """
    taken = os.dup(sys.stdin.fileno())
    with io.FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    # For a Windows console, `open` gives a stream of UTF-8, whatever the code page.
    return open(taken, "rb", buffering=0, closefd=False)


def print_json(fields: Mapping[str, object]) -> None:
    print(json.dumps(fields), flush=True)


def warn(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def _is_binary(start: bytes) -> bool:
    """A stray control character spoils only its own line, so it takes many."""
    letters = text.decode(start)
    controls = sum(letter < " " and not letter.isspace() for letter in letters)
    return controls > max(3, len(letters) // 20)
