"""The options that the app, `serve` and `deal` share."""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from dealerassist.poker.refusals import Refusal
from dealerassist.room.join import BrokerAddress
from dealerassist.storage.journal import StoredEvening
from dealerassist.web.address import Listen

Command = TypeVar("Command", bound=Callable[..., Any])

# A command line can be read by anyone on the machine, and these hold secrets.
ROOM_VARIABLE, BROKER_VARIABLE = "DEALERASSIST_ROOM", "DEALERASSIST_BROKER"
SUPERVISED = "--supervised"

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_WINDOW_SIDES = range(320, 7681)


def _window(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    size = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text.strip())
    if not size or not all(int(side) in _WINDOW_SIDES for side in size.groups()):
        raise click.BadParameter(f"give a size like 1280x800, from {_WINDOW_SIDES[0]} to {_WINDOW_SIDES[-1]} a side.")
    return int(size[1]), int(size[2])


broker_option = click.option(
    "--broker",
    type=BrokerAddress.parse,
    metavar="URL",
    envvar=BROKER_VARIABLE,
    help="For a desk: the club's own MQTT broker, as mqtt://[USER:PASSWORD@]HOST:PORT.",
)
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
    click.option("--mic", metavar="NAME|FILE", help="Listen to the dealer: a microphone, 'default', or a recording."),
    click.option(
        "--room", metavar="JOIN", envvar=ROOM_VARIABLE, help="Join a room: the desk's join address, or its short code."
    ),
    click.option("--table", type=int, metavar="N", help="This table's number in the room."),
)
_SCREEN_OPTIONS = (
    click.option("--demo", is_flag=True, help="A guided practice hand that needs no hardware and stores nothing."),
    click.option("--desk", is_flag=True, help="Be the desk of a room of several tables."),
    broker_option,
    click.option("--mute", is_flag=True, help="Start with the voice off."),
    click.option("--window", metavar="WxH", callback=_window, help="Open in a window of this size."),
    click.option("--fullscreen/--no-fullscreen", default=None, help="Full screen is the default without --window."),
    click.option(
        "--screenshot", type=click.Path(dir_okay=False, path_type=Path), help="Save the screen as a PNG, and exit."
    ),
    click.option(
        "--listen",
        type=Listen.parse,
        default="0.0.0.0:8443",
        show_default=True,
        metavar="HOST:PORT",
        help="Where the screen is served to a tablet.",
    ),
    click.option(SUPERVISED, is_flag=True, hidden=True),
)


def table_options(command: Command) -> Command:
    return reduce(lambda decorated, option: option(decorated), reversed(_TABLE_OPTIONS), command)


def screen_options(command: Command) -> Command:
    return reduce(lambda decorated, option: option(decorated), reversed(_SCREEN_OPTIONS), command)


def numbered(stored: Sequence[StoredEvening], number: int) -> StoredEvening:
    """For `--evening`."""
    if number > len(stored):
        raise Refusal(
            f"There is no evening {number}. They run from 1 to {len(stored)}." if stored else "No evenings are stored."
        )
    return stored[number - 1]
