"""`doctor`, on the screen."""

import threading

from kivy.uix.widget import Widget

from dealerassist.doctor.checks import Check, Subject, checks, findings
from dealerassist.health import Health, Light
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, DeviceLight, Icon, Kind, Panel
from dealerassist.ui.page import Page

_CHECKING = Health(Light.WAITING, "Checking…")


class ChecksPage(Page):
    title = "Checks"

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self._check()

    def actions(self) -> list[Widget]:
        self._again = Button("Check again", self._check, icon=Icon.REPEAT, kind=Kind.PRIMARY, width=260)
        return [Button("Hear a sample", self.ui.voice.sample, icon=Icon.SOUND, width=280), self._again]

    def build(self) -> Widget:
        self._lights = {name: DeviceLight(name, health) for name, health in self._found.items()}
        return Panel(*self._lights.values(), gap=8)

    def tick(self) -> None:
        for name, light in self._lights.items():
            light.health = self._found[name]
        self._again.enabled = _CHECKING not in self._found.values()

    def _check(self) -> None:
        wanted = checks(self.ui.data) | self._devices_in_use()
        self._found = dict.fromkeys(wanted, _CHECKING)
        threading.Thread(target=self._found.update, args=[findings(wanted)], name="checks", daemon=True).start()

    def _devices_in_use(self) -> dict[Subject, Check]:
        """A device that the app holds cannot be opened a second time, so its own light answers for it."""
        voice, shoe, camera = self.ui.voice, self.ui.devices.shoe, self.ui.devices.camera
        held: dict[Subject, Check] = {}
        if voice.tablet or voice.speaker_health.light is Light.READY:
            held[Subject.AUDIO] = lambda: voice.speaker_health
        if shoe.health.light is not Light.OFF:
            held[Subject.PORTS] = lambda: shoe.health
        if camera.health.light is not Light.OFF:
            held[Subject.CAMERAS] = lambda: camera.health
        if (microphone := self.ui.devices.microphone).is_on:
            held[Subject.MIC] = lambda: microphone.health
        return held
