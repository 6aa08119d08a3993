import io

import numpy as np
import pytest
from PIL import Image

from dealerassist.web.link import SIDE, Tiles


def paint(canvas, runs, jpeg):
    sheet = np.asarray(Image.open(io.BytesIO(jpeg)))
    numbers = [tile for first, count in runs for tile in range(first, first + count)]
    for packed, tile in enumerate(numbers):
        top, left = (SIDE * each for each in divmod(tile, canvas.shape[1] // SIDE))
        y, x = (SIDE * each for each in divmod(packed, sheet.shape[1] // SIDE))
        canvas[top : top + SIDE, left : left + SIDE] = sheet[y : y + SIDE, x : x + SIDE]


@pytest.mark.parametrize("size", [(320, 320), (1279, 333)])
def test_the_changes_add_up_to_the_picture(size):
    (width, height), tiles, random = size, Tiles(), np.random.default_rng(1)
    picture = np.zeros((height, width, 4), np.uint8)
    canvas = np.full((height + -height % SIDE, width + -width % SIDE, 3), 99, np.uint8)
    for _ in range(8):
        y, x = random.integers(0, (height // 8, width // 8)) * 8
        picture[y : y + 96, x : x + 400] = random.integers(0, 256, 4)
        paint(canvas, *tiles.changes(picture[::-1].tobytes(), size))
        assert np.abs(canvas[:height, :width].astype(int) - picture[..., :3]).max() <= 3


def test_only_what_changed_is_sent():
    tiles, picture = Tiles(), np.zeros((320, 320, 4), np.uint8)
    tiles.changes(picture.tobytes(), (320, 320))
    assert tiles.changes(picture.tobytes(), (320, 320)) == ([], b"")
    picture[-1, SIDE * 2] = 1
    assert tiles.changes(picture.tobytes(), (320, 320))[0] == [(2, 1)]
