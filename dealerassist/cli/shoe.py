"""`dealerassist shoe`: trying a reader and a deck with no table."""

import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import BinaryIO

import click

from dealerassist.formats.deck import deck_csv
from dealerassist.health import Health
from dealerassist.shoe.deck_tools import unregistered
from dealerassist.shoe.decks import read_deck
from dealerassist.shoe.link import ReaderLink
from dealerassist.shoe.ports import KnownReader, list_ports
from dealerassist.shoe.protocols.driver import INTERRUPTED
from dealerassist.shoe.search import DRIVERS, driver_named

_PROTOCOLS = f"One of {', '.join(sorted(DRIVERS))}."


@click.group()
def shoe() -> None:
    """Try an RFID reader, a capture of one, or a deck file."""


@shoe.command()
@click.option("--protocol", metavar="NAME", required=True, help=_PROTOCOLS)
@click.argument("file", type=click.File("rb"))
def decode(protocol: str, file: BinaryIO) -> None:
    """Print each tag in FILE, a capture of a reader's raw bytes."""
    driver = driver_named(protocol)()
    for chunk in iter(partial(file.read, 65536), b""):
        sys.stdout.writelines(f"{uid}\n" for uid in driver.feed(chunk))
    if driver.complaint:
        click.echo(f"The reader has a fault. {driver.complaint}", err=True)
    elif not driver.messages:
        click.echo(f"Nothing in the capture is a whole {driver.name} message.", err=True)


@shoe.command()
@click.option("--protocol", metavar="NAME", help=f"{_PROTOCOLS} It is found if not named.")
@click.argument("port")
def listen(protocol: str | None, port: str) -> None:
    """Print each tag that the reader at PORT reads, until Ctrl-C. PORT may be any pyserial URL."""
    reports: SimpleQueue[str | Health] = SimpleQueue()
    link = ReaderLink(KnownReader(port), reports.put, protocol=protocol, on_health=reports.put)
    with closing(link), suppress(KeyboardInterrupt):
        link.start()
        while True:
            # On Windows, a wait with no limit cannot be interrupted.
            with suppress(Empty):
                _print(reports.get(timeout=0.5))


def _print(report: str | Health) -> None:
    if isinstance(report, Health):
        click.echo(f"{report.summary}. {report.remedy}".strip(), err=True)
    elif report == INTERRUPTED:
        click.echo("Cards may have been missed.", err=True)
    else:
        click.echo(report)


@shoe.command()
def ports() -> None:
    """List this machine's serial ports, without opening any."""
    found = list_ports()
    for port in found:
        click.echo(f"{port.device}\t{port.description}")
    if not found:
        click.echo("There are no serial ports. Plug the reader in and try again.", err=True)


@shoe.command()
@click.argument("file", type=click.Path(path_type=Path))
def deck(file: Path) -> None:
    """Check a deck's CSV file, and print it in the standard form."""
    loaded = read_deck(file, lambda note: click.echo(note, err=True))
    click.echo(deck_csv(loaded.cards), nl=False)
    if missing := unregistered(loaded):
        click.echo(f"No tag for {' '.join(map(str, missing))}.", err=True)
