"""PokerKit as a second opinion: the same random hand is played in both engines, and compared at every turn."""

import random
import warnings
from contextlib import suppress

import pokerkit
from pokerkit import Automation, Mode

from dealerassist.poker import betting, dealing, forced, limits, showdown, streets
from dealerassist.poker.cards import parse_cards
from dealerassist.poker.games import GAMES, Limit
from dealerassist.poker.hand import Phase
from dealerassist.poker.moves import Action
from dealerassist.poker.pots import pots
from dealerassist.poker.refusals import Refusal
from dealerassist.poker.stakes import BombPot, HouseRules, Stakes, Terms

HAND_TYPES = {
    "holdem": [pokerkit.StandardHighHand],
    "omaha": [pokerkit.OmahaHoldemHand],
    "omaha8": [pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand],
    "omaha5": [pokerkit.OmahaHoldemHand],
    "bigo": [pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand],
    "pineapple": [pokerkit.StandardHighHand],
    "crazypineapple": [pokerkit.StandardHighHand],
    "shortdeck": [pokerkit.ShortDeckHoldemHand],
    "stud": [pokerkit.StandardHighHand],
    "stud8": [pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand],
    "razz": [pokerkit.RegularLowHand],
    "draw": [pokerkit.StandardHighHand],
    "27single": [pokerkit.StandardLowHand],
    "27triple": [pokerkit.StandardLowHand],
    "badugi": [pokerkit.BadugiHand],
}
STRUCTURES = {
    Limit.NO: pokerkit.BettingStructure.NO_LIMIT,
    Limit.POT: pokerkit.BettingStructure.POT_LIMIT,
    Limit.FIXED: pokerkit.BettingStructure.FIXED_LIMIT,
}
BY_HAND = (
    Automation.HOLE_DEALING,
    Automation.BOARD_DEALING,
    Automation.CARD_BURNING,
    Automation.RUNOUT_COUNT_SELECTION,
)
# Every pot divides exactly, since the engines differ over odd chips (departures 35, 36, 38 and 43).
CHIP = 720
HOUSE = HouseRules(ante_in_pot=True, raise_cap=3, stud_ties_by_seat=True)


def text(cards):
    return "".join(map(str, cards))


def order_of(one, other):
    """Which of two hands wins, where None has not qualified."""
    if one is None or other is None:
        return (one is not None) - (other is not None)
    return (one > other) - (one < other)


def compare_showdowns(name, count, seed=0):
    game, chance = GAMES[name], random.Random(seed)
    for _ in range(count):
        cards = chance.sample(game.deck, 2 * game.hand_size + game.board_size)
        holes = tuple(cards[: game.hand_size]), tuple(cards[game.hand_size : 2 * game.hand_size])
        board = tuple(cards[2 * game.hand_size :])
        for ranking, kind in zip(filter(None, (game.ranking, game.low)), HAND_TYPES[name], strict=True):
            ours = [(value := game.value(ranking, hole, board)) and value.strength for hole in holes]
            theirs = [kind.from_game_or_none(text(hole), text(board)) for hole in holes]
            assert [each is None for each in ours] == [each is None for each in theirs], (name, holes, board)
            assert order_of(*ours) == order_of(*theirs), (name, holes, board)


def their_street(game, terms, number):
    street = game.streets[number]
    low = game.ranking.lowest_wins
    opening = pokerkit.Opening.POSITION
    if game.is_stud:
        first = pokerkit.Opening.HIGH_CARD if low else pokerkit.Opening.LOW_CARD
        opening = (pokerkit.Opening.LOW_HAND if low else pokerkit.Opening.HIGH_HAND) if number else first
    # PokerKit has no Pineapple, so it is dealt only the cards that are kept.
    down = street.down and street.down - sum(each.discard for each in game.streets)
    holes = (False,) * down + (True,) * street.up
    return pokerkit.Street(False, holes, street.board, street.draw, opening, terms.bet_size(number), None)


