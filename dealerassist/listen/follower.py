"""Whether a phrase was the dealer's and is still in time, and the question that it leaves."""

import math
import re
import statistics
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from msgspec.structs import replace

from dealerassist.announce.sentences import Sentence
from dealerassist.commands.spoken.question import SpokenQuestion, names_winner, question
from dealerassist.commands.spoken.trial import Pending, tried
from dealerassist.commands.state import State
from dealerassist.listen.decision import Verdict, decide, offered
from dealerassist.listen.grammar import Grammar, grammar_for, words_of
from dealerassist.listen.phrase import Phrase
from dealerassist.poker.moves import BETS, Action, Seat
from dealerassist.table import entries
from dealerassist.table.entries import Entry
from dealerassist.table.prompts import Follower, Prompt
from dealerassist.table.state import Table

# In decibels: how far the dealer must stand above the room, and how far below the dealer other people are.
_ABOVE_ROOM, _OTHERS_BELOW = 12, 12
# A phrase over the app's own voice must be this close to the dealer's level.
_OVER_VOICE = 6
# Seconds after a tap in which the same action is only being announced, and after a miss in which it is not yet noticed.
_ANNOUNCING, _UNNOTICED = 1.0, 1.3
# Seconds after a question in which "yes" is its answer.
_ANSWERING = 30
_LONGEST_ECHO = 20


