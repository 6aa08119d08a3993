"""Whether the antenna reaches cards that are not being drawn, as judged from the last hands' stray reads."""

from collections.abc import Callable

# One or two stray reads may be a card turned for curiosity. An antenna that makes this many will make more.
MISPLACED = 3
_HANDS_TO_CLEAR = 20


class Antenna:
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
