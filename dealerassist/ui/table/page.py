"""The table screen: the felt, with the words above it and the controls around it."""

from functools import lru_cache, partial
from itertools import cycle
from time import monotonic

from kivy.uix.widget import Widget

from dealerassist.commands.controls import Repeat
from dealerassist.health import Light, Part
from dealerassist.table.prompts import Prompt
from dealerassist.ui import effects
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Column, Icon, Row, Tappable, handed
from dealerassist.ui.kit.offers import OfferButton, UndoButton
from dealerassist.ui.page import Page
from dealerassist.ui.table.controls import GAP, QuestionBar, Side, Strip
from dealerassist.ui.table.felt import Felt
from dealerassist.ui.table.status import StatusLights, TalkButton
from dealerassist.ui.table.words import FOOT_HEIGHT, Banner, reading
from dealerassist.ui.theme import SIDE_WIDTH, TARGET, Style, Weight, theme
from dealerassist.view import question
from dealerassist.view.offers import Effect, Scene
from dealerassist.view.table import number_pad
from dealerassist.view.table.screen import moment, table_view
from dealerassist.view.table.taps import Armed, Taps

_KEY = Style(26, Weight.HEAVY)
# Enter stands for several buttons, so one this soon after the last may be meant for a button that has gone.
_DOUBLE_ENTER = 0.4
_TICKS_BETWEEN_UPDATES = 10


