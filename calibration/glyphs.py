"""Ranks and pips, each drawn afresh, so that the networks learn the idea of a queen and not one maker's."""

import re
from functools import cache

import cv2
import numpy as np

from calibration.drawing import Dice, Picture, sized, trimmed
from calibration.materials import Materials
from dealerassist.poker.cards import Suit

# Card makers letter with an even pen, in shapes that few fonts have. These are SVG paths in a 10 by 10 box,
# with optional serifs after each "|".
_OVAL = "M5 0 Q10 0 10 5 Q10 10 5 10 Q0 10 0 5 Q0 0 5 0"
_TRACK = "M5 0 Q10 0 10 2.5 L10 7.5 Q10 10 5 10 Q0 10 0 7.5 L0 2.5 Q0 0 5 0"
_TAILS = (
    "M5 6.5 L11 11",
    "M4 7 Q7 7 8 9 Q9 11 12 10.5",
    "M-1.5 7.5 Q5 5 7.5 8.5 Q9 11 12 10",
    "M0 7 Q6 6 7 9 Q8 11.5 11 10.5",
    "M-2 6.5 L3 6.5 Q6 6.5 8 9 L12 10",
    "M5 10 Q6 12 11 11.5",
    "M2 9 Q4 5.5 6 8 Q8 12 11.5 10",
    "M6 7.5 L12 10",
    "M-2 8 Q2 6 5 7.5 Q9 9.5 12.5 8",
)
_SIXES = [
    "M9 1.3 Q8 0 5 0 Q0 0 0 5 L0 7 Q0 10 5 10 Q10 10 10 7 Q10 4 5 4 Q0 4 0 7",
    "M8 0 Q0 0.5 0 7 Q0 10 5 10 Q10 10 10 6.8 Q10 3.8 5 3.8 Q1.5 3.8 0.3 5.5",
    "M9.7 2 Q9.7 0 5 0 Q0 0 0 2.5 L0 7.5 Q0 10 5 10 Q10 10 10 7.5 L10 6.5 Q10 4 5 4 Q0 4 0 6",
    "M7 0 L1 5.2 M0 7 Q0 10 5 10 Q10 10 10 7 Q10 4 5 4 Q0 4 0 7",
]
_STROKES = {
    "A": [
        "M0 10 L5 0 L10 10 M1.6 7 L8.4 7 | M-1.7 10 L2.4 10 M7.6 10 L11.7 10",
        "M0 10 L4.3 0 L5.7 0 L10 10 M1.6 6.6 L8.4 6.6 | M-1.7 10 L2.4 10 M7.6 10 L11.7 10 | M2 0 L5 0",
    ],
    "2": [
        "M0.3 2.6 Q0.3 0 5 0 Q10 0 10 2.7 Q10 4.5 5 6 Q0 7.5 0 10 L10 10 | M10 10 L10 8",
        "M0.3 2.4 Q0.3 0 5 0 Q9.7 0 9.7 2.5 Q9.7 3.8 7.5 5.2 L0 10 L10 10 | M10 10 L10 8",
        "M2 3.3 Q0 3.3 0.3 2 Q1 0 5 0 Q10 0 10 2.7 Q10 5 0 10 Q3 8.5 6 9.7 Q10 10.5 10 8",
    ],
    "3": [
        "M0.5 0 L9.5 0 L4 4 Q10 3.7 10 7 Q10 10 5 10 Q0.5 10 0 8 | M0.5 0 L0.5 1.8",
        "M0.5 0 L9.5 0 L4 4 L6 4 Q10 4 10 6 L10 8 Q10 10 5 10 Q0 10 0 8 | M0.5 0 L0.5 1.8",
        "M0.5 2 Q0.5 0 5 0 Q9.5 0 9.5 2.4 Q9.5 4.7 4 4.7 Q10 4.7 10 7.3 Q10 10 5 10 Q0 10 0 7.8",
    ],
    "4": [
        "M7.5 10 L7.5 0 L0 7 L10 7 | M5 10 L10 10",
        "M7.3 10 L7.3 0 L0 6.5 L10.5 6.5 | M4.5 10 L10 10",
    ],
    "5": [
        "M9.3 0 L1 0 L0.5 4.7 Q2 3.6 5 3.6 Q10 3.6 10 6.8 Q10 10 5 10 Q0.5 10 0 8 | M9.3 0 L9.3 1.2",
        "M9.5 0 L0.3 0 L0.3 4.5 Q2 3.6 5 3.6 Q10 3.6 10 6 L10 7.7 Q10 10 5 10 Q0 10 0 7.8",
    ],
    "6": _SIXES,
    "7": [
        "M0 0 L10 0 L3.5 10 | M0 0 L0 2 | M1.5 10 L6 10",
        "M0 0 L10 0 Q4 5 4 10 | M0 0 L0 2",
    ],
    "8": [
        "M5 4.6 Q0.7 4.6 0.7 2.3 Q0.7 0 5 0 Q9.3 0 9.3 2.3 Q9.3 4.6 5 4.6"
        " Q0 4.6 0 7.3 Q0 10 5 10 Q10 10 10 7.3 Q10 4.6 5 4.6",
        "M5 4.6 Q0.7 3.6 0.7 2 Q0.7 0 5 0 Q9.3 0 9.3 2 Q9.3 3.6 5 4.6"
        " Q0 5.8 0 7.6 Q0 10 5 10 Q10 10 10 7.6 Q10 5.8 5 4.6",
    ],
    "1": ["M5 0 L5 10", "M5 0 L5 10", "M5 0 L5 10 | M5 0 L2.5 1.5 | M3 10 L7 10"],
    "0": [_OVAL, _TRACK],
    "J": [
        "M8 0 L8 7.5 Q8 10 4 10 Q0 10 0 7.5 L0 6.7 | M5 0 L11 0",
        "M7 0 L7 7.5 Q7 10 3.5 10 Q0.3 10 0 8 | M3 0 L10.5 0",
    ],
    "Q": [f"{bowl} {tail}" for bowl in (_OVAL, _TRACK) for tail in _TAILS],
    "K": [
        f"M1 0 L1 10 {arms} | M-1 0 L3.3 0 M-1 10 L3.3 10 M6.5 0 L11 0 M6.7 10 L11.3 10"
        for arms in ("M9 0 L1 6.3 M4 4 L9.3 10", "M9 0 L1.5 5 L9.3 10")
    ],
}
_STEP = np.linspace(0, 1, 9)[1:, None]
_HEIGHT = 64


