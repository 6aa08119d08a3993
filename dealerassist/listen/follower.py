"""Whether a phrase was the dealer's and is still in time, and the question that it leaves."""

import math
import statistics
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from msgspec.structs import replace

from dealerassist.announce.sentences import Sentence
from dealerassist.announce.wording import wording
from dealerassist.listen.decision import Heard, Verdict, decide
from dealerassist.listen.grammar import Grammar
from dealerassist.listen.phrase import Phrase
from dealerassist.poker import limits, refusals
from dealerassist.poker.moves import Action
from dealerassist.table import entries, questions
from dealerassist.table.entries import Entry
from dealerassist.table.ledger import Ledger
from dealerassist.table.prompts import Answer, Follower, Prompt
from dealerassist.table.state import Table

# In decibels: how far the dealer must stand above the room, and how far below the dealer other people are.
_ABOVE_ROOM, _OTHERS_BELOW = 16, 12
# A phrase over the app's own voice must be this close to the dealer's level.
_OVER_VOICE = 6
# Seconds after a tap in which the same action is only being announced, and after a miss in which it is not yet noticed.
_ANNOUNCING, _UNNOTICED = 1.0, 1.3


class SpeechFollower(Follower[Phrase]):
    source = "voice"

    def __init__(self) -> None:
        self._grammar = self._amount_grammar = Grammar({})
        # From the level check. Without one, the level is learnt from the first commands.
        self.checked_level: float | None = None
        # The dealer holds a button down to speak, so all that is heard is theirs.
        self.is_held = False
        self._names: dict[int, str] = {}
        self._levels: deque[float] = deque(maxlen=7)
        self._question: Prompt | None = None
        self._asked = count()
        self._position: object = None
        self._is_entering = self._was_taken_back = False
        self._last_tap: Entry | None = None
        self._moved_at = self._missed_at = -math.inf

    @property
    def grammar(self) -> Grammar:
        """An amount by itself means something only after a bare "raise"."""
        question = self._question
        return self._amount_grammar if question and question.wants_amount else self._grammar

    @property
    def quietest(self) -> float:
        level = self.checked_level or statistics.median(self._levels or [-math.inf])
        return -math.inf if self.is_held else level - _OTHERS_BELOW

    def follow(self, table: Table, entry: Entry | None) -> None:
        names = {seat: sitter.sounds_like or sitter.name for seat, sitter in table.seats.items() if sitter.name}
        if names != self._names:
            self._names, self._grammar = names, Grammar(names)
        hand = table.hand
        position = hand and (table.hand_number, hand.stage, hand.to_act, hand.moves, hand.payouts)
        if position != self._position and not self._is_entering:
            self._moved_at, self._last_tap = time.monotonic(), entry
        if position != self._position or not isinstance(entry, entries.Board | entries.UpCard):
            self._question = None
        self._position, self._was_taken_back = position, entry is None

    def prompts(self, table: Table) -> Sequence[Prompt]:
        return (self._question,) if self._question else ()

    def forget_timing(self) -> None:
        """A recording has a time of its own, and nothing else happens in it."""
        self._moved_at = self._missed_at = -math.inf

    def weigh(self, phrase: Phrase, ledger: Ledger, announced: Sequence[Sentence]) -> tuple[Verdict, str]:
        """What to do about a phrase and, if it was held back, why. `announced` is what the app said last."""
        verdict = decide(phrase, ledger)
        first = next(iter((*verdict.sure, *verdict.choices)), verdict.refused)
        is_noisy = phrase.level - phrase.room < _ABOVE_ROOM
        quietest = self.quietest + (_OTHERS_BELOW - _OVER_VOICE) * phrase.over_voice
        if phrase.level < quietest:
            return Verdict(), ""
        if verdict == Verdict():
            # What is said with the button down was meant for the app, so the dealer must learn that it was lost.
            return Verdict(missed=self.is_held and not phrase.over_voice and not is_noisy), ""
        if first is None:
            return verdict, ""
        ask = Verdict(choices=(first,) if first.is_legal and first.entry else (), missed=True)
        if self._is_echo(first, announced):
            if not first.is_legal or first.outcome == first.before:
                return Verdict(), ""
            if phrase.over_voice or self._was_taken_back:
                return ask, ""
        if phrase.began < self._moved_at:
            is_entered = _action(first.entry) == _action(self._last_tap)
            return (Verdict(), "") if is_entered else (Verdict(missed=True), "The action had moved on.")
        if is_noisy:
            return ask, "Too noisy."
        if isinstance(first.entry, entries.Turn | entries.RoundDone):
            if phrase.began < self._missed_at + _UNNOTICED and not self._picks_up(first):
                return Verdict(missed=True), "One action was missed."
            if phrase.began < self._moved_at + _ANNOUNCING and _action(first.entry) == _action(self._last_tap):
                return ask, ""
        return verdict, ""

    @contextmanager
    def entering(self, phrase: Phrase) -> Iterator[None]:
        """What speech itself changes does not make the next phrase stale: the dealer knew of it already."""
        self._levels.append(phrase.level)
        self._is_entering = True
        try:
            yield
        finally:
            self._is_entering = False

    def ask(self, phrase: Phrase, verdict: Verdict, why: str, ledger: Ledger) -> Prompt:
        """Put up the question for the part of a phrase that was not entered."""
        is_in_run = phrase.began < self._missed_at + _UNNOTICED
        self._missed_at = phrase.ended
        if not (is_in_run and self._question and self._question.answers and not verdict.choices):
            # Each has a topic of its own, so that putting one off does not hide the next.
            topic = f"speech.{next(self._asked)}"
            self._question = replace(_question(verdict, why, ledger), topic=topic, awaited=True)
        if self._question.wants_amount and verdict.refused:
            self._amount_grammar = Grammar(self._names, begun=verdict.refused.typed)
        return self._question

    def _picks_up(self, command: Heard) -> bool:
        """It carries on from the miss: it names the seat on action, or gives the amount that was asked for."""
        entry, hand = command.entry, command.before.hand
        if not (isinstance(entry, entries.Act) and hand):
            return False
        return entry.seat == hand.to_act or bool(entry.total and self._question and self._question.wants_amount)

    def _is_echo(self, command: Heard, announced: Sequence[Sentence]) -> bool:
        """It is one of the app's own sentences, or a clause of one."""
        pieces = [sentence.caption.replace("'s", "") for sentence in announced]
        pieces += [piece for text in pieces for piece in text.replace(": ", ", ").split(", ")]
        return any((command.typed,) in self.grammar.meanings(piece) for piece in pieces)


def _action(entry: Entry | None) -> object:
    return entry.action if isinstance(entry, entries.Act) else type(entry)


def _may_raise(table: Table) -> bool:
    options = table.hand_in_progress and limits.options(table.hand_in_progress)
    return bool(options and not options.bar)


def _question(verdict: Verdict, why: str, ledger: Ledger) -> Prompt:
    if verdict.choices:
        pinned = [ledger.pinned(each.entry) for each in verdict.choices if each.entry]
        answers = tuple(Answer(wording(entry).removesuffix("."), entry) for entry in pinned)
        return Prompt(f"{why} {'Which was it?' if answers[1:] else 'Tap to confirm.'}".strip(), answers)
    match verdict.refused:
        case Heard(entry=entries.Act(Action.BET | Action.RAISE, _, None), before=table) if _may_raise(table):
            return Prompt("How much?", wants_amount=True)
        case Heard(typed, entry, table, refusals.Refusal() as refusal):
            remedies = questions.remedies(table, ledger.pinned(entry), refusal) if entry else ()
            return Prompt(f"Heard “{typed}”. {refusal}", remedies)
    return Prompt(f"{why} Say it again.".strip())
