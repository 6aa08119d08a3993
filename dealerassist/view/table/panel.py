"""The five big buttons, and the panel under the dealer's hand: five rows that hold what this moment needs.

Deal has the last place to itself, and Award the place beside it. Each is empty once it has been tapped.
"""

from functools import partial
from typing import TypeAlias

from dealerassist.announce.sentences import seat_list
from dealerassist.poker import awards, limits, showdown
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import UNIT, Chips, figures
from dealerassist.poker.moves import Action
from dealerassist.table import entries, ladder
from dealerassist.view import cards
from dealerassist.view.floor import cash
from dealerassist.view.floor.all_ins import open_helper, paying
from dealerassist.view.floor.trouble import trouble
from dealerassist.view.floor.winners import next_pot
from dealerassist.view.forms import confirm
from dealerassist.view.offers import BLANK, Destination, Go, Kind, Offer, Scene
from dealerassist.view.table.felt import as_shown
from dealerassist.view.table.reading import reminder_form
from dealerassist.view.table.taps import Armed, Taps

Rows: TypeAlias = list[list[Offer]]

ROWS, MOST_ABREAST = 5, 3
# Amounts that are always in view, and the round figures that Raise adds to them before any that lie in between.
_LIKELIEST, _ROUND = 6, 11
_MILLION = 1_000_000 * UNIT
_FOLD, _STAY = Offer("fold", "Fold", kind=Kind.DANGER), Offer("stay", "Check", kind=Kind.GREEN)
_WAGER, _ALL_IN = Offer("wager", "Bet", kind=Kind.BLUE), Offer("all-in", "All in", kind=Kind.PURPLE)
_ROUND_DONE = Offer("round-done", "Round done")
_THEN_A_SEAT = "then a seat"


def keys(hand: Hand | None, taps: Taps) -> tuple[Offer, ...]:
    """Each big button has one meaning all evening, so a second tap on one never does something else."""
    if hand is None or not hand.in_play:
        return _FOLD, _STAY, _WAGER, _ALL_IN, _ROUND_DONE
    done = _ROUND_DONE._replace(effect=entries.RoundDone())
    if hand.phase is Phase.DRAWING:
        return _FOLD, _STAY, _WAGER, _ALL_IN, done._replace(note="The rest stand pat")
    all_in = _ALL_IN._replace(effect=taps.all_in(hand), note=_THEN_A_SEAT, selected=taps.armed is Armed.ALL_IN)
    if (options := limits.options(hand)) is None:
        return _FOLD, _STAY, _WAGER, all_in, done._replace(note="All check") if hand.street else _ROUND_DONE
    seat, is_bring_in = f"Seat {options.seat}", options.stay is Action.BRING_IN
    fold = _FOLD._replace(effect=None if is_bring_in else entries.Act(Action.FOLD), note=seat)
    stay = _STAY._replace(
        label="Bring in" if is_bring_in else options.stay.value.capitalize(),
        effect=entries.Act(options.stay),
        note=figures(options.to_call) if options.to_call else seat,
    )
    rest = "The rest check" if options.stay is Action.CHECK else "The rest fold"
    return fold, stay, _wager(taps, hand, options), all_in, done._replace(note=rest)


def _wager(taps: Taps, hand: Hand, options: limits.Options) -> Offer:
    total = ladder.pot_bet(hand, None) if taps.armed is Armed.POT else taps.amount
    if total is None and hand.terms.limit is Limit.FIXED and options.min_raise_to == options.max_raise_to:
        total = options.min_raise_to
    return _WAGER._replace(
        label=options.wager.value.capitalize(),
        effect=taps.wager(hand, options),
        note=_THEN_A_SEAT if total is None else "to " * (options.wager is not Action.BET) + figures(total),
        selected=taps.armed is Armed.RAISE,
    )


