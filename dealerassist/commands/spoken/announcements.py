"""What dealers announce anyway, as a check on the hand.

One that agrees comes to nothing. One that can be made true in only one way, by seats folding or checking, is entered.
"""

from dealerassist.announce import numbers
from dealerassist.commands.spoken import actions
from dealerassist.commands.spoken.clause import Clause, Disagrees, Meaning, ask, enter, line
from dealerassist.poker import betting, limits, pots, streets
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.limits import owing
from dealerassist.poker.money import figures
from dealerassist.poker.moves import BETS, Action, Seat

ROUNDS = {"all-fold": Action.FOLD, "all-check": Action.CHECK, "all-call": Action.CALL}
VERBS = {"players", "callers", "to-call", "turn", "option", "street", "pot-is", "folds-to", "checks-to", *ROUNDS}


def check(clause: Clause, seat: Seat | None, hand: Hand) -> Meaning:
    """Raises a `Refusal`."""
    match clause.verb:
        case "players" if hand.phase is not Phase.STANDBY:
            return _players(int(clause.figure or len(hand.players)), hand)
        case "to-call" if hand.round.uncounted:
            return _count(clause, hand)
        case _ if not hand.in_play:
            return Meaning()
        case "street":
            return reach(street_of(clause, hand), hand)
        case "callers":
            return _callers(int(clause.figure), hand)
        case "to-call":
            return _to_call(clause, hand)
        case "pot-is":
            return _pot(clause, hand)
        case verb if verb in ROUNDS:
            return _round(ROUNDS[verb], hand)
        case "turn" if seat is None:
            # "The king is high", where no up-card says otherwise.
            return Meaning()
    return _turn(clause.verb, seat or hand.straddle or hand.big_blind, hand)


def street_of(clause: Clause, hand: Hand) -> int | None:
    """None if it names none that this game has."""
    names = {street.name.split()[0]: number for number, street in enumerate(hand.game.streets)}
    last = len(hand.game.streets) - 1
    others = {"fourth": 2, "fifth": 3} if hand.game.board_size else {"first": 1, "river": last}
    names = {"last": last, "showdown": last + 1} | others | names
    return next((names[each] for each in clause.details if each in names), None)


def reach(street: int | None, hand: Hand) -> Meaning:
    if street in (None, hand.stage) or not hand.in_play:
        return Meaning()
    if street != hand.stage + 1:
        raise Disagrees(f"The app has the betting on: {hand.game.streets[hand.street].name}.")
    if owing(hand):
        return ask(f"{_waiting(hand)} Who is still in?", "round-done", *owing(hand))
    return enter("round-done")


def _waiting(hand: Hand) -> str:
    return f"The action is on seat {hand.to_act}." if hand.to_act else "Say which seat is first."


def _players(count: int, hand: Hand) -> Meaning:
    """If any of those who face the bet has called, there is no telling which."""
    if count == len(hand.live):
        return Meaning()
    if owing(hand) and len(betting.finish_round(hand).live) == count > 1:
        return enter("round-done")
    raise Disagrees(f"The app has {numbers.count(len(hand.live))} players. {_waiting(hand) * hand.in_play}".strip())


def _callers(count: int, hand: Hand) -> Meaning:
    since = next((place for place, move in enumerate(reversed(hand.moves)) if move.action in BETS), len(hand.moves))
    called = sum(move.action is Action.CALL for move in hand.moves[len(hand.moves) - since :])
    if called == count:
        return Meaning()
    if called + len(owing(hand)) == count:
        return ask("", "round-done", *owing(hand))
    if called + 1 == count and owing(hand):
        return ask("", "call")
    raise Disagrees(f"Say who called. {_waiting(hand)}")


def _to_call(clause: Clause, hand: Hand) -> Meaning:
    hand = streets.to_betting(hand, None)
    options = limits.options(hand)
    if options is None or clause.chips in actions.prices(hand, options, is_more="more" in clause.details):
        return Meaning()
    has = f"{figures(options.to_call)} to call" if options.to_call else "nothing to call"
    raise Disagrees(f"The app has {has}, not {figures(clause.chips or 0)}. Say who bet. {_waiting(hand)}")


def _count(clause: Clause, hand: Hand) -> Meaning:
    """It may be the all-in's total, or only what the seat on action must add."""
    counted = actions.count(clause, None, hand) or Meaning()
    return counted._replace(asks="") if hand.to_act and hand.players[hand.to_act].bet else counted


def _pot(clause: Clause, hand: Hand) -> Meaning:
    whole, options, piles = pots.whole(hand), limits.options(hand), [pot.amount for pot in pots.pots(hand)]
    if whole is None:
        return Meaning() if hand.round.uncounted else ask("", "pot-is", clause.figure)
    if clause.chips in (whole, *piles, sum(filter(None, piles)), options and options.max_raise_to):
        return Meaning()
    raise Disagrees(f"By the bets that were entered, the pot is not {figures(clause.chips or 0)}.")


def _round(action: Action, hand: Hand) -> Meaning:
    """“Everyone calls” may be said of the round that has just closed."""
    if bool(owing(hand)) != (action is Action.CHECK):
        return enter("round-done", *owing(hand) * (action is Action.CALL))
    if hand.moves and not hand.has_acted and action is not Action.CHECK:
        return Meaning()
    raise Disagrees(f"There is {'a' if owing(hand) else 'no'} bet to call. {_waiting(hand)}")


def _turn(verb: str, seat: Seat | None, hand: Hand) -> Meaning:
    if hand.phase is Phase.OPENING and verb == "turn":
        return enter("first", seat)
    if seat == hand.to_act and not (verb == "option" and hand.street):
        return Meaning()
    hand = streets.to_betting(hand, None)
    if verb == "folds-to" and seat == hand.round.aggressor:
        return _round(Action.FOLD, hand)
    if seat is None or seat not in hand.round.pending or (verb == "option" and hand.street):
        raise Disagrees(_waiting(hand))
    passed, facing = hand.round.pending[: hand.round.pending.index(seat)], owing(hand)
    typed = tuple(line(each, "fold" if each in facing and verb != "checks-to" else "check") for each in passed)
    # A seat that faced a bet may have called it, unless it was said to fold.
    is_sure = verb == "checks-to" or (verb == "folds-to") == bool(facing)
    return Meaning(typed, None if is_sure or not typed else _waiting(hand))
