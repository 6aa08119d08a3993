"""The options that the app and `deal` share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_TABLE_OPTIONS = (
    click.option(
        "--data", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Where the evening is stored."
    ),
    click.option("--shoe", metavar="PORT", help="The RFID reader's serial port, or any pyserial URL."),
    click.option("--protocol", metavar="NAME", help="The reader's protocol. It is found if not named."),
    click.option(
        "--deck", "decks", type=_FILE, multiple=True, help="A CSV file with the columns uid,card. May be repeated."
    ),
    click.option("--camera", metavar="INDEX|FILE|URL", help="A camera's number, a video or picture, or a stream."),
)


def table_options(command: Command) -> Command:
    return reduce(lambda decorated, option: option(decorated), reversed(_TABLE_OPTIONS), command)
