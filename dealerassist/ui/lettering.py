"""Sets text in Inter, borrowing from other fonts the suits and scripts that it lacks. Text is never markup."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from dealerassist.ui.theme import Weight

Align = Literal["left", "center", "right"]

_FONTS = Path(__file__).with_name("fonts")
# Finding it this way does not start Kivy.
_SYMBOLS = str(distribution("kivy").locate_file("kivy/data/fonts/DejaVuSans.ttf"))
# Pillow looks for these bare names among the system's fonts. They are those of Linux, of Windows and of macOS.
_SPARES = (
    *("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"),
    *("msyh.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf"),
    "Arial Unicode.ttf",
)
_WORD = re.compile(r" |[^ ]+")
_SPACE_FROM_THE_RIGHT = re.compile(r"(?<=[\u0590-\u08ff]) (?=[\u0590-\u08ff])")
_CAP_HEIGHT = 0.727
_LEADING = 1.3
_SMALLEST, _SMALLEST_IN_A_LIST = 0.62, 0.85
# Bounds on the work and on the texture, far above anything that can be read on a screen.
_MOST_LETTERS = 4000
_MOST_LINES = 48


class Setting(NamedTuple):
    """Text broken into lines at a size in pixels."""

    lines: tuple[str, ...]
    size: int
    weight: Weight

    @property
    def width(self) -> int:
        return max(_width(line, self.size, self.weight) for line in self.lines)

    @property
    def height(self) -> int:
        return len(self.lines) * line_height(self.size)


def line_height(size: int) -> int:
    return round(size * _LEADING)


@lru_cache(maxsize=2048)
def set_text(text: str, size: int, weight: Weight, width: int | None = None, lines: int | None = 1) -> Setting:
    """Fit text into `lines` lines of `width` pixels: wrapped, then shrunk, then cut short. None is no limit."""
    text = _printable(text[:_MOST_LETTERS])
    size = max(size, 4)
    if width is None:
        return Setting(tuple(text.split("\n")[:_MOST_LINES]), size, weight)
    smallest = max(4, round(size * _SMALLEST)) if lines else size
    most = lines or _MOST_LINES
    for trial in (*range(size, smallest, -max(1, size // 12)), smallest):
        setting = Setting(tuple(_wrap(text, trial, weight, width, split_words=trial == smallest)), trial, weight)
        if len(setting.lines) <= most and setting.width <= width:
            return setting
    *kept, last = setting.lines[:most]
    last = " ".join((last, *setting.lines[most : most + 1])) if " " in last else last
    return Setting((*kept, _head(last, smallest, weight, width, "…").rstrip() + "…"), smallest, weight)


def set_line(text: str, size: int, weight: Weight, width: int) -> Setting:
    """One line of a list, which shrinks only a little before it is cut short, so that the list looks even."""
    text, smallest = " ".join(_printable(text[:_MOST_LETTERS]).split()), round(size * _SMALLEST_IN_A_LIST)
    for trial in range(size, smallest - 1, -1):
        if _width(text, trial, weight) <= width:
            return Setting((text,), trial, weight)
    return Setting((_head(text, smallest, weight, width, "…").rstrip() + "…",), smallest, weight)


def render(setting: Setting, align: Align) -> Image.Image:
    """The text as a mask, with the capitals centred in each line."""
    lines, size, weight = setting
    mask = Image.new("L", (setting.width + 2, setting.height))
    for row, line in enumerate(lines):
        spare = setting.width - _width(line, size, weight)
        x: float = 1 + {"left": 0, "center": spare // 2, "right": spare}[align]
        for font, run in _runs(line, size, weight):
            if not run.isspace():
                mask.paste(255, (round(x) - size, row * line_height(size)), _stamp(font, run))
            x += _length(font, run)
    return mask


def render_symbol(symbol: str, height: int) -> Image.Image:
    """A suit or a court card's emblem as a mask, cropped to its ink."""
    size = height * 4
    mask = Image.new("L", (size * 2, size * 2))
    ImageDraw.Draw(mask).text((size, size), symbol, fill=255, font=_font(_SYMBOLS, size), anchor="mm")
    mask = mask.crop(mask.getbbox())
    return mask.resize((max(1, round(mask.width * height / mask.height)), height), Image.Resampling.LANCZOS)


