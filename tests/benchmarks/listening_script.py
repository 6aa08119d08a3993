"""What a dealer says through seeded hands of hold'em, and what the players say meanwhile."""

from typing import NamedTuple

from dealerassist.announce import numbers
from dealerassist.commands import typed
from dealerassist.commands.state import State
from dealerassist.poker import limits
from dealerassist.poker.money import UNIT
from dealerassist.table import rules
from dealerassist.table.ledger import Ledger
from dealerassist.table.page import HandPage
from dealerassist.table.state import Table

BLINDS = ((1, 2), (5, 10), (25, 50), (50, 100), (100, 200), (200, 400), (500, 1000), (1000, 2000))
NAMES = ("Maria", "Dave", "Susan", "Kevin", "Priya", "Tom", "Alice", "George", "Nina", "Robert", "Helen", "Omar")

_OPENINGS = ("", "", "", "", "Well, ", "Oh, ", "Yeah, ", "Hey, ")
_CHATTER = """
    nice hand|good fold|good call|nice bet|I call|I fold|I'm all in|I'll check|I should have folded|should I call|
    don't call|call me later|check the score|check your phone|hold on|it's cold|that's old|bold move|four of them|
    all right|all of it|Paul|is it on me|how much is it|whose turn is it|what's the bet|who raised|did he check|
    did you fold|he called|was that a raise|how much to call|fifty quid|two hundred|about twelve hundred|
    I bet he has it|you bet|I bet you ten|he raised to five hundred last time|she's always all in|
    never fold|one more hand|
    last hand|next time|next week|big deal|no deal|can you undo that|seat four is empty|is seat six free|who wins|
    I never win|thank you|sorry|yes|no|okay|wow|unlucky|cheers|come on|no way|time|
    what|really|of course|good luck|good game|cool|
    I had kings|show me|pocket aces|flush draw|on the river|what a flop|split pot|big blind|small blind|any change|
    pass the chips|two beers please|the pizza is here|where's the toilet|my back hurts|it's getting late|see you later|
    I need a rebuy|can we run it twice|let's play Omaha|I hate bomb pots|are you straddling|pineapple on pizza|
    minimum raise to eight hundred|seat four to act|seat one, call or fold only|seat six shows first|
    flop, three players|side pot|button stays|blinds are up|taken back|fall|tall|gold|chuck it in|
    bed time|the race is on
"""
CHATTER = tuple(phrase.strip() for phrase in _CHATTER.split("|"))


class Said(NamedTuple):
    """One phrase, the table at which it is said, and the typed commands that it stands for."""

    table: Table
    words: str
    commands: tuple[str, ...]


def parsed(command, table):
    return typed.parse(command, State(Ledger(HandPage(0, table))))


def after(table, *typed):
    for command in typed:
        table = rules.apply(table, parsed(command, table))
    return table


def chatter(rng):
    phrase = rng.choice(_OPENINGS) + rng.choice(CHATTER)
    return f"{phrase[0].upper()}{phrase[1:]}."


def hand(rng):
    """The set-up, as typed, and each phrase from "next hand" to the end of the betting."""
    small, big = rng.choice(BLINDS)
    seats = range(1, rng.randint(3, 8) + 1)
    set_up = [f"blinds {small} {big}", *(f"sit {seat}" for seat in seats), f"button {rng.choice(seats)}"]
    if rng.random() < 0.3:
        set_up += [f"name {seat} {name}" for seat, name in zip(seats, rng.sample(NAMES, len(seats)), strict=True)]
    table = after(Table(), *set_up)
    phrases = [Said(table, "Next hand.", ("deal",))]
    table = after(table, "deal")
    while _options(table):
        before, run = table, []
        while _options(table) and (not run or (len(run) < 3 and " " not in run[-1][1] and rng.random() < 0.3)):
            run.append(_action(table, small, rng))
            table = after(table, run[-1][1])
        words = ", ".join(words for words, _ in run)
        phrases.append(Said(before, f"{words[0].upper()}{words[1:]}.", tuple(typed for _, typed in run)))
    return set_up, phrases


def _options(table):
    return limits.options(table.hand) if table.hand_in_progress else None


def _action(table, small, rng):
    """The words and the typed command for a likely action."""
    options, luck = _options(table), rng.random()
    seat, facing = options.seat, bool(options.to_call)
    opens = not any(player.bet for player in table.hand.players.values())
    named = rng.random() < 0.4
    who = f"{table.seats[seat].name or f'seat {_words(seat, rng)}'} " if named else ""
    typed_who, s = (f"{seat} ", "s") if named else ("", "")
    if options.min_raise_to is None or luck > (0.15 if facing else 0.6):
        verb = rng.choice(("fold", "fold", "fold", "call")) if facing else "check"
        return f"{who}{verb}{s}", f"{typed_who}{verb}"
    total = options.min_raise_to // UNIT * rng.uniform(1, 3)
    step = max(small, 10 ** (len(str(int(total))) - 2))
    total = int(-(-total // step) * step)
    if luck < 0.02:
        return f"{who}all in for {_words(total, rng)}", f"{typed_who}all-in {total}"
    if opens:
        return f"{who}bet{s} {_words(total, rng)}", f"{typed_who}bet {total}"
    return f"{who}raise{s} to {_words(total, rng)}", f"{typed_who}raise {total}"


def _words(number, rng):
    """As the app would say it or, half of the time, clipped as in "two fifty"."""
    words = numbers.spoken(number * UNIT).partition(",")[0]
    return (
        words.replace(" hundred and ", " ") if number < 10_000 and number % 100 >= 10 and rng.random() < 0.5 else words
    )
