"""The table screen: the felt, with the words above it and the controls around it."""

from functools import partial
from itertools import cycle

from kivy.uix.widget import Widget

from dealerassist.commands.controls import Repeat
from dealerassist.health import Light, Part
from dealerassist.poker.money import Chips
from dealerassist.table.prompts import Prompt
from dealerassist.ui import effects
from dealerassist.ui.context import Context
from dealerassist.ui.kit import Button, Icon, Sheet, Text
from dealerassist.ui.kit.layout import Column, Row, handed
from dealerassist.ui.kit.offers import OfferButton, UndoButton
from dealerassist.ui.page import Page
from dealerassist.ui.table.banner import Banner
from dealerassist.ui.table.felt import Felt
from dealerassist.ui.table.side import GAP, Side
from dealerassist.ui.table.status import Status, TalkButton
from dealerassist.ui.table.strip import QuestionBar, Strip
from dealerassist.ui.theme import HEADING, LABEL, SIDE_WIDTH, TARGET, Style, Weight, theme
from dealerassist.view import question
from dealerassist.view.offers import Effect, Scene
from dealerassist.view.table import number_pad
from dealerassist.view.table.screen import moment, table_view
from dealerassist.view.table.taps import Armed, Taps

_BIG_KEY, _KEY = 96, Style(26, Weight.HEAVY)
_TICKS_BETWEEN_LOOKS = 10


class TablePage(Page):
    """The evening's table and the practice table differ in their `corner` and their `menu_button`."""

    has_back = False
    is_table = True

    def __init__(self, ui: Context) -> None:
        super().__init__(ui)
        self.taps = Taps()
        self._ticks = cycle(range(_TICKS_BETWEEN_LOOKS))
        self._table = ui.table
        self._faults: set[Part] = set()
        # Questions that the dealer has put off until the next hand.
        self._put_off: set[str] = set()
        self._after_slash = False
        self._prompts: tuple[Prompt, ...] = ()

    @property
    def caption(self) -> str:
        return self.view.caption

    def build(self) -> Widget:
        ui, take, self.taps = self.ui, self.take, Taps()
        self._banner = Banner(lambda: ui.show(Sheet("Last said", Text(ui.caption or "Nothing.", HEADING), width=760)))
        self._felt = Felt(ui.settings.value.dealer_chair, self._tap_on_felt)
        self._strip, self._talk = self.history(), TalkButton(ui.devices.microphone)
        self._bar, self._status = Row(gap=GAP, height=TARGET), Status(ui)
        self._asked: question.Question | None = None
        self._question_bar: list[Widget] = []
        self._keys = [OfferButton(take, style=_KEY, note_style=Style(18), height=_BIG_KEY) for _ in range(5)]
        self._fixed = {
            "undo": UndoButton(take, width=None if theme.upright else 132),
            "redo": UndoButton(take, width=150),
            "seat-menu": OfferButton(take, icon=Icon.PERSON, width=102),
            "trouble": OfferButton(take, style=LABEL._replace(size=20)),
        }
        undo, _, *menus = self._fixed.values()
        self._mute = Button("Mute", self._flip_mute, icon=Icon.SOUND)
        always = undo, Button("Repeat", self._repeat, icon=Icon.REPEAT), self._mute
        corner, keys = self.corner(), Row(*handed(*self._keys), gap=GAP, height=_BIG_KEY)
        corner.size_hint = 1, 1
        top = Row(*handed(corner, self.menu_button()), gap=GAP, width=SIDE_WIDTH, height=TARGET)
        if theme.upright:
            self._side = Side(take, self._typed, Row(*menus, gap=GAP), Row(*always, gap=GAP))
            top = Row(*handed(self._status, top), gap=GAP, height=TARGET)
            return Column(top, self._banner, self._felt, self._bar, self._side, keys, gap=GAP, padding=10, fill=True)
        self._side = Side(take, self._typed, Row(*menus, gap=GAP))
        play = Column(self._banner, self._felt, self._bar, keys, gap=GAP, fill=True)
        controls = Column(top, self._status, Row(*always, gap=GAP), self._side, gap=GAP, width=SIDE_WIDTH, fill=True)
        return Row(*handed(play, controls), gap=10, padding=10, fill=True)

    def frame(self, body: Widget) -> Widget:
        return body

    def corner(self) -> Widget:
        """What goes in the clock's corner."""
        raise NotImplementedError

    def menu_button(self) -> Widget:
        raise NotImplementedError

    def history(self) -> Widget:
        """What lies under the felt. Its `show` is given each view."""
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
        for button, offer in zip(self._keys, view.keys, strict=True):
            button.show(offer)
        for id, button in self._fixed.items():
            button.show(view.offers[id])
        self._side.show(view, typing=self.taps.typing, fractions=scene.has_fractions)
        self._strip.show(view)
        self._prompts = scene.prompts
        self._ask(scene)
        self._look()

    def tick(self) -> None:
        self._talk.look()
        if not next(self._ticks):
            if self.ui.scene.prompts != self._prompts:
                self.refresh()
            self._look()

    def press(self, key: str) -> bool:
        # Many number pads type a comma for the point.
        key = key.lower().replace(",", ".")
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
        if effect is not None:
            self.take(effect)
        return effect is not None

    def _tap_on_felt(self, id: str) -> None:
        self.ui.stage.close_sheet()
        self.take(self.view.offers[id].effect)

    def _ask(self, scene: Scene) -> None:
        refusal, was = self.ui.refusal, self._asked
        if refusal:
            self._asked = question.refused(scene, refusal.error or "", refusal.remedies)
        else:
            self._asked = question.waiting(scene, self._put_off)
        if (asked := self._asked) is None:
            self._question_bar = []
        elif was is None or was.prompt != asked.prompt:
            self._question_bar = [QuestionBar(asked, self.take, partial(self._put_question_off, asked))]
        talk = [self._talk] if self.ui.devices.microphone.is_on else []
        # Redo takes its room from the strip, so that no button moves.
        redo = [self._fixed["redo"]] if scene.redoes else []
        self._bar.keep(*handed(self._strip, *self._question_bar, *redo, *talk))

    def _put_question_off(self, asked: question.Question) -> None:
        self.ui.refusal = None
        self._put_off.add(asked.prompt.id)
        self.ui.devices.microphone.follower.put_off(asked.prompt)
        self.refresh()

    def _look(self) -> None:
        """Bring up to date all that can change without an entry."""
        ui, healths = self.ui, self.ui.healths()
        self._status.show(self.view, healths)
        self._mute.selected, self._mute.icon = ui.voice.muted, Icon.MUTED if ui.voice.muted else Icon.SOUND
        faults = {name: health for name, health in healths.items() if health.light is Light.FAULT}
        if new := [f"{name}: {health.summary}" for name, health in faults.items() if name not in self._faults]:
            ui.notify(" ".join(new), problem=True)
        self._faults = set(faults)

    def _typed(self, amount: Chips | None) -> None:
        # Erasing all of it goes back to the ladder.
        self.take(self.taps.with_amount(amount, typing=amount is not None))

    def _repeat(self) -> None:
        self.ui.do(Repeat())

    def _flip_mute(self) -> None:
        self.ui.voice.muted = not self.ui.voice.muted
        self._look()
