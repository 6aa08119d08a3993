"""The state of one evening. All but `hand` is stored before each deal, so field names never change."""

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.forced import Post
from dealerassist.poker.games import GAMES, Limit
from dealerassist.poker.hand import Hand
from dealerassist.poker.house import HouseRules
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import Stakes, Terms
from dealerassist.table.books import Account, Accounts
from dealerassist.table.entries import Joining
from dealerassist.table.mixes import Mix, Variant


class Sitter(Struct, frozen=True, omit_defaults=True):
    account: int
    # As of the last finished hand. `Table.stack` also follows the hand in progress.
    stack: Chips | None = None
    name: str = ""
    sounds_like: str = ""
    # In the present hand, or between hands in the last.
    dealt_in: bool = False
    away: bool = False
    owes_small: bool = False
    owes_big: bool = False
    joining: Joining = Joining.POST


class Positions(Struct, frozen=True):
    """The button and the small blind may fall on empty seats."""

    button: Seat
    small: Seat
    big: Seat


class Lineup(Struct, frozen=True, omit_defaults=True):
    """Who is dealt into one hand, and who posts what."""

    seats: tuple[Seat, ...]
    # None in stud.
    positions: Positions | None = None
    small_blind: Seat | None = None
    posts: tuple[Post, ...] = ()
    bought_button: bool = False


class LastDeal(Struct, frozen=True):
    lineup: Lineup
    variant: Variant
    stakes: Stakes
    # It was void, so the next deal repeats it.
    again: bool = False


class Table(Struct, frozen=True, omit_defaults=True):
    seats: dict[Seat, Sitter] = {}
    # How many chairs there are: at least the highest seat ever taken.
    size: int = 0
    accounts: Accounts = ()

    # These are for the next deal. The present hand's are in `hand.terms`.
    variant: Variant = Variant("holdem", Limit.NO)
    stakes: Stakes = Stakes()
    level: int | None = None
    chip: Chips | None = None
    cash: bool = False
    house: HouseRules = HouseRules()
    standby: bool = False
    rebuy_stack: Chips | None = None
    mix: Mix | None = None
    hands_of_variant: int = 0

    # Where the last hand with blinds had them. They stay put through stud.
    positions: Positions | None = None
    next_button: Seat | None = None
    last_deal: LastDeal | None = None
    # Counts every deal, void ones too.
    hand_number: int = 0
    # The hand in progress, or the last one until the next is dealt.
    hand: Hand | None = None

    @property
    def terms(self) -> Terms:
        return Terms(GAMES[self.variant.game], self.variant.limit, self.stakes, self.house, self.cash, self.chip)

    @property
    def hand_in_progress(self) -> Hand | None:
        return None if self.hand is None or self.hand.over else self.hand

    def sitter(self, seat: Seat) -> Sitter:
        if seat not in self.seats:
            raise Refusal(f"Nobody is in seat {seat}.")
        return self.seats[seat]

    def is_playing(self, seat: Seat) -> bool:
        """The player in this seat was dealt into the hand in progress."""
        return self.hand_in_progress is not None and seat in self.seats and self.seats[seat].dealt_in

    def stack(self, seat: Seat) -> Chips | None:
        """The chips behind. Matching an uncounted all-in makes them unknown until it is counted."""
        hand = self.hand
        if hand is None or not self.is_playing(seat):
            return self.seats[seat].stack
        if any(move.seat == seat and move.total is None for move in hand.moves):
            return None
        return hand.players[seat].stack

    def account(self, seat: Seat) -> Account:
        return self.accounts[self.sitter(seat).account]

    def with_sitter(self, seat: Seat, sitter: Sitter) -> "Table":
        return replace(self, seats=dict(sorted({**self.seats, seat: sitter}.items())))

    def with_account(self, number: int, account: Account) -> "Table":
        return replace(self, accounts=(*self.accounts[:number], account, *self.accounts[number + 1 :]))
