"""What the five big buttons say and do at each point in a hand. The last always moves the hand on."""

from functools import partial
from typing import NamedTuple

from dealerassist.poker import awards, limits, showdown
from dealerassist.poker.games import Limit
from dealerassist.poker.hand import Hand, Phase
from dealerassist.poker.money import figures
from dealerassist.poker.moves import Action
from dealerassist.poker.refusals import Refusal
from dealerassist.table import entries, ladder, rules
from dealerassist.ui.floor.all_in_helper import open_all_in_helper
from dealerassist.ui.kit import button
from dealerassist.ui.kit.button import Button, Kind, do_nothing
from dealerassist.ui.table import advice, asking
from dealerassist.ui.table.headline import next_to_show
from dealerassist.ui.table.taps import Armed, Taps
from dealerassist.ui.theme import Style


class Key(NamedTuple):
    """With no `action`, it is greyed out."""

    label: str
    action: button.Action | None = None
    note: str = ""
    kind: Kind = Kind.PLAIN
    selected: bool = False


_IDLE = (Key("Fold"), Key("Check"), Key("Bet"), Key("All in"))


def keys(taps: Taps) -> tuple[Key, ...]:
    hand = taps.hand
    if hand is None:
        return (*_IDLE, _deal(taps, "Deal"))
    if options := limits.options(hand):
        return _betting(taps, hand, options)
    round_done = partial(taps.enter, entries.RoundDone())
    if hand.phase is Phase.DRAWING:
        pat = Key("Stand pat", partial(taps.draw, 0), f"Seat {(*taps.picked, hand.to_act)[0]}", Kind.GREEN)
        return _IDLE[0], pat, *_IDLE[2:], Key("Round done", round_done, "The rest stand pat")
    if hand.phase is Phase.OPENING:
        up_cards = Key("Up-cards", partial(asking.public_cards, taps.ui), "or tap who is first", Kind.BLUE)
        done = Key("Round done", round_done, "All check") if hand.street else Key("Round done")
        return *_IDLE[:2], up_cards, _all_in(taps, "then a seat"), done
    return _showdown(taps, hand)


def _betting(taps: Taps, hand: Hand, options: limits.Options) -> tuple[Key, ...]:
    seat, is_bring_in = f"Seat {options.seat}", options.stay is Action.BRING_IN
    fold = Key("Fold", None if is_bring_in else partial(taps.enter, entries.Act(Action.FOLD)), seat, Kind.DANGER)
    stay = Key(
        "Bring in" if is_bring_in else options.stay.value.capitalize(),
        partial(taps.enter, entries.Act(options.stay)),
        figures(options.to_call) if options.to_call else seat,
        Kind.GREEN,
    )
    total = ladder.pot_bet(hand, None) if taps.armed is Armed.POT else taps.amount
    if total is None and hand.terms.limit is Limit.FIXED and options.min_raise_to == options.max_raise_to:
        total = options.min_raise_to
    note = "then the amount" if total is None else figures(total)
    if total is not None and options.wager is not Action.BET:
        note = f"to {note}"
    wager = Key(options.wager.value.capitalize(), taps.wager, note, Kind.BLUE, taps.armed is Armed.RAISE)
    all_in = _all_in(taps, f"again for {seat.lower()}" if taps.armed is Armed.ALL_IN else "then a seat")
    rest = "The rest check" if options.stay is Action.CHECK else "The rest fold"
    return fold, stay, wager, all_in, Key("Round done", partial(taps.enter, entries.RoundDone()), rest)


def _all_in(taps: Taps, note: str) -> Key:
    return Key("All in", taps.all_in, note, Kind.PURPLE, taps.armed is Armed.ALL_IN)


def _showdown(taps: Taps, hand: Hand) -> tuple[Key, ...]:
    ui, is_standby = taps.ui, hand.phase is Phase.STANDBY
    seat = taps.picked[0] if len(taps.picked) == 1 else None
    if not (taps.picked or is_standby):
        seat = next_to_show(hand)
    muck, show = Key("Muck"), Key("Show", note="Tap a seat first" if is_standby else "")
    if seat:

        def open_hand() -> None:
            taps.cancel()
            asking.show(ui, seat)

        muck = Key("Muck", partial(taps.enter, entries.Muck(seat)), f"Seat {seat}", Kind.DANGER)
        show = Key("Show", open_hand, f"Seat {seat}", Kind.GREEN)
    cards = Key(
        "Up-cards" if hand.game.is_stud else "Board",
        partial(asking.public_cards, ui) if asking.lacks_public_cards(hand) else None,
        kind=Kind.BLUE,
    )
    if taps.picked and hand.game.low:
        fourth = Key("Low half", partial(taps.arm, Armed.LOW_HALF), "then its seats", Kind.PURPLE, bool(taps.armed))
    elif is_standby:
        fourth = Key("Side pots", partial(open_all_in_helper, ui), "after an all-in", Kind.PURPLE)
    else:
        # Without an all-in a player may muck, so hands are opened one at a time.
        is_due = showdown.is_all_in(hand) and next_to_show(hand)
        fourth = Key("Show all", partial(asking.show_all, ui) if is_due else None, kind=Kind.PURPLE)
    return muck, show, cards, fourth, _award(taps, hand)


def _award(taps: Taps, hand: Hand) -> Key:
    if taps.picked:
        award = partial(taps.enter, entries.Award(taps.picked, taps.low))
        return Key("Award", award, f"to {advice.seats({*taps.picked, *taps.low})}", Kind.PRIMARY)
    if awards.reading(hand):
        return Key("Confirm", partial(taps.enter, entries.Award()), "as the cards read", Kind.PRIMARY)
    return _deal(taps, "Next hand") if hand.phase is Phase.STANDBY else Key("Award", note="Tap the winner first")


def _deal(taps: Taps, label: str) -> Key:
    try:
        coming = rules.apply(taps.ui.table, entries.Deal()).hand
    except Refusal:
        coming = None
    note = f"Button on seat {coming.button}" if coming and coming.button else ""
    return Key(label, partial(taps.enter, entries.Deal()), note, Kind.PRIMARY)


class KeyButton(Button):
    """A button that stays in its place while its meaning changes."""

    def __init__(self, *, style: Style, note_style: Style, height: float) -> None:
        super().__init__("", do_nothing, style=style, note_style=note_style, height=height)

    def show(self, key: Key) -> None:
        self.label, self.note, self.kind, self.selected = key.label, key.note, key.kind, key.selected
        self.action, self.enabled = key.action or do_nothing, key.action is not None
