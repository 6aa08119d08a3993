"""Commands about the evening's players, books and clock, each of which comes to several entries or to a choice."""

from typing import Any

from msgspec import field

from dealerassist.club.results import Night
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Command
from dealerassist.table.orders import PlayerId
from dealerassist.table.report import Goods


class Enter(Command, frozen=True):
    """Sell each an entry, or a re-entry."""

    names: tuple[str, ...]


class Arrive(Command, frozen=True):
    """Somebody sits down at this table, with the usual stack unless they have their own."""

    seat: Seat
    name: str = ""
    stack: Chips | None = None
    # Somebody who has played here tonight.
    player: PlayerId | None = None


class Arrived(Command, frozen=True):
    """A player who is still in has come from another table, whatever that table says. Their stack follows."""

    player: PlayerId
    # With none, the seat that the desk gave them, or else the first that is free.
    seat: Seat | None = None


class Sell(Command, frozen=True):
    player: PlayerId
    goods: Goods
    # What a cash player buys. A tournament's plan gives its own.
    chips: Chips | None = None
    # It was sold earlier and never entered, so in a tournament only its money is counted.
    missed: bool = False


class KnockOut(Command, frozen=True):
    player: PlayerId
    by: tuple[PlayerId, ...] = ()


class RenamePlayer(Command, frozen=True):
    """Who this player is, in this evening alone."""

    player: PlayerId
    name: str


class ChangeMember(Command, frozen=True):
    """A new spelling for every evening or, as a merge, another member's. With no `new` name they are forgotten."""

    name: str
    new: str
    is_merge: bool = False


class AddResults(Command, frozen=True):
    """Nights from the club's own sheet. One that the season has already counts once."""

    nights: tuple[Night, ...]


class InEvening(Command, frozen=True):
    """The command is for this earlier evening's books."""

    evening: int
    command: Command


class DrawSeats(Command, frozen=True):
    # The button is drawn too.
    final_table: bool = False


class Balance(Command, frozen=True):
    # Those who are due the big blind at tables with no tablet.
    due: tuple[PlayerId, ...] = ()


class NextHand(Command, frozen=True):
    """Start hand for hand, or let every table deal again."""


class SettleNews(Command, frozen=True):
    """Take in what a table has reported late of this player, or leave it out for good."""

    name: str
    accept: bool = True


class Finish(Command, frozen=True):
    anyway: bool = False


class Revise(Command, frozen=True):
    """Change these fields of the tournament's plan, or of the cash game's. A table that is playing it follows."""

    changes: dict[str, Any]
    cash: bool = False


class SetLevel(Command, frozen=True):
    level: int


class ShiftClock(Command, frozen=True):
    """To the next level at 1 and the one before at -1, or with more or less time left in this one."""

    levels: int = 0
    minutes: int = 0


class SwitchToCash(Command, frozen=True):
    """Seat everyone who has played here, each with the `usual` buy-in or their own. At 0 they are not playing."""

    usual: Chips | None = None
    buy_ins: dict[PlayerId, Chips] = field(default_factory=dict)
    # Give up the hand that is being played.
    anyway: bool = False


class MovedOn(Command, frozen=True):
    """The table played on without the app, so its hand and its stacks are no longer known."""

    button: Seat
    level: int | None = None


class Together(Command, frozen=True):
    """All or none are taken, and one undo reverses them."""

    commands: tuple[Command, ...]
