"""Hands as a dealer names them."""

from dealerassist.poker.cards import ACE, RANK_NAMES
from dealerassist.poker.values import Category, HandValue

_NAMES = {**RANK_NAMES, 1: "ace"}

# The name's template, and how many ranks it takes. A rank beyond those is a kicker.
_HIGH = {
    Category.HIGH_CARD: ("{one} high", 1),
    Category.PAIR: ("pair of {first}", 1),
    Category.TWO_PAIR: ("{first} and {second}", 2),
    Category.TRIPS: ("three {first}", 1),
    Category.STRAIGHT: ("straight, {one} high", 1),
    Category.FLUSH: ("flush, {one} high", 1),
    Category.FULL_HOUSE: ("full house, {first} full of {second}", 2),
    Category.QUADS: ("four {first}", 1),
    Category.STRAIGHT_FLUSH: ("straight flush, {one} high", 1),
}


def hand_name(value: HandValue, beaten: HandValue | None = None) -> str:
    """Name a hand, going only as far into its cards as it takes to beat `beaten`."""
    ranks, deciding = value.ranks, _deciding(value, beaten)
    if value.ranking.rainbow:
        kind = "badugi" if len(ranks) == 4 else f"{_NAMES[len(ranks)] if ranks[1:] else 'one'}-card hand"
        return f"{kind}, {_run(ranks)}"
    if value.ranking.lowest_wins and value.category is Category.HIGH_CARD:
        return f"{_run(ranks[: max(2, deciding + 1)])} low"
    if value.category is Category.STRAIGHT_FLUSH and ranks[0] == ACE:
        return "royal flush"
    template, named = _HIGH[value.category]
    one = _run(ranks[: deciding + 1]) if value.category is Category.FLUSH else _NAMES[ranks[0]]
    name = template.format(one=one, first=_plural(ranks[0]), second=_plural(ranks[1]))
    if deciding < named or value.category is Category.FLUSH:
        return name
    return f"{name}, {_NAMES[ranks[deciding]]} kicker"


def _deciding(value: HandValue, beaten: HandValue | None) -> int:
    """The place of the first rank that differs, between two hands of one kind."""
    if beaten is None or beaten.category is not value.category:
        return 0
    return next(
        (place for place, pair in enumerate(zip(value.ranks, beaten.ranks, strict=False)) if len(set(pair)) > 1), 0
    )


def _run(ranks: tuple[int, ...]) -> str:
    return "-".join(_NAMES[rank] for rank in ranks)


def _plural(rank: int) -> str:
    return _NAMES[rank] + ("es" if rank == 6 else "s")
