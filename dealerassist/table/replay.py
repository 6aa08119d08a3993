"""Playing a page's lines again after a correction, without moving an action or a chip that it should not."""

from collections.abc import Sequence

from msgspec.structs import replace

from dealerassist.poker import awards
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import SEATS, Action, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries, hands, rules, stays
from dealerassist.table.entries import Act, Fact
from dealerassist.table.orders import PlayerId
from dealerassist.table.page import Line, at_its_time
from dealerassist.table.report import Goods
from dealerassist.table.state import Table

FOLLOWS_A_CONFLICT = "It follows an entry that no longer fits."


def replayed_from(lines: Sequence[Line], place: int) -> tuple[Line, ...]:
    """The lines with those from `place` on played again."""
    return (*lines[:place], *replayed(lines[place].before, lines[place:]))


def replayed(opening: Table, lines: Sequence[Line]) -> tuple[Line, ...]:
    """Play amended lines again. Play after the first conflict is set aside, lest it fold seats by skipping ahead."""
    table, told, stopped = opening, [], False
    for old in lines:
        line, before, problem, is_moot = _with_outs_mended(old, table, lines[-1].after), table, "", False
        is_card = isinstance(line.entry, entries.Board | entries.UpCard)
        follows_betting = isinstance(line.entry, entries.Play) and not is_card
        if line.struck:
            problem = line.problem
        elif line.is_redealt and _is_for_nobody(line.entry, table.hand):
            problem, is_moot = "It was not dealt in.", True
        elif stopped and follows_betting:
            problem = FOLLOWS_A_CONFLICT
        else:
            try:
                seated = _as_seated_then(at_its_time(table, line.record), line)
                table = replace(_paid_rightly(seated, line), now=0)
            except Refusal as refusal:
                problem, is_moot = str(refusal), isinstance(line.entry, entries.Deal)
                stopped |= follows_betting
                # A hand keeps its number even if there was nobody left to play it.
                table = replace(table, hand_number=table.hand_number + is_moot)
        told.append(replace(line, before=before, after=table, problem=problem, is_moot=is_moot))
    _check_money(lines, told)
    _check_releases(lines, told)
    return tuple(told)


def redealt(opening: Table, lines: Sequence[Line]) -> tuple[Line, ...]:
    """Play a page again from another opening. If its players or blinds change, each action stays with its seat."""
    lines = sorted(lines, key=lambda line: not _is_bought_before_deal(line, lines[0].before, opening))
    told = replayed(opening, lines)
    if all(_order_of_play(old) == _order_of_play(new) for old, new in zip(lines, told, strict=True) if old.counts):
        return told
    marked = []
    for place, line in enumerate(lines):
        # Passing over a seat must not fold it if it was seen to play on.
        later = (move for each in lines[place + 1 :] for move in each.moves)
        seen = (move for move in later if move.street > line.stage or not (move.assumed or move.action is Action.FOLD))
        marked.append(replace(line, is_redealt=True, still_in=line.still_in | {move.seat for move in seen}))
    return replayed(opening, marked)


def _is_bought_before_deal(line: Line, was: Table, opening: Table) -> bool:
    """A player who seemed to be out bought chips during this hand, and turns out to have been in it."""
    if not (line.counts and isinstance(line.entry, entries.Buy | entries.Sit) and line.before.hand_in_progress):
        return False
    player = line.after.seats[line.entry.seat].player
    return _has_chips(opening, player) and not _has_chips(was, player)


def _has_chips(table: Table, player: PlayerId) -> bool:
    seat = table.seat_of(player)
    return seat is not None and table.stack(seat) != 0 and not table.doubt(seat)


def _order_of_play(line: Line) -> object:
    hand = line.after.hand
    return hand and (tuple(hand.players), hand.small_blind, hand.big_blind)


def _is_for_nobody(entry: Fact, hand: Hand | None) -> bool:
    if not isinstance(entry, entries.InHand):
        return False
    return hand is None or getattr(entry, "seat", None) not in (None, *hand.players)


def _paid_rightly(table: Table, line: Line) -> Table:
    after = _replay(table, line)
    if not (line.real_winners and (hand := after.hand)):
        return after
    for number, award in line.real_winners.items():
        hand = awards.pay_instead(hand, number, award.boards, stands=award.stands)
    return hands.with_hand(table, hand)


def _as_seated_then(table: Table, line: Line) -> Table:
    """One who was not out of the last game after all still comes to the next as they did, without its chips."""
    if isinstance(line.entry, entries.SetFormat) and line.entry.cash != table.cash:
        for seat in [seat for seat, each in table.seats.items() if not line.before.seat_of(each.player)]:
            table = table.without(seat)
    return table


