"""`dealerassist deal`: the table with no screen."""

import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import click

from dealerassist.announce.sentences import captions
from dealerassist.cli.console import Console, file_argument, json_option, print_json, warn
from dealerassist.cli.options import table_options
from dealerassist.cli.state import desk_state, moves, shared_state, state
from dealerassist.evening.devices import DeviceOptions
from dealerassist.evening.evening import Evening
from dealerassist.evening.reply import CLOCK, Reply
from dealerassist.evening.room import named_room
from dealerassist.health import Light

# In seconds.
_CATCHING_UP = 2


@click.command()
@file_argument
@json_option
@table_options
def deal(file: str, as_json: bool, data: Path | None, room: str | None, table: int | None, **devices: Any) -> None:
    """Deal from typed commands, one a line, in FILE or standard input.

    \b
    Between hands: blinds 100 200, sit 4 10000, button 1, deal
    During one:    fold, check, call, raise 500, all-in, 7 call, round-done,
                   board As 7d 2c, show 4 Ah Kh, muck 1, award 4, undo, repeat

    docs/commands.md lists them all.
    """
    console, show = Console(file), _as_json if as_json else _as_text
    with Evening(data, DeviceOptions(**devices), awards_at_once=True) as evening:
        evening.wake = console.wake
        if named := named_room(room, table):
            evening.take_part(evening.room.join(*named))
        for news in _catching_up(evening):
            show(evening, news)
        for line in chain(console, _while_a_recording_plays(evening) if devices["mic"] else ()):
            if reply := evening.run(line):
                show(evening, reply, with_books=line.lower().split()[0] == "books")
            for sensed in [*(evening.tell(reply) if reply else evening.tell()), *evening.tick()]:
                show(evening, sensed)
            for warning in evening.new_warnings():
                warn(warning)
            console.note([*_device_notes(evening), *(() if as_json else (each.text for each in evening.prompts()))])


def _catching_up(evening: Evening) -> Iterator[Reply]:
    """A script begins at once, so the desk is given a moment to answer, and then to send this table its players."""
    end = evening.room.table if evening.room.connects() else None
    began = time.monotonic()
    while end and time.monotonic() - began < _CATCHING_UP * (1 + end.link.is_online):
        time.sleep(0.01)
        yield from evening.tick()
        if end.link.is_online and (evening.desk.is_followed or end.link.is_contested):
            return


def _while_a_recording_plays(evening: Evening) -> Iterator[str]:
    """An empty line now and then, and one at its end, so that all of it is heard even if the commands run out."""
    is_playing = True
    while is_playing:
        is_playing = evening.devices.microphone.wait_for_recording(0.05)
        yield ""


def _as_json(evening: Evening, reply: Reply, *, with_books: bool = False) -> None:
    if reply.source == CLOCK:
        # The time of day changes nothing at the table, so it is no result.
        warn(captions(reply.said))
    else:
        asked = [prompt.text for prompt in evening.prompts()]
        books = {"books": desk_state(reply, evening)} if with_books else {}
        print_json({**state(reply), **shared_state(evening), "moves": moves(evening), "prompts": asked, **books})


def _as_text(evening: Evening, reply: Reply, *, with_books: bool = False) -> None:
    if reply.error:
        offers = f" ({' / '.join(answer.label for answer in reply.remedies)})" if reply.remedies else ""
        warn(f"Refused: {reply.error}{offers}")
    elif reply.said:
        is_log = not reply.said[0].spoken
        print(*(sentence.caption for sentence in reply.said), sep="\n" if is_log else " ", flush=True)


def _device_notes(evening: Evening) -> Iterator[str]:
    for health in (evening.devices.healths() | evening.room.healths()).values():
        if health.light is not Light.WAITING or health.remedy:
            yield str(health)
