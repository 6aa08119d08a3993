"""The way of every step: through the rules, into words, then into the journal."""

import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from dealerassist.announce import announcer, corrections
from dealerassist.announce.sentences import Sentence, aloud, always
from dealerassist.club import actions, announcements, checks, desk_state, table_calls
from dealerassist.club.entries import DeskEntry, MoveClock, PlayHandForHand, Step
from dealerassist.club.reading import dated
from dealerassist.club.timekeeper import TimeSource
from dealerassist.evening.desks import Desk
from dealerassist.evening.followers import Followers
from dealerassist.evening.history import History, Position
from dealerassist.poker import awards, showdown
from dealerassist.poker.cards import Cards
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries, rules, stays
from dealerassist.table.entries import Entry, Origin
from dealerassist.table.ledger import Ledger
from dealerassist.table.orders import Stamp
from dealerassist.table.page import HandPage, Line, Record
from dealerassist.table.report import Named, Out, Sale
from dealerassist.table.state import Table

MOST_IN_THE_BOOKS = 50_000


class _Draft:
    """The table's part of a step, as it is being made."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.records: list[Record] = []
        # The line of each fact, and None for each correction, after which a device must look at the table afresh.
        self.lines: list[Line | None] = []

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(each.id for each in self.records)

    def add(self, record: Record) -> None:
        before, self.ledger = self.ledger, self.ledger.add(record)
        self.records.append(record)
        if is_correction := isinstance(record.entry, entries.Amendment):
            self._corrected = record, before
        self.lines.append(None if is_correction else self.ledger.current.lines[-1])

    def said(self) -> list[Sentence]:
        if lines := [] if None in self.lines else list(filter(None, self.lines)):
            return [*(each for line in lines for each in table_calls.followed(line)), *announcer.announce(lines)]
        if not self.lines:
            return []
        # The correction says where things stand, and that covers whatever came of it.
        earlier = filter(None, self.lines[: self.lines.index(None)])
        events = (each for line in earlier for each in announcer.events(line))
        return [*events, *corrections.amended(*self._corrected, self.ledger)]


class Recorder:
    """Each step gives what is to be said of it. That is worked out first, so a step that raises changes nothing."""

    def __init__(
        self, history: History, desk: Desk, followers: Followers, now: TimeSource, *, awards_at_once: bool
    ) -> None:
        self._history, self._desk, self._followers, self._awards_at_once = history, desk, followers, awards_at_once
        self._now = now

    @property
    def undoes(self) -> str | None:
        """What Undo would take back, unless it would be refused."""
        try:
            place = self._place_to_undo()
            if self._history.ledger.current.opened:
                self._history.before(place)
        except Refusal:
            return None
        return _caption(self._history.steps[place])

    @property
    def redoes(self) -> str | None:
        return _caption(self._redoable)

    @property
    def _redoable(self) -> Step | None:
        """News from another machine counts as something else entered."""
        undone = self._history.undone
        return undone[-1].steps[0] if undone and undone[-1].steps[0].heard == self._desk.heard else None

    def add(
        self, made: Sequence[Entry | DeskEntry], origin: Origin, *, words: str = "", fixed: bool = False
    ) -> list[Sentence]:
        """Make one step of all that a command came to. Raises a `Refusal`."""
        history, stamp, draft = self._history, self._desk.stamp(), _Draft(self._history.ledger)
        booked = tuple(_stamped(each, stamp) for each in made if not isinstance(each, Entry))
        if booked and len(history.now.booked) >= MOST_IN_THE_BOOKS:
            raise Refusal(f"One evening's books hold {MOST_IN_THE_BOOKS:,} entries at most.")
        self._enter(draft, [each for each in made if isinstance(each, Entry)], origin)
        step = Step(stamp, int(self._now().wall), None, draft.ids, booked, fixed, self._desk.heard)
        to, said = self._after([step], draft, history.now), draft.said()
        before = self._desk.books
        if before.is_closed or before.chop:
            checks.check_from_table(before, self._desk.books_at(to))
        if booked:
            after = self._desk.books_at(to)
            said[:0] = announcements.entered(booked, before, after)
            words = words or announcements.step_words(booked, before, after)
        called = aloud(words) if words else corrections.step_words(draft.ledger, draft.records)
        # A desk's first plan was nobody's command.
        self._keep([replace(step, words=None if fixed and not draft.records else called)], to, draft)
        history.keep_undone(())
        return said

    def follow_books(self, *, is_news: bool = False) -> list[Sentence]:
        """Make whatever entries the books now call for. No command made them, so Undo passes over them."""
        desk, draft = self._desk, _Draft(self._history.ledger)
        booked = (PlayHandForHand(0),) if actions.is_hand_for_hand_over(desk.books) else ()
        if not ((due := desk.due(draft.ledger.table)) or booked):
            return []
        stamp = desk.stamp()
        for fact in due:
            draft.add(self._record(fact, Origin.SENSED))
        was, table = self._history.ledger.table, draft.ledger.table
        orders = [order for each in due if isinstance(each, entries.Follow) for order in each.orders]
        # The desk's word on a player whom this dealer seated is no news, unless it changes something here.
        is_echo = was.seats == table.seats and all(each.tablet == table.link.tablet for each in orders)
        has_moved = orders and ((is_news and not is_echo) or stays.gone(was, table))
        step = Step(stamp, int(self._now().wall), None, draft.ids, booked, heard=stamp if has_moved else desk.heard)
        said = [each for line in filter(None, draft.lines) for each in table_calls.followed(line)]
        self._keep([step], self._after([step], draft, self._history.now), draft)
        return [*said, *[always("Hand for hand is over.")] * len(booked)]

    def undo(self) -> list[Sentence]:
        history, desk, place = self._history, self._desk, self._place_to_undo()
        step, to, was = history.steps[place], history.before(place), history.ledger.table
        if step.entries:
            books = desk.books
            desk_state.check_moving_back(desk.books_at(to), books)
        said = [always("Taken back: {}.", step.words or ""), *corrections.where_it_stands(was, to.ledger.table)]
        history.take_back(to)
        self._follow([None], -_clock_moved(step))
        return said

    def redo(self) -> list[Sentence]:
        """The records keep their ids and stamps, since later steps may name them."""
        history, step = self._history, self._redoable
        if step is None:
            raise Refusal("There is nothing to redo.")
        # What the books have had the table do since would have come after it.
        start = history.before(sum(each.fixed or each.stamp < step.stamp for each in history.steps))
        draft, was = _Draft(start.ledger), history.ledger.table
        undone = history.undone[-1]
        for record in undone.records:
            draft.add(record)
        draft.ledger, table = draft.ledger.redone({each.id for each in undone.records}), draft.ledger.table
        said = [always("Entered again: {}.", step.words or ""), *corrections.where_it_stands(was, table)]
        self._keep(undone.steps, self._after(undone.steps, draft, start), draft)
        history.keep_undone(history.undone[:-1])
        return said

    def _place_to_undo(self) -> int:
        history, desk, place = self._history, self._desk, self._history.last_command
        if place is None or (step := history.steps[place]).fixed:
            raise Refusal("There is nothing to undo.")
        if step.heard != desk.heard:
            raise Refusal(desk.why_no_undo())
        if any(map(checks.is_for_tournament, step.entries)) and desk.books.finished:
            raise Refusal(checks.FINISHED)
        return place

    def _after(self, steps: Sequence[Step], draft: _Draft, start: Position) -> Position:
        booked = (*start.booked, *added) if (added := dated(steps)) else start.booked
        return Position(start.length + len(steps), draft.ledger, booked)

    def _keep(self, steps: Sequence[Step], to: Position, draft: _Draft) -> None:
        self._history.add(steps, to)
        self._follow(draft.lines, _clock_moved(steps[0]))

    def _follow(self, lines: Sequence[Line | None], seconds: float) -> None:
        """Bring the clock and the devices up to date."""
        self._desk.keeper.follow(self._desk.books.plan)
        if seconds:
            self._desk.keeper.shift(seconds)
        self._followers.follow(lines)

    def _record(self, entry: Entry, origin: Origin) -> Record:
        return Record(self._history.journal.next_id(), entry, origin, int(time.time()), self._desk.stamp_for_record())

    def _enter(self, draft: _Draft, made: Sequence[Entry], origin: Origin) -> None:
        first = draft.ledger.table
        for entry in made:
            was_open = draft.ledger.table.hand_in_progress is not None
            self._add_sensed(draft, entry, origin)
            # The dealer's word has let a picture pay the pots.
            if entry == entries.Award() and was_open and not draft.ledger.table.hand_in_progress:
                continue
            if isinstance(entry, entries.Show) and not entry.cards:
                entry = self._opened(entry, draft.ledger.table)
            draft.add(_dated(self._record(entry, origin), draft.ledger.current))
        match made[-1:]:
            case [entries.Correct(entry=entries.Award() | None)] | []:
                # A dealer who strikes or replaces an award does not want the cards to give it again.
                return
            case [last] if not isinstance(last, entries.Amendment):
                is_about_hand = isinstance(last, entries.Play) or _board(draft.ledger.table) != _board(first)
                if not (origin is Origin.ENTERED and is_about_hand):
                    return
        if self._awards_now(draft.ledger.table):
            draft.add(_dated(self._record(entries.Award(), origin), draft.ledger.current))

    def _add_sensed(self, draft: _Draft, entry: Entry, origin: Origin) -> None:
        """Enter what the devices and the books were holding back until this entry."""
        for follower in self._followers:
            with suppress(Refusal):
                held = self._followers.ask(
                    follower, follower.before, entry, origin, draft.ledger.table, passing=Refusal
                )
                for earlier in held or ():
                    draft.add(self._record(earlier, Origin.SENSED))

    def _awards_now(self, table: Table) -> bool:
        """Every live hand is shown and the board is known, and there is no screen to confirm it on."""
        hand = table.hand if self._awards_at_once else None
        return hand is not None and not showdown.to_show(hand) and awards.reading(hand) is not None

    def _opened(self, show: entries.Show, table: Table) -> entries.Show:
        """Fill in a `show` that named no cards. Once the shoe has answered, the entry is always made and logged."""
        seat, hand = show.seat, table.hand_in_progress
        if hand is None:
            return show
        if awards.is_tabled(hand, hand.live_player(seat).seat):
            return entries.Show(seat, hand.players[seat].shown)
        showdown.check_may_open(hand, seat)
        for follower in self._followers:
            if cards := self._followers.ask(follower, follower.open_hand, seat, table, passing=Refusal):
                opened = entries.Show(seat, cards, opened=True)
                # A refusal here would tell, off the record, that the seat holds one of the cards on the table.
                return opened if rules.allows(table, opened) else entries.Show(seat, opened=True)
        raise Refusal(f"No shoe knows seat {seat}'s cards. Enter them as they lie.")


def _caption(step: Step | None) -> str | None:
    return step.words.caption if step and step.words else None


def _dated(record: Record, page: HandPage) -> Record:
    """A pot that is undone and given again was won when it was first given, which orders its outs among a room's."""
    if not (record.stamp and isinstance(record.entry, entries.Award)):
        return record
    bet_or_award = entries.Turn | entries.RoundDone | entries.Award
    last = max((each.id for each in page.records if isinstance(each.entry, bet_or_award)), default=0)
    undone = (each.stamp for each in page.undone if isinstance(each.entry, entries.Award) and each.id > last)
    return replace(record, stamp=min(undone, default=record.stamp))


def _stamped(entry: DeskEntry, stamp: Stamp) -> DeskEntry:
    return replace(entry, stamp=stamp) if isinstance(entry, Sale | Out | Named) else entry


def _clock_moved(step: Step) -> float:
    return sum(each.seconds for each in step.entries if isinstance(each, MoveClock))


def _board(table: Table) -> Cards:
    return table.hand.board if table.hand else ()
