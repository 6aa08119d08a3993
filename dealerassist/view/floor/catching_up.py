"""Catching up with a table that did not wait."""

import math
from functools import partial

from msgspec.structs import replace

from dealerassist.announce.names import short_name
from dealerassist.announce.numbers import ordinal
from dealerassist.announce.sentences import capitalised, pot_name
from dealerassist.poker import catching_up, pots
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.moves import Action, Seat
from dealerassist.table import entries
from dealerassist.table.amendments import checked_rounds
from dealerassist.table.page import Line
from dealerassist.view.floor.turns import wagers
from dealerassist.view.forms import Menu, Offers, remark
from dealerassist.view.offers import AskAmount, Effect, Kind, Offer, Scene, toggled


def offers(scene: Scene) -> list[Offer]:
    hand = scene.hand
    is_behind = hand and scene.allows(entries.Rejoin(hand.street + 1, tuple(hand.players)))
    draft = entries.Rejoin(0, (), tuple(catching_up.all_in_this_round(hand)) if hand else ())
    marked_out = (seat for seat in range(1, scene.table.size + 1) if scene.table.last_out_from(seat))
    left_out = [seat for seat in sorted({*scene.table.seats, *marked_out}) if may_deal_in(scene, seat)]
    has_checks = checked_rounds(scene.ledger.current)
    uncounted = tuple(UNIT for pot in pots.pots(hand) if pot.amount is None) if hand else ()
    count = partial(ask_pots, ()) if scene.allows(entries.CountPots(uncounted)) else None
    return [
        Offer("rejoin", "Catch up", partial(_rejoin, draft) if is_behind else None, "To a later street"),
        Offer("missed-bet", "Missed a bet", _missed_bet if has_checks else None, "Entered as checks"),
        Offer("deal-in", "Deal in", _who_holds_cards(left_out, scene) if left_out else None, "A seat left out"),
        Offer("count-pots", "Count the pots", count, "After catching up"),
    ]


def _who_holds_cards(seats: list[Seat], scene: Scene) -> Menu:
    def offer(seat: Seat) -> Offer:
        table, plain = scene.table, scene.seat_offer(seat, entries.DealIn(seat))
        out = None if seat in table.seats else table.last_out_from(seat)
        return plain._replace(note=short_name(table.guests[out].name)) if out else plain

    return Menu("which-seat", "Who holds cards?", [Offers([*map(offer, seats)], columns=4)])


def may_deal_in(scene: Scene, seat: Seat) -> bool:
    return scene.hand is not None and seat not in scene.hand.live and scene.allows(entries.DealIn(seat))


def ask_pots(counted: tuple[Chips, ...], scene: Scene) -> Effect | None:
    """Each uncounted pot in turn, main pot first."""
    if scene.hand is None:
        return None
    piles = pots.pots(scene.hand)
    waiting = [number for number, pot in enumerate(piles) if pot.amount is None][len(counted) :]
    if not waiting:
        return entries.CountPots(counted)
    title, note = f"Count: {pot_name(waiting[0], len(piles))}", "Leave out the bets still in front of the players."
    return AskAmount(title, lambda chips: partial(ask_pots, (*counted, chips)), note=note)


def _rejoin(draft: entries.Rejoin, scene: Scene) -> Menu | None:
    """The street is tapped last, and makes the entry."""
    hand, picked, all_in = scene.hand, draft.seats, draft.all_in
    if hand is None:
        return None
    seats, shoves, already = [], [], catching_up.all_in_this_round(hand)
    ranks = catching_up.shortest_first(hand, all_in, draft.equal)
    for seat in (seat for seat in sorted(hand.players) if seat in already or not hand.players[seat].all_in):
        others = tuple(each for each in all_in if each != seat)
        equal = () if seat in draft.equal else draft.equal
        staying = replace(draft, seats=toggled(picked, seat), all_in=others, equal=equal)
        is_in = seat in picked or seat in already
        seats.append(scene.seat_offer(seat, None if seat in already else partial(_rejoin, staying), selected=is_in))
        shoving = replace(draft, all_in=others if seat in all_in else (*all_in, seat), equal=equal)
        offer = Offer(f"all-in-{seat}", f"{seat} all in", partial(_rejoin, shoving) if is_in else None)
        if seat in all_in:
            offer = offer._replace(selected=True, note=f"{ordinal(ranks[seat] + 1)} shortest")
        shoves.append(offer)
    last_two = all_in[-2:] if all_in[1:] else ()
    is_equal = bool(last_two) and set(last_two) <= set(draft.equal)
    alike = () if is_equal else (*draft.equal, last_two[1]) if set(last_two) & set(draft.equal) else last_two
    tie = partial(_rejoin, replace(draft, equal=alike)) if last_two else None
    which = "Seats {} and {}".format(*last_two) if last_two else "The last two"
    shoves.append(Offer("equal", "Same stack", tie, which, Kind.QUIET, is_equal))
    abreast = max(5, math.ceil(len(shoves) / 2))
    names = [*(capitalised(street.name) for street in hand.game.streets), "Showdown"]
    streets = [
        scene.offer(f"street-{street}", names[street], replace(draft, street=street), kind=Kind.PRIMARY)
        for street in range(hand.street + 1, len(names))
    ]
    parts = [
        Offers(seats, "Tap each seat that is still in", abreast, keeps_places=True),
        Offers(shoves, "And any that has gone all in, the shortest stack first", abreast, keeps_places=True),
        Offers(streets, "Then the street that is starting", len(streets), keeps_places=True),
    ]
    how = "To put an all-in after the others, tap it twice. " if already else ""
    return Menu("rejoin", "Catch up", [*parts, remark(f"{how}The pot is not counted from here on.")])


def _missed_bet(scene: Scene) -> Menu | None:
    blocks = [_bets(scene, line) for line in reversed(checked_rounds(scene.ledger.current))]
    how = remark("Tap the bet. Everyone who was still in after that round is taken to have called it.")
    return Menu("missed-bet", "Missed a bet", [how, *blocks]) if blocks else None


def _bets(scene: Scene, line: Line) -> Offers:
    def bet(total: Chips) -> entries.Correct:
        return entries.Correct(line.record.id, entries.Act(Action.BET, None, total))

    hand = line.before.hand
    assert hand
    street = hand.game.streets[line.moves[0].street].name
    return Offers(wagers(scene, hand, street, f"The bet on the {street}", bet), street, 4)