def rank_mask(dice: Dice, materials: Materials, face: str) -> Picture:
    """The rank as it might be printed, such as "Q" or "10"."""
    if dice.chance(0.5):
        font = dice.choice(materials.fonts)
        letters = [sized(font[letter], font[letter].shape[1], _HEIGHT) for letter in face]
        if face == "10" and dice.chance(0.4):
            letters[0] = sized(font["I"], font["I"].shape[1], _HEIGHT)
    else:
        pen, squareness = dice.randint(4, 11), dice.scale(0.65, 1.5)
        letters = [_penned(dice, letter, pen, squareness) for letter in face]
    if len(letters) == 2:
        letters.insert(1, np.zeros((_HEIGHT, dice.randint(3, 12)), np.uint8))
    mask = np.pad(np.hstack(letters), 6)
    if dice.chance(0.25):
        mask = cv2.dilate(mask, np.ones((dice.randint(1, 4), dice.randint(1, 4)), np.uint8))
    return trimmed(_bent(dice, mask, 1.3))


def pip_mask(dice: Dice, materials: Materials, suit: Suit) -> Picture:
    if dice.chance(0.25):
        return dice.choice(materials.pips[suit])
    half = np.zeros((90, 45), np.uint8)

    def fill(path: str, roundness: float = 0.75) -> None:
        outline = _flattened(path, roundness)[0] * 8 + (0, 4)
        cv2.fillPoly(half, [np.round(outline * 8).astype(np.int32)], 255, cv2.LINE_AA, 3)

    between = dice.uniform
    if suit is Suit.DIAMONDS:
        waist = between(0, 0.65)
        fill(f"M0 0 Q{2.5 - waist} {2.5 + waist} 5 5 Q{2.5 - waist} {7.5 - waist} 0 10")
    elif suit is Suit.HEARTS:
        cleft, widest, side = between(1.6, 3.2), between(2.3, 3.3), between(2.2, 3.1)
        fill(f"M0 {cleft} Q0.5 0 2.5 0 Q5 0 5 {widest} Q5 4.5 {side} 6.8 Q{between(0.6, 1.3)} 8.5 0 10")
    elif suit is Suit.SPADES:
        base, side = between(7.6, 8.8), between(2.2, 3.1)
        fill(f"M0 0 Q{between(0.7, 1.3)} 1.4 {side} 2.8 Q5 4.6 5 6.1 Q5 {base} 2.7 {base} Q0.6 {base} 0 {base - 2}")
    else:
        radius, level = between(1.95, 2.5), between(5.5, 6.3)
        for x, y in ((0, radius), (5 - radius, level)):
            cv2.circle(half, (round(x * 64), round((y * 8 + 4) * 8)), round(radius * 64), 255, -1, cv2.LINE_AA, 3)
        core = between(0.3, 1.1)
        fill(f"M0 3 L{core} 3 L{core} {level - core} L3 {level - core} L3 {level + 0.4} L0 {level + 0.4}")
    if suit in (Suit.SPADES, Suit.CLUBS):
        stem = between(0.15, 0.5)
        fill(f"M0 5 L{stem} 5 Q{stem} {between(8, 10)} {between(0.9, 2.3)} 10 L0 10")
    return trimmed(np.hstack([half[:, :0:-1], half]))


