"""Synthetic photographs of a patch of table, with the truth about every index in them."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from calibration import faces, props
from calibration.drawing import Dice, Picture, turn
from calibration.materials import Materials
from calibration.optics import photograph
from dealerassist.poker.cards import DECK, Card

SIDE = 448
# These look much the same in a mirror, so a mirrored one is no lesson.
_SYMMETRIC = ("A", "8", "Q", "10")


class Mark(NamedTuple):
    """The truth about one index."""

    card: Card
    pose: Picture
    """As `dealerassist.camera.recogniser.poses` describes."""
    centre: Picture
    """The middle of its card, in the index's own units."""
    legible: float
    """1 for an index in full view, falling to 0 for one half covered or mirrored."""


class Scene(NamedTuple):
    jpeg: bytes
    marks: list[Mark]
    index_size: float
    """Of its deck, across the picture, in pixels."""

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


def scenes(materials: Materials, seed: str, count: int) -> Iterator[Scene]:
    """Laying cards out costs more than photographing them, so each layout is seen twice, and surfaces are reused."""
    dice = Dice(seed)
    for number in range(count):
        if number % 10 == 0:
            surface = props.surface(dice, materials, SIDE)
        if number % 2 == 0:
            tabletop = _Tabletop(dice, materials, surface)
            marks = tabletop.fill()
        yield tabletop.photograph(marks)


class _Laid(NamedTuple):
    card: Card
    face: faces.Face
    placing: Picture
    layer: int


