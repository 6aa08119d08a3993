"""Correcting a page in place, and reading one back from its records."""

from collections.abc import Iterable

from msgspec.structs import replace

from dealerassist.poker import awards, pots
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import BETS, Action, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import catching_up, counting, early_board, entries
from dealerassist.table.entries import Act, Correct, Count, Fact, Origin, StillIn
from dealerassist.table.page import HandPage, Line, Record, with_fact
from dealerassist.table.replay import redealt, replayed_from
from dealerassist.table.state import Table


def extended(page: HandPage, record: Record) -> HandPage:
    """The page with one more record. Raises a `Refusal` if it does not fit."""
    entry = record.entry
    if record.opening:
        return replace(page, records=(*page.records, record), lines=redealt(record.opening, page.lines))
    if isinstance(entry, entries.Amendment):
        return replace(_amended(page, record, entry), records=(*page.records, record))
    if isinstance(entry, entries.Fault) and entry.kind is entries.FaultKind.EARLY_BOARD:
        page = early_board.with_round_reopened(page)
    if isinstance(entry, entries.Deal) and page.lines:
        page = _without_its_hand(page)
    return with_fact(page, record, entry)


def read(page_id: int, opening: Table, records: Iterable[Record], undone: tuple[Record, ...] = ()) -> HandPage:
    """Rebuild a page. A record that a later version's rules refuse is kept, and pointed out as a conflict."""
    page = HandPage(page_id, opening, undone=undone)
    for record in records:
        page = kept(page, record)
    return page


def kept(page: HandPage, record: Record) -> HandPage:
    """The page with one more stored record, whether or not it still fits."""
    try:
        if record.problem:
            raise Refusal(record.problem)
        return extended(page, record)
    except Refusal as refusal:
        table, entry = page.table, record.entry
        # A correction has no line of its own, so it is given one that changes nothing.
        shown = entry if isinstance(entry, Fact) else entries.Proceed()
        record = replace(record, problem=str(refusal))
        line = Line(record, shown, table, table, table.hand.stage if table.hand else 0, problem=record.problem)
        return replace(page, records=(*page.records, record), lines=(*page.lines, line))


def _amended(page: HandPage, record: Record, amendment: entries.Amendment) -> HandPage:
    lines = list(page.lines)
    match amendment:
        case Correct(target, entry):
            place = _correct(lines, record, target, entry)
        case Count():
            place = counting.put_count(lines, _hand(page), amendment)
        case entries.Counts(totals) if totals:
            place = min(counting.put_count(lines, _hand(page), Count(seat, total)) for seat, total in totals.items())
        case entries.Counts():
            raise Refusal("Give the count of at least one all-in.")
        case StillIn(seat):
            place = _keep_in(lines, _hand(page), seat)
        case entries.DealIn():
            place = catching_up.deal_in(lines, page.table, record, amendment)
        case entries.WrongWinner():
            place = _name_real_winners(lines, _hand(page), amendment)
    told = replayed_from(lines, place)
    for line in told[place], *(each for each in told if each.record is record):
        if line.problem and not line.struck:
            raise Refusal(line.problem)
    return replace(page, lines=told)


def _hand(page: HandPage) -> Hand:
    if page.table.hand is None:
        raise Refusal("No hand has been dealt.")
    return page.table.hand


def _correct(lines: list[Line], record: Record, target: int, entry: Fact | None) -> int:
    place = next((place for place, line in enumerate(lines) if line.record.id == target), None)
    if place is None or lines[place].struck:
        raise Refusal("Only an entry of this hand or the last can be corrected.")
    old = lines[place].entry
    if isinstance(old, entries.Deal) or isinstance(entry, entries.Deal):
        raise Refusal("A deal cannot be corrected. Undo it, or call a misdeal.")
    if any(line.is_conflict for line in lines[:place]) and lines[place].problem:
        raise Refusal("Correct the first entry that no longer fits.")
    line = lines[place]
    if isinstance(entry, Act) and entry.action in BETS and (callers := catching_up.checked_through(lines, line)):
        catching_up.missed_bet(lines, place, record, entry, callers)
    else:
        lines[place] = replace(line, entry=entry, real_winners={}) if entry else replace(line, struck=True)
    return place


def _name_real_winners(lines: list[Line], hand: Hand, wrong: entries.WrongWinner) -> int:
    count = len(pots.pots(hand))
    if wrong.pot is None and count > 1:
        raise Refusal(f"That hand had {count} pots. Say which, as in: wrong-winner 3 pot 1. The main pot is 1.")
    number = (wrong.pot or 1) - 1
    if wrong.pot == 0 or number >= count:
        raise Refusal(f"That hand had {count} pot{'s' * (count > 1)}. The main pot is 1.")
    # Tried here, so that the refusal keeps its type and with it its remedy.
    mended = awards.pay_instead(hand, number, wrong.award.boards, stands=wrong.award.stands)
    if [each.shares for each in mended.payouts] == [each.shares for each in hand.payouts]:
        raise Refusal("That is who was given it.")
    place = max(place for place, line in enumerate(lines) if line.payouts)
    lines[place] = replace(lines[place], real_winners=lines[place].real_winners | {number: wrong.award})
    return place


def _keep_in(lines: list[Line], hand: Hand, seat: Seat) -> int:
    if not hand.player(seat).folded:
        raise Refusal(f"Seat {seat} has not folded.")
    folds = (
        place
        for place, line in enumerate(lines)
        for move in line.moves
        if (move.seat, move.action) == (seat, Action.FOLD)
    )
    place = max(folds, default=None)
    if place is None:
        raise Refusal(f"Seat {seat} was away. If it holds cards, deal it in.")
    line = lines[place]
    if isinstance(line.entry, entries.Kill | entries.OutOfTurn) and line.entry.seat == seat:
        lines[place] = replace(line, struck=True)
    elif isinstance(line.entry, entries.Turn) and line.entry.seat == seat:
        lines[place] = replace(line, entry=Act(Action.CALL, seat))
    lines[place:] = [replace(later, still_in=later.still_in | {seat}) for later in lines[place:]]
    return place


def may_start_afresh(page: HandPage) -> bool:
    """The shoe began this hand, perhaps at a rabbit hunt, and no bet, call or fold has been entered in it."""
    deals = [line for line in page.lines if isinstance(line.entry, entries.Deal) and line.counts]
    hand = page.table.hand
    if not (hand and deals and deals[-1].record.origin is Origin.SENSED):
        return False
    if hand.phase is Phase.STANDBY:
        return not any(isinstance(line.entry, entries.Play) and line.counts for line in page.lines)
    return hand.in_play and all(move.action is Action.CHECK for move in hand.moves)


def _without_its_hand(page: HandPage) -> HandPage:
    """Whoever has sat down since, and whatever has been set, then comes before the deal."""
    lines = [
        replace(line, struck=True) if isinstance(line.entry, entries.Deal | entries.Play) else line
        for line in page.lines
    ]
    return replace(page, lines=replayed_from(lines, 0))
