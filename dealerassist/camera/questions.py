"""Turning cards that the camera cannot vouch for into answers that take one tap."""

from collections.abc import Callable, Sequence
from itertools import product

from dealerassist.camera.views import Lying
from dealerassist.poker.cards import Cards, labels
from dealerassist.poker.dealing import check_new
from dealerassist.poker.hand import Hand
from dealerassist.poker.refusals import Refusal
from dealerassist.table.entries import Entry
from dealerassist.table.prompts import Answer

MOST_ANSWERS = 4
MOST_UNSURE = 3


def names(cards: Sequence[Lying]) -> Cards:
    return tuple(lying.card for lying in cards)


def describe(cards: Sequence[Lying]) -> str:
    return " ".join(lying.card.label if lying.sure else "?" for lying in cards)


def objection(hand: Hand, cards: Cards) -> str:
    """Why these cannot be new cards in this hand, or nothing."""
    try:
        check_new(hand, cards)
    except Refusal as refusal:
        return str(refusal)
    return ""


def answers(hand: Hand, cards: Sequence[Lying], enter: Callable[[Cards], Entry]) -> tuple[Answer, ...]:
    """The likeliest readings first, each labelled with the cards that were in doubt."""
    unsure = [place for place, lying in enumerate(cards) if not lying.sure]
    if len(unsure) > MOST_UNSURE:
        return ()
    choices = [list(enumerate((lying.card,) if lying.sure else lying.alternatives)) for lying in cards]
    ranked = sorted(product(*choices), key=lambda reading: sum(rank for rank, _ in reading))
    readings = [tuple(card for _, card in reading) for reading in ranked]
    possible = [reading for reading in readings if not objection(hand, reading)][:MOST_ANSWERS]
    return tuple(
        Answer(labels([reading[place] for place in unsure] or reading), enter(reading)) for reading in possible
    )
