"""What a place is worth in the season: a list from first place down, or a formula."""

import ast
import math
import operator
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from dealerassist.poker.refusals import Refusal, Unreadable

# Hundredths of a point, so that they add up exactly.
Points = int
Rule = str | tuple[float, ...]

MOST_LETTERS, MOST_PLACES, MOST_POINTS = 300, 1_000, 10**9


class PointsPreset(NamedTuple):
    title: str
    rule: Rule
    gist: str


USUAL = "entrants - place + 1"
PRESETS = {
    "simple": PointsPreset("One a player", USUAL, "1 for playing, and 1 for each player beaten"),
    "pub": PointsPreset(
        "Pub league", f"{USUAL} + (25 - 5 * place if place <= 3 else 0)", "The same, with 20, 15 and 10 more at the top"
    ),
    "home": PointsPreset(
        "Home league",
        f"10 * ({USUAL}) * (1 + 2 ** (1 - place) if place <= 3 else 1) + 10 * knockouts",
        "10 a player, more at the top, and 10 a knock-out",
    ),
    "top-ten": PointsPreset("Top ten", (25, 18, 15, 12, 10, 8, 6, 4, 2, 1), "From 25 down to 1, whatever the field"),
    "square-root": PointsPreset(
        "Square root", "10 * sqrt(entrants / place) * (1 + log10(buyin + 0.25))", "Grows with the field and the buy-in"
    ),
    "dr-neau": PointsPreset(
        "Dr Neau", "sqrt(entrants * (buyin * buyin / spent if spent else 1)) / (place + 1)", "Each rebuy costs points"
    ),
}


class Figures(NamedTuple):
    """One player's night, under the names that a formula uses. Money is in whole units."""

    entrants: float
    place: float
    buyin: float
    spent: float
    knockouts: float


def parse_rule(typed: str) -> Rule:
    """A preset's name, numbers from first place down, or a formula. Raises a `Refusal` if it cannot be worked."""
    text = " ".join(typed.lower().split())
    if text in PRESETS:
        return PRESETS[text].rule
    words = text.replace(",", " ").split()
    if words and all(word.replace(".", "", 1).isdecimal() and word.isascii() for word in words):
        if len(words) > MOST_PLACES or max(map(float, words)) > MOST_POINTS:
            raise Refusal(f"A list has {MOST_PLACES:,} places at most, of up to {MOST_POINTS:,} points each.")
        return tuple(map(float, words))
    if len(text) > MOST_LETTERS:
        raise Refusal(f"A formula may have {MOST_LETTERS} characters at most.")
    formula = text.translate(_AS_WRITTEN).removeprefix("=").strip()
    fields = ((entrants, place) for entrants in (*range(2, 31), 50, 100) for place in range(1, entrants + 1))
    for (entrants, place), (spent, knockouts) in product(fields, ((20, 0), (40, 1))):
        try:
            _worked(formula, Figures(entrants, place, 20, spent, knockouts))
        except (ArithmeticError, ValueError) as error:
            why = "it divides by zero" if isinstance(error, ZeroDivisionError) else "the answer is not a usable number"
            raise Refusal(f"That formula fails for place {place} of {entrants}: {why}.") from None
    return formula


def written(rule: Rule) -> str:
    return rule if isinstance(rule, str) else " ".join(f"{each:.10g}" for each in rule)


def title(rule: Rule) -> str:
    return next((each.title for each in PRESETS.values() if each.rule == rule), written(rule))


def shown(points: Points) -> str:
    return f"{points / 100:,.2f}".rstrip("0").removesuffix(".")


@lru_cache(20_000)
def earned(rule: Rule, night: Figures, tied: int = 1) -> Points | None:
    """Those who tie share the points of the places that they cover. None if the formula fails for this night."""
    places = range(int(night.place), int(night.place) + tied)
    try:
        if isinstance(rule, str):
            total = sum(_worked(rule, night._replace(place=place)) for place in places)
        else:
            total = sum(rule[places.start - 1 : places.stop - 1])
    except (ArithmeticError, ValueError):
        return None
    return int(_rounded(100 * total / tied))


_AS_WRITTEN = str.maketrans({"^": "**", "×": "*", "÷": "/", "−": "-", "–": "-"})


def _rounded(number: float, digits: float = 0) -> float:
    """A half goes up, as in a spreadsheet. The first rounding removes what binary fractions add."""
    scale = math.pow(10, digits)
    return math.copysign(math.floor(round(abs(number) * scale, 6) + 0.5), number) / scale


_FUNCTIONS = {"sqrt": math.sqrt, "log10": math.log10, "round": _rounded, "min": min, "max": max}
# A power of floats overflows at once, where one of whole numbers could take all evening.
_OPERATORS: dict[type, Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.Mod: operator.mod,
    ast.FloorDiv: operator.floordiv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: operator.eq,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FORMS = ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Call, ast.Name, ast.Load, *_OPERATORS
_WHAT_IT_DOES = f"It does arithmetic on {', '.join(Figures._fields)}, with {', '.join(_FUNCTIONS)}."


def _worked(formula: str, night: Figures) -> float:
    try:
        points = float(_compiled(formula)(night))
    except TypeError:
        raise Unreadable("A function in that formula has the wrong number of figures in its brackets.") from None
    if not abs(points) <= MOST_POINTS:
        raise OverflowError
    return points


@lru_cache(16)
def _compiled(formula: str) -> Callable[[Figures], float]:
    # It is wanted only once there are standings to work out.
    from simpleeval import SimpleEval

    try:
        tree = ast.parse(formula, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unreadable(f"Cannot read that formula. Write it like: {USUAL}.") from None
    called = [each.func for each in ast.walk(tree) if isinstance(each, ast.Call)]
    for part in ast.walk(tree):
        if isinstance(part, ast.Name) and part.id not in (_FUNCTIONS if part in called else Figures._fields):
            raise Unreadable(f"A formula does not know {part.id[:40]!r}. {_WHAT_IT_DOES}")
        is_number = isinstance(part, ast.Constant) and type(part.value) in (int, float)
        if not (is_number or isinstance(part, _FORMS)) or (part in called and not isinstance(part, ast.Name)):
            raise Unreadable(f"A formula cannot do that. {_WHAT_IT_DOES}")
    evaluator = SimpleEval(_OPERATORS, _FUNCTIONS)

    def work(night: Figures) -> float:
        evaluator.names = night._asdict()
        return float(evaluator.eval(formula, tree))

    return work
