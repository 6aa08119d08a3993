"""The refusal or question that is up, with its answers a tap away. Play goes on around it."""

from collections.abc import Callable, Container, Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple

from dealerassist.announce.names import short_name
from dealerassist.club import balancing
from dealerassist.club.books import Books
from dealerassist.club.commands import Balance
from dealerassist.club.questions import Matter
from dealerassist.commands.controls import NewEvening
from dealerassist.poker import awards
from dealerassist.table.entries import Buy
from dealerassist.table.orders import PlayerId
from dealerassist.table.prompts import Answer, Prompt, Topic
from dealerassist.view import cards
from dealerassist.view.floor.catching_up import ask_pots
from dealerassist.view.floor.editor import editor
from dealerassist.view.floor.seat_menu import ask_count
from dealerassist.view.forms import Group, Menu, Offers, Piece, Words, ending, row
from dealerassist.view.offers import Effect, Kind, Offer, Scene
from dealerassist.view.player.chair import buying
from dealerassist.view.player.menu import unclaimed_bounty

_MOST_ABREAST = 3
_GUESSES = (Topic.WHO_HAD_MORE, Topic.ODD_AMOUNT)


class Question(NamedTuple):
    prompt: Prompt
    answers: list[Offer]
    is_refusal: bool = False


def waiting(scene: Scene, put_off: Container[str]) -> Question | None:
    """The first that can be answered, or else the first note. A face-down board is asked on the felt."""
    asked = (question(prompt) for prompt in scene.prompts if not (prompt.id in put_off or prompt.face_down))
    return min(asked, key=lambda question: (not question.prompt.awaited, not question.answers), default=None)


def refused(scene: Scene, why: str, remedies: tuple[Answer, ...]) -> Question:
    hand = scene.hand
    # An award is refused for want of a count, and this question would hide the one that asks for it.
    seat = next(iter(awards.to_count(hand)), None) if hand and not (hand.in_play or remedies) else None
    return question(Prompt(why, remedies, seat, wants_count=seat is not None))._replace(is_refusal=True)


def in_the_books(prompts: Iterable[Prompt]) -> list[Piece]:
    """What the books leave to be seen to, for the side of a page."""
    asked = map(question, islice(prompts, _MOST_ABREAST))
    return [Group("", [Words(each.prompt.text), row(*each.answers)]) for each in asked]


def question(prompt: Prompt) -> Question:
    answers = [Offer(f"answer-{place}", each.label, _effect(each)) for place, each in enumerate(prompt.answers)]
    if prompt.record is not None:
        change = Offer("change", "Change it", partial(editor, prompt.record))
        answers = [*answers, change] if prompt.topic == Topic.ODD_AMOUNT else [change, *answers]
    if prompt.topic == Topic.UNCOUNTED_POT:
        answers.append(Offer("count", "Count it", partial(ask_pots, ())))
    if prompt.topic == Matter.UNCLAIMED_BOUNTY and prompt.player:
        answers.append(Offer("bounty", "Say who", partial(unclaimed_bounty, prompt.player)))
    if prompt.wants_count and prompt.seat:
        answers.append(Offer("count", "Count it", partial(ask_count, prompt.seat)))
    if prompt.wants_cards:
        ask = partial(cards.hand_cards, prompt.seat) if prompt.seat else cards.public_cards
        answers.append(Offer("enter-cards", "Enter cards", ask))
    if len(answers) > _MOST_ABREAST:
        every = Menu("answers", prompt.text, [Offers(answers)])
        answers = [*answers[: _MOST_ABREAST - 1], Offer("more", "More", every)]
    # Gold invites a tap, so it must not go to overruling a refusal, nor to a guess.
    if answers and prompt.topic not in _GUESSES and not (prompt.answers and prompt.answers[0].overrules):
        answers[0] = answers[0]._replace(kind=Kind.PRIMARY)
    return Question(prompt, answers)


def _effect(answer: Answer) -> Effect:
    match answer.entry:
        case Buy() as buy:
            return partial(buying, buy)
        case NewEvening():
            return partial(ending, "Clear this table?", "Clear it", answer.entry)
        case Balance():
            return partial(_balancing, ())
    return answer.entry


def players_at(table: int, books: Books, then: Callable[[PlayerId], Effect]) -> list[Offer]:
    seated = books.tables.get(table, {})
    names = {seat: books.name(each.id) for seat, each in seated.items()}
    return [
        Offer(each.id, short_name(names[seat], 16, names.values()), then(each.id), f"Seat {seat}")
        for seat, each in seated.items()
    ]


def _balancing(due: tuple[PlayerId, ...], scene: Scene) -> Effect:
    """A table with no tablet is asked who should move."""
    books = scene.books
    unasked = [] if balancing.is_final_table_due(books) else balancing.blinds_unknown(books)[len(due) :]
    if not unasked:
        return Balance(due)
    players = players_at(unasked[0], books, lambda who: partial(_balancing, (*due, who)))
    return Menu("due", f"Who is due the big blind at table {unasked[0]}?", [Offers(players)])
