"""`dealerassist replay`: hand histories through the rules."""

import json
from contextlib import suppress
from pathlib import Path

import click
from tqdm import tqdm

from dealerassist.formats.phh import reading
from dealerassist.formats.phh import replay as histories
from dealerassist.poker.money import figures, number
from dealerassist.poker.refusals import Refusal


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each hand.")
def replay(names: tuple[str, ...], as_json: bool) -> None:
    """Play .phh and .phhs hand histories through the rules, and print the finishing stacks.

    A FILE may be a folder of them. A hand that cannot be played gets its reason, and the rest go on.
    """
    names, unread = tuple(each for name in names for each in reading.files_in(name)), []
    with tqdm(total=sum(map(_size, names)), unit="B", unit_scale=True, delay=1, leave=False, disable=None) as progress:
        write = print if progress.disable else progress.write
        for name in names:
            try:
                hands = reading.hands_in(Path(name))
            except Refusal as refusal:
                unread.append(str(refusal))
                continue
            for place, hand in enumerate(hands, start=1):
                try:
                    result, error = histories.replay(reading.parse(hand)), None
                except Refusal as refusal:
                    result, error = None, str(refusal)
                    if isinstance(refusal, reading.NotToml) and len(hands) == 1:
                        unread.append(f"Cannot read {name}. {refusal}")
                write((_json if as_json else _text)(name, place, result, error))
                progress.update(len(hand))
    if unread:
        raise click.ClickException(" ".join(unread))


def _size(name: str) -> int:
    with suppress(OSError):
        return Path(name).stat().st_size
    return 0


def _json(name: str, place: int, result: histories.Result | None, error: str | None) -> str:
    stacks = result and [number(stack) for stack in result.stacks]
    notes = result.notes if result else []
    reply = {"file": name, "hand": place, "finishing_stacks": stacks, "error": error, "notes": notes}
    return json.dumps(reply | {"finished": bool(result and result.is_finished)})


def _text(name: str, place: int, result: histories.Result | None, error: str | None) -> str:
    if result is None:
        return f"{name}, hand {place}: {error}"
    stacks = "  ".join("unknown" if stack is None else figures(stack) for stack in result.stacks)
    return " ".join((f"{name}, hand {place}: {stacks}", *result.notes))
