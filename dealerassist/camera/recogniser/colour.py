"""Tells a picture with no colour in it, where red suits cannot be told from black."""

import cv2
import numpy as np

from dealerassist.camera.recogniser.poses import Array

# Compression leaves a grey picture within a level or two of grey. A colour camera's noise alone strays further.
_MOST_STRAY = 2


def is_greyscale(frame: Array) -> bool:
    step = max(min(frame.shape[:2]) // 200, 1)
    blue, green, red = cv2.split(np.ascontiguousarray(frame[::step, ::step]))
    return bool(max(cv2.absdiff(red, green).max(), cv2.absdiff(blue, green).max()) <= _MOST_STRAY)