def _penned(dice: Dice, letter: str, pen: int, squareness: float) -> Picture:
    body, *serifs = dice.choice(_STROKES["6" if letter == "9" else letter]).split("|")
    path = body + "".join(serif for serif in serifs if dice.chance(0.7))
    stretch = np.array([dice.uniform(3.2, 4.8), 6.4])
    lines = [np.round((line * stretch + 22) * 8).astype(np.int32) for line in _flattened(path, squareness)]
    mask = np.zeros((114, 100), np.uint8)
    # A square nib leaves the blunt ends of slab serifs.
    nib = dice.choice([0, pen // 2, pen - 2])
    cv2.polylines(mask, lines, False, 255, pen - nib, cv2.LINE_AA, 3)
    mask = trimmed(cv2.dilate(mask, np.ones((nib + 1, nib + 1), np.uint8)))
    return sized(mask[::-1, ::-1] if letter == "9" else mask, mask.shape[1] * _HEIGHT / len(mask), _HEIGHT)


def _flattened(path: str, weight: float) -> list[Picture]:
    """The polylines of a path whose curves are conics: a weight of 0.71 draws ellipses, and more draws squarer."""
    lines: list[list[Picture]] = []
    before, control, after = (1 - _STEP) ** 2, 2 * weight * _STEP * (1 - _STEP), _STEP**2
    for command, numbers in re.findall(r"([MLQ])([^MLQ]+)", path):
        points = np.array(numbers.split(), float).reshape(-1, 2)
        if command == "M":
            lines.append([])
        elif command == "Q":
            points = (before * lines[-1][-1][-1] + control * points[0] + after * points[1]) / (before + control + after)
        lines[-1].append(points)
    return [np.vstack(line) for line in lines]


def _bent(dice: Dice, mask: Picture, pixels: float) -> Picture:
    height, width = mask.shape
    shift = cv2.resize(dice.noise(4, 3, 2) * pixels, (width, height), interpolation=cv2.INTER_CUBIC)
    across, down = cv2.split(_grid(width, height) + shift)
    return cv2.remap(mask, across, down, cv2.INTER_LINEAR)


@cache
def _grid(width: int, height: int) -> Picture:
    return np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
