"""What the camera's pages share: the lock, and slow work done away from the screen."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from kivy.uix.widget import Widget

from dealerassist.camera.camera import Camera, NotStored
from dealerassist.poker.refusals import Refusal
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Column, Panel, Text, aside
from dealerassist.ui.page import Page
from dealerassist.ui.theme import BODY, HEADING

Result = TypeVar("Result")

SIDE_WIDTH = 380


class CameraTool(Page):
    """A page that shows nothing of the table while a hand is in play, even one that starts while it is open."""

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self.camera: Camera = ui.devices.camera

    def build_unlocked(self) -> Widget:
        raise NotImplementedError

    def update(self) -> None:
        """Called at each tick, between hands only."""

    def build(self) -> Widget:
        if not self.camera.locked:
            return self.build_unlocked()
        why = "The picture could show someone's cards. Come back when the hand is over."
        return Column(Panel(Text("Locked during a hand", HEADING), aside(why, BODY)))

    def depends_on(self) -> object:
        return self.camera.locked

    def tick(self) -> None:
        self.refresh()
        if not self.camera.locked:
            self.update()

    def attempt(self, change: Callable[[], object]) -> bool:
        """Make a change to the camera, tell the user of any trouble, and say whether it is now in use."""
        try:
            change()
        except (Refusal, NotStored) as trouble:
            self.ui.notify(str(trouble), problem=True)
            return isinstance(trouble, NotStored)
        return True


def in_background(work: Callable[[], Result]) -> Future[Result]:
    worker = ThreadPoolExecutor(1, "camera-page")
    future = worker.submit(work)
    worker.shutdown(wait=False)
    return future
