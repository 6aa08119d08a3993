"""Action out of turn, and a player whom the action passed by (TDA 55)."""

from collections.abc import Callable
from functools import partial

from dealerassist.announce import rulebook
from dealerassist.announce.sentences import capitalised
from dealerassist.poker import limits
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Action, Seat
from dealerassist.table import entries, ladder
from dealerassist.table.entries import Command, OutOfTurn
from dealerassist.table.page import Line
from dealerassist.view.forms import Menu, Offers, Words, ask_seat, remark
from dealerassist.view.offers import AskAmount, Kind, Offer, Scene


def may_act_early(scene: Scene, seat: Seat) -> bool:
    return scene.hand is not None and seat != scene.hand.to_act and scene.allows(OutOfTurn(seat, Action.CALL))


def out_of_turn(scene: Scene) -> Offer:
    seats = [seat for seat in scene.table.seats if may_act_early(scene, seat)]
    ask = ask_seat(scene, "Who acted out of turn?", seats, lambda seat: partial(early_action, seat))
    return Offer("out-of-turn", "Out of turn", ask)


def early_action(seat: Seat, scene: Scene) -> Menu | None:
    def offer(action: Action, label: str) -> Offer:
        return scene.offer(action.value, label, OutOfTurn(seat, action))

    hand, wager = scene.hand, partial(OutOfTurn, seat, Action.RAISE)
    if hand is None or not may_act_early(scene, seat):
        return None
    check = offer(Action.CHECK, "Check")
    stay = check if check.effect else offer(Action.CALL, "Call")
    actions = [offer(Action.FOLD, "Fold"), stay, offer(Action.ALL_IN, "All in")]
    amounts = wagers(scene, hand, "amount", f"Seat {seat} makes it", wager)
    parts = [Offers(actions), Offers(amounts, f"{capitalised(limits.wager_action(hand).value)}, in all", 4)]
    return Menu("out-of-turn", f"Seat {seat} acted out of turn", [remark(rulebook.OUT_OF_TURN), *parts])


def wagers(scene: Scene, hand: Hand, id: str, title: str, then: Callable[[Chips], Command]) -> list[Offer]:
    """Two rows of the ladder. The last place opens a keypad with this `title`."""
    rungs = (scene.offer(f"{id}-{total}", figures(total), then(total)) for total in ladder.rungs(hand, 7))
    return [*rungs, Offer(f"other-{id}", "Other amount", AskAmount(title, then), kind=Kind.QUIET)]


def skipped(scene: Scene) -> Offer:
    """The dealer has either entered the later seats, which passed over this one, or not yet got that far."""
    hand, seats = scene.hand, []
    if hand and hand.in_play:
        seats = [seat for seat in hand.players if seat in hand.round.pending or _since(scene, seat)]
    ask = ask_seat(scene, "Who was skipped?", seats, lambda seat: partial(_ruling, seat))
    return Offer("skipped", "Skipped player", ask)


def _since(scene: Scene, seat: Seat) -> list[Line]:
    """The lines with action in them, from the one that passed over this seat. Empty if its last move was its own."""
    lines = [line for line in scene.lines if line.moves]
    for place, line in reversed(list(enumerate(lines))):
        if moves := [move for move in line.moves if move.seat == seat]:
            return lines[place:] if moves[-1].assumed else []
    return []


def _ruling(seat: Seat, scene: Scene) -> Menu | None:
    if scene.hand is None:
        return None
    rule, dead = rulebook.SKIPPED, scene.offer("dead", "Dead hand", entries.Kill(seat), kind=Kind.DANGER)
    if seat in scene.hand.live:
        offers = [scene.offer("restrict", "May only call or fold", entries.Restrict(seat), "On this street"), dead]
    else:
        calls = scene.offer("still-in", "Calls, and plays on", entries.StillIn(seat))
        offers = [calls, dead._replace(effect=(), note="It stays folded")]
    match _since(scene, seat):
        # One action behind the seat is not substantial, so it was simply made out of turn.
        case [Line(record, entries.Act(action, int(actor), total))]:
            early = entries.Correct(record.id, OutOfTurn(actor, action, total))
            back = scene.offer("turn-back", "Give the turn back", early, f"Seat {actor} was out of turn", Kind.PRIMARY)
            if back.effect:
                rule, offers = rulebook.SKIPPED_IN_TIME, [back]
    return Menu("skipped", f"Seat {seat} was skipped", [Words(rule), Offers(offers, columns=2)])
