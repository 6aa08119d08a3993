"""Choosing the voice, how much it says, its rate and its volume. A change of sound is answered with a sample."""

import threading
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.ui.context import Context
from dealerassist.ui.files import FileChooser
from dealerassist.ui.kit import Button, Choice, DeviceLight, Icon, Item, ItemList, Kind, Scroll, Stepper, Text, aside
from dealerassist.ui.kit.layout import Column, Field, Panel, Row
from dealerassist.ui.page import Page
from dealerassist.ui.theme import HEADING, theme
from dealerassist.voice import library
from dealerassist.voice.renderer import FASTEST, SLOWEST

_VOLUMES = range(10, 101, 10)
_RATES = range(round(SLOWEST * 100), round(FASTEST * 100) + 1, 10)
_LEVELS = {
    "quiet": "Raises, all-ins, pots and winners",
    "standard": "Also whose turn it is",
    "teaching": "Also the amount to call, and what to deal",
}


class VoicePage(Page):
    title = "Voice"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._voice = ui.voice
        self._system_voices: list[library.OfferedVoice] = []
        self._listed: object = None
        threading.Thread(target=self._find_system_voices, name="voice-list", daemon=True).start()

    def actions(self) -> list[Widget]:
        return [Button("Hear a sample", self._voice.sample, icon=Icon.SOUND, kind=Kind.PRIMARY, width=280)]

    def build(self) -> Widget:
        self._light = DeviceLight("Speech", self._voice.health)
        self._list = ItemList()
        self._list_voices()
        level, levels = self.ui.settings.value.voice_level, {each: each.capitalize() for each in _LEVELS}
        sound = Panel(
            self._light,
            Field("Volume", self._stepper("volume", _VOLUMES), "Of the tablet's own volume"),
            Field("Rate", self._stepper("rate", _RATES), "100% is a dealer's pace"),
            Field("How much it says", Column(Choice(levels, level, self._set_level), width=400), _LEVELS[level]),
        )
        voices = Column(Text("Which voice", HEADING), self._list, width=None if theme.upright else 460, fill=True)
        if theme.upright:
            return Column(sound, self._natural_voice(), voices, gap=16, fill=True)
        return Row(Scroll(sound, self._natural_voice(), gap=16), voices, gap=20, fill=True)

    def tick(self) -> None:
        self._light.health = self._voice.health
        self._fetch.tick()
        if self._listed != (self._voice.settings.voice, self._system_voices):
            self._list_voices()

    def _stepper(self, setting: str, steps: range) -> Stepper:
        def change(percent: int) -> None:
            setattr(self._voice, setting, percent / 100)
            self._voice.sample()

        return Stepper(setting, steps, round(getattr(self._voice, setting) * 100), change, show="{}%".format)

    def _set_level(self, level: str) -> None:
        self.ui.settings.change(voice_level=level)
        self.rebuild()

    def _natural_voice(self) -> Panel:
        self._fetch = NaturalVoiceButton(self.ui)
        # A browser must not reach the serving machine's disk.
        choose = [] if self.ui.stage.tablet else [Button("From a folder", self._browse, icon=Icon.FOLDER, width=220)]
        note = "About 130 MB, with Piper, the separate GPL program that speaks it."
        return Panel(Text("Natural voice", HEADING), aside(note), Row(self._fetch, *choose))

    def _find_system_voices(self) -> None:
        self._system_voices = library.system_voices()

    def _list_voices(self) -> None:
        settings, system = self._voice.settings, self._system_voices
        folders = [library.downloads_folder(self.ui.data)] if self.ui.data else []
        folders += [Path(settings.piper_folder)] if settings.piper_folder else []
        natural = [choice for folder in folders for choice in library.piper_voices(folder)]
        self._listed = (settings.voice, system)
        self._list.show(map(self._item, dict.fromkeys([library.STANDARD, *natural, *system])))

    def _item(self, offered: library.OfferedVoice) -> Item:
        chosen, choose = offered.voice == self._voice.settings.voice, partial(self._choose, offered.voice)
        return Item(offered.name, value="In use" if chosen else "", on_tap=choose, selected=chosen)

    def _choose(self, voice: str) -> None:
        self._voice.settings = replace(self._voice.settings, voice=voice)
        self._voice.sample()
        self._list_voices()

    def _browse(self) -> None:
        self.ui.open(FileChooser(self.ui, "Choose a Piper voice", self._adopt, [".onnx"]))

    def _adopt(self, model: Path) -> None:
        if not library.is_piper_voice(model):
            self.ui.notify(f"A Piper voice is two files. Put {model.name}.json beside it.", problem=True)
            return
        self._voice.settings = replace(self._voice.settings, piper_folder=str(model.parent))
        self._choose(str(model))


class NaturalVoiceButton(Button):
    """Its page calls `tick`. The work goes on after the page has closed."""

    def __init__(self, ui: Context) -> None:
        self._ui, self._natural = ui, ui.voice.natural
        self._was_fetching = False
        super().__init__("Get the natural voice", self._fetch, icon=Icon.SOUND)
        self.tick()

    def tick(self) -> None:
        natural, is_in_use = self._natural, self._ui.voice.settings.uses_piper
        if self._was_fetching and not natural.progress and natural.trouble:
            self._ui.notify(natural.trouble, problem=True)
        self._was_fetching = bool(natural.progress)
        self.enabled = bool(self._ui.data) and not natural.progress
        self.note = natural.progress or ("It is in use" if is_in_use else "Clearer. Needs the internet once")

    def _fetch(self) -> None:
        self._natural.fetch()
        self._was_fetching = True
        self.tick()
