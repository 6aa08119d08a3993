"""Which kind of clause it is, and the business between hands."""

from dealerassist.announce import answers
from dealerassist.announce.sentences import always, without_teaching
from dealerassist.club.announcements import position
from dealerassist.commands import steps
from dealerassist.commands.spoken import actions, announcements, showdown
from dealerassist.commands.spoken.clause import Clause, Disagrees, Meaning, ask, enter, line
from dealerassist.commands.state import State
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import figures
from dealerassist.poker.moves import WAGERS, Action, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.showdown import is_all_in
from dealerassist.table import entries, hands
from dealerassist.table.button import coming
from dealerassist.table.state import Table

_MOST_COUNTED = 3


def each_seat(clause: Clause, table: Table) -> list[Clause]:
    """“The blinds fold” is two clauses, in the order of play. Raises a `Refusal`."""
    hand = table.hand_in_progress
    if clause.verb not in actions.VERBS or hand is None or not (clause.who[1:] or "both" in clause.who):
        return [clause]
    pending = hand.round.pending
    if "both" in clause.who and len(pending) != 2:
        raise Disagrees("Say which two.")
    seats = pending if "both" in clause.who else clause.seats(table)
    ordered = sorted(seats, key=lambda seat: pending.index(seat) if seat in pending else -1)
    return [clause._replace(who=(str(seat),)) for seat in ordered] or [clause]


def outcome(clause: Clause, state: State, earlier: list[Clause]) -> Meaning:
    """`earlier` has the clauses before it in the same breath. Raises a `Refusal`."""
    table, hand, verb = state.table, state.hand, clause.verb
    seats = clause.seats(table)
    seat = seats[0] if seats else None
    if verb in actions.VERBS:
        return _turn(clause, seat, state, earlier)
    if verb in announcements.VERBS:
        # "Check, check, check. Checks around."
        is_summing_up = verb == "all-check" and earlier and earlier[-1].verb == "check" and hand and not hand.has_acted
        return announcements.check(clause, seat, hand) if hand and not is_summing_up else Meaning()
    match verb:
        case "several":
            return _several(clause, hand)
        case "likewise":
            return _likewise(seat, hand)
        case "mention":
            return _mention(seats[-1], hand)
        case "count":
            return (hand and actions.count(clause, seat, hand)) or Meaning()
        case "board" | "show" if hand is None:
            return Meaning()
        case "board" if hand:
            return showdown.board(clause, hand)
        case "show" if hand and seat:
            return showdown.show(clause, seat, hand)
        case "wins" | "split" | "halves":
            return showdown.wins(clause, table)
        case "ask":
            return _answer(clause.details[0], seat, state)
        case "blinds":
            return _blinds(clause, table)
    return _business(clause, seats, state)


def _turn(clause: Clause, seat: Seat | None, state: State, earlier: list[Clause]) -> Meaning:
    table, hand, verb = state.table, state.hand, clause.verb
    if verb == "out" and seat and not (hand and hand.in_play and seat in hand.bettors):
        return _out(seat, table)
    if seat and table.hand and actions.is_said_again(clause, seat, table.hand):
        return Meaning()
    if not (hand and hand.in_play):
        return _after_the_betting(clause, seat, hand)
    taken = actions.take_turn(clause, seat, table, hand)
    if earlier and _may_be_stress(earlier[-1], clause, hand) and "count" not in line(*taken.typed):
        return taken._replace(asks="Was that another?")
    # "Raj will call" may be only a forecast.
    return taken._replace(asks="") if "maybe" in clause.details else taken


def _after_the_betting(clause: Clause, seat: Seat | None, hand: Hand | None) -> Meaning:
    verb = clause.verb
    may_be_count = clause.figure and (verb in ("amount", "all-in") or (seat and verb == "call"))
    if hand and may_be_count and (counted := actions.count(clause, seat, hand)):
        return counted
    if hand and verb in ("muck", "fold") and (seat or hand.phase is Phase.SHOWDOWN):
        return showdown.muck(seat, hand)
    # "All in and a call."
    is_summary = hand and verb in ("all-in", "call") and not seat and is_all_in(hand)
    if verb == "amount" or is_summary or (hand and hand.phase is Phase.STANDBY):
        return Meaning()
    raise Refusal("There is no betting to enter now.")


def _may_be_stress(first: Clause, second: Clause, hand: Hand) -> bool:
    """“All in, all in”, “bets nine hundred, all in” and “Lucy folds, she's out” may each be one action."""
    if second.verb == "all-in" and not (second.is_named or second.figure or "another" in second.who) and hand.moves:
        last = hand.moves[-1]
        return last.all_in or (last.action in WAGERS and not hand.players[last.seat].tracked)
    is_same = actions.VERBS.get(first.verb) == actions.VERBS[second.verb]
    return is_same and ((first.is_named and second.who == ("he",)) or (second.verb == "least" and not second.who))


