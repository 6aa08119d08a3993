"""What the cards in the board area mean for one hand."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise, takewhile

from dealerassist.camera.rows import LENGTH, WIDEST_PITCH, distance, find_rows, known_first, offset, pitches
from dealerassist.camera.views import CommonArea, Resting, View, answers, cards_of, describe, is_same_place, why_not_new
from dealerassist.poker.cards import Card, Cards, labels
from dealerassist.poker.hand import Hand
from dealerassist.table.entries import Board
from dealerassist.table.prompts import Prompt

LATEST_MISREADING = 30
"""Looks after the dealer enters a card. What comes to rest later than this is a new card, not that one misread."""

TOPIC = "camera.board"

_note = partial(Prompt, topic=TOPIC)

ShoeAgrees = Callable[[Cards, int], bool | None]

_OUT_OF_LINE = 0.45
"""In card widths. Nobody pushes a board card up while the board is being dealt."""
_WIDEST_GAP = 1.45
"""Times the row's least pitch. Some dealers set the turn a little apart from the flop."""
_FLOP = 3


class BoardArea:
    def __init__(self) -> None:
        self._view = View(0, CommonArea.BOARD, 0, ())
        self._first_look = 0
        self._places: dict[Card, Resting] = {}
        """Where each card has been seen in this hand."""
        self._known_since: dict[Card, int] = {}

    def see(self, view: View, hand: Hand) -> None:
        if not self._view.look:
            self._first_look = view.look
        self._view = view
        self._places |= {each.card: each for each in view.cards if not view.is_leftover(each)}
        self._known_since = {card: self._known_since.get(card, view.look) for card in hand.board_cards}

    def read(self, hand: Hand, withdrawn: Collection[Card], agrees: ShoeAgrees) -> Board | Prompt | None:
        """The next street if it is certain, a question if it is not, or nothing."""
        if not self._view.cards:
            return None
        found = [self._read(hand, to, withdrawn, agrees) for to in _open_boards(hand)]
        return max(found, key=lambda each: (isinstance(each, Board), each is not None))

    def _read(self, hand: Hand, to: int, withdrawn: Collection[Card], agrees: ShoeAgrees) -> Board | Prompt | None:
        view, out = self._view, len(hand.boards[to])
        unknown = self._unknown(hand) if view.exclusive else _next_in_row(view, hand, to)
        fresh = [each for each in unknown if not view.is_leftover(each)]
        # A card that continues a row is in no earlier card's place.
        disputed = self._disputed(fresh, hand) if view.exclusive else {}
        new = [each for each in fresh if each not in disputed.values()]
        sure = [each for each in new if each.sure]
        # Beside a whole board, anything doubtful cannot be a board card.
        new = sure if len(sure) == hand.game.board_size > 0 else new
        if len(new) in _counts(hand, to) and not any(each.covered for each in new):
            return self._enter_or_ask(hand, to, new, withdrawn, agrees)
        for cards in (new, sure, [each for each in unknown if each not in disputed.values()]):
            if question := self._ask_despite_clutter(hand, to, cards):
                return question
        if misread := {card: each for card, each in disputed.items() if each.sure}:
            return _note(f"The camera reads {describe(list(misread.values()))} where the board has {labels(misread)}.")
        if out < hand.board_due and out + len(new) > hand.game.board_size:
            return _note("The camera sees too many cards in the board area.", wants_cards=True)
        return None

    def _ask_despite_clutter(self, hand: Hand, to: int, cards: Sequence[Resting]) -> Prompt | None:
        """Cards that would make a street, but for leftovers among them or unclear cards beside them."""
        visible = [each for each in cards if not each.covered]
        if len(visible) not in _counts(hand, to):
            return None
        leftovers = sum(map(self._view.is_leftover, visible))
        # The last hand's board is not asked about until this one's is overdue.
        if len(hand.boards[to]) >= hand.board_due and leftovers in (0, len(visible)):
            return None
        why = (
            "Cards from before this hand are still out." if leftovers else "The camera cannot make out the whole board."
        )
        return self._ask(hand, to, visible, why)

    def _enter_or_ask(
        self, hand: Hand, to: int, new: list[Resting], withdrawn: Collection[Card], agrees: ShoeAgrees
    ) -> Board | Prompt | None:
        cards, known, ask = cards_of(new), hand.board_cards, partial(self._ask, hand, to, new)
        sure = all(each.sure for each in new)
        if sure and (why := why_not_new(hand, cards)):
            return _note(f"Camera: {why}", wants_cards=True)
        if self._could_be_hands(hand, to, new):
            return ask("These could be a tabled hand.")
        if any(card in withdrawn for card in cards):
            return ask("The camera still sees cards that were taken back.")
        if any(card in self._places for card in known) and not any(each.card in known for each in self._view.cards):
            return ask("The earlier board has gone.")
        if hand.game.is_stud:
            return ask("")
        opinion = agrees(hand.boards[to] + cards, to)
        if opinion is False:
            return ask("The shoe and the camera disagree.")
        if sure or (opinion and not why_not_new(hand, cards)):
            return self._entry(to, new, cards)
        return ask("The camera is not sure.")

    def _could_be_hands(self, hand: Hand, to: int, new: Sequence[Resting]) -> bool:
        """One hand that is being laid out in a row, or two that have been laid side by side."""
        if self._view.exclusive or hand.boards[to] or not hand.at_showdown:
            return False
        is_untabled = not all(hand.players[seat].shown for seat in hand.live)
        size = hand.game.hand_size
        return is_untabled and (len(new) <= size or (len(new) == 2 * size and self._were_dealt(new)))

    def _ask(self, hand: Hand, to: int, cards: Sequence[Resting], why: str) -> Prompt:
        street = _street_name(hand, to, len(cards))
        sure = all(each.sure for each in cards)
        question = f"Is this the {street}?" if sure else f"What is the {street}?"
        if not sure and len(cards) > 1:
            question += f" It reads {describe(cards)}"
        offered = answers(hand, cards, partial(self._entry, to, cards))
        return Prompt(f"{why} {question}".strip(), offered, wants_cards=True, topic=TOPIC)

    def _entry(self, to: int, seen: Sequence[Resting], cards: Cards) -> Board:
        return Board(cards, closes_round=self._were_dealt(seen), to=to)

    def _were_dealt(self, cards: Sequence[Resting]) -> bool:
        """Whether the area was seen without these cards earlier in the hand."""
        return all(each.arrived > self._first_look for each in cards)

    def _unknown(self, hand: Hand) -> list[Resting]:
        """The cards that the hand does not know of, and any second copy of one that it does, in order."""
        view, unmatched, unknown = self._view, set(hand.board_cards), []
        for each in sorted(view.cards, key=lambda each: (view.is_leftover(each), each.covered, each.arrived)):
            if each.card not in unmatched:
                unknown.append(each)
            unmatched.discard(each.card)
        return sorted(unknown, key=lambda each: each.centre)

    def _disputed(self, fresh: Sequence[Resting], hand: Hand) -> dict[Card, Resting]:
        """Board cards for which the camera sees some other card. The dealer's entry wins, and that card is not new."""
        in_view = cards_of([each for each in self._view.cards if not each.covered])
        absent = [card for card in hand.board_cards if card not in in_view]
        left = sorted(fresh, key=lambda each: each.arrived)
        disputed = {}
        for card in sorted(absent, key=lambda card: card not in self._places):
            if candidates := [each for each in left if self._could_be(each, card)]:
                disputed[card] = candidates[0]
                left.remove(candidates[0])
        return disputed

    def _could_be(self, seen: Resting, card: Card) -> bool:
        if card in self._places:
            return is_same_place(self._places[card], seen)
        return seen.arrived < self._known_since.get(card, self._view.look) + LATEST_MISREADING


