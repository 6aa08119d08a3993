"""Draws a table and the cards on it, as a camera would see them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dealerassist.camera.calibration import CARD_LENGTH, CARD_WIDTH, Area
from dealerassist.camera.faces import draw_face
from dealerassist.camera.frames import Floats, Frame, placing, project
from dealerassist.poker.cards import Card

FELT, RAIL, FLOOR = (62, 104, 30), (28, 34, 48), (112, 122, 132)
TABLE_WIDTH, TABLE_LENGTH = 700, 1240
BOARD_PITCH, FAN_PITCH = 72.0, 21.0
BOARD_AREA = Area(0, 0, 440, 150)
# Clockwise from the dealer's left.
_LEFT_SEATS = [(-180, 190), (-420, 150), (-450, 0), (-420, -150), (-180, -190)]
_SEATS = _LEFT_SEATS + [(-x, y) for x, y in reversed(_LEFT_SEATS)]
SEAT_AREAS = {seat: Area(x, y, 230, 140) for seat, (x, y) in enumerate(_SEATS, start=1)}


class Laid(NamedTuple):
    """A card's picture, and where it lies on the felt."""

    face: Frame
    x: float
    y: float
    angle: float = 0.0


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