def _printable(text: str) -> str:
    plain = unicodedata.normalize("NFC", text)
    return "".join(" " if c != "\n" and unicodedata.category(c) in ("Cc", "Cs") else c for c in plain)


def _wrap(text: str, size: int, weight: Weight, width: int, *, split_words: bool) -> Iterator[str]:
    for paragraph in text.split("\n"):
        if _width(paragraph, size, weight) <= width:
            yield paragraph
            continue
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and _width(longer, size, weight) > width:
                yield line
                longer = word
            line = longer
            while split_words and len(line) > 1 and _width(line, size, weight) > width:
                head = _head(line, size, weight, width)
                yield head
                line = line[len(head) :]
        yield line


def _head(text: str, size: int, weight: Weight, width: int, suffix: str = "") -> str:
    """The longest start of `text` that fits with `suffix` after it, and at least one letter."""
    more = bisect(range(2, len(text) + 1), width, key=lambda end: _width(text[:end] + suffix, size, weight))
    return text[: 1 + more]


@lru_cache(maxsize=4096)
def _width(text: str, size: int, weight: Weight) -> int:
    return round(sum(_length(font, run) for font, run in _runs(text, size, weight)))


def _runs(text: str, size: int, weight: Weight) -> Iterator[tuple[ImageFont.FreeTypeFont, str]]:
    """Plain text comes word by word, because the same words recur all evening and each is slow to draw."""
    # Words that are read from the right stay in one run with the spaces between them, or their order would be reversed.
    lettered = zip(text, _SPACE_FROM_THE_RIGHT.sub(lambda space: text[space.start() - 1], text), strict=True)
    for spare, letters in groupby(lettered, lambda pair: _spare_font(pair[1])):
        font, run = _font(spare or _inter(weight), size), "".join(letter for letter, _ in letters)
        for word in _WORD.findall(run) if run.isascii() else [run]:
            yield font, word


@lru_cache(maxsize=4096)
def _length(font: ImageFont.FreeTypeFont, run: str) -> float:
    return font.getlength(run)


@lru_cache(maxsize=1024)
def _stamp(font: ImageFont.FreeTypeFont, run: str) -> Image.Image:
    """One line high, with a margin of the font's size on either side for ink that overhangs."""
    size = round(font.size)
    mask = Image.new("L", (round(_length(font, run)) + 2 * size, line_height(size)))
    baseline = round((line_height(size) + _CAP_HEIGHT * size) / 2)
    ImageDraw.Draw(mask).text((size, baseline), run, fill=255, font=font, anchor="ls")
    return mask


@cache
def _inter(weight: Weight) -> str:
    return str(_FONTS / f"Inter-{weight.value}.otf")


@lru_cache(maxsize=1024)
def _spare_font(letter: str) -> str | None:
    if letter in "♠♥♦♣":
        return _SYMBOLS
    if letter.isascii() or _has(_inter(Weight.REGULAR), letter):
        return None
    # Noto has a font for each script, and a letter's name starts with its script.
    noto = f"NotoSans{unicodedata.name(letter, '').partition(' ')[0].title()}-Regular.ttf"
    return next((name for name in (_SYMBOLS, noto, *_SPARES) if _has(name, letter)), None)


def _has(name: str, letter: str) -> bool:
    font = _unshaped(name)
    return font is not None and bytes(font.getmask(letter)) != bytes(font.getmask("\U0010fffe"))


@lru_cache(maxsize=64)
def _unshaped(name: str) -> ImageFont.FreeTypeFont | None:
    """None if it is not installed. Shaping would put a dotted circle under a vowel sign, even one that is missing."""
    try:
        return ImageFont.truetype(name, 16, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


@lru_cache(maxsize=128)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, size)
