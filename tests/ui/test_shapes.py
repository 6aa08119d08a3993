"""Every page, on every shape of screen. Set SCREENSHOTS to keep the pictures."""

import os
from itertools import combinations

import pytest

from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.kit.paint import Box
from dealerassist.ui.theme import TARGET, scaled
from tests.ui.table.test_layout import overlap

# isort: split
from kivy.uix.scrollview import ScrollView


def faults(screen):
    """Targets that are too small, off the screen or on top of one another. What scrolls may run out of view."""
    screen.settle()
    page, found = screen.ui.page, []
    scrolled = {each: view for view in screen.widgets(ScrollView) for each in view.walk(restrict=True)}
    boxes = {target: Box(*target.to_window(*target.pos), *target.size) for target in screen.widgets(Tappable)}
    for target, box in boxes.items():
        is_off = min(box.x, page.width - box.right) < 0 or (
            target not in scrolled and min(box.y, page.height - box.top) < 0
        )
        if is_off or min(box.width, box.height) < scaled(TARGET) - 1:
            found.append(target.label)
    pairs = (pair for pair in combinations(boxes, 2) if scrolled.get(pair[0]) is scrolled.get(pair[1]))
    return found + [(one.label, other.label) for one, other in pairs if overlap(boxes[one], boxes[other])]


@pytest.mark.parametrize("size", [(600, 960), (768, 1024), (1024, 768)])
def test_every_page_has_whole_targets_of_full_size(launch, size):
    screen, found = launch(), {}

    def look():
        name = screen.ui.page.title
        found[name] = faults(screen)
        if "SCREENSHOTS" in os.environ:
            screen.screenshot(f"{name}-{size[0]}")

    screen.resize(*size)
    look()
    screen.tap("Start")
    screen.play("deal; raise 150; call; round-done; bet 200; fold")
    screen.tap("Something went wrong", "Hold")
    look()
    screen.tap("Play on", "Menu")
    look()
    for label in set(screen.labels()) - {"Back", "Quit", "Checks"}:
        screen.tap(label)
        look()
        screen.ui.back()
    assert len(found) > 15
    assert not {page: wrong for page, wrong in found.items() if wrong}
