import math
from itertools import combinations

import pytest

from dealerassist.table import entries
from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.table import geometry
from dealerassist.ui.theme import TARGET, scaled


def overlap(one, other):
    return min(one.right, other.right) - max(one.x, other.x) > 1 and min(one.top, other.top) - max(one.y, other.y) > 1


def crowd(screen):
    screen.play("blinds 10k 20k; " + "; ".join(f"sit {n} {1_000_000 + n * 125_000}" for n in range(1, 11)))
    for seat in range(1, 11, 2):
        screen.ui.do(entries.Rename(seat, "Maximiliana Featherstonehaugh"))
    screen.play("button 1; deal" + "; all-in" * 6 + "; call" * 3)


@pytest.mark.parametrize("chairs", range(2, 12))
@pytest.mark.parametrize(("board", "up_cards"), [(True, False), (False, False), (False, True)])
@pytest.mark.parametrize("size", [(926, 426), (853, 532), (780, 522), (886, 449)])
def test_nothing_on_the_felt_overlaps(chairs, board, up_cards, size):
    plan = geometry.plan(*size, chairs, board=board, up_cards=up_cards)
    boxes = [plan.middle, *(box for place in plan.places for box in set(place))]
    assert len(plan.places) == chairs
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]


@pytest.mark.parametrize(
    "size", [(1024, 600), (1280, 800), (2560, 1600), (1024, 768), (800, 1280), (768, 1024), (820, 1180), (600, 960)]
)
def test_a_crowded_table_keeps_every_target_whole_and_large(screen, size):
    screen.resize(*size)
    crowd(screen)
    screen.screenshot(f"crowded-{size[0]}x{size[1]}")
    boxes = {target: target.box for target in screen.widgets(Tappable)}
    for target, box in boxes.items():
        assert min(box.width, box.height) >= scaled(TARGET) - 1, target.label
        assert min(box.x, box.y, size[0] - box.right, size[1] - box.top) >= 0, target.label
    assert not [(a.label, b.label) for a, b in combinations(boxes, 2) if overlap(boxes[a], boxes[b])]


def test_the_table_turns_to_the_dealers_chair_and_hand(screen):
    screen.play("blinds 0.25 0.50; format cash; sit 1 40; sit 2 55.50; sit 5 20; seats 6; deal")
    assert screen.find("Undo").x > screen.find("Seat 5").x > screen.find("Seat 1").x
    screen.ui.settings.change(dealer_chair=5, left_handed=True, theme="light", four_colour=True)
    screen.play("call; call; check; board As 7d 2c; bet 1.25")
    screen.screenshot("light-left")
    assert screen.find("Undo").x < screen.find("Seat 1").x
    assert screen.find("Seat 5").y == min(screen.find(f"Seat {seat}").y for seat in range(1, 7))
    assert screen.find("Round done").x < screen.find("Fold").x


def test_an_idle_table_draws_nothing(screen):
    screen.play("blinds 1 2; sit 1; sit 2; deal")
    screen.screenshot("heads-up")
    for _ in range(25):
        screen.ui.tick()
    screen.ui.refresh()
    screen.settle()
    assert not screen.ui.stage.get_root_window().canvas.needs_redraw


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280), (1080, 810), (810, 1080)])
def test_a_target_is_15_mm_on_a_ten_inch_screen_of_any_shape(screen, size):
    screen.resize(*size)
    assert scaled(TARGET) / math.hypot(*size) * 10.2 * 25.4 >= 15


def test_turning_the_tablet_keeps_the_hand_and_every_control(screen):
    screen.play("blinds 1 2; sit 1; sit 2; deal")
    before = set(screen.labels())
    screen.resize(800, 1280)
    assert set(screen.labels()) == before
    assert screen.find("Undo").top < screen.find("Seat 1").y
    screen.tap("Other", "9")
    assert {"Undo", "Repeat", "Mute"} <= set(screen.labels())