def _open_boards(hand: Hand) -> Sequence[int]:
    """The places of the boards to look at. Runs are dealt one after another, and a bomb pot's boards side by side."""
    if hand.terms.boards > 1:
        return sorted(range(len(hand.boards)), key=lambda to: len(hand.boards[to]))
    return [hand.next_board or 0]


def _counts(hand: Hand, to: int) -> list[int]:
    """How many new cards may come at once: the next street, or as many as the betting has already reached."""
    game, out = hand.game, len(hand.boards[to])
    if game.is_stud:
        return [1] if not out and hand.stage >= len(game.streets) - 1 else []
    later = sorted({game.board_by(street) for street in range(len(game.streets)) if game.board_by(street) > out})
    return [total - out for total in later if total == later[0] or total <= hand.board_due]


def _street_name(hand: Hand, to: int, count: int) -> str:
    game, out = hand.game, len(hand.boards[to])
    if game.is_stud:
        return "community card"
    dealt = [street.name for n, street in enumerate(game.streets) if out < game.board_by(n) <= out + count]
    name = dealt[0] if len(dealt) == 1 else "rest of the board" if out else "board"
    return f"{name} of board {to + 1}" if len(hand.boards) > 1 else name


def _next_in_row(view: View, hand: Hand, to: int) -> list[Resting]:
    """The new cards in the row of board `to`, as dealt, where the camera sees more than one board's own area."""
    rows = find_rows([each for each in view.cards if not each.covered or each.card in hand.board_cards], _OUT_OF_LINE)
    own = hand.boards[to][hand.common_cards if to else 0 :]
    if own:
        row = known_first(max(rows, key=lambda row: sum(each.card in own for each in row), default=[]), own)
        # After the flop, the row goes on only from the last card dealt.
        ends = own if len(own) == _FLOP else own[-1:]
        is_in_place = len(row) > len(own) and row[len(own) - 1].card in ends
        is_in_place &= not any(each.card in own for each in row[len(own) :])
        return _evenly_spaced(row)[len(own) :] if is_in_place else []
    rows = [row for row in rows if not any(each.card in hand.public_cards for each in row)]
    if to and hand.common_cards:
        return _next_run(rows, view, hand, to)
    rows = [row for row in rows if len(row) >= _FLOP and _evenly_spaced(row) == row]
    return max(rows, key=lambda row: (not view.is_leftover(row[0]), len(row), -row[0].arrived), default=[])


def _evenly_spaced(row: list[Resting]) -> list[Resting]:
    """As far as the first gap."""
    most = _WIDEST_GAP * min(pitches(row), default=WIDEST_PITCH)
    return row[:1] + [card for _, card in takewhile(lambda pair: distance(*pair) < most, pairwise(row))]


def _next_run(rows: Sequence[list[Resting]], view: View, hand: Hand, to: int) -> list[Resting]:
    """A further run begins squarely above or below the first card of an earlier one, and after it."""
    firsts = {card for board in hand.boards[:to] for card in board[hand.common_cards :][:1]}
    for first in (each for each in view.cards if each.card in firsts):
        for row in (*rows, *(each[::-1] for each in rows)):
            across, along = offset(first, row[0])
            if abs(across) < _OUT_OF_LINE and abs(along) < 1.6 * LENGTH and row[0].arrived >= first.arrived:
                return _evenly_spaced(row)
    return []
