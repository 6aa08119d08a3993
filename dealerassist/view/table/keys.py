"""The five big buttons. Each has one meaning all evening, so a second tap on one never does something else."""

from dealerassist.poker import limits
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Action
from dealerassist.table import entries, ladder
from dealerassist.view.offers import Kind, Offer
from dealerassist.view.table.taps import Armed, Taps

_FOLD, _STAY = Offer("fold", "Fold", kind=Kind.DANGER), Offer("stay", "Check", kind=Kind.GREEN)
_WAGER, _ALL_IN = Offer("wager", "Bet", kind=Kind.BLUE), Offer("all-in", "All in", kind=Kind.PURPLE)
_ROUND_DONE = Offer("round-done", "Round done")
_THEN_A_SEAT = "then a seat"


def keys(hand: Hand | None, taps: Taps) -> tuple[Offer, ...]:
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
