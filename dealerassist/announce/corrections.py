"""What is said of an undo or a correction: what changed and where, once, and not the hand all over again."""

from collections.abc import Iterator, Sequence

from dealerassist.announce import deals, results, sentences
from dealerassist.announce.sentences import Fragment, Sentence, aloud, always, amount, joined, say, urgently, which, who
from dealerassist.announce.turns import position, turn
from dealerassist.announce.wording import clause, line_clause, move_clause
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import Chips
from dealerassist.poker.moves import WAGERS, Action, Move, Seat, clockwise
from dealerassist.table import entries
from dealerassist.table.entries import Origin
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import Line, Record
from dealerassist.table.state import Table

_WHAT_IT_WAS = {
    entries.Deal: "the deal",
    entries.Correct: "the correction",
    entries.WrongWinner: "the change of winner",
}


def step_words(ledger: Ledger | None, records: Sequence[Record]) -> Fragment:
    """What these records, made together, are called when they are taken back. What a device added goes unsaid."""
    record = next((each for each in reversed(records) if isinstance(each.entry, entries.DealIn)), None)
    record = record or next((each for each in records if each.origin is not Origin.SENSED), records[0])
    line = ledger.line(record.id) if ledger else None
    if line and type(record.entry) not in _WHAT_IT_WAS:
        return _as_noun(line)
    return aloud(_WHAT_IT_WAS.get(type(record.entry)) or clause(record.entry))


def where_it_stands(before: Table, table: Table) -> Iterator[Sentence]:
    """After an undo or a redo. Nothing is urgent, so a run of them speaks only where it ends."""
    if hand := table.hand_in_progress:
        yield from _turn(table, hand, before.hand)
    for seat, sitter in table.seats.items():
        if sitter.stack == 0 and not (table.cash or before.seat_of(sitter.player)):
            yield always("{} still has no chips. If that is wrong, use Wrong winner or a recount.", who(table, seat))
    yield from deals.next_hand(before, table)


def amended(record: Record, before: Ledger, after: Ledger) -> Iterator[Sentence]:
    table, amendment = after.table, record.entry
    match amendment:
        case entries.Count(seat, total):
            yield from _counted(table, seat, total)
        case entries.Counts(totals):
            yield from (each for seat, total in totals.items() for each in _counted(table, seat, total))
        case entries.StillIn(seat):
            folds = (move for move in before.table.hand.moves if move.seat == seat) if before.table.hand else ()
            where = _when(table.hand, max((move.street for move in folds), default=0)) if table.hand else ""
            yield urgently("Correction {}: {} is still in.", where, who(table, seat))
        case entries.DealIn(seat):
            yield urgently("Correction: {} is dealt in.", who(table, seat))
            if table.hand and _is_before_big_blind(table.hand, seat):
                yield urgently("The blinds stay as they were posted.")
        case entries.Correct(target, fix):
            # A bet that was missed before a board has a line of its own.
            line = before.line(target) if fix is None else after.line(record.id) or after.line(target)
            yield from _corrected(line, target < after.current.id, is_struck=fix is None) if line else ()
        case entries.WrongWinner():
            yield urgently("Correction{}.", " to the previous hand" * (after.last_paid is not after.current))
    yield from _last_hand(before, after)
    hand, was = table.hand, before.table.hand
    if hand and was and hand.over and hand.payouts != was.payouts:
        yield from results.winners(table, hand, hand.payouts)
        yield from results.busts(before.table, table, hand)
    elif hand and was and not hand.over:
        if before.earlier != after.earlier:
            yield from _knock_on(table, hand, was)
        if hand.gathering and hand.gathering != was.gathering:
            yield from results.side_pots(table, hand, hand.gathering)
        # A count is asked for because somebody wants the price.
        is_count = isinstance(amendment, entries.Count | entries.Counts)
        yield from position(table, hand) if is_count else _turn(table, hand, was)
    yield from deals.next_hand(before.table, table)


def _is_before_big_blind(hand: Hand, seat: Seat) -> bool:
    order = clockwise(hand.players, after=hand.button or 0)
    return hand.big_blind in order and seat != hand.small_blind and seat in order[: order.index(hand.big_blind)]


