"""One entry that is being changed: what a seat did, and how much it came to."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.poker import betting, limits
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import WAGERS, Action, Move, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries, ladder, questions, rules
from dealerassist.table.entries import Act, Correct, Entry, Fact, OutOfTurn
from dealerassist.table.page import HandPage, Line
from dealerassist.view.forms import Menu, Offers, Words, ask_seat
from dealerassist.view.offers import AskAmount, Effect, Kind, Offer, Scene

_RUNGS = 11
_WHOLE_LADDER = 40
_ACTING = entries.Act | entries.Push | entries.Forfeit | entries.TimeUp | entries.OutOfTurn


class Edit(NamedTuple):
    scene: Scene
    page: HandPage
    line: Line

    @property
    def is_last_hand(self) -> bool:
        return self.page.id != self.scene.ledger.current.id

    def correction(self, fact: Fact | None) -> Correct:
        return Correct(self.line.record.id, fact)

    def allows(self, fact: Fact | None) -> bool:
        return fact != self.line.entry and self.scene.allows(self.correction(fact))

    def offer(self, id: str, label: str, fact: Fact | None, note: str = "", kind: Kind = Kind.PLAIN) -> Offer:
        return Offer(id, label, self.correction(fact) if self.allows(fact) else None, note, kind)

    def make(self, fact: Fact) -> Effect:
        """Enter what was typed or picked. If it could not have happened then, say why and offer the remedies."""
        if fact == self.line.entry:
            return ()
        try:
            rules.apply(self.line.before, fact)
        except Refusal as refusal:
            remedies = [
                Offer(f"answer-{place}", answer.label, self.make(answer.entry))
                for place, answer in enumerate(questions.remedies(self.line.before, fact, refusal))
                if isinstance(answer.entry, entries.Play)
            ]
            return Menu("does-not-fit", "That does not fit", [Words(str(refusal)), Offers(remedies)], lasting=True)
        return self.correction(fact)


def amounts(edit: Edit) -> Offers:
    """The likeliest amounts, so that most slips take one more tap to mend."""
    entry, hand = edit.line.entry, _at_its_turn(edit)
    if hand is None or not isinstance(entry, _ACTING) or (seat := entry.seat) is None:
        return Offers([])
    move = _own_move(edit, seat)
    action, total = (entry.action, entry.total) if isinstance(entry, Act | OutOfTurn) else (Action.CALL, None)
    is_all_in = move.all_in if move else action is Action.ALL_IN
    if move and (is_all_in or move.action in WAGERS):
        total = move.total
    # A count also lets stand the raises that were made while nobody knew the minimum.
    is_count = move and is_all_in and not edit.is_last_hand

    def fact(amount: Chips) -> Fact:
        return _acting(edit, Action.ALL_IN if is_all_in else Action.RAISE, amount)

    def mended(amount: Chips) -> Entry:
        return entries.Count(seat, amount) if is_count else edit.correction(fact(amount))

    def typed(amount: Chips) -> Effect:
        return mended(amount) if is_count else edit.make(fact(amount))

    fitting = (each for each in _likeliest_first(hand, total) if each != total and edit.scene.allows(mended(each)))
    rungs = [Offer(f"amount-{each}", figures(each), mended(each)) for each in sorted(islice(fitting, _RUNGS))]
    wager = limits.wager_action(hand)
    name = "All in for" if is_all_in else "A bet of" if wager is Action.BET else f"A {wager.value} to"
    other = Offer("other-amount", "Other amount", AskAmount(name, typed, total), kind=Kind.QUIET)
    return Offers([*rungs, other] if rungs or total else [], name, 4)


def offers(edit: Edit) -> Iterator[Offer]:
    def other_amount(chips: Chips | None, fact: Callable[[Chips], Fact]) -> Offer:
        return Offer("other-amount", "Other amount", AskAmount("It was", lambda it: edit.make(fact(it)), chips))

    entry = edit.line.entry
    if isinstance(entry, _ACTING) and entry.seat:
        yield from _other_actions(edit, entry.seat)
    yield _still_in(edit)
    match entry:
        case entries.Draw(_, seat):
            for count in range(edit.line.before.terms.game.hand_size + 1):
                yield edit.offer(f"draw-{count}", f"Drew {count}" if count else "Stood pat", entries.Draw(count, seat))
        case entries.Sit(stack=chips) | entries.Recount(stack=chips):
            yield other_amount(chips, lambda stack: replace(entry, stack=stack))
        case entries.ShortBlind(total=chips) | entries.Straddle(total=chips):
            yield other_amount(chips, lambda total: replace(entry, total=total))
        case entries.Buy(chips=chips):
            yield other_amount(chips, lambda bought: replace(entry, chips=bought))
        case entries.Leave(cash_out=chips) if edit.line.before.cash:
            yield other_amount(chips, lambda taken: replace(entry, cash_out=taken))


def _other_actions(edit: Edit, seat: Seat) -> Iterator[Offer]:
    entry, move, hand = edit.line.entry, _own_move(edit, seat), _at_its_turn(edit)
    stay = limits.stay_action(hand, hand.players[seat]) if hand else Action.CALL
    was = Action.ALL_IN if move and move.all_in else move.action if move else None
    for action, label in ((Action.FOLD, "Fold"), (stay, stay.value.capitalize()), (Action.ALL_IN, "All in")):
        if action is not was:
            yield edit.offer(action.value, label, _acting(edit, action))
    if was is Action.ALL_IN:
        if entry == Act(Action.CALL, seat):
            yield edit.offer("not-all-in", "Not all in", Act(Action.CALL, seat, stands=True), "Had more")
        wager = AskAmount("It was", lambda total: edit.make(_acting(edit, Action.RAISE, total)))
        yield Offer("wager", "Bet or raise", wager, "Not all in")
    if isinstance(entry, Act) and any(each.assumed for each in edit.line.moves):
        yield edit.offer("out-of-turn", "Out of turn", OutOfTurn(seat, entry.action, entry.total))
    elif isinstance(entry, OutOfTurn):
        yield edit.offer("in-turn", "In turn", Act(entry.action, seat, entry.total))


def _still_in(edit: Edit) -> Offer:
    """For the seats that this entry was taken to fold."""
    folded = [move.seat for move in edit.line.moves if move.assumed and move.action is Action.FOLD]
    seats = [] if edit.is_last_hand else [seat for seat in folded if edit.scene.allows(entries.StillIn(seat))]
    if len(seats) == 1:
        return Offer("still-in", "Still in", entries.StillIn(seats[0]), f"Seat {seats[0]}")
    ask = ask_seat(edit.scene, "Who did not fold?", seats, entries.StillIn)
    return Offer("still-in", "Still in", ask, f"{len(seats)} were folded")


def _acting(edit: Edit, action: Action, total: Chips | None = None) -> Fact:
    entry = edit.line.entry
    if isinstance(entry, OutOfTurn):
        return OutOfTurn(entry.seat, action, total)
    return Act(action, entry.seat if isinstance(entry, entries.Turn) else None, total)


def _own_move(edit: Edit, seat: Seat) -> Move | None:
    return next((move for move in edit.line.moves if move.seat == seat), None)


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
