"""The reads that may be a hand's first cards.

A shuffle makes every card new again, so here a repeat cannot be told by its tag alone. This keeps
each point at which the deal might have begun, and trusts the cards only if one reading fits and has no close rival.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from dealerassist.shoe.decks import TaggedCard
from dealerassist.shoe.reads import OVERLAP, Read, Reads

# Seconds. A deal has no gap as long as a pause, and no shuffle is as quick as an echo.
_PAUSE, _ECHO = 8.0, 3.0
_MOST_READS = 500


class FirstReads:
    def __init__(self) -> None:
        self._echoes: dict[TaggedCard, float] = {}
        self._reads: list[Read] = []
        self._starts = [0]
        self._heard_at = float("-inf")

    def follow_on(self, last_reads: Iterable[Read]) -> None:
        """The hand before has ended with `last_reads`, which may yet be repeated."""
        self._echoes = {read.tagged: read.seconds for read in last_reads}
        self.mark_start()

    def has_paused(self, seconds: float) -> bool:
        return seconds - self._heard_at >= _PAUSE

    def hear(self, read: Read) -> None:
        self._heard_at = read.seconds
        is_echo = read.seconds - self._echoes.get(read.tagged, float("-inf")) < _ECHO
        self._echoes = self._echoes | {read.tagged: read.seconds} if is_echo else {}
        recent = self._reads[-OVERLAP:] if is_echo else self._reads[self._starts[-1] :][-1:]
        if all(read.tagged != other.tagged for other in recent) and len(self._reads) < _MOST_READS:
            start = self._starts[-1]
            self._reads[start:] = Reads(tuple(self._reads[start:])).then(read).reads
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

    def restart(self) -> None:
        """The cards that began the hand were no deal. Any that came after a pause for the shuffle may be."""
        reads = self._reads
        shuffled = [at for at in range(1, len(reads)) if reads[at].seconds - reads[at - 1].seconds >= _PAUSE]
        self._reads, self._starts = reads[shuffled[-1] :] if shuffled else [], [0]
        self.mark_start()

    @property
    def latest(self) -> Reads:
        """The cards since the last point at which the deal may have begun."""
        return self._reading(self._starts[-1])

    @property
    def is_mixed(self) -> bool:
        return len({read.tagged.deck for read in self._reads[self._starts[-1] :]}) > 1

    def nearest(self, size: int) -> Reads:
        """The reading whose count is least wrong. Too many cards is the safer guess, so it takes a tie."""
        readings = map(self._reading, reversed(self._starts))
        return min(readings, key=lambda reading: (abs(len(reading) - size), -len(reading)))

    def only_reading(self, fits: Callable[[Reads], bool]) -> Reads | None:
        """The latest reading that fits, unless one late repeat would make another just as good."""
        found = {start: reading for start in self._starts if fits(reading := self._reading(start))}
        if not found:
            return None
        reading = found[max(found)]
        return reading if found.get(max(found) - 1, reading).order == reading.order else None

    def _reading(self, start: int) -> Reads:
        """The reads from `start` on, of the deck that most of them come from."""
        reads = self._reads[start:]
        decks = Counter(tagged.deck for tagged in dict.fromkeys(read.tagged for read in reads))
        deck = max(decks, key=decks.__getitem__, default=None)
        return Reads(tuple(read for read in reads if read.tagged.deck == deck))
