"""What the players may see of a table. It is made from a `Table` alone, which holds no hidden card."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.announce import deals
from dealerassist.announce.announcer import title
from dealerassist.announce.results import hand_name
from dealerassist.announce.sentences import capitalised, name_at, pot_name, which, who
from dealerassist.poker import awards, pots, showdown
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Half, Hand, Payout, Phase, plus
from dealerassist.poker.money import Chips, figures
from dealerassist.poker.moves import Seat
from dealerassist.table.ladder import is_pot_public
from dealerassist.table.state import Table
from dealerassist.view.cards import on_board
from dealerassist.view.table.felt import SeatState, SeatView, as_shown, felt_view
from dealerassist.view.table.headline import Figure, headline

_LETTERS = 20


class OpenPot(NamedTuple):
    name: str
    # Empty while the house rule keeps it back.
    amount: str
    # Empty for the only pot.
    who_can_win: str


class Win(NamedTuple):
    """All that one player takes with the same five cards."""

    name: str
    amount: str
    pots: str
    hand: str
    cards: Cards


class PlayersView(Struct, frozen=True, kw_only=True):
    game: str
    stakes: str
    turn: Figure
    prices: tuple[Figure, ...]
    seats: tuple[SeatView, ...]
    board_size: int
    boards: tuple[Cards, ...] = ((),)
    pots: tuple[OpenPot, ...] = ()
    wins: tuple[Win, ...] = ()


def players_view(table: Table) -> PlayersView:
    table = as_shown(table)
    hand, (plain, *prices) = table.hand, headline(table)
    terms = hand.terms if hand else table.terms
    view = PlayersView(
        game=title(terms),
        stakes=" · ".join(each.caption.rstrip(".") for each in deals.stakes(terms)) if terms.small_bet else "",
        turn=_turn(table, hand, plain) if hand else Figure("Between hands", "Waiting for the deal"),
        prices=tuple(prices),
        seats=tuple(_seat(table, each) for each in felt_view(table).seats if each.state is not SeatState.EMPTY),
        board_size=terms.game.board_size,
    )
    if hand is None:
        return view
    return replace(view, boards=hand.boards, pots=tuple(_open_pots(table, hand)), wins=tuple(_wins(table, hand)))


def _seat(table: Table, seat: SeatView) -> SeatView:
    """What the cards say is no result until the dealer has confirmed it."""
    seat = replace(seat, name=name_at(table, seat.seat, _LETTERS) or f"Seat {seat.seat}")
    is_unconfirmed = seat.playing and seat.state is not SeatState.WINNER
    return replace(seat, tag="ALL IN" * seat.all_in, playing=frozenset()) if is_unconfirmed else seat


def _turn(table: Table, hand: Hand, plain: Figure) -> Figure:
    def waiting_for(seat: Seat, when: str, deed: str) -> Figure:
        name = capitalised(who(table, seat).caption)
        return Figure(when + f" · Seat {seat}" * (name != f"Seat {seat}"), f"{name} to {deed}")

    street = capitalised(hand.game.streets[hand.street].name)
    if hand.over:
        winners = capitalised(which(table, hand.won).caption) + (" win" if len(hand.won) > 1 else " wins")
        return plain._replace(value=winners) if hand.payouts else plain
    if hand.phase is Phase.STANDBY:
        return Figure("Bets are not followed", "Hand in play")
    if hand.in_play and hand.to_act:
        return waiting_for(hand.to_act, street, "draw" if hand.phase is Phase.DRAWING else "act")
    if hand.in_play:
        return Figure(street, "Dealing")
    if (to_show := showdown.to_show(hand)) and not showdown.is_all_in(hand):
        return waiting_for(to_show[0], "Showdown", "show")
    return Figure("The betting is over", "Showdown")


def _open_pots(table: Table, hand: Hand) -> Iterator[OpenPot]:
    count = len(pots.pots(hand))
    for number, pot in () if hand.over else reversed(awards.unpaid(hand)):
        amount = "Not counted" if pot.amount is None else figures(pot.amount)
        contenders = capitalised(which(table, awards.contenders(hand, pot)).caption)
        if count > 1 or is_pot_public(hand):
            yield OpenPot(capitalised(pot_name(number, count)), amount * is_pot_public(hand), contenders * (count > 1))


def _wins(table: Table, hand: Hand) -> Iterator[Win]:
    count, taken = len(pots.pots(hand)), defaultdict[tuple[int, Half, Seat], list[Payout]](list)
    for payout in sorted(hand.payouts, key=lambda each: (each.run or 0, each.pot)):
        for seat in payout.shares:
            taken[payout.run or 0, payout.half, seat].append(payout)
    for (run, half, seat), payouts in taken.items():
        value, shares = payouts[0].values.get(seat), [each.shares[seat] for each in payouts]
        parts = (
            pot_name(each.pot, count) + f" ({_known(share)})" * bool(share and shares[1:])
            for each, share in zip(payouts, shares, strict=True)
        )
        words = " + ".join(parts) + f", {half.value}" * (half is not Half.WHOLE)
        yield Win(
            capitalised(who(table, seat).caption),
            _known(reduce(plus, shares)),
            capitalised(on_board(hand, run - 1, words) if run else words),
            capitalised(hand_name(value, payouts[0].beaten)) if value else "",
            value.cards if value else (),
        )


def _known(amount: Chips | None) -> str:
    return "" if amount is None else figures(amount)
