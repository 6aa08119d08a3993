"""Trying the clauses of one phrase on the table, without entering them."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce import announcer
from dealerassist.announce.sentences import seat_list
from dealerassist.commands import steps
from dealerassist.commands.controls import Tell
from dealerassist.commands.spoken import meaning
from dealerassist.commands.spoken.actions import VERBS
from dealerassist.commands.spoken.clause import Clause, Disagrees, Meaning, as_one, joined
from dealerassist.commands.state import State
from dealerassist.commands.typed import parse
from dealerassist.poker import awards
from dealerassist.poker.games import Limit
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries
from dealerassist.table.entries import Command, Entry
from dealerassist.table.state import Table

# A first clause, which says that there were other words too, and that the rest is only a guess.
UNSURE = "?"
_MAY_HAVE_MISSED = "An action may have been missed."


class Pending(NamedTuple):
    """What the last phrase left open."""

    # The commands that "yes" would enter.
    offered: tuple[str, ...] = ()
    # A clause that the next may finish, such as a raise with no amount.
    begun: Clause | None = None
    is_asking: bool = False
    may_have_missed: bool = False
    # What was missed may have put chips in, so no seat can be taken to have folded for being passed over.
    may_have_bet: bool = False


class Heard(NamedTuple):
    clause: Clause | None
    # Empty for the answer to a question, and where the clause came to no command.
    typed: str
    command: Command | None
    before: Table
    # The table after it, or why there is none.
    outcome: Table | Refusal
    # As in `Meaning`.
    asks: str | None = None

    @property
    def entry(self) -> Entry | None:
        return self.command if isinstance(self.command, Entry) else None

    @property
    def is_legal(self) -> bool:
        return not isinstance(self.outcome, Refusal)


def tried(said: Sequence[str], state: State, pending: Pending) -> list[Heard]:
    """Each command in turn, as far as the first that is refused."""
    clauses = [Clause.of(each) for each in said if each != UNSURE]
    lost = [Heard(None, "", None, state.table, Disagrees("Was that an action? Say it again."))]
    if _has_second_thoughts(clauses):
        return lost
    commands = list(_commands(*_carried_on(clauses, state, pending), state))
    if UNSURE not in said:
        return commands
    if guess := [each._replace(asks="Was that an action?") for each in commands if each.is_legal and each.entry]:
        return guess
    agrees = any(each.verb != "mention" for each in clauses) and all(each.is_legal for each in commands)
    is_wanted = state.hand and (state.hand.in_play or any(each.verb in ("wins", "split") for each in clauses))
    return lost if is_wanted and not agrees else []


def _has_second_thoughts(clauses: list[Clause]) -> bool:
    """“Call. No, sorry, fold” is not two actions, nor is “I call and raise”. “Call, sorry” is only polite."""
    verbs = list(dropwhile(("yes", "no", "sorry", "mention").__contains__, (each.verb for each in clauses)))
    is_negated = any(a.verb == "no" and b.verb in VERBS and not b.who for a, b in pairwise(clauses))
    turns = [each for each in joined(clauses, sizes_are_fixed=False) if each.verb in VERBS and each.verb != "amount"]
    acts_twice = any("i" in a.who and not (b.is_named or "he" in b.who) for a, b in pairwise(turns))
    return "correction" in verbs or "no" in verbs or "sorry" in verbs[:-1] or is_negated or acts_twice


def _carried_on(clauses: list[Clause], state: State, pending: Pending) -> tuple[list[Clause], Pending]:
    """The clauses that count, with any that they finish from the last phrase."""
    begun, hand = pending.begun, state.hand
    if clauses[1:]:
        # In "yes, I call" it answers nothing, and in "yes, next hand" it gives the pot.
        idle = ("no", "sorry") if any(each.startswith("award") for each in pending.offered) else ("yes", "no", "sorry")
        clauses = [each for each in clauses if each.verb not in idle] or clauses[:1]
    if begun and clauses and (as_one(begun, clauses[0]) or ("side" in begun.details and "main" in clauses[0].details)):
        clauses, pending = [begun, *clauses], pending._replace(may_have_missed=False, may_have_bet=False)
    return list(joined(clauses, sizes_are_fixed=bool(hand and hand.terms.limit is Limit.FIXED))), pending


def _commands(clauses: list[Clause], pending: Pending, state: State) -> Iterator[Heard]:
    made: list[Heard] = []
    for place, whole in enumerate(clauses):
        try:
            for clause in meaning.each_seat(whole, state.table):
                outcome = _reply(clause, state, pending) or meaning.outcome(clause, state, clauses[:place])
                for typed in outcome.typed:
                    heard, after = _try(Heard(clause, typed, None, state.table, state.table, outcome.asks), state, made)
                    yield heard._replace(asks=_why_ask(heard, Pending() if made else pending))
                    if not heard.is_legal:
                        return
                    state, made = after, [*made, heard]
                if outcome.answer and (clause.verb == "ask" or not place):
                    yield Heard(clause, "", Tell(outcome.answer), state.table, state.table)
        except Refusal as refusal:
            # A name at the end may be only whom the dealer spoke to.
            is_address = whole.verb == "mention" and place == len(clauses) - 1 > 0
            yield Heard(whole, "", Tell(()), state.table, state.table if is_address else refusal)
            return


def _try(heard: Heard, state: State, made: list[Heard]) -> tuple[Heard, State]:
    try:
        heard = heard._replace(command=parse(heard.typed, state))
        if made and not (made[0].entry and heard.entry):
            raise Refusal("Say that by itself.")
        assert heard.command is not None
        state = replace(state, ledger=steps.after(_to_try(heard.command), state))
    except Refusal as refusal:
        # A guess that is not even legal is not worth repeating.
        return heard._replace(outcome=Disagrees(heard.asks) if heard.asks else refusal), state
    return heard._replace(outcome=state.table), state


def _reply(clause: Clause, state: State, pending: Pending) -> Meaning | None:
    match clause.verb:
        case "yes" if pending.offered:
            return Meaning(pending.offered)
        case "yes" if state.hand and awards.reading(state.hand):
            return Meaning(("award",), "")
        case "no" if pending.is_asking:
            return Meaning(answer=tuple(announcer.repeat(state.table)))
        case "yes" | "no" | "sorry":
            return Meaning()
    return None


def _to_try(command: Command) -> Command:
    """Whether the shoe knows a hand is not asked until the dealer taps."""
    return replace(command, opened=True) if isinstance(command, entries.Show) and not command.cards else command


def _why_ask(heard: Heard, pending: Pending) -> str | None:
    entry, was, now = heard.entry, heard.before.hand, heard.outcome.hand if isinstance(heard.outcome, Table) else None
    if heard.asks is not None or not (was and now and heard.clause) or heard.clause.verb == "yes":
        return heard.asks
    if isinstance(entry, entries.Muck | entries.MuckRest) and now.payouts != was.payouts:
        return ""
    # A count of players holds whatever was missed.
    is_round = isinstance(entry, entries.RoundDone) and heard.clause.verb != "players"
    is_unnamed = is_round or (isinstance(entry, entries.Act | entries.Draw) and not entry.seat)
    if pending.may_have_missed and is_unnamed:
        return _MAY_HAVE_MISSED
    passed_over = [move.seat for move in now.moves[len(was.moves) :] if move.assumed]
    if pending.may_have_bet and passed_over and isinstance(entry, entries.Act):
        return f"{_MAY_HAVE_MISSED} This passes over {seat_list(passed_over)}."
    return None
