"""What a phrase comes to at this table: commands that are sure, then perhaps a choice or a refusal.

Scores are natural logarithms, so a lead of 3 makes one reading twenty times as likely as another.
"""

import math
import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.commands.spoken.trial import Heard, Pending, tried
from dealerassist.commands.state import State
from dealerassist.listen.phrase import Meaning, Phrase
from dealerassist.poker import limits
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.moves import Action
from dealerassist.poker.stakes import Terms
from dealerassist.table import entries

# How well a reading must fit to be entered.
_FIT = -0.75
# This much worse, it is still worth a question.
_NEAR_MISS = 3.25
# How far a command must lead each of its rivals.
_LEAD = 2.5
# A clipped "call" can sound like "fold", and that mistake kills a live hand.
_FOLDS_LEAD_OVER_CALL = 4.0
# The "n" of "fourteen" is easily lost, above all before "thousand", and then it is forty.
_TYS_LEAD_OVER_TEEN = 5.0
_TY_AND_TEEN = re.compile(r"(\d*)([3-9])0(\d*) \1[1]\2\3")
# Taken off the score of what is seldom said. An illegal command stays a rival, or "bet fifteen" would become 50.
_ILLEGAL, _ILLEGAL_AMOUNT, _SKIPS_AHEAD, _ODD_AMOUNT, _OUT_OF_PLACE = 2.75, 1.0, 1.0, 2.75, 2.0
_NOT_THE_STACK, _TALK, _NO_SUCH_CHIPS = 2.0, 0.5, 7.0
# An amount starts to be unlikely at this many times the least, and no size takes more than this off its score.
_LARGE, _HUGE = 8, 3.5
# Only this many meanings are tried at the table, and none that is this far behind the best.
_MOST_TRIED, _FAR_BEHIND = 12, 9.0

# Commands that are confirmed together.
Choice = tuple[Heard, ...]


class Verdict(NamedTuple):
    """With nothing in it, the phrase was not meant for the app."""

    sure: tuple[Heard, ...] = ()
    # What may have come next, likeliest first.
    choices: tuple[Choice, ...] = ()
    # What plainly came next, and cannot be.
    refused: Heard | None = None
    # It sounded like a command, and some of it was not entered.
    missed: bool = False
    # The likeliest words, if they were understood.
    meaning: Meaning | None = None


class _Reading(NamedTuple):
    meaning: Meaning
    commands: tuple[Heard, ...]
    # How far its fit is above the least that may be entered, and its score once the table is taken into account.
    clearance: float
    score: float


def decide(phrase: Phrase, state: State, pending: Pending) -> Verdict:
    """A run is decided a command at a time, so that doubt about its end does not cost its beginning."""
    fits = sorted(phrase.fits.items(), key=lambda each: -each[1])[:_MOST_TRIED]
    readings = [_reading(*each, state, pending) for each in fits if each[1] > fits[0][1] - _FAR_BEHIND]
    best = max(readings, key=lambda each: each.score, default=None)
    if best is None or best.clearance < -_NEAR_MISS:
        return Verdict()
    sure: list[Heard] = []
    while True:
        groups = _by_next_command(readings, len(sure))
        readings, command = groups[0], _next(groups[0][0], len(sure))
        close = [each for each, *_ in groups if readings[0].score - each.score < _lead(command, _next(each, len(sure)))]
        is_clear = len(close) == 1 and max(each.clearance for each in readings) >= 0
        verdict = Verdict(tuple(sure), meaning=readings[0].meaning)
        if command is None and len(close) == 1:
            return verdict
        if command and is_clear and command.is_legal and command.asks is None and not phrase.trails_off:
            sure.append(command)
            continue
        # Where the words are plain, the rest of the run goes with the command that is asked about.
        rests = (each.commands[len(sure) :][: None if is_clear else 1] for each in close)
        choices = [*filter(None, (offered(each) for each in rests))][:2]
        refused = command if command and not command.is_legal and (is_clear or not choices) else None
        return verdict._replace(choices=tuple(choices), refused=refused, missed=True)


def offered(commands: Iterable[Heard]) -> Choice:
    return tuple(takewhile(lambda each: each.is_legal and each.entry, commands))


