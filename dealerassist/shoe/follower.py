"""The shoe's part in an evening: it starts hands, offers face-down cards, and opens hands at the showdown."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from dealerassist.formats.uids import parse_uid
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe import findings
from dealerassist.shoe.decks import Rack
from dealerassist.shoe.first_reads import FirstReads
from dealerassist.shoe.places import dealing_order
from dealerassist.shoe.protocols.driver import INTERRUPTED, SamePoll
from dealerassist.shoe.reads import OVERLAP, Read, is_overlap
from dealerassist.shoe.trust import Antenna, Event
from dealerassist.shoe.vault import Vault
from dealerassist.table import entries, rules
from dealerassist.table.entries import Entry, Origin
from dealerassist.table.prompts import Answer, Follower, Prompt
from dealerassist.table.state import Table

# Entries that are no sign that the cards which are due have all come out, or that may be made
# after the table has gone on to the next hand.
_NO_COUNT = (
    entries.Board | entries.UpCard | entries.Fault | entries.Void | entries.Straddle | entries.LostTrack | entries.Chop
)


def _counts_the_cards(entry: Entry, hand: Hand) -> bool:
    """Whether this is "the dealer's next entry", at which the cards drawn so far are counted."""
    if isinstance(entry, entries.Award):
        # A hand that the floor stops was never dealt out, so any further cards are another hand's.
        return not hand.in_play
    if isinstance(entry, entries.Draw | entries.RoundDone) and hand.phase is Phase.DRAWING:
        return isinstance(entry, entries.RoundDone) and entry.skips_draw
    return isinstance(entry, entries.Play) and not isinstance(entry, _NO_COUNT)


class ShoeFollower(Follower[str]):
    source = "shoe"

    def __init__(self, rack: Rack, *, blind: bool = False, clock: Callable[[], float] = time.monotonic) -> None:
        self.rack, self.blind = rack, blind
        # Between hands, a deck tool takes every read for itself.
        self.tool: Callable[[str], object] | None = None
        self.antenna = Antenna()
        self.reads = 0
        self._clock = clock
        self._polls = 0
        self._table = Table()
        self._vault: Vault | None = None
        # What may be the next hand's first cards, and how many cards this hand had before them.
        self._next = FirstReads()
        self._drawn_before_next = 0
        # The entry that the last read calls for, and the number of the last hand that the shoe began.
        self._due: Entry | None = None
        self._began = 0
        self._last_cards: deque[Read] = deque(maxlen=OVERLAP)
        self._note = ""

    @property
    def in_hand(self) -> bool:
        return self._table.hand_in_progress is not None

    def hear(self, report: str, table: Table) -> None:
        if report == INTERRUPTED:
            if self.in_hand and self._vault:
                self._vault.mark(Event.LINK_LOST)
                self._note = "The shoe was disconnected, so it may have missed cards."
            return
        self.reads += 1
        self._polls += not isinstance(report, SamePoll)
        uid = parse_uid(report)
        if self.tool and uid and not self.in_hand:
            self.tool(SamePoll(uid) if isinstance(report, SamePoll) else uid)
        elif tagged := self.rack.find(uid or ""):
            self._take(Read(tagged, self._polls, self._clock()))
        elif uid and self.rack.knows_by_another_spelling(uid):
            self._note = "This deck was registered on another kind of reader. Register it again on this one."
        else:
            self._note = "The shoe read a tag that is not registered, and did not count it."

    def follow(self, table: Table, entry: Entry | None) -> None:
        was, is_own = self._table, entry is not None and entry is self._due
        # The clock may put a new level in between the shoe's deal being asked for and its being made.
        self._table, self._due = table, self._due if isinstance(entry, entries.Setting) else None
        if isinstance(entry, entries.Deal) and table.hand:
            self._deal(table.hand, is_own=is_own, is_afresh=bool(was.hand) and table.hand_number == was.hand_number)
        elif table.hand_number != was.hand_number:
            self._step_back()
        elif self._vault and table.hand:
            self._play(self._vault, table.hand, entry, is_own=is_own)
            if self.in_hand and not was.hand_in_progress and self._next.latest:
                # The hand was reopened after cards were drawn that may be the next one's.
                self._vault.lose_track()
        if was.hand_in_progress and not self.in_hand:
            self._note = ""
            self._next.follow_on(self._last_cards)

    def next_entry(self, table: Table) -> Entry | None:
        return self._due

    def before(self, entry: Entry, origin: Origin, table: Table) -> Sequence[Entry]:
        vault = self._vault
        is_due = table.hand is not None and table.hand.at_showdown and origin is Origin.ENTERED
        if vault and is_due and findings.turns_up(entry, vault):
            return findings.entries_ahead_of(entry, vault, table)
        return ()

    def open_hand(self, seat: Seat, table: Table) -> Cards | None:
        return self._vault.hole_cards(seat) if self._vault else None

    def prompts(self, table: Table) -> Sequence[Prompt]:
        found = [Prompt(self._note)] if self._note else []
        hand = table.hand_in_progress
        if hand and self._vault:
            if self._may_be_rabbit_hunt(self._vault):
                again = (Answer("Start it afresh", entries.Deal()),)
                found.append(Prompt("The count is off. Did a rabbit hunt start this hand?", again, topic="shoe.afresh"))
            return [*findings.prompts(self._vault), *found]
        if hand and hand.at_showdown and self.reads and not self.blind:
            return [*findings.ask_for_hands(hand, "The shoe did not see this hand dealt."), *found]
        return found

    def agrees(self, table: Table, cards: Cards, board: int = 0) -> bool | None:
        """A second opinion on the camera's reading of one whole board. None if the shoe cannot say."""
        return self._vault.agrees(cards, board) if self._vault and table.hand_in_progress else None

    def _take(self, read: Read) -> None:
        if is_overlap(read, self._last_cards):
            return
        vault = self._vault if self.in_hand else None
        foreign = vault is not None and vault.deck not in (None, read.tagged.deck)
        # Nobody finishes a hand in standby, so there any card may be the next hand's.
        hand = self._table.hand_in_progress
        in_standby = hand is not None and hand.phase is Phase.STANDBY
        if hand is None or foreign or in_standby:
            self._may_be_next(read, vault)
        if vault and not foreign:
            vault.hear(read)
            if vault.has_dealt_next_street:
                self._due = entries.RoundDone()
        if vault and not in_standby and (foreign or (vault.deck is None and vault.first_reads.is_mixed)):
            self._note = "A card from another deck passed the shoe, and was not counted."
        if all(read.tagged != last.tagged for last in self._last_cards):
            self._last_cards.append(read)
        if vault and in_standby and self._drawn_before_next < vault.tally.drawn == _most_cards(vault):
            self._watch_for_next_deal(vault)
            self._due = None

    def _watch_for_next_deal(self, vault: Vault) -> None:
        self._next, self._drawn_before_next = FirstReads(), vault.tally.drawn
        self._next.follow_on(self._last_cards)

    def _may_be_next(self, read: Read, vault: Vault | None) -> None:
        """A full round of cards starts the next hand, if they cannot be this one's."""
        if self._next.has_paused(read.seconds):
            self._next.forget()
            self._drawn_before_next = vault.tally.drawn if vault else 0
        self._next.hear(read)
        drawn = len(self._next.latest)
        if drawn < 2 or self._table.hand is None or (self.in_hand and not self._is_new_deal(drawn)):
            return
        try:
            dealt = rules.apply(self._table, entries.Deal()).hand
        except Refusal:
            return
        self._due = entries.Deal() if dealt and drawn >= len(dealt.players) else None

    def _is_new_deal(self, drawn: int) -> bool:
        """In standby, a run of cards is a new deal if it is longer than all that this hand had left to come."""
        vault = self._vault
        if vault is None or vault.hand.phase is not Phase.STANDBY:
            return False
        other_deck = vault.deck not in (None, self._next.latest.order[0].deck)
        return other_deck or drawn > _most_cards(vault) - self._drawn_before_next

    def _may_be_rabbit_hunt(self, vault: Vault) -> bool:
        tally = vault.tally
        if self._began != self._table.hand_number or tally.open or vault.hand.moves or not vault.hand.in_play:
            return False
        return tally.surplus(0) > 0 or (tally.surplus(0) < 0 and vault.first_reads.has_paused(self._clock()))

    def _deal(self, hand: Hand, *, is_own: bool, is_afresh: bool) -> None:
        first_reads = self._next
        if is_afresh:
            first_reads = self._cards_to_keep()
            first_reads.restart()
        elif not is_own:
            first_reads.declare(len(dealing_order(hand)[0]), self._clock())
        self._began = self._table.hand_number if is_own else 0
        self.antenna.next_hand()
        self._vault = Vault(hand, first_reads, blind=self.blind, earlier_strays=self.antenna.strays)
        self._watch_for_next_deal(self._vault)

    def _step_back(self) -> None:
        """The deal was undone. Its cards wait for the next one, and the hand before can no longer be opened."""
        self._next, self._vault = self._cards_to_keep(), None
        self._next.mark_start()

    def _cards_to_keep(self) -> FirstReads:
        """Cards that were dealt blind, played or folded must not come back as another hand's."""
        vault = self._vault
        return vault.first_reads if vault and not (vault.sealed or vault.hand.moves) else FirstReads()

    def _play(self, vault: Vault, hand: Hand, entry: Entry | None, *, is_own: bool) -> None:
        if entry is None:
            vault.rewind()
        elif is_own:
            vault.mark(Event.CLOSED_THE_ROUND)
        elif _counts_the_cards(entry, vault.hand):
            self._note = ""
            vault.count()
        vault.move_on(hand)
        if isinstance(entry, entries.Fault):
            vault.rule(entry)
        elif isinstance(entry, entries.Rejoin):
            vault.lose_track(vault.tally.last_due)
        elif isinstance(entry, entries.Show) and entry.opened and not entry.cards:
            # The rules refused the hand that the shoe opened, since one of its cards is on the table already.
            vault.is_disproved = True
        is_refused = isinstance(entry, entries.Proceed) and not findings.entries_ahead_of(entry, vault, self._table)
        if is_refused and (left := findings.waiting(vault)):
            vault.mark(Event.REFUSED, left[0])
        self.antenna.judge(vault.strays)


def _most_cards(vault: Vault) -> int:
    game = vault.hand.game
    return len(game.deck) if any(street.draw for street in game.streets) else len(vault.tally.places_from(0))
