"""Everything that can be entered. Class and field names are the stored format, so they never change."""

from enum import Enum

from msgspec import Struct

from dealerassist.poker.awards import Winners
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.games import Limit
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Action, Seat
from dealerassist.poker.stakes import HouseRules, Stakes
from dealerassist.table.mixes import Mix
from dealerassist.table.orders import HandForHand, Link, Order, PlayerId, Sales
from dealerassist.table.report import Goods


class Origin(Enum):
    ENTERED = "entered"
    HEARD = "heard"
    SENSED = "sensed"
    ASSUMED = "assumed"


class Command(Struct, frozen=True):
    """Whatever a tap, a phrase or a typed line asks for. Most commands are entries, and are stored as they stand."""


class _Entry(Command, frozen=True, tag=True, omit_defaults=True):
    pass


# Settings. Made during a hand, they apply from the next.


class SetGame(_Entry, frozen=True):
    game: str
    limit: Limit | None = None


class SetLimit(_Entry, frozen=True):
    limit: Limit


class SetMix(_Entry, frozen=True):
    mix: Mix | None


class SetFormat(_Entry, frozen=True):
    cash: bool


class SetStakes(_Entry, frozen=True):
    stakes: Stakes
    # The tournament level, when the clock is the one to say so.
    level: int | None = None


class SetChip(_Entry, frozen=True):
    chip: Chips | None


class SetHouse(_Entry, frozen=True):
    house: HouseRules


class SetSeats(_Entry, frozen=True):
    """How many chairs the table has."""

    count: int


class SetRebuys(_Entry, frozen=True):
    """Rebuys are open for this many chips, or with None closed."""

    stack: Chips | None


class SetStandby(_Entry, frozen=True):
    """The dealer enters no bets."""

    on: bool


class SetButton(_Entry, frozen=True, tag="Button"):
    seat: Seat


class SetLink(_Entry, frozen=True):
    link: Link


class SetSales(_Entry, frozen=True):
    sales: Sales


class SetHandForHand(_Entry, frozen=True):
    hand_for_hand: HandForHand | None


class Bomb(_Entry, frozen=True):
    """The next hand is a bomb pot. An ante of nothing calls it off."""

    ante: Chips
    boards: int = 1


# Players.


class Joining(Enum):
    """How a cash player who owes blinds comes in."""

    POST = "post"
    WAIT = "wait"
    BUY_BUTTON = "buy"


class Sit(_Entry, frozen=True):
    """A name that has already gone out of the tournament is a re-entry."""

    seat: Seat
    stack: Chips | None = None
    name: str = ""
    sounds_like: str = ""
    # From another table, so there is no buy-in.
    moved: bool = False
    # Someone who has sat here before. Without it they are known by their name, or if they have none by the seat.
    player: PlayerId | None = None
    # Not the unnamed player who last got up from this seat.
    new: bool = False
    # They were marked out by mistake, so nothing is sold and they lose no hand.
    never_out: bool = False
    # Found holding cards, and nobody has sold them an entry.
    unpaid: bool = False


class Rename(_Entry, frozen=True):
    seat: Seat
    name: str
    sounds_like: str = ""


class Leave(_Entry, frozen=True):
    """A seat with no chips is out in any case. `out` and `by` tell of a bust that the entries did not show."""

    seat: Seat
    out: bool = False
    by: tuple[Seat, ...] = ()
    cash_out: Chips | None = None
    # For another table, which at a linked table goes without saying.
    moved: bool = False


class MoverWasOut(_Entry, frozen=True):
    """They lost their chips in their last hand here, and were released before the dealer said so."""

    player: PlayerId
    name: str
    by: tuple[PlayerId, ...] = ()


class Away(_Entry, frozen=True):
    seat: Seat


class Back(_Entry, frozen=True):
    seat: Seat
    joining: Joining = Joining.POST


class Buy(_Entry, frozen=True):
    seat: Seat
    goods: Goods
    chips: Chips | None = None


class Reseat(_Entry, frozen=True):
    """Players change chairs, from key to value, all at once."""

    moves: dict[Seat, Seat]


