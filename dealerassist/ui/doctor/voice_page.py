"""Choosing the voice, how much it says, its rate and its volume. A change of sound is answered with a sample."""

import threading
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget
from msgspec.structs import replace

from dealerassist.ui.context import Context
from dealerassist.ui.doctor.download import VoiceDownload
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.controls import Choice, Stepper
from dealerassist.ui.kit.files import FileChooser
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.layout import Column, Field, Panel, Row
from dealerassist.ui.kit.light import DeviceLight
from dealerassist.ui.kit.lists import Item, ItemList, Scroll
from dealerassist.ui.kit.page import Page
from dealerassist.ui.kit.text import Text, aside
from dealerassist.ui.theme import HEADING
from dealerassist.voice import library, piper
from dealerassist.voice.settings import FASTEST, SLOWEST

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
        self._download: VoiceDownload | None = None
        self._system_voices: list[library.Choice] = []
        self._listed = 0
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
            Field("How much it says", Choice(levels, level, self._set_level, width=400), _LEVELS[level]),
        )
        return Row(
            Scroll(sound, self._natural_voice(), gap=16),
            Column(Text("Which voice", HEADING), self._list, width=460, fill=True),
            gap=20,
            fill=True,
        )

    def tick(self) -> None:
        self._light.health = self._voice.health
        if self._listed != len(self._system_voices):
            self._list_voices()
        if self._download:
            self._follow(self._download)

    def closed(self) -> None:
        if self._download:
            self._download.cancel()

    def _stepper(self, setting: str, steps: range) -> Stepper:
        def change(percent: int) -> None:
            setattr(self._voice, setting, percent / 100)
            self._voice.sample()

        return Stepper(setting, steps, round(getattr(self._voice, setting) * 100), change, show="{}%".format)

    def _set_level(self, level: str) -> None:
        self.ui.settings.change(voice_level=level)
        self.rebuild()

    def _natural_voice(self) -> Panel:
        installed = piper.piper_command() is not None
        size = sum(file.size for file in library.NATURAL_VOICE) / 1e6
        data = self.ui.data
        label = "Download again" if data and library.piper_voices(library.downloads_folder(data)) else "Download"
        self._fetch = Button(
            label, self._start_download, note=f"{size:.0f} MB", enabled=bool(data and not self._download)
        )
        choose = Button("From a folder", self._browse, icon=Icon.FOLDER)
        note = "Clearer in a loud room. Once it is here, it needs no network."
        return Panel(
            Text("Natural voice", HEADING),
            aside(note if installed else "Clearer in a loud room. It needs Piper."),
            Row(self._fetch, choose) if installed else Text(piper.INSTALL_REMEDY),
        )

    def _find_system_voices(self) -> None:
        self._system_voices = library.system_voices()

    def _list_voices(self) -> None:
        settings, system = self._voice.settings, self._system_voices
        folders = [library.downloads_folder(self.ui.data)] if self.ui.data else []
        folders += [Path(settings.piper_folder)] if settings.piper_folder else []
        natural = [choice for folder in folders for choice in library.piper_voices(folder)]
        self._listed = len(system)
        self._list.show(
            Item(
                choice.name,
                value="In use" if choice.voice == settings.voice else "",
                selected=choice.voice == settings.voice,
                on_tap=partial(self._choose, choice.voice),
            )
            for choice in dict.fromkeys([library.STANDARD, *natural, *system])
        )

    def _choose(self, voice: str) -> None:
        self._voice.settings = replace(self._voice.settings, voice=voice)
        self._voice.sample()
        self._list_voices()

    def _browse(self) -> None:
        self.ui.open(FileChooser(self.ui, "Choose a Piper voice", self._adopt, suffixes=[".onnx"]))

    def _adopt(self, model: Path) -> None:
        if not library.is_piper_voice(model):
            self.ui.notify(f"A Piper voice is two files. Put {model.name}.json beside it.", problem=True)
            return
        self._voice.settings = replace(self._voice.settings, piper_folder=str(model.parent))
        self._choose(str(model))

    def _start_download(self) -> None:
        if self.ui.data:
            self._download = VoiceDownload(library.downloads_folder(self.ui.data))
            self._fetch.enabled = False

    def _follow(self, download: VoiceDownload) -> None:
        if not download.is_over:
            self._fetch.note = f"{download.fraction:.0%}: stay on this page"
            return
        self._download = None
        self.rebuild()
        if download.model:
            self._choose(str(download.model))
        else:
            self.ui.notify(download.trouble, problem=True)
