"""Weighs a small index against the rest of its card: a blurred Q can be a fine 4, but a four has no picture."""

import numpy as np

from dealerassist.camera.recogniser.networks import Index
from dealerassist.camera.recogniser.poses import Array
from dealerassist.camera.recogniser.reading import Sighting
from dealerassist.poker.cards import DECK

_SMALL = 20
"""An index's breadth in pixels. A watched area is redrawn at less, so it is checked however near the camera is."""
_BEYOND_DOUBT = 0.9999
"""From this confidence the corners stand alone, so that a deck with unusual faces can still be read."""
_MOST_DOUBT = 0.04
# The checker learnt from drawings, and is surer than real cards allow.
_FACE_WEIGHT = 0.6
# The reader can rule out the right card when blur makes one rank look just like another.
_LEAST_CHANCE = 1e-4
# Blur and a deck's own shape of pip mislead both networks alike, so a face that agrees says nothing for the suit.
_SUIT_CAUTION = 3

_RANKS = np.array([card.rank for card in DECK])
_COURTS = np.s_[:, 9:12]


def needs_check(sighting: Sighting) -> bool:
    return sighting.sure and sighting.confidence < _BEYOND_DOUBT and sighting.corners[0].breadth < _SMALL


def checked(sighting: Sighting, index: Index, face: Array) -> Sighting:
    """A question, unless the corners' reading in `index` and the checker's odds in `face` leave little doubt."""
    named, face = DECK.index(sighting.card), _weighed(face)
    odds, support = index.odds + _LEAST_CHANCE, face / face[named]
    rivals = odds * np.where(sighting.card.rank == _RANKS, _SUIT_CAUTION * np.maximum(support, 1), support)
    # If this is no index in full view, then any card is as likely as another.
    unread = (1 - index.legible) * len(DECK) ** -_FACE_WEIGHT / face[named]
    if np.delete(rivals, named).sum() / odds[named] + unread < _MOST_DOUBT:
        return sighting
    likeliest = tuple(DECK[number] for number in np.argsort(-odds * face)[: len(sighting.alternatives)].tolist())
    if sighting.card not in likeliest:
        likeliest = *likeliest[:-1], sighting.card
    return sighting._replace(card=likeliest[0], sure=False, alternatives=likeliest)


def _weighed(face: Array) -> Array:
    """Every deck draws its courts in its own way, so a picture speaks for the jack, queen and king alike."""
    suits = face.reshape(4, -1) + 1e-6
    suits[_COURTS] = suits[_COURTS].mean(1, keepdims=True)
    return np.asarray(suits.ravel() ** _FACE_WEIGHT)