class Recount(_Entry, frozen=True):
    seat: Seat
    stack: Chips | None
    # Nobody counted it: it follows from a buy-in that was put right.
    is_worked_out: bool = False


class Follow(_Entry, frozen=True):
    """Seat, move, rename and give chips to players as the books say."""

    orders: tuple[Order, ...]


class HadMore(_Entry, frozen=True):
    """Of those who went out together uncounted, this seat began the hand with the most. With None, they tie."""

    seat: Seat | None


class HandDone(_Entry, frozen=True):
    """The hand is over with no winner named, so a table that cannot deal yet need not leave it open."""


class Deal(_Entry, frozen=True):
    # Give up an unfinished hand.
    abandon: bool = False


# Play. A seat left as None is the seat on action. Any other is skipped ahead to.


class Act(_Entry, frozen=True):
    action: Action
    seat: Seat | None = None
    total: Chips | None = None
    stands: bool = False
    # Its size was not known when it was made, so anything over the limit stays behind.
    capped: bool = False


class RoundDone(_Entry, frozen=True):
    """Everyone still to act folds, checks or stands pat, except that `callers` call."""

    callers: tuple[Seat, ...] = ()
    # Made during a draw, it is meant for the betting that follows.
    skips_draw: bool = False


class Push(_Entry, frozen=True):
    """Chips put out with no amount said. The other fields are those of `pushed.rule`."""

    chips: tuple[Chips, ...]
    seat: Seat | None = None
    in_front: Chips | None = None
    said_raise: bool = False
    last: bool = False


class OutOfTurn(_Entry, frozen=True):
    seat: Seat
    action: Action
    total: Chips | None = None


class Straddle(_Entry, frozen=True):
    """Between hands, it is for the next deal. With no total, it is twice the largest blind or straddle."""

    seat: Seat
    total: Chips | None = None


class ShortBlind(_Entry, frozen=True):
    """The seat is all in for this much of its blind."""

    seat: Seat
    total: Chips


class First(_Entry, frozen=True):
    """Stud: this seat is first on this street."""

    seat: Seat


class Draw(_Entry, frozen=True):
    count: int
    seat: Seat | None = None


class Board(_Entry, frozen=True):
    """The new board cards."""

    cards: Cards
    # Their arrival may be taken to mean that the round before them is over.
    closes_round: bool = True
    # The place in `Hand.boards` of the board that they go to. Once it is whole, they go on to the next.
    to: int = 0


class UpCard(_Entry, frozen=True):
    seat: Seat
    card: Card


class Show(_Entry, frozen=True):
    """With no cards, asks the evening to open the hand from the shoe."""

    seat: Seat
    cards: Cards = ()
    # The shoe gave up this hand. With no cards, what it gave clashed with the table's.
    opened: bool = False


class Muck(_Entry, frozen=True):
    seat: Seat
    stands: bool = False


class MuckRest(_Entry, frozen=True):
    """Every live hand that has not been shown is mucked."""


class Award(_Entry, frozen=True):
    """With no seats, confirms what the cards say about every pot. What `stands` is the floor's ruling."""

    seats: tuple[Seat, ...] = ()
    low: tuple[Seat, ...] = ()
    stands: bool = False
    # The winners of the other boards, if `seats` and `low` have won only the first.
    later: tuple[Winners, ...] = ()

    @property
    def boards(self) -> tuple[Winners, ...]:
        return Winners(self.seats, self.low), *self.later


class Chop(_Entry, frozen=True):
    pass


class RunTwice(_Entry, frozen=True):
    """The rest of the board is dealt twice, or three times."""

    times: int = 2
    # Every run shares the cards dealt since the all-in. Otherwise those began the first run.
    from_here: bool = False


class LostTrack(_Entry, frozen=True):
    pass


class Rejoin(_Entry, frozen=True):
    """Play has reached the start of this street, or with one past the last the showdown, and these seats are in."""

    street: int
    seats: tuple[Seat, ...]
    # The shortest stack is first, except that those in `equal` had the same.
    all_in: tuple[Seat, ...] = ()
    equal: tuple[Seat, ...] = ()


