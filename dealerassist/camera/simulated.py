"""A drawn table for the practice hand, tests and benchmarks. Its frames go through the real camera code."""

import math
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dealerassist.camera.bump import with_landmarks
from dealerassist.camera.calibration import CARD_LENGTH, CARD_WIDTH, Area, Calibration
from dealerassist.camera.camera import Camera
from dealerassist.camera.capture import Still
from dealerassist.camera.frames import Floats, Frame, placing, project
from dealerassist.poker.cards import ACE, Card, Suit

FELT, RAIL, FLOOR = (62, 104, 30), (28, 34, 48), (112, 122, 132)
TABLE_WIDTH, TABLE_LENGTH = 700, 1240
BOARD_PITCH, FAN_PITCH = 72.0, 21.0
BOARD_AREA = Area(0, 0, 440, 150)
# Clockwise from the dealer's left.
_LEFT_SEATS = [(-180, 190), (-420, 150), (-450, 0), (-420, -150), (-180, -190)]
_SEATS = _LEFT_SEATS + [(-x, y) for x, y in reversed(_LEFT_SEATS)]
SEAT_AREAS = {seat: Area(x, y, 230, 140) for seat, (x, y) in enumerate(_SEATS, start=1)}

FACE_SCALE = 4
"""Pixels to the millimetre. A face's other measures are in millimetres from the card's top left corner."""
INDEX_X, RANK_Y, PIP_Y = 6.5, 9.0, 18.0
INDEX_SIZE = PIP_Y - RANK_Y
INDEX_SPAN = math.hypot(CARD_WIDTH - 2 * INDEX_X, CARD_LENGTH - RANK_Y - PIP_Y)
PAPER, RED, BLACK, GOLD = (246, 244, 238), (200, 24, 36), (22, 22, 26), (226, 186, 84)

# The pips of a card's upper half, which the lower half repeats, and those that have no opposite.
_LEFT, _MIDDLE, _RIGHT, _WAIST = 20.5, CARD_WIDTH / 2, CARD_WIDTH - 20.5, CARD_LENGTH / 2
_FOUR = [(_LEFT, 18.0), (_RIGHT, 18.0)]
_SIX, _EIGHT = [*_FOUR, (_LEFT, _WAIST)], [*_FOUR, (_LEFT, 35.5), (_RIGHT, 35.5)]
_PAIRED = {2: [(_MIDDLE, 18.0)], 3: [(_MIDDLE, 18.0)], 4: _FOUR, 5: _FOUR, 6: _SIX, 7: _SIX}
_PAIRED |= {8: [*_SIX, (_MIDDLE, 31.0)], 9: _EIGHT, 10: [*_EIGHT, (_MIDDLE, 27.0)]}
_SINGLE = {3: _WAIST, 5: _WAIST, 7: 31.0, 9: _WAIST, ACE: _WAIST}


class Laid(NamedTuple):
    """A card's picture, and where it lies on the felt."""

    face: Frame
    x: float
    y: float
    angle: float = 0.0


class SimulatedFelt(Still):
    """A table under a camera, on which cards can be laid from any thread."""

    def __init__(self, size: tuple[int, int] = (1920, 1080), elevation: float = 90, span: float = 1200) -> None:
        self.view = viewpoint(size, elevation, span)
        perspective = tuple(self.view.ravel().tolist())
        self._empty = draw_table(size, self.view)
        super().__init__(self._empty, "The practice camera")
        calibration = Calibration(size, perspective, INDEX_SIZE, INDEX_SPAN, BOARD_AREA, SEAT_AREAS)
        self.calibration = with_landmarks(self.frame, calibration)
        self._piles: dict[object, Sequence[Laid]] = {}

    def camera(self) -> Camera:
        """A calibrated camera above this felt, which stores nothing."""
        camera = Camera(None, None)
        camera.watch(self, self.calibration)
        return camera

    def lay_board(self, cards: Sequence[Card]) -> None:
        """The whole board so far."""
        self.lay("board", board_row(cards))

    def table_hand(self, seat: int, cards: Sequence[Card]) -> None:
        self.lay(seat, fan(cards, SEAT_AREAS[seat]))

    def lay(self, pile: object, cards: Sequence[Laid]) -> None:
        """Put down cards anywhere, in place of those last put down as the same `pile`."""
        self._piles[pile] = cards
        frame = self._empty.copy()
        for laid in (laid for pile_cards in self._piles.values() for laid in pile_cards):
            draw_card(frame, self.view, laid)
        self.frame = frame

    def clear(self) -> None:
        self._piles.clear()
        self.frame = self._empty


def viewpoint(size: tuple[int, int], elevation: float = 90, span: float = 1200) -> Floats:
    """From felt to frame, for a camera `elevation` degrees above the felt that sees `span` mm along the board."""
    width, height = size
    focal = 0.9 * width
    lens = placing(width / 2, height / 2, scale=focal)
    angle = math.radians(elevation)
    return np.asarray(lens @ [[1, 0, 0], [0, math.sin(angle), 0], [0, -math.cos(angle), focal * span / width]])


