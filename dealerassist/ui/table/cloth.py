"""The picture of the bare table: a padded rail around lit cloth."""

from functools import lru_cache

import numpy as np
from PIL import Image

from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.theme import Palette

# Distances in from the edge of the picture, in design units.
SHADOW, _RAIL, _TRIM, _BETTING_LINE = 10, 44, 47, 128


@lru_cache(maxsize=3)
def cloth(width: int, height: int, scale: float, colours: Palette) -> Bitmap:
    # One quarter is shaded and the rest mirrored.
    y, x = np.ogrid[0 : (height + 1) // 2, 0 : (width + 1) // 2]
    radius = min(width, height) / 2
    beyond = np.maximum(x - (width / 2 - radius), 0), np.maximum(y - (height / 2 - radius), 0)
    depth = ((radius - np.hypot(*beyond)) / scale).astype(np.float32)[..., None]
    lamp = np.hypot(x / width * 2, y / height * 2).astype(np.float32)[..., None]

    def inside(edge: float) -> np.ndarray:
        return np.clip((depth - edge) * scale + 0.5, 0, 1)

    def tint(colour: tuple[float, ...]) -> np.ndarray:
        return np.array(colour[:3], np.float32)

    padding = np.sin(np.clip((depth - SHADOW) / (_RAIL - SHADOW), 0, 1) * 3.14)
    weave = np.random.default_rng(0).normal(1, 0.022, depth.shape).astype(np.float32)
    under_rail = 1 - 0.5 * np.exp(-np.maximum(depth - _TRIM, 0) / 11)
    line = 0.045 * (inside(_BETTING_LINE) - inside(_BETTING_LINE + 2))
    layers = (
        (SHADOW, tint(colours.rail) * (0.5 + 0.7 * padding) + 0.05 * padding**12),
        (_RAIL, tint(colours.gold) * 0.62),
        (_TRIM, tint(colours.felt) * (1.14 - 0.5 * lamp**2) * weave * under_rail + line),
    )
    picture = np.zeros((*depth.shape[:2], 3), np.float32)
    for edge, layer in layers:
        picture += (layer - picture) * inside(edge)
    alpha = np.maximum(inside(SHADOW), 0.4 * np.clip(depth / SHADOW, 0, 1) ** 2)
    quarter = (np.clip(np.dstack((picture, alpha)), 0, 1) * 255).astype(np.uint8)
    return Bitmap(Image.fromarray(quarter), mirrored=True)
