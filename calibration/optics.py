"""What light, a cheap lens and a small sensor do to a picture."""

import cv2
import numpy as np

from calibration.drawing import Dice, Picture, turn


def photograph(dice: Dice, scene: Picture, detail: float) -> bytes:
    """The scene as a JPEG. `detail` is the index size in pixels: what is already small is spoilt less."""
    picture = _blurred(dice, _lit(dice, scene.astype(np.float32)), detail)
    height, width = picture.shape[:2]
    exposure = dice.scale(0.22, 0.6) if dice.chance(0.3) else dice.triangular(0.6, 1.5, 0.85)
    warmth, tint = dice.gauss(0.03, 0.13), dice.gauss(0, 0.05)
    gains = exposure * np.exp([-warmth, tint, warmth])
    if dice.chance(0.06):
        gains *= [dice.uniform(0.55, 1) for _ in range(3)]
    saturation = dice.uniform(0.6, 1.25)
    picture = cv2.transform(picture, gains[:, None] * (np.eye(3) * saturation + (1 - saturation) / 3))
    if dice.chance(0.75):
        grain = dice.noise(height, width, dice.choice([1, 3, 3]))
        if dice.chance(0.3):
            grain = cv2.GaussianBlur(grain, (3, 3), 0.8).reshape(height, width, -1) * 1.7
        picture = picture + grain * min(dice.scale(1.5, 14), 26 * exposure)
    tones = (255 * np.linspace(0, 1, 256) ** dice.scale(0.75, 1.3)).astype(np.uint8)
    exposed = cv2.LUT(np.clip(picture, 0, 255).astype(np.uint8), tones)
    settings = [cv2.IMWRITE_JPEG_QUALITY, dice.randint(45, 95)]
    if dice.chance(0.3):
        # As good as uncompressed.
        full_colour = [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        settings = [cv2.IMWRITE_JPEG_QUALITY, 96, *full_colour]
    return cv2.imencode(".jpg", exposed, settings)[1].tobytes()


def _lit(dice: Dice, picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    light = 1 + dice.clouds(width, height, 3, 3) * dice.uniform(0, 0.13)
    if dice.chance(0.3):
        shadow = np.clip(dice.clouds(width, height, 4, 4) * dice.scale(1.5, 30), 0, 1)
        light *= 1 - shadow * dice.uniform(0.2, 0.6)
    if dice.chance(0.3):
        glare = np.clip(dice.clouds(width, height, dice.randint(3, 9), dice.randint(3, 9)) * 0.7, 0, 1)
        # A linen finish breaks glare into sparkles.
        glare *= dice.uniform(0.3, 0.85) * (1 + dice.clouds(width, height, width // 2, height) * dice.uniform(0, 0.2))
        picture += (dice.uniform(235, 300) - picture) * np.minimum(glare, 0.92)[..., None]
    return cv2.multiply(picture, cv2.merge([light] * 3))


def _blurred(dice: Dice, picture: Picture, detail: float) -> Picture:
    if dice.chance(0.45):
        picture = cv2.GaussianBlur(picture, (0, 0), dice.uniform(0.02, 0.09) * detail)
    elif dice.chance(0.2):
        reach = turn(dice.uniform(0, np.pi))[0] * dice.uniform(0.05, 0.17) * min(detail, 28)
        start, end = (tuple(np.round((5 + side * reach) * 8).astype(int).tolist()) for side in (-1, 1))
        streak = cv2.line(np.zeros((11, 11), np.uint8), start, end, 255, 1, cv2.LINE_8, 3)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    if dice.chance(0.3):
        sharpen = dice.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + sharpen, cv2.GaussianBlur(picture, (7, 7), 1.4), -sharpen, 0)
    return picture
