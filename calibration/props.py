"""Everything on a table that is not a card's face: surfaces, backs, chips and clutter."""

import cv2
import numpy as np

from calibration.drawing import Colour, Dice, Picture, plain, sized, stamp, turn
from calibration.glyphs import pip_mask
from calibration.materials import LETTERS, Materials
from dealerassist.poker.cards import Suit

_SURFACES = [(60, 110, 30), (40, 70, 20), (130, 70, 25), (35, 30, 140), (25, 25, 25), (60, 100, 150), (160, 200, 225)]
_SURFACES += [(30, 45, 80), (150, 150, 150), (225, 225, 225)]
COURT_INKS = [(35, 30, 200), (30, 25, 25), (40, 190, 235), (140, 60, 30), (245, 245, 245)]


def surface(dice: Dice, materials: Materials, side: int) -> Picture:
    """Felt, wood, carpet or a mess."""
    colour = dice.near(dice.choice(_SURFACES), 15) if dice.chance(0.75) else dice.colour()
    grain = dice.clouds(side, side, 5, 5) * dice.uniform(0, 0.1)
    for _ in range(dice.randint(1, 3)):
        across = round(dice.scale(10, side / 1.5))
        down = across if dice.chance(0.55) else dice.randint(3, 16)
        grain += dice.clouds(side, side, across, down) * dice.scale(0.015, 0.25)
    picture: Picture = np.clip((1 + grain[..., None]) * np.array(colour, np.float32), 0, 255).astype(np.uint8)
    if dice.chance(0.35):
        scribble(dice, picture, [dice.near(colour, dice.choice([25, 90])) for _ in range(4)], dice.randint(5, 150), 60)
    if dice.chance(0.12):
        picture = cv2.addWeighted(picture, 0.4, _tiled(dice, materials, side, side, colour, dice.colour()), 0.6, 0)
    if dice.chance(0.07):
        picture = cv2.resize(court(dice, materials), (side, side))
    if dice.chance(0.4):
        ink = dice.choice([(20, 20, 20), (235, 235, 235), (60, 200, 230), dice.colour()])
        for _ in range(dice.randint(1, 9)):
            lettering(dice, materials, picture, ink, dice.scale(8, 50))
    return picture


def lettering(dice: Dice, materials: Materials, picture: Picture, ink: Colour, height: float) -> None:
    """A line of letters, or of pips, somewhere on the picture."""
    font = dice.choice(materials.fonts)
    x, y = dice.uniform(0, picture.shape[1] * 0.7), dice.uniform(0, len(picture))
    pips = dice.chance(0.2)
    for _ in range(dice.randint(1, 12)):
        mask = pip_mask(dice, materials, dice.choice(list(Suit))) if pips else font[dice.choice(LETTERS)]
        width = height * mask.shape[1] / len(mask)
        stamp(picture, sized(mask, width, height), ink, (x + width / 2, y))
        x += width + height * 0.2


def scribble(dice: Dice, picture: Picture, inks: list[Colour], count: int, reach: float) -> None:
    """Lines, arcs, spots and patches."""
    for _ in range(count):
        x, y = dice.randrange(picture.shape[1]), dice.randrange(len(picture))
        ink, size, pen = dice.choice(inks), dice.scale(reach / 12, reach), dice.choice([1, 1, 2, 3, 5])
        if dice.chance(0.45):
            axes = round(size / 2), round(size / dice.uniform(2, 5))
            sweep = dice.choice([120, 220, 360, 360])
            cv2.ellipse(picture, (x, y), axes, dice.uniform(0, 360), 0, sweep, ink, dice.choice([pen, -1]), cv2.LINE_AA)
            continue
        points = np.array([(dice.gauss(x, size / 2), dice.gauss(y, size / 2)) for _ in range(4)], np.int32)
        if dice.chance(0.3):
            cv2.fillPoly(picture, [points], ink, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [points[: dice.randint(2, 4)]], False, ink, pen, cv2.LINE_AA)


def court(dice: Dice, materials: Materials) -> Picture:
    """A court figure, recoloured and drawn over so that one deck stands for many."""
    figure = dice.choice(materials.courts)
    figure = cv2.flip(figure, 1) if dice.chance(0.5) else figure.copy()
    if dice.chance(0.3):
        figure = np.ascontiguousarray(figure[..., dice.sample(range(3), 3)])
    if dice.chance(0.6):
        figure = cv2.erode(figure, np.ones((2, 2), np.uint8))
    if dice.chance(0.5):
        # Most makers outline in black where this artist used blue.
        figure[..., 0] = np.minimum(figure[..., 0], figure[..., 1])
    if dice.chance(0.6):
        scribble(dice, figure[60:-60], list(COURT_INKS), dice.randint(10, 50), 50)
    return figure


def back(dice: Dice, materials: Materials, width: int, height: int) -> Picture:
    ink = dice.near(dice.choice([(40, 30, 180), (140, 60, 30), (30, 30, 30), dice.colour()]), 15)
    paper = dice.near((240, 240, 240), 5)
    picture = _tiled(dice, materials, width, height, *dice.sample([ink, paper], 2))
    if dice.chance(0.5):
        scribble(dice, picture, [ink, paper], 60, width / 3)
        picture[:, width - width // 2 :] = picture[:, : width // 2][:, ::-1]
    if dice.chance(0.8):
        cv2.rectangle(picture, (0, 0), (width, height), paper, round(width * dice.uniform(0.07, 0.16)))
    return picture


def chip(dice: Dice, materials: Materials, side: int) -> tuple[Picture, Picture]:
    """A chip and its outline."""
    body, spots = dice.sample([(235, 235, 235), (25, 25, 25), (40, 30, 190), dice.colour(), (240, 240, 240)], 2)
    picture, middle = plain(side, side, body), (side // 2, side // 2)
    count = dice.choice([4, 6, 8])
    for place in range(count):
        if dice.chance(0.3):
            x, y = turn(place * 2 * np.pi / count) @ (side * 0.39, 0) + middle
            stamp(picture, sized(pip_mask(dice, materials, Suit(place % 4)), side / 7, side / 7), spots, (x, y))
        else:
            cv2.ellipse(picture, middle, middle, place * 360 / count, -9, 9, spots, side // 6)
    cv2.circle(picture, middle, round(side * 0.29), spots, dice.choice([1, 2, -1]), cv2.LINE_AA)
    font, value = dice.choice(materials.fonts), dice.choice(["1", "5", "10", "25", "50", "100", "500", "$5", "5K"])
    number = np.hstack([sized(np.pad(font[digit], 3), 20, 32) for digit in value])
    stamp(picture, sized(number, side * 0.15 * len(value), side * 0.26), dice.choice([body, (20, 20, 20)]), middle)
    return picture, cv2.circle(np.zeros((side, side), np.uint8), middle, side // 2 - 1, 255, -1, cv2.LINE_AA)


def _tiled(dice: Dice, materials: Materials, width: int, height: int, ground: Colour, ink: Colour) -> Picture:
    side = round(dice.scale(5, 40))
    tile = plain(side, side, ground)
    if dice.chance(0.25):
        pip = pip_mask(dice, materials, dice.choice(list(Suit)))
        stamp(tile, sized(pip, side * 0.7, side * 0.8), ink, (side / 2, side / 2))
    else:
        scribble(dice, tile, [ink], dice.randint(2, 5), side)
        tile = np.hstack([tile, tile[:, ::-1]])
        tile = np.vstack([tile, tile[::-1]])
    return np.tile(tile, (height // side + 1, width // side + 1, 1))[:height, :width].copy()
