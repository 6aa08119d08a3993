"""Asking for cards. Each answer leads to the next question, so a whole showdown is entered in one pass."""

from collections.abc import Iterator
from functools import partial

from dealerassist.announce.sentences import ORDINALS
from dealerassist.poker import awards
from dealerassist.poker.cards import Card
from dealerassist.poker.hand import Hand
from dealerassist.poker.moves import Seat
from dealerassist.poker.showdown import to_show
from dealerassist.table import entries
from dealerassist.view.offers import AskCards, Attempt, Effect, Kind, Offer, Scene


def owed_up_card(hand: Hand) -> Seat | None:
    """In the order of dealing: each round of cards in turn."""
    owed = [seat for seat in hand.live if len(hand.players[seat].up) < hand.game.up_by(hand.stage)]
    owed = [seat for seat in owed if not awards.is_tabled(hand, seat)]
    return min(owed, key=lambda seat: len(hand.players[seat].up), default=None)


def lacks_public_cards(hand: Hand) -> bool:
    return bool(owed_up_card(hand)) or hand.next_board is not None


def on_board(hand: Hand, place: int, words: str) -> str:
    """The words, after which board they are about if there are several."""
    return f"{ORDINALS[place].capitalize()} board: {words}" if len(hand.boards) > 1 else words


def public_cards(scene: Scene) -> AskCards | None:
    """The next cards that the whole table can see: stud's up-cards, or the board."""
    hand = scene.hand
    if hand is None:
        return None
    game, free = hand.game, _free(hand)
    if seat := owed_up_card(hand):
        id, title = f"up-{seat}-{len(free)}", f"Seat {seat}'s up-card"
        return AskCards(id, title, 1, lambda cards: (entries.UpCard(seat, cards[0]), _more_public_cards), free)
    if game.is_stud and hand.stage >= len(game.streets) - 1 and not hand.board:
        return AskCards("community", "The community card, if the deck ran out", 1, entries.Board, free)
    if (place := hand.next_board) is None:
        return None
    out = len(hand.boards[place])
    street = next(number for number in range(len(game.streets)) if game.board_by(number) > out)
    id, title = f"board-{place}-{out}", on_board(hand, place, f"The {game.streets[street].name}")
    count = game.board_by(street) - out
    return AskCards(id, title, count, lambda cards: (entries.Board(cards, to=place), _more_public_cards), free)


def show(hand: Hand, *seats: Seat) -> Effect:
    """Open these hands from the shoe, and ask for any that it cannot give. A tabled hand is asked for afresh."""
    if awards.is_tabled(hand, seats[0]):
        return partial(hand_cards, seats[0])

    def the_rest(scene: Scene) -> Effect | None:
        unknown = [seat for seat in to_show(scene.hand) if seat in seats] if scene.hand else []
        return partial(hand_cards, unknown[0]) if unknown else None

    return *(Attempt(entries.Show(seat)) for seat in seats), the_rest


def hand_cards(seat: Seat, scene: Scene) -> AskCards | None:
    hand = scene.hand
    if hand is None or seat not in hand.live:
        return None
    player = hand.players[seat]
    known = player.up if awards.is_tabled(hand, seat) else player.shown or player.up
    return AskCards(
        f"hand-{seat}-{len(player.shown)}",
        f"Seat {seat} shows",
        hand.cards_held,
        lambda cards: (entries.Show(seat, cards), _rest_of_showdown),
        _free(hand).union(player.up, player.shown),
        known,
        len(known) + 1 if hand.game.is_stud else None,
        tuple(_instead_of_showing(scene, hand, seat)),
    )


def _instead_of_showing(scene: Scene, hand: Hand, seat: Seat) -> Iterator[Offer]:
    for id, label, entry in (("muck", "Mucks", entries.Muck(seat)), ("muck-rest", "The rest muck", entries.MuckRest())):
        yield Offer(id, label, (entry, _rest_of_showdown) if scene.allows(entry) else None, kind=Kind.DANGER)
    waiting = [*to_show(hand), seat]
    other = waiting[(waiting.index(seat) + 1) % max(1, len(waiting) - 1)]
    yield Offer("skip", "Next seat", partial(hand_cards, other) if other != seat else None, kind=Kind.QUIET)


def _more_public_cards(scene: Scene) -> Effect | None:
    hand = scene.hand
    if hand is None:
        return None
    if owed_up_card(hand) or any(len(board) < hand.board_due for board in hand.boards):
        return public_cards
    return _rest_of_showdown if hand.at_showdown else None


def _rest_of_showdown(scene: Scene) -> Effect | None:
    hand = scene.hand
    if hand is None or hand.in_play:
        return None
    if waiting := to_show(hand):
        return partial(hand_cards, waiting[0])
    return public_cards if hand.next_board is not None else None


def _free(hand: Hand) -> frozenset[Card]:
    return frozenset(hand.game.deck).difference(hand.public_cards)