def _knock_on(table: Table, hand: Hand, was: Hand) -> Iterator[Sentence]:
    """What a change to the last hand has made of the blinds and the actions in this one."""
    if (hand.players.keys(), hand.big_blind) != (was.players.keys(), was.big_blind) and table.last_deal:
        yield from deals.blinds(table, table.last_deal.lineup)
    if folded := [seat for seat in was.live if seat in hand.players and seat not in hand.live]:
        yield urgently("Now passed over, and taken to have folded: {}. If not, use Still in.", which(table, folded))
    if all_in := [seat for seat in was.bettors if seat in hand.live and hand.players[seat].all_in]:
        yield urgently("That puts {} all in.", which(table, all_in))


def _turn(table: Table, hand: Hand, was: Hand | None) -> Iterator[Sentence]:
    if hand.in_play and (was is None or was.stage != hand.stage):
        yield say("The action is {}.", _when(hand, hand.street))
    yield from turn(table, hand, None)


def _counted(table: Table, seat: Seat, total: Chips) -> Iterator[Sentence]:
    move = table.hand.last_stake(seat) if table.hand else None
    if move is None or move.all_in:
        yield always("{}, all in for {}.", who(table, seat), amount(total))
    else:
        yield urgently("{} has {}, which is more than it may bet.", who(table, seat), amount(total))
        yield urgently("That is a {}, and the rest stays behind.", _action(move))


def _corrected(line: Line, is_earlier: bool, *, is_struck: bool) -> Iterator[Sentence]:
    hand = line.before.hand
    street = f" {_when(hand, _street(line))}" if hand and isinstance(line.entry, entries.Play) and not hand.over else ""
    where = f" to the previous hand{',' * bool(street)}{street}" if is_earlier else street
    if is_struck:
        yield urgently("Correction{}. Struck out: {}.", where, _as_noun(line))
    else:
        yield urgently("Correction{}: {}.", where, _as_clause(line))
    if line.callers and not is_struck and (callers := [each.seat for each in line.moves if each.action is Action.CALL]):
        yield urgently("Called by {}.", which(line.after, callers))


def _last_hand(before: Ledger, after: Ledger) -> Iterator[Sentence]:
    """Its winners and its outs, if a correction has changed them."""
    was, now = (each.previous.table if each.previous else None for each in (before, after))
    if was and now and was.hand and now.hand and was.hand.won != now.hand.won:
        yield from results.winners(now, now.hand, now.hand.payouts)
        yield from results.busts(was, now, now.hand)


def _street(line: Line) -> int:
    """Board cards belong to the street that they make, however far the betting had got."""
    hand = line.after.hand
    if hand and isinstance(line.entry, entries.Board) and hand.game.board_size:
        return hand.game.street_with(len(hand.boards[line.entry.to]))
    return line.stage


def _when(hand: Hand, street: int) -> str:
    if street >= len(hand.game.streets):
        return "at the showdown"
    name = hand.game.streets[street].name
    return name if name.startswith("pre-") else f"on {name}" if hand.game.is_stud else f"on the {name}"


def _action(move: Move) -> Fragment:
    """A move as a noun: "raise to 500"."""
    name = "all-in" if move.all_in else "completion" if move.action is Action.COMPLETE else move.action.value
    if move.total and move.action in WAGERS:
        link = "for" if move.all_in else "of" if move.action is Action.BET else "to"
        return joined(f"{name} {link} {{}}", amount(move.total))
    return Fragment(name, name)


def _as_noun(line: Line) -> Fragment:
    """What an entry was: "seat 4's raise to 500"."""
    move, entry = line.own_move, line.entry
    if isinstance(entry, entries.Leave) and line.counts and not line.before.cash and line.before.stack(entry.seat) == 0:
        # The hand put them out, and this only freed the chair.
        return aloud(f"emptying seat {entry.seat}")
    return joined("{}'s {}", who(line.before, move.seat), _action(move)) if move else _in_words(line)


def _as_clause(line: Line) -> Fragment:
    """What an entry does: "seat 4 raises to 500"."""
    move = line.own_move
    return joined("{} {}", who(line.after, move.seat), aloud(move_clause(move))) if move else _in_words(line)


def _in_words(line: Line) -> Fragment:
    """Players go by their names, except in an entry that is about the chair itself."""
    is_about_chair = isinstance(line.entry, entries.Setting | entries.Sit | entries.Rename | entries.Reseat)
    return aloud(line_clause(line)) if is_about_chair else sentences.by_name(line.before, line_clause(line))
