"""A hand in plain words, for the strip of recent actions, the floor and the history."""

from collections.abc import Iterator
from enum import Enum
from itertools import accumulate

from msgspec import Struct

from dealerassist.announce import announcer, deals, results
from dealerassist.announce.sentences import capitalised, captions, listed
from dealerassist.announce.wording import clause, line_clause, move_wording, wording
from dealerassist.poker.cards import Cards
from dealerassist.poker.hand import Ending, Hand
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import Action, Seat
from dealerassist.table import entries
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import HandPage, Line
from dealerassist.table.prompts import Answer, Prompt, Topic

_ENDINGS = {Ending.CHOPPED: "The blinds chop.", Ending.VOID: "Void.", Ending.ABANDONED: "Not followed to the end."}


class Mark(Enum):
    ENTERED = "entered"
    HEARD = "heard"
    SENSED = "sensed"
    ASSUMED = "assumed"
    CORRECTED = "corrected"
    # The earlier version of a corrected entry, or one that was undone or struck out.
    WITHDRAWN = "withdrawn"
    CONFLICT = "does not fit"


class LogLine(Struct, frozen=True, array_like=True, gc=False):
    """History reads tens of thousands at once, which is much quicker if the garbage collector ignores them."""

    record_id: int
    text: str
    mark: Mark
    is_ruling: bool = False


class Outcome(Struct, frozen=True, omit_defaults=True):
    """A hand as it was told on the night. It is stored, so mending a rule never rewrites history."""

    title: str
    result: str
    lines: tuple[LogLine, ...]
    board: Cards = ()
    shown: dict[Seat, Cards] = {}
    won: dict[Seat, Chips | None] = {}
    # The second and third boards, each whole.
    other_boards: tuple[Cards, ...] = ()
    # Everyone who was dealt in, with an empty name if they had none, and those whose first move was to fold.
    names: dict[Seat, str] = {}
    folded: tuple[Seat, ...] = ()

    @property
    def boards(self) -> tuple[Cards, ...]:
        return self.board, *self.other_boards

    @property
    def players(self) -> list[Seat]:
        """Those who played it: the winners first, then any who showed."""
        seats = (seat for seat in self.names if seat not in self.folded)
        return sorted(seats, key=lambda seat: (seat not in self.won, seat not in self.shown))

    @property
    def pot(self) -> Chips | None:
        """All that was won, or None if any of it was not counted."""
        return sum(filter(None, self.won.values())) if all(self.won.values()) else None


def outcome(page: HandPage, *, moved_on: bool = False) -> Outcome | None:
    """None until the page's hand is over, or the table has `moved_on` from it."""
    hand = page.table.hand
    if hand is None or not (hand.over or moved_on):
        return None
    ended = next((line.after for line in page.lines if line.after.hand is hand), page.table)
    result = _ENDINGS.get(hand.ending or Ending.ABANDONED, captions(results.winners(ended, hand, hand.payouts)))
    shown = {seat: player.shown for seat, player in hand.players.items() if player.shown}
    first = {move.seat: move.action for move in reversed(hand.moves)}
    folded = tuple(seat for seat in sorted(first) if first[seat] is Action.FOLD)
    title = announcer.title(hand.terms)
    return Outcome(title, result, log(page), hand.board, shown, hand.won, hand.boards[1:], names(page), folded)


def names(page: HandPage) -> dict[Seat, str]:
    """Of those who were dealt in, wherever they sit now. A name that was given during the hand counts."""
    table = page.table
    known = {each.player: each.name for line in page.lines for each in line.after.seats.values()}
    dealt_in = sorted(table.hand.players if table.hand else ())
    return {seat: known.get(table.dealt_to.get(seat, ""), "") for seat in dealt_in}


def log(page: HandPage) -> tuple[LogLine, ...]:
    told = [each for line in page.lines for each in _log_lines(line)]
    told += [LogLine(record.id, f"Undone: {wording(record.entry)}", Mark.WITHDRAWN) for record in page.undone]
    told += _superseded(page)
    # A line that was put in afterwards is told where it was put.
    ids = [line.record.id for line in reversed(page.lines)]
    places = dict(zip(ids, accumulate(ids, min), strict=True))
    return tuple(sorted(told, key=lambda each: places.get(each.record_id, each.record_id)))


