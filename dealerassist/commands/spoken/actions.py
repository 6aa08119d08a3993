"""A player's turn, however it was put."""

from dealerassist.announce import announcer
from dealerassist.commands.spoken.clause import Clause, Disagrees, Meaning, ask, enter, figure
from dealerassist.poker import betting, limits
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.limits import Bar, Options
from dealerassist.poker.money import UNIT, Chips, figures
from dealerassist.poker.moves import BETS, Action, Seat
from dealerassist.poker.refusals import Refusal
from dealerassist.table.state import Table

# What each verb may have been entered as.
VERBS = {
    **dict.fromkeys(["fold", "muck", "out"], frozenset({Action.FOLD})),
    **dict.fromkeys(["bet", "raise", "least", "pot", "cap", "amount"], BETS),
    **dict.fromkeys(["draw", "pat"], frozenset({Action.DRAW})),
    "pass": {Action.FOLD, Action.CHECK},
    "check": {Action.CHECK},
    **dict.fromkeys(["knock", "good"], frozenset({Action.CHECK, Action.DRAW})),
    "call": {Action.CALL},
    "complete": {Action.CALL, Action.COMPLETE},
    "bring-in": {Action.BRING_IN},
    "all-in": {Action.ALL_IN},
}


def take_turn(clause: Clause, seat: Seat | None, table: Table, hand: Hand) -> Meaning:
    """For a hand that is in play. Raises a `Refusal`."""
    verb, last = clause.verb, hand.moves[-1] if hand.moves else None
    if verb in ("amount", "all-in") and clause.figure and (counted := count(clause, seat, hand)):
        return counted
    if hand.phase is Phase.DRAWING and (drawn := _draw(clause, seat, hand)):
        return drawn
    if verb in ("draw", "pat"):
        return enter(seat, verb, clause.figure)
    if verb == "amount" and hand.phase is Phase.OPENING and not seat and clause.figure in map(str, range(2, 11)):
        # The dealer is calling the up-cards.
        return Meaning()
    if "early" in clause.details:
        if seat is None:
            raise Refusal("Say which seat acted out of turn.")
        return ask("", "early", seat, verb, clause.figure)
    at = betting.skip_to(hand, seat)
    options = limits.options(at)
    assert options is not None
    total = _total(clause, at)
    is_wager = verb in ("bet", "raise", "cap", "pot") or (verb == "all-in" and last and last.all_in)
    if is_wager and total and not seat and hand.has_acted and hand.moves[-1].total == total:
        # It is the last bet again, unless a whole round was missed, which the dealer will hear from this.
        return Meaning(answer=tuple(announcer.repeat(table)))
    outcome = _wager(clause, seat, at, options, total) if VERBS[verb] is BETS else _other(clause, seat, at, options)
    if "that" in clause.who and last and (last.action in VERBS[verb] or (last.all_in and verb == "all-in")):
        return outcome._replace(asks="Was that another?")
    return outcome


def is_said_again(clause: Clause, seat: Seat, hand: Hand) -> bool:
    """The seat has done just this, and has had no turn since."""
    move = next((move for move in reversed(hand.moves) if move.seat == seat), None)
    if move is None or seat == hand.to_act:
        return False
    if move.all_in and clause.verb in ("all-in", "call", "amount"):
        return clause.chips in (None, move.total)
    is_over = seat not in hand.round.pending and (move.street == hand.street or move.action is Action.FOLD)
    has_closed_round = move is hand.moves[-1] and move.action is Action.CALL
    is_same_size = move.action not in BETS or _total(clause, hand) in (None, move.total)
    return (is_over or has_closed_round) and move.action in VERBS[clause.verb] and is_same_size


def count(clause: Clause, seat: Seat | None, hand: Hand) -> Meaning | None:
    """None if no all-in is waiting for this amount."""
    waiting = hand.round.uncounted if hand.in_play and clause.verb != "count" else hand.uncounted
    if seat is None and hand.moves and hand.moves[-1].seat in waiting and "another" not in clause.who:
        seat = hand.moves[-1].seat
    elif seat is None and waiting and clause.verb != "all-in":
        if waiting[1:]:
            raise Disagrees("Say whose all-in that is.")
        seat = waiting[0]
    if seat is None or seat not in hand.uncounted:
        return None
    more = hand.players[seat].bet if "more" in clause.details else 0
    return enter("count", seat, figure((clause.chips or 0) + more))


