"""A whole hand from a number pad or a keyboard. The keys stand for taps, so they follow the same rules."""

from dealerassist.poker.hand import Phase
from dealerassist.table.state import Table
from dealerassist.view.forms import Form, Glossary
from dealerassist.view.offers import Effect, Scene
from dealerassist.view.question import Question
from dealerassist.view.table.screen import TableView
from dealerassist.view.table.taps import Armed, Taps

GUIDE = (
    ("−  or  F", "Fold, or muck"),
    ("+  or  C", "Check or call, or show"),
    ("500  Enter", "Bet or raise to that amount"),
    ("*  Enter", "All in (or A, Enter)"),
    ("Enter", "Round done, Award, Confirm or Deal"),
    ("/  4", "Tap seat 4. Seat 10 is 0"),
    ("/  /  or  B", "Board or up-cards"),
    ("/  .  or  P", "Pot"),
    ("/  +    /  −    /  *", "The first, second or third answer to a question"),
    ("Backspace", "Undo (or U)"),
    ("Y", "Redo"),
    (".", "Repeat"),
    ("M", "Mute"),
    ("Cards", "Rank, then suit: 1 is the ace, 0 the ten, / * − are J Q K, and 1 2 3 4 are ♠ ♥ ♦ ♣. Or type As"),
)

# Each key stands for the first of these offers that can be taken.
_OFFERS = {
    "-": ("fold", "muck"),
    "+": ("stay", "draw-0", "show"),
    "r": ("wager", "cards"),
    "*": ("all-in", "show-all", "muck-rest", "low", "all-in-helper"),
    "enter": ("round-done", "award", "confirm", "hand-done", "deal"),
    "backspace": ("undo",),
    "y": ("redo",),
    "b": ("board",),
    "p": ("pot",),
}
_SAME_AS = {"f": "-", "c": "+", "a": "*", "u": "backspace"}
_AFTER_SLASH = {"/": "board", ".": "pot"} | {str(seat % 10): f"seat-{seat}" for seat in range(1, 11)}
_ANSWERS = {"+": 0, "-": 1, "*": 2}


def is_typed(key: str, taps: Taps, table: Table) -> bool:
    """Whether the key is part of an amount."""
    is_betting = table.hand is not None and table.hand.phase is Phase.BETTING
    return (key.isdecimal() and (is_betting or taps.typing)) or (taps.typing and key in (".", "backspace"))


def effect(key: str, view: TableView, taps: Taps) -> Effect | None:
    if key == "escape":
        return Taps()
    if key == "enter" and taps.armed is Armed.ALL_IN:
        return _effect_of(view, "all-in")
    if key == "enter" and (taps.amount is not None or taps.typing or taps.armed in (Armed.POT, Armed.RAISE)):
        return _effect_of(view, "wager")
    if key.isdecimal() and "draw-1" in view.offers:
        return taps.draw(int(key))
    if key.isdecimal() and view.offers["board"].effect:
        return after_slash(key, view, None)
    return _effect_of(view, *_OFFERS.get(_SAME_AS.get(key, key), ()))


def after_slash(key: str, view: TableView, question: Question | None) -> Effect | None:
    if question and _ANSWERS.get(key, len(question.answers)) < len(question.answers):
        return question.answers[_ANSWERS[key]].effect
    return _effect_of(view, _AFTER_SLASH.get(key))


def _effect_of(view: TableView, *ids: str | None) -> Effect | None:
    effects = (view.offers[id].effect for id in ids if id in view.offers)
    return next((effect for effect in effects if effect is not None), None)


def guide_form(_scene: Scene) -> Form:
    return Form("keys", "Number pad and keyboard", [Glossary(GUIDE)])
