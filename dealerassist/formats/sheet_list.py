"""Reads blinds that have no headings, a level to a line. What each figure is follows from all the lines together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from dealerassist.club.structure import Level
from dealerassist.formats import notation
from dealerassist.formats.cells import DATE, FORMULA, Cell, Grid, Row, filled, joined, words
from dealerassist.formats.sheet_draft import NO_CELL, BlindsDraft
from dealerassist.formats.sheet_lines import (
    NO_LEVEL,
    OTHER_LIST,
    SIDE_NOTE,
    LinePart,
    Token,
    Tokens,
    carries_on,
    level_of,
    likeness,
    other_words,
    texts_of,
    tokens,
    with_ante,
    without_break,
    words_of,
)

_NUMBER = re.compile(
    r'[-*•"\s]*(\d{1,3})(?:\.00(?=\t))?(?:"?[\t,]|\s*[-–—)]|[.:](?!00|\d\d\b(?! ?[/-])|\d\d ?- ?\d+[:/])|\s)'
    r"\s*(?!0\d\d|hour|hr|min)"
)
_DOTTED_TIME = re.compile(r"(?<![\d./$£€])([6-9]|1\d|2[0-3])\.([0-5]\d)(?![\d/k]| /)")
_SHORT_DATE = re.compile(r"[0-3]?\d/[0-3]?\d(/\d\d)?")

# Where a list's lines have their blinds: in their first `a/b`, say, or their second and third figures.
_Where = tuple[LinePart, int]


class _Line(NamedTuple):
    row: Row
    # It has none once it is known for a title or a remark.
    tokens: Tokens = ()
    is_numbered: bool = False
    # Closing words that put a break here.
    pause: Tokens = ()
    level: Level | None = None
    # What stands on either side of the blinds.
    before: Tokens = ()
    after: Tokens = ()

    @property
    def text(self) -> str:
        return joined(self.row)

    @property
    def is_labelled(self) -> bool:
        return self.is_numbered or any(token.part is LinePart.LABEL for token in self.tokens[:1])

    def cell(self, text: str) -> Cell:
        return Cell("", self.row[0].row, text)


def read_list(rows: Grid) -> BlindsDraft:
    """Raises a `Refusal` for a line that is meant for a level and cannot be read."""
    rows = [*_unstacked(rows)]
    plain, numbered = ([*_lines(rows, numbered=each)] for each in (False, True))
    is_numbered = sum(each.is_numbered for each in numbered) > 1 and _where(numbered)[1] >= _where(plain)[1]
    lines = numbered if is_numbered else plain
    where, _ = _where(lines)
    lines = _without_remarks(_without_other_lists([_with_blinds(line, where) for line in lines]), where)
    levels = [line for line in lines if line.level]
    draft = BlindsDraft()
    figures = _BareFigures(levels, draft.notes)
    for line in lines:
        whole = line.cell(line.text)
        if line.level:
            if where[0] is LinePart.DASHED and not line.level.small:
                raise whole.refusal("that looks like a range of minutes. Write the blinds beside it, like 100/200.")
            level, length, time = figures.of_level(line, line.level)
            draft.add_level(line.row, level, [whole] * 3, length, time)
            if line.pause:
                draft.add_break(line.row, _break_length(line, line.pause))
        elif (pause := figures.of_break(line)) and not notation.belongs_elsewhere(line.text, len(draft.levels)):
            draft.add_break(line.row, *pause)
        elif levels and _is_broken(line, is_inside=0 < len(draft.levels) < len(levels)):
            raise whole.refusal("write the blinds like 100/200.")
        else:
            draft.remarks.append(line.row)
    return draft


def _unstacked(rows: Grid) -> Iterator[Row]:
    """A line that is only "Level 2" takes in the bare blinds, ante and length on the lines below it."""
    stack: list[Cell] = []
    for row in rows:
        line = tokens(joined(row))
        is_bare = not (other_words(line) or texts_of(line, LinePart.LABEL) or notation.mentions_break(joined(row)))
        has_blinds = texts_of(tokens(joined(stack)), LinePart.SLASHED) and texts_of(line, LinePart.SLASHED)
        if stack and is_bare and not has_blinds:
            stack += row
            continue
        yield from [stack] if stack else ()
        stack = [*row] if [token.part for token in line] == [LinePart.LABEL] else []
        yield from () if stack else [row]
    yield from [stack] if stack else ()


def _lines(rows: Grid, *, numbered: bool) -> Iterator[_Line]:
    """If they are `numbered`, without their numbers, which would run into the blinds of `1,500/1000`."""
    texts = ["\t".join(cell.text for cell in filled(row)) for row in rows]
    dotted = [(int(hour), int(minute)) for text in texts for hour, minute in _DOTTED_TIME.findall(text)]
    if dotted[1:] and dotted == sorted(dotted) and any(minute for _, minute in dotted):
        texts = [_DOTTED_TIME.sub(r"\1:\2", text) for text in texts]
    last = 0
    for row, text in zip(rows, texts, strict=True):
        number = _NUMBER.match(f"{text}\t")
        number = number if numbered and number and int(number[1]) in (1, last + 1, last + 2) else None
        last = int(number[1]) if number else last
        rest = text[number.end() if number else 0 :]
        line, pause = map(tokens, without_break(rest))
        if not any(_candidates(line)):
            line, pause = tokens(rest), ()
        is_several = texts_of(line, LinePart.SLASHED)[1:] and not other_words(line)
        yield from (_Line(row, each, bool(number), pause) for each in (_several(line) if is_several else [line]))


def _several(line: Tokens) -> Iterator[Tokens]:
    """Levels that are typed along one line."""
    start = 0
    for at, token in enumerate(line):
        if token.part in (LinePart.SLASHED, LinePart.LABEL) and texts_of(line[start:at], LinePart.SLASHED):
            yield line[start:at]
            start = at
    yield line[start:]


def _candidates(line: Tokens) -> Iterator[tuple[_Where, Level | None, int, int]]:
    """Whatever may be the blinds, with the tokens from which and up to which it runs."""
    for part in (LinePart.SLASHED, LinePart.DASHED):
        for nth, at in enumerate(at for at, token in enumerate(line) if token.part is part):
            yield (part, nth), level_of(line[at]), at, at + 1
    for nth, (a, b) in enumerate(pairwise(at for at, token in enumerate(line) if token.part is LinePart.FIGURE)):
        if not other_words(line[a:b]):
            yield (LinePart.FIGURE, nth), Level(*(notation.amount(line[at].text) or 0 for at in (a, b))), a, b + 1


def _where(lines: Sequence[_Line]) -> tuple[_Where, int]:
    """The place that most often holds blinds, and how well. So in `15-30 50/100`, the range is not taken for them."""
    scores: Counter[_Where] = Counter({(LinePart.SLASHED, 0): 0})
    for line in (each for each in lines if not SIDE_NOTE.match(each.text)):
        for where, level, *_ in _candidates(line.tokens):
            if where[0] is LinePart.SLASHED or not texts_of(line.tokens, LinePart.SLASHED):
                scores[where] += likeness(level) * (1 if other_words(line.tokens) else 3)
    return scores.most_common(1)[0]


def _with_blinds(line: _Line, where: _Where) -> _Line:
    is_bare = not (other_words(line.tokens) or line.pause or notation.mentions_break(line.text))
    for each, level, start, end in sorted(_candidates(line.tokens), key=lambda found: found[0] != where):
        # A list may slip between `25/50` and `50-100`.
        has_slipped = is_bare and LinePart.FIGURE not in (each[0], where[0]) and not where[1] and likeness(level)
        if (each == where or has_slipped) and level and (level.small or level.big):
            before = line.tokens[:start]
            # A break may be listed with the blinds that stand during it.
            lead = words_of(before)
            names_break = notation.is_break(lead) or notation.COLOUR_UP.search(lead)
            is_break = names_break and not re.search("after|then|follows", lead)
            return line._replace(level=None if is_break else level, before=before, after=line.tokens[end:])
    return line


def _without_other_lists(lines: Sequence[_Line]) -> list[_Line]:
    """Nor dates and totals. A list of chips or prizes runs on until the next line that is labelled as a level."""
    kept: list[_Line] = []
    has_begun = in_other_list = False
    for line, following in zip(lines, (*lines[1:], _Line(())), strict=False):
        heads_other_list = has_begun and bool(OTHER_LIST.fullmatch(words(line.text)))
        in_other_list = heads_other_list or (in_other_list and not line.is_labelled)
        is_date = bool(texts_of(line.tokens, LinePart.DATE)) or (not has_begun and bool(DATE.match(line.text)))
        if not has_begun and _SHORT_DATE.fullmatch(line.text):
            # "17/11" cannot be blinds, and "5/10/26" is not if the next level has no ante.
            has_lone_ante = line.level and line.level.ante and following.level and not following.level.ante
            is_date |= not likeness(line.level) or bool(has_lone_ante)
        is_aside = in_other_list or is_date or (SIDE_NOTE.match(line.text) and not line.is_labelled)
        kept.append(_Line(line.row) if is_aside else line)
        has_begun |= bool(kept[-1].level)
    return kept


def _without_remarks(lines: Sequence[_Line], where: _Where) -> list[_Line]:
    found = {at: line.level for at, line in enumerate(lines) if line.level}
    sure = [at for at in found if _is_sure(lines[at])]
    if not sure and len(found) > 1 and where[0] is not LinePart.FIGURE:
        # Every level has its words, such as the name of its game.
        sure = [at for at in found if likeness(found[at]) and not NO_LEVEL.search(words_of(lines[at].tokens))]

    def is_level(at: int) -> bool:
        earlier = [found[each] for each in sure if each < at][-1:]
        later = [found[each] for each in sure if each > at][:1]
        may_be_title = other_words(lines[at].before) and not (earlier and later)
        return at in sure or (not may_be_title and carries_on(lines[at].tokens, *earlier, found[at], *later))

    return [line if at not in found or is_level(at) else _Line(line.row) for at, line in enumerate(lines)]


def _is_sure(line: _Line) -> bool:
    """It is labelled as a level, or any other words on it are set apart after the blinds."""
    if line.is_labelled:
        return not NO_LEVEL.search(words_of(line.before))
    return not other_words((*line.before, *takewhile(lambda token: token.part is not LinePart.GAP, line.after)))


def _is_broken(line: _Line, *, is_inside: bool) -> bool:
    """A line with no words of its own, and figures that are not blinds. Between levels, even a bare number is one."""
    if FORMULA in line.text or (is_inside and any(DATE.fullmatch(cell.text) for cell in line.row)):
        return True
    said = other_words(line.tokens) if is_inside or line.is_labelled else texts_of(line.tokens, LinePart.WORD)
    if not (line.tokens or line.is_numbered) or any(map(str.isalpha, said)):
        return False
    has_figures = bool(texts_of(line.tokens, LinePart.FIGURE, LinePart.SLASHED, LinePart.DASHED))
    is_half_written = bool(re.search(r"\d\w* ?/|/ ?\w*\d", line.text)) or (line.is_labelled and has_figures)
    return is_half_written or (is_inside and (has_figures or (line.is_labelled and not words_of(line.tokens))))


class _BareFigures:
    """What the figures with no unit are: a time before the blinds, and after them a length, an ante or both."""

    def __init__(self, levels: Sequence[_Line], notes: list[str]) -> None:
        # The last level often has no length.
        given = [line for line in levels if _bare(line.after) or line is not levels[-1]]
        has_lengths = any(texts_of(line.tokens, LinePart.LENGTH) for line in levels)
        self._length_at = next((at for at in (-1, 0) if given and not has_lengths and _are_lengths(given, at)), None)
        firsts = [notation.length(each) or 0 for line in levels for each in _bare(line.before)[:1]]
        self._is_counted = len(firsts) > 1 and all(0 < b - a <= 2 for a, b in pairwise(firsts))
        # A second time is the end of the level, unless it stays the same as a length does.
        seconds = [each for line in levels for each in texts_of(line.tokens, LinePart.TIME)[1:2]]
        self._has_ends = len(set(seconds)) == len(seconds)
        times = [self._times(line, line.before, line.after)[1].text for line in levels]
        self._has_times, self._has_ranges = any(times), any(map(notation.span, times))
        if self._length_at is not None:
            notes.append("The figures with no heading are taken as minutes.")
        if any(_bare(line.after)[self._length_at is not None :] for line in levels):
            notes.append("The figures with no heading that grow with the blinds are taken as antes.")

    def of_level(self, line: _Line, level: Level) -> tuple[Level, Cell, Cell]:
        """The level with its ante, its length and its time."""
        level, after = with_ante(level, line.before + line.after), _bare(line.after)
        length, time = self._times(line, line.before, line.after)
        if self._length_at is not None and after:
            length = line.cell(after.pop(self._length_at))
        if after[1:] or (after and level.ante) or _bare(line.before)[1 + self._is_counted :]:
            raise line.cell(line.text).refusal('its figures need headings above them, such as "Ante" and "Minutes".')
        return replace(level, ante=notation.amount(after[0]) or 0) if after else level, length, time

    def of_break(self, line: _Line) -> tuple[Cell, Cell] | None:
        """Its length and its time, if it is a break."""
        whole = (*line.before, *line.after) if line.before else (*line.tokens, *line.pause)
        lead = tuple(takewhile(lambda token: token.part is not LinePart.WORD, whole))
        length, time = self._times(line, lead, whole[len(lead) :])
        if (span := notation.span(time.text)) and not (self._has_ranges or ":" in time.text):
            # "Break, 10-15 min".
            length, time = line.cell(str(span[0])), NO_CELL
        length = length if length.text else _break_length(line, whole)
        # "1OO" is a slip, and no word.
        name = " ".join(filter(str.isalpha, texts_of(whole, LinePart.WORD)))
        is_named = notation.is_other_name_for_break(name) and (length.text or (time.text and self._has_times))
        has_no_blinds = not name and re.search(r"(?<![\d:.])0\W+0\W+[1-9]", line.text)
        if has_no_blinds:
            return length, NO_CELL
        return (length, time) if whole and (notation.is_break(line.text) or is_named) else None

    def _times(self, line: _Line, before: Tokens, after: Tokens) -> tuple[Cell, Cell]:
        """Its length and its time."""
        times = [re.sub(r"^\D+", "", each) for each in texts_of(before + after, LinePart.TIME, LinePart.DASHED)]
        times += _bare(before)[self._is_counted :]
        if times[1:] and self._has_ends and notation.span(both := f"{times[0]}-{times[1]}"):
            times = [both]
        lengths = texts_of(before + after, LinePart.LENGTH) + times[1:]
        return line.cell("".join(lengths[:1])), line.cell("".join(times[:1]))


def _bare(part: Tokens) -> list[str]:
    """Its figures, without those that belong to a remark, as in "rebuys 10" and "2 rebuys"."""
    edge = Token(LinePart.GAP, "")
    beside = zip((edge, *part), part, (*part[1:], edge), strict=False)
    return [each.text for a, each, b in beside if each.part is LinePart.FIGURE and not other_words((a, b))]


def _are_lengths(lines: Sequence[_Line], at: int) -> bool:
    """Antes grow with the blinds, and lengths hardly do."""
    lengths = [(after and notation.length(after[at])) or 0 for after in (_bare(line.after) for line in lines)]
    first, last = (line.level.big if line.level else 0 for line in (lines[0], lines[-1]))
    grows = lengths[-1] >= 2 * lengths[0] and 2 * lengths[-1] * first > lengths[0] * last
    return min(lengths) >= 3 and max(lengths) <= min(4 * min(lengths), 120) and not grows


def _break_length(line: _Line, part: Tokens) -> Cell:
    """`15 min`, or a last figure that is not the break's number, nor the value of a chip."""
    said = texts_of(part, LinePart.LENGTH)
    is_apart = len(texts_of(part, LinePart.WORD)) < 2 or part[-2].part is LinePart.GAP
    last = texts_of(part[-1:], LinePart.FIGURE) if is_apart else []
    said += [each for each in last if 3 <= (notation.length(each) or 0) <= 120]
    return line.cell("".join(said[:1]))
