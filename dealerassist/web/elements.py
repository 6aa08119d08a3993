"""Describes the widgets on the stage, so that the page can lay real elements over their picture."""

from collections.abc import Iterator

from kivy.uix.recycleview import RecycleView
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.kit.page import Notice
from dealerassist.ui.kit.paint import Drawn
from dealerassist.ui.stage import Stage
from dealerassist.ui.theme import scaled
from dealerassist.web.messages import Area, Element

# Less of a control than this, peeping from under a sheet, is too little to aim at.
_SLIVER = 30


def layers_of(stage: Stage) -> list[Widget]:
    """From the page up. The practice hand's page is a whole stage, with a table of its own."""
    page, *over = stage.children[::-1]
    inner = next((child for child in page.children if isinstance(child, Stage)), None)
    return [*(layers_of(inner) if inner else [page]), *over]


def elements(stage: Stage) -> Iterator[tuple[Element, Widget]]:
    """From the page up to the notice, each layer followed by what is on it. What is covered is left out."""
    layers = layers_of(stage)
    for depth, layer in enumerate(layers):
        covers = [_box(cover, stage) for cover in layers[depth + 1 :]]
        is_notice = isinstance(layer, Notice)
        whole = Element(layer.uid, "layer", _box(layer, stage))
        yield replace(whole, role="alert", name=layer.text) if is_notice else whole, layer
        for element, widget in _inside(layer, stage, None):
            if element.within or element.scroll:
                yield element, widget
            elif (box := _uncovered(element.box, covers)) and not (is_notice and element.role == "text"):
                yield replace(element, box=box), widget


def _inside(parent: Widget, stage: Stage, within: int | None) -> Iterator[tuple[Element, Widget]]:
    children = parent.children[::-1]
    if isinstance(parent.parent, RecycleView):
        children.sort(key=lambda row: -row.y)
    for widget in children:
        if not (widget.opacity and widget.width > 0 and widget.height > 0):
            continue
        if isinstance(widget, ScrollView) and (spare := widget.viewport_size[1] - widget.height) > 1:
            scroll = round((1 - widget.scroll_y) * spare), round(widget.viewport_size[1])
            yield Element(widget.uid, "list", _box(widget, stage), within=within, scroll=scroll), widget
            yield from _inside(widget, stage, widget.uid)
            continue
        if isinstance(widget, Drawn) and (element := _described(widget, stage, within)):
            yield element, widget
        yield from _inside(widget, stage, within)


def _described(widget: Drawn, stage: Stage, within: int | None) -> Element | None:
    words = [" ".join(each.split()) for each in widget.words]
    follows = getattr(widget, "follows_finger", False)
    if not (isinstance(widget, Tappable) and widget.label):
        text = Element(widget.uid, "text", _box(widget, stage), " ".join(words), within=within, follows_finger=follows)
        return text if words or follows else None
    chosen = getattr(widget, "value", getattr(widget, "selected", False) or None)
    return Element(
        widget.uid,
        "button",
        _box(widget, stage),
        widget.label,
        description=", ".join(each for each in words if each != widget.label),
        enabled=widget.enabled,
        selected=chosen if isinstance(chosen, bool) else None,
        within=within,
        follows_finger=follows,
        accepts=getattr(widget, "accepts", None),
        shares=getattr(widget, "shares", None),
        copies=getattr(widget, "copies", None),
    )


def _box(widget: Widget, stage: Stage) -> Area:
    left, top = widget.to_window(widget.x, widget.top)
    return round(left), round(stage.height - top), round(widget.width), round(widget.height)


def _uncovered(box: Area, covers: list[Area]) -> Area | None:
    """The largest part of `box` that is in the open."""
    for left, top, across, down in covers:
        x, y, width, height = box
        right, bottom = left + across, top + down
        if x < right and left < x + width and y < bottom and top < y + height:
            sides = (
                (x, y, left - x, height),
                (right, y, x + width - right, height),
                (x, y, width, top - y),
                (x, bottom, width, y + height - bottom),
            )
            if not (parts := [side for side in sides if min(side[2:]) >= scaled(_SLIVER)]):
                return None
            box = max(parts, key=lambda part: part[2] * part[3])
    return box
