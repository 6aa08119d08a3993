"""What a phrase comes to at this table: commands that are sure, then perhaps a choice or a refusal.

Scores are natural logarithms, so a lead of 3 makes one reading twenty times as likely as another.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.commands import steps
from dealerassist.commands.state import State
from dealerassist.commands.typed import parse
from dealerassist.listen.phrase import Meaning, Phrase
from dealerassist.listen.vocabulary import NOT_ENTRIES
from dealerassist.poker import limits
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.moves import Action
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import Terms
from dealerassist.table import entries
from dealerassist.table.entries import Entry
from dealerassist.table.ledger import Ledger
from dealerassist.table.state import Table

# How well a reading must fit to be entered. Each further word is evidence that a command was meant, and allows more.
_FIT, _FOR_EACH_WORD, _LOOSEST = -1.0, -1.25, -3.5
# This much worse, it is still worth a button or a "Say again".
_NEAR_MISS = 2.5
# How far a command must lead each of its rivals.
_LEAD = 2.5
# A clipped "call" can sound like "fold", and that mistake kills a live hand.
_FOLDS_LEAD_OVER_CALL, _LOOSEST_WITH_A_FOLD = 4.0, -2.75
# Taken off the score of what is seldom said. An illegal command stays a rival, or "bet fifteen" would become 50.
_ILLEGAL, _ILLEGAL_AMOUNT, _SKIPS_AHEAD, _ODD_AMOUNT, _OUT_OF_PLACE = 2.5, 1.0, 1.0, 2.5, 2.0
_NOT_THE_STACK, _TALK = 2.0, 1.5
# An amount starts to be unlikely at this many times the least, and no size takes more than this off its score.
_LARGE, _HUGE = 8, 3.5


class Heard(NamedTuple):
    typed: str
    # None for a command that is no entry, such as `undo`, and for text that the parser refuses.
    entry: Entry | None
    before: Table
    # The table after it, or why there is none.
    outcome: Table | Refusal
    doubt: float = 0.0

    @property
    def is_legal(self) -> bool:
        return not isinstance(self.outcome, Refusal)


class Verdict(NamedTuple):
    """With nothing in it, the phrase was not meant for the app."""

    sure: tuple[Heard, ...] = ()
    # What may have come next, likeliest first.
    choices: tuple[Heard, ...] = ()
    # What plainly came next, and cannot be.
    refused: Heard | None = None
    # It sounded like a command, and some of it was not entered.
    missed: bool = False


class _Reading(NamedTuple):
    commands: tuple[Heard, ...]
    # How far its fit is above the least that may be entered, and its score once the table is taken into account.
    clearance: float
    score: float


def decide(phrase: Phrase, ledger: Ledger) -> Verdict:
    """A run is decided a command at a time, so that doubt about its end does not cost its beginning."""
    readings = [each for meaning, fit in phrase.fits.items() if (each := _reading(meaning, fit, ledger))]
    best = max(readings, key=lambda each: each.score, default=None)
    if best is None or best.clearance < -_NEAR_MISS:
        return Verdict()
    sure: list[Heard] = []
    while True:
        groups = _by_next_command(readings, len(sure))
        top = groups[0]
        command = _next(top[0], len(sure))
        close = [each for each in groups if _total(top) - _total(each) < _lead(command, _next(each[0], len(sure)))]
        is_clear = len(close) == 1 and _sum(each.clearance for each in top) >= 0
        if (is_clear and command is None) or (command and not command.typed):
            return Verdict(tuple(sure))
        if is_clear and command and not command.is_legal:
            return Verdict(tuple(sure), refused=command, missed=True)
        if not is_clear or command is None or _needs_a_tap(command) or phrase.trails_off:
            rivals = (_next(group[0], len(sure)) for group in close)
            choices = [each for each in rivals if each and each.is_legal and each.entry]
            return Verdict(tuple(sure), tuple(choices[:2]), missed=True)
        sure.append(command)
        readings = top


def likeliest(phrase: Phrase) -> Meaning:
    """What the sound alone suggests, for trying the microphone away from the table."""
    meaning = max(phrase.fits, key=phrase.fits.__getitem__, default=())
    return meaning if any(meaning) and phrase.fits[meaning] >= _least_fit(meaning) else ()


def _least_fit(meaning: Meaning) -> float:
    words = sum(len(typed.replace("-", " ").split()) for typed in meaning)
    return max(_FIT + _FOR_EACH_WORD * (words - 1), _LOOSEST_WITH_A_FOLD if "fold" in meaning else _LOOSEST)


def _lead(command: Heard | None, rival: Heard | None) -> float:
    entered = (each and each.entry for each in (command, rival))
    actions = [entry.action for entry in entered if isinstance(entry, entries.Act)]
    return _FOLDS_LEAD_OVER_CALL if actions == [Action.FOLD, Action.CALL] else _LEAD


def _needs_a_tap(command: Heard) -> bool:
    """Speech never pays a pot that is contested, opens a hand, or voids one."""
    if isinstance(command.entry, entries.Award | entries.Show | entries.Void):
        return True
    was, now = command.before.hand_in_progress, command.outcome
    if isinstance(command.entry, entries.Muck | entries.MuckRest) and isinstance(now, Table):
        return bool(was and now.hand and now.hand.payouts != was.payouts)
    return False


def _reading(meaning: Meaning, fit: float, ledger: Ledger) -> _Reading | None:
    """None if it holds an amount that the chips in play cannot make."""
    tried = tuple(_tried(meaning, ledger))
    if any(math.isinf(each.doubt) for each in tried):
        return None
    return _Reading(tried, fit - _least_fit(meaning), fit - sum(each.doubt for each in tried))


def _tried(meaning: Meaning, ledger: Ledger) -> Iterator[Heard]:
    """Each command in turn, as far as the first that is refused."""
    for typed in meaning:
        table, entry = ledger.table, None
        if typed == "straddle" and table.hand_in_progress:
            typed = f"straddle {table.hand_in_progress.to_act}"
        try:
            if typed and not typed.startswith(NOT_ENTRIES):
                command = parse(typed, State(ledger))
                assert isinstance(command, Entry)
                entry = command
                # Whether the shoe knows the hand is not asked until the dealer taps.
                trial = entries.Show(entry.seat, opened=True) if isinstance(entry, entries.Show) else entry
                ledger = steps.after(trial, State(ledger))
        except Refusal as refusal:
            has_amount = isinstance(entry, entries.Act) and entry.total
            doubt = _doubt(entry, table) + (_ILLEGAL_AMOUNT if has_amount else _ILLEGAL)
            yield Heard(typed, entry, table, refusal, doubt)
            return
        yield Heard(typed, entry, table, ledger.table, _doubt(entry, table) if typed else _TALK)


def _doubt(entry: Entry | None, table: Table) -> float:
    hand = table.hand_in_progress
    match entry:
        case entries.Act(action, seat, total) if hand and (options := limits.options(hand)):
            doubt = _SKIPS_AHEAD * (seat not in (None, options.seat))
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
            return _doubt_of_amount(chips, table.terms, 2 * table.terms.small_bet)
        case entries.Buy(chips=int(chips)):
            return _doubt_of_amount(chips, table.terms) + _ODD_AMOUNT * (chips < 5 * table.terms.small_bet)
    return _OUT_OF_PLACE * bool(hand and isinstance(entry, entries.Setting))


def _doubt_of_amount(chips: Chips, terms: Terms, least: Chips | None = None) -> float:
    if chips % terms.chip:
        return math.inf
    is_odd = 4 * chips < terms.small_bet or (chips % (5 * UNIT) != 0 and terms.small_bet >= 50 * UNIT)
    times_large = max(chips / (_LARGE * least), 1) if least else 1
    return _ODD_AMOUNT * is_odd + min(1.5 * math.log(times_large), _HUGE)


def _by_next_command(readings: list[_Reading], place: int) -> list[list[_Reading]]:
    """Best first. Commands that come to the same, such as "fold" and "seat four folds", are not rivals."""
    groups: list[list[_Reading]] = []
    for reading in sorted(readings, key=lambda each: -each.score):
        effect = _effect(_next(reading, place))
        if group := next((group for group in groups if _effect(_next(group[0], place)) == effect), None):
            group.append(reading)
        else:
            groups.append([reading])
    return sorted(groups, key=lambda group: -_total(group))


def _next(reading: _Reading, place: int) -> Heard | None:
    return reading.commands[place] if place < len(reading.commands) else None


def _effect(command: Heard | None) -> object:
    if command is None:
        return None
    return command.outcome if command.is_legal and command.outcome != command.before else command.typed


def _total(group: list[_Reading]) -> float:
    return _sum(each.score for each in group)


def _sum(scores: Iterable[float]) -> float:
    return math.log(sum(math.exp(max(score, -500)) for score in scores))
