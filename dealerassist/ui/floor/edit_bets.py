"""Correcting what a seat did, and how much it came to."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.poker import betting, limits
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import WAGERS, Action, Move, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries, ladder
from dealerassist.table.amendments import new_moves
from dealerassist.table.entries import Act, Fact, OutOfTurn
from dealerassist.ui.floor import trial
from dealerassist.ui.floor.edit import Edit
from dealerassist.ui.floor.menu import Option, ask_amount, ask_seat, section
from dealerassist.ui.kit.button import Kind

_RUNGS = 11
_WHOLE_LADDER = 40
_ACTING = entries.Act | entries.Push | entries.Forfeit | entries.TimeUp | entries.OutOfTurn


def amounts(edit: Edit) -> Iterator[Widget]:
    """The likeliest amounts, so that most slips take one more tap to mend."""
    entry, hand = edit.line.entry, _at_its_turn(edit)
    if hand is None or not isinstance(entry, _ACTING) or entry.seat is None:
        return
    move = _own_move(edit, entry.seat)
    action, total = (entry.action, entry.total) if isinstance(entry, Act | OutOfTurn) else (Action.CALL, None)
    is_all_in = move.all_in if move else action is Action.ALL_IN
    if move and (is_all_in or move.action in WAGERS):
        total = move.total
    fact = partial(_acting, edit, Action.ALL_IN if is_all_in else Action.RAISE)
    # A count also lets stand the raises that were made while nobody knew the minimum.
    count = partial(entries.Count, entry.seat) if move and is_all_in and not edit.is_last_hand else None

    def enter(amount: Chips) -> None:
        edit.ui.enter(count(amount)) if count else edit.make(fact(amount))

    def fits(amount: Chips) -> bool:
        return amount != total and trial.allows(edit.ui, count(amount) if count else edit.correction(fact(amount)))

    rungs = sorted(islice(filter(fits, _likeliest_first(hand, total)), _RUNGS))
    wager = limits.wager_action(hand)
    name = "All in for" if is_all_in else "A bet of" if wager is Action.BET else f"A {wager.value} to"
    if rungs or total:
        other = Option("Other amount", partial(ask_amount, edit.ui, name, enter, value=total), kind=Kind.QUIET)
        yield from section(edit.ui, name, [*(Option(figures(each), partial(enter, each)) for each in rungs), other], 4)


def options(edit: Edit) -> Iterator[Option]:
    entry = edit.line.entry
    if isinstance(entry, _ACTING) and entry.seat:
        yield from _other_actions(edit, entry.seat)
    yield from _still_in(edit)
    match entry:
        case entries.Draw(_, seat):
            for count in range(edit.line.before.terms.game.hand_size + 1):
                yield from edit.offer(f"Drew {count}" if count else "Stood pat", entries.Draw(count, seat))
        case entries.Sit(stack=chips) | entries.Recount(stack=chips):
            yield _other_amount(edit, chips, lambda stack: replace(entry, stack=stack))
        case entries.ShortBlind(total=chips):
            yield _other_amount(edit, chips, lambda total: replace(entry, total=total))
        case entries.Buy(chips=chips):
            yield _other_amount(edit, chips, lambda bought: replace(entry, chips=bought))
        case entries.Leave(cash_out=chips) if edit.line.before.cash:
            yield _other_amount(edit, chips, lambda taken: replace(entry, cash_out=taken))


def _other_amount(edit: Edit, chips: Chips | None, fact: Callable[[Chips], Fact]) -> Option:
    return Option("Other amount", partial(ask_amount, edit.ui, "It was", lambda c: edit.make(fact(c)), value=chips))


def _other_actions(edit: Edit, seat: Seat) -> Iterator[Option]:
    entry, move, hand = edit.line.entry, _own_move(edit, seat), _at_its_turn(edit)
    stay = limits.stay_action(hand, hand.players[seat]) if hand else Action.CALL
    was = Action.ALL_IN if move and move.all_in else move.action if move else None
    for action, label in ((Action.FOLD, "Fold"), (stay, stay.value.capitalize()), (Action.ALL_IN, "All in")):
        if action is not was:
            yield from edit.offer(label, _acting(edit, action))
    if was is Action.ALL_IN:
        if entry == Act(Action.CALL, seat):
            yield from edit.offer("Not all in", Act(Action.CALL, seat, stands=True), "Had more")
        wager = partial(ask_amount, edit.ui, "It was", lambda total: edit.make(_acting(edit, Action.RAISE, total)))
        yield Option("Bet or raise", wager, "Not all in")
    if isinstance(entry, Act) and any(each.assumed for each in new_moves(edit.line)):
        yield from edit.offer("Out of turn", OutOfTurn(seat, entry.action, entry.total))
    elif isinstance(entry, OutOfTurn):
        yield from edit.offer("In turn", Act(entry.action, seat, entry.total))


def _still_in(edit: Edit) -> Iterator[Option]:
    """For the seats that this entry was taken to fold."""
    ui = edit.ui
    folded = [move.seat for move in new_moves(edit.line) if move.assumed and move.action is Action.FOLD]
    seats = [] if edit.is_last_hand else [seat for seat in folded if trial.allows(ui, entries.StillIn(seat))]
    if len(seats) == 1:
        yield Option("Still in", partial(ui.enter, entries.StillIn(seats[0])), f"Seat {seats[0]}")
    elif seats:
        ask = partial(ask_seat, ui, "Who did not fold?", seats, lambda seat: ui.enter(entries.StillIn(seat)))
        yield Option("Still in", ask, f"{len(seats)} were folded")


def _acting(edit: Edit, action: Action, total: Chips | None = None) -> Fact:
    entry = edit.line.entry
    if isinstance(entry, OutOfTurn):
        return OutOfTurn(entry.seat, action, total)
    return Act(action, entry.seat if isinstance(entry, entries.Turn) else None, total)


def _own_move(edit: Edit, seat: Seat) -> Move | None:
    return next((move for move in new_moves(edit.line) if move.seat == seat), None)


def _at_its_turn(edit: Edit) -> Hand | None:
    hand, entry = edit.line.before.hand, edit.line.entry
    try:
        return betting.skip_to(hand, entry.seat) if hand and isinstance(entry, _ACTING) else None
    except Refusal:
        return None


def _likeliest_first(hand: Hand, entered: Chips | None) -> list[Chips]:
    """A zero too many or too few, and then the rungs of the ladder from the nearest outwards."""
    rungs = ladder.rungs(hand, _WHOLE_LADDER)
    if not entered:
        return list(rungs)
    slips = [amount for amount in (entered // 10, entered * 10) if amount and not amount % hand.terms.chip]
    return list(dict.fromkeys([*slips, *sorted(rungs, key=lambda rung: abs(math.log(rung / entered)))]))
