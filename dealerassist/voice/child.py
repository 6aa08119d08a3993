"""The voice's child processes: each answers a line with a line, and is replaced if it hangs or dies."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen
from typing import IO, Any

PROGRAM_FLAG = "--voice-program"

_START_SECONDS = 20.0
_REST_SECONDS = 15.0
_NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)

_MEMORY = Path("/dev/shm")


class VoiceError(Exception):
    """Why a sentence could not be rendered or played, in a few words."""


def own_program(name: str) -> list[str]:
    """The command for a module of `programs`. A bundle has no Python to run it, so its launcher takes a flag."""
    module = f"{__package__}.programs.{name}"
    return [sys.executable, PROGRAM_FLAG, module] if is_bundled() else [sys.executable, "-P", "-m", module]


def is_bundled() -> bool:
    return hasattr(sys, "frozen")


def run(command: Sequence[str], environment: Mapping[str, str], stop: threading.Event) -> None:
    """Run a program to its end, unless `stop` is set first. If it fails, the `VoiceError` holds its first line."""
    with _start(command, DEVNULL, **environment) as process:
        while not stop.is_set():
            with contextlib.suppress(subprocess.TimeoutExpired):
                words = process.communicate(timeout=0.2)[0].decode(errors="replace").strip()
                if process.returncode:
                    raise VoiceError(words.partition("\n")[0].strip()[:120] or "it stopped")
                return
        process.kill()
    raise VoiceError("it was cancelled")


class Child:
    """Starts when first asked. One thread asks; any thread may close."""

    def __init__(self, command: Sequence[str], *, timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._lock = threading.Lock()
        self._process: _Process | None = None
        self._closed = False
        self._failures = 0
        self._last_failure = ""
        self._resting_until = 0.0

    def call(self, method: str, **arguments: object) -> Any:
        """Call a method in one of our own programs."""
        return self.ask(json.dumps([method, arguments]), _read_reply)["value"]

    def ask(self, request: str, read: Callable[[str], Any]) -> Any:
        """Send a line, and return the first thing other than None that `read` makes of the lines that come back."""
        if time.monotonic() < self._resting_until:
            raise VoiceError(self._last_failure)
        try:
            timeout = self._timeout + (0 if self._process else _START_SECONDS)
            answer = self._running().ask(request, read, timeout)
        except (OSError, VoiceError) as error:
            self._give_up(str(error))
            raise VoiceError(self._last_failure) from error
        self._failures = 0
        return answer

    def reset(self) -> None:
        """End the process. The next request starts a fresh one at once."""
        self._resting_until = 0.0
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.end()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self.reset()

    def _running(self) -> "_Process":
        with self._lock:
            if self._closed:
                raise VoiceError("it was closed")
            self._process = self._process or _Process(self._command)
            return self._process

    def _give_up(self, reason: str) -> None:
        self.reset()
        self._last_failure = reason
        self._failures += 1
        # One failure may be chance. After two, starting a process for every sentence would only slow the screen.
        if self._failures >= 2:
            self._resting_until = time.monotonic() + _REST_SECONDS


class _Process:
    def __init__(self, command: Sequence[str]) -> None:
        self._popen = _start(command, PIPE)
        assert self._popen.stdin
        self._requests = self._popen.stdin
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        # Windows cannot wait on a pipe with a time-out, so a thread does the reading.
        self._reader = threading.Thread(target=self._read, args=[self._popen.stdout], name="voice-pipe", daemon=True)
        self._reader.start()

    def ask(self, request: str, read: Callable[[str], Any], timeout: float) -> Any:
        deadline = time.monotonic() + timeout
        # If it has died, its last line says more than the broken pipe does.
        with contextlib.suppress(OSError, ValueError):
            self._requests.write(request.encode() + b"\n")
        last_words = ""
        try:
            while (line := self._lines.get(timeout=max(0, deadline - time.monotonic()))) is not None:
                if (answer := read(line)) is not None:
                    return answer
                last_words = line[:120] or last_words
        except queue.Empty:
            raise VoiceError("it stopped answering") from None
        raise VoiceError(last_words or "it stopped")

    def end(self) -> None:
        self._popen.kill()
        self._popen.wait()
        self._requests.close()
        self._reader.join(timeout=1)

    def _read(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                self._lines.put(line.decode(errors="replace").strip())
        self._lines.put(None)


def _start(command: Sequence[str], stdin: int, **variables: str) -> Popen[bytes]:
    # Piper reads names from a pipe, which Windows would otherwise take to be in its own code page.
    env = {**os.environ, "PYTHONUTF8": "1", **variables}
    # A Linux bundle puts its own libraries first on the search path, and they would break another program.
    if is_bundled() and command[0] != sys.executable:
        env["LD_LIBRARY_PATH"] = env.get("LD_LIBRARY_PATH_ORIG", "")
    return Popen(command, bufsize=0, stdin=stdin, stdout=PIPE, stderr=STDOUT, env=env, creationflags=_NO_CONSOLE)


def _read_reply(line: str) -> dict[str, Any] | None:
    # Sound drivers chatter on standard error, which shares the pipe.
    start = max(line.find('{"value":'), line.find('{"error":'))
    if start < 0:
        return None
    try:
        reply: dict[str, Any] = json.loads(line[start:])
    except ValueError:
        raise VoiceError("its answer was garbled") from None
    if "error" in reply:
        raise VoiceError(reply["error"][:120])
    return reply


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """In memory where the system allows, so that a full disk does not silence the table."""
    parent = _MEMORY if os.access(_MEMORY, os.W_OK) else None
    return tempfile.TemporaryDirectory(prefix="dealerassist-", dir=parent, ignore_cleanup_errors=True)
