"""Names for a small space, cut so that no two players are left with the same one."""

from collections.abc import Iterable
from itertools import takewhile

# However little room is left, this much of a first name stays. One that must be cut is cut to the second.
_LEAST, _NICKNAME = 3, 5


def short_name(name: str, letters: int = 12, among: Iterable[str] = ()) -> str:
    """The first words that fit or, if that could be anyone else `among` them, what tells them apart: "Chris. Lee"."""
    plain = _first_words(name, letters)
    rivals = [other for other in namesakes(plain.removesuffix("…"), among) if other.casefold() != name.casefold()]
    if plain == name or not rivals:
        return plain
    first, *rest = words = name.split()
    # For each word that parts this name from a rival's, how many of its letters that takes.
    needed: dict[int, int] = {}
    for rival in rivals:
        pairs = enumerate(zip(name.casefold().split(), [*rival.casefold().split(), *[""] * len(words)], strict=False))
        place, pair = next(((place, pair) for place, pair in pairs if pair[0] != pair[1]), (len(rest), ("", "")))
        alike = takewhile(lambda letters: letters[0] == letters[1], zip(*pair, strict=False))
        needed[place] = max(needed.get(place, 0), len([*alike]) + 1)
    room = max(1, (letters - _LEAST - 1) // len(needed) - 1)
    tail = " ".join(_part(words[place], needed[place], room) for place in sorted(needed))
    spare = max(_LEAST, letters - len(tail) - 1)
    if 0 in needed:
        return first[:spare] + tail if tail.startswith("…") else tail
    return f"{first if len(first) <= spare else first[: min(_NICKNAME, max(_LEAST, spare - 1))] + '.'} {tail}"


def namesakes(name: str, among: Iterable[str]) -> list[str]:
    """Those who would answer to it: "Christopher Lee" does to "Christopher"."""
    return [other for other in among if other.casefold().startswith(name.casefold())]


def _first_words(name: str, letters: int) -> str:
    if len(name) <= letters:
        return name
    words = name[: letters + 1].rpartition(" ")[0]
    return words if len(words) > _LEAST else f"{name[: letters - 1].rstrip()}…"


def _part(word: str, needed: int, room: int) -> str:
    """The whole word if there is room, or else only the letters that are `needed`, and at least the last of them."""
    if needed < room < len(word):
        return f"{word[:needed]}."
    return word[:room] if needed <= room else "…" + word[:needed][-max(1, room - 1) :]
