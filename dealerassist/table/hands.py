"""Starting a hand at the table, and putting it away."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from dealerassist.poker import forced, standby
from dealerassist.poker.hand import Ending, Hand, Phase
from dealerassist.poker.moves import Seat, clockwise
from dealerassist.poker.refusals import HandInProgress, Refusal
from dealerassist.poker.stakes import Terms
from dealerassist.table import button, settling
from dealerassist.table.entries import Straddle
from dealerassist.table.state import LastDeal, Lineup, Sitter, Table


def close(table: Table, *, abandon: bool) -> Table:
    """The table with its last hand put away."""
    return replace(finish(table, abandon=abandon), hand=None, dealt_to={}, dealt_at=0, dealt_with_rebuys=False)


def finish(table: Table, *, abandon: bool = False) -> Table:
    """The table between hands. A hand in standby is simply given up, since it need never be finished."""
    hand = table.hand_in_progress
    if hand and not (abandon or hand.phase is Phase.STANDBY):
        raise HandInProgress("This hand is not finished.")
    return with_hand(table, standby.abandon(hand)) if hand else table


def deal(table: Table, *, abandon: bool = False) -> Table:
    table = close(table, abandon=abandon)
    if table.is_held and not abandon:
        raise HandInProgress("Hand for hand: the other tables have not finished.")
    table = table.rotated()
    dealt, terms = button.lineup(table), next_terms(table)
    hand = _start(table, terms, dealt, [seat for seat in dealt.seats if table.seats[seat].away])
    for straddle in table.straddles:
        # The seats may have changed since it was put out.
        with suppress(Refusal):
            hand = forced.straddle(hand, straddle.seat, straddle.total)
    table = replace(
        table if terms.bomb else _moved_on(table, terms, dealt),
        seats=button.with_missed_blinds(table, dealt),
        bomb=None,
        # No straddle goes into a bomb pot, so they wait for the hand after it.
        straddles=table.straddles if terms.bomb else (),
        hand_number=table.hand_number + 1,
        dealt_under=table.hand_for_hand,
        dealt_at=table.now,
        dealt_with_rebuys=not table.sales.no_rebuy,
    )
    return _begun(table, hand)


def next_terms(table: Table) -> Terms:
    """A redeal keeps the level that it was first dealt at (TDA 37)."""
    terms = table.rotated().terms
    return replace(terms, stakes=table.redeal.stakes if table.redeal else terms.stakes, bomb=table.bomb)


def straddle_next(table: Table, straddle: Straddle) -> Table:
    """Take a straddle for the coming deal, if that deal as it now stands would allow it."""
    if coming := deal(replace(table, standby=False), abandon=True).hand:
        forced.straddle(coming, straddle.seat, straddle.total)
    return replace(table, straddles=(*table.straddles, straddle))


def deal_in(table: Table, hand: Hand, seat: Seat) -> Table:
    """Start the hand again with this seat in it, as it is in any redeal. The blinds stay where they were."""
    sitter = table.sitter(seat)
    if seat in hand.live or (seat in hand.players and hand.moves):
        raise Refusal(f"Seat {seat} was dealt in.")
    last = None if hand.terms.bomb else table.last_deal
    dealt = Lineup(tuple(sorted({*hand.players, seat})), posts=last.lineup.posts if last else ())
    stack = sitter.stack or None
    table = table.with_sitter(seat, replace(sitter, stack=stack, away=False, dealt_in=True)).without_out(sitter.player)
    absent = [other for other, player in hand.players.items() if player.folded and other != seat]
    if _takes_button(hand, seat, sitter):
        hand = replace(hand, button=seat)
    if last:
        at = last.lineup.positions and replace(last.lineup.positions, button=hand.button)
        last = replace(last, lineup=replace(last.lineup, seats=dealt.seats, positions=at))
        table = replace(table, last_deal=last, positions=at or table.positions)
    again = _start(table, hand.terms, dealt, absent, like=hand)
    for straddler, total in hand.straddles.items():
        with suppress(Refusal):
            again = forced.straddle(again, straddler, total)
    return _begun(table, again)


def _takes_button(hand: Hand, seat: Seat, sitter: Sitter) -> bool:
    """It sits just before the blinds, and the button is elsewhere only because it was left out."""
    is_last = clockwise({*hand.players, seat}, after=seat)[0] == (hand.small_blind or hand.big_blind)
    return is_last and (sitter.never_out or hand.button == hand.small_blind)


def _start(table: Table, terms: Terms, dealt: Lineup, absent: Collection[Seat], like: Hand | None = None) -> Hand:
    game = terms.game
    if not (terms.small_bet and (terms.stakes.big_blind or game.is_stud)):
        raise Refusal("Set the blinds first.")
    if len(dealt.seats) > game.most_seats:
        raise Refusal(f"{game.title} has cards for {game.most_seats} players at most.")
    if terms.bomb and not game.board_size:
        raise Refusal(f"A bomb pot needs a board, and {game.title} has none. Change the game, or call it off.")
    sitters, at = {seat: table.seats[seat] for seat in dealt.seats}, like or dealt
    return forced.start(
        terms,
        {seat: sitter.stack for seat, sitter in sitters.items()},
        button=at.button,
        small_blind=at.small_blind,
        big_blind=at.big_blind,
        posts=dealt.posts,
        absent=absent,
        estimated=[seat for seat, sitter in sitters.items() if sitter.estimated and not terms.house.follow_stacks],
    )


def _moved_on(table: Table, terms: Terms, dealt: Lineup) -> Table:
    """The button and a mixed game count every hand but a bomb pot, which is an extra one."""
    at = dealt.positions
    return replace(
        table,
        positions=at or table.positions,
        # Whoever bought the button has it next.
        next_button=table.next_button if at is None else at.big if dealt.bought_button else None,
        last_deal=LastDeal(dealt, table.variant, terms.stakes),
        hands_of_variant=table.hands_of_variant + (table.redeal is None),
    )


def _begun(table: Table, hand: Hand) -> Table:
    table = replace(table, dealt_to={seat: table.seats[seat].player for seat in hand.players})
    return with_hand(table, standby.lose_track(hand) if table.standby and not hand.over else hand)


def with_hand(table: Table, hand: Hand) -> Table:
    """Take the hand's next state. Once it is over, its stacks are the seats' own."""
    if hand.ending is not Ending.VOID or table.hand is None:
        table = replace(table, hand=hand)
        return settling.settle(table, hand) if hand.over else table
    table = settling.take_back(table, table.hand, hand)
    if hand.terms.bomb or table.last_deal is None:
        return replace(table, bomb=hand.terms.bomb)
    next_button = None if table.last_deal.lineup.positions else table.next_button
    return replace(table, last_deal=replace(table.last_deal, again=True), next_button=next_button)
