"""What the five big buttons say and do at each point in a hand. The last always moves the hand on."""

from dealerassist.poker import awards, limits, showdown
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Action
from dealerassist.table import entries, ladder
from dealerassist.view import cards
from dealerassist.view.floor.all_ins import open_helper
from dealerassist.view.offers import Kind, Offer, Scene
from dealerassist.view.table import advice
from dealerassist.view.table.taps import Armed, Taps

_FOLD, _STAY = Offer("fold", "Fold", kind=Kind.DANGER), Offer("stay", "Check", kind=Kind.GREEN)
_WAGER, _ALL_IN = Offer("wager", "Bet", kind=Kind.BLUE), Offer("all-in", "All in", kind=Kind.PURPLE)
_ROUND_DONE = Offer("round-done", "Round done", entries.RoundDone())


def keys(scene: Scene, taps: Taps) -> tuple[Offer, ...]:
    hand = scene.hand
    if hand is None:
        return _FOLD, _STAY, _WAGER, _ALL_IN, _deal(scene, "Deal")
    if options := limits.options(hand):
        return _betting(taps, hand, options)
    if hand.phase is Phase.DRAWING:
        pat = _STAY._replace(label="Stand pat", effect=taps.draw(0), note=f"Seat {(*taps.picked, hand.to_act)[0]}")
        return _FOLD, pat, _WAGER, _ALL_IN, _ROUND_DONE._replace(note="The rest stand pat")
    if hand.phase is Phase.OPENING:
        up_cards = Offer("cards", "Up-cards", cards.public_cards, "or tap who is first", Kind.BLUE)
        done = _ROUND_DONE._replace(note="All check") if hand.street else _ROUND_DONE._replace(effect=None)
        return _FOLD, _STAY, up_cards, _all_in(taps, hand, "then a seat"), done
    return _showdown(scene, taps, hand)


def _betting(taps: Taps, hand: Hand, options: limits.Options) -> tuple[Offer, ...]:
    seat, is_bring_in = f"Seat {options.seat}", options.stay is Action.BRING_IN
    fold = _FOLD._replace(effect=None if is_bring_in else entries.Act(Action.FOLD), note=seat)
    stay = _STAY._replace(
        label="Bring in" if is_bring_in else options.stay.value.capitalize(),
        effect=entries.Act(options.stay),
        note=figures(options.to_call) if options.to_call else seat,
    )
    total = ladder.pot_bet(hand, None) if taps.armed is Armed.POT else taps.amount
    if total is None and hand.terms.limit is Limit.FIXED and options.min_raise_to == options.max_raise_to:
        total = options.min_raise_to
    wager = _WAGER._replace(
        label=options.wager.value.capitalize(),
        effect=taps.wager(hand, options),
        note="then the amount" if total is None else "to " * (options.wager is not Action.BET) + figures(total),
        selected=taps.armed is Armed.RAISE,
    )
    all_in = _all_in(taps, hand, f"again for seat {options.seat}" if taps.armed is Armed.ALL_IN else "then a seat")
    rest = "The rest check" if options.stay is Action.CHECK else "The rest fold"
    return fold, stay, wager, all_in, _ROUND_DONE._replace(note=rest)


def _all_in(taps: Taps, hand: Hand, note: str) -> Offer:
    return _ALL_IN._replace(effect=taps.all_in(hand), note=note, selected=taps.armed is Armed.ALL_IN)


def _showdown(scene: Scene, taps: Taps, hand: Hand) -> tuple[Offer, ...]:
    is_standby, waiting = hand.phase is Phase.STANDBY, showdown.to_show(hand)
    seat = taps.picked[0] if len(taps.picked) == 1 else None
    if waiting and not (taps.picked or is_standby):
        seat = waiting[0]
    note = f"Seat {seat}" if seat else "Tap a seat first" * is_standby
    muck = Offer("muck", "Muck", entries.Muck(seat) if seat else None, note * bool(seat), Kind.DANGER)
    show = Offer("show", "Show", cards.show(hand, seat) if seat else None, note, Kind.GREEN)
    ask = cards.public_cards if cards.lacks_public_cards(hand) else None
    board = Offer("cards", "Up-cards" if hand.game.is_stud else "Board", ask, kind=Kind.BLUE)
    if taps.picked and hand.game.low:
        fourth = Offer("low", "Low half", taps.arm(Armed.LOW_HALF), "then its seats", selected=bool(taps.armed))
    elif is_standby:
        fourth = Offer("all-in-helper", "Side pots", open_helper(hand), "after an all-in")
    elif showdown.is_all_in(hand):
        fourth = Offer("show-all", "Show all", cards.show(hand, *waiting) if waiting else None)
    else:
        # Without an all-in a player may muck, so the shoe opens hands one at a time.
        fourth = scene.offer("muck-rest", "The rest muck", entries.MuckRest())
    return muck, show, board, fourth._replace(kind=Kind.PURPLE), _award(scene, taps, hand)


def _award(scene: Scene, taps: Taps, hand: Hand) -> Offer:
    if taps.picked:
        note = f"to {advice.seats({*taps.picked, *taps.low})}"
        return Offer("award", "Award", entries.Award(taps.picked, taps.low), note, Kind.PRIMARY)
    if awards.reading(hand):
        return Offer("confirm", "Confirm", entries.Award(), "as the cards read", Kind.PRIMARY)
    if hand.phase is Phase.STANDBY:
        return _deal(scene, "Next hand")
    return Offer("award", "Award", note="Tap the winner first")


def _deal(scene: Scene, label: str) -> Offer:
    is_waiting = scene.table.is_held or any(not each.is_done for each in scene.moves)
    if is_waiting and scene.hand and scene.hand.phase is Phase.STANDBY:
        return Offer("deal", "Hand is over", entries.HandDone(), "Enter any out first", Kind.PRIMARY)
    if scene.is_broken:
        return Offer("deal", "No more hands", note="The table is broken")
    coming = scene.line_of(entries.Deal())
    button = coming.after.hand.button if coming and coming.after.hand else None
    note = "A bomb pot" if scene.table.bomb else f"Button on seat {button}" if button else ""
    return Offer("deal", label, entries.Deal(), note, Kind.PRIMARY)
