"""The state of one hand. It has no field that could hold a card the table has not seen.

The modules beside this one are functions from a `Hand` to the next `Hand`, which raise a `Refusal` to change nothing.
"""

from collections.abc import Iterable
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.cards import Cards
from dealerassist.poker.games import Game
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Action, EarlyAction, Move, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import Terms
from dealerassist.poker.values import HandValue


class Phase(Enum):
    # Stud: nobody knows yet who acts first on this street.
    OPENING = "opening"
    DRAWING = "drawing"
    BETTING = "betting"
    # The betting is over, though after an all-in there may be cards to come.
    SHOWDOWN = "showdown"
    # The betting is not being followed.
    STANDBY = "standby"
    OVER = "over"


class Ending(Enum):
    AWARDED = "awarded"
    CHOPPED = "chopped"
    VOID = "void"
    ABANDONED = "abandoned"


class Player(Struct, frozen=True):
    seat: Seat
    # Chips behind, or None if unknown.
    stack: Chips | None
    starting_stack: Chips | None
    # The figure in `stack` was not given as a count to follow. It may prompt a question, but never makes an all-in.
    estimated: bool = False
    began_estimated: bool = False
    # In front of the seat on this street.
    bet: Chips = 0
    # In the pots from earlier streets, with an ante that everyone pays.
    paid: Chips = 0
    # The part of `paid` that is in `Hand.closed_pots`.
    closed: Chips = 0
    # In the main pot without buying a share of it: a big blind ante or a dead blind.
    dead: Chips = 0
    # The forced bets as they were posted, for the record.
    ante: Chips = 0
    blind: Chips = 0
    all_in: bool = False
    folded: bool = False
    # The bet as it stood after this seat last acted on this street.
    acted_at: Chips | None = None
    # May only check, call or fold on this street, by a ruling.
    passive: bool = False
    up: Cards = ()
    # The tabled hand, up-cards included.
    shown: Cards = ()

    @property
    def can_act(self) -> bool:
        return not (self.folded or self.all_in)

    @property
    def tracked(self) -> Chips | None:
        """The chips behind, if the rules may act on the figure."""
        return None if self.estimated else self.stack

    @property
    def put_in(self) -> Chips:
        """All that the seat has staked in this hand."""
        return self.bet + self.paid + self.dead

    def spend(self, amount: Chips) -> "Player":
        """Take chips from behind. The table is the truth, so a stack that cannot supply them becomes unknown."""
        stack = plus(self.stack, -amount)
        if stack is not None and amount > 0 and (stack < 0 or (stack == 0 and self.estimated)):
            stack = None
        return replace(self, stack=stack, estimated=self.estimated or stack is None, all_in=stack == 0)


class Round(Struct, frozen=True):
    """One round of betting."""

    # The total to match.
    level: Chips = 0
    # The size of a full raise.
    step: Chips = 0
    # The last total that counted as a full bet, and how many have.
    full_level: Chips = 0
    full_bets: int = 0
    # Who has still to act, or to draw, in order.
    pending: tuple[Seat, ...] = ()
    opener: Seat | None = None
    aggressor: Seat | None = None
    bring_in_due: bool = False
    # The seats that went all in uncounted in this round, and whether that leaves `level` only a lower bound.
    uncounted: tuple[Seat, ...] = ()
    open_ended: bool = False
    began_heads_up: bool = False
    early: tuple[EarlyAction, ...] = ()


class Pot(Struct, frozen=True):
    # None when nobody has counted it.
    amount: Chips | None
    seats: tuple[Seat, ...]
    # All-ins that may be too small to win all of it. Only a count can divide it for them.
    unsorted: tuple[Seat, ...] = ()


class Movement(Struct, frozen=True):
    """Take `each` from in front of these seats for pot number `pot`, where 0 is the main pot."""

    pot: int
    each: Chips
    seats: tuple[Seat, ...]
    with_folded_chips: bool


class Gathering(Struct, frozen=True):
    """How one round's bets went into the middle. Movements are worked out only when somebody is all in."""

    street: int
    movements: tuple[Movement, ...] = ()
    returned_to: Seat | None = None
    returned: Chips = 0
    # All-ins of this round that the others matched without a count.
    uncounted: tuple[Seat, ...] = ()


class Half(Enum):
    WHOLE = "whole"
    HIGH = "high"
    LOW = "low"


class Payout(Struct, frozen=True):
    """A pot, or one part of it, and who gets it."""

    pot: int
    half: Half
    shares: dict[Seat, Chips | None]
    odd_chips: tuple[Seat, ...] = ()
    # The winning hands and the best one that they beat, if cards decided it.
    values: dict[Seat, HandValue] = {}
    beaten: HandValue | None = None
    # Which board, counting from 1, if there are several.
    run: int | None = None


