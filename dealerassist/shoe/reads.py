"""Reads of registered cards, and what their order proves."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from msgspec import Struct

from dealerassist.poker.cards import Cards
from dealerassist.shoe.decks import TaggedCard
from dealerassist.shoe.places import Place, Places

# A card can be read again after the next one, as the two pass the antenna together.
OVERLAP = 2
# Seconds. Two reads this close came together, while one card follows another at between these two.
_TOGETHER, _QUICKEST, _SLOWEST = 0.1, 0.2, 1.5
# As multiples of a deal's usual gap. No hand draws a card in the first, and a steady one stays between the others.
_TOO_SOON, _SHORT, _LONG = 0.2, 0.55, 1.6


class Read(NamedTuple):
    tagged: TaggedCard
    # Reads from one poll of the reader share a number, and have no known order.
    poll: int
    seconds: float


def is_overlap(read: Read, last_cards: Sequence[Read]) -> bool:
    """Whether this is the card before last, still leaving the antenna as the last one arrived.

    Only the timing can say so. Any other card that comes back may have been read from the shoe before it was drawn.
    """
    if len(last_cards) < 2 or read.tagged != last_cards[-2].tagged:
        return False
    first, second = last_cards[-2], last_cards[-1]
    with_second = read.seconds - second.seconds < _TOGETHER and _QUICKEST <= second.seconds - first.seconds <= _SLOWEST
    return with_second or read.poll == second.poll


class Reads(Struct, frozen=True, dict=True):
    """Some reads as they came, repeats included. Its length is the number of cards."""

    reads: tuple[Read, ...] = ()

    @cached_property
    def cards(self) -> tuple[Read, ...]:
        """The first read of each card."""
        first: dict[TaggedCard, Read] = {}
        for read in self.reads:
            first.setdefault(read.tagged, read)
        return tuple(first.values())

    @cached_property
    def order(self) -> tuple[TaggedCard, ...]:
        return tuple(read.tagged for read in self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    @property
    def has_repeats(self) -> bool:
        return len(self.reads) > len(self.cards)

    @property
    def has_distant_repeat(self) -> bool:
        """A card came again too late to have been passing the antenna beside the next one."""
        places = [self.order.index(read.tagged) for read in self.reads]
        return any(latest - place >= OVERLAP for place, latest in zip(places, accumulate(places, max), strict=True))

    def then(self, read: Read) -> "Reads":
        """Only a card's first and last reads matter, so one that rests on the antenna takes no more room."""
        kept = (each for each in self.reads if each.tagged != read.tagged or each in self.cards)
        return Reads((*kept, read))

    def fits(self, places: Places) -> bool:
        """The count is exact, and no two cards that came in one poll were bound for different places."""
        return len(self) == len(places) and not any(
            first.poll == second.poll and here != there
            for (first, here), (second, there) in pairwise(zip(self.cards, places, strict=True))
        )

    def is_in_order(self, places: Places) -> bool:
        """Each card has the same place whether its first read or its last was the draw."""
        by_last = reversed(dict.fromkeys(read.tagged for read in reversed(self.reads)))
        return set(zip(self.order, places, strict=False)) == set(zip(by_last, places, strict=False))

    @property
    def is_steady(self) -> bool:
        """The cards came at an even pace, with no room for a missed one and none squeezed in between."""
        return bool(self._gaps) and all(_SHORT < gap < _LONG for gap in self._gaps)

    @property
    def is_crowded(self) -> bool:
        """A card came sooner than it could be drawn. That proves nothing behind a read that was held up on its way."""
        return any(gap < _TOO_SOON and _SHORT < before < _LONG for before, gap in pairwise([1.0, *self._gaps]))

    @cached_property
    def _gaps(self) -> list[float]:
        """As multiples of the usual one. There are none if the reads came too fast to be timed as they were dealt."""
        gaps = [later.seconds - earlier.seconds for earlier, later in pairwise(self.cards)]
        usual = median(gaps or [0])
        return [gap / usual for gap in gaps] if usual >= _QUICKEST else []

    def at(self, place: Place, places: Places) -> Cards:
        return tuple(tagged.card for tagged, goes_to in zip(self.order, places, strict=False) if goes_to == place)
