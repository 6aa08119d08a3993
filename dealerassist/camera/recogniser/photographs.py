"""Opens photographs as phones and cameras save them, and draws findings on them."""

import math
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from dealerassist.camera.frames import Floats, Frame
from dealerassist.camera.recogniser.reading import Reading
from dealerassist.poker.refusals import Unreadable

MOST_MEGAPIXELS = 220
MOST_DECODED_MEGAPIXELS = 50
"""Only an ordinary JPEG can be shrunk as it is decoded. Any other picture is held whole, at four bytes a pixel."""
_ENOUGH_PIXELS = 4000
# Not every format that Pillow knows: some of those run other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM")
_SURE, _UNSURE, _TWICE = (90, 220, 60), (0, 190, 255), (70, 70, 255)

# Pillow refuses at twice this, as it opens a file. Its own limit is below a phone's 200 megapixels.
Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000 // 2


class TooLarge(Unreadable):
    def __init__(self, megapixels: int) -> None:
        super().__init__(f"The picture is over {megapixels} megapixels. Save a smaller copy.")


def open_photograph(file: Path | BinaryIO) -> Frame:
    """An upright BGR frame, shrunk if it is over about 4,000 pixels across. Raises `Unreadable`."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            is_shrinkable = isinstance(image, JpegImageFile) and not image.info.get("progressive")
            if not is_shrinkable and image.width * image.height > MOST_DECODED_MEGAPIXELS * 1e6:
                raise TooLarge(MOST_DECODED_MEGAPIXELS)
            shrink = max(max(image.size) / _ENOUGH_PIXELS, 1)
            image.draft(None, (math.ceil(image.width / shrink), math.ceil(image.height / shrink)))
            ImageOps.exif_transpose(image, in_place=True)
            picture = _opaque(image)
    except Image.DecompressionBombError:
        raise TooLarge(MOST_MEGAPIXELS) from None
    except UnidentifiedImageError:
        raise Unreadable("This is not a picture that can be read. Save it as a JPEG or PNG.") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        reason = getattr(error, "strerror", None)
        raise Unreadable(f"{reason}." if reason else "The picture is damaged or cut short.") from None
    return cv2.cvtColor(np.asarray(picture.reduce(max(max(picture.size) // _ENOUGH_PIXELS, 1))), cv2.COLOR_RGB2BGR)


def _opaque(image: Image.Image) -> Image.Image:
    if not image.has_transparency_data:
        return image.convert("RGB")
    # What lies under a transparent pixel is not part of the picture.
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


def annotated(frame: Frame, reading: Reading) -> Frame:
    """A copy with each card named: green if sure, amber with a question mark if not, red if seen twice."""
    picture = frame.copy()
    for sighting in reading.cards:
        colour = _TWICE if sighting.card in reading.duplicates else _SURE if sighting.sure else _UNSURE
        size = max(sighting.corners[0].size, 12)
        pen = max(round(size / 12), 1)
        for corner in sighting.corners:
            cv2.circle(picture, _pixel(corner.position), round(corner.size * 1.1), colour, pen, cv2.LINE_AA)
        # Beside the index, because the middle of a card in a fan lies under its neighbours.
        first = sighting.corners[0]
        text = str(sighting.card) + ("" if sighting.sure else "?")
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size / 28, pen)
        x, y = _pixel(np.add(first.position, np.multiply(first.up, size * 2)) + np.array([-width, height]) / 2)
        x, y = min(max(x, 0), picture.shape[1] - width), min(max(y, height), len(picture))
        cv2.rectangle(picture, (x - pen, y + 2 * pen), (x + width + pen, y - height - 2 * pen), colour, cv2.FILLED)
        cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size / 28, (0, 0, 0), pen, cv2.LINE_AA)
    return picture


def _pixel(point: tuple[float, float] | Floats) -> tuple[int, int]:
    return round(point[0]), round(point[1])
