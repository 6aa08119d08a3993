"""What the felt shows of a `Table`, as plain values. A part is redrawn only when its value changes."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain, groupby, repeat

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.announce.announcer import title, winner_has_moved
from dealerassist.announce.sentences import capitalised, name_at, pot_name
from dealerassist.poker import awards, pots
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.hand import Half, Hand, Payout, Phase
from dealerassist.poker.money import UNIT, Chips, figures
from dealerassist.poker.moves import Action, Move, Seat
from dealerassist.table import button
from dealerassist.table.ladder import is_pot_public
from dealerassist.table.state import Table
from dealerassist.view.table.taps import Taps

# Drawn for chips that nobody has counted, or may not be told.
_SOME_CHIPS = 330 * UNIT
_USUAL_CHAIRS = 9


class SeatState(Enum):
    EMPTY = auto()
    OUT = auto()
    IN = auto()
    ON_ACTION = auto()
    WINNER = auto()


class Marker(Enum):
    """The value is what is printed on it."""

    BUTTON = "D"
    SMALL_BLIND = "SB"
    BIG_BLIND = "BB"
    STRADDLE = "STR"


class SeatView(Struct, frozen=True):
    seat: Seat
    state: SeatState = SeatState.EMPTY
    name: str = ""
    stack: str = ""
    markers: tuple[Marker, ...] = ()
    tag: str = ""
    # Its last action was not entered, but follows from another.
    assumed: bool = False
    all_in: bool = False
    bet: Chips = 0
    bet_words: str = ""
    hidden: int = 0
    cards: Cards = ()
    playing: frozenset[Card] = frozenset()


class PotView(Struct, frozen=True):
    pile: Chips
    words: str
    note: str
    seats: str


class MiddleView(Struct, frozen=True):
    slots: int = 0
    due: int = 0
    # None is a card that the shoe has read, and that is still face down.
    boards: tuple[tuple[Card | None, ...], ...] = ((),)
    playing: frozenset[Card] = frozenset()
    pots: tuple[PotView, ...] = ()
    motto: str = ""


class FeltView(Struct, frozen=True):
    seats: tuple[SeatView, ...] = ()
    middle: MiddleView = MiddleView()
    up_cards: bool = False

    @property
    def shape(self) -> tuple[int, bool, bool]:
        """All that decides where things lie."""
        return len(self.seats), self.middle.slots > 0, self.up_cards


def as_shown(table: Table) -> Table:
    """The tournament's last hand comes off the felt with its chips, and any hand once its winner has changed seats."""
    is_gone = table.hand and table.hand.over and (table.is_hand_of_last_game or winner_has_moved(table))
    return replace(table, hand=None) if is_gone else table


def felt_view(table: Table, taps: Taps | None = None, face_down: tuple[int, ...] = ()) -> FeltView:
    table = as_shown(table)
    hand = table.hand
    terms = hand.terms if hand else table.terms
    payouts = verdict(hand) if hand else ()
    markers = list(_markers(table))
    seats = tuple(
        _seat(table, seat, tuple(marker for marker, holder in markers if holder == seat), payouts)
        for seat in range(1, (table.size or _USUAL_CHAIRS) + 1)
    )
    if taps:
        seats = tuple(_picked(seat, taps) for seat in seats)
    middle = MiddleView(slots=terms.game.board_size, motto=title(terms).upper())
    if hand:
        unturned = chain(face_down, repeat(0))
        middle = MiddleView(
            slots=max(middle.slots, len(hand.board)),
            due=0 if hand.over else hand.board_due,
            boards=tuple((*board, *[None] * count) for board, count in zip(hand.boards, unturned, strict=False)),
            playing=_playing(payouts),
            pots=tuple(_pots(hand)),
            motto=middle.motto,
        )
    return FeltView(seats, middle, terms.game.is_stud)


def verdict(hand: Hand) -> tuple[Payout, ...]:
    """The pots that have been given, and then what the cards say of the rest."""
    return (*hand.payouts, *(awards.reading(hand) or ()))


def _playing(payouts: tuple[Payout, ...], seat: Seat | None = None) -> frozenset[Card]:
    values = (value for payout in payouts for holder, value in payout.values.items() if seat in (None, holder))
    return frozenset(card for value in values for card in value.cards)


def _markers(table: Table) -> Iterator[tuple[Marker, Seat | None]]:
    """Between hands, they are where the coming deal will have them."""
    if at := table.hand_in_progress or button.coming(table):
        yield from zip(Marker, (at.button, at.small_blind, at.big_blind), strict=False)
        straddlers = at.straddles if isinstance(at, Hand) else [straddle.seat for straddle in table.straddles]
        yield from ((Marker.STRADDLE, seat) for seat in straddlers if at.big_blind)


