"""A seat's menu. It shows only what applies to that seat at that moment."""

from collections.abc import Iterator
from functools import partial

from dealerassist.announce import rulebook
from dealerassist.poker import limits
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Action, Move, Seat
from dealerassist.table import entries
from dealerassist.table.entries import Act
from dealerassist.view.floor import cash, catching_up, turns
from dealerassist.view.floor.countdown import call_the_clock
from dealerassist.view.floor.pushed import pushed
from dealerassist.view.forms import Menu, Offers
from dealerassist.view.offers import AskAmount, Effect, Kind, Offer, Scene
from dealerassist.view.player.chair import arrivals
from dealerassist.view.player.menu import about


def seat_menu(seat: Seat, scene: Scene) -> Menu:
    sitter = scene.table.seats.get(seat)
    who = about(sitter.player, scene) if sitter else [Offers(list(arrivals(scene, seat)), "Nobody is here", 2)]
    title = f"Seat {seat}, {sitter.name}" if sitter and sitter.name else f"Seat {seat}"
    plays = Offers([*_in_hand(scene, seat), *cash.straddles(scene, seat)], "The hand", 4)
    return Menu(f"seat-{seat}", title, [plays, *who], lasting=True)


def _in_hand(scene: Scene, seat: Seat) -> Iterator[Offer]:
    hand, sitter = scene.table.hand, scene.table.seats.get(seat)
    if catching_up.may_deal_in(scene, seat):
        yield Offer("deal-in", "Deal in", entries.DealIn(seat), "Holds cards after all")
    if hand is None or seat not in hand.players or not (sitter and sitter.dealt_in):
        return
    yield scene.offer("still-in", "Still in", entries.StillIn(seat), "Did not fold", Kind.PRIMARY)
    yield from _all_in(scene, hand, seat)
    if hand.over or seat not in hand.live:
        return
    yield from _turn(scene, hand, seat)
    blind = hand.players[seat].blind
    if blind and scene.allows(entries.ShortBlind(seat, blind)):
        ask = AskAmount(f"Seat {seat} is all in for", partial(entries.ShortBlind, seat), blind, rulebook.SHORT_BLIND)
        yield Offer("short-blind", "Short blind", ask, "All in from posting")
    yield scene.offer("dead", "Dead hand", entries.Kill(seat), "By a ruling", Kind.DANGER)


def _turn(scene: Scene, hand: Hand, seat: Seat) -> Iterator[Offer]:
    if seat == hand.to_act:
        yield scene.offer("fold", "Fold", Act(Action.FOLD, seat))
    else:
        yield scene.offer("fold", "Fold", entries.OutOfTurn(seat, Action.FOLD), "Out of turn")
    if turns.may_act_early(scene, seat):
        yield Offer("out-of-turn", "Out of turn", partial(turns.early_action, seat), "Check, call or bet")
    if call := scene.line_of(Act(Action.CALL, seat)):
        yield Offer("pushed", "Chips pushed", partial(pushed, entries.Push((), seat)), "Without a word")
        if any(move.seat == seat and move.all_in for move in call.moves):
            yield scene.offer("call", "Call, not all in", Act(Action.CALL, seat, stands=True), "Has more than shown")
    if call or hand.phase is Phase.STANDBY:
        yield Offer("clock", "Call the clock", call_the_clock(scene, seat), "25 seconds, then 5")


def _all_in(scene: Scene, hand: Hand, seat: Seat) -> Iterator[Offer]:
    if (move := all_in_of(hand, seat)) is None:
        return
    if scene.allows(entries.Count(seat, move.total or limits.in_the_middle(hand))):
        ask = partial(ask_count, seat)
        if move.total is None:
            yield Offer("count", "Count the all-in", ask, kind=Kind.PRIMARY)
        else:
            yield Offer("count", "Mend the all-in", ask, f"Now {figures(move.total)}")
    for line in scene.lines:
        if line.entry == Act(Action.CALL, seat) and move in line.moves:
            call = entries.Correct(line.record.id, Act(Action.CALL, seat, stands=True))
            yield scene.offer("not-all-in", "Not all in", call, "Has more than shown")


def all_in_of(hand: Hand, seat: Seat) -> Move | None:
    return next((move for move in reversed(hand.moves) if move.seat == seat and move.all_in), None)


def ask_count(seat: Seat, scene: Scene) -> AskAmount:
    """It goes on to every other all-in that is uncounted."""
    move = all_in_of(scene.table.hand, seat) if scene.table.hand else None
    title, note = f"Count seat {seat}'s all-in", "All that it put in on that street, a blind included."
    return AskAmount(title, lambda total: (entries.Count(seat, total), _next_count), move.total if move else None, note)


def _next_count(scene: Scene) -> Effect | None:
    hand = scene.hand
    return partial(ask_count, hand.uncounted[0]) if hand and hand.uncounted else None