class _Tabletop:
    """Lays things out as seen from above, and then tilts the view."""

    def __init__(self, dice: Dice, materials: Materials, surface: Picture) -> None:
        self.dice, self.materials = dice, materials
        spin = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), dice.uniform(0, 360), dice.uniform(1, 1.6))
        self.picture = cv2.warpAffine(surface, spin, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
        self.layers = np.zeros((SIDE, SIDE), np.uint8)
        self.top = 0
        self.laid: list[_Laid] = []
        self.deck = faces.design(dice)
        # Close-ups teach that a court's embroidery is no index.
        self.close_up = dice.chance(0.05)
        index_size = dice.uniform(40, 70) if self.close_up else dice.uniform(19, 25)
        self.per_mm = index_size / self.deck.index_size
        # Off the camera's axis, perspective leans things sideways.
        self.lean = np.array([[1, dice.gauss(0, dice.choice([0.04, 0.16]))], [0, 1]])

    def fill(self) -> list[Mark]:
        dice = self.dice
        for _ in range(dice.choice([0, 0, 1, 3])):
            chip = props.chip(dice, self.materials, round(39 * self.per_mm))
            self._lay(*chip, self._placing(chip[0], self._anywhere(0), dice.uniform(0, 7), 1))
        for _ in range(dice.choice([0, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4]) // (1 + self.close_up)):
            self._hand()
        for _ in range(dice.choice([0, 0, 0, 1, 2])):
            self._finger()
        return [mark for laid in self.laid for index in laid.face.indices if (mark := self._mark(laid, index))]

    def _anywhere(self, margin: float) -> Picture:
        return np.array([self.dice.uniform(margin, SIDE - margin) for _ in range(2)])

    def _hand(self) -> None:
        """One card, a row, an overlapped pair or a fan."""
        dice, deck = self.dice, self.deck
        centre = self._anywhere(90)
        angle = dice.uniform(0, 2 * np.pi) if dice.chance(0.65) else dice.randrange(4) * np.pi / 2 + dice.gauss(0, 0.1)
        count, step, spread = dice.choice(
            [
                (1, 0.0, 0.0),
                (2, deck.width + dice.uniform(0, 8), 0.0),
                (2, dice.uniform(3, 35), dice.uniform(-0.1, 0.5)),
                (dice.randint(3, 6), deck.column * dice.uniform(0.9, 1.8), dice.uniform(0, 0.1)),
                (dice.randint(3, 6), deck.column * dice.uniform(0.3, 0.8), dice.uniform(0.08, 0.2)),
            ]
        )
        for _ in range(count):
            self._card(centre, angle)
            centre = centre + turn(angle) @ (step * dice.uniform(0.8, 1.2), dice.gauss(0, 1.5)) * self.per_mm
            angle += spread + dice.gauss(0, 0.02)

    def _card(self, centre: Picture, angle: float) -> None:
        dice, deck, card = self.dice, self.deck, self.dice.choice(DECK)
        # Drawn a little finer than it is laid, so that thin strokes survive.
        finer = 1 if self.close_up else 1.3
        per_mm, kind = self.per_mm * finer, dice.random()
        if kind < 0.05:
            size = round(deck.width * per_mm), round(faces.HEIGHT_MM * per_mm)
            face = faces.Face(props.back(dice, self.materials, *size))
        elif kind < 0.08:
            face = faces.joker(dice, self.materials, deck, per_mm)
        else:
            face = faces.face(dice, self.materials, deck, card, per_mm)
        height, width = face.picture.shape[:2]
        outline, rim = _outline(width, height, round(3 * per_mm))
        edge = (dice.triangular(80, 240, 215),) * 3
        cv2.polylines(face.picture, [rim], True, edge, dice.choice([1, 2, 3]), cv2.LINE_AA)
        placing = self._placing(face.picture, centre, angle, 1 / finer)
        if dice.chance(0.025) and card.face not in _SYMMETRIC:
            placing = placing @ [[-1, 0, width - 1], [0, 1, 0], [0, 0, 1]]
        self._lay(face.picture, outline, placing)
        self.laid.append(_Laid(card, face, placing, self.top))

    def _placing(self, picture: Picture, centre: Picture, angle: float, scale: float) -> Picture:
        linear = self.lean @ turn(angle) * scale
        return np.column_stack([linear, centre - linear @ (np.array(picture.shape[1::-1]) - 1) / 2])

    def _lay(self, picture: Picture, outline: Picture, placing: Picture) -> None:
        self.top += 1
        height, width = outline.shape
        reach = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ placing.T
        left, top = np.clip(reach.min(0), 0, SIDE).astype(int)
        right, bottom = np.clip(reach.max(0) + 1, 0, SIDE).astype(int)
        if right == left or bottom == top:
            return
        local, size = placing - [[0, 0, left], [0, 0, top]], (int(right - left), int(bottom - top))
        cover = cv2.warpAffine(outline, local, size)
        thing = cv2.warpAffine(picture, local, size, borderMode=cv2.BORDER_REPLICATE)
        under, share = self.picture[top:bottom, left:right], cover * np.float32(1 / 255)
        under[:] = cv2.blendLinear(thing, under, share, 1 - share)
        self.layers[top:bottom, left:right][cover > 127] = self.top

    def _finger(self) -> None:
        """Or, when thin and dark, a cable."""
        dice = self.dice
        tip = self._anywhere(0)
        ends = [tuple(end.astype(int).tolist()) for end in (tip, tip + turn(dice.uniform(0, 7))[0] * SIDE / 2)]
        tone = dice.uniform(0.35, 1)
        colour, across = dice.near((150 * tone, 175 * tone, 230 * tone), 6), 16.0
        if dice.chance(0.3):
            colour, across = dice.colour(0, 50), dice.uniform(1, 4)
        cv2.line(self.picture, ends[0], ends[1], colour, round(across * self.per_mm) + 1, cv2.LINE_AA)
        cv2.line(self.layers, ends[0], ends[1], 255, round(across * self.per_mm) + 1)

    def photograph(self, marks: list[Mark]) -> Scene:
        dice = self.dice
        squash = dice.uniform(0.31, 0.62) if dice.chance(0.35) else min(dice.uniform(0.62, 1.25), 1)
        index_size = self.deck.index_size * self.per_mm
        least = 0.38 if squash > 0.62 else 0.55
        zoom = 1 if self.close_up else min(dice.uniform(least, 1.1), 1)
        width, height = round(SIDE * zoom), round(SIDE * zoom * squash)
        # A sharp lens on a coarse sensor aliases, as linear resampling does.
        method = cv2.INTER_AREA if dice.chance(0.65) else cv2.INTER_LINEAR
        picture = cv2.resize(self.picture, (width, height), interpolation=method)
        stretch = np.array([[width], [height]]) / SIDE
        shift = (stretch - 1) / 2 * [0, 0, 1]
        marks = [mark._replace(pose=(mark.pose * stretch + shift).astype(np.float32)) for mark in marks]
        detail = min(index_size, 25) * zoom * squash**0.8
        return Scene(photograph(dice, picture, detail), marks, index_size * zoom)

    def _mark(self, laid: _Laid, index: faces.Index) -> Mark | None:
        linear, shift = laid.placing[:, :2], laid.placing[:, 2]

        def showing(points: Picture) -> float:
            placed = np.round(points @ linear.T + shift).astype(int)
            x, y = placed[((placed >= 0) & (placed < SIDE)).all(1)].T
            return float(np.count_nonzero(self.layers[y, x] == laid.layer) / len(points))

        rank, pip = showing(index.rank), showing(index.pip)
        if rank < 0.2:
            return None
        legible = float(np.interp(rank, (0.5, 0.8), (0, 1)) * np.interp(pip, (0.25, 0.55), (0, 1)))
        down = -index.up
        axes = np.column_stack([(down[1], -down[0]), down])
        middle = (np.array(laid.face.picture.shape[1::-1]) - 1) / 2
        pose = np.column_stack([linear @ axes, linear @ index.position + shift])
        if np.linalg.det(linear) < 0:
            pose[:, 0], legible = -pose[:, 0], 0
        return Mark(laid.card, pose, np.linalg.solve(axes, middle - index.position).astype(np.float32), legible)


def _outline(width: int, height: int, radius: int) -> tuple[Picture, Picture]:
    """A card's rounded shape, as a mask and as a polygon."""
    right, bottom = width - 1 - radius, height - 1 - radius
    centres = [(right, bottom), (radius, bottom), (radius, radius), (right, radius)]
    arc = np.array([turn(angle)[:, 0] for angle in np.linspace(0, np.pi / 2, 5)])
    arcs = [arc @ turn(quarter * np.pi / 2).T * radius + centre for quarter, centre in enumerate(centres)]
    rim = np.round(np.vstack(arcs)).astype(np.int32)
    return cv2.fillConvexPoly(np.zeros((height, width), np.uint8), rim, 255), rim
