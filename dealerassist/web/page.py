"""The menu's page for serving the screen: the address, its QR code, and the way to change the secret."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from kivy.uix.widget import Widget

from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Field, Icon, Kind, Panel, Row, Sheet, Spacer, Text, Toggle, aside
from dealerassist.ui.kit.qr_code import QrCode
from dealerassist.ui.page import Page
from dealerassist.ui.theme import LABEL
from dealerassist.web.address import Listen
from dealerassist.web.serving import Serving
from dealerassist.web.wall import wall_beside

_STEPS = (
    "1. Put the tablet on the same Wi-Fi as this machine.",
    "2. Scan the code with the tablet's camera.",
    "3. The first time, the browser warns that the connection is not private. In Safari, tap Show Details, then "
    "“visit this website”. In Chrome, tap Advanced, then Proceed.",
)


@contextmanager
def in_the_menu(ui: Context, serving: Serving) -> Iterator[None]:
    ui.stage.more_pages.append((TabletPage.title, Icon.KEYPAD, partial(TabletPage, serving=serving)))
    with closing(serving):
        yield


@contextmanager
def offered(ui: Context, listen: Listen) -> Iterator[None]:
    """For the app in its own window, which serves only once it has been asked to."""
    serving = Serving(ui, listen)
    with (
        in_the_menu(ui, serving),
        wall_beside(ui.evening, listen, lambda: bool(serving.server or ui.room.desk)),
    ):
        if serving.was_left_on:
            with ui.refusals_shown():
                serving.start()
        yield


class TabletPage(Page):
    title = "Use a tablet"

    def __init__(self, ui: Context, serving: Serving) -> None:
        super().__init__(ui)
        self._serving = serving

    def build(self) -> Widget:
        addresses = self._serving.addresses
        note = "An iPad or Android tablet shows it in its browser, with nothing to install."
        switch = Panel(Toggle("Serve this screen", bool(addresses), self._switch, note=note))
        if not addresses:
            return Column(switch)
        first, *others = addresses
        change = Button("Change the secret", self._ask_to_change, width=260)
        words = Column(
            *([] if self.ui.stage.tablet else [switch]),
            Panel(*map(Text, _STEPS)),
            Panel(
                Text(first, LABEL._replace(size=18)),
                *(aside(f"On another network: {other}") for other in others[:2]),
                Field("Keep it private", change, "Whoever has this address can deal at this table."),
            ),
            Spacer(),
            gap=16,
            fill=True,
        )
        return Row(Column(QrCode(first, height=440), Spacer(), gap=0, width=440, fill=True), words, gap=20, fill=True)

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
