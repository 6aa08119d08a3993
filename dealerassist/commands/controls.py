"""The commands that make no entry of their own. The evening carries them out."""

from enum import Enum
from typing import Any

from dealerassist.announce.sentences import Detail, Sentence
from dealerassist.club.commands import SettleNews
from dealerassist.club.plan import Plan
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Command


class Undo(Command, frozen=True):
    pass


class Redo(Command, frozen=True):
    pass


class Repeat(Command, frozen=True):
    pass


class Tell(Command, frozen=True):
    """The answer to a question, such as who pays whom."""

    sentences: tuple[Sentence, ...]


class ShowStandings(Command, frozen=True):
    pass


class RunClock(Command, frozen=True):
    on: bool


class CarryOn(Command, frozen=True):
    """Start a clock that a restart has stopped."""

    count_time_off: bool = False


class NewEvening(Command, frozen=True):
    """Close this evening's history, and start from this plan or from nothing. With no button, one is drawn."""

    plan: Plan | None = None
    button: Seat | None = None
    # Whatever a room's tables are doing.
    anyway: bool = False


class TakeOver(Command, frozen=True):
    """This tablet speaks for its table from now on, in place of another."""


class SetVoice(Command, frozen=True):
    detail: Detail


class Tag(Command, frozen=True):
    """One read of the shoe."""

    uid: str


class See(Command, frozen=True):
    """Enter the board that a photograph shows, and name the best hand. `reading` is the recogniser's."""

    reading: Any


class SayWords(Command, frozen=True):
    """Take these words as if the dealer had said them."""

    words: str


class FileUse(Enum):
    """Each value is an example of such a file's name."""

    STRUCTURE = "club.csv"
    MEMBERS = "members.csv"
    RESULTS = "results.csv"
    PHOTOGRAPH = "showdown.jpg"
    RECORDING = "flop.wav"
    BACK_UP = "backup.zip"
    RESTORE = "last-week.zip"


class UseFile(Command, frozen=True):
    use: FileUse
    path: str


Control = (
    Undo
    | Redo
    | Repeat
    | Tell
    | ShowStandings
    | RunClock
    | CarryOn
    | NewEvening
    | SettleNews
    | TakeOver
    | SetVoice
    | Tag
    | See
    | SayWords
    | UseFile
)
