"""The evening's own table, and the menu that leads from it to every other page."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kivy.base import stopTouchApp
from kivy.uix.widget import Widget

from dealerassist.club.plan import Plan
from dealerassist.commands.state import Role
from dealerassist.ui.camera.page import CameraPage
from dealerassist.ui.camera.read import ReadPage
from dealerassist.ui.club.desk_page import DeskPage
from dealerassist.ui.club.files import export_season, import_blinds, import_members, import_results
from dealerassist.ui.club.history_page import HistoryPage
from dealerassist.ui.club.machine import backup_form, display_form
from dealerassist.ui.club.pages import ClockCorner, ClockPage, RecoveryPage, SetupPage, open_evening
from dealerassist.ui.club.share_page import open_share
from dealerassist.ui.club.summary_page import SummaryPage
from dealerassist.ui.context import Context, Routes
from dealerassist.ui.demo.page import PracticePage
from dealerassist.ui.doctor.checks_page import ChecksPage
from dealerassist.ui.doctor.voice_page import VoicePage
from dealerassist.ui.effects import FormPage, take
from dealerassist.ui.floor import AllInPage, Countdown, HoldPage
from dealerassist.ui.kit import Button, Column, Grid, Icon, Kind, Row, Spacer, Text, aside
from dealerassist.ui.kit.lists import Item, ItemRow
from dealerassist.ui.kit.page import BarePage, Sheet
from dealerassist.ui.listen.page import ListeningPage
from dealerassist.ui.page import Page
from dealerassist.ui.room import JoinPage
from dealerassist.ui.shoe.page import ShoePage
from dealerassist.ui.table.page import TablePage
from dealerassist.ui.table.status import DevicesSheet
from dealerassist.ui.tablets import LinkPage, PlayersViewPage
from dealerassist.ui.theme import TAG, theme
from dealerassist.view.books.players import players_form
from dealerassist.view.books.prizes import prizes_form
from dealerassist.view.club.members import members_form
from dealerassist.view.club.standings import standings_form
from dealerassist.view.offers import Destination, Later
from dealerassist.view.plan.blinds import blinds_form
from dealerassist.view.plan.editing import cash_game, tonight
from dealerassist.view.plan.game import game_form
from dealerassist.view.plan.prices import chips_form
from dealerassist.view.plan.rules import rules_form
from dealerassist.view.plan.set_up import first_plan, in_room_form
from dealerassist.view.table.number_pad import guide_form
from dealerassist.view.table.reading import reminder_form

_LONE, _DESK, _LINKED = Role.LONE_TABLE, Role.DESK, Role.LINKED_TABLE


class _Link(NamedTuple):
    label: str
    icon: Icon
    page: Callable[[Context], BarePage]
    roles: tuple[Role, ...] = tuple(Role)


def _form(source: Later) -> Callable[[Context], Page]:
    return partial(FormPage, source=source)


_standings = _form(partial(standings_form, -1))


def _display(ui: Context) -> Page:
    return FormPage(ui, partial(display_form, ui))


def _blinds(ui: Context) -> Page:
    return FormPage(ui, partial(blinds_form, cash_game)) if ui.table.cash else ClockPage(ui)


# Every page of the menu, and who has it. A table in a room takes its set-up, prizes and house rules from the desk.
PAGES = {
    "The evening": (
        _Link("Clock and blinds", Icon.CLOCK, _blinds),
        _Link("Players", Icon.PERSON, _form(players_form)),
        _Link("Prizes", Icon.CUP, _form(prizes_form), (_LONE, _DESK)),
        _Link("Game", Icon.CARDS, _form(partial(game_form, tonight))),
        _Link("Season", Icon.RANKS, _standings, (_LONE, _DESK)),
        _Link("Members", Icon.PERSON, _form(partial(members_form, "")), (_LONE, _DESK)),
        _Link("History", Icon.BOOK, HistoryPage),
        _Link("Summary", Icon.FILE, SummaryPage),
        _Link("House rules", Icon.SLIDERS, _form(rules_form), (_LONE, _DESK)),
        _Link("Chips", Icon.KEYPAD, _form(chips_form), (_DESK,)),
        _Link("Display", Icon.SCREEN, _display),
        _Link("Back up", Icon.FOLDER, lambda ui: FormPage(ui, partial(backup_form, ui))),
        _Link("New evening", Icon.PLAY, SetupPage, (_LONE,)),
        _Link("New evening", Icon.PLAY, _form(in_room_form), (_DESK, _LINKED)),
    ),
    "Devices": (
        _Link("Voice", Icon.SOUND, VoicePage),
        _Link("Shoe", Icon.CARDS, ShoePage, (_LONE, _LINKED)),
        _Link("Camera", Icon.CAMERA, CameraPage, (_LONE, _LINKED)),
        _Link("Listening", Icon.MICROPHONE, ListeningPage, (_LONE, _LINKED)),
        _Link("Players' view", Icon.TABLET, PlayersViewPage, (_LONE, _LINKED)),
        _Link("Room", Icon.PERSON, JoinPage, (_LONE, _LINKED)),
    ),
    "Help": (
        _Link("How to deal", Icon.BOOK, _form(reminder_form), (_LONE, _LINKED)),
        _Link("Practice hand", Icon.PLAY, PracticePage, (_LONE, _LINKED)),
        _Link("Number pad", Icon.KEYPAD, _form(guide_form), (_LONE, _LINKED)),
        _Link("Checks", Icon.PULSE, ChecksPage),
    ),
}


class HomePage(TablePage):
    def corner(self) -> Widget:
        self._clock = ClockCorner(self.ui)
        return self._clock

    def menu_button(self) -> Widget:
        return Button("Menu", lambda: self.ui.open(MenuPage(self.ui)), icon=Icon.MENU, kind=Kind.QUIET, width=102)

    def refresh(self) -> None:
        super().refresh()
        self._clock.tick()

    def tick(self) -> None:
        super().tick()
        self._clock.tick()


class MenuPage(Page):
    title = "Menu"

    def build(self) -> Widget:
        ui, column, across = self.ui, Column(gap=6), 3 if theme.upright else 4
        more = (*PAGES["Devices"], *(_Link(*each) for each in ui.stage.more_pages))
        for heading, every in (PAGES | {"Devices": more}).items():
            if rows := [self._row(each) for each in every if ui.state.role in each.roles]:
                blanks = [Spacer() for _ in range(-len(rows) % across)]
                column.add(aside(heading.upper(), TAG), Grid(across, rows + blanks, gap=8))
        return column

    def actions(self) -> list[Widget]:
        leave = Button("Quit", partial(ask_to_quit, self.ui), icon=Icon.POWER, kind=Kind.QUIET, width=170)
        return [leave] if self.ui.stage.tablet is None else []

    def _row(self, link: _Link) -> ItemRow:
        return ItemRow(Item(link.label, on_tap=lambda: self.ui.open(link.page(self.ui)), icon=link.icon))


def ask_to_quit(ui: Context) -> None:
    kept = "Everything is saved. The evening carries on from here at the next start."
    words = [kept if ui.journal.is_saved else ui.journal.trouble or "This evening is not saved."]
    words += ["Every tablet stops."] if ui.room.screens or ui.room.own_screen else []
    ui.show(Sheet("Quit?", *map(Text, words), Row(Button("Quit the app", stopTouchApp, kind=Kind.DANGER))))


def open_first_page(ui: Context, plan: Plan | None = None) -> None:
    """A room's desk opens on the desk and a linked table on its table. A lone table is set up, or carried on."""
    match ui.state.role:
        case Role.DESK:
            ui.start_over(DeskPage(ui))
            take(ui, partial(first_plan, wanted=plan))
        case Role.LINKED_TABLE:
            ui.start_over(HomePage(ui))
        case Role.LONE_TABLE:
            ui.start_over(HomePage(ui), RecoveryPage(ui) if ui.is_under_way else SetupPage(ui))


