"""Films of a board being dealt, for the camera benchmarks."""

import csv
import math
from typing import NamedTuple

import cv2
import numpy as np

from dealerassist.camera.calibration import CARD_LENGTH, CARD_WIDTH
from dealerassist.camera.frames import placing, project
from dealerassist.camera.outlines import CARD
from dealerassist.camera.simulated import BOARD_PITCH, Laid, draw_card, draw_face, draw_table, viewpoint
from dealerassist.camera.survey import survey
from dealerassist.poker.cards import DECK, parse_cards

SIZE = 1280, 720
FELTS = (62, 104, 30), (110, 62, 24), (40, 34, 128), (30, 30, 30), (150, 186, 210)
SLEEVES = (120, 150, 205), (70, 92, 140), (40, 40, 44), (225, 225, 222), (130, 70, 40)
DEALER = 0, 330


def drawn_deck():
    return {card: [draw_face(card)] for card in DECK}


def photographed_deck(shared, folder, recogniser):
    """The board cards cut out of a folder of real photographs, named by its labels, which list the board first."""
    deck, cover = {}, draw_face(DECK[0])[..., 3:]
    size = cover.shape[1::-1]
    with (shared / "photos/labels.csv").open() as file:
        rows = [row for row in csv.reader(file) if row[0].startswith(f"{folder}/")]
    for name, cards, *_ in rows:
        photograph = cv2.imread(str(shared / "photos" / name))
        found = survey(photograph, recogniser)
        if found.calibration is None:
            continue
        outlines = project(found.calibration.to_frame(photograph.shape[1]), found.outlines)
        for card, outline in zip(parse_cards(cards), outlines if len(outlines) == 5 else (), strict=False):
            upright = (CARD - CARD[0]) * (size[0] / CARD_WIDTH, size[1] / CARD_LENGTH)
            face = cv2.warpPerspective(
                photograph, cv2.getPerspectiveTransform(np.float32(outline), np.float32(upright)), size
            )
            deck.setdefault(card, []).append(np.dstack([(face * (cover / 255)).astype(np.uint8), cover]))
    return deck


class Arm(NamedTuple):
    x: float
    y: float
    colour: tuple


class Studio:
    """One table, camera and lighting. Each frame is drawn, blurred, lit, given noise and compressed."""

    def __init__(self, chance, deck, elevation):
        self.chance, self.deck = chance, deck
        self.view = viewpoint(SIZE, elevation, chance.uniform(620, 800) if elevation > 40 else 600)
        self.view = self.view @ placing(chance.uniform(-30, 30), chance.uniform(-20, 20), chance.uniform(-0.12, 0.12))
        self.table = draw_table(SIZE, self.view, chance.choice(FELTS))
        self.light, self.softness = 1.0, chance.uniform(0.4, 0.9)
        self.tint = np.array([chance.uniform(0.8, 1), chance.uniform(0.92, 1), 1])
        self.cards, self.time = [], 0.0
        self._aim, self._places, self._laid_out = 1.0, [], self.table
        # The costly effects are kept to the part of the picture that is read.
        corners = project(self.view, [(-290, -140), (290, -140), (290, 140), (-290, 140)])
        (left, top), (right, bottom) = np.clip([corners.min(axis=0), corners.max(axis=0)], 0, SIZE).astype(int)
        self._near = slice(top, bottom), slice(left, right)
        grain = np.random.default_rng(chance.getrandbits(32)).normal(0, 4, (bottom - top + 32, right - left, 3))
        self._grain = grain.astype(np.int8)

    def place_for(self, card, slot):
        uniform = self.chance.uniform
        angle = uniform(-0.07, 0.07) + self.chance.choice((0, math.pi))
        return Laid(
            self.chance.choice(self.deck[card]), (slot - 2) * BOARD_PITCH + uniform(-3, 3), uniform(-9, 9), angle
        )

    def frame(self, moving=(), arm=None):
        """The next tenth of a second. `moving` gives each card's place at the opening and closing of the shutter."""
        self.time += 0.1
        if self.chance.random() < 0.02:
            self._aim = self.chance.uniform(0.45, 1.1)
        self.light += (self._aim - self.light) * 0.35
        frame = self._at_rest().copy()
        if moving:
            exposures = [frame.copy(), frame]
            for moment, exposure in enumerate(exposures):
                for places in moving:
                    draw_card(exposure, self.view, places[moment])
            frame = cv2.addWeighted(exposures[0], 0.5, frame, 0.5, 0)
        if arm:
            self._draw_arm(frame, arm)
        frame = cv2.transform(frame, np.diag(self.tint * self.light))
        hunting = self.chance.random() < 0.02
        near = cv2.GaussianBlur(frame[self._near], (0, 0), 2.5 if hunting else self.softness)
        start = self.chance.randrange(32)
        near = cv2.add(near, self._grain[start : start + len(near)], dtype=cv2.CV_8U)
        frame[self._near] = cv2.imdecode(
            cv2.imencode(".jpg", near, [cv2.IMWRITE_JPEG_QUALITY, 80])[1], cv2.IMREAD_COLOR
        )
        return frame

    def rest(self, frames):
        return (self.frame() for _ in range(frames))

    def slide_in(self, places):
        """The dealer's hand brings cards in and lets go. They come to rest just after the last of these frames."""
        steps, sleeve = self.chance.randint(3, 6), self.chance.choice(SLEEVES)
        for step in range(steps):
            share = (step + 0.5) / steps
            moving = [(_between(laid, share), _between(laid, share + 0.03)) for laid in places]
            yield self.frame(moving, Arm(moving[-1][0].x, moving[-1][0].y + 45, sleeve))
        self.cards += places

    def withdraw(self):
        """The first frames after cards come to rest, with the hand still leaving them."""
        last, sleeve = self.cards[-1], self.chance.choice(SLEEVES)
        return (self.frame(arm=Arm(last.x, last.y + away, sleeve)) for away in (80, 150))

    def reach_across(self):
        """An arm passes over the board, and may stop there."""
        sleeve, stop = self.chance.choice(SLEEVES), self.chance.randrange(6)
        for step, x in enumerate(np.linspace(-200, 200, 6)[:: self.chance.choice((1, -1))]):
            for _ in range(self.chance.choice((1, 8)) if step == stop else 1):
                yield self.frame(arm=Arm(x, -70, sleeve))

    def sweep(self):
        cards, self.cards = self.cards, []
        for share in (0.85, 0.6, 0.3):
            yield self.frame([(_between(laid, share), _between(laid, share - 0.03)) for laid in cards])

    def _at_rest(self):
        places = [laid[1:] for laid in self.cards]
        if places != self._places:
            self._places, self._laid_out = places, self.table.copy()
            for laid in self.cards:
                draw_card(self._laid_out, self.view, laid)
        return self._laid_out

    def _draw_arm(self, frame, arm):
        turn = np.linspace(0, np.pi, 12)
        fingers = np.c_[arm.x + 48 * np.cos(turn), arm.y + 25 - 48 * np.sin(turn)]
        outline = np.vstack([fingers, (arm.x * 0.5 - 50, DEALER[1]), (arm.x * 0.5 + 50, DEALER[1])])
        cv2.fillPoly(frame, [project(self.view, outline).round().astype(np.int32)], arm.colour, cv2.LINE_AA)


def _between(laid, share):
    """On the way from the dealer's hand, slowing as it arrives."""
    left = (1 - share) ** 2
    return laid._replace(x=laid.x * (1 - left), y=laid.y + 220 * left, angle=laid.angle + 0.5 * left)
