"""`dealerassist serve`: the app, shown in the browser of any tablet."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import segno

from dealerassist.cli import served_room
from dealerassist.cli.console import print_json
from dealerassist.cli.options import screen_options, table_options
from dealerassist.cli.served_room import DESK, MOST_SERVED, Addresses
from dealerassist.room.join import BrokerAddress
from dealerassist.storage.folders import default_data
from dealerassist.ui.options import Launch
from dealerassist.web.address import Listen

if TYPE_CHECKING:
    from dealerassist.ui.context import Context
    from dealerassist.web.serving import Serving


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
@click.option(served_room.SUPERVISED, is_flag=True, hidden=True)
def serve(
    data: Path | None,
    listen: Listen,
    broker: BrokerAddress | None,
    tables: int,
    as_json: bool,
    supervised: bool,
    **options: Any,
) -> None:
    """Show the app in a tablet's browser. It prints the address, and runs until it is stopped."""
    from dealerassist.web.wall import BROKER_PORT, venue

    show = partial(_print_json, with_join=supervised) if as_json else _print_codes
    launch = Launch(
        data=data or default_data(), served=True, venue=venue(listen.beside(BROKER_PORT), broker), **options
    )
    if tables > 1:
        served_room.run(launch, listen, tables, show)
        return

    from dealerassist.ui.app import run, stop
    from dealerassist.ui.club.pages import RecoveryPage
    from dealerassist.web.page import in_the_menu
    from dealerassist.web.serving import Serving
    from dealerassist.web.wall import wall_beside

    @contextmanager
    def served(ui: Context) -> Iterator[None]:
        if isinstance(ui.page, RecoveryPage):
            ui.page.resume_if_brief()
        if supervised:
            served_room.follow_supervisor(ui.room, stop)
        serving = Serving(ui, listen, lambda each: show(_addresses(ui, each)))
        with in_the_menu(ui, serving), wall_beside(ui.evening, listen, lambda: True):
            serving.start()
            yield

    run(launch, served)


def _addresses(ui: Context, serving: Serving) -> Addresses:
    room, (first, *others) = ui.room, serving.addresses
    name = DESK if room.desk else str(room.table.link.number if room.table else 1)
    return Addresses({name: first}, room.display or None, str(room.desk.link.join) if room.desk else "", others)


def _print_json(addresses: Addresses, *, with_join: bool) -> None:
    print_json(
        {"screens": addresses.screens, "display": addresses.display} | ({"join": addresses.join} if with_join else {})
    )


def _print_codes(addresses: Addresses) -> None:
    for name, address in addresses.screens.items():
        segno.make_qr(address).terminal(code := io.StringIO(), compact=True, border=2)
        # The blocks are the code's light squares, whatever the terminal's own colours.
        for row in code.getvalue().splitlines():
            click.secho(row, fg="bright_white", bg="black")
        whose = "the desk's" if name == DESK else f"table {name}'s" if len(addresses.screens) > 1 else "the"
        print(f"Scan the code with {whose} tablet, or open this address in its browser:\n{address}\n")
    for other in addresses.others:
        print(f"On another of this machine's networks: {other}")
    if addresses.display:
        print(f"A television can show the clock, at {addresses.display}")
    if any(address.startswith("https:") for address in addresses.screens.values()):
        print("The first time, a tablet's browser warns that the connection is not private. Go on to the site.")
    print("Whoever has a tablet's address can use that screen. Press Ctrl+C to stop.", flush=True)