def rows(scene: Scene, taps: Taps) -> Rows:
    hand = scene.hand
    if hand and hand.in_play and taps.armed is Armed.RAISE:
        return _in_rows([*_amounts(taps, hand, ROWS * MOST_ABREAST - 1), _other_amount(taps)], MOST_ABREAST)
    menus = [
        Offer("seat-menu", "Seat", taps.arm(Armed.SEAT_MENU), "", Kind.QUIET, taps.armed is Armed.SEAT_MENU),
        Offer("trouble", "Something went wrong", trouble, kind=Kind.QUIET),
    ]
    if hand is None:
        return [menus, *_between_hands(scene), [BLANK, _deal(scene, "Deal")]]
    dealt = BLANK._replace(note=f"Hand {scene.table.hand_number}")
    if hand.phase is Phase.DRAWING:
        return [menus, *_in_rows(_draws(taps, hand), 2), [BLANK, dealt]]
    if hand.in_play:
        return [menus, *_in_rows(_amounts(taps, hand, _LIKELIEST), 2), [_other_amount(taps), dealt]]
    is_waiting = scene.table.is_held or any(not each.is_done for each in scene.moves)
    award = _award(taps, hand)
    if hand.phase is Phase.STANDBY and not is_waiting:
        dealt = _deal(scene, "Next hand")
    elif hand.phase is Phase.STANDBY and award.effect is None:
        award = Offer("hand-done", "Hand is over", entries.HandDone(), "Enter any out first", Kind.PRIMARY)
    return [menus, *_showdown(scene, taps, hand), [award, dealt]]


def _in_rows(offers: list[Offer], abreast: int) -> Rows:
    return [offers[first : first + abreast] for first in range(0, len(offers), abreast)]


def _possible(*offers: Offer) -> list[Offer]:
    return [offer for offer in offers if offer.effect is not None] or [BLANK]


def _amounts(taps: Taps, hand: Hand, places: int) -> list[Offer]:
    last = []
    if hand.terms.limit is Limit.POT:
        pot, offer = ladder.pot_bet(hand, None), Offer("pot", "Pot", kind=Kind.BLUE, selected=taps.armed is Armed.POT)
        last.append(offer._replace(effect=taps.pot(hand), note=figures(pot)) if pot else offer)
    if hand.phase is Phase.OPENING:
        last.append(Offer("cards", "Up-cards", cards.public_cards, "or tap who is first", Kind.BLUE))
    places -= len(last)
    totals = ladder.likeliest(hand, _LIKELIEST)
    if places > _LIKELIEST:
        totals += ladder.rungs(hand, _ROUND) + ladder.likeliest(hand, places, in_between=True)
    kind = Kind.BLUE if taps.armed is Armed.RAISE else Kind.PLAIN
    offers = [
        Offer(f"amount-{total}", _short(total), taps.rung(total), "", kind, total == taps.amount)
        for total in sorted(list(dict.fromkeys(totals))[:places])
    ]
    return [*offers, *[BLANK] * (places - len(offers)), *last]


