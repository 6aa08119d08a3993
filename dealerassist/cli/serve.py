"""`dealerassist serve`: the app, shown in the browser of any tablet."""

import io
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import segno

from dealerassist.cli.console import print_json, warn
from dealerassist.cli.options import BROKER_VARIABLE, screen_options, table_options
from dealerassist.cli.supervisor import DESK, Status, Supervisor
from dealerassist.room.join import BrokerAddress
from dealerassist.storage.folders import default_data
from dealerassist.ui.options import Launch
from dealerassist.view.tablets import MOST_SERVED, Arrival, Screen, why_not
from dealerassist.web.address import BROKER_PORT, Listen

# Seconds after which it says why no tablet may have come.
_PATIENCE = 60


@click.command()
@table_options
@screen_options
@click.option(
    "--tables",
    type=click.IntRange(1, MOST_SERVED),
    default=1,
    metavar="N",
    help="Run a whole room: a screen for each of N tables, and one for the desk.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the addresses as one line of JSON.")
def serve(
    data: Path | None,
    listen: Listen,
    broker: BrokerAddress | None,
    tables: int,
    as_json: bool,
    supervised: bool,
    **options: Any,
) -> int:
    """Show the app in a tablet's browser. It prints the address, and runs until it is stopped."""
    data, printer = data or default_data(), _Printer(as_json)
    launch = Launch(data=data, served=True, venue=listen.beside(BROKER_PORT).venue(broker), **options)
    if supervised or tables == 1:
        from dealerassist.cli.screen import run_screen

        wanted = tables if tables > 1 else None
        run_screen(launch, listen, is_supervised=supervised, tables=wanted, show=lambda only: printer.show([only]))
        return 0
    if launch.room or launch.demo or launch.screenshot:
        raise click.UsageError("--tables cannot be used with --room, --demo or --screenshot.")
    mute = ["--mute"] * launch.mute
    supervisor = Supervisor(data, listen, lambda table: [*mute, *(_device_flags(launch) if table == 1 else ())])
    return supervisor.run(
        ["serve", "--desk", "--data", str(data), "--listen", str(listen.beside(0)), *mute],
        once=["--tables", str(tables)],
        secrets={BROKER_VARIABLE: str(broker)} if broker else {},
        show=printer.show,
    )


def _device_flags(launch: Launch) -> Iterator[str]:
    """Devices that are named belong to table 1. The other tables choose theirs from the menu."""
    for name in ("shoe", "protocol", "camera", "mic"):
        if (value := getattr(launch, name)) is not None:
            yield f"--{name}={value}"
    yield from (f"--deck={deck}" for deck in launch.decks)


class _Printer:
    """Prints the addresses whenever they change."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._screens: dict[str, Screen] = {}
        self._printed: object = None

    def show(self, statuses: Sequence[Status]) -> None:
        """The last is the one that has the wall."""
        self._screens = screens = {each.name: each.screen for each in statuses if each.screen}
        now = {"screens": {name: each.addresses[0] for name, each in screens.items()}, "display": statuses[-1].display}
        if now == self._printed:
            return
        self._printed = now
        if self._as_json:
            print_json(now)
            return
        _print_codes(screens, statuses[-1].display)
        timer = threading.Timer(_PATIENCE, self._say_why_not)
        timer.daemon = True
        timer.start()

    def _say_why_not(self) -> None:
        screens = list(self._screens.values())
        if screens and not any(each.arrival in (Arrival.HERE, Arrival.GONE) for each in screens):
            furthest = max(screens, key=lambda each: each.arrival is Arrival.AT_THE_WARNING)
            warn("\n".join(["No tablet has come yet.", *why_not(furthest, sys.platform, others_are_here=False)]))


def _print_codes(screens: Mapping[str, Screen], display: str | None) -> None:
    for name, screen in screens.items():
        address, *others = screen.addresses
        segno.make_qr(address).terminal(code := io.StringIO(), compact=True, border=2)
        # The blocks are the code's light squares, whatever the terminal's own colours.
        for row in code.getvalue().splitlines():
            click.secho(row, fg="bright_white", bg="black")
        whose = "the desk's" if name == DESK else f"table {name}'s" if len(screens) > 1 else "the"
        print(f"Scan the code with {whose} tablet, or open this address in its browser:\n{address}")
        print("".join(f"On another of this machine's networks: {each}\n" for each in others))
    if display:
        print(f"A television or a phone can follow the game, at {display}")
    if any(each.addresses[0].startswith("https:") for each in screens.values()):
        print("The first time, a tablet's browser warns that the connection is not private. Go on to the site.")
    print("Whoever has a tablet's address can use that screen. Press Ctrl+C to stop.", flush=True)
