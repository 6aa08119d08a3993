"""The reads that may be a hand's first cards.

A shuffle makes every card new again, so here a repeat cannot be told by its tag alone. The opening keeps
each point at which the deal might have begun, and trusts the cards only if exactly one reading fits.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from dealerassist.shoe.decks import TaggedCard
from dealerassist.shoe.places import Read

# Seconds. A deal has no gap as long as a pause, and no shuffle is as quick as an echo.
_PAUSE, _ECHO = 8.0, 3.0
# A card can be read again after the next one, as the two pass the antenna together.
OVERLAP = 2
_MOST_READS = 500


class Opening:
    def __init__(self) -> None:
        self._echoes: dict[TaggedCard, float] = {}
        self._follows_a_hand = False
        self._reads: list[Read] = []
        self._starts = [0]
        self._heard_at = float("-inf")

    def follow_on(self, last_reads: Iterable[Read]) -> None:
        """The hand before has ended with `last_reads`, which may yet be repeated."""
        self._echoes = {read.tagged: read.seconds for read in last_reads}
        self._follows_a_hand = bool(self._echoes)
        self.mark_start()

    def has_paused(self, seconds: float) -> bool:
        return seconds - self._heard_at >= _PAUSE

    def hear(self, read: Read) -> None:
        self._heard_at = read.seconds
        is_echo = read.seconds - self._echoes.get(read.tagged, float("-inf")) < _ECHO
        self._echoes = self._echoes | {read.tagged: read.seconds} if is_echo else {}
        recent = self._reads[0 if is_echo else self._starts[-1] :][-OVERLAP:]
        if all(read.tagged != other.tagged for other in recent) and len(self._reads) < _MOST_READS:
            self._reads.append(read)
            if is_echo:
                self.mark_start()

    def mark_start(self) -> None:
        """The deal may begin with the next read, or may have begun already."""
        if self._starts[-1] != len(self._reads):
            self._starts.append(len(self._reads))

    def declare(self, size: int, seconds: float) -> None:
        """The dealer has started a hand of `size` first cards, which may be before, during or after dealing them."""
        if len(self.nearest(size)) != size:
            if self.has_paused(seconds):
                self.forget()
            self.mark_start()

    def forget(self) -> None:
        """What was read so far was no deal: a card turned for curiosity, say."""
        self._reads, self._starts = [], [0]

    @property
    def latest(self) -> list[Read]:
        """The cards since the last point at which the deal may have begun."""
        return _distinct(self._reads[self._starts[-1] :])

    @property
    def is_mixed(self) -> bool:
        return len({read.tagged.deck for read in self._reads[self._starts[-1] :]}) > 1

    def nearest(self, size: int) -> list[Read]:
        """The reading whose count is least wrong."""
        readings = (_distinct(self._reads[start:]) for start in self._starts)
        return min(readings, key=lambda reading: abs(len(reading) - size))

    def only_reading(self, fits: Callable[[list[Read]], bool]) -> list[Read] | None:
        def fitting(starts: Iterable[int]) -> list[list[Read]]:
            return [reading for start in starts if fits(reading := _distinct(self._reads[start:]))]

        found = fitting(self._starts)
        # The first card may be left over from the last hand. If it is then dealt, the count alone would not show it.
        rivals = fitting(start + 1 for start in self._starts if self._follows_a_hand)
        orders = {tuple(read.tagged for read in reading) for reading in found + rivals}
        return found[0] if found and len(orders) == 1 else None


def _distinct(reads: Sequence[Read]) -> list[Read]:
    """The first read of each card of the deck that most of them come from."""
    first: dict[TaggedCard, Read] = {}
    for read in reads:
        first.setdefault(read.tagged, read)
    decks = Counter(tagged.deck for tagged in first)
    deck = max(decks, key=decks.__getitem__, default=None)
    return [read for read in first.values() if read.tagged.deck == deck]