def _short(amount: Chips) -> str:
    """Seven figures are too small to read on a key, so 3,750,000 is 3.75M. Nothing is rounded."""
    if amount < _MILLION or amount % (_MILLION // 100):
        return figures(amount)
    return f"{amount / _MILLION:,.2f}".rstrip("0").rstrip(".") + "M"


def _other_amount(taps: Taps) -> Offer:
    return Offer("other-amount", "Other", taps.with_amount(None, typing=True), "amount", Kind.QUIET)


def _draws(taps: Taps, hand: Hand) -> list[Offer]:
    seat, counts = f"Seat {taps.who or hand.to_act}", range(1, hand.game.hand_size + 1)
    draws = [Offer(f"draw-{count}", f"Draw {count}", taps.draw(count), seat) for count in counts]
    return [Offer("draw-0", "Stand pat", taps.draw(0), seat, Kind.GREEN), *draws, *[BLANK] * (5 - len(draws))]


def _showdown(scene: Scene, taps: Taps, hand: Hand) -> Rows:
    is_standby, waiting = hand.phase is Phase.STANDBY, showdown.to_show(hand)
    seat = waiting[0] if waiting and not (taps.picked or is_standby) else taps.who
    note = f"Seat {seat}" if seat else "Tap a seat first" * is_standby
    muck = Offer("muck", "Muck", entries.Muck(seat) if seat else None, note * bool(seat), Kind.DANGER)
    show = Offer("show", "Show", cards.show(hand, seat) if seat else None, note, Kind.GREEN)
    ask = cards.public_cards if cards.lacks_public_cards(hand) else None
    board = Offer("cards", "Up-cards" if hand.game.is_stud else "Board", ask)
    if taps.picked and hand.game.low:
        rest = Offer("low", "Low half", taps.arm(Armed.LOW_HALF), "then its seats", selected=bool(taps.armed))
    elif is_standby:
        rest = Offer("all-in-helper", "Side pots", open_helper(hand), "after an all-in")
    elif showdown.is_all_in(hand):
        rest = Offer("show-all", "Show all", cards.show(hand, *waiting) if waiting else None, kind=Kind.GREEN)
    else:
        # Without an all-in a player may muck, so the shoe opens hands one at a time.
        rest = scene.offer("muck-rest", "The rest muck", entries.MuckRest())
    by_board = [Offer("by-board", "Award by board", next_pot("Who wins each board?", scene))] if hand.boards[1:] else []
    read = Offer("read-cards", "Read the cards", Go(Destination.READ_CARDS))
    return [[show, muck], [rest, board, *by_board], _possible(read, *cash.offers(scene))]


def _award(taps: Taps, hand: Hand) -> Offer:
    if taps.picked:
        note = f"to {seat_list(sorted({*taps.picked, *taps.low}))}"
        return Offer("award", "Award", entries.Award(taps.picked, taps.low), note, Kind.PRIMARY)
    if awards.reading(hand):
        return Offer("confirm", "Confirm", entries.Award(), "as the cards read", Kind.PRIMARY)
    return Offer("award", "Award", note="Tap the winner first")


def _between_hands(scene: Scene) -> Rows:
    last = as_shown(scene.table).hand
    is_shared = last is not None and sum(len(payout.shares) for payout in last.payouts) > 1
    help = [
        Offer("devices", "Devices", Go(Destination.DEVICES), "and volume", Kind.QUIET),
        Offer("reminder", "How to deal", reminder_form, kind=Kind.QUIET),
    ]
    pay = Offer("pay-steps", "Pay step by step", partial(paying, last) if last and is_shared else None)
    return [_possible(pay), _possible(*cash.offers(scene)), help]


def _deal(scene: Scene, label: str) -> Offer:
    if scene.is_broken:
        return Offer("deal", "No more hands", note="The table is broken")
    if awaited := _awaited_at_final_table(scene):
        ask = confirm("Deal before they come?", awaited, "Deal anyway", entries.Deal())
        return Offer("deal", label, ask, f"Wait for {len(awaited)} more")
    coming = scene.line_of(entries.Deal())
    button = coming.after.hand.button if coming and coming.after.hand else None
    note = "A bomb pot" if scene.table.bomb else f"Button on seat {button}" if button else ""
    note = "Hand for hand: wait" if scene.table.is_held else note
    return Offer("deal", label, entries.Deal(), note, Kind.PLAIN if scene.books.winner and not coming else Kind.PRIMARY)


def _awaited_at_final_table(scene: Scene) -> list[str]:
    """Any other table deals on while a mover finishes their hand."""
    table = scene.table
    coming = [each.sentence.caption for each in scene.moves if not table.seat_of(each.order.player)]
    is_final = coming and all(each.out or each.table == table.link.table for each in scene.desk.orders.values())
    return coming if is_final else []
