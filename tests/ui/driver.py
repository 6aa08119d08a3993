"""Works the real screen as a dealer would: by touches, and by reading what is on it."""

import os
import time
from pathlib import Path

from dealerassist.poker.cards import parse_cards
from dealerassist.ui import window
from dealerassist.ui.kit.button import Tappable
from dealerassist.ui.kit.paint import Drawn

# isort: split
from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.lang import Builder
from kivy.uix.recycleview import RecycleView
from kivy.uix.scrollview import ScrollView

KEY_CODES = {"enter": 13, "backspace": 8, "escape": 27, "tab": 9}


class Finger(MotionEvent):
    def __init__(self, x, y, when):
        width, height = EventLoop.window.size
        super().__init__("finger", 1, (x / (width - 1), y / (height - 1)), is_touch=True, type_id="touch")
        self.profile = ["pos"]
        self.time_start = when

    def depack(self, args):
        self.sx, self.sy = args
        super().depack(args)


def resize_window(width, height):
    EventLoop.window.size = width, height
    # Windows goes on giving the old size until Kivy has really resized the window, before its next frame.
    Clock.tick_draw()


class Driver:
    def __init__(self, ui, pictures):
        self.ui = ui
        self.taps = 0
        self._pictures = Path(os.environ.get("SCREENSHOTS", pictures))
        self._now = time.time()

    def open(self, page):
        self.ui.open(page)
        self.settle()
        return page

    def play(self, script):
        """Reach a position by table commands, such as "blinds 1 2; sit 1; sit 2; deal", and go to the table."""
        self.ui.home()
        for command in script.split(";"):
            reply = self.ui.tell(self.ui.evening.run(command))
            assert reply.error is None, f"{command}: {reply.error}"
        self.settle()

    def settle(self):
        """Lay out and paint the widgets. The frame itself is drawn only for a screenshot, which saves a lot of time."""
        for _ in range(3):
            Clock.tick()
            Clock.tick_draw()
            Builder.sync()

    def wait_for(self, condition, seconds=30):
        """Wait for a function to be true, or for some words to be on the screen."""
        check = condition if callable(condition) else lambda: self.sees(condition)
        deadline = time.monotonic() + seconds
        while not check():
            assert time.monotonic() < deadline, f"Waited for {condition!r}, and saw {self.texts()}"
            time.sleep(0.02)
            self.settle()
        self.settle()

    def widgets(self, kind=Drawn):
        """Topmost first: the notice, the sheet, then the page, each in the order it was built."""
        return [w for layer in self.ui.stage.children for w in layer.walk(restrict=True) if isinstance(w, kind)]

    def texts(self):
        self.settle()
        return [word for widget in self.widgets() for word in widget.words]

    def sees(self, words):
        return any(words.casefold() in text.casefold() for text in self.texts())

    def labels(self):
        """What can be tapped now."""
        self.settle()
        return [target.label for target in self.widgets(Tappable) if target.enabled]

    def find(self, label, nth=0):
        """The target with this label, or else the one whose label starts with it."""
        self.settle()
        targets = self.widgets(Tappable)
        found = [t for t in targets if t.label == label] or [t for t in targets if t.label.startswith(label)]
        assert len(found) > nth, f"No {label!r} among {[target.label for target in targets]}"
        return found[nth]

    def tap(self, *targets):
        """Tap each label or widget in turn, scrolling to it first."""
        for target in targets:
            widget = self.find(target) if isinstance(target, str) else target
            assert widget.enabled, f"{widget.label!r} is disabled"
            self._scroll_to(widget)
            place = widget.to_window(*widget.center)
            cover = next(layer for layer in self.ui.stage.children if layer.collide_point(*place))
            assert widget in cover.walk(restrict=True), f"{widget.label!r} is under {cover}"
            self.touch(*place)
            # A scrolling view holds a tap back until it is sure that it was not a drag.
            self.wait_for(lambda widget=widget: not widget.pressed)

    def touch(self, x, y, after=None):
        """One tap on a point. As the app sees it, it is `after` seconds from the last, however busy the machine is."""
        self.taps += 1
        self._now = max(self._now, time.time()) + 1 if after is None else self._now + after
        finger = Finger(x, y, self._now)
        EventLoop.post_dispatch_input("begin", finger)
        EventLoop.post_dispatch_input("end", finger)
        self.settle()

    def amount(self, digits):
        """Tap an amount into the keypad that is showing. It does not tap OK."""
        self.tap(*digits)

    def cards(self, text):
        """Tap cards into the picker that is showing."""
        for card in parse_cards(text):
            self.tap(card.label)

    def press(self, *keys):
        """Type on a real keyboard: named keys such as "enter", or text."""
        for key in keys:
            if key in KEY_CODES:
                EventLoop.window.dispatch("on_key_down", KEY_CODES[key], 0, None, [])
                EventLoop.window.dispatch("on_key_up", KEY_CODES[key], 0)
            else:
                EventLoop.window.dispatch("on_textinput", key)
            self.settle()

    def resize(self, width, height):
        resize_window(width, height)
        self.settle()

    def screenshot(self, name):
        """Save NAME.png in the test's folder, or in $SCREENSHOTS if that is set."""
        self.settle()
        self._pictures.mkdir(parents=True, exist_ok=True)
        path = self._pictures / f"{name}.png"
        window.picture().save(path, compress_level=1)
        return path

    def _scroll_to(self, widget):
        for view in self.widgets(ScrollView):
            if view.do_scroll_y and widget in view.walk(restrict=True):
                if not isinstance(view, RecycleView):
                    view.scroll_to(widget, animate=False)
                self.settle()
