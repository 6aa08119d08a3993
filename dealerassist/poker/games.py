"""Every game as data: its streets, its cards and how its hands are valued."""

from collections.abc import Iterable
from enum import Enum
from functools import cache, lru_cache
from itertools import chain, combinations

from msgspec import Struct

from dealerassist.poker import values
from dealerassist.poker.cards import DECK, Cards
from dealerassist.poker.values import HandValue, Ranking


class Limit(Enum):
    NO = "no"
    POT = "pot"
    FIXED = "fixed"


class Street(Struct, frozen=True):
    """What is dealt before one round of betting. Every street but the first begins with a burn."""

    name: str
    down: int = 0
    up: int = 0
    board: int = 0
    draw: bool = False
    big_bet: bool = False
    # Hole cards that each player throws away before this street is dealt.
    discard: int = 0


class Game(Struct, frozen=True, cache_hash=True):
    name: str
    title: str
    streets: tuple[Street, ...]
    ranking: Ranking = values.HIGH
    # The other half of a split pot.
    low: Ranking | None = None
    # Exactly this many hole cards must play.
    must_use: int | None = None
    lowest_rank: int = 2
    most_seats: int = 10
    usual_limit: Limit = Limit.FIXED

    @property
    def is_stud(self) -> bool:
        """Up-cards decide who acts first, and a bring-in takes the place of button and blinds."""
        return self.streets[0].up > 0

    @property
    def deck(self) -> Cards:
        return tuple(card for card in DECK if card.rank >= self.lowest_rank)

    @property
    def hand_size(self) -> int:
        """How many cards a whole hand has at the showdown."""
        return sum(street.down + street.up - street.discard for street in self.streets)

    @property
    def board_size(self) -> int:
        return self.board_by(len(self.streets))

    # The games live for ever, so these caches pin nothing.
    @cache  # noqa: B019
    def board_by(self, street: int) -> int:
        """How many board cards are out once this street has been dealt."""
        return sum(each.board for each in self.streets[: street + 1])

    def street_with(self, board_cards: int) -> int:
        """The first street by which the board has that many cards. Stud's community card belongs to none."""
        return next((street for street in range(len(self.streets)) if self.board_by(street) >= board_cards), 0)

    def up_by(self, street: int) -> int:
        return sum(each.up for each in self.streets[: street + 1])

    # A showdown asks about each hand once for every pot.
    @lru_cache(maxsize=128)  # noqa: B019
    def value(self, ranking: Ranking, hole: Cards, board: Cards) -> HandValue | None:
        return values.best_of(ranking, self._choices(hole, board))

    def _choices(self, hole: Cards, board: Cards) -> Iterable[Cards]:
        if self.must_use:
            from_board = list(combinations(board, 5 - self.must_use))
            return (own + shared for own in combinations(hole, self.must_use) for shared in from_board)
        if self.ranking.rainbow:
            return chain.from_iterable(combinations(hole, size) for size in range(len(hole), 0, -1))
        # Highest suits first, so that of two equal cards the one that wins a stud odd chip plays.
        return combinations(sorted(hole + board, reverse=True), 5)


def _flop_streets(hole: int, *, before_flop: int = 0, before_turn: int = 0) -> tuple[Street, ...]:
    return (
        Street("pre-flop", down=hole),
        Street("flop", board=3, discard=before_flop),
        Street("turn", board=1, big_bet=True, discard=before_turn),
        Street("river", board=1, big_bet=True),
    )


def _triple_draw_streets(hole: int) -> tuple[Street, ...]:
    return (
        Street("pre-draw", down=hole),
        Street("first draw", draw=True),
        Street("second draw", draw=True, big_bet=True),
        Street("third draw", draw=True, big_bet=True),
    )


_SINGLE_DRAW = (Street("pre-draw", down=5), Street("draw", draw=True, big_bet=True))
_STUD = (
    Street("third street", down=2, up=1),
    Street("fourth street", up=1),
    Street("fifth street", up=1, big_bet=True),
    Street("sixth street", up=1, big_bet=True),
    Street("seventh street", down=1, big_bet=True),
)

GAMES = {
    game.name: game
    for game in (
        Game("holdem", "Hold'em", _flop_streets(2), usual_limit=Limit.NO),
        Game("omaha", "Omaha", _flop_streets(4), must_use=2, usual_limit=Limit.POT),
        Game("omaha8", "Omaha hi-lo", _flop_streets(4), low=values.EIGHT_OR_BETTER, must_use=2),
        Game("omaha5", "Five-card Omaha", _flop_streets(5), must_use=2, most_seats=9, usual_limit=Limit.POT),
        Game(
            "bigo",
            "Big O",
            _flop_streets(5),
            low=values.EIGHT_OR_BETTER,
            must_use=2,
            most_seats=9,
            usual_limit=Limit.POT,
        ),
        Game("pineapple", "Pineapple", _flop_streets(3, before_flop=1), usual_limit=Limit.NO),
        Game("crazypineapple", "Crazy Pineapple", _flop_streets(3, before_turn=1), usual_limit=Limit.NO),
        Game("shortdeck", "Short deck", _flop_streets(2), values.SHORT_DECK, lowest_rank=6, usual_limit=Limit.NO),
        Game("stud", "Seven-card stud", _STUD, most_seats=8),
        Game("stud8", "Stud hi-lo", _STUD, low=values.EIGHT_OR_BETTER, most_seats=8),
        Game("razz", "Razz", _STUD, values.ACE_TO_FIVE, most_seats=8),
        Game("draw", "Five-card draw", _SINGLE_DRAW, most_seats=8, usual_limit=Limit.NO),
        Game("27single", "2-7 single draw", _SINGLE_DRAW, values.DEUCE_TO_SEVEN, most_seats=8, usual_limit=Limit.NO),
        Game("27triple", "2-7 triple draw", _triple_draw_streets(5), values.DEUCE_TO_SEVEN, most_seats=8),
        Game("badugi", "Badugi", _triple_draw_streets(4), values.BADUGI, most_seats=8),
    )
}
