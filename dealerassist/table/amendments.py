"""Correcting a page in place, and reading one back from its records."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from dealerassist.poker import awards, pots
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import BETS, Action, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries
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
        page = _with_round_reopened(page)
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
            place = _put_count(lines, _hand(page), amendment)
        case entries.Counts(totals) if totals:
            place = min(_put_count(lines, _hand(page), Count(seat, total)) for seat, total in totals.items())
        case entries.Counts():
            raise Refusal("Give the count of at least one all-in.")
        case StillIn(seat):
            place = _keep_in(lines, _hand(page), seat)
        case entries.DealIn():
            place = _deal_in(lines, page.table, record, amendment)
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
    if isinstance(entry, Act) and entry.action in BETS and (callers := checked_through(lines, line)):
        _missed_bet(lines, place, record, entry, callers)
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
    moves = ((place, move) for place, line in enumerate(lines) for move in line.moves)
    place = max((place for place, move in moves if (move.seat, move.action) == (seat, Action.FOLD)), default=None)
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


def _put_count(lines: list[Line], hand: Hand, count: Count) -> int:
    seat = hand.player(count.seat).seat
    place = _all_in_line(lines, seat)
    line = lines[place]
    if isinstance(line.entry, entries.Turn) and line.entry.seat in (seat, None):
        # The chips are in the pot already, so the count is never refused.
        lines[place] = replace(line, entry=Act(Action.ALL_IN, seat, count.total, count.stands, not count.stands))
    else:
        place = _count_early(lines, count)
    for later, each in enumerate(lines[place + 1 :] if seat in hand.uncounted else (), start=place + 1):
        # Nobody could know the limits, so the bets made meanwhile stand, up to the most allowed in that round.
        bet = each.entry
        if isinstance(bet, Act) and (bet.total or bet.action is Action.ALL_IN) and not bet.capped:
            capped = each.stage == line.stage and not (count.stands or bet.stands)
            bet = replace(bet, stands=True, capped=capped)
        # If the limit leaves the seat chips behind, it has still offered them all, so it is never taken to fold.
        lines[later] = replace(each, entry=bet, still_in=each.still_in | {seat})
    return place


def _all_in_line(lines: Sequence[Line], seat: Seat) -> int:
    """Where the seat went all in, or may have: a count may have been cut to the limit, or an estimate run out."""
    for place, line in reversed(list(enumerate(lines))):
        was_cut = isinstance(line.entry, Act) and (line.entry.action, line.entry.seat) == (Action.ALL_IN, seat)
        if any(move.seat == seat and (move.all_in or move.estimate or was_cut) for move in line.moves):
            return place
    raise Refusal(f"Seat {seat} has not gone all in.")


def _count_early(lines: list[Line], count: Count) -> int:
    for place, line in reversed(list(enumerate(lines))):
        if isinstance(line.entry, entries.OutOfTurn) and line.entry.seat == count.seat:
            lines[place] = replace(line, entry=entries.OutOfTurn(count.seat, Action.ALL_IN, count.total))
            return place
    raise Refusal(f"Seat {count.seat}'s call was only assumed. Recount the stack instead.")


def closed_by_board(page: HandPage) -> Line | None:
    """The last line, if it is a street that was taken to close a round: its cards, or the shoe's count of them."""
    last = next((line for line in reversed(page.lines) if line.counts and isinstance(line.entry, entries.Play)), None)
    is_street = last and (isinstance(last.entry, entries.Board) or last.record.origin is Origin.SENSED)
    return last if last and is_street and last.moves else None


def _with_round_reopened(page: HandPage) -> HandPage:
    """A card that came too early did not close the round after all, and whatever was played on it is taken back."""
    early = _early_street(page)
    if early is None:
        return page
    lines = list(page.lines)
    place = lines.index(early)
    before = next((line for line in reversed(lines[:place]) if line.counts and line.moves), None)
    if before and isinstance(before.entry, entries.RoundDone) and not early.moves:
        place = lines.index(before)
    for later, line in enumerate(lines[place:], start=place):
        if isinstance(line.entry, entries.Board):
            lines[later] = replace(line, entry=replace(line.entry, closes_round=False))
        elif isinstance(line.entry, entries.InHand):
            lines[later] = replace(line, struck=True)
    return replace(page, lines=replayed_from(lines, place))


