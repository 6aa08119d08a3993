"""One hand's cards as they left the shoe. They are held here, in memory, and nowhere else.

Cards gather in a tail until the dealer's next entry, and are then counted against the streets that are due.
A street is trusted only if its count is exact and its cards came after the round before it closed.
"""

from typing import NamedTuple

from dealerassist.poker import stud
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import Action, Seat
from dealerassist.shoe.decks import TaggedCard
from dealerassist.shoe.opening import Opening
from dealerassist.shoe.places import (
    BOARD,
    BURN,
    Place,
    Read,
    Use,
    cards_at,
    fits,
    is_public,
    last_street,
    places,
    places_through,
    public_board,
    runs_short,
)
from dealerassist.table.entries import Fault, FaultKind


class Batch(NamedTuple):
    """The cards that were counted for one street."""

    reads: list[Read]
    # Drawn too early, or mixed by hand since, so even an exact count proves nothing.
    doubtful: bool = False


class Count(NamedTuple):
    read: int
    due: int
    is_run_out: bool = False


class Vault:
    def __init__(self, hand: Hand, opening: Opening, *, blind: bool) -> None:
        self.hand, self.opening, self.blind = hand, opening, blind
        self.deck: str | None = None
        self._batches: dict[int, Batch] = {}
        self._tail: list[Read] = []
        self._seen: set[TaggedCard] = set()
        self._early = self._interrupted = self._lost = False
        # How long the tail was when it last failed to make whole streets after an all-in. More may yet come.
        self._odd_run_out = 0
        self._doubtful: set[int] = set()
        # Streets that the camera reads otherwise. The dealer decides those.
        self.disputed: set[int] = set()
        self._unburnt: set[int] = set()
        # Seats that had a card exposed and replaced. None stands for a seat that was not named.
        self._exposed: set[Seat | None] = set()

    # Following the deal.

    def hear(self, read: Read) -> None:
        if not self._batches:
            self.opening.hear(read)
            if self.deck is None and self.drawn >= len(self._places(0)):
                self.deck = self.opening.nearest(self.drawn)[0].tagged.deck
            return
        self._return_burns()
        if read.tagged not in self._seen:
            self._seen.add(read.tagged)
            self._tail.append(read)
            self._early |= self._next > self._reach

    def count(self) -> None:
        """The dealer has made an entry, so the cards that are due are all out."""
        if self.hand.phase is Phase.STANDBY:
            return
        if not self._batches:
            if self.opening.nearest(len(self._places(0))):
                self._count_opening()
        elif batches := self._split(self._reach):
            self._settle(batches)
        elif not self.hand.in_play:
            self._odd_run_out = len(self._tail)
        elif self._tail and self._next <= self._reach:
            self._settle({self._reach: Batch(self._tail, doubtful=True)})

    def move_on(self, hand: Hand) -> None:
        """Take the hand's next state, which may close a round."""
        reach, self.hand = self._reach, hand
        if self._reach <= reach or hand.phase is Phase.STANDBY:
            return
        if not self._batches:
            self._count_opening()
        while not self._tail and self._next <= reach and self._is_turned(self._next):
            self._batches[self._next] = Batch([])
        if self._early and self._next > reach:
            self._put_back(self._tail[1:])

    def see_board(self) -> None:
        """With no betting left to part the streets, cards from the camera or the dealer do it."""
        while self.hand.phase is Phase.SHOWDOWN and self._tail and (board := public_board(self.hand, self._next)):
            wanted = self._places(self._next)
            if set(cards_at(BOARD, self._tail, wanted)) == set(board):
                self._batches[self._next] = Batch(self._tail[: len(wanted)])
                self._tail, self._early = self._tail[len(wanted) :], self._early and len(self._tail) > len(wanted)
            else:
                turned = max(street for street in range(last_street(self.hand) + 1) if public_board(self.hand, street))
                self._settle({turned: Batch(self._tail, doubtful=True)})

    def rule(self, fault: Fault) -> None:
        """Follow the procedure for a slip in the deal."""
        hand = self.hand
        if fault.kind is FaultKind.EXPOSED_CARD:
            self._expose(fault.seat)
            return
        unturned = [street for street in self._batches if street and not is_public(hand, street)]
        if fault.kind is FaultKind.EARLY_BOARD and hand.in_play and self._next > hand.street:
            # The burn stays, the rest are shuffled back in, and the street comes again with no burn (TDA RP-5).
            ahead = [read for street in unturned if street > hand.street for read in self._batches.pop(street).reads]
            if early := ahead + self._tail:
                self._put_back(early[1:])
                self._unburnt.add(hand.street + 1)
            self._tail, self._early = [], False
            return
        self._doubtful.update(unturned)
        if self._tail or self._next <= self._reach:
            self._doubtful.add(self._next)
        if fault.kind is FaultKind.FOUR_CARD_FLOP:
            self._unburnt.add(2)
        elif fault.kind is FaultKind.EARLY_BOARD:
            self._put_back(self._tail[1:])

    def rewind(self) -> None:
        """Entries were undone or corrected, and a ruling that did away with a burn may be among them."""
        self._doubtful.update(street for street in self._unburnt if street >= self._next)

    def interrupt(self) -> None:
        self._interrupted = True

    def lose_thread(self) -> None:
        """Cards have been drawn that may belong to another hand, so no more are turned up."""
        self._lost = True
        if not self._batches:
            self._count_opening()

    # What the count shows. None of this depends on which the hidden cards are.

    @property
    def drawn(self) -> int:
        return len(self._all_reads()) if self._batches else len(self.opening.nearest(len(self._places(0))))

    def count_of(self, street: int) -> Count | None:
        if street == self._next and self._tail and len(self._tail) == self._odd_run_out:
            due = sum(len(self._places(later)) for later in range(street, last_street(self.hand) + 1))
            return Count(len(self._tail), due, is_run_out=True)
        batch = self._batches.get(street)
        return Count(len(batch.reads), len(self._places(street))) if batch and batch.reads else None

    @property
    def knows_hole_cards(self) -> bool:
        return bool(self._trusted(0) or self._anchored())

    def is_trusted(self, street: int) -> bool:
        return self._trusted(street) is not None

    # What may be told.

    def face_up(self, street: int) -> dict[Place, Cards]:
        """The cards that a street turns up, if they would be trusted at the dealer's next entry."""
        if street > self._reach or street in self.disputed or self.hand.phase is Phase.STANDBY:
            return {}
        reads, wanted = self._trusted(street), self._places(street)
        shown = (place for place in wanted if place == BOARD or (place.use is Use.UP and self._is_intact(place.seat)))
        return {place: cards_at(place, reads, wanted) for place in shown} if reads else {}

    def second_opinion(self, street: int) -> Cards:
        """A street's board cards to set beside the camera's, which often sees them before the round is closed."""
        if self._lost:
            return ()
        if not self._batches:
            runs = [places_through(self.hand, last) for last in range(street, last_street(self.hand) + 1)]
            reads = self.opening.only_reading(lambda reading: any(fits(reading, run) for run in runs))
            return public_board(self.hand, street, cards_at(BOARD, reads or (), runs[-1]))
        batches = self._batches | self._split(last_street(self.hand))
        usable = street in batches and street not in self._doubtful and self._is_in_step(street, batches)
        wanted = self._places(street)
        return cards_at(BOARD, batches[street].reads, wanted) if usable and fits(batches[street].reads, wanted) else ()

    def hole_cards(self, seat: Seat) -> Cards | None:
        first = self._trusted(0) or self._anchored()
        if self.blind or first is None or not self._is_intact(seat) or not self._stood_pat(seat):
            return None
        place, last = Place(Use.DOWN, seat), last_street(self.hand)
        seventh = cards_at(place, self._trusted(last) or (), self._places(last))
        # After an all-in, stud hands are tabled before their last card is dealt.
        if not seventh and place in self._places(last) and self.hand.street == last:
            return None
        return cards_at(place, first, self._places(0)) + seventh

    @property
    def _next(self) -> int:
        """The street for which the tail is gathering."""
        return max(self._batches, default=-1) + 1

    @property
    def _reach(self) -> int:
        """The last street whose cards may be drawn yet."""
        return self.hand.street if self.hand.phase is Phase.STANDBY else min(self.hand.stage, last_street(self.hand))

    def _places(self, street: int) -> list[Place]:
        wanted = places(self.hand, street)
        if street == 0 and self._exposed and self.hand.game.board_size:
            return [*wanted, BURN]
        return wanted[1:] if street in self._unburnt else wanted

    def _all_reads(self) -> list[Read]:
        return [read for batch in self._batches.values() for read in batch.reads] + self._tail

    def _count_opening(self) -> None:
        reads = self.opening.nearest(len(self._places(0)))
        self._batches[0] = Batch(reads)
        self._seen = {read.tagged for read in reads}
        self.deck = reads[0].tagged.deck if reads else None

    def _split(self, reach: int) -> dict[int, Batch]:
        """The tail as a run of whole streets, if it is one."""
        batches: dict[int, Batch] = {}
        rest = self._tail
        doubtful = self._early or self._next in self._doubtful
        for street in range(self._next, reach + 1):
            size = len(self._places(street))
            if not rest or len(rest) < size:
                # After a break in the link, lost cards could make a long run look like a shorter one.
                return {} if rest or (self._interrupted and not self.hand.in_play) else batches
            batches[street], rest = Batch(rest[:size], doubtful), rest[size:]
        return {} if rest else batches

    def _settle(self, batches: dict[int, Batch]) -> None:
        self._batches |= batches
        self._tail, self._early, self._interrupted, self._odd_run_out = [], False, False, 0

    def _trusted(self, street: int) -> list[Read] | None:
        wanted = self._places(street)
        if street == 0:
            uncounted = self.hand.phase is Phase.STANDBY and not self._batches
            return None if uncounted else self.opening.only_reading(lambda reading: fits(reading, wanted))
        batches = self._batches | self._split(self._reach)
        batch = batches.get(street)
        if batch is None or batch.doubtful or street in self._doubtful or self._lost:
            return None
        return batch.reads if fits(batch.reads, wanted) and self._is_in_step(street, batches) else None

    def _is_in_step(self, street: int, batches: dict[int, Batch]) -> bool:
        """Whether the streets before leave no fear that these are hole cards, or a later street's."""
        drawn_before = sum(len(batch.reads) for earlier, batch in batches.items() if earlier < street)
        # One card short is safe, since a street's first card is its burn.
        if drawn_before < len(self._places(0)) - 1:
            return False
        last = batches.get(street - 1, Batch([])).reads
        board = public_board(self.hand, street - 1)
        ended_on_board = bool(board) and {read.tagged.card for read in last[-len(board) :]} == set(board)
        return ended_on_board or len(last) <= len(self._places(street - 1)) + 1

    def _anchored(self) -> list[Read] | None:
        """Hole cards that nobody counted in time are sound if the public flop lies just where it should."""
        flop, wanted = public_board(self.hand, 1), self._places(0) + self._places(1)

        def holds_flop(reading: list[Read]) -> bool:
            return fits(reading[: len(wanted)], wanted) and set(cards_at(BOARD, reading, wanted)) == set(flop)

        return self.opening.only_reading(holds_flop) if flop else None

    def _is_turned(self, street: int) -> bool:
        dealt = self.hand.game.streets[street]
        return bool(dealt.board or dealt.up) and is_public(self.hand, street)

    def _is_intact(self, seat: Seat | None) -> bool:
        return self._exposed.isdisjoint((seat, None))

    def _stood_pat(self, seat: Seat) -> bool:
        """The shoe never sees a discard, so it knows only a hand that drew nothing."""
        draws = {move.street: move for move in self.hand.moves if move.seat == seat and move.action is Action.DRAW}
        return not any(move.drew for move in draws.values()) and all(
            (street in draws and not draws[street].assumed) or self.is_trusted(street)
            for street, dealt in enumerate(self.hand.game.streets)
            if dealt.draw
        )

    def _expose(self, seat: Seat | None) -> None:
        """In a flop game the deal is finished, the seat gets the next card, and the exposed one is the burn."""
        if not self.hand.game.board_size:
            self._exposed.add(seat)
        elif self._next <= 1 and not self.hand.street:
            self._exposed.add(seat)
            self._unburnt.add(1)
            for read in self._tail:
                self.opening.hear(read)
            self._batches, self._tail, self._early = {}, [], False

    def _put_back(self, reads: list[Read]) -> None:
        """Cards that are shuffled back into the stub may come again."""
        public = self.hand.public_cards
        self._seen -= {read.tagged for read in reads if read.tagged.card not in public}

    def _return_burns(self) -> None:
        """When the stub runs short in stud, the burns are shuffled back in for seventh street."""
        last = last_street(self.hand)
        if runs_short(self.hand, last) is not stud.Stub.ENOUGH:
            reads, wanted = self._all_reads(), places_through(self.hand, last - 1)
            if len(reads) == len(wanted) and self._reach == last:
                self._put_back([read for read, place in zip(reads, wanted, strict=True) if place == BURN])
