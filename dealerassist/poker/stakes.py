"""What a hand is played for, and under which rules."""

from msgspec import Struct

from dealerassist.poker import values
from dealerassist.poker.games import Game, Limit
from dealerassist.poker.money import UNIT, Chips
from dealerassist.poker.values import Ranking


class HouseRules(Struct, frozen=True):
    # A short big blind pays the big blind ante before the blind.
    ante_first: bool = False
    # The button always moves to the next player, so it is never dead, and a blind may be missed.
    moving_button: bool = False
    # Pot-limit: antes count towards the pot before the flop.
    ante_in_pot: bool = False
    # Pot-limit: the small blind counts as a big one, and the pot rounds up to the smallest chip.
    round_up_pot: bool = False
    # Fixed limit: raises allowed after the bet.
    raise_cap: int = 4
    # The least raise over a straddle is a whole straddle more, rather than one big blind more.
    straddle_sets_raise: bool = True
    button_straddle: bool = True
    # Cash: a new player posts a big blind, or waits for it.
    newcomers_post: bool = False
    buy_the_button: bool = False
    # Robert's Rules: the would-be river replaces an early turn card.
    river_replaces_early_turn: bool = False
    # Robert's Rules: a four-card flop is shuffled back and dealt again.
    redeal_four_card_flop: bool = False
    trips_beat_straight: bool = False
    # Stud: tied boards go to the lower seat number, rather than by suit.
    stud_ties_by_seat: bool = False
    # Stud: an open pair on fourth street allows the big bet.
    stud_open_pair: bool = False
    # Stud: all seven cards decide the odd chip, and the lowest card does so in a low hand.
    stud_odd_chip_all_cards: bool = False
    # Every known stack is followed as a count, even one that came from a rebuy or a won all-in.
    follow_stacks: bool = False
    # Pot totals are on screen while betting remains. Pot-limit always shows them.
    show_pot: bool = True
    # The voice gives the amount of an all-in without being asked.
    count_all_ins: bool = False
    say_minimum_raise: bool = True


class Stakes(Struct, frozen=True, omit_defaults=True):
    """A field left as None follows from the blinds, so one structure serves a mixed game."""

    small_blind: Chips = 0
    big_blind: Chips = 0
    ante: Chips = 0
    bb_ante: Chips = 0
    small_bet: Chips | None = None
    big_bet: Chips | None = None
    bring_in: Chips | None = None
    stud_ante: Chips | None = None


class BombPot(Struct, frozen=True):
    """Everyone antes, there are no blinds, and the betting starts on the flop."""

    ante: Chips
    boards: int = 1


class Terms(Struct, frozen=True):
    """Everything that is fixed when the cards are dealt."""

    game: Game
    limit: Limit
    stakes: Stakes
    house: HouseRules = HouseRules()
    cash: bool = False
    smallest_chip: Chips | None = None
    # A hand history may state the least bet apart from its blinds.
    least_bet: Chips | None = None
    bomb: BombPot | None = None

    @property
    def chip(self) -> Chips:
        stakes = self.stakes
        forced = (stakes.small_blind, stakes.big_blind, self.small_bet, self.bring_in, self.ante)
        return self.smallest_chip or (1 if any(amount % UNIT for amount in forced) else UNIT)

    @property
    def small_bet(self) -> Chips:
        """The least opening bet. With blinds, only fixed limit may set it apart from the big blind."""
        stakes = self.stakes
        if self.limit is Limit.FIXED or self.game.is_stud:
            return stakes.small_bet or stakes.big_blind
        return self.least_bet or stakes.big_blind or stakes.small_bet or 0

    @property
    def big_bet(self) -> Chips:
        return self.stakes.big_bet or 2 * self.small_bet

    @property
    def bring_in(self) -> Chips:
        return self.stakes.small_blind if self.stakes.bring_in is None else self.stakes.bring_in

    @property
    def ante(self) -> Chips:
        if self.bomb:
            return self.bomb.ante
        stud_ante = self.stakes.stud_ante
        return stud_ante if self.game.is_stud and stud_ante is not None else self.stakes.ante

    @property
    def boards(self) -> int:
        """How many boards are dealt side by side. Runs are agreed later, and come one after another."""
        return self.bomb.boards if self.bomb else 1

    @property
    def ranking(self) -> Ranking:
        if self.house.trips_beat_straight and self.game.ranking == values.SHORT_DECK:
            return values.SHORT_DECK_TRIPS_HIGH
        return self.game.ranking

    def bet_size(self, street: int) -> Chips:
        is_big = self.limit is Limit.FIXED and self.game.streets[street].big_bet
        return self.big_bet if is_big else self.small_bet
