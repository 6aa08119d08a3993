"""The menu's page for serving this screen to a tablet."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Icon, Kind, Panel, Row, Sheet, Text, Toggle
from dealerassist.ui.tablets import CodePage
from dealerassist.view.tablets import Code, own_code
from dealerassist.web.address import Listen
from dealerassist.web.serving import Serving
from dealerassist.web.wall import wall_beside


@contextmanager
def offered(ui: Context, listen: Listen, *, at_once: bool = False, has_wall: bool = True) -> Iterator[Serving]:
    """Unless `at_once`, the screen is served only once that has been asked for. Raises a `Refusal`."""
    serving = Serving(ui, listen)

    def is_wall_wanted() -> bool:
        return has_wall and bool(at_once or serving.server or ui.room.desk or ui.room.settings.value.shows_players)

    ui.stage.more_pages.append((TabletPage.title, Icon.TABLET, partial(TabletPage, serving=serving)))
    with closing(serving), wall_beside(ui.evening, listen, is_wall_wanted):
        if at_once:
            serving.start()
        elif serving.was_left_on:
            with ui.refusals_shown():
                serving.start()
        yield serving


class TabletPage(CodePage):
    title = "Use a tablet"

    def __init__(self, ui: Context, serving: Serving) -> None:
        super().__init__(ui)
        self._serving, self._was_on_a_tablet = serving, ui.stage.tablet is not None

    def codes(self) -> list[Code]:
        room = self.ui.room
        return [own_code(room.own_screen, is_desk=room.desk is not None)] if room.own_screen else []

    def build(self) -> Widget:
        codes = self.codes()
        note = "An iPad or Android tablet shows it in its browser, with nothing to install."
        switch = Panel(Toggle("Serve this screen", bool(codes), self._switch, note=note))
        if not codes:
            return Column(switch)
        change = Row(Button("Change the secret", self._ask_to_change))
        return self.lay_out(*codes, change, *([] if self.ui.stage.tablet else [switch]))

    def tick(self) -> None:
        """The dealer who has just scanned the code has no more use for it."""
        self.ui.back() if self.ui.stage.tablet and not self._was_on_a_tablet else super().tick()

    def _switch(self, on: bool) -> None:
        with self.ui.refusals_shown():
            self._serving.switch(on)
        self.rebuild()

    def _ask_to_change(self) -> None:
        words = Text("The old address stops working at once. This screen carries on, and any other must scan again.")
        self.ui.show(Sheet("Change the secret?", words, Row(Button("Change it", self._change, kind=Kind.DANGER))))

    def _change(self) -> None:
        self.ui.stage.close_sheet()
        with self.ui.refusals_shown():
            self._serving.change_secret()
        self.rebuild()
