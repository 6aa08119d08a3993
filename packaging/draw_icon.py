"""Draws the app's icon, a dealer's button on felt: python packaging/draw_icon.py"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from dealerassist.ui import theme

_UI = Path(theme.__file__).parent
_SIZE = 1024


def draw_icon() -> Image.Image:
    felt, gold, paper, ink = (
        tuple(round(255 * part) for part in colour)
        for colour in (theme.DARK.felt, theme.DARK.gold, theme.DARK.paper, theme.DARK.background)
    )
    icon = Image.new("RGBA", (_SIZE, _SIZE))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((32, 32, _SIZE - 32, _SIZE - 32), 210, fill=felt)
    x, y = 410, _SIZE // 2
    pen.circle((x, y), 270, fill=paper)
    pen.circle((x, y), 226, outline=ink, width=14)
    pen.text((x + 10, y), "D", fill=ink, anchor="mm", font=ImageFont.truetype(_UI / "fonts/Inter-ExtraBold.otf", 330))
    for radius in (380, 490):
        pen.arc((x - radius, y - radius, x + radius, y + radius), -32, 32, fill=gold, width=54)
    return icon.reduce(4)


if __name__ == "__main__":
    draw_icon().save(_UI / "icon.png", optimize=True)