class TablePage(Page):
    """The evening's table and the practice table differ in their `corner` and their `menu_button`."""

    has_title_bar = has_back = False
    is_table = True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self.taps = Taps()
        self._ticks = cycle(range(_TICKS_BETWEEN_UPDATES))
        self._table = ui.table
        self._faults: dict[Part, str] = {}
        # Questions that the dealer has put off until the next hand.
        self._put_off: set[str] = set()
        self._after_slash = False
        self._entered: tuple[type, float] | None = None
        self._built_for: object = None
        self._prompts: tuple[Prompt, ...] = ()

    @property
    def caption(self) -> str:
        return self.view.caption

    def build(self) -> Widget:
        ui, take = self.ui, self.take
        # Half an entry outlasts a turn of the tablet, but not a visit to another page.
        if self._built_for == (theme.scale, theme.upright):
            self.taps = Taps()
        self._built_for = theme.scale, theme.upright
        self._banner, self._status = Banner(), StatusLights(ui)
        self._felt = Felt(ui.settings.value.dealer_chair, self._tap_on_felt)
        self._strip, self._talk = self.history(), TalkButton(ui.devices.microphone)
        self._bar, self._foot = Row(gap=GAP, height=TARGET), Row(gap=GAP, height=FOOT_HEIGHT)
        self._asked: question.Question | None = None
        self._question_bar: list[Widget] = []
        self._keys = [OfferButton(take, style=_KEY, note_style=Style(18), height=FOOT_HEIGHT) for _ in range(5)]
        self._reading = lru_cache(1)(reading)
        self._undo, self._redo = UndoButton(take, width=190 if theme.upright else 132), UndoButton(take, width=150)
        self._mute = Button("Mute", self._flip_mute, icon=Icon.SOUND)
        always = Row(self._undo, Button("Repeat", self._repeat, icon=Icon.REPEAT), self._mute, gap=GAP)
        self._side, corner = Side(take, always), self.corner()
        corner.size_hint = 1, 1
        top = Row(*handed(corner, self.menu_button()), gap=GAP, width=SIDE_WIDTH, height=TARGET)
        if theme.upright:
            top = Row(*handed(self._status, top), gap=GAP, height=TARGET)
            parts = top, self._banner, self._felt, self._bar, self._side, self._foot
            return Column(*parts, gap=GAP, padding=10, fill=True)
        play = Column(self._banner, self._felt, self._bar, self._foot, gap=GAP, fill=True)
        controls = Column(top, self._status, self._side, gap=GAP, width=SIDE_WIDTH, fill=True)
        return Row(*handed(play, controls), gap=10, padding=10, fill=True)

    def notice_place(self, *, needs_room: bool) -> Widget:
        return self._banner if needs_room else self._status

    def corner(self) -> Widget:
        """What goes in the clock's corner."""
        raise NotImplementedError

    def menu_button(self) -> Widget:
        raise NotImplementedError

    def history(self) -> Widget:
        """What lies under the felt. Its `follow` is given each view."""
        return Strip(self.take)

    def take(self, effect: Effect | None) -> None:
        had_taps, self.taps = self.taps != Taps(), effect if isinstance(effect, Taps) else Taps()
        view = self.view
        effects.take(self.ui, effect)
        if self.view is view and (had_taps or self.taps is effect):
            self.refresh()

    def refresh(self) -> None:
        scene = self.ui.scene
        if moment(scene.table) != moment(self._table):
            # Half an entry was meant for the position that has just gone.
            self.taps = Taps()
        if scene.table.hand_number != self._table.hand_number:
            self._put_off.clear()
        if any(prompt.wants_amount and prompt not in self._prompts for prompt in scene.prompts):
            self.taps = Taps(Armed.RAISE, typing=True)
        self._table = scene.table
        view = self.view = table_view(scene, self.taps, self.ui.caption)
        self._felt.present(view.felt, view.board.label)
        self._banner.figures, self._banner.caption = view.figures, view.caption
        self._show_keys()
        has_words = view.hands or view.reminders
        self._foot.keep(*([self._reading(view.hands, view.reminders)] if has_words else handed(*self._keys)))
        self._undo.show(view.offers["undo"])
        self._redo.show(view.offers["redo"])
        self._side.show(view.panel, self.taps, fractions=scene.has_fractions)
        self._strip.follow(view)
        self._prompts = scene.prompts
        self._ask(scene)
        self._show_devices()

    def tick(self) -> None:
        self._talk.tick()
        self._show_keys()
        if not next(self._ticks):
            if self.ui.scene.prompts != self._prompts:
                self.refresh()
            self._show_devices()

    def press(self, key: str) -> bool:
        # Many number pads type a comma for the point.
        key = key.lower().replace(",", ".")
        last, self._entered = self._entered, None
        after_slash, self._after_slash = self._after_slash, key == "/" and not self._after_slash
        if after_slash:
            effect = number_pad.after_slash(key, self.view, self._asked)
        elif number_pad.is_typed(key, self.taps, self.ui.table):
            self.take(self.taps if self.taps.typing else self.taps.with_amount(None, typing=True))
            return bool(self._side.keypad and self._side.keypad.press(key))
        elif action := {".": self._repeat, "m": self._flip_mute}.get(key):
            action()
            return True
        else:
            effect = number_pad.effect(key, self.view, self.taps)
        if key == "enter":
            if last and type(effect) is not last[0] and monotonic() - last[1] < _DOUBLE_ENTER:
                return True
            self._entered = type(effect), monotonic()
        if effect is not None:
            self.take(effect)
        return effect is not None

    def _tap_on_felt(self, id: str) -> None:
        """While a sheet asks for a seat, a tap on the felt is its answer, and never a call in the live hand."""
        offer, seats = self.view.offers[id], {each.label for each in self.view.seats}
        choices = [each for each in self._on_sheet() if each.label in seats]
        if not (choices and offer.label in seats):
            self.ui.stage.close_sheet()
            self.take(offer.effect)
        elif len(meant := [each for each in choices if each.label == offer.label and each.enabled]) == 1:
            meant[0].action()

    def _on_sheet(self) -> list[Tappable]:
        sheet = self.ui.stage.sheet
        return [each for each in sheet.walk(restrict=True) if isinstance(each, Tappable)] if sheet else []

    def _show_keys(self) -> None:
        """A sheet's own Fold may be for an earlier street, so the big one is dimmed beside it."""
        doubled = {each.label for each in self._on_sheet()}
        for button, offer in zip(self._keys, self.view.keys, strict=True):
            button.show(offer._replace(effect=None) if offer.label in doubled else offer)

    def _ask(self, scene: Scene) -> None:
        refusal, was = self.ui.refusal, self._asked
        if refusal:
            self._asked = question.refused(scene, refusal.error or "", refusal.remedies)
        else:
            self._asked = question.waiting(scene, self._put_off)
        if (asked := self._asked) is None:
            self._question_bar = []
        elif was is None or was.prompt != asked.prompt:
            self._question_bar = [QuestionBar(asked, self._answer, partial(self._put_question_off, asked))]
        talk = [self._talk] if self.ui.devices.microphone.is_on else []
        # Redo takes its room from the strip, so that no button moves.
        redo = [self._redo] if scene.redoes else []
        # Upright, a question with much beside it needs Earlier's room too.
        is_crowded = theme.upright and asked and len(asked.answers) + 2 * len(redo + talk) > 2
        strip = [] if is_crowded else [self._strip]
        self._bar.keep(*handed(*strip, *self._question_bar, *redo, *talk))

    def _answer(self, effect: Effect | None) -> None:
        was = self._question_bar
        self.take(effect)
        self.ui.stage.has_next_question = self._question_bar not in ([], was)

    def _put_question_off(self, asked: question.Question) -> None:
        self.ui.refusal = None
        self._put_off.add(asked.prompt.id)
        self.ui.devices.microphone.follower.put_off(asked.prompt)
        self.refresh()

    def _show_devices(self) -> None:
        """Bring up to date all that can change without an entry."""
        ui, view, colours, healths = self.ui, self.view, theme.colours, self.ui.evening.healths()
        stakes = (f"Hand for hand  ·  {view.stakes}", colours.accent) if view.is_hand_for_hand else None
        self._status.show(healths, (view.game, colours.text), stakes or (view.stakes, colours.muted))
        self._mute.selected, self._mute.icon = ui.voice.muted, Icon.MUTED if ui.voice.muted else Icon.SOUND
        faults = {part: f"{part}: {each.summary}" for part, each in healths.items() if each.light is Light.FAULT}
        over = [words for part, words in self._faults.items() if part not in faults]
        if new := [words for part, words in faults.items() if part not in self._faults]:
            ui.notify(" ".join(new), problem=True)
        elif (notice := ui.stage.notice) and notice.text in over:
            # The fault is over, as the laptop's speaker's is once a tablet speaks instead.
            notice.close()
        self._faults = faults

    def _repeat(self) -> None:
        self.ui.do(Repeat())

    def _flip_mute(self) -> None:
        self.ui.voice.muted = not self.ui.voice.muted
        self._show_devices()
