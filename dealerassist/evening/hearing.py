"""Enters what the dealer said, whether it came from the microphone, from a recording or from `say`."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from dealerassist.announce.sentences import Detail, Sentence
from dealerassist.announce.wording import wording
from dealerassist.club.commands import Together
from dealerassist.commands.controls import Tell
from dealerassist.commands.spoken.trial import Heard, Pending, tried
from dealerassist.commands.state import State
from dealerassist.evening.followers import Do
from dealerassist.evening.reply import Reply
from dealerassist.listen.decision import Verdict, offered
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.phrase import Phrase
from dealerassist.table import entries
from dealerassist.table.entries import Origin
from dealerassist.table.state import Table

_TONE = Sentence("", "", Detail.QUIET, chime=True)


def take(
    phrase: Phrase, follower: SpeechFollower, state: Callable[[], State], said: Sequence[Sentence], do: Do
) -> Reply | None:
    """None if the phrase comes to nothing. `said` is what the app itself said last."""
    verdict, why = follower.weigh(phrase, state(), said)
    reply = Reply(state().table, follower.source)
    if verdict.sure:
        with follower.entering(phrase, verdict):
            reply = _entered(verdict.sure, state().table, follower.source, do)
    if reply.error:
        verdict, why = Verdict(missed=True), reply.error
    elif not verdict.missed and any(isinstance(each.entry, entries.Showing | entries.Count) for each in verdict.sure):
        # If the cards now say who wins, that is read back, as it would be for a "yes".
        winners = offered(tried(("yes",), state(), Pending()))
        verdict = verdict._replace(choices=(winners,), missed=True) if winners else verdict
    if not verdict.missed:
        return reply if verdict.sure else None
    asked = follower.ask(phrase, verdict, why, state()).said
    return Reply(state().table, follower.source, (*reply.said, *asked), (*reply.speech, *asked), heard=reply.heard)


def _entered(heard: tuple[Heard, ...], table: Table, source: str, do: Do) -> Reply:
    """A run is one step, so one undo takes it back."""
    asked = (each.command for each in heard if not each.typed and isinstance(each.command, Tell))
    answers = tuple(sentence for each in asked for sentence in each.sentences)
    commands = [each.command for each in heard if each.typed and each.command]
    if not commands:
        return Reply(table, source, answers, answers)
    reply = do(Together(tuple(commands)) if commands[1:] else commands[0], Origin.HEARD, source)
    if reply.error:
        return reply
    # A new game is not announced when it is tapped, because the dealer is looking.
    in_words = (wording(each.entry) for each in heard if each.entry)
    told = reply.said or [Sentence(words, words, Detail.QUIET) for words in in_words]
    speech = (*(reply.speech if reply.said else told), *answers) or (_TONE,)
    typed = tuple(each.typed for each in heard if each.typed)
    return replace(reply, said=(*told, *answers), speech=speech, heard=typed)