def _check_money(old: Sequence[Line], new: Sequence[Line]) -> None:
    """No correction of the play may change money that has since changed hands."""
    now = {line.record.id: line for line in new if not line.struck}
    for line in old:
        entry, was, told = line.entry, line.before, now.get(line.record.id)
        if told is None or not line.counts:
            continue
        is_lost = bool(told.problem and told.before.hand_in_progress)
        if isinstance(entry, entries.Buy | entries.Sit) and is_lost and line.after.log != was.log:
            raise Refusal(
                f"Seat {entry.seat} has bought chips since, and that would reopen the hand. Strike that out first."
            )
        if not (isinstance(entry, entries.Leave) and _is_paid(entry, was)):
            continue
        if is_lost or _takes_otherwise(entry, was, told):
            left = "cashed out" if was.cash else "left with its chips"
            raise Refusal(
                f"Seat {entry.seat} has {left} since, and that would change what it took. Strike that out first."
            )


def _check_releases(old: Sequence[Line], new: Sequence[Line]) -> None:
    """Another table may have dealt to a player since, so no correction takes them back."""
    for was, now in zip(old, new, strict=True):
        is_lost = isinstance(was.entry, entries.Follow) and was.after is not was.before and not now.counts
        if is_lost and stays.gone(was.before, was.after):
            raise Refusal(stays.HAS_GONE)


def _is_paid(leave: entries.Leave, table: Table) -> bool:
    """At a linked table, the desk passes a change on to wherever the player now sits."""
    has_chips = leave.seat in table.seats and not leave.out and table.stack(leave.seat) != 0
    return has_chips and not table.is_hand_of_last_game and (table.cash or not table.link.tablet)


def _takes_otherwise(leave: entries.Leave, was: Table, told: Line) -> bool:
    seat, table = leave.seat, told.before
    if told.problem or seat not in table.seats:
        return False
    is_rewritten = was.cash and leave.cash_out is None and was.stack(seat) not in (None, table.stack(seat))
    return is_rewritten or _has_won(was, seat) != _has_won(table, seat)


def _has_won(table: Table, seat: Seat) -> bool:
    return table.hand is not None and seat in table.hand.won


def _with_bounty_mended(line: Line, table: Table, player: PlayerId) -> Line:
    """The bounty follows the pot."""
    entry = line.entry
    if not (isinstance(entry, entries.Leave) and entry.by):
        return line
    was, now = _beaten_by(line.before, player), _beaten_by(table, player)
    if was == now:
        return line
    if not _has_chips(table, player):
        return replace(line, entry=replace(entry, by=()))
    # With no all-in entered, only the dealer's naming of the winners ties the out to the hand.
    is_by_winners = set(entry.by) == set(map(line.before.seat_of, was))
    return (
        replace(line, entry=replace(entry, by=tuple(filter(None, map(table.seat_of, now))))) if is_by_winners else line
    )


def _beaten_by(table: Table, player: PlayerId) -> tuple[PlayerId, ...]:
    """The winners of the pot that took the player's last chips, or else of the showdown that they lost."""
    seat, hand = table.seat_of(player) or 0, table.hand
    if out := table.out_of(player) or table.doubt(seat):
        return out.by
    return tuple(table.dealt_to[each] for each in sorted(hand.won)) if hand and seat in hand.live else ()


def _with_outs_mended(line: Line, table: Table, final: Table) -> Line:
    """A bust that the corrected hand no longer causes is taken back, and chips bought after it are kept.

    `table` is what the line now follows, and `final` is where the old lines led.
    """
    entry, was = line.entry, line.before
    is_reopened = table.hand_in_progress and not was.hand_in_progress
    may_change = line.counts and not (is_reopened or table.is_hand_of_last_game)
    if may_change and isinstance(entry, entries.Recount) and entry.stack is None and entry.seat in was.seats:
        # For a seat with no chips, it said only that the player was never out.
        sitter = was.seats[entry.seat]
        return replace(line, struck=sitter.stack == 0 and _has_chips(table, sitter.player))
    if not (may_change and isinstance(entry, entries.Leave | entries.Sit)):
        return line
    who = (was if isinstance(entry, entries.Leave) else line.after).seats.get(entry.seat)
    seat = table.seat_of(who.player) if who else None
    if who is None or seat is None:
        return line
    if not _has_chips(table, who.player):
        return _with_bounty_mended(line, table, who.player)
    had = was.seat_of(who.player)
    if isinstance(entry, entries.Sit) and entry.never_out:
        return replace(line, struck=True)
    if isinstance(entry, entries.Sit):
        is_buying_back = seat == entry.seat and (had is None or was.stack(had) == 0)
        return replace(line, entry=entries.Buy(seat, Goods.REBUY, entry.stack)) if is_buying_back else line
    has_won_after_all = _has_won(table, seat) and not _has_won(was, seat)
    # The dealer's word that a loser is out stands, whatever the bets came to.
    has_folded_after_all = was.doubt(entry.seat) and not (table.hand and seat in table.hand.live)
    if not (was.stack(entry.seat) == 0 or (entry.out and (has_won_after_all or has_folded_after_all))):
        return _with_bounty_mended(line, table, who.player)
    free = (each for each in (seat, *SEATS) if each not in final.seats and (each == seat or each not in table.seats))
    chair = final.seat_of(who.player) or next(free, None)
    if chair is None:
        raise Refusal(f"There is no free seat for the player who went out from seat {seat}.")
    return replace(line, struck=True) if chair == seat else replace(line, entry=entries.Reseat({seat: chair}))


