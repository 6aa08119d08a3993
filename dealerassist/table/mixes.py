"""Mixed games: a list of games, and when to move to the next."""

from enum import Enum

from msgspec import Struct

from dealerassist.poker.games import GAMES, Limit


class Variant(Struct, frozen=True):
    game: str
    limit: Limit


class Change(Enum):
    HANDS = "hands"
    ORBIT = "orbit"
    LEVEL = "level"


class Mix(Struct, frozen=True):
    title: str
    variants: tuple[Variant, ...]
    change: Change = Change.ORBIT
    hands: int = 8
    # When a change is due a player chooses the game, rather than the list's next following.
    dealers_choice: bool = False


def _fixed(*games: str) -> tuple[Variant, ...]:
    return tuple(Variant(game, Limit.FIXED) for game in games)


_HORSE = _fixed("holdem", "omaha8", "razz", "stud", "stud8")

MIXES = {
    "horse": Mix("HORSE", _HORSE),
    "eight-game": Mix(
        "Eight-game", (*_fixed("27triple"), *_HORSE, Variant("holdem", Limit.NO), Variant("omaha", Limit.POT))
    ),
    "choice": Mix(
        "Dealer's choice", tuple(Variant(game.name, game.usual_limit) for game in GAMES.values()), dealers_choice=True
    ),
}