def _host(ui: Context, plan: Plan | None) -> None:
    with ui.refusals_shown():
        ui.evening.take_part(ui.room.host())
        open_first_page(ui, plan)


def _leave_room(ui: Context) -> None:
    ui.room.leave()
    ui.evening.take_part(None)
    open_first_page(ui)


def _opening(page: Callable[[Context], BarePage]) -> Callable[[Context], None]:
    return lambda ui: ui.open(page(ui))


ROUTES: Routes = {
    Destination.BACK: Context.back,
    Destination.HOME: Context.home,
    Destination.FIRST_PAGE: open_first_page,
    Destination.HOST: _host,
    Destination.LEAVE_ROOM: _leave_room,
    Destination.COUNTDOWN: Countdown,
    Destination.MEMBERS_FILE: import_members,
    Destination.BLINDS_FILE: import_blinds,
    Destination.RESULTS_FILE: import_results,
    Destination.SEASON_EXPORT: export_season,
    Destination.SHARE: open_share,
    Destination.MEND: open_evening,
    Destination.STANDINGS: _opening(_standings),
    Destination.MENU: _opening(MenuPage),
    Destination.SET_UP: _opening(SetupPage),
    Destination.CLOCK: _opening(ClockPage),
    Destination.SUMMARY: _opening(SummaryPage),
    Destination.DISPLAY: _opening(_display),
    Destination.DEVICES: lambda ui: ui.show(DevicesSheet(ui)),
    Destination.SHOE: _opening(ShoePage),
    Destination.CAMERA: _opening(CameraPage),
    Destination.LISTENING: _opening(ListeningPage),
    Destination.PRACTICE: _opening(PracticePage),
    Destination.HOLD: _opening(HoldPage),
    Destination.ALL_IN_HELPER: _opening(AllInPage),
    Destination.READ_CARDS: _opening(ReadPage),
    Destination.CODES: _opening(LinkPage),
    Destination.JOIN: _opening(JoinPage),
}
