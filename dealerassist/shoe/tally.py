"""One hand's reads, counted off against its dealing order. A frozen value: each step gives the next tally.

Cards gather in the open batch until the dealer's next entry, and are then counted against the batches that are due.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker import stud
from dealerassist.poker.hand import Hand, Phase
from dealerassist.shoe.decks import TaggedCard
from dealerassist.shoe.places import Place, Places, Use, dealing_order, face_up, not_entered, public_at, stub
from dealerassist.shoe.reads import Read, Reads
from dealerassist.shoe.trust import TRANSITIONS, Event, Trust


class CardBatch(Struct, frozen=True):
    reads: Reads = Reads()
    trust: Trust = Trust.IN_TURN
    # A ruling moves the next batch's burn to the end of this one, or does away with this one's own.
    ends_with_burn: bool = False
    unburnt: bool = False
    # A card came before the round had closed, whatever has become of its trust since.
    began_early: bool = False
    # Its cards that were shuffled back into the stub, and so may come again.
    returned: frozenset[TaggedCard] = frozenset()
    # The earlier batches of which a card was read again during this one.
    repeats_from: frozenset[int] = frozenset()


_NOTHING_READ = CardBatch()


class Tally(Struct, frozen=True, dict=True):
    hand: Hand
    order: tuple[Places, ...]
    # By their number in `order`. The hole cards are batch 0.
    batches: dict[int, CardBatch] = {}
    # The batch that new cards join. Those before it have been counted.
    open: int = 0

    def __getitem__(self, number: int) -> CardBatch:
        return self.batches.get(number, _NOTHING_READ)

    def changed(self, number: int, *events: Event, **changes: object) -> "Tally":
        batch = replace(self[number], **changes)
        for event in events:
            began_early = batch.began_early or event is Event.READ_EARLY
            batch = replace(batch, trust=TRANSITIONS[batch.trust].get(event, batch.trust), began_early=began_early)
        return replace(self, batches={**self.batches, number: batch})

    def doubting(self, numbers: Iterable[int]) -> "Tally":
        for number in numbers:
            self = self.changed(number, Event.MIXED)
        return self

    # What is due.

    def places(self, number: int) -> Places:
        places, batch = self.order[number] if number < len(self.order) else (), self[number]
        return places[batch.unburnt :] + (Place(Use.BURN, 0),) * batch.ends_with_burn

    def places_from(self, number: int) -> Places:
        return tuple(chain.from_iterable(map(self.places, range(number, len(self.order)))))

    @cached_property
    def last_due(self) -> int:
        """The last batch that may be drawn yet."""
        street = self.hand.street if self.hand.phase is Phase.STANDBY else self.hand.stage
        return sum(places[-1].street <= street for places in self.order[1:])

    def is_public(self, number: int) -> bool:
        """Whether the batch has face-up cards, and the table has been told them all."""
        places = self.places(number)
        return bool(face_up(places)) and not not_entered(self.hand, places)

    # Steps.

    def hearing(self, read: Read) -> "Tally":
        """Take a read that follows the counting of the hole cards."""
        tally = self._with_burns_returned()
        batch = tally[self.open]
        for number in range(self.open):
            if read.tagged in tally[number].reads.order and read.tagged not in tally[number].returned:
                return tally.changed(self.open, repeats_from=batch.repeats_from | {number})
        is_new = read.tagged not in batch.reads.order
        events = [Event.READ_EARLY if self.open > self.last_due else Event.READ] * is_new
        return tally.changed(self.open, *events, reads=batch.reads.then(read))

    def counted(self) -> "Tally":
        """The dealer has made an entry, so the cards that are due are all out."""
        if self.hand.phase is Phase.STANDBY or not self[self.open].reads or self.open > self.last_due:
            return self
        if not self.open:
            return replace(self, open=1)
        if self.as_if_counted.open > self.open:
            return self.as_if_counted
        if self.hand.in_play:
            return self._counted_together(self.last_due)
        return self.changed(self.open, Event.COUNTED_UNEVEN)

    def moved_on(self, hand: Hand) -> "Tally":
        """Take the hand's next state, which may close a round."""
        # Folds and draws change where cards go only in a game with no board.
        was, now = ((each.terms, len(each.boards), *each.players) for each in (self.hand, hand))
        order = self.order if hand.game.board_size and was == now else dealing_order(hand)
        tally = replace(self, hand=hand, order=order)
        if tally.last_due <= self.last_due or hand.phase is Phase.STANDBY:
            return tally
        tally = replace(tally, open=max(tally.open, 1))
        while tally.open <= self.last_due and not tally[tally.open].reads and tally.is_public(tally.open):
            tally = replace(tally, open=tally.open + 1)
        # An early street may have been put back without a word, all but its burn.
        is_early = tally[tally.open].trust is Trust.EARLY and tally.open > self.last_due
        return tally.returning(tally.open) if is_early else tally

    def counted_by_board(self) -> "Tally":
        """With no betting left to part the streets, cards from the camera or the dealer do it."""
        number = self.open
        if not (self.hand.phase is Phase.SHOWDOWN and number and self[number].reads and self.is_public(number)):
            return self
        if self._differs_from_table(number):
            return self._counted_together(max(filter(self.is_public, range(len(self.order)))))
        return self._first_counted().counted_by_board()

    def returning(self, number: int) -> "Tally":
        """All of this batch but its burn is shuffled back in."""
        public = self.hand.public_cards
        cards = frozenset(tagged for tagged in self[number].reads.order[1:] if tagged.card not in public)
        return self.changed(number, returned=cards)

    @cached_property
    def as_if_counted(self) -> "Tally":
        """The tally as the dealer's next entry would leave it, if the open cards are whole batches that are due."""
        return self.split(self.last_due)

    def split(self, last: int) -> "Tally":
        if not self.open or not self[self.open].reads.is_in_order(self.places_from(self.open)):
            return self
        tally = self
        while tally.open <= last and len(tally[tally.open].reads) >= len(tally.places(tally.open)):
            tally = tally._first_counted()
        may_be_cut_short = self[self.open].trust is Trust.INTERRUPTED and not self.hand.in_play and tally.open <= last
        return self if tally[tally.open].reads or may_be_cut_short else tally

    def _first_counted(self) -> "Tally":
        """Count one batch off the front of the open cards. What is against them holds for the rest too."""
        number, batch = self.open, self[self.open]
        own = set(batch.reads.order[: len(self.places(number))])
        first = Reads(tuple(read for read in batch.reads.reads if read.tagged in own))
        rest = Reads(tuple(read for read in batch.reads.reads if read.tagged not in own))
        events = [_PASSED_ON[batch.trust]] if rest and batch.trust in _PASSED_ON else []
        tally = self.changed(number, Event.COUNTED, reads=first).changed(number + 1, *events, reads=rest)
        return replace(tally, open=number + 1)

    def _counted_together(self, last: int) -> "Tally":
        """The open cards cannot be told apart, so all of them count for batch `last`, and for nothing."""
        tally = self.changed(self.open, reads=Reads()).changed(last, Event.MIXED, reads=self[self.open].reads)
        return replace(tally, open=last + 1)

    def _with_burns_returned(self) -> "Tally":
        """When the stub runs short in stud, the burns are shuffled back in for seventh street."""
        tally = self
        if stub(self.hand, self.last_due) is not stud.Stub.ENOUGH:
            for number in range(1, min(self.open, self.last_due)):
                tally = tally.changed(number, returned=frozenset(self[number].reads.order[:1]))
        return tally

    # What the count shows. None of it depends on which the hidden cards are.

    def surplus(self, number: int) -> int:
        return len(self[number].reads) - len(self.places(number))

    @cached_property
    def out_of_order(self) -> tuple[int, ...]:
        """The batches in which a card was read before its turn, or came back after it."""
        repeating = {number: each.reads for number, each in self.batches.items() if each.reads.has_repeats}
        return tuple(number for number, reads in repeating.items() if not reads.is_in_order(self.places_from(number)))

    @cached_property
    def drawn(self) -> int:
        return sum(len(batch.reads) for batch in self.batches.values())

    @cached_property
    def strays(self) -> int:
        has_draws = any(street.draw for street in self.hand.game.streets)
        # Draws are entered too loosely to tell.
        strays = sum(map(self._has_stray, range(min(self.open, 1) if has_draws else self.open)))
        # No entry parts the streets of a run-out, or of a hand in standby.
        return strays or int(not (has_draws or self.hand.in_play) and self.drawn == len(self.places_from(0)) + 1)

    def is_sound(self, number: int) -> bool:
        """Whether the count puts each of this batch's cards in its place, whatever its trust."""
        if not self[number].reads.fits(self.places(number)) or self._has_lost_a_card_to_a_later_batch(number):
            return False
        if not number:
            return 0 not in self.out_of_order and not self._is_contradicted(0)
        # One card too many and a stray one at the start of the next batch are the same thing, an entry apart.
        may_be_shifted = self[number + 1].began_early and self[number + 1].reads and self.surplus(number + 1)
        return number < self.open and not (self.out_of_order or may_be_shifted) and self._is_in_step(number)

    def _has_stray(self, number: int) -> bool:
        """A sign of a read that was no draw: a card too many, one far out of order, or one that is not on the table."""
        is_out_of_order = number in self.out_of_order and self[number].reads.has_distant_repeat
        return is_out_of_order or self.surplus(number) == 1 or self._is_contradicted(number)

    def _differs_from_table(self, number: int) -> bool:
        reads, places = self[number].reads, self.places(number)
        told = {place: cards for place in face_up(places) if (cards := public_at(self.hand, place))}
        return any(set(reads.at(place, places)) != set(cards) for place, cards in told.items())

    def _is_contradicted(self, number: int) -> bool:
        """Its count is exact, and yet the dealer or the camera gave other cards.

        This waits for the end of the betting. Until then, entering a card and undoing it would test the shoe's.
        """
        is_exact = self[number].trust in (Trust.IN_TURN, Trust.DISPUTED) and not self.surplus(number)
        return (self.hand.at_showdown or self.hand.over) and is_exact and self._differs_from_table(number)

    def _has_lost_a_card_to_a_later_batch(self, number: int) -> bool:
        """One of its cards came again in a batch that is short, so that may be when it was really drawn."""
        return any(
            number in each.repeats_from and each.reads and self.surplus(n) < 0 for n, each in self.batches.items()
        )

    def _is_in_step(self, number: int) -> bool:
        """Whether the batches before leave no fear that this one has slipped onto hole cards or a burn."""
        if not number:
            return True
        drawn = sum(len(self[earlier].reads) for earlier in range(number))
        # One hole card short is safe, since it would be taken for the burn.
        if drawn < len(self.places(0)) - (not self[number].unburnt):
            return False
        last = self[number - 1].reads.order[-1:]
        if last and last[0].card in public_at(self.hand, self.places(number - 1)[-1]):
            return True
        return self.surplus(number - 1) <= 0 and not self._is_contradicted(number - 1) and self._is_in_step(number - 1)


_PASSED_ON = {Trust.EARLY: Event.READ_EARLY, Trust.INTERRUPTED: Event.LINK_LOST, Trust.DOUBTFUL: Event.MIXED}
