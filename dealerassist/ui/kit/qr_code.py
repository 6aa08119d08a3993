"""A QR code."""

from PIL import Image

from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Drawn, Painter, sized


class QrCode(Drawn):
    """As large as its room allows."""

    def __init__(self, text: str, *, width: float | None = None, height: float | None = None) -> None:
        # It is slow to import, and most evenings show no code.
        import segno

        super().__init__(**sized(width, height))
        rows = list(segno.make_qr(text).matrix_iter())
        dots = bytes(0 if dark else 255 for row in rows for dark in row)
        self._bitmap = Bitmap(Image.frombytes("L", (len(rows), len(rows)), dots).convert("RGB"))

    def draw(self, paint: Painter) -> None:
        side = min(self.size) // self._bitmap.width * self._bitmap.width
        paint.picture(self._bitmap, Box.around(*self.box.centre, side, side))
        paint.words.append("QR code")
