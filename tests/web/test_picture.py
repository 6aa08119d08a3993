"""The browser paints what Kivy would have, and is sent only what changed."""

import base64
import io

import cv2
import numpy as np
from PIL import Image

from dealerassist.ui import window
from dealerassist.ui.kit import Scroll, Sheet, Text
from dealerassist.ui.kit.marks import Bitmap
from dealerassist.ui.kit.paint import Box, Drawn, Painted, Painter, sized
from dealerassist.ui.theme import BLACK, WHITE, faded
from dealerassist.web.changes import Changes, Drawing, PaintedWidget
from tests.ui.conftest import launch  # noqa: F401
from tests.web.served import LAPTOP
from tests.web.test_screen import app  # noqa: F401


class Photograph(Drawn):
    """Enlarged and outlined, as the camera's picture is."""

    def draw(self, paint):
        paint.picture(Bitmap(Image.radial_gradient("L").convert("RGB"), smooth=True), self.box)
        corners = [(self.x + 20, self.y + 9), (self.right - 50, self.y + 30), (self.center_x, self.top - 9)]
        paint.polygon(corners, faded(WHITE, 0.4))
        paint.polygon(corners, BLACK, stroke=5)


def pixels_that_differ(page):
    painted = base64.b64decode(page.evaluate("picture.toDataURL()").partition(",")[2])
    theirs, ours = Image.open(io.BytesIO(painted)).convert("RGB"), window.picture()
    # The browser smooths a polygon's edges, and Kivy does not.
    return int(
        cv2.erode((np.abs(np.asarray(theirs, int) - ours) > 32).any(axis=2).astype(np.uint8), np.ones((2, 2))).sum()
    )


def test_after_each_kind_of_change_the_browser_shows_what_kivy_draws(app, browser, opened):  # noqa: F811
    screen, stage, page = app.screen, app.ui.stage, opened(browser.new_page(**LAPTOP))
    page.goto(app.address)
    app.until(page.locator("#cover").is_hidden)
    # Kivy draws the stage as well, in place of its sign.
    Painted.return_to_window()
    stage.parent.children[0].opacity = 0
    stage.parent.canvas.add(stage.canvas)

    def compare():
        screen.settle()
        app.until(lambda: pixels_that_differ(page) < 20)

    compare()
    screen.play("raise 300; fold; call; call; board As Kd 7c")
    compare()
    lines = [Text(f"Line {number}") for number in range(60)]
    screen.ui.show(Sheet("Long", Photograph(**sized(None, 300)), *lines))
    compare()
    screen.widgets(Scroll)[0].scroll_y = 0.93
    compare()
    stage.close_sheet()
    compare()
    screen.ui.settings.change(theme="light")
    compare()


def test_at_an_ipads_size_no_tap_costs_100_kb_and_a_fold_far_less(app):  # noqa: F811
    client = app.connect(size=(2360, 1640))

    def cost(name):
        before = client.bytes
        app.tap(name)
        return client.bytes - before

    assert max(map(cost, ["Call", "Raise", "200", "Menu", "House rules", "Back", "Back"])) < 100_000
    assert cost("Fold") < 20_000


def test_an_image_is_sent_once_and_forgotten_when_the_app_lets_go_of_it():
    changes, whole, kept = Changes(), Box(0, 0, 320, 320), Bitmap(Image.new("L", (9, 9), 255))

    def show(bitmap, box):
        (paint := Painter()).picture(bitmap, box)
        return changes.to(Drawing((320, 320), parts=(PaintedWidget(paint, 0, 0, whole),)))[0]

    assert len(show(kept, whole).images) == 1
    (passing,) = show(Bitmap(kept.image), whole).images
    again = show(kept, whole.inset(5))
    assert again.images == []
    assert again.forgotten + show(kept, whole).forgotten == [passing.number]
