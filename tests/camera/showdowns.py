"""Drawn showdowns, laid out and photographed in many ways."""

import math
import random

import numpy as np

from dealerassist.camera.frames import placing, project
from dealerassist.camera.recogniser import Corner, Reading, Sighting
from dealerassist.camera.simulated import Laid, draw_card, draw_face, draw_table, viewpoint
from dealerassist.poker.cards import DECK, parse_cards

WIDTH, LENGTH = 63.5, 88.9
SEATS = (-250, 190), (250, -190), (250, 190), (-250, -190), (0, 200), (0, -200)


def reading(*rows):
    """Each row is (cards, x, y, pitch) in millimetres. `Ks/Kc` is unsure, and `(Ks)` is partly covered."""
    sightings = []
    for text, x, y, pitch in rows:
        for place, word in enumerate(text.split()):
            if word != "-":
                choices, centre = parse_cards(word.strip("()").replace("/", " ")), (x + place * pitch, y)
                sure, corners, axes = len(choices) == 1, (Corner(centre, (0, -1), 9, 9),), ((WIDTH, 0), (0, LENGTH))
                sightings.append(
                    Sighting(choices[0], sure, 0.5 + sure / 2, choices, centre, corners, axes, "(" not in word)
                )
    return Reading(tuple(sightings))


def seen(boards, *hands):
    """Boards one under another, parted by `|`, and fanned hands at the seats."""
    rows = [(board, -144, 100 * line, 72) for line, board in enumerate(boards.split("|"))]
    return reading(*rows, *((hand, 2 * x, 2 * y, 20) for hand, (x, y) in zip(hands, SEATS, strict=False)))


def photograph(board, *hands):
    """A tidy table from above."""
    laid = _spread(parse_cards(board), placing(0, 0), 72)
    for hand, seat in zip(hands, SEATS, strict=False):
        laid += _spread(parse_cards(hand), placing(*seat), 21)
    return _drawn(laid, (1280, 720), viewpoint((1280, 720), span=950))


def random_showdown(seed, elevation, hand_size=2):
    """A frame, its board and its hands. The table is turned any way, and no card lies quite straight."""
    chance = random.Random(seed)
    deck, count = iter(chance.sample(DECK, len(DECK))), chance.randint(2, 4)
    board, hands = [next(deck) for _ in range(5)], [[next(deck) for _ in range(hand_size)] for _ in range(count)]
    laid = _spread(board, placing(0, 0), chance.uniform(66, 84), chance=chance)
    first = chance.uniform(0, math.tau)
    for number, hand in enumerate(hands):
        bearing = first + math.tau * (number + chance.uniform(-0.1, 0.1)) / count
        place = placing(350 * math.cos(bearing), 215 * math.sin(bearing), chance.uniform(0, math.tau))
        is_fan = hand_size > 2 or chance.random() < 0.6
        pitch, turn = (
            (chance.uniform(19, 30), chance.uniform(0, 0.3 / hand_size)) if is_fan else (chance.uniform(66, 80), 0)
        )
        laid += _spread(hand, place, pitch, turn, chance)
    size = 1920, 1440
    view = viewpoint(size, elevation, 1250) @ placing(0, 0, chance.uniform(0, math.tau))
    noise = np.random.default_rng(seed).integers(-4, 5, (size[1], size[0], 3), np.int16)
    return np.clip(_drawn(laid, size, view) + noise, 0, 255).astype(np.uint8), board, hands


def _spread(cards, place, pitch, turn=0.0, chance=None):
    laid, angle = [], math.atan2(place[1, 0], place[0, 0])
    for number, card in enumerate(cards):
        step = number - (len(cards) - 1) / 2
        x, y, skew = (chance.gauss(0, spread) if chance else 0 for spread in (1, 3, 0.03))
        laid.append(Laid(draw_face(card), *project(place, (step * pitch + x, y)), angle + step * turn + skew))
    return laid


def _drawn(laid, size, view):
    frame = draw_table(size, view)
    for card in laid:
        draw_card(frame, view, card)
    return frame
