"""Everything that can be entered in the books. Class names and the order of fields are the stored format.

Sales, outs and names are the events of `table.report`, as they are when a table reports them.
"""

from msgspec import Struct

from dealerassist.announce.sentences import Fragment
from dealerassist.club.plan import Plan
from dealerassist.club.points import Rule
from dealerassist.club.results import Night
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Command
from dealerassist.table.orders import PlayerId, Stamp
from dealerassist.table.report import Named, Out, Sale

# Names a purchase, an out or a cash-out.
FactId = tuple[PlayerId, Stamp]


class Chair(Struct, frozen=True, order=True, array_like=True):
    table: int
    seat: Seat

    def __str__(self) -> str:
        return f"Table {self.table}, seat {self.seat}"


class _DeskEntry(Command, frozen=True, tag=True, array_like=True):
    pass


class SetPlan(_DeskEntry, frozen=True):
    """Tonight has a plan for its tournament and one for its cash game. Prices apply to all that has been sold."""

    plan: Plan


class ResetPreset(_DeskEntry, frozen=True):
    """The club's own version of it is forgotten."""

    preset: str


class AddMembers(_DeskEntry, frozen=True):
    names: tuple[str, ...]


class SayAs(_DeskEntry, frozen=True):
    """How the voice is to say a member's name. An empty spelling leaves that to the voice."""

    name: str
    sounds_like: str


class SetMember(_DeskEntry, frozen=True):
    """A guest is left out of the standings, and a retired member out of signing in. None leaves either as it is."""

    name: str
    is_guest: bool | None = None
    is_retired: bool | None = None


class RenameMember(_DeskEntry, frozen=True):
    """In every earlier evening. Another member's name merges the two, and with no name they are forgotten."""

    name: str
    new: str
    is_merge: bool = False


class NameClub(_DeskEntry, frozen=True):
    name: str


class NameSeason(_DeskEntry, frozen=True):
    name: str
    # It begins with this evening, on the same rules.
    is_new: bool = True
    # It begins with the next evening, so that tonight ends the old one.
    is_next: bool = False


class SetPoints(_DeskEntry, frozen=True):
    rule: Rule


class SetBest(_DeskEntry, frozen=True):
    """Only this many of each member's nights count, or at 0 all of them."""

    nights: int


class SetSeasonPot(_DeskEntry, frozen=True):
    percent: float


class SetSheetNights(_DeskEntry, frozen=True):
    """All of this season's nights that come from the club's own sheets."""

    nights: tuple[Night, ...]


class Mend(_DeskEntry, frozen=True):
    """Entries for an earlier evening's books. They are tonight's step, so there is still one history to undo."""

    evening: int
    entries: tuple["DeskEntry", ...]


class MoveClock(_DeskEntry, frozen=True):
    """The clock's running time is outside undo, so taking this back moves it as far the other way."""

    seconds: float
    # The period that it was sent to, unless it was only given more or less time.
    index: int | None = None


# Money.


class Refund(_DeskEntry, frozen=True):
    player: PlayerId
    purchase: FactId


class Amend(_DeskEntry, frozen=True):
    """What a buy-in or a cash-out in the cash game really came to."""

    player: PlayerId
    fact: FactId
    amount: Chips


class SettleRepeat(_DeskEntry, frozen=True):
    """A purchase was entered in two places. Either it was one sale, or there really were two."""

    player: PlayerId
    purchase: FactId
    both: bool


class AgreeChop(_DeskEntry, frozen=True):
    """With no prizes, the chop is off."""

    prizes: dict[PlayerId, Chips]


class CountBox(_DeskEntry, frozen=True):
    """The money that is in the cash box before anything is paid out."""

    amount: Chips


# Seats.


class SeatPlayers(_DeskEntry, frozen=True):
    chairs: dict[PlayerId, Chair]
    # Who has the button at the final table, or else at each table of an opening draw.
    button: PlayerId | None = None
    buttons: tuple[PlayerId, ...] = ()


class LockSeat(_DeskEntry, frozen=True):
    """A playing dealer stays put until their table breaks."""

    player: PlayerId
    on: bool = True


class PlayHandForHand(_DeskEntry, frozen=True):
    """Every table may deal this hand, whether or not the others have finished. At 0, hand for hand is over."""

    hand: int


# Places.


class Reinstate(_DeskEntry, frozen=True):
    """The player was never out, or has come back for chips that they left."""

    player: PlayerId


class TiePlaces(_DeskEntry, frozen=True):
    players: tuple[PlayerId, ...]


class SetPlace(_DeskEntry, frozen=True):
    player: PlayerId
    place: int


class GiveBounty(_DeskEntry, frozen=True):
    player: PlayerId
    out: Stamp
    by: tuple[PlayerId, ...]


class SetFinished(_DeskEntry, frozen=True):
    finished: bool


class OtherTables(_DeskEntry, frozen=True):
    """Tables that are known only by their totals, with no names."""

    entries: int = 0
    rebuys: int = 0
    add_ons: int = 0
    still_in: int = 0


PlayerEntry = Sale | Out | Named | Refund | Amend | SettleRepeat | LockSeat | Reinstate | SetPlace | GiveBounty
SeasonEntry = NameSeason | SetPoints | SetBest | SetSeasonPot | SetSheetNights
ClubEntry = ResetPreset | AddMembers | SayAs | SetMember | RenameMember | NameClub | SeasonEntry | Mend
DeskEntry = (
    PlayerEntry
    | ClubEntry
    | SetPlan
    | MoveClock
    | AgreeChop
    | CountBox
    | SeatPlayers
    | PlayHandForHand
    | TiePlaces
    | SetFinished
    | OtherTables
)


class Step(Struct, frozen=True, omit_defaults=True):
    """All that one command came to, at the table and in the books. Undo and redo move over steps."""

    stamp: Stamp
    # Seconds since 1970.
    at: int = 0
    # What Undo calls it. With none, no command made it, so it is taken back with the step before.
    words: Fragment | None = None
    # The ids of its records, which lie on the pages of their hands.
    records: tuple[int, ...] = ()
    entries: tuple[DeskEntry, ...] = ()
    # The evening began with it, so it is never undone.
    fixed: bool = False
    # Sums up what had been heard from other machines. Undo never passes over their news.
    heard: int = 0
