"""Enters what the dealer said, whether it came from the microphone or from a recording."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from dealerassist.announce.sentences import Detail, Sentence
from dealerassist.announce.wording import wording
from dealerassist.club.commands import Together
from dealerassist.commands import typed
from dealerassist.commands.state import State
from dealerassist.evening.followers import Do
from dealerassist.evening.reply import Reply
from dealerassist.listen.decision import Heard
from dealerassist.listen.follower import SpeechFollower
from dealerassist.listen.phrase import Phrase
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Origin

_TONE = Sentence("", "", Detail.QUIET, chime=True)


def take(
    phrase: Phrase, follower: SpeechFollower, state: Callable[[], State], said: Sequence[Sentence], do: Do
) -> Reply | None:
    """None if the phrase was not meant for the app. `said` is what the app itself said last."""
    verdict, why = follower.weigh(phrase, state().ledger, said)
    reply = Reply(state().table, follower.source)
    if verdict.sure:
        with follower.entering(phrase):
            reply = _entered(verdict.sure, state(), follower.source, do)
    if reply.error:
        verdict, why = verdict._replace(choices=(), refused=None, missed=True), reply.error
    if not verdict.missed:
        return reply if verdict.sure else None
    question = follower.ask(phrase, verdict, why, state().ledger)
    # Whose turn it is stays on the screen. The voice tells a dealer who is not looking that something did not go in.
    asked = Sentence(question.text, "Look at the screen." if question.answers else "Say again.", Detail.QUIET)
    return Reply(state().table, follower.source, reply.said, (asked, *reply.speech), heard=reply.heard)


def _entered(heard: tuple[Heard, ...], state: State, source: str, do: Do) -> Reply:
    """A run is one step, so one undo takes it back."""
    try:
        first, *others = (each.entry or typed.parse(each.typed, state) or Together(()) for each in heard)
    except Refusal as refusal:
        return Reply(state.table, source, error=str(refusal))
    reply = do(Together((first, *others)) if others else first, Origin.HEARD, source)
    if reply.error:
        return reply
    # A new game is not announced when it is tapped, because the dealer is looking.
    told = reply.said or [
        Sentence(wording(each.entry), wording(each.entry), Detail.QUIET) for each in heard if each.entry and not others
    ]
    speech = reply.speech if reply.said else told
    return replace(reply, said=tuple(told), speech=tuple(speech or (_TONE,)), heard=tuple(each.typed for each in heard))
