"""One hand's cards as they left the shoe, and which of them may be told. They are held here, in memory, alone."""

from collections import defaultdict
from itertools import pairwise

from msgspec.structs import replace

from dealerassist.poker import awards, limits
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import Action, Seat
from dealerassist.shoe.first_reads import FirstReads
from dealerassist.shoe.places import Place, Places, Use, dealing_order, face_up, not_entered, public_at, street_of
from dealerassist.shoe.reads import Read, Reads
from dealerassist.shoe.tally import CardBatch, Tally
from dealerassist.shoe.trust import MISPLACED, Event, Trust
from dealerassist.table.entries import Fault, FaultKind

# The camera may ask about this many different readings of one street. After that it is told no.
_MOST_GUESSES = 3
# Seconds. No round is checked through more quickly, and no street has so long a gap in it.
_QUICKEST_ROUND = 3.0


class Vault:
    def __init__(self, hand: Hand, first_reads: FirstReads, *, blind: bool, earlier_strays: int) -> None:
        """A `blind` vault opens no hand. The more `earlier_strays` the antenna has made, the less a vault gives up."""
        self.first_reads, self._earlier_strays = first_reads, earlier_strays
        self.tally = Tally(hand, dealing_order(hand))
        # Seats whose cards are never given up. A seat that folds stays here through any undo or correction.
        self.sealed: set[Seat] = {seat for seat in hand.players if blind or seat not in hand.live}
        # A hand on the table has proved the shoe's hole cards wrong.
        self.is_disproved = False
        self._guesses: defaultdict[Place, set[frozenset[Card]]] = defaultdict(set)
        self._count_first_reads()

    @property
    def hand(self) -> Hand:
        return self.tally.hand

    @property
    def deck(self) -> str | None:
        """The deck that the hand is dealt from, once enough of it has come to say."""
        first = self.tally[0].reads.order
        return first[0].deck if first and (self.tally.open or self.tally.surplus(0) >= 0) else None

    @property
    def strays(self) -> int:
        return self.tally.as_if_counted.strays + self.is_disproved

    # Following the deal.

    def hear(self, read: Read) -> None:
        tally = self.tally
        if not tally.open:
            # A few cards and then a shuffle were a rabbit hunt.
            if self.first_reads.has_paused(read.seconds) and tally.surplus(0) < -1:
                self.first_reads.mark_start()
            self.first_reads.hear(read)
            self._count_first_reads()
            return
        gathered = tally[tally.open].reads.cards
        if gathered and read.seconds - gathered[-1].seconds >= _QUICKEST_ROUND and self._may_be_checked_through():
            tally = tally.as_if_counted
        self.tally = tally.hearing(read)

    def count(self) -> None:
        self.tally = self.tally.counted()

    def move_on(self, hand: Hand) -> None:
        if hand.players.keys() != self.hand.players.keys():
            # A seat that is dealt in late may have had its cards at any point.
            self.sealed |= {*hand.players, *self.hand.players}
        self.sealed |= hand.players.keys() - hand.live
        self.tally = self.tally.moved_on(hand).counted_by_board()
        for seat in hand.live:
            if awards.is_tabled(hand, seat) and not set(self.hole_cards(seat) or ()) <= set(hand.players[seat].shown):
                self.is_disproved = True

    def mark(self, event: Event, number: int | None = None) -> None:
        """Tell one batch of an event: the open one, unless another is named."""
        self.tally = self.tally.changed(self.tally.open if number is None else number, event)

    def lose_track(self, last: int | None = None) -> None:
        """Doubt every batch that has not been counted, as far as `last` or to the end of the hand."""
        tally = replace(self.tally, open=max(self.tally.open, 1))
        self.tally = tally.doubting(range(tally.open, len(tally.order) if last is None else last + 1))

    def rewind(self) -> None:
        """Entries were undone or corrected, and a ruling that did away with a burn may be among them."""
        tally = self.tally
        self.tally = tally.doubting(n for n, batch in tally.batches.items() if batch.unburnt and n >= tally.open)

    def rule(self, fault: Fault) -> None:
        """Follow the procedure for a slip in the deal."""
        tally = self.tally
        if fault.kind is FaultKind.EXPOSED_CARD:
            self._expose(fault.seat)
        elif fault.kind is FaultKind.EARLY_BOARD and self.hand.in_play and tally.open > tally.last_due:
            # The burn stays, the rest are shuffled back in, and the street comes again with no burn (TDA RP-5).
            for number in range(tally.last_due + 1, tally.open + 1):
                is_burnt = number == tally.last_due + 1 and bool(tally[number].reads)
                unburnt = tally[number].unburnt or is_burnt
                tally = tally.changed(number, Event.SHUFFLED_BACK, reads=Reads(), unburnt=unburnt, began_early=False)
            self.tally = replace(tally, open=tally.last_due + 1)
        else:
            last = tally.open if tally[tally.open].reads or tally.open <= tally.last_due else tally.open - 1
            tally = tally.doubting(number for number in range(last + 1) if not_entered(self.hand, tally.places(number)))
            if fault.kind is FaultKind.FOUR_CARD_FLOP and len(self.hand.boards) == 1:
                turn = [places[-1].street for places in tally.order].index(2)
                tally = tally.changed(turn - 1, ends_with_burn=True).changed(turn, unburnt=True)
            self.tally = tally.returning(tally.open) if fault.kind is FaultKind.EARLY_BOARD else tally

    # What may be told.

    def is_trusted(self, number: int) -> bool:
        tally = self.tally.as_if_counted
        if not tally.open and self.hand.phase is Phase.STANDBY:
            return False
        return tally[number].trust is Trust.IN_TURN and tally.is_sound(number)

    def face_down(self, number: int) -> Places:
        """The places of this batch that the table can see but has not been told, if the shoe can vouch for them."""
        tally, hand = self.tally.as_if_counted, self.hand
        is_withheld = hand.phase is Phase.STANDBY or self._earlier_strays + self.strays >= MISPLACED
        if is_withheld or number > tally.last_due or not self.is_trusted(number):
            return ()
        return not_entered(hand, tally.places(number)) if number or self._vouches_for(tally[0].reads) else ()

    def turn_up(self, number: int) -> dict[Place, Cards]:
        """The face-down cards, but none while betting remains: two faults can put a hidden card in their place."""
        tally, places = self.tally.as_if_counted, self.face_down(number) if self.hand.at_showdown else ()
        return {place: tally[number].reads.at(place, tally.places(number)) for place in places}

    @property
    def has_dealt_next_street(self) -> bool:
        """A round in which nobody owes anything has had time to be checked through, and just the next street is out."""
        tally, cards = self.tally, self.tally[self.tally.open].reads.cards
        if tally[tally.open].trust is not Trust.EARLY or tally.open != tally.last_due + 1 or tally.surplus(tally.open):
            return False
        times = [read.seconds for read in (*tally[tally.last_due].reads.cards[-1:], *cards)]
        pauses = [later - earlier >= _QUICKEST_ROUND for earlier, later in pairwise(times)]
        in_one_go = pauses == [True] + [False] * (len(cards) - 1)
        return in_one_go and self._may_be_checked_through() and tally.split(tally.open).is_sound(tally.open)

    def agrees(self, board: Cards, which: int) -> bool | None:
        """Only cards in the board's places are compared, and only a few times, so it cannot be used to fish."""
        verdicts = {
            self._compare(number, place, frozenset(guess))
            for number, places in enumerate(self.tally.order)
            for place in not_entered(self.hand, places)
            if place.board == which and (guess := street_of(self.hand, board, place.street))
        }
        return False if False in verdicts else True if verdicts == {True} else None

    @property
    def knows_hole_cards(self) -> bool:
        return self._first_cards() is not None

    def hole_cards(self, seat: Seat) -> Cards | None:
        tally, first = self.tally.as_if_counted, self._first_cards() if self.hand.at_showdown else None
        if first is None or seat in self.sealed or not self._kept_every_card(seat):
            return None
        cards = first.at(Place(Use.DOWN, 0, seat), tally.places(0))
        last = len(tally.order) - 1
        seventh = Place(Use.DOWN, last, seat)
        if seventh in tally.places(last) and self.is_trusted(last):
            return cards + tally[last].reads.at(seventh, tally.places(last))
        # After an all-in, stud hands are tabled before their last card is dealt.
        return None if seventh in tally.places(last) and self.hand.street == last else cards

    def _vouches_for(self, first: Reads) -> bool:
        """A missed card and a stray one leave the count exact, and give each card between them to the wrong seat.

        Only the pace of the deal can show that. Once the antenna has made a stray, it must be even if a hand is folded.
        """
        hand, strays = self.hand, self._earlier_strays + self.strays
        dealt = Reads(first.cards[: sum(place.seat is not None for place in self.tally.places(0))])
        if self.is_disproved or strays >= MISPLACED or dealt.is_crowded:
            return False
        # In standby nobody enters the folds.
        is_any_folded = len(hand.live) < len(hand.players) or hand.phase is Phase.STANDBY
        return dealt.is_steady or not (strays and is_any_folded)

    def _count_first_reads(self) -> None:
        places = self.tally.places(0)
        only = self.first_reads.only_reading(lambda reading: reading.fits(places))
        reads = only or self.first_reads.nearest(len(places))
        batch = replace(self.tally[0], reads=reads, trust=Trust.IN_TURN if only else Trust.DOUBTFUL)
        self.tally = replace(self.tally, batches={**self.tally.batches, 0: batch})

    def _expose(self, seat: Seat | None) -> None:
        """In a flop game the deal is finished, the seat gets the next card, and the exposed one is the burn."""
        tally, hand = self.tally, self.hand
        self.sealed |= {seat} if seat else hand.players.keys()
        if hand.game.is_stud or hand.terms.bomb:
            # The exposed card takes the place of one that is shown or burnt in the same batch.
            self.tally = replace(tally, open=max(tally.open, 1)).doubting([0]) if tally[0].reads else tally
        elif hand.game.board_size and tally.open <= 1 and not hand.street:
            for read in tally[1].reads.reads:
                self.first_reads.hear(read)
            self.tally = replace(tally, batches={0: CardBatch(ends_with_burn=True), 1: CardBatch(unburnt=True)}, open=0)
            self._count_first_reads()

    def _may_be_checked_through(self) -> bool:
        return self.hand.phase is Phase.BETTING and self.hand.game.board_size > 0 and not limits.owing(self.hand)

    def _compare(self, number: int, place: Place, guess: frozenset[Card]) -> bool | None:
        guesses, cards = self._guesses[place], self._second_opinion(number, place)
        if not cards:
            return None
        if len(guesses) < _MOST_GUESSES:
            guesses.add(guess)
        agreed = guess in guesses and guess == set(cards)
        self.mark(Event.CAMERA_AGREES if agreed else Event.CAMERA_DIFFERS, number)
        return agreed

    def _second_opinion(self, number: int, place: Place) -> Cards:
        """The camera often sees a street before the round is closed, or before anything has been counted."""
        tally = self.tally.split(len(self.tally.order) - 1)
        if tally.open:
            is_usable = tally[number].trust is not Trust.DOUBTFUL and tally.is_sound(number)
            return tally[number].reads.at(place, tally.places(number)) if is_usable else ()
        runs = [self._places_through(last) for last in range(number, len(tally.order))]
        reads = self.first_reads.only_reading(lambda reading: any(map(reading.fits, runs)))
        return reads.at(place, runs[-1]) if reads and reads.is_in_order(runs[-1]) else ()

    def _places_through(self, last: int) -> Places:
        return tuple(place for number in range(last + 1) for place in self.tally.places(number))

    def _first_cards(self) -> Reads | None:
        reads = self.tally[0].reads if self.is_trusted(0) else self._placed_by_flop()
        return reads if reads and self._vouches_for(reads) else None

    def _placed_by_flop(self) -> Reads | None:
        """Hole cards that nobody counted in time are sound if the public flop was read just where it belongs."""
        places = self._places_through(0 if self.hand.terms.bomb else 1)
        flops = [place for place in face_up(places) if place.use is Use.BOARD]

        def holds_flop(reading: Reads) -> bool:
            matches = all(set(reading.at(flop, places)) == set(public_at(self.hand, flop)) for flop in flops)
            return matches and Reads(reading.cards[: len(places)]).fits(places)

        reads = self.first_reads.only_reading(holds_flop) if flops else None
        return reads if reads and reads.is_in_order(places) else None

    def _kept_every_card(self, seat: Seat) -> bool:
        """The shoe never sees a discard, so it knows only a hand that threw nothing away."""
        hand = self.hand
        draws = {move.street: move for move in hand.moves if move.seat == seat and move.action is Action.DRAW}
        if hand.game.streets[0].down > hand.game.hand_size or any(move.drew for move in draws.values()):
            return False
        return all(
            (street in draws and not draws[street].assumed) or self.is_trusted(street)
            for street, dealt in enumerate(hand.game.streets)
            if dealt.draw
        )
