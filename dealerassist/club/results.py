"""The result of one night, from the books or from the club's own sheet. They are stored, so names never change."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from difflib import SequenceMatcher

from msgspec import Struct
from msgspec.structs import replace

from dealerassist.poker.money import Chips

# Fewer players may well finish in the same order on two nights.
_FEWEST_TO_TELL = 6


class Finisher(Struct, frozen=True, omit_defaults=True):
    """Players who tie have the best of the places that they cover. What the sheet does not give is None."""

    # Empty for a player who had none, or has been forgotten.
    name: str
    place: int
    knock_outs: float | None = None
    buy_in: Chips | None = None
    # With rebuys and add-ons.
    spent: Chips | None = None
    won: Chips | None = None


class Night(Struct, frozen=True, omit_defaults=True):
    # As the sheet has it, such as "Week 3" or "17/11/2026". It is empty for a list of places with no title.
    label: str
    # It may be more than are listed, if the sheet leaves out guests or the lower places.
    entrants: int
    # From first.
    finishes: tuple[Finisher, ...]
    day: date | None = None
    # The journal's id for it, unless it is from a sheet, and what it put by for the season.
    evening: int = 0
    held: Chips = 0


def recognised(known: Sequence[Night], read: Sequence[Night]) -> dict[int, int]:
    """For each night read that is among a season's known ones, its index and the known one's.

    A night goes by its label, so its places can be corrected. If the label was corrected or is written another way,
    it goes by its finishing order. Another sheet's game on the same date, with other results, is another night.
    """
    pairs: dict[int, int] = {}

    def pair(is_same: Callable[[Night, Night], bool]) -> None:
        free = {at: night for at, night in enumerate(known) if at not in pairs.values()}
        for index, new in enumerate(read):
            if index not in pairs and (at := next((at for at in free if is_same(free[at], new)), None)) is not None:
                pairs[index] = at
                del free[at]

    pair(lambda old, new: _same_label(old, new) and _order(old) == _order(new))
    pair(lambda old, new: bool(old.label) and _same_label(old, new) and _likeness(old, new) >= 0.5)
    pair(lambda old, new: old.day is not None and old.day == new.day and _likeness(old, new) >= 0.5)
    # A later copy of a sheet has all its earlier nights, so there one sign is enough.
    is_relabelled = len(known) > 1 and all(
        _days_agree(a, b) and _order(a) == _order(b) for a, b in zip(known, read, strict=False)
    )
    is_copy = len(read) >= len(known) and (bool(pairs) or is_relabelled)
    pair(lambda old, new: is_copy and bool(old.label) and _same_label(old, new))
    fewest = 0 if is_copy else _FEWEST_TO_TELL
    pair(lambda old, new: len(new.finishes) >= fewest and _order(old) == _order(new))
    pair(lambda old, new: not (old.label or new.label) and len(new.finishes) >= fewest and _likeness(old, new) >= 0.8)
    return pairs


def merged(known: Sequence[Night], read: Sequence[Night]) -> tuple[Night, ...]:
    """A season's nights after an import. Each counts once, as it was last read."""
    pairs = recognised(known, read)
    latest = {at: read[index] for index, at in pairs.items()}
    added = (night for index, night in enumerate(read) if index not in pairs)
    return in_order([*(latest.get(at, night) for at, night in enumerate(known)), *added])


def with_names(night: Night, names: Mapping[str, str]) -> Night:
    """`names` are the new ones, by the old in any letter case."""
    if not names:
        return night
    finishes = (
        replace(each, name=names[key]) if (key := each.name.casefold()) in names else each for each in night.finishes
    )
    return replace(night, finishes=tuple(finishes))


def in_order(nights: Sequence[Night]) -> tuple[Night, ...]:
    """By date, if every one has a date."""
    return tuple(sorted(nights, key=lambda night: night.day or date.min) if all(n.day for n in nights) else nights)


def _same_label(old: Night, new: Night) -> bool:
    return old.label.casefold() == new.label.casefold() and _days_agree(old, new)


def _days_agree(old: Night, new: Night) -> bool:
    """A later row may show that 03/11 was in March after all."""
    if not (old.day and new.day):
        return True
    return (old.day.year, {old.day.month, old.day.day}) == (new.day.year, {new.day.month, new.day.day})


def _order(night: Night) -> list[str]:
    return [each.name.casefold() for each in night.finishes]


def _likeness(old: Night, new: Night) -> float:
    return SequenceMatcher(None, _order(old), _order(new), autojunk=False).ratio()