def _total(clause: Clause, hand: Hand) -> Chips | None:
    if clause.chips and "bigs" in clause.details:
        return clause.chips * hand.terms.small_bet // UNIT
    return clause.chips and clause.chips + hand.round.level * ("more" in clause.details)


def _draw(clause: Clause, seat: Seat | None, hand: Hand) -> Meaning | None:
    if clause.verb in ("knock", "good"):
        return enter(seat, "pat")
    if clause.verb == "amount" and clause.figure in map(str, range(hand.game.hand_size + 1)):
        could_be_bet = (clause.chips or 0) >= hand.round.step
        return enter(seat, "draw", clause.figure)._replace(asks="" if could_be_bet else None)
    return None


def _other(clause: Clause, seat: Seat | None, hand: Hand, options: Options) -> Meaning:
    verb, chips, level = clause.verb, clause.chips, hand.round.level
    if verb == "complete" and not (hand.game.is_stud or hand.street):
        return enter(seat, "call")._replace(asks=None if seat or options.seat == hand.small_blind else "")
    if verb == "good":
        # It is said of a drink too.
        check = enter(seat, "check") if level else ask("", seat, "check")
        return check if options.stay is Action.CHECK else Meaning()
    if verb == "pass" and options.stay is not Action.CALL:
        return ask("“Pass” may be a check or a fold.", seat, "check")
    if verb == "call" and options.stay is Action.CHECK and not level:
        return ask("There is no bet to call.", seat, "check")
    if verb == "call" and chips and options.to_call is not None and chips not in (options.to_call, level):
        raise Disagrees(f"It is {figures(options.to_call)} to call, not {figures(chips)}.")
    if verb == "bring-in" and chips not in (None, hand.terms.bring_in):
        verb = "complete"
    plain = {"muck": "fold", "out": "fold", "pass": "fold", "knock": "check"}.get(verb, verb)
    return enter(seat, plain, figure(_total(clause, hand)) if plain in ("all-in", "complete") else "")


def _wager(clause: Clause, seat: Seat | None, hand: Hand, options: Options, total: Chips | None) -> Meaning:
    verb, least, most = clause.verb, options.min_raise_to, options.max_raise_to
    wager = verb if verb in ("bet", "raise") else options.wager.value
    if verb == "amount" and options.stay is Action.BRING_IN and total == hand.terms.bring_in:
        return enter(seat, "bring-in")
    if verb == "amount" and options.wager is not Action.BET:
        if clause.chips in prices(hand, options, is_more="more" in clause.details):
            return ask("", seat, "call") if seat and seat != hand.round.aggressor and options.to_call else Meaning()
        return ask(f"It is {figures(options.to_call or 0)} to call.", seat, wager, figure(total))
    if verb == "cap" and options.bar is Bar.CAPPED:
        return Meaning()
    if verb == "least":
        total = least and limits.within_stack(hand.players[options.seat], least)
    if verb == "pot" and (total is None or (hand.terms.limit is Limit.POT and most not in (None, total))):
        return enter(seat, "pot")._replace(asks=f"The pot is not {figures(total)}." if total else None)
    if total and least and not total % UNIT and total < 100 * UNIT <= hand.terms.small_bet:
        # TDA 57: "bet five" is five hundred or five thousand.
        meant = total * (100 if total * 100 >= least else 1000)
        return ask(f"{figures(total)} is too little.", seat, wager, figure(meant))
    if verb == "bet" and hand.round.aggressor:
        # It is likelier that the end of the last round was missed than that a raise was called a bet.
        return ask("There is a bet already.", seat, "raise", figure(total))
    if "to-call" in clause.details and any(hand.players[each].bet for each in hand.round.pending[1:2]):
        # It may be only what the next seat must add.
        return ask("", seat, wager, figure(total))
    if "minimum" in clause.details and not seat:
        # The app says "minimum raise to" itself, and so do dealers, of a raise that nobody has made.
        return Meaning() if total == least and hand.round.aggressor else ask("", wager, figure(total))
    return enter(seat, wager, figure(total))


def prices(hand: Hand, options: Options, *, is_more: bool = False) -> set[Chips | None]:
    """What a dealer may call the bet: the chips to be added, its total, or the size of the last raise."""
    return {options.to_call, hand.round.step if is_more and hand.has_acted else hand.round.level}
