"""The command line. Each command is imported only when it is used, so `deal` never pays for Kivy or OpenCV."""

import gc
import io
import os
import sys

import click

from dealerassist.cli.app import app
from dealerassist.poker.refusals import Refusal

__all__ = ["main"]


def main() -> None:
    """Run the command in `sys.argv`. Bad input ends in one line on standard error."""
    # At the usual 700 objects, garbage is searched for hundreds of times in starting, and several times in a tap.
    gc.set_threshold(10_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Suit signs must survive a console or a pipe that is not set up for them.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        # The classic console would print the escape codes of a QR code's colours, rather than obey them.
        colorama.just_fix_windows_console()
    try:
        sys.exit(app.main(prog_name="dealerassist", standalone_mode=False))
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except Refusal as refusal:
        _fail(str(refusal), 1)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        # Whoever was reading has gone. Python would otherwise complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _fail(cause: str, status: int) -> None:
    print("dealerassist:", " ".join(cause.split()), file=sys.stderr)
    sys.exit(status)