def likeliest(phrase: Phrase) -> Meaning:
    """What the sound alone suggests, for trying the microphone away from the table."""
    meaning = max(phrase.fits, key=phrase.fits.__getitem__, default=())
    return meaning if meaning and phrase.fits[meaning] >= _FIT else ()


def _lead(command: Heard | None, rival: Heard | None) -> float:
    if _TY_AND_TEEN.fullmatch(" ".join(str(each.clause.chips) for each in (command, rival) if each and each.clause)):
        return _TYS_LEAD_OVER_TEEN
    entered = (each and each.entry for each in (command, rival))
    actions = [entry.action for entry in entered if isinstance(entry, entries.Act)]
    return _FOLDS_LEAD_OVER_CALL if actions == [Action.FOLD, Action.CALL] else _LEAD


def _reading(meaning: Meaning, fit: float, state: State, pending: Pending) -> _Reading:
    commands = tuple(tried(meaning, state, pending))
    doubt = sum(map(_doubt, commands)) if meaning else _TALK
    return _Reading(meaning, commands, fit - _FIT, fit - doubt)


def _doubt(command: Heard) -> float:
    entry, table, hand = command.entry, command.before, command.before.hand_in_progress
    doubt = _ILLEGAL * bool(command.asks or (command.clause and command.clause.verb == "mention"))
    if not command.is_legal:
        doubt = _ILLEGAL_AMOUNT if isinstance(entry, entries.Act) and entry.total and not command.asks else _ILLEGAL
    if command.clause and (chips := command.clause.chips) and command.clause.verb in ("to-call", "amount", "call"):
        doubt += _NO_SUCH_CHIPS * bool(chips % table.terms.chip)
    match entry:
        case entries.Act(action, seat, total) if hand and (options := limits.options(hand)):
            doubt += _SKIPS_AHEAD * (seat not in (None, options.seat))
            if total is None:
                return doubt
            player = hand.players.get(seat or options.seat)
            if player and player.stack is not None:
                whole = player.bet + player.stack
                doubt += _NOT_THE_STACK * (total != whole if action is Action.ALL_IN else total > whole)
            if action is Action.ALL_IN:
                return doubt + _doubt_of_amount(total, replace(hand.terms, smallest_chip=min(hand.terms.chip, UNIT)))
            return doubt + _doubt_of_amount(total, hand.terms, options.min_raise_to)
        case entries.Straddle(total=int(chips)) | entries.Bomb(ante=chips):
            return doubt + _doubt_of_amount(chips, table.terms, 2 * table.terms.small_bet)
        case entries.Count(total=chips):
            return doubt + _doubt_of_amount(chips, table.terms)
        case entries.Buy(chips=int(chips)):
            return doubt + _doubt_of_amount(chips, table.terms) + _ODD_AMOUNT * (chips < 5 * table.terms.small_bet)
    return doubt + _OUT_OF_PLACE * bool(hand and isinstance(entry, entries.Setting))


def _doubt_of_amount(chips: Chips, terms: Terms, least: Chips | None = None) -> float:
    is_odd = 4 * chips < terms.small_bet or (chips % (5 * UNIT) != 0 and terms.small_bet >= 50 * UNIT)
    times_large = max(chips / (_LARGE * least), 1) if least else 1
    return _NO_SUCH_CHIPS * bool(chips % terms.chip) + _ODD_AMOUNT * is_odd + min(1.5 * math.log(times_large), _HUGE)


def _by_next_command(readings: list[_Reading], place: int) -> list[list[_Reading]]:
    """Best first. Commands that come to the same, such as "fold" and "seat four folds", are not rivals."""
    groups: list[list[_Reading]] = []
    for reading in sorted(readings, key=lambda each: -each.score):
        effect = _effect(_next(reading, place))
        if group := next((group for group in groups if _effect(_next(group[0], place)) == effect), None):
            group.append(reading)
        else:
            groups.append([reading])
    return groups


def _next(reading: _Reading, place: int) -> Heard | None:
    return reading.commands[place] if place < len(reading.commands) else None


def _effect(command: Heard | None) -> object:
    if command is None:
        return None
    if not command.is_legal:
        return command.typed or str(command.outcome)
    return command.outcome if command.outcome != command.before else command.command