class Hand(Struct, frozen=True):
    terms: Terms
    # In dealing order.
    players: dict[Seat, Player]
    # Stud has none of these. The button may be on an empty seat.
    button: Seat | None = None
    small_blind: Seat | None = None
    big_blind: Seat | None = None
    # Each straddler's total, in the order of straddling.
    straddles: dict[Seat, Chips] = {}
    # The street being played, or the one on which the betting ended.
    street: int = 0
    phase: Phase = Phase.BETTING
    round: Round = Round()
    moves: tuple[Move, ...] = ()
    # Each board whole, so runs of one board all begin with the same `common_cards` cards.
    boards: tuple[Cards, ...] = ((),)
    common_cards: int = 0
    # Seats whose all-in nobody has counted.
    uncounted: tuple[Seat, ...] = ()
    # The pots as they stood after the last round whose chips were not all counted. Later bets are counted on top.
    closed_pots: tuple[Pot, ...] = ()
    gathering: Gathering | None = None
    # The pots as the dealer described them, once the betting is not followed.
    standby_pots: tuple[Pot, ...] | None = None
    mucked: tuple[Seat, ...] = ()
    payouts: tuple[Payout, ...] = ()
    ending: Ending | None = None

    @property
    def game(self) -> Game:
        return self.terms.game

    @property
    def to_act(self) -> Seat | None:
        """The seat to bet or to draw."""
        return self.round.pending[0] if self.round.pending else None

    @property
    def on_action(self) -> Player:
        """The player whose turn it is, in a round that is still open."""
        return self.players[self.round.pending[0]]

    @property
    def straddle(self) -> Seat | None:
        """The straddler who acts last."""
        return next(reversed(self.straddles), None)

    @property
    def live(self) -> tuple[Seat, ...]:
        return tuple([seat for seat, each in self.players.items() if not (each.folded or seat in self.mucked)])

    @property
    def bettors(self) -> tuple[Seat, ...]:
        """The seats that have neither folded nor gone all in."""
        return tuple([seat for seat, each in self.players.items() if each.can_act])

    @property
    def has_acted(self) -> bool:
        """Somebody has made a move on this street."""
        return bool(self.moves) and self.moves[-1].street == self.street

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def in_play(self) -> bool:
        """Betting or drawing is being followed, and remains."""
        return self.phase in (Phase.BETTING, Phase.OPENING, Phase.DRAWING)

    @property
    def at_showdown(self) -> bool:
        """A device may read hands. In standby that takes a whole board, or an all-in with nobody left to bet."""
        if self.phase is not Phase.STANDBY:
            return self.phase is Phase.SHOWDOWN
        return (self.game.board_size > 0 and self.next_board is None) or len(self.bettors) < 2

    @property
    def stage(self) -> int:
        """The street, or one past the last when the betting is over."""
        return self.street if self.in_play else len(self.game.streets)

    @property
    def street_dealt(self) -> int:
        """The street being bet on or, where no betting is followed, the latest that the board shows."""
        return self.street if self.in_play else max(self.street, self.game.street_with(len(self.board)))

    @property
    def board_due(self) -> int:
        """How many board cards the betting so far calls for."""
        return self.game.board_by(self.stage)

    @property
    def cards_held(self) -> int:
        """The size of a whole hand. Stud's community card takes the place of each player's last."""
        return self.game.hand_size - (len(self.board) if self.game.is_stud else 0)

    @property
    def board(self) -> Cards:
        """The first board, which in most hands is the only one."""
        return self.boards[0]

    @property
    def board_cards(self) -> Cards:
        """Every card on any board, once."""
        return tuple(dict.fromkeys(card for board in self.boards for card in board))

    @property
    def next_board(self) -> int | None:
        """The place in `boards` of the board that the next cards go to, or None if all are whole.

        A run is finished before the next begins. The two boards of a bomb pot are dealt a street of each in turn.
        """
        short = [place for place, board in enumerate(self.boards) if len(board) < self.game.board_size]
        return min(short, key=lambda place: len(self.boards[place]) if self.terms.boards > 1 else 0, default=None)

    @property
    def public_cards(self) -> Cards:
        held = (card for each in self.players.values() for card in {*each.up, *each.shown})
        return (*self.board_cards, *held)

    @property
    def won(self) -> dict[Seat, Chips | None]:
        return takings(self.payouts)

    @property
    def may_be_out(self) -> tuple[Seat, ...]:
        """Seats that lost what may have been all their chips. Only the dealer can tell."""
        if self.ending is not Ending.AWARDED:
            return ()
        losers = (each for each in self.players.values() if not each.folded and each.seat not in self.won)
        stakes = ((each, self.last_stake(each.seat)) for each in losers if each.stack is None)
        return tuple(
            each.seat for each, move in stakes if each.all_in or (move and (move.estimate or move.total is None))
        )

    def last_stake(self, seat: Seat) -> Move | None:
        """The seat's latest move that kept it in the hand."""
        for move in reversed(self.moves):
            if move.seat == seat and move.action not in (Action.DRAW, Action.FOLD):
                return move
        return None

    def has_played(self, seat: Seat) -> bool:
        """Somebody saw the seat stay in: it was not only passed over."""
        return any(move.seat == seat and not move.assumed and move.action is not Action.FOLD for move in self.moves)

    def stack(self, seat: Seat) -> Chips | None:
        """The chips behind. Matching an uncounted all-in makes them unknown until it is counted."""
        move = self.last_stake(seat) if self.round.uncounted else None
        return None if move and move.total is None and move.street == self.street else self.players[seat].stack

    def player(self, seat: Seat) -> Player:
        if seat not in self.players:
            raise Refusal(f"Seat {seat} is not in this hand.")
        return self.players[seat]

    def live_player(self, seat: Seat) -> Player:
        player = self.player(seat)
        if player.folded or seat in self.mucked:
            raise Refusal(f"Seat {seat} has {'folded' if player.folded else 'mucked'}.")
        return player

    def with_player(self, player: Player) -> "Hand":
        return replace(self, players={**self.players, player.seat: player})


def plus(amount: Chips | None, more: Chips | None) -> Chips | None:
    """Add amounts, either of which may be unknown."""
    return None if amount is None or more is None else amount + more


def takings(payouts: Iterable[Payout]) -> dict[Seat, Chips | None]:
    """What each seat gets from them all."""
    totals: dict[Seat, Chips | None] = {}
    for payout in payouts:
        for seat, share in payout.shares.items():
            totals[seat] = plus(totals.get(seat, 0), share)
    return totals
