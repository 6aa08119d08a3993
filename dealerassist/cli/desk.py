"""`dealerassist desk`: a tournament's books with no screen."""

from contextlib import ExitStack, closing
from pathlib import Path

import click

from dealerassist.cli.console import Console, file_argument, json_option, print_json, warn
from dealerassist.cli.options import broker_option, numbered
from dealerassist.cli.state import desk_state
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import DESK, TABLE, Reply
from dealerassist.evening.room import Room
from dealerassist.health import Light
from dealerassist.room.join import BrokerAddress
from dealerassist.web.address import Listen


@click.command()
@file_argument
@json_option
@click.option(
    "--data", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Where the books are stored."
)
@click.option(
    "--listen",
    type=Listen.parse,
    metavar="HOST:PORT",
    help="Link tables. The wall display is served on PORT, and the tables join on the next port.",
)
@click.option("--evening", "number", metavar="N", type=click.IntRange(min=1), help="Mend this one from `export list`.")
@broker_option
def desk(
    file: str, as_json: bool, data: Path | None, listen: Listen | None, number: int | None, broker: BrokerAddress | None
) -> None:
    """Keep a tournament's books from typed commands, one a line, in FILE or standard input.

    \b
    To begin: buy-in 20, shares 50 30 20, enter Jo Al "Van Der B", draw-seats, start
    In play:  out Jo by Al, rebuy Jo, balance, undo, repeat

    `help` lists them all, and docs/desk.md describes them.
    """
    if broker and not listen:
        raise click.UsageError("--broker needs --listen, for the wall display.")
    if number and (listen or not data):
        raise click.UsageError("--evening needs --data, and cannot be used with --listen.")
    console, show = Console(file), _as_json if as_json else _as_text
    with Evening(data) as evening, ExitStack() as opened:
        evening.wake, room = console.wake, evening.room
        if listen:
            from dealerassist.web.wall import WallServer

            opened.enter_context(closing(WallServer(evening, listen)))
            room.venue = listen.beside(1).venue(broker)
        chosen = numbered(evening.journal.played_evenings()[::-1], number).id if number else None
        earlier = None if chosen == evening.journal.evening else chosen
        if not number:
            evening.take_part(room.host())
        room.connects()
        for line in console:
            if reply := evening.run(line, DESK, earlier):
                show(evening, reply, earlier)
            for news in evening.tick():
                if news.source == TABLE:
                    show(evening, news, None)
            for warning in evening.new_warnings():
                warn(warning)
            faults = (each for each in room.healths().values() if each.light is not Light.READY)
            console.note([*map(str, faults), "" if as_json else _invitation(room)])


def _as_json(evening: Evening, reply: Reply, earlier: int | None) -> None:
    room = evening.room
    state = desk_state(reply, evening, earlier)
    if room.desk:
        state |= {"display": room.display, "online": room.online, "join": str(room.desk.join), "code": room.short_code}
    print_json(state)


def _as_text(_: Evening, reply: Reply, _earlier: int | None) -> None:
    if reply.error:
        warn(f"Refused: {reply.error}")
    elif reply.said:
        print(*(sentence.caption for sentence in reply.said), sep="\n", flush=True)


def _invitation(room: Room) -> str:
    if room.desk is None:
        return ""
    code = room.short_code or room.desk.join
    return f"The wall display is at {room.display}\nTables join with --room {code} --table N"
