import numpy as np
import pytest

from calibration.materials import LETTERS, SUIT_SIGNS, Materials, letter_mask
from calibration.mining import mine
from calibration.scenes import scenes
from calibration.scoring import Score, table
from dealerassist.camera.frames import Pyramid
from dealerassist.camera.recogniser import Reading, Sighting, poses
from dealerassist.camera.recogniser.networks import MODEL, Reader
from dealerassist.poker.cards import DECK, parse_cards
from tests.camera.recogniser.cards import FONT


@pytest.fixture(scope="module")
def materials():
    font = FONT.read_bytes()
    figure = np.random.default_rng(0).integers(0, 256, (24, 15, 3), np.uint8).repeat(16, 0).repeat(16, 1)
    pips = [[letter_mask(font, sign)] for sign in SUIT_SIGNS]
    return Materials([{letter: letter_mask(font, letter) for letter in LETTERS}], pips, [figure])


@pytest.fixture(scope="module")
def drawn(materials):
    return list(scenes(materials, "test", 30))


def test_a_seed_fixes_the_scenes(materials, drawn):
    assert next(scenes(materials, "test", 1)).jpeg == drawn[0].jpeg
    assert next(scenes(materials, "other", 1)).jpeg != drawn[0].jpeg


def test_the_labels_say_what_the_shipped_model_sees(drawn):
    reader, agreed = Reader(MODEL), []
    for scene in drawn:
        marks = [mark for mark in scene.marks if mark.legible == 1]
        indices = reader.read(Pyramid(scene.picture()), np.array([mark.pose for mark in marks]))
        agreed += [DECK[index.odds.argmax()] == mark.card for mark, index in zip(marks, indices, strict=True)]
    assert len(agreed) > 100
    assert np.mean(agreed) > 0.9


def test_mining_never_calls_a_true_index_false(drawn):
    false_finds = 0
    for scene, lessons in zip(drawn, mine(drawn, MODEL), strict=True):
        assert sum(lesson.mark is not None for lesson in lessons) == len(scene.marks)
        for pose in (lesson.pose for lesson in lessons if lesson.mark is None):
            false_finds += 1
            assert all(np.abs(poses.relative(mark.pose, pose) - poses.IDENTITY).max() > 0.5 for mark in scene.marks)
    assert false_finds


def test_an_unsure_card_is_missed_but_not_wrong():
    right, wrong, asked = parse_cards("As Kd 2c")
    axes = (1, 0), (0, 1)
    sightings = (Sighting(card, card != asked, 0.9, (card,), (0, 0), (), axes, True) for card in (right, wrong, asked))
    score = Score().counting(frozenset({right, asked}), Reading(tuple(sightings)))
    assert score == Score(pictures=1, exact=0, cards=2, right=1, wrong=1, unsure=1)


def test_recall_is_never_rounded_up():
    assert "99.9%" in table({"All": Score(cards=10_000, right=9_999)})