def draw_table(size: tuple[int, int], view: Floats, felt: tuple[int, int, int] = FELT) -> Frame:
    frame = np.full((size[1], size[0], 3), FLOOR, np.uint8)
    turn = np.linspace(0, 2 * np.pi, 200)
    outline = np.sign(ring := np.c_[np.cos(turn), np.sin(turn)]) * np.abs(ring) ** 0.6 / 2
    for margin, colour in ((60, RAIL), (-60, felt)):
        edge = project(view, outline * [TABLE_LENGTH + margin, TABLE_WIDTH + margin])
        cv2.fillPoly(frame, [edge.round().astype(np.int32)], colour, cv2.LINE_AA)
    return frame


def draw_card(frame: Frame, view: Floats, laid: Laid) -> None:
    height, width = laid.face.shape[:2]
    to_card = np.array(
        [[CARD_WIDTH / width, 0, -CARD_WIDTH / 2], [0, CARD_LENGTH / height, -CARD_LENGTH / 2], [0, 0, 1]]
    )
    to_frame = view @ placing(laid.x, laid.y, laid.angle) @ to_card
    outline = project(to_frame, [(0, 0), (width, 0), (width, height), (0, height)])
    left, top = np.maximum(outline.min(axis=0).astype(int) - 1, 0)
    right, bottom = np.maximum(outline.max(axis=0).astype(int) + 2, 0)
    patch = frame[top:bottom, left:right]
    if patch.size:
        # Drawn at twice the size and halved, for smooth edges and print.
        size = patch.shape[1], patch.shape[0]
        to_patch = placing(0.5, 0.5, scale=2) @ placing(-left, -top) @ to_frame @ placing(0.5, 0.5)
        drawn = cv2.resize(cv2.warpPerspective(laid.face, to_patch, (2 * size[0], 2 * size[1])), size)
        cover = drawn[..., 3:] / np.float32(255)
        patch[:] = np.minimum(drawn[..., :3] + patch * (1 - cover), 255)


def board_row(cards: Sequence[Card]) -> list[Laid]:
    return [Laid(draw_face(card), (slot - 2) * BOARD_PITCH, 0) for slot, card in enumerate(cards)]


def fan(cards: Sequence[Card], area: Area) -> list[Laid]:
    middle = (len(cards) - 1) / 2
    return [Laid(draw_face(card), area.x + (n - middle) * FAN_PITCH, area.y) for n, card in enumerate(cards)]


@cache
def draw_face(card: Card) -> Frame:
    """Blue, green, red and cover, with the colours already multiplied by the cover."""
    face = Image.new("RGBA", (round(CARD_WIDTH * FACE_SCALE), round(CARD_LENGTH * FACE_SCALE)))
    pen = ImageDraw.Draw(face)
    pen.rounded_rectangle((0, 0, face.width - 1, face.height - 1), 3.5 * FACE_SCALE, PAPER, (170, 170, 165), 1)
    ink = RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else BLACK
    is_court = 10 < card.rank < ACE
    if is_court:
        pen.rectangle(
            (14 * FACE_SCALE, 12 * FACE_SCALE, face.width - 14 * FACE_SCALE, face.height - 12 * FACE_SCALE),
            GOLD,
            ink,
            2,
        )
    for _ in ("this end", "the other"):
        _stamp(face, card.face, INDEX_X, RANK_Y, 8.0 if card.rank == 10 else 6.0, 9.0, ink)
        _stamp(face, card.suit.sign, INDEX_X, PIP_Y, 5.8, 6.6, ink)
        for x, y in [(_MIDDLE, 28.0)] if is_court else _PAIRED.get(card.rank, []):
            _stamp(face, card.suit.sign, x, y, 11.5, 13.5, ink)
        face = face.rotate(180)
    if card.rank in _SINGLE:
        _stamp(face, card.suit.sign, _MIDDLE, _SINGLE[card.rank], 11.5, 13.5, ink)
    return np.ascontiguousarray(np.asarray(face)[..., [2, 1, 0, 3]])


def _stamp(face: Image.Image, text: str, x: float, y: float, width: float, height: float, ink: tuple[int, ...]) -> None:
    glyph = _glyph(text).resize((round(width * FACE_SCALE), round(height * FACE_SCALE)), Image.Resampling.LANCZOS)
    face.paste((*ink, 255), (round((x - width / 2) * FACE_SCALE), round((y - height / 2) * FACE_SCALE)), glyph)


@cache
def _glyph(text: str) -> Image.Image:
    # Kivy ships these fonts. Finding them this way does not start it.
    name = "Roboto-Bold.ttf" if text.isascii() else "DejaVuSans.ttf"
    font = ImageFont.truetype(str(distribution("kivy").locate_file(f"kivy/data/fonts/{name}")), 96)
    sheet = Image.new("L", (200, 200))
    ImageDraw.Draw(sheet).text((20, 20), text, 255, font)
    return sheet.crop(sheet.getbbox())
