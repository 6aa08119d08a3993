"""How far the shoe's word goes: for one batch (the hole cards, or a street with its burn), and for its antenna.

A batch starts IN_TURN, and changes only by `TRANSITIONS`. An event that a state does not list leaves it as it is.
The state is half of the matter: a batch is believed only if its count is also exact, which `tally` works out.
"""

from collections.abc import Callable
from enum import Enum, auto

# One or two stray reads may be a card turned for curiosity. An antenna that makes this many will make more.
MISPLACED = 3
_HANDS_TO_CLEAR = 20


class Trust(Enum):
    # Nothing is known against it.
    IN_TURN = auto()
    # The link broke while it was being drawn, so a long run-out could pass for a short one.
    INTERRUPTED = auto()
    # The dealer made an entry when a run-out was not whole streets. The next card may mend that.
    UNEVEN = auto()
    # It was begun before the round closed, so it may have been shuffled back, or be another hand's.
    EARLY = auto()
    # The camera reads it otherwise, and the dealer decides.
    DISPUTED = auto()
    # Its cards were mixed by hand or lost track of, so even an exact count proves nothing.
    DOUBTFUL = auto()
    # It was to be turned up, and the rules refused one of its cards.
    CLASHING = auto()


class Event(Enum):
    READ = auto()
    READ_EARLY = auto()
    LINK_LOST = auto()
    COUNTED = auto()
    COUNTED_UNEVEN = auto()
    CLOSED_THE_ROUND = auto()
    SHUFFLED_BACK = auto()
    MIXED = auto()
    CAMERA_AGREES = auto()
    CAMERA_DIFFERS = auto()
    REFUSED = auto()


_UNLESS_DOUBTFUL = {Event.MIXED: Trust.DOUBTFUL, Event.CAMERA_DIFFERS: Trust.DISPUTED, Event.REFUSED: Trust.CLASHING}

TRANSITIONS: dict[Trust, dict[Event, Trust]] = {
    Trust.IN_TURN: {
        Event.READ_EARLY: Trust.EARLY,
        Event.LINK_LOST: Trust.INTERRUPTED,
        Event.COUNTED_UNEVEN: Trust.UNEVEN,
        **_UNLESS_DOUBTFUL,
    },
    Trust.INTERRUPTED: {
        Event.READ_EARLY: Trust.EARLY,
        Event.COUNTED: Trust.IN_TURN,
        **_UNLESS_DOUBTFUL,
    },
    Trust.UNEVEN: {
        Event.READ: Trust.IN_TURN,
        Event.READ_EARLY: Trust.EARLY,
        Event.LINK_LOST: Trust.INTERRUPTED,
        Event.COUNTED: Trust.IN_TURN,
        **_UNLESS_DOUBTFUL,
    },
    Trust.EARLY: {
        Event.CLOSED_THE_ROUND: Trust.IN_TURN,
        Event.SHUFFLED_BACK: Trust.IN_TURN,
        **_UNLESS_DOUBTFUL,
    },
    Trust.DISPUTED: {
        Event.CAMERA_AGREES: Trust.IN_TURN,
        Event.SHUFFLED_BACK: Trust.IN_TURN,
        Event.MIXED: Trust.DOUBTFUL,
    },
    Trust.DOUBTFUL: {},
    Trust.CLASHING: {},
}


class Antenna:
    """Whether it reaches cards that are not being drawn, as judged from the last hands' stray reads."""

    def __init__(self, strays: int = 0, remember: Callable[[int], object] = lambda strays: None) -> None:
        """`remember` keeps the number of `strays` for the next evening, since a restart moves no antenna."""
        self.strays, self._remember = strays, remember
        self._this_hand = self._clean_hands = 0

    @property
    def looks_misplaced(self) -> bool:
        return self.strays >= MISPLACED

    def judge(self, strays: int) -> None:
        """The hand in play has had this many so far."""
        self._change(max(0, self.strays - self._this_hand + strays))
        self._this_hand = strays

    def next_hand(self) -> None:
        """A clean spell takes a misplaced antenna back to one stray, and a second spell clears that."""
        self._this_hand, self._clean_hands = 0, 0 if self._this_hand else self._clean_hands + 1
        if self._clean_hands == _HANDS_TO_CLEAR:
            self._clean_hands = 0
            self._change(1 if self.looks_misplaced else 0)

    def forget(self) -> None:
        self._change(0)

    def _change(self, strays: int) -> None:
        if strays != self.strays:
            self.strays = strays
            self._remember(strays)
