"""Turning listening on, choosing the microphone and the way to talk, and trying it. Nothing said here is entered."""

import re
from contextlib import ExitStack
from functools import partial
from queue import SimpleQueue

from kivy.base import EventLoop
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from dealerassist.listen.check import SCRIPT, LevelCheck
from dealerassist.listen.cutter import SILENCE
from dealerassist.listen.decision import likeliest
from dealerassist.listen.phrase import Meaning, Phrase
from dealerassist.listen.settings import DEFAULT, TABLET
from dealerassist.listen.sound import microphones
from dealerassist.ui.context import Context
from dealerassist.ui.keys import key_name
from dealerassist.ui.kit import Button, Choice, DeviceLight, Item, ItemList, Scroll, Text, Toggle, aside
from dealerassist.ui.kit.layout import Column, Field, Panel, Row
from dealerassist.ui.kit.paint import Drawn, Painter, sized
from dealerassist.ui.page import Page
from dealerassist.ui.table.status import TalkButton
from dealerassist.ui.theme import HEADING, theme

_PRIVATE = "No sound is stored, and none leaves the room. It needs no internet."
_HOLD, _OPEN, _PLAYERS = "Hold to talk", "Open", "Players call"
_WAYS = {
    _HOLD: "Only while the button or a pedal is held",
    _OPEN: "It follows your voice, and needs a headset",
    _PLAYERS: "For a home game: anyone's voice counts, so say each action once",
}
_ESCAPE = 27


class ListeningPage(Page):
    title = "Listening"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._microphone = ui.devices.microphone
        self._phrases: SimpleQueue[Phrase] = SimpleQueue()
        self._check: LevelCheck | None = None
        self._was_misheard = False
        self._result = "Try “Button calls”, or “Raise to twelve hundred”."
        self._opened = ExitStack()
        self._opened.enter_context(self._microphone.diverted(self._phrases.put))

    def build(self) -> Widget:
        microphone = self._microphone
        self._light, self._meter = DeviceLight("Microphone", microphone.health), _Meter()
        self._words, self._talk = Text("", HEADING, lines=2), TalkButton(microphone, width=230)
        switch = Toggle("Listen to the dealer", microphone.is_on, self._switch, note=_PRIVATE)
        if not microphone.is_on:
            return Panel(switch, self._light)
        is_open = not microphone.needs_holding or self._check is not None
        way = _PLAYERS if microphone.settings.value.players_call else _OPEN if is_open else _HOLD
        self._key = Button(key_name(microphone.settings.value.key), self._learn_key, note="Tap to change", width=230)
        how = Panel(Choice({each: each for each in _WAYS}, way, self._choose_way), aside(_WAYS[way]))
        trial = Row(self._words)
        if not is_open:
            how.add(Field("Key or foot pedal", self._key, "It works as the button does"))
            trial.add(self._talk)
        settings = Scroll(Panel(switch, self._light, self._meter), how, Panel(trial, aside("Nothing is entered here.")))
        sources = Column(Text("Which microphone", HEADING), ItemList(self._sources()), width=400, fill=True)
        return Row(settings, sources, gap=20, fill=True)

    def refresh(self) -> None:
        self.tick()

    def tick(self) -> None:
        microphone, check = self._microphone, self._check
        while not self._phrases.empty():
            self._take(self._phrases.get())
        self._light.health = microphone.health
        self._meter.filled = round(1 - microphone.level / SILENCE, 2)
        self._talk.tick()
        self._words.text = self._result
        if check:
            count = f"{len(check.heard) + 1} of {len(SCRIPT)}"
            ask = "That was not clear. Say it again" if self._was_misheard else "Say, as you would at the table"
            self._words.text = f"{ask} ({count}):\n“{check.asking}”"

    def closed(self) -> None:
        self._microphone.hold(down=False)
        EventLoop.window.unbind(on_key_down=self._take_key)
        self._opened.close()

    def _take(self, phrase: Phrase) -> None:
        if self._check is None:
            meaning = likeliest(phrase)
            self._result = f"Heard: {_in_words(meaning)}" if meaning else "That was not a command."
            return
        check, self._check = self._check, self._check.after(phrase)
        self._was_misheard = self._check is check
        if self._check.asking is None:
            level = self._check.level
            self._microphone.settings.change(level=level, voice=self._check.voice if level else ())
            self._result = "Open listening is on." if level else "The room is too loud. Bring the microphone closer."
            self._set_check(None)

    def _switch(self, on: bool) -> None:
        microphone = self._microphone
        if on:
            source = microphone.source
            microphone.turn_on(TABLET if self.ui.stage.tablet and source == DEFAULT else source)
        else:
            microphone.turn_off()
        self._set_check(None)

    def _choose_way(self, way: str) -> None:
        self._microphone.settings.change(level=None, voice=(), players_call=way == _PLAYERS)
        self._set_check(LevelCheck() if way == _OPEN else None)

    def _set_check(self, check: LevelCheck | None) -> None:
        self._check, self._was_misheard = check, False
        self._microphone.hold(down=check is not None)
        self.rebuild()

    def _sources(self) -> list[Item]:
        names = {TABLET: "This tablet"} if self.ui.stage.tablet else {}
        names |= {DEFAULT: "The computer's usual one"} | {name: name for name in microphones()}
        return [
            Item(label, on_tap=partial(self._choose_source, name), selected=name == self._microphone.source)
            for name, label in names.items()
        ]

    def _choose_source(self, name: str) -> None:
        self._microphone.turn_on(name)
        self._set_check(None)

    def _learn_key(self) -> None:
        self._key.label, self._key.note = "Press it now", "Escape leaves it"
        EventLoop.window.unbind(on_key_down=self._take_key)
        EventLoop.window.bind(on_key_down=self._take_key)

    def _take_key(self, _window: object, code: int, *_: object) -> bool:
        EventLoop.window.unbind(on_key_down=self._take_key)
        if code != _ESCAPE:
            self._microphone.settings.change(key=code)
        self.rebuild()
        return True


def _in_words(meaning: Meaning) -> str:
    clauses = (re.sub(r"^(\d+) ", r"seat \1 ", each.removeprefix("i ")) for each in meaning)
    return ", ".join(clauses).replace("-", " ")


class _Meter(Drawn):
    """How loud the sound is."""

    filled = NumericProperty(0)

    def __init__(self) -> None:
        super().__init__("filled", **sized(None, 14))

    def draw(self, paint: Painter) -> None:
        paint.fill(self.box, theme.colours.raised, 7)
        if self.filled > 0.03:
            paint.fill(self.box.split_left(self.width * min(self.filled, 1))[0], theme.colours.good, 7)
