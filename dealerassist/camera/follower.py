"""The camera's part in the evening: it enters the cards that it is sure of, and asks about the rest."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from dealerassist.camera.board import BoardArea
from dealerassist.camera.views import CommonArea, Orders, Place, Resting, View, answers, cards_of, describe, why_not_new
from dealerassist.poker import showdown
from dealerassist.poker.cards import Card, Cards, labels
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.moves import Seat
from dealerassist.table.entries import Entry, Show, UpCard
from dealerassist.table.prompts import Answer, Follower, Prompt
from dealerassist.table.state import Table

SEAT_TOPIC = "camera.seat"


class CameraFollower(Follower[View]):
    source = "camera"

    def __init__(self) -> None:
        self.orders = Orders()
        """Replaced whole, so the watching thread may read it at any time."""
        self.second_opinion: Callable[[Table, Cards, int], bool | None] | None = None
        """Whether the shoe agrees with all so far of the board at a place, or None if it cannot say."""
        self._begin_hand()

    def hear(self, report: View, table: Table) -> None:
        if table.hand is None or report.hand != table.hand_number:
            return
        if report.place is CommonArea.BOARD:
            self._board.see(report, table.hand)
        else:
            self._views[report.place] = report

    def follow(self, table: Table, entry: Entry | None) -> None:
        if table.hand_number != self.orders.hand:
            self._begin_hand()
        hand = table.hand_in_progress
        if hand is None:
            self.orders = Orders(table.hand_number)
            return
        self._once_public.update(hand.public_cards)
        showing, up_cards = frozenset(_seats_to_show(hand)), frozenset(_seats_due_up_card(hand))
        self.orders = Orders(table.hand_number, True, showing, up_cards, len(hand.boards))

    def next_entry(self, table: Table) -> Entry | None:
        return next((found for found in self._findings(table) if not isinstance(found, Prompt | None)), None)

    def prompts(self, table: Table) -> Sequence[Prompt]:
        return [found for found in self._findings(table) if isinstance(found, Prompt)]

    def _begin_hand(self) -> None:
        self._board = BoardArea()
        self._views: dict[Place, View] = {}
        self._once_public: set[Card] = set()

    def _findings(self, table: Table) -> Iterator[Entry | Prompt | None]:
        hand = table.hand_in_progress
        if hand is None:
            return
        # A card that was public and no longer is has been undone or corrected, and the dealer has the last word.
        withdrawn = self._once_public.difference(hand.public_cards)
        yield self._board.read(
            hand, withdrawn, lambda board, to: self.second_opinion(table, board, to) if self.second_opinion else None
        )
        for seat in _seats_due_up_card(hand):
            if seat in self._views:
                yield _read_up_card(self._views[seat], hand, seat, withdrawn)
        to_show = _seats_to_show(hand)
        for seat in to_show:
            if seat in self._views:
                yield _read_tabled_hand(self._views[seat], hand, (seat,), withdrawn)
        in_turn = tuple(seat for seat in to_show if seat not in self._views)
        if in_turn and CommonArea.SHARED in self._views:
            yield _read_tabled_hand(self._views[CommonArea.SHARED], hand, in_turn, withdrawn)


def _seats_to_show(hand: Hand) -> tuple[Seat, ...]:
    """In the order of the showdown."""
    if not hand.at_showdown:
        return ()
    return tuple(seat for seat in showdown.order(hand) if len(hand.players[seat].shown) < hand.cards_held)


def _seats_due_up_card(hand: Hand) -> tuple[Seat, ...]:
    """From the start of a street until the card is known, or the seat has acted without it."""
    if not (hand.game.is_stud and hand.in_play and hand.game.streets[hand.street].up):
        return ()
    acted = {move.seat for move in hand.moves if move.street == hand.street}
    return tuple(seat for seat in hand.live if seat not in acted and _up_cards_missing(hand, seat))


def _read_up_card(view: View, hand: Hand, seat: Seat, withdrawn: Collection[Card]) -> UpCard | Prompt | None:
    """A card that is not certain is never named, in case it is not an up-card."""
    new = sorted(_unknown(view, hand), key=lambda each: each.arrived)
    if not 0 < len(new) <= _up_cards_missing(hand, seat) or not all(each.sure for each in new):
        return None
    if why_not_new(hand, cards_of(new)):
        return None
    card = new[0].card
    if card in withdrawn:
        return Prompt(
            f"Is this seat {seat}'s up-card?", (Answer(card.label, UpCard(seat, card)),), seat, topic=SEAT_TOPIC
        )
    return UpCard(seat, card)


def _read_tabled_hand(
    view: View, hand: Hand, seats: tuple[Seat, ...], withdrawn: Collection[Card]
) -> Show | Prompt | None:
    """`seats` may show in this area, and the first of them is next to."""
    seat, new = seats[0], [each for each in _unknown(view, hand) if not each.covered]
    own = tuple(dict.fromkeys((*hand.players[seat].up, *hand.players[seat].shown)))
    if len(own) + len(new) != hand.cards_held:
        return None

    def show(seat: Seat, cards: Cards) -> Show:
        return Show(seat, own + cards)

    cards = cards_of(new)
    if not all(each.sure for each in new):
        question = f"The camera is not sure. What does seat {seat} show? It reads {describe(new)}"
        return Prompt(question, answers(hand, new, partial(show, seat)), seat, wants_cards=True, topic=SEAT_TOPIC)
    if why := why_not_new(hand, cards):
        return Prompt(f"Camera, seat {seat}: {why}", seat=seat, wants_cards=True, topic=SEAT_TOPIC)
    # In standby nobody has entered the folds, so there is no telling whose turn it is to show.
    if any(card in withdrawn for card in cards) or (len(seats) > 1 and hand.phase is Phase.STANDBY):
        owners = tuple(Answer(f"Seat {each}", show(each, cards)) for each in (seats[:1] if own else seats))
        return Prompt(f"Who shows {labels(cards)}?", owners, seat, wants_cards=True, topic=SEAT_TOPIC)
    return show(seat, cards)


def _unknown(view: View, hand: Hand) -> list[Resting]:
    public = hand.public_cards
    return [each for each in view.cards if each.card not in public]


def _up_cards_missing(hand: Hand, seat: Seat) -> int:
    return max(0, hand.game.up_by(hand.street) - len(hand.players[seat].up))