def _likewise(seat: Seat | None, hand: Hand | None) -> Meaning:
    action = hand.moves[-1].action if hand and hand.moves else None
    if action not in (Action.FOLD, Action.CHECK, Action.CALL):
        return Meaning()
    return enter(seat, action.value)._replace(asks=None if seat else "")


def _out(seat: Seat, table: Table) -> Meaning:
    """“Ken is out” is said of a fold too."""
    hand = table.hand
    if hand and seat in hand.players and hand.players[seat].folded:
        return ask("", "out", seat) if hand.over else Meaning()
    return _bust([seat], table)


def _bust(seats: list[Seat], table: Table) -> Meaning:
    seat, *by = seats
    has_chips = table.cash or (seat in table.seats and table.stack(seat) and not table.is_estimate(seat))
    is_in_hand = table.is_playing(seat) and not table.doubt(seat)
    return enter("out", seat, by and "by", *by)._replace(asks="" if has_chips or is_in_hand else None)


def _several(clause: Clause, hand: Hand | None) -> Meaning:
    """“Two folds” may be seat 2's fold with its first word lost, if that seat is about to act."""
    count, action, pending = int(clause.figure), clause.details[-1], hand.round.pending if hand else ()
    is_either_way = action != "call" and pending[count - 1 : count] == (count,)
    if not is_either_way and (count in pending[:2] or count > min(_MOST_COUNTED, len(pending))):
        raise Disagrees(f"Say “seat {count}”, or each action.")
    return Meaning((action,) * count)


def _mention(seat: Seat, hand: Hand | None) -> Meaning:
    """A dealer names the seat that has just acted, the one that is next, or the blinds as they are posted."""
    recent = [hand.moves[-1].seat] if hand and hand.moves else [hand.small_blind, hand.big_blind] if hand else []
    if hand and hand.to_act and seat not in (hand.to_act, *recent):
        raise Disagrees(f"What did seat {seat} do? The action is on seat {hand.to_act}.")
    return Meaning()


def _answer(topic: str, seat: Seat | None, state: State) -> Meaning:
    if topic != "level":
        return Meaning(answer=without_teaching(answers.answer(state.table, topic, seat)))
    said = [*position(state.books, state.clock)][:1] if state.has_clock else [always("There is no clock.")]
    return Meaning(answer=tuple(said))


def _blinds(clause: Clause, table: Table) -> Meaning:
    now, due = table.hand.terms if table.hand else table.terms, hands.next_terms(table)
    if clause.chips in (now.stakes.big_blind, due.stakes.big_blind):
        return Meaning()
    raise Refusal(f"The app has a big blind of {figures(due.stakes.big_blind)}.")


def _business(clause: Clause, seats: list[Seat], state: State) -> Meaning:
    table, hand, verb = state.table, state.hand, clause.verb
    match verb:
        case "deal" if hand and not (hand.moves or steps.allows(entries.Deal(), state)):
            return Meaning()
        case "straddle":
            return _straddle(clause, seats, table)
        case "busts" | "knocks-out":
            return _bust(seats if verb == "busts" else seats[::-1], table)
        case "has-button":
            now = hand or coming(table)
            return Meaning() if now and now.button == seats[0] else ask("", "button", seats[0])
        case "still-in" if hand is None or seats[0] in hand.live:
            return Meaning()
        case "clock" if seats and "by" not in clause.details and hand and seats[0] != hand.to_act:
            return ask(f"The action is on seat {hand.to_act}.", seats[0], verb)
        case "clock":
            return enter(verb)
        case "time-up":
            was_called = any(isinstance(each.entry, entries.CallClock) for each in state.ledger.current.lines[-1:])
            return enter(verb)._replace(asks=None if was_called else "")
        case "misdeal" | "still-in" | "dead":
            return ask("", "kill" if verb == "dead" else verb, *seats)
        case "buy-in" if table.hand and table.hand.terms.cash and seats[0] in table.hand.players:
            # Until they have played, it corrects what they sat down with.
            return ask("", "rebuy", *seats, *clause.details)
        case "pause" | "start":
            return enter("books", verb)
        case "bomb":
            return enter(verb, clause.figure, "double" * ("double" in clause.details))
        case "rejoin":
            return enter(verb, *clause.details, *seats)
    return enter(verb, *seats, *clause.details)


def _straddle(clause: Clause, seats: list[Seat], table: Table) -> Meaning:
    hand = table.hand_in_progress or hands.deal(table, abandon=True).hand
    assert hand is not None
    seat = seats[0] if seats else hand.straddle if hand.straddle and "on" in clause.details else hand.to_act
    if seat in hand.straddles and seat and clause.chips in (None, hand.straddles[seat]):
        return Meaning()
    return enter("straddle", seat, clause.figure)