def _replay(table: Table, line: Line) -> Table:
    entry, hand = line.entry, table.hand
    if hand is None:
        return rules.apply(table, entry)
    if line.callers:
        table = _replay(table, replace(line, callers=()))
        is_open = table.hand_in_progress and table.hand_in_progress.stage == line.stage
        return rules.apply(table, entries.RoundDone(line.callers)) if is_open else table
    if isinstance(entry, entries.Rejoin):
        seats = tuple(seat for seat in (*entry.seats, *line.still_in) if seat in hand.players)
        return rules.apply(table, replace(entry, seats=seats))
    if line.is_redealt and isinstance(entry, entries.DealIn) and entry.seat in hand.live:
        return table
    if line.is_redealt and hand.phase is Phase.BETTING and isinstance(entry, entries.InHand):
        waiting = hand.round.pending
        if hand.stage < line.stage:
            return _replay(rules.apply(table, entries.RoundDone(tuple(line.still_in.intersection(waiting)))), line)
        if isinstance(entry, Act) and _is_passive(entry) and hand.stage == line.stage and entry.seat not in waiting:
            # Its turn now comes earlier, and it was taken to have called.
            return table
        if isinstance(entry, entries.RoundDone):
            entry = replace(entry, callers=tuple(seat for seat in entry.callers if seat in waiting))
    if caller := _next_caller(table, line):
        return _replay(rules.apply(table, Act(Action.CALL, caller)), line)
    if isinstance(entry, entries.Award) and entry.seats and line.counts:
        return _awarded(table, entry, line.after.hand)
    if isinstance(entry, entries.Turn | entries.RoundDone | entries.OutOfTurn | entries.First):
        if hand.stage > line.stage and _is_passive(entry) and not hand.over:
            # The round now closes without it.
            return table
        if hand.stage > line.stage and isinstance(entry, Act) and entry.action is Action.FOLD and entry.seat:
            return rules.apply(table, entries.Kill(entry.seat)) if entry.seat in hand.live else table
        if hand.stage != line.stage:
            raise Refusal("That round is already over." if hand.stage > line.stage else "The round before is not over.")
    return rules.apply(table, entry)


def _awarded(table: Table, award: entries.Award, was: Hand | None) -> Table:
    """A count may cut one pot into several, or a correction make one of two. The same seats still win them."""
    if table.hand and table.hand.over and table.hand.won.keys() >= set(award.seats):
        return table
    last_pot = [each for each in was.payouts if each.pot == was.payouts[-1].pot] if was else []
    is_unchanged = {seat for payout in last_pot for seat in payout.shares} == {*award.seats, *award.low}
    left = len(awards.unpaid(was)) if was else 0
    while True:
        hand, table = table.hand_in_progress, rules.apply(table, award)
        waiting = awards.unpaid(hand) if hand else []
        # Naming the only seat in a side pot decides nothing, so a corrected award goes on to the next pot.
        goes_on = is_unchanged or (hand and waiting and len(awards.contenders(hand, waiting[0][1])) == 1)
        if not (goes_on and table.hand and len(awards.unpaid(table.hand)) > left and rules.allows(table, award)):
            return table


def _is_passive(entry: Fact) -> bool:
    is_call_or_check = isinstance(entry, Act) and entry.action in (Action.CALL, Action.CHECK)
    return is_call_or_check or isinstance(entry, entries.RoundDone)


def _next_caller(table: Table, line: Line) -> Seat | None:
    """A seat that is still in, and that this line would otherwise fold or leave waiting."""
    hand = table.hand
    if hand is None or hand.phase is not Phase.BETTING or not isinstance(line.entry, entries.InHand):
        return None
    waiting = [seat for seat in hand.round.pending if seat in line.still_in]
    if not waiting or hand.stage > line.stage:
        return None
    if hand.stage < line.stage or isinstance(line.entry, entries.RoundDone):
        return waiting[0]
    actor = line.entry.seat if isinstance(line.entry, entries.Turn) else None
    order = hand.round.pending
    return waiting[0] if actor in order and order.index(waiting[0]) < order.index(actor) else None