def conflicts(ledger: Ledger) -> Iterator[Prompt]:
    """The first entry of this hand that no longer fits, and any that an earlier release took and this one would not."""
    if conflict := ledger.current.conflict:
        strike = Answer("Strike it out", entries.Correct(conflict.record.id, None))
        why = f"No longer fits: {brief(conflict)} {conflict.problem}"
        yield Prompt(why, (strike,), topic=Topic.NO_LONGER_FITS, record=conflict.record.id)
        return
    for page in ledger.pages:
        if line := next((each for each in page.lines if each.record.problem and each.problem), None):
            where = "this hand" if page is ledger.current else "the previous hand"
            yield Prompt(f"No longer fits, and is left out of {where}: {brief(line)} {line.problem}")


def brief(line: Line) -> str:
    """One line for what the entry turned out to be."""
    entry = line.record.entry if line.record.problem and line.problem else line.entry
    if move := line.own_move:
        return move_wording(move)
    return f"{capitalised(line_clause(line))}." if entry is line.entry else wording(entry)


def _log_lines(line: Line) -> Iterator[LogLine]:
    number, entry, hand = line.record.id, line.entry, line.after.hand
    if line.corrected:
        yield LogLine(number, f"Was: {wording(line.record.entry)}", Mark.WITHDRAWN)
    if line.problem and (line.record.problem or not line.struck):
        yield LogLine(number, f"{brief(line)} {line.problem}", Mark.WITHDRAWN if line.is_moot else Mark.CONFLICT)
    if not line.counts:
        return
    mark = Mark.CORRECTED if line.corrected or line.callers else Mark(line.record.origin.value)
    moves = line.moves
    is_ruling = isinstance(entry, entries.Ruling) or getattr(line.record.entry, "stands", False)
    if isinstance(entry, entries.Deal) and hand:
        yield LogLine(number, _deal(line, hand), mark)
    elif isinstance(entry, entries.Rejoin) and hand:
        street = hand.game.streets[entry.street :]
        yield LogLine(number, f"{street[0].name.capitalize() if street else 'Showdown'}: {clause(entry)}.", mark)
    elif not (moves and isinstance(entry, entries.Act | entries.Draw | entries.RoundDone)):
        yield LogLine(number, wording(entry), mark, is_ruling)
        is_ruling = False
    for move in moves:
        is_kept_in = move.seat in line.still_in and move.seat != getattr(entry, "seat", None)
        how = Mark.CORRECTED if is_kept_in else Mark.ASSUMED if move.assumed else mark
        yield LogLine(number, move_wording(move), how, is_ruling and how is mark)
    for pot, award in line.real_winners.items():
        yield LogLine(number, wording(entries.WrongWinner(award, pot + 1)), Mark.CORRECTED, is_ruling=True)
    if hand and (payouts := hand.payouts if line.real_winners else line.payouts):
        told = captions(results.winners(line.after, hand, payouts))
        yield LogLine(number, told, Mark.CORRECTED if line.real_winners else mark)


def _superseded(page: HandPage) -> Iterator[LogLine]:
    """Corrections that were themselves corrected, so that every version stays in the log."""
    standing = {line.record.id: line.entry for line in page.lines}
    for record in page.records:
        fix = record.entry if isinstance(record.entry, entries.Correct) and not record.opening else None
        if fix and fix.entry and fix.entry not in map(standing.get, (fix.target, record.id)):
            yield LogLine(fix.target, f"Was corrected to: {wording(fix.entry)}", Mark.WITHDRAWN)


def _deal(line: Line, hand: Hand) -> str:
    stakes = captions(deals.stakes(hand.terms))
    dealt = {seat: line.after.seats[seat].name for seat in sorted(hand.players)}
    players = listed([f"{seat} ({name})" if name else str(seat) for seat, name in dealt.items()])
    button = f" Button on seat {hand.button}." if hand.button else ""
    straddles = "".join(f" {wording(entries.Straddle(seat, total))}" for seat, total in hand.straddles.items())
    return f"{announcer.title(hand.terms)}. {stakes}{button} Dealt to seats {players}.{straddles}"