def _early_street(page: HandPage) -> Line | None:
    """The line that dealt the present street, if that is the one that came early.

    Once it has been bet on, the early card may instead be the next one, which nobody entered. It is this one only
    if it closed a round by itself, or if there is no next.
    """
    hand = page.table.hand_in_progress
    if hand is None:
        return None
    if closing := closed_by_board(page):
        return closing
    if not (hand.in_play or hand.has_acted) or max(map(len, hand.boards)) != hand.game.board_by(hand.street):
        return None
    boards = [line for line in page.lines if line.counts and isinstance(line.entry, entries.Board)]
    line = next((each for each in boards if each.after.hand and each.after.hand.board == hand.board), None)
    is_last = hand.street == len(hand.game.streets) - 1
    if line is None or line.stage > hand.street or (hand.terms.bomb and hand.street == 1):
        return None
    return line if line.moves or is_last or not hand.has_acted else None


def _missed_bet(lines: list[Line], place: int, record: Record, bet: Act, callers: tuple[Seat, ...]) -> None:
    """Put the bet where the line at `place` let the round go by."""
    line = replace(lines[place], entry=bet, callers=callers)
    if isinstance(lines[place].entry, entries.Board):
        # The cards that closed the round are still dealt.
        lines.insert(place, replace(line, record=replace(record, entry=bet)))
    else:
        lines[place] = line


def checked_rounds(page: HandPage) -> list[Line]:
    """The first line of each round that was entered as checked. Correcting it to a bet has the others call."""
    found = (line for line in page.lines if line.counts and line.moves and checked_through(page.lines, line))
    return [next(lines) for _, lines in groupby(found, key=lambda line: line.stage)]


def checked_through(lines: Sequence[Line], line: Line) -> tuple[Seat, ...]:
    """The seats left after this line's round, if the line let it go by and it closed without a bet or a raise."""
    moves = line.moves
    checks = any(move.action is Action.CHECK for move in moves) or (isinstance(line.entry, entries.RoundDone) and moves)
    if not checks or any(move.action is Action.DRAW for move in moves):
        return ()
    later = (each.after.hand for each in lines[lines.index(line) :] if each.after.hand)
    hand = next((hand for hand in later if hand.stage > line.stage), None)
    if hand is None or any(move.street == line.stage and move.action in BETS for move in hand.moves):
        return ()
    return hand.live if len(hand.live) > 1 else ()


def _deal_in(lines: list[Line], table: Table, record: Record, entry: entries.DealIn) -> int:
    """It goes just after the deal, behind whatever seated the player. The seat has called all that was bet since."""
    hand, seat = table.hand_in_progress, entry.seat
    if hand is None:
        raise Refusal("No hand is being played.")
    if any(move.seat == seat for move in hand.moves):
        remedy = "" if seat in hand.live else " If it has not folded, it is still in."
        raise Refusal(f"Seat {seat} was dealt in.{remedy}")
    place = 1 + max(place for place, line in enumerate(lines) if line.counts and isinstance(line.entry, entries.Deal))
    dealt, arrival, play = lines[place - 1].after, list[Line](), list[Line]()
    for line in lines[place:]:
        is_arrival = isinstance(line.entry, entries.Seating) and getattr(line.entry, "seat", None) == seat
        if is_arrival or isinstance(line.entry, entries.DealIn):
            arrival.append(line)
        else:
            play.append(replace(line, still_in=line.still_in | {seat}))
    lines[place:] = [*arrival, Line(record, entry, dealt, dealt), *play]
    lines[place] = replace(lines[place], before=dealt)
    return place