class SpeechFollower(Follower[Phrase]):
    source = "voice"

    def __init__(self) -> None:
        # From the level check. Without one, the level is learnt from the first commands.
        self.checked_level: float | None = None
        # All that is heard counts: the dealer holds a button down to speak, or the players call their own actions.
        self.is_held = self.players_call = False
        self._players: tuple[tuple[Seat, str, str], ...] = ()
        self._levels: deque[float] = deque(maxlen=7)
        self._question: SpokenQuestion | None = None
        self._asked = count()
        self._position: object = None
        self._is_entering = self._was_taken_back = False
        # For each phrase since the action last moved that may have been an action, whether it may have put chips in.
        self._misses: list[bool] = []
        self._last_tap: Entry | None = None
        self._moved_at = self._missed_at = -math.inf

    @property
    def grammar(self) -> Grammar:
        return grammar_for(self._players)

    @property
    def quietest(self) -> float:
        level = self.checked_level or statistics.median(self._levels or [-math.inf])
        return -math.inf if self.is_held or self.players_call else level - _OTHERS_BELOW

    def follow(self, table: Table, entry: Entry | None) -> None:
        self._players = tuple((seat, each.name, each.sounds_like) for seat, each in table.seats.items() if each.name)
        hand = table.hand
        position = hand and (table.hand_number, hand.stage, hand.to_act, hand.moves, hand.payouts)
        if position != self._position and not self._is_entering:
            self._moved_at, self._last_tap = time.monotonic(), entry
        # Cards that a device reads leave a question standing, and so do spoken ones if it has answers.
        is_kept = not self._is_entering or (self._question and self._question.prompt.answers)
        if position != self._position or not (isinstance(entry, entries.Board | entries.UpCard) and is_kept):
            self._question = None
        self._misses *= position == self._position
        self._position, self._was_taken_back = position, entry is None

    def prompts(self, table: Table) -> Sequence[Prompt]:
        return (self._question.prompt,) if self._question else ()

    def put_off(self, prompt: Prompt) -> None:
        """A question that was closed on the screen is not for a later "yes" to answer."""
        if self._question and self._question.prompt == prompt:
            self._question = None

    def forget_timing(self) -> None:
        """A recording has a time of its own, and nothing else happens in it."""
        self._moved_at = self._missed_at = -math.inf

    def plainly(self, words: str) -> Phrase:
        now = time.monotonic()
        fits = {meaning: -penalty for meaning, penalty in self.grammar.read(words).items()}
        return Phrase(fits, now, now, 0.0, 0.0, is_typed=True)

    def weigh(self, phrase: Phrase, state: State, announced: Sequence[Sentence]) -> tuple[Verdict, str]:
        """What to do about a phrase and, if it was held back, why. `announced` is what the app said last."""
        verdict = decide(phrase, state, self._pending(phrase))
        if phrase.is_typed:
            return verdict, ""
        commands = [each for each in verdict.sure if each.typed]
        first = next(iter((*commands, *(each[0] for each in verdict.choices), *verdict.sure)), verdict.refused)
        is_noisy = phrase.level - phrase.room < _ABOVE_ROOM
        is_dealer = self.is_held or self.players_call or phrase.is_dealer
        if is_dealer is False or phrase.level < self.quietest + (_OTHERS_BELOW - _OVER_VOICE) * phrase.over_voice:
            return Verdict(), ""
        if verdict.meaning is None:
            # What is said with the button down was meant for the app, so the dealer must learn that it was lost.
            return Verdict(missed=self.is_held and not phrase.over_voice and not is_noisy), ""
        if verdict.meaning == ("yes",) and self._question and self._question.offered and self._is_late(phrase):
            # It may have been said to a player, so the question is put again.
            again = offered(tried(("yes",), state, Pending(self._question.offered, self._question.begun, True)))
            return Verdict(choices=(again,) * bool(again), missed=True), ""
        if first is None:
            return verdict, ""
        ask = Verdict(choices=tuple(filter(None, [offered(commands)])) or verdict.choices, missed=True)
        may_be_echo = phrase.over_voice or (self._was_taken_back and not self._question)
        if may_be_echo and self._is_echo(verdict, announced):
            return ask if offered(commands) and not self._question else Verdict(), ""
        if phrase.began < self._moved_at and first.typed:
            is_entered = _action(first.entry) == _action(self._last_tap)
            return (Verdict(), "") if is_entered else (Verdict(missed=True), "The action had moved on.")
        # One syllable says little about a voice, and to ask whose "yes" it was would only call for another.
        is_doubtful = not is_dealer and verdict.meaning != ("yes",)
        if (is_noisy or is_doubtful) and (first.typed or verdict.missed):
            return ask, "Too noisy." if is_noisy else "Was that you?"
        if isinstance(first.entry, entries.Turn | entries.RoundDone) and verdict.meaning != ("yes",):
            hand = first.before.hand
            picks_up = hand and getattr(first.entry, "seat", None) == hand.to_act
            if phrase.began < self._missed_at + _UNNOTICED and not (picks_up or self._finishes_raise(first.entry)):
                return Verdict(missed=True), "One action was missed."
            if phrase.began < self._moved_at + _ANNOUNCING and _action(first.entry) == _action(self._last_tap):
                return ask, ""
        return verdict, ""

    @contextmanager
    def entering(self, phrase: Phrase, verdict: Verdict) -> Iterator[None]:
        """What speech itself changes does not make the next phrase stale: the dealer knew of it already."""
        self._levels += [] if phrase.is_typed else [phrase.level]
        if verdict.meaning == ("no",) and self._question:
            # It clears only the doubt that this question raised.
            self._misses = self._misses[:-1] if self._question.may_be_action else self._misses
            self._question = None
        self._is_entering = True
        try:
            yield
        finally:
            self._is_entering = False

    def ask(self, phrase: Phrase, verdict: Verdict, why: str, state: State) -> SpokenQuestion:
        """Put up the question for the part of a phrase that was not entered."""
        is_in_run = phrase.began < self._missed_at + _UNNOTICED and not phrase.is_typed
        self._missed_at, up = phrase.ended, self._question
        # The first question of a run stays, and so does a winner's, if the dealer goes on to "next hand".
        is_kept = up and up.prompt.answers and (is_in_run or (up.pays and not names_winner(verdict.refused)))
        if verdict.choices or not is_kept:
            asked = question(verdict.choices, verdict.refused, why, state.ledger)
            # Each has a topic of its own, so that putting one off does not hide the next.
            prompt = replace(asked.prompt, topic=f"speech.{next(self._asked)}", awaited=True)
            self._question = asked._replace(prompt=prompt)
            self._misses += [_may_be_bet(verdict)] * asked.may_be_action
        assert self._question is not None
        return self._question

    def _pending(self, phrase: Phrase) -> Pending:
        asked, missed = self._question, Pending(may_have_missed=bool(self._misses), may_have_bet=any(self._misses))
        if asked is None:
            return missed
        return missed._replace(
            offered=() if self._is_late(phrase) else asked.offered, begun=asked.begun, is_asking=True
        )

    def _is_late(self, phrase: Phrase) -> bool:
        return not phrase.is_typed and math.isfinite(self._missed_at) and phrase.began >= self._missed_at + _ANSWERING

    def _finishes_raise(self, entry: Entry) -> bool:
        return isinstance(entry, entries.Act) and bool(entry.total and self._question and self._question.begun)

    def _is_echo(self, verdict: Verdict, announced: Sequence[Sentence]) -> bool:
        """It is made of the app's own sentences."""
        texts = {text for each in announced for text in (each.spoken, *re.split("[:,] ", each.spoken))}
        meanings = (self.grammar.loosely(words_of(text)[:_LONGEST_ECHO]) for text in texts)
        own = {clause for each in meanings for meaning in each for clause in meaning}
        return own.issuperset(verdict.meaning or ())


def _may_be_bet(verdict: Verdict) -> bool:
    """It was taken for a call or a bet, or was not made out at all."""
    actions = {_action(each.entry) for choice in verdict.choices for each in choice}
    return not (verdict.choices or verdict.refused) or not actions.isdisjoint({Action.CALL, *BETS})


def _action(entry: Entry | None) -> object:
    return entry.action if isinstance(entry, entries.Act) else type(entry)
