"""Answers to what is asked aloud at the table, and reading back what is about to be entered."""

from collections.abc import Iterator

from msgspec.structs import replace

from dealerassist.announce import announcer, numbers, results, turns
from dealerassist.announce.sentences import Sentence, aloud, always, amount, cards, which, who
from dealerassist.announce.wording import move_clause, wording
from dealerassist.poker import limits, pots
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Action, Seat
from dealerassist.table import button, entries, hands
from dealerassist.table.entries import Entry
from dealerassist.table.state import Table


def answer(table: Table, topic: str, seat: Seat | None = None) -> Iterator[Sentence]:
    hand = table.hand_in_progress
    terms, options = hand.terms if hand else hands.next_terms(table), hand and limits.options(hand)
    match topic:
        case "blinds" if terms.game.is_stud:
            yield always("Ante {}, bring-in {}.", amount(terms.ante), amount(terms.bring_in))
            yield always("Bets of {} and {}.", amount(terms.small_bet), amount(terms.big_bet))
        case "blinds":
            yield always("Blinds {} and {}.", amount(terms.stakes.small_blind), amount(terms.stakes.big_blind))
            if ante := terms.stakes.bb_ante or terms.stakes.ante:
                yield always("{} {}.", "Big blind ante" if terms.stakes.bb_ante else "Ante", amount(ante))
        case "game":
            yield always("{}.", announcer.title(terms))
        case "button" if (seats := hand or button.coming(table)) and seats.button:
            named = {"Button": seats.button, "Small blind": seats.small_blind, "Big blind": seats.big_blind}
            yield from (always("{}, seat {}.", name, at) for name, at in named.items() if at)
        case "stack":
            yield _stack(table, seat)
        case "players" if hand:
            yield always("{} players: {}.", numbers.count(len(hand.live)), which(table, hand.live))
        case "board" if hand:
            yield from (always("Board: {}.", cards(each)) if each else always("No board yet.") for each in hand.boards)
        case "pot" if hand:
            yield _pot(hand)
        case "price" if options and options.to_call is None:
            yield always("The all-in is not counted.")
        case "price" if options and options.to_call:
            yield always("{} to call, for {}.", amount(options.to_call), who(table, options.seat))
        case "price" if options:
            yield always("{} has nothing to call.", who(table, options.seat))
        case "turn" if hand and options:
            yield from turns.turn(table, hand, None)
        case _:
            yield from announcer.repeat(table)


def _pot(hand: Hand) -> Sentence:
    """Only in pot-limit may the dealer count it for a player who has still to bet."""
    if hand.in_play and hand.terms.limit is not Limit.POT:
        return always("The pot is not counted aloud while there is betting. It may be spread.")
    whole = pots.whole(hand) if hand.standby_pots is None else None
    return always("The pot is not counted.") if whole is None else always("The pot is {}.", amount(whole))


def _stack(table: Table, seat: Seat | None) -> Sentence:
    hand = table.hand_in_progress
    all_ins = [move for move in hand.moves if move.all_in and seat in (None, move.seat)] if hand else []
    if all_ins and (total := all_ins[-1].total):
        return always("{} is all in for {}.", who(table, all_ins[-1].seat), amount(total))
    if seat in table.seats and seat and (stack := table.stack(seat)):
        return always("{} has about {}.", who(table, seat), amount(stack))
    return always("Those chips have not been counted.")


def read_back(entry: Entry, before: Table, after: Table) -> Iterator[Sentence]:
    was, now = before.hand_in_progress, after.hand
    moves = now.moves[len(was.moves) :] if was and now else ()
    if moves and isinstance(entry, entries.RoundDone):
        verbs = dict.fromkeys(move.action.value for move in moves if move.action is not Action.DRAW)
        yield always("The others {}.", " or ".join(verbs))
    elif moves and isinstance(entry, entries.Act | entries.Draw):
        move = next((move for move in moves if not move.assumed), moves[-1])
        yield always("{} {}.", who(before, move.seat), aloud(move_clause(move)))
    elif isinstance(entry, entries.Show) and not entry.cards:
        yield always("{} shows.", who(before, entry.seat))
    elif not isinstance(entry, entries.Award):
        yield always("{}", aloud(wording(entry)))
    if was and now and not isinstance(entry, entries.Chop):
        for sentence in results.winners(after, now, now.payouts[len(was.payouts) :]):
            yield replace(sentence, urgent=False)
