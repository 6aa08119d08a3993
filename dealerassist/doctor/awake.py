"""Keeps the screen on while the app runs: a hand can go minutes without a touch."""

import contextlib
import ctypes
import subprocess
import sys

# Each holds its lock while `cat` runs, and `cat` ends with our pipe. So even a crash lets the tablet sleep again.
_INHIBITOR = (
    ("caffeinate", "-d", "-i", "cat")
    if sys.platform == "darwin"
    else ("systemd-inhibit", "--what=idle", "--who=dealerassist", "--why=Dealing", "cat")
)
_ES_CONTINUOUS, _ES_SYSTEM_AND_DISPLAY_REQUIRED = 0x80000000, 0x3


class StayAwake:
    """Start and close it on the main thread. Where the system offers no way to ask, it does nothing."""

    def __init__(self) -> None:
        self._inhibitor: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetThreadExecutionState(_ES_CONTINUOUS | _ES_SYSTEM_AND_DISPLAY_REQUIRED)
        else:
            with contextlib.suppress(OSError):
                quiet = subprocess.DEVNULL
                self._inhibitor = subprocess.Popen(_INHIBITOR, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)

    def close(self) -> None:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetThreadExecutionState(_ES_CONTINUOUS)
        elif self._inhibitor:
            with self._inhibitor:
                self._inhibitor.terminate()
            self._inhibitor = None
