"""Cards that the whole table can see: the board and stud's up-cards."""

from collections.abc import Collection

from msgspec.structs import replace

from dealerassist.poker import betting, limits, streets
from dealerassist.poker.cards import Card, Cards
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import Seat
from dealerassist.poker.refusals import FouledDeck, Refusal

MOST_RUNS = 3


def check_new(hand: Hand, cards: Cards, *, own: Collection[Card] = ()) -> None:
    """Cards are checked against public ones only, so a refusal can never give away a hidden card."""
    seen = set(hand.public_cards).difference(own)
    for card in cards:
        if card.rank < hand.game.lowest_rank:
            raise FouledDeck(f"{card.label} does not belong in a short deck. If it was dealt, the deck is fouled.")
        if card in seen:
            raise FouledDeck(f"{card.label} is already on the table. If there really are two, the deck is fouled.")
        seen.add(card)


def deal_board(hand: Hand, cards: Cards, *, to: int = 0, closes_round: bool = True) -> Hand:
    """Add whole streets to the board at place `to`, and once that is whole to the boards after it.

    If the cards are exactly the next street, they may close this round.
    """
    check_new(hand, cards)
    game, common = hand.game, hand.common_cards
    if to not in range(len(hand.boards)):
        raise Refusal("This hand has only one board." if len(hand.boards) == 1 else "This hand has no such board.")
    if game.is_stud:
        return _deal_community_card(hand, cards)
    if not game.board_size:
        raise Refusal(f"{game.title} has no board.")
    if to and len(hand.board) < common:
        raise Refusal("Enter the cards that the runs share first.")
    boards, left = list(hand.boards), cards
    for place in range(to, len(boards)):
        dealt = boards[0][:common] + boards[place][common:] + left
        boards[place], left = dealt[: game.board_size], dealt[game.board_size :]
    if left:
        raise Refusal(f"The board has only {game.board_size} cards.")
    whole_streets = {game.board_by(street) for street in range(len(game.streets))}
    if not cards or not whole_streets.issuperset(map(len, boards)):
        raise Refusal("The board comes a street at a time: three cards, then one, then one.")
    next_street = (game.board_by(hand.street), game.board_by(hand.street + 1))
    is_next_street = (len(hand.boards[to]), len(boards[to])) == next_street
    hand = replace(hand, boards=tuple(boards))
    return _close_round(hand) if closes_round and is_next_street and hand.phase is Phase.BETTING else hand


def _deal_community_card(hand: Hand, cards: Cards) -> Hand:
    is_seventh_street = hand.stage >= len(hand.game.streets) - 1
    has_own_seventh = any(len(player.shown) == hand.game.hand_size for player in hand.players.values())
    if len(hand.board + cards) != 1 or not is_seventh_street or has_own_seventh:
        raise Refusal("Stud has one community card at most, when the deck runs out on seventh street.")
    return replace(hand, boards=(cards,))


def _close_round(hand: Hand) -> Hand:
    """There is one reading if nobody owes anything, or if the only opponent must have called."""
    owing = limits.owing(hand)
    return betting.finish_round(hand, owing) if not owing or len(hand.live) == 2 else hand


def take_back_board(hand: Hand, keep: int) -> Hand:
    """Cards that go back into the deck are no longer public, and may come again."""
    return replace(hand, boards=tuple(board[:keep] for board in hand.boards))


def take_back_street(hand: Hand) -> Hand:
    """The latest street goes back. Runs are dealt one after another, so only the latest of them loses its cards."""
    game = hand.game
    runs = [place for place, board in enumerate(hand.boards) if place and board[hand.common_cards :]]
    if not runs or hand.terms.boards > 1:
        return take_back_board(hand, game.board_by(max(hand.street_dealt, 1) - 1))
    board = hand.boards[runs[-1]]
    keep = max(size for size in map(game.board_by, range(len(game.streets))) if size < len(board))
    return replace(hand, boards=(*hand.boards[: runs[-1]], board[:keep], *hand.boards[runs[-1] + 1 :]))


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


def run(hand: Hand, times: int, *, from_here: bool = False) -> Hand:
    """The rest of the board is dealt this many times, and each run plays for an equal part of every pot.

    Cards dealt since the all-in belong to the first run, unless it is run `from_here`.
    """
    dealt = len(hand.board) if from_here and len(hand.boards) == 1 else hand.common_cards
    common = max(dealt, hand.game.board_by(hand.street))
    if not hand.terms.cash:
        raise Refusal("Running it more than once belongs to cash games.")
    if not 2 <= times <= MOST_RUNS:
        raise Refusal("The board is run 2 or 3 times.")
    if hand.phase is not Phase.SHOWDOWN or common == hand.game.board_size:
        raise Refusal("The board can be run again only after an all-in, with board cards to come.")
    if hand.terms.boards > 1:
        raise Refusal("This hand has two boards already.")
    if len(hand.boards) == times:
        raise Refusal(f"The board is already being run {times} times.")
    if hand.payouts or any(board[common:] for board in hand.boards[times:]):
        raise Refusal("It is too late to change how often the board is run.")
    boards = (*hand.boards, *[hand.board[:common]] * times)[:times]
    burns = sum(hand.game.board_by(street) > common for street in range(len(hand.game.streets)))
    check_deck_lasts(hand, (times - 1) * (hand.game.board_size - common + burns))
    return replace(hand, boards=boards, common_cards=common)


def cards_needed(hand: Hand) -> int:
    """For every hand, and one board with its burns."""
    game = hand.game
    return len(hand.players) * game.streets[0].down + game.board_size + len(game.streets) - 1


def lacks_last_burn(hand: Hand) -> bool:
    """Nine five-card hands leave the board, but only two of its burns."""
    return bool(hand.game.board_size) and cards_needed(hand) > len(hand.game.deck)


def check_deck_lasts(hand: Hand, extra: int) -> None:
    """The game's `most_seats` allows for one board. The deck must supply `extra` cards for any others."""
    needed, deck = cards_needed(hand) + extra, len(hand.game.deck)
    if extra and needed > deck:
        raise Refusal(f"That needs {needed} cards with the burns, and the deck has {deck}.")
