"""The commands that make no entry of their own. The evening carries them out."""

from enum import Enum
from typing import Any

from dealerassist.announce.sentences import Detail, Sentence
from dealerassist.club.commands import SettleNews
from dealerassist.club.plan import Plan
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Command


class _ForEvening(Command, frozen=True):
    pass


class Undo(_ForEvening, frozen=True):
    pass


class Redo(_ForEvening, frozen=True):
    pass


class Repeat(_ForEvening, frozen=True):
    pass


class Tell(_ForEvening, frozen=True):
    """The answer to a question, such as who pays whom."""

    sentences: tuple[Sentence, ...]


class ShowStandings(_ForEvening, frozen=True):
    pass


class RunClock(_ForEvening, frozen=True):
    on: bool


class CarryOn(_ForEvening, frozen=True):
    """Start a clock that a restart has stopped."""

    count_time_off: bool = False


class NewEvening(_ForEvening, frozen=True):
    """Close this evening's history, and start from this plan or from nothing. With no button, one is drawn."""

    plan: Plan | None = None
    button: Seat | None = None
    # Whatever a room's tables are doing.
    anyway: bool = False


class TakeOver(_ForEvening, frozen=True):
    """This tablet speaks for its table from now on, in place of another."""


class SetVoice(_ForEvening, frozen=True):
    detail: Detail


class Tag(_ForEvening, frozen=True):
    """One read of the shoe."""

    uid: str


class See(_ForEvening, frozen=True):
    """Enter the board that a photograph shows, and name the best hand. `reading` is the recogniser's."""

    reading: Any


class SayWords(_ForEvening, frozen=True):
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


class UseFile(_ForEvening, frozen=True):
    use: FileUse
    path: str


Control = _ForEvening | SettleNews
