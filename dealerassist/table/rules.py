"""The one function that takes an entry: `apply`. Asking "may I?" is calling it and discarding the result."""

from dealerassist.poker import (
    betting,
    catching_up,
    dealing,
    forced,
    irregular,
    limits,
    pushed,
    showdown,
    standby,
    streets,
)
from dealerassist.poker.hand import Ending, Hand, Phase
from dealerassist.poker.moves import Action
from dealerassist.poker.refusals import FloorNeeded, Refusal
from dealerassist.table import entries, hands, seating, settings
from dealerassist.table.entries import Fault, FaultKind
from dealerassist.table.state import Table


def apply(table: Table, entry: entries.Fact) -> Table:
    """The table after this entry. Raises a `Refusal` if it cannot have happened."""
    if isinstance(entry, entries.Setting):
        return settings.apply(table, entry)
    if isinstance(entry, entries.Seating):
        return seating.apply(table, entry)
    if isinstance(entry, entries.Deal):
        return hands.deal(table, abandon=entry.abandon)
    if isinstance(entry, entries.Straddle) and not table.hand_in_progress:
        return hands.straddle_next(table, entry)
    if table.hand is None:
        raise Refusal("No hand has been dealt.")
    if table.hand.over and not isinstance(entry, entries.Void):
        raise Refusal("The hand is over. Deal the next one.")
    if isinstance(entry, entries.DealIn):
        return hands.deal_in(table, table.hand, entry.seat)
    return hands.with_hand(table, _play(table.hand, entry))


def allows(table: Table, entry: entries.Fact) -> bool:
    try:
        apply(table, entry)
    except Refusal:
        return False
    return True


def ruling_on(hand: Hand, push: entries.Push) -> pushed.Ruling:
    hand = betting.skip_to(hand, push.seat)
    return pushed.rule(hand, push.chips, in_front=push.in_front, said_raise=push.said_raise, last=push.last)


def _play(hand: Hand, entry: entries.InHand) -> Hand:
    match entry:
        case entries.Act(action, seat, total, stands, capped):
            return betting.act(hand, action, total, seat=seat, stands=stands, capped=capped)
        case entries.RoundDone(skips_draw=False) if hand.phase is Phase.DRAWING:
            return streets.stand_pat(hand)
        case entries.RoundDone(callers):
            return betting.finish_round(hand, callers)
        case entries.Push():
            return _push(betting.skip_to(hand, entry.seat), entry)
        case entries.OutOfTurn(seat, action, total):
            return irregular.act_early(hand, seat, action, total)
        case entries.Straddle(seat, total):
            return forced.straddle(hand, seat, total)
        case entries.ShortBlind(seat, total):
            return irregular.short_blind(hand, seat, total)
        case entries.First(seat):
            return streets.open_at(hand, seat)
        case entries.Draw(count, seat):
            return streets.draw(hand, count, seat=seat)
        case entries.Board(cards, closes_round, to):
            return dealing.deal_board(hand, cards, to=to, closes_round=closes_round)
        case entries.UpCard(seat, card):
            return dealing.deal_up_card(hand, seat, card)
        case entries.Show(seat, (), opened=True):
            showdown.check_may_open(hand, seat)
            return hand
        case entries.Show(seat, cards):
            return showdown.show(hand, seat, cards)
        case entries.Muck(seat, stands):
            return showdown.muck(hand, seat, stands=stands)
        case entries.MuckRest():
            return showdown.muck_rest(hand)
        case entries.Award(seats, low, stands, later):
            return showdown.award(hand, entry.boards if seats or low or later else (), stands=stands)
        case entries.Chop():
            return irregular.chop(hand)
        case entries.RunTwice(times, from_here):
            return dealing.run(hand, times, from_here=from_here)
        case entries.LostTrack():
            return standby.lose_track(hand)
        case entries.Rejoin(street, seats, all_in, equal):
            return catching_up.rejoin(hand, street, seats, all_in, equal)
        case entries.CountPots(amounts):
            return catching_up.count_pots(hand, amounts)
        case entries.SortAllIns(bets, folded, all_in):
            return standby.sort_all_ins(hand, bets, folded, all_in)
        case entries.Proceed():
            return hand
        case _:
            return _rule(hand, entry)


def _push(hand: Hand, push: entries.Push) -> Hand:
    """Chips beyond a tracked stack prove it wrong, so a call with them is no all-in."""
    ruling, stack = ruling_on(hand, push), hand.on_action.stack
    return betting.act(hand, ruling.action, ruling.total, stands=stack is not None and sum(push.chips) > stack)


def _rule(hand: Hand, entry: entries.Ruling) -> Hand:
    match entry:
        case entries.Void(reason, stands):
            if hand.ending is Ending.VOID:
                raise Refusal("The hand is already void.")
            if hand.over and not stands:
                raise FloorNeeded("The pot has been awarded, so only the floor can void the hand.")
            if reason is entries.VoidReason.MISDEAL and irregular.has_substantial_action(hand) and not stands:
                raise FloorNeeded("There has been substantial action, so it is too late for a misdeal. Play on.")
            return irregular.void(hand)
        case entries.Fault():
            return _slip(hand, entry)
        case entries.Kill(seat):
            return irregular.kill(hand, seat)
        case entries.Restrict(seat):
            return irregular.restrict(hand, seat)
        case entries.Forfeit(total, seat):
            return irregular.forfeit(hand, seat, total)
        case entries.CallClock(seat):
            return betting.skip_to(hand, seat)
        case entries.TimeUp(seat):
            # TDA 31: the hand is dead if it faces a bet, and otherwise checked.
            hand = betting.skip_to(hand, seat)
            stay = limits.stay_action(hand, hand.on_action)
            return betting.act(hand, Action.FOLD if stay is Action.CALL else stay)


def _slip(hand: Hand, fault: Fault) -> Hand:
    if fault.seat is not None:
        hand.player(fault.seat)
    if fault.kind is FaultKind.EXPOSED_CARD:
        return hand
    if not hand.game.board_size:
        raise Refusal(f"{hand.game.title} has no board.")
    if fault.kind is FaultKind.FOUR_CARD_FLOP:
        if hand.in_play and hand.street > 1:
            raise Refusal("Play has gone past the flop, so only the floor can void the hand.")
        return dealing.take_back_board(hand, 0)
    if fault.kind is FaultKind.EARLY_BOARD and hand.in_play:
        is_fresh = hand.street > bool(hand.terms.bomb) and not hand.has_acted
        is_ahead = max(map(len, hand.boards)) > hand.board_due
        return dealing.take_back_board(hand, hand.game.board_by(hand.street - (is_fresh and not is_ahead)))
    return hand if has_been_played(hand) else dealing.take_back_street(hand)


def street_dealt(hand: Hand) -> int:
    """The latest street to have come out, whether the betting or the entered cards show it."""
    return max(hand.game.street_with(len(hand.board)), hand.street, 1)


def has_been_played(hand: Hand) -> bool:
    """Even one check on a street makes its cards stand."""
    return any(move.street == street_dealt(hand) for move in hand.moves)
