"""Hold: the floor reads the hand as it was entered, and rules on it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from dealerassist.announce import procedures, rulebook
from dealerassist.announce.log import LogLine, Mark, log
from dealerassist.table import entries
from dealerassist.table.page import HandPage
from dealerassist.view.floor.editor import editor
from dealerassist.view.floor.winners import next_pot, wrong_winner
from dealerassist.view.forms import Menu, Words, ask_seat, remark, row
from dealerassist.view.offers import Effect, Kind, Offer, Scene

_VOID = entries.Void(entries.VoidReason.FLOOR, stands=True)


class LogItem(NamedTuple):
    line: LogLine
    rule: str = ""
    effect: Effect | None = None


def last_hand(scene: Scene) -> HandPage | None:
    previous = scene.ledger.previous
    return previous if previous and previous.table.hand else None


def log_items(page: HandPage) -> Iterator[LogItem]:
    lines = {line.record.id: line for line in page.lines if not line.struck}
    explained: set[tuple[int | None, str]] = set()
    for told in log(page):
        line = lines.get(told.record_id)
        if line is None or told.mark is Mark.WITHDRAWN:
            yield LogItem(told)
            continue
        # An entry's rule is given once, and what "assumed" means once in the hand.
        about = None if told.mark is Mark.ASSUMED else told.record_id
        rule = rulebook.rule_for(line) if about else rulebook.ASSUMED
        is_new = (about, rule) not in explained
        explained.add((about, rule))
        yield LogItem(told, rule if is_new else "", partial(editor, told.record_id))


def rulings(scene: Scene, page: HandPage) -> Iterator[Offer]:
    is_current = page is scene.ledger.current
    if is_current and (hand := scene.hand):
        seats = [seat for seat in hand.live if scene.allows(entries.Kill(seat))]
        whose = ask_seat(scene, "Whose hand is dead?", seats, entries.Kill, rulebook.DEAD_HAND)
        yield Offer("kill", "Kill a hand", whose)
        yield Offer("award", "Award or split a pot", next_pot("The floor gives the pot to", scene, stands=True))
    else:
        yield Offer("winner", "Change the winner", wrong_winner(page, scene, editor))
    if is_current and scene.allows(_VOID):
        answers = row(Offer("cancel", "Cancel", ()), Offer("void", "Void it", _VOID, kind=Kind.DANGER))
        words = Words(procedures.VOIDS[_VOID.reason]), remark("It is logged as a ruling.")
        yield Offer("void", "Void the deal", Menu("void", "Void the deal?", [*words, answers]), kind=Kind.DANGER)
