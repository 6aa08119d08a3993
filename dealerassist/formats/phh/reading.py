"""From `.phh` and `.phhs` files to our dealt hands. Each hand is read by itself, so that a bad one spoils no other."""

import re
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

# The standard library's own reader, but compiled: parsing is a third of the time that a replay takes.
import tomli

from dealerassist.poker import forced
from dealerassist.poker.forced import Post
from dealerassist.poker.games import GAMES, Limit
from dealerassist.poker.hand import Hand
from dealerassist.poker.money import UNIT, Chips, to_chips
from dealerassist.poker.moves import SEATS
from dealerassist.poker.refusals import Unreadable
from dealerassist.poker.stakes import HouseRules, Stakes, Terms
from dealerassist.storage import text

MOST_BYTES = 256 * 2**20
LONGEST_HAND = 100_000

VARIANTS = {
    "FT": ("holdem", Limit.FIXED),
    "NT": ("holdem", Limit.NO),
    "NS": ("shortdeck", Limit.NO),
    "PO": ("omaha", Limit.POT),
    "FO/8": ("omaha8", Limit.FIXED),
    "F7S": ("stud", Limit.FIXED),
    "F7S/8": ("stud8", Limit.FIXED),
    "FR": ("razz", Limit.FIXED),
    "N2L1D": ("27single", Limit.NO),
    "F2L3D": ("27triple", Limit.FIXED),
    "FB": ("badugi", Limit.FIXED),
}

# A history does not give its house's rules, so take the most permissive of each.
# Its antes are listed as what goes in before the blinds.
_HOUSE = HouseRules(ante_first=True, ante_in_pot=True, raise_cap=1000, stud_open_pair=True, stud_ties_by_seat=True)
_HEADER = re.compile(r"^[ \t]*\[[ \t]*(?:[\w-]+|\"[^\"\n]*\"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$", re.MULTILINE)
_VARIANT = re.compile(r"^[ \t]*[\"']?variant[\"']?[ \t]*=", re.MULTILINE)


class NotToml(Unreadable):
    """The text is damaged, where any other refusal is about the hand that it records."""


def files_in(name: str) -> list[str]:
    """The file itself, or every history in a folder and the folders inside it."""
    if not Path(name).is_dir():
        return [name]
    found = (path for path in Path(name).rglob("*") if path.suffix.lower() in (".phh", ".phhs") and path.is_file())
    # A Mac leaves a hidden companion beside each file on a memory stick.
    return [str(path) for path in sorted(found) if not path.name.startswith("._")] or [name]


def hands_in(path: Path) -> list[str]:
    """The text of each hand. The content says whether there are several, whatever the file is called."""
    if path.is_dir():
        raise Unreadable(f"There is no .phh or .phhs file in {path}.")
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1) if not path.is_file() or path.stat().st_size <= MOST_BYTES else None
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from error
    if raw is None or len(raw) > MOST_BYTES:
        raise Unreadable(f"{path} is over {MOST_BYTES // 2**20} MB. Split it into smaller files.")
    whole = text.decode(raw)
    if not _VARIANT.search(whole):
        raise Unreadable(f"{path} is not a PHH hand history: {'it names no variant' if raw else 'it is empty'}.")
    first, *sections = _HEADER.split(whole)
    return [first] if _VARIANT.search(first) or not sections else sections


def parse(hand: str) -> dict[str, Any]:
    if len(hand) > LONGEST_HAND:
        raise Unreadable(f"One hand may have {LONGEST_HAND:,} characters at most.")
    try:
        return tomli.loads(hand, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise NotToml(f"This is not a PHH hand: {error}.") from None


def dealt(fields: Mapping[str, Any]) -> Hand:
    """Player `p1` takes seat 1, and the last player has the button."""
    variant = _field(fields, "variant", str)
    if variant not in VARIANTS:
        raise Unreadable(f"The variant {variant[:20]!r} is not one of {', '.join(VARIANTS)}.")
    game, limit = GAMES[VARIANTS[variant][0]], VARIANTS[variant][1]
    stacks = [_stack(each) for each in _field(fields, "starting_stacks", list)]
    count = len(stacks)
    if not 2 <= count <= len(SEATS) or 0 in stacks:
        raise Unreadable(f"starting_stacks must give chips to from 2 to {len(SEATS)} players.")
    antes = [_amount(each, "antes") for each in _per_player(fields, "antes", count)]
    # A negative blind is a live post, which does not change who acts first.
    signed = [0] * count if game.is_stud else _per_player(fields, "blinds_or_straddles", count)
    blinds = [_amount(each, "blinds_or_straddles", signed=True) for each in signed]
    if count == 2:
        antes, blinds = antes[::-1], blinds[::-1]
    seats, largest = SEATS[:count], max(blinds)
    posting_most = [seat for seat in seats if blinds[seat - 1] == largest > 0]
    big = (min if count == 2 else max)(posting_most, default=None)
    # Untrimmed antes are dead money, all of which a player who is short of one can win.
    is_equal = all(ante in (max(antes), stack) for ante, stack in zip(antes, stacks, strict=True))
    shared_ante = max(antes) if is_equal and fields.get("ante_trimming_status") is True else 0
    sizes = {
        name: _amount(_field(fields, name, object), name)
        for name in ("small_bet", "big_bet", "bring_in")
        if limit is Limit.FIXED and (game.is_stud or name != "bring_in")
    }
    least = None if limit is Limit.FIXED else _amount(_field(fields, "min_bet", object), "min_bet")
    has_cents = any(amount and amount % UNIT for amount in (*stacks, *antes, *blinds)) or any(
        " cbr " in action and "." in action.partition("#")[0] for action in actions(fields)
    )
    stakes = Stakes(big_blind=max(largest, 0), ante=shared_ante, **sizes)
    return forced.start(
        Terms(game, limit, stakes, _HOUSE, cash=True, smallest_chip=1 if has_cents else UNIT, least_bet=least),
        dict(zip(seats, stacks, strict=True)),
        button=None if game.is_stud else count,
        big_blind=big,
        posts=[
            Post(seat, abs(blind), max(ante - shared_ante, 0))
            for seat, blind, ante in zip(seats, blinds, antes, strict=True)
            if blind or ante > shared_ante
        ],
    )


def actions(fields: Mapping[str, Any]) -> list[str]:
    listed: list[str] = _field(fields, "actions", list)
    if not all(isinstance(action, str) for action in listed):
        raise Unreadable("Each of the actions must be text.")
    return listed


def _field(fields: Mapping[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise Unreadable(f"The hand has no {name}.")
    if not isinstance(fields[name], kind):
        raise Unreadable(f"{name} must be {'a list' if kind is list else 'text'}.")
    return fields[name]


def _per_player(fields: Mapping[str, Any], name: str, count: int) -> list[object]:
    listed: list[object] = _field(fields, name, list)
    if len(listed) != count:
        raise Unreadable(f"{name} has {len(listed)} values for {count} players.")
    return listed


def _stack(value: object) -> Chips | None:
    return None if value == Decimal("inf") else _amount(value, "starting_stacks")


def _amount(value: object, name: str, *, signed: bool = False) -> Chips:
    if isinstance(value, bool) or not isinstance(value, int | Decimal) or not Decimal(value).is_finite():
        raise Unreadable(f"{name} holds {str(value)[:20]!r}, which is not an amount.")
    try:
        return -to_chips(-value) if signed and value < 0 else to_chips(value)
    except (Unreadable, ArithmeticError) as error:
        raise Unreadable(f"{name}: {error}") from None