class Twins:
    """With `several_boards`, the hand is a double-board bomb pot, or is run two or three times after an all-in."""

    def __init__(self, name, limit, seed, *, several_boards=False):
        self.random = chance = random.Random(seed)
        game = GAMES[name]
        count = chance.randint(2, 5 if game.hand_size == 7 else 3 if game.streets[1].draw else 6)
        # No stack is short of a blind (departures 20, 22, 23 and 27).
        stacks = [CHIP * chance.choice((6, 8, 11, 17, 30, 55, 120)) for _ in range(count)]
        stakes = Stakes(CHIP * 2, CHIP * 4, ante=CHIP * (game.is_stud or chance.random() < 0.3), bring_in=CHIP)
        bomb = BombPot(CHIP * 3, boards=2) if several_boards and seed % 2 else None
        self.runs = chance.choice((2, 3)) if several_boards and not bomb else 1
        terms = Terms(game, limit, stakes, HOUSE, cash=True, smallest_chip=1, bomb=bomb)
        blinds = {} if game.is_stud else {"button": count, "small_blind": 1, "big_blind": 2}
        if count == 2 and blinds:
            blinds |= {"small_blind": 2, "big_blind": 1}
        blinds = {"button": count} if bomb else blinds
        self.ours = forced.start(terms, dict(enumerate(stacks, start=1)), **blinds)
        self.theirs = pokerkit.State(
            tuple(each for each in Automation if each not in BY_HAND),
            pokerkit.Deck.SHORT_DECK_HOLDEM if game.lowest_rank > 2 else pokerkit.Deck.STANDARD,
            tuple(HAND_TYPES[name]),
            tuple(their_street(game, terms, number) for number in range(len(game.streets))),
            STRUCTURES[limit],
            True,
            terms.ante,
            0 if game.is_stud or bomb else (stakes.small_blind, stakes.big_blind),
            stakes.bring_in if game.is_stud else 0,
            stacks,
            count,
            mode=Mode.CASH_GAME if several_boards else Mode.TOURNAMENT,
            starting_board_count=terms.boards,
        )
        self.deck = chance.sample(game.deck, len(game.deck))
        self.held = {seat: [] for seat in self.ours.players}
        self.trace = [name, limit, seed, stacks]

    def play(self):
        """Says whether the result could be compared."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            while self.theirs.status:
                self.step()
        hand = self.ours
        for seat in () if hand.over else hand.live:
            hand = showdown.show(hand, seat, tuple(self.held[seat]))
        hand = hand if hand.over else showdown.award(hand)
        self.ours = hand
        assert sum(player.stack for player in hand.players.values()) == sum(self.theirs.starting_stacks), self.trace
        if hand.game.low and len(pots(hand)) > 1:
            return False  # Departure 41: PokerKit decides once, for all pots, whether there is a low.
        assert [hand.players[seat].stack for seat in sorted(hand.players)] == self.theirs.stacks, self.trace
        return True

    def step(self):
        theirs = self.theirs
        if theirs.can_stand_pat_or_discard():
            seat = theirs.stand_patter_or_discarder_index + 1
            assert (self.ours.phase, self.ours.to_act) == (Phase.DRAWING, seat), self.trace
            discards = self.random.sample(self.held[seat], self.random.randint(0, 2))
            self.held[seat] = [card for card in self.held[seat] if card not in discards]
            theirs.stand_pat_or_discard(text(discards))
            self.ours = streets.draw(self.ours, len(discards))
        elif theirs.hole_dealee_index is not None and theirs.can_deal_hole():
            seat, card = theirs.hole_dealee_index + 1, self.deck.pop()
            self.held[seat].append(card)
            if theirs.deal_hole(str(card)).statuses[0] and not self.ours.over:
                self.ours = dealing.deal_up_card(self.ours, seat, card)
        elif theirs.can_select_runout_count():
            self.agree_runs()
        elif theirs.can_deal_board():
            cards = text(self.deck.pop() for _ in range(theirs.board_dealing_count))
            theirs.deal_board(cards)
            self.ours = dealing.deal_board(self.ours, parse_cards(cards), to=self.ours.next_board, closes_round=False)
        elif self.ours.terms.bomb and not theirs.street_index:
            theirs.check_or_call()  # It bets before the flop even with no blinds.
        else:
            self.bet()

    def agree_runs(self):
        if len(self.ours.boards) == 1:
            # Ours refuses what the deck cannot supply.
            with suppress(Refusal):
                self.ours = dealing.run(self.ours, self.runs)
        self.theirs.select_runout_count(len(self.ours.boards) // self.ours.terms.boards)

    def bet(self):
        theirs, hand, options = self.theirs, self.ours, limits.options(self.ours)
        if options is None and theirs.checking_or_calling_amount == 0:
            theirs.check_or_call()  # It has the last seat with chips check against nobody.
            return
        assert options.seat == theirs.actor_index + 1, self.trace
        if options.stay is Action.BRING_IN:
            theirs.post_bring_in()
            self.ours = betting.act(hand, Action.BRING_IN)
            return
        assert options.to_call == theirs.checking_or_calling_amount, self.trace
        total, roll = self.agreed_raise(options), self.random.random()
        if total and roll < 0.4:
            theirs.complete_bet_or_raise_to(total)
            action = Action.RAISE
        elif options.to_call and roll > 0.85:
            theirs.fold()
            action, total = Action.FOLD, None
        else:
            theirs.check_or_call()
            action, total = Action.CALL, None
        self.trace.append((options.seat, action.value, total))
        self.ours = betting.act(hand, action, total)

    def agreed_raise(self, options):
        theirs, hand = self.theirs, self.ours
        player, betting_round = hand.players[options.seat], hand.round
        # After a short all-in the engines differ over reopening and completing (departures 9, 11, 16 and 18).
        brought_in = hand.game.is_stud and not hand.street and betting_round.level == hand.terms.bring_in
        after_short_all_in = betting_round.level != betting_round.full_level and not brought_in
        if after_short_all_in and (options.bar or limits.by_whole_bets(hand)):
            return None
        if options.bar and options.bar is not limits.Bar.CAPPED:
            assert not theirs.can_complete_bet_or_raise_to(), self.trace
        if options.bar or not theirs.can_complete_bet_or_raise_to():
            return None
        everything = player.bet + player.stack
        least, most = min(options.min_raise_to, everything), min(options.max_raise_to or everything, everything)
        assert theirs.can_complete_bet_or_raise_to(least), self.trace
        assert theirs.max_completion_betting_or_raising_to_amount == most, self.trace
        return self.random.choice((least, most, most))
