"""Announcing whose turn it is."""

from collections.abc import Iterator

from dealerassist.announce import numbers, procedures
from dealerassist.announce.sentences import Sentence, always, amount, say, teach, which, who
from dealerassist.poker import awards, irregular, limits, pots, showdown, stud
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.limits import Bar, Options
from dealerassist.poker.moves import WAGERS, Action
from dealerassist.table.questions import board_is_ahead
from dealerassist.table.state import Table

_CALL_OR_FOLD = (Bar.NOT_REOPENED, Bar.CAPPED, Bar.RULING)


def turn(table: Table, hand: Hand, before: Hand | None) -> Iterator[Sentence]:
    """Where the action is now. `before` is this hand as it was when last announced."""
    is_new_street = before is not None and hand.stage > before.stage
    if is_new_street and not hand.over:
        yield teach("Gather the bets.")
    if before and is_new_street and hand.phase is not Phase.STANDBY:
        yield from new_street(hand, after=before.stage)
    if options := limits.options(hand):
        moves = hand.moves[len(before.moves) :] if before and not is_new_street else ()
        yield from _betting(table, hand, options, after_wager=any(move.action in WAGERS for move in moves))
    elif hand.phase is Phase.DRAWING and hand.to_act:
        yield say("{} to draw.", who(table, hand.to_act))
    elif hand.phase is Phase.OPENING:
        yield teach("Enter the up-cards, or tap the seat that is first.")
    elif hand.phase is Phase.STANDBY and before is None and hand.round.opener:
        yield say("{} to act.", who(table, hand.round.opener))
    elif hand.phase is Phase.SHOWDOWN and (before is None or before.in_play):
        yield from _showdown(table, hand)


def position(table: Table, hand: Hand) -> Iterator[Sentence]:
    """The present position in full, for Repeat and after a count."""
    options = limits.options(hand)
    if hand.in_play and hand.street:
        yield say("{}.", hand.game.streets[hand.street].name)
    yield from turn(table, hand, None)
    if hand.phase is Phase.STANDBY:
        yield say("The betting is not being followed.")
    elif hand.phase is Phase.OPENING:
        yield say("The up-cards say who is first.")
    if options is None:
        return
    if options.to_call and options.stay is Action.CALL:
        yield say("{} to call.", amount(options.to_call))
    if hand.round.uncounted:
        yield say("The all-in is not counted, so the minimum raise is not known.")
    elif options.min_raise_to:
        yield _least(hand, options.wager, options.min_raise_to)
    if hand.terms.limit is Limit.POT and (pot := pots.whole(hand)) is not None:
        yield say("The pot is {}.", amount(pot))
        if options.max_raise_to:
            yield say("Maximum {}.", amount(options.max_raise_to))


def new_street(hand: Hand, *, after: int) -> Iterator[Sentence]:
    """Every street is named, so that one that was skipped by mistake is noticed."""
    game = hand.game
    # After an all-in the discard is still to come. After catching up with the table, only this street's can be.
    for street in game.streets[max(after + 1, hand.street) : hand.stage + 1]:
        if street.discard:
            yield always("Each player discards {} card before the {}.", numbers.count(street.discard), street.name)
    if not hand.in_play:
        return
    is_last_of_stud = game.is_stud and hand.street == len(game.streets) - 1
    if is_last_of_stud and (short := procedures.STUBS.get(stud.stub(hand))):
        yield always(short)
    elif not game.board_size or len(hand.board) < hand.board_due:
        yield teach(procedures.how_to_deal(hand.terms, hand.street))
    yield say("{}, {} players.", game.streets[hand.street].name, numbers.count(len(hand.live)))


def _betting(table: Table, hand: Hand, options: Options, *, after_wager: bool) -> Iterator[Sentence]:
    seat = who(table, options.seat)
    is_worth_saying = hand.terms.house.say_minimum_raise and hand.terms.limit is not Limit.FIXED
    if after_wager and options.min_raise_to and is_worth_saying:
        yield _least(hand, options.wager, options.min_raise_to)
    if board_is_ahead(hand):
        yield say("Who is still in?")
    if irregular.skipped_seat(hand):
        yield always("{} was skipped, and the action behind stands. The floor decides.", seat)
    elif options.stay is Action.BRING_IN:
        yield say("{} brings it in for {}.", seat, amount(hand.terms.bring_in))
    elif options.bar in _CALL_OR_FOLD and options.stay is Action.CALL:
        yield always("{}, call or fold only.", seat)
    elif options.stay is Action.CHECK and hand.round.level:
        yield say("{}, your option.", seat)
    else:
        yield say("{} to act.", seat)
    if options.to_call and options.stay is Action.CALL:
        yield teach("{} to call.", amount(options.to_call))


def _least(hand: Hand, wager: Action, total: int) -> Sentence:
    fixed = hand.terms.limit is Limit.FIXED or wager is Action.COMPLETE
    if wager is Action.BET:
        return say("The bet is {}." if fixed else "Minimum bet {}.", amount(total))
    return say("May {} to {}." if fixed else "Minimum {} to {}.", wager.value, amount(total))


def _showdown(table: Table, hand: Hand) -> Iterator[Sentence]:
    is_last_street = hand.street == len(hand.game.streets) - 1
    waiting = showdown.to_show(hand)
    if awards.reading(hand):
        yield say("Check the cards, then confirm.")
    elif uncounted := awards.to_count(hand):
        yield always("Count the all-in from {}.", which(table, uncounted))
    if showdown.is_all_in(hand) and waiting:
        yield always("Cards up, please.")
    if not is_last_street:
        yield teach("Deal the rest of the cards, with a burn before each street.")
    elif not (hand.round.aggressor or hand.round.opener):
        yield say("Showdown.")
    elif len(waiting) == len(hand.live):
        yield say("{} shows first.", who(table, waiting[0]))
    elif waiting:
        yield say("{} to show.", who(table, waiting[0]))
