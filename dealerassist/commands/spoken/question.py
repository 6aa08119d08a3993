"""The question for the part of a phrase that was not entered."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.announce.answers import read_back
from dealerassist.announce.sentences import Sentence, aloud, always, captions
from dealerassist.announce.wording import wording
from dealerassist.club.commands import Together
from dealerassist.commands.spoken.clause import Clause, Disagrees
from dealerassist.commands.spoken.trial import Heard
from dealerassist.poker import limits
from dealerassist.poker.moves import WAGERS
from dealerassist.poker.refusals import FacingBet, Refusal
from dealerassist.table import entries, questions
from dealerassist.table.ledger import Ledger
from dealerassist.table.prompts import Answer, Prompt
from dealerassist.table.state import Table


class SpokenQuestion(NamedTuple):
    prompt: Prompt
    said: tuple[Sentence, ...]
    # Whether it is about the betting, so that the next action may not be that of the seat on action.
    may_be_action: bool
    # As in `Pending`.
    offered: tuple[str, ...] = ()
    begun: Clause | None = None

    @property
    def pays(self) -> bool:
        return any(each.startswith("award") for each in self.offered)


def question(choices: Sequence[Sequence[Heard]], refused: Heard | None, why: str, ledger: Ledger) -> SpokenQuestion:
    if refused and not choices:
        return _refused(refused, ledger)
    if len(choices) == 1:
        return _to_confirm(choices[0], why or choices[0][0].asks or "", ledger)
    if choices:
        answers = tuple(_answer(each, ledger) for each in choices)
        text = f"{why} Which was it?".strip()
        return SpokenQuestion(Prompt(text, answers), (Sentence(text, "Look at the screen."),), True)
    text = f"{why} Say it again.".strip()
    return SpokenQuestion(Prompt(text), (Sentence(text, "Say again."),), True)


def names_winner(heard: Heard | None) -> bool:
    return bool(heard and heard.clause and heard.clause.verb in ("wins", "split", "halves"))


def _to_confirm(choice: Sequence[Heard], why: str, ledger: Ledger) -> SpokenQuestion:
    """Its last words must not sound like "yes" or "confirm", which the microphone might hear."""
    made = [(each.entry, each.before, each.outcome) for each in choice]
    told = [line for entry, was, now in made if entry and isinstance(now, Table) for line in read_back(entry, was, now)]
    opens = any(isinstance(entry, entries.Show) and not entry.cards for entry, _, _ in made)
    pays = any(isinstance(entry, entries.Award) for entry, _, _ in made)
    last = "Tap to open the hand." if opens else "Shall I give the pot?" if pays else "Shall I enter it?"
    said = (*[always("{}", aloud(why))] * bool(why), *told, always(last))
    answer = replace(_answer(choice, ledger), label="Give the pot") if pays else _answer(choice, ledger)
    prompt, typed = Prompt(captions(said), (answer,)), tuple(each.typed for each in choice)
    may_be_action = isinstance(choice[0].entry, entries.Turn | entries.RoundDone | entries.Count)
    return SpokenQuestion(prompt, said, may_be_action, () if opens else typed, choice[-1].clause if pays else None)


def _answer(choice: Sequence[Heard], ledger: Ledger) -> Answer:
    first, *others = (each.entry for each in choice if each.entry)
    pinned = ledger.pinned(first)
    if others:
        return Answer("Enter them", Together((pinned, *others)))
    is_opening = isinstance(first, entries.Show) and not first.cards
    return Answer(wording(pinned).removesuffix(".").strip() + " its hand" * is_opening, pinned)


def _refused(heard: Heard, ledger: Ledger) -> SpokenQuestion:
    entry, refusal, hand = heard.entry, heard.outcome, heard.before.hand_in_progress
    assert isinstance(refusal, Refusal)
    begun = heard.clause if names_winner(heard) else None
    if isinstance(entry, entries.Act) and entry.action in WAGERS and hand and (options := limits.options(hand)):
        # An amount by itself, or the right one, may follow.
        begun = Clause((str(entry.seat),) if entry.seat else (), entry.action.value)
        if entry.total is None and not options.bar:
            return SpokenQuestion(Prompt("How much?", wants_amount=True), (always("How much?"),), True, begun=begun)
    text = f"Heard “{heard.typed}”. {refusal}" if heard.typed and not heard.asks else str(refusal)
    remedies = questions.remedies(heard.before, ledger.pinned(entry), refusal) if entry else ()
    # A check into a bet is put right by the same seat's next word.
    is_lost_turn = isinstance(entry, entries.Turn) and not isinstance(refusal, FacingBet)
    said = Sentence(text, aloud(str(refusal)).spoken)
    return SpokenQuestion(Prompt(text, remedies), (said,), is_lost_turn or isinstance(refusal, Disagrees), begun=begun)