class CountPots(_Entry, frozen=True):
    """The chips in each uncounted pot, main pot first, without the bets that are still in front of the players."""

    amounts: tuple[Chips, ...]


class DealIn(_Entry, frozen=True):
    """The seat holds cards after all. It amends the hand: it takes its place just after the deal."""

    seat: Seat


class SortAllIns(_Entry, frozen=True):
    """Standby's all-in helper: the chips in front of each seat."""

    bets: dict[Seat, Chips]
    folded: tuple[Seat, ...] = ()
    all_in: tuple[Seat, ...] = ()


class Proceed(_Entry, frozen=True):
    """Changes nothing, but is the dealer's word that the board lies face up."""


# Rulings.


class VoidReason(Enum):
    MISDEAL = "misdeal"
    FOULED_DECK = "fouled deck"
    FLOOR = "floor"


class FaultKind(Enum):
    EXPOSED_CARD = "exposed"
    EARLY_BOARD = "early-board"
    FOUR_CARD_FLOP = "four-card-flop"
    NO_BURN = "no-burn"


class Void(_Entry, frozen=True):
    """All bets go back, and the same hand is dealt again."""

    reason: VoidReason = VoidReason.MISDEAL
    stands: bool = False


class Fault(_Entry, frozen=True):
    """A slip in the deal that does not void it."""

    kind: FaultKind
    seat: Seat | None = None


class Kill(_Entry, frozen=True):
    seat: Seat


class Restrict(_Entry, frozen=True):
    """A skipped seat keeps its hand, but may not bet or raise on this street."""

    seat: Seat


class Forfeit(_Entry, frozen=True):
    """The seat folds and loses its short call of `total`."""

    total: Chips
    seat: Seat | None = None


class CallClock(_Entry, frozen=True):
    seat: Seat | None = None


class TimeUp(_Entry, frozen=True):
    seat: Seat | None = None


Setting = (
    SetGame
    | SetLimit
    | SetMix
    | SetFormat
    | SetStakes
    | SetChip
    | SetHouse
    | SetSeats
    | SetRebuys
    | SetStandby
    | SetButton
    | Bomb
    | SetLink
    | SetSales
    | SetHandForHand
)
Seating = Sit | Rename | Leave | MoverWasOut | Away | Back | Buy | Reseat | Recount | HadMore | Follow | HandDone
Turn = Act | Push | Draw | Forfeit | CallClock | TimeUp
Ruling = Void | Fault | Kill | Restrict | Forfeit | CallClock | TimeUp
Showing = Board | UpCard | Show | Muck | MuckRest | Award
InHand = (
    Turn
    | Ruling
    | Showing
    | RoundDone
    | OutOfTurn
    | Straddle
    | ShortBlind
    | First
    | Chop
    | RunTwice
    | LostTrack
    | Rejoin
    | CountPots
    | SortAllIns
    | Proceed
)
Play = InHand | DealIn
Fact = Setting | Seating | Deal | Play


# Amendments change earlier entries, and the hand is then played again from its deal.


class Correct(_Entry, frozen=True):
    """Replace the record with this id, or with None strike it out."""

    target: int
    entry: Fact | None


class Count(_Entry, frozen=True):
    """The seat's all-in came to this total on its street. Unless that `stands`, what is over the limit stays behind."""

    seat: Seat
    total: Chips
    stands: bool = False


class Counts(_Entry, frozen=True):
    """Several all-ins, counted in one pass."""

    totals: dict[Seat, Chips]


class StillIn(_Entry, frozen=True):
    """The seat did not fold, so it has called whatever was bet since."""

    seat: Seat


class WrongWinner(_Entry, frozen=True):
    """The last hand that was paid should have gone as `award` says. The main pot is 1."""

    award: Award
    pot: int | None = None


Amendment = Correct | Count | Counts | StillIn | DealIn | WrongWinner
Entry = Fact | Amendment
