"""Sorts the cards in one picture into boards and hands, by how they lie."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

from dealerassist.camera.recogniser import Sighting
from dealerassist.camera.rows import LENGTH, WIDEST_PITCH, are_in_line, distance, find_rows, known_first, pitches
from dealerassist.poker.cards import Cards

BOARD_SIZE, FLOP_SIZE = 5, 3
MOST_CARDS = 80
"""More than a deck holds, with room for false finds."""

# In card widths.
_LOOSEST_HAND = 2.4
_CLEARLY_APART = 1.45
_NEXT_RUN = 1.6 * LENGTH
_OUT_OF_LINE = 0.85
"""A dealer pushes up the board cards that play, by as much as half their length."""
# Ratios of distances.
_A_GAP = 1.2
_MARGIN = 1.3
_UNEVEN = 1.3

Group = tuple[Sighting, ...]


class Expected(NamedTuple):
    """What the hand being played says about the picture. By default, nothing but that it has one board."""

    hand_sizes: tuple[int, ...] = (2, 4, 5)
    boards: tuple[Cards, ...] = ((),)
    """The cards known so far of each board."""
    common: int = 0
    """How many of them every board shares."""


class Grouping(NamedTuple):
    boards: tuple[Group, ...]
    """One for each that was expected, empty if it was not found. Only the first holds the cards that all share."""
    hands: tuple[Group, ...]
    clear: bool
    """If not, this is only the likeliest grouping."""
    left_out: bool
    """Some cards were read where no card lay wholly in view."""

    @property
    def sure(self) -> bool:
        return self.clear and all(card.sure for group in (*self.boards, *self.hands) for card in group)


def group(cards: Sequence[Sighting], expected: Expected) -> Grouping:
    """A doubtful find is kept where it fills a place, and is taken for a smudge where the rest is clear without it."""
    cards = sorted(cards, key=lambda card: -card.confidence)[:MOST_CARDS]
    doubtful = [card for card in cards if not card.sure]
    first = _group(cards, expected)
    if not first.clear:
        for left_out in (*([card] for card in doubtful[::-1][:4]), doubtful):
            if left_out and (other := _group([card for card in cards if card not in left_out], expected)).clear:
                return other
    return first


def _group(cards: list[Sighting], expected: Expected) -> Grouping:
    boards, boards_clear = _boards(cards, expected)
    known = {card for board in expected.boards for card in board}
    rest = [card for card in cards if card.card not in known and not any(card in board for board in boards)]
    tabled = _tabled(rest)
    hands, hands_clear = _hands(tabled, expected.hand_sizes)
    return Grouping(boards, hands, boards_clear and hands_clear, any(each.sure for each in rest if each not in tabled))


def _boards(cards: list[Sighting], expected: Expected) -> tuple[tuple[Group, ...], bool]:
    parts = (part for row in find_rows(cards, _OUT_OF_LINE) for part in _split_at_gaps(row))
    rows = [row for row in parts if len(row) >= FLOP_SIZE and any(card.whole for card in row)]
    known = expected.boards[:1] if expected.common else expected.boards
    found = [_row_holding(rows, board) for board in known]
    lacking = [place for place, board in enumerate(known) if not found[place] and len(board) < BOARD_SIZE]
    spare = sorted((row for row in rows if row not in found), key=lambda row: (len(row) != BOARD_SIZE, _height(row)))
    rivals = [row for row in spare if len(row) == BOARD_SIZE] or spare
    for place, row in zip(lacking, spare, strict=False):
        found[place] = row
    clear = (not lacking or len(rivals) == len(lacking)) and all(_is_board(row, cards) for row in found if row)
    boards = [known_first(row[:BOARD_SIZE], board) for row, board in zip(found, known, strict=True)]
    if expected.common:
        boards, runs_clear = _runs(boards[0], cards, expected)
        clear &= runs_clear
    return tuple(map(tuple, boards)), clear


def _split_at_gaps(row: list[Sighting]) -> list[list[Sighting]]:
    """A row that is too long for a board may be a board with a hand beside it, and then there is a gap."""
    steps = pitches(row)
    if len(row) <= BOARD_SIZE or max(steps) < _A_GAP * median(steps):
        return [row]
    gap = steps.index(max(steps)) + 1
    return _split_at_gaps(row[:gap]) + _split_at_gaps(row[gap:])


def _height(row: list[Sighting]) -> float:
    return sum(card.centre[1] for card in row) / len(row)


def _row_holding(rows: list[list[Sighting]], known: Cards) -> list[Sighting]:
    held = [sum(card.card in known for card in row) for row in rows]
    return rows[held.index(max(held))] if any(held) else []


def _is_board(row: list[Sighting], cards: list[Sighting]) -> bool:
    """A short row could be two hands side by side, or a board with a card that was not read."""
    if len(row) >= BOARD_SIZE:
        return len(row) == BOARD_SIZE
    beyond = (card for card in cards if card not in row for end in (row[0], row[-1]) if _continues(end, card))
    return max(pitches(row)) < _UNEVEN * min(pitches(row)) and not any(beyond)


def _continues(end: Sighting, card: Sighting) -> bool:
    return are_in_line(end, card, _OUT_OF_LINE) and distance(end, card) < 2 * WIDEST_PITCH


def _runs(row: list[Sighting], cards: list[Sighting], expected: Expected) -> tuple[list[list[Sighting]], bool]:
    """Each further run lies above or below the cards of the first that it replaces."""
    count = len(expected.boards)
    if len(row) < BOARD_SIZE:
        return [row, *[[]] * (count - 1)], all(len(board) == BOARD_SIZE for board in expected.boards[1:])
    readings = []
    for first in [row] if any(card.card in expected.boards[0] for card in row) else [row, row[::-1]]:
        runs, free = [first[expected.common :]], [card for card in cards if card not in row]
        for _ in range(count - 1):
            runs.append(_beside(runs, free))
        readings.append([first, *runs[1:]])
    whole = [boards for boards in readings if all(len(run) == BOARD_SIZE - expected.common for run in boards[1:])]
    return (whole or readings)[0], len(whole) == 1


def _beside(runs: list[list[Sighting]], free: list[Sighting]) -> list[Sighting]:
    """Takes from `free` the card that is nearest to each column of `runs`."""
    taken = []
    for column in zip(*runs, strict=False):
        reach = {card: min(distance(card, other) for other in column) for card in free}
        if reach and reach[nearest := min(reach, key=reach.__getitem__)] < _NEXT_RUN:
            free.remove(nearest)
            taken.append(nearest)
    return taken


def _tabled(cards: list[Sighting]) -> list[Sighting]:
    """A tabled hand has a card on top that is wholly in view. A corner lifted for a last look has none."""
    clusters = _clusters(cards, len(cards))
    return [card for cluster in clusters if any(each.whole for each in cluster) for card in cluster]


def _hands(cards: list[Sighting], sizes: tuple[int, ...]) -> tuple[tuple[Group, ...], bool]:
    options = [_clusters(cards, size) for size in sizes]
    fitting = [
        hands
        for hands, size in zip(options, sizes, strict=True)
        if all(len(hand) == size and _stands_apart(hand, cards) for hand in hands)
    ]
    # Two hands of two may also pass for one of four.
    clear = len(fitting) == 1 or (
        len(fitting) > 1 and all(_gap_around(hand, cards) > _CLEARLY_APART for hand in fitting[0])
    )
    hands = (tuple(sorted(hand, key=lambda card: card.centre)) for hand in (fitting or options)[0])
    return tuple(sorted(hands, key=lambda hand: hand[0].centre)), clear


def _clusters(cards: list[Sighting], most: int) -> list[list[Sighting]]:
    """Join the nearest cards first, into clusters of `most` cards or fewer."""
    clusters = [[card] for card in cards]
    for one, other in sorted(combinations(cards, 2), key=lambda pair: distance(*pair)):
        if distance(one, other) > _LOOSEST_HAND:
            break
        first, second = (next(cluster for cluster in clusters if card in cluster) for card in (one, other))
        if first is not second and len(first) + len(second) <= most:
            clusters.remove(second)
            first += second
    return clusters


def _stands_apart(hand: list[Sighting], cards: list[Sighting]) -> bool:
    """It lies under no other hand, and further from any than its own cards lie from one another."""
    reached, left, loosest = hand[:1], hand[1:], 0.0
    while left:
        step, nearest = min((distance(one, other), place) for one in reached for place, other in enumerate(left))
        loosest = max(loosest, step)
        reached.append(left.pop(nearest))
    return _gap_around(hand, cards) > max(_MARGIN * loosest, 0.9) and any(card.whole for card in hand)


def _gap_around(hand: list[Sighting], cards: list[Sighting]) -> float:
    return min((distance(one, other) for one in hand for other in cards if other not in hand), default=math.inf)