def _seat(table: Table, seat: Seat, markers: tuple[Marker, ...], payouts: tuple[Payout, ...]) -> SeatView:
    sitter, hand = table.seats.get(seat), table.hand
    if sitter is None:
        return SeatView(seat, markers=markers)
    chips, name = table.stack(seat), name_at(table, seat)
    stack = "≈ " * table.is_estimate(seat) + figures(chips) if chips else ""
    has_moved = hand is not None and hand.over and table.dealt_to.get(seat) != sitter.player
    if hand is None or has_moved or not sitter.dealt_in or seat not in hand.players:
        tag = "AWAY" if sitter.away else "NO CHIPS" if chips == 0 else "NEXT HAND" if table.hand_in_progress else ""
        return SeatView(seat, SeatState.OUT if tag else SeatState.IN, name, stack, markers, tag)
    player, is_live = hand.players[seat], seat in hand.live
    move = next((move for move in reversed(hand.moves) if move.seat == seat), None)
    state, tag = _state(hand, seat, move, payouts)
    is_all_in = is_live and player.all_in and not (hand.over and chips != 0 and not table.doubt(seat))
    if hand.over and tag == "ALL IN":
        tag = "NO CHIPS" if chips == 0 else tag * is_all_in
    is_uncounted = hand.in_play and move is not None and move.total is None and move.street == hand.street
    bet_words = "?" if is_uncounted else figures(player.bet) if player.bet and not hand.over else ""
    return SeatView(
        seat,
        state,
        name,
        stack,
        markers,
        tag,
        assumed=bool(move and move.assumed and hand.in_play and tag and (player.folded or move.street == hand.street)),
        all_in=is_all_in,
        bet=player.bet or _SOME_CHIPS,
        bet_words=bet_words,
        hidden=hand.game.streets[0].down if is_live and not (player.shown or hand.over) else 0,
        cards=(player.shown or player.up) if is_live else (),
        playing=_playing(payouts, seat),
    )


def _picked(view: SeatView, taps: Taps) -> SeatView:
    halves = ["HIGH"] * (view.seat in taps.picked) + ["LOW"] * (view.seat in taps.low)
    tag = " AND ".join(halves) if taps.low else "PICKED"
    return replace(view, state=SeatState.ON_ACTION, tag=tag) if halves else view


def _state(hand: Hand, seat: Seat, move: Move | None, payouts: tuple[Payout, ...]) -> tuple[SeatState, str]:
    player = hand.players[seat]
    if seat in hand.won:
        won = hand.won[seat]
        return SeatState.WINNER, "WINS" if won is None else f"WINS {figures(won)}"
    if seat not in hand.live:
        return SeatState.OUT, "FOLDED" * hand.in_play if player.folded else "MUCKED"
    if taken := [payout for payout in payouts if seat in payout.values]:
        return SeatState.IN, _best(taken)
    is_first = hand.phase is Phase.STANDBY and seat == hand.round.opener and not hand.board
    state = SeatState.ON_ACTION if seat == hand.to_act else SeatState.IN
    if player.all_in:
        return state, "ALL IN"
    if move and move.street == hand.street and hand.in_play:
        drew = f"DREW {move.drew}" if move.drew else "STOOD PAT"
        return state, drew if move.action is Action.DRAW else move.action.value.upper()
    return state, "FIRST" if is_first else ""


def _best(taken: list[Payout]) -> str:
    if len(runs := {payout.run for payout in taken}) == 1 and (run := runs.pop()):
        return f"BEST ON BOARD {run}"
    if all(payout.pot for payout in taken):
        return "BEST FOR SIDE POT"
    halves = {payout.half for payout in taken}
    return "BEST LOW" if halves == {Half.LOW} else "BEST HIGH" if halves == {Half.HIGH} else "BEST HAND"


def _pots(hand: Hand) -> Iterator[PotView]:
    if hand.over and not hand.payouts:
        return
    built = pots.pots(hand)
    for number, pot in enumerate(built):
        name = capitalised(pot_name(number, len(built)))
        seats = _ranges(sorted(pot.seats))
        if pot.amount is None or not is_pot_public(hand):
            yield PotView(_SOME_CHIPS, name, f"Seats {seats}" if len(built) > 1 else "not counted", seats)
        else:
            note = f"{name.replace(' pot', '')}: {seats}" if len(built) > 1 else name
            yield PotView(pot.amount, figures(pot.amount), note, seats)


def _ranges(seats: list[Seat]) -> str:
    """Four or more in a row are given by the first and the last, to fit under a pile."""
    runs = ([seat for _, seat in run] for _, run in groupby(enumerate(seats), key=lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[3:] else ", ".join(map(str, run)) for run in runs)
