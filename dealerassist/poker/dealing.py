"""Cards that the whole table can see: the board and stud's up-cards."""

from collections.abc import Collection

from msgspec.structs import replace

from dealerassist.poker import betting, limits, streets
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import Action, Seat
from dealerassist.poker.refusals import FouledDeck, Refusal


def check_new(hand: Hand, cards: Cards, *, own: Collection[Card] = ()) -> None:
    """Cards are checked against public ones only, so a refusal can never give away a hidden card."""
    seen = set(hand.public_cards).difference(own)
    for card in cards:
        if card.rank < hand.game.lowest_rank:
            raise FouledDeck(f"{card.label} does not belong in a short deck. If it was dealt, the deck is fouled.")
        if card in seen:
            raise FouledDeck(f"{card.label} is already on the table. If there really are two, the deck is fouled.")
        seen.add(card)


def deal_board(hand: Hand, cards: Cards, *, closes_round: bool = True) -> Hand:
    """Add whole streets to the board. If they are exactly the next street, they may close this round."""
    check_new(hand, cards)
    game, shared = hand.game, hand.game.board_by(hand.street)
    if game.is_stud:
        return _deal_community_card(hand, cards)
    if not game.board_size:
        raise Refusal(f"{game.title} has no board.")
    dealt = (*hand.board, *(hand.second_run or ()), *cards)
    board, second = dealt[: game.board_size], dealt[game.board_size :]
    whole_streets = {game.board_by(street) for street in range(len(game.streets))}
    if second and (hand.second_run is None or shared + len(second) > game.board_size):
        raise Refusal(f"The board has only {game.board_size} cards.")
    if not cards or len(board) not in whole_streets or shared + len(second) not in whole_streets:
        raise Refusal("The board comes a street at a time: three cards, then one, then one.")
    is_next_street = len(hand.board) == shared and len(board) == game.board_by(hand.street + 1)
    hand = replace(hand, board=board, second_run=None if hand.second_run is None else second)
    return _close_round(hand) if closes_round and is_next_street and hand.phase is Phase.BETTING else hand


def _deal_community_card(hand: Hand, cards: Cards) -> Hand:
    is_seventh_street = hand.stage >= len(hand.game.streets) - 1
    has_own_seventh = any(len(player.shown) == hand.game.hand_size for player in hand.players.values())
    if len(hand.board + cards) != 1 or not is_seventh_street or has_own_seventh:
        raise Refusal("Stud has one community card at most, when the deck runs out on seventh street.")
    return replace(hand, board=cards)


def _close_round(hand: Hand) -> Hand:
    """There is one reading if nobody owes anything, or if the only opponent must have called."""
    owing = [seat for seat in hand.round.pending if limits.stay_action(hand, hand.players[seat]) is Action.CALL]
    return betting.finish_round(hand, owing) if not owing or len(hand.live) == 2 else hand


def take_back_board(hand: Hand, keep: int) -> Hand:
    """Cards that go back into the deck are no longer public, and may come again."""
    return replace(hand, board=hand.board[:keep], second_run=None if hand.second_run is None else ())


def deal_up_card(hand: Hand, seat: Seat, card: Card) -> Hand:
    player = hand.live_player(seat)
    if not hand.game.is_stud:
        raise Refusal(f"{hand.game.title} has no up-cards.")
    if len(player.up) >= hand.game.up_by(len(hand.game.streets)):
        raise Refusal(f"Seat {seat} already has all of its up-cards.")
    check_new(hand, (card,), own=set(player.shown).difference(player.up))
    shown = player.shown if card in player.shown or not player.shown else (*player.shown, card)
    if len(shown) > hand.cards_held:
        raise Refusal(f"Seat {seat} has already shown a whole hand.")
    return streets.open_by_up_cards(hand.with_player(replace(player, up=(*player.up, card), shown=shown)))


def run_twice(hand: Hand) -> Hand:
    """The rest of the board is dealt twice, and each run plays for half of every pot."""
    if not hand.terms.cash:
        raise Refusal("Running it twice belongs to cash games.")
    if hand.phase is not Phase.SHOWDOWN or hand.game.board_by(hand.street) == hand.game.board_size:
        raise Refusal("The board can be run twice only after an all-in, with board cards to come.")
    if hand.second_run is not None or hand.payouts:
        raise Refusal("It is too late to run it twice.")
    return replace(hand, second_run=())
