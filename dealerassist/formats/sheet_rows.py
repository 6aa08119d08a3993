"""Tells the rows of a blind sheet apart: levels, breaks, remarks, and other lists that share the page."""

import re
from typing import NamedTuple

from dealerassist.club.structure import Level
from dealerassist.formats import notation
from dealerassist.formats.cells import DATE, FORMULA, Cell, Grid, Row, joined, words
from dealerassist.formats.sheet_columns import BLIND_FIELDS, Columns, Datum, field_of, is_heading, is_side_note
from dealerassist.poker.money import Chips, figures

_YES = re.compile(r"y|yes|true|x|1|✓|✔|ja|oui|break|pause", re.IGNORECASE)
_DITTO = re.compile(r"""["”〃]|''|ditto|same""", re.IGNORECASE)
_LEVEL_LABEL = re.compile(
    r"((level|round|lvl|l|r) ?)?(\d+\w{0,2}( 00)?|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|\w+teen|twenty.*|first|second|third|final.*|last|heads up)( level| round)?"
)
_OTHER_LIST = re.compile(
    r"(starting |the )?(chips?|colou?rs?|denominations?|stacks?|payouts?|prizes?|places?|positions?|players?)"
    r"( (values?|list|set|colou?rs?|distribution|structure|money|denominations?|breakdown))?"
)
_STARTS_LIKE_BLINDS = re.compile(r"((level|round) \d+\W+|\d+\W+)?[$£€]?\d[\w,.]* ?[/-] ?(\w*\d\w*)?($|[^/\w-])")
_AFTER_LEVEL = re.compile(r"after (?:level|round)s? (\d+)", re.IGNORECASE)
_ZEROS = re.compile(r"0(\.00)?( ?/ ?0)?")
_ENDING = re.compile(r"\b(end|finish|close|home)\b", re.IGNORECASE)


class PeriodRow(NamedTuple):
    """A level, a break, or a level with a break after it."""

    row: Row
    level: Level | None = None
    # Lengths that are given in words, and not in a column.
    minutes: int | None = None
    has_break: bool = False
    break_minutes: int | None = None


class SheetRows:
    """Raises a `Refusal` for a row that is meant for a level and cannot be read."""

    def __init__(self, rows: Grid, columns: Columns, heading: Row | None) -> None:
        self.columns, self.heading = columns, heading
        self.periods: list[PeriodRow] = []
        self.levels: list[tuple[Row, Level]] = []
        self.remarks: list[Row] = []
        self._own_columns = _own_columns(rows, columns)
        self._in_other_list = False
        # Numbered rows with no blinds. A template ends in some, but between levels they are a gap.
        self._blank: list[Row] = []
        for row in _without_dittos(rows):
            self._take(row)
        # The last level never ends, so no break follows it.
        while self.periods and not self.periods[-1].level:
            self.remarks.append(self.periods.pop().row)
        if self.periods:
            self.periods[-1] = self.periods[-1]._replace(has_break=False)
        self.remarks = sorted([*self.remarks, *self._blank], key=lambda row: row[0].row)
        level_rows = [each.row for each in self.periods if each.level and not each.has_break]
        self.unused = [
            f"column {cell.column}" + (f' "{cell.text[:30]}"' if heading and cell.text else "")
            for index, cell in enumerate(heading or rows[0])
            if index not in columns.values()
            and any(re.search(r"\w", row[index].text) for row in level_rows)
            and words(cell.text) not in ("level", "round")
        ]

    def _take(self, row: Row) -> None:
        own = [row[index] for index in self._own_columns if row[index].text]
        text = joined(own)
        is_more_headings = not self.periods and all(field_of(cell.text) for cell in own) and not re.search(r"\d", text)
        if is_more_headings or is_heading(own) or not re.search(r"[^\W_]", text):
            return
        if _OTHER_LIST.fullmatch(words(own[0].text)) or self._heads_other_list(row, text):
            self._in_other_list = bool(self.periods)
        elif self._in_other_list and self._levels_resume(row):
            self._in_other_list = False
        if (self._in_other_list and not notation.is_break(text)) or is_side_note(own):
            self.remarks.append(row)
        elif self._is_break(row, text):
            self._add_break(row, text)
        elif self._is_level(row, own):
            self._add_level(row)
        else:
            self.remarks.append(row)

    def _cell(self, row: Row, *fields: Datum) -> Cell:
        return next((row[self.columns[each]] for each in fields if each in self.columns), Cell("", 0, ""))

    def _stakes(self, row: Row) -> list[str]:
        return [row[self.columns[each]].text for each in BLIND_FIELDS if each in self.columns]

    def _blinds(self, row: Row) -> tuple[Chips, Chips] | None:
        first, *rest = self._stakes(row)
        if written := notation.level(first):
            return written[:2] if written.big else None
        small, big = notation.amount(first), notation.amount(rest[0]) if rest else None
        return (small or 0, big) if big and (small is not None or re.fullmatch(r"[-–—]+", first)) else None

    def _heads_other_list(self, row: Row, text: str) -> bool:
        """Words over both columns of blinds, after a gap."""
        stakes = self._stakes(row)
        is_apart = bool(self.periods) and row[0].row > self.periods[-1].row[0].row + 1
        return is_apart and len(stakes) > 1 and all(stakes) and not (re.search(r"\d", text) or notation.is_break(text))

    def _levels_resume(self, row: Row) -> bool:
        """Whether the levels go on here, after another list."""
        (last_row, last), blinds = self.levels[-1] if self.levels else (row, Level(0, 0)), self._blinds(row)
        if not (blinds and notation.look_like_blinds(*blinds) and blinds[1] >= last.big):
            return False
        labels = [self._cell(each, Datum.LABEL).text for each in (last_row, row)]
        numbers = [re.sub(r"\D", "", label.removesuffix(".00")) for label in labels]
        if all(numbers):
            return 0 < int(numbers[1]) - int(numbers[0]) <= 2
        return Datum.BLINDS in self.columns or self._is_timed(row)

    def _is_break(self, row: Row, text: str) -> bool:
        stakes = self._stakes(row)
        if blinds := self._blinds(row):
            return self._is_marked_as_break(row, blinds)
        is_timed = self._is_timed(row) or notation.length_mentioned(text) is not None
        if is_timed and all(map(_ZEROS.fullmatch, stakes)):
            return True
        has_figure = any(map(notation.amount, stakes))
        if not (self._is_flagged(row) or notation.is_break(text)):
            return is_timed and not has_figure and _is_other_name_for_break(text)
        # "Break after level 4" belongs where it says, and a level with a cell missing is not a break.
        if (after := _AFTER_LEVEL.search(text)) and int(after[1]) != len(self.levels):
            return False
        return not has_figure or any(map(notation.is_break, (row[0].text, self._cell(row, Datum.LABEL).text, *stakes)))

    def _is_marked_as_break(self, row: Row, blinds: tuple[Chips, Chips]) -> bool:
        """Clock programs save a break with the blinds that stand during it."""
        marks = [self._cell(row, field).text for field in (Datum.LABEL, Datum.KIND)]
        marks += [] if Datum.BLINDS in self.columns else [row[0].text]
        if any(notation.is_break(mark) and not re.search(r"after|then|follows", mark.lower()) for mark in marks):
            return True
        title = words(self._cell(self.heading, Datum.BREAK).text) if self.heading else ""
        repeats = [(level.small, level.big) for _, level in self.levels[-1:]] == [blinds]
        return self._is_flagged(row) and (title.startswith("is") or (repeats and "after" not in title))

    def _is_flagged(self, row: Row) -> bool:
        return _YES.fullmatch(self._cell(row, Datum.BREAK).text) is not None

    def _is_timed(self, row: Row) -> bool:
        return bool(notation.length(self._cell(row, Datum.MINUTES, Datum.TIME).text))

    def _add_break(self, row: Row, text: str) -> None:
        label = self.columns.get(Datum.LABEL)
        texts = (cell.text for index, cell in enumerate(row) if index != label and ":" not in cell.text)
        short = re.search(r"(?:break|pause)\W+(\d\d)\)?$", text.lower())
        minutes = notation.length_mentioned(text) or (short and int(short[1])) or None
        if not (minutes or self._blinds(row)):
            minutes = next((each for each in map(notation.length, texts) if each and each > 1), None)
        if self.periods and self.periods[-1].level and self.periods[-1].has_break:
            # The note on the level before spoke of this same break.
            minutes = minutes or self.periods[-1].break_minutes
            self.periods[-1] = self.periods[-1]._replace(has_break=False)
        if self.periods:
            self.periods.append(PeriodRow(row, has_break=True, break_minutes=minutes))
        else:
            self.remarks.append(row)

    def _is_level(self, row: Row, own: Row) -> bool:
        """A row that is numbered like a level is one, however badly written."""
        stakes, label = self._stakes(row), words(self._cell(row, Datum.LABEL).text)
        is_numbered = _LEVEL_LABEL.fullmatch(label or words(own[0].text)) or stakes[0] in (DATE, FORMULA)
        if self._blinds(row):
            # Among numbered levels, "Green, 25, 50" is not one.
            rest_are_numbered = any(self._cell(first, Datum.LABEL).text[:1].isdigit() for first, _ in self.levels[:1])
            is_odd_one = label and rest_are_numbered and not (is_numbered or "level" in label)
            return not is_odd_one or self._is_timed(row) or Datum.BLINDS in self.columns
        if is_numbered and all(notation.NOTHING.fullmatch(each) or each.strip("0.") == "" for each in stakes):
            self._blank.append(row)
            return False
        has_figures = any(map(notation.amount, stakes)) and not label and len(stakes) > 1 and own[0].text in stakes
        is_written = _STARTS_LIKE_BLINDS.match(stakes[0].lower())
        is_ending = _ENDING.search(joined(own)) and not any(map(notation.amount, stakes))
        return bool(is_numbered or has_figures or is_written) and not is_ending

    def _add_level(self, row: Row) -> None:
        if self._blank:
            row = self._blank[0]
        first, minutes, remark = self._cell(row, Datum.BLINDS, Datum.SMALL), None, ""
        if written := notation.level(first.text):
            small, big, ante, minutes, remark = written
        elif Datum.BIG in self.columns:
            (small, big), ante = self._blinds(row) or (_amount(first), _amount(self._cell(row, Datum.BIG))), 0
        else:
            raise first.refusal("write the blinds like 100/200.")
        if not big or small > big or big > 10 * small > 0:
            raise first.refusal(f"the small blind cannot be {figures(small)} with a big blind of {figures(big)}.")
        cell = self._cell(row, Datum.ANTE)
        if not notation.NOTHING.fullmatch(cell.text):
            figure = re.sub(r"\(?\b(bba?|big blind|ante)\b\)?", "", cell.text.lower()).strip()
            ante = _amount(cell._replace(text=figure) if notation.amount(figure) else cell) if figure else big
        if ante > 2 * big:
            at_fault = cell if cell.text else first
            raise at_fault.refusal(f"that is too large an ante for a big blind of {figures(big)}.")
        self.levels.append((row, level := Level(small, big, ante)))
        self.periods.append(PeriodRow(row, level, minutes, *self._break_after(row, first, remark)))

    def _break_after(self, row: Row, blinds: Cell, remark: str) -> tuple[bool, int | None]:
        flag = self._cell(row, Datum.BREAK).text
        if self._is_flagged(row):
            title = self._cell(self.heading or row, Datum.BREAK).text
            return True, notation.length_mentioned(title)
        if minutes := notation.length(flag):
            return True, minutes
        for text in (remark, *(row[index].text for index in self._own_columns if row[index] is not blinds)):
            if notation.is_break(text):
                return True, notation.length_mentioned(text)
        return False, None


def _is_other_name_for_break(text: str) -> bool:
    """A few words, such as "Colour up" or "Pizza", that are not about the levels."""
    if notation.mentions_break(text) or re.search(rf"\d[a-z]? ?/|{DATE}|{FORMULA}", text):
        return False
    name = words(re.sub(r"\d[\d:.]*\s*(min\w*|[ap]?m\b)?", "", text.lower()))
    is_about_levels = re.search(r"\b(level|round|blind|late|reg|clock|start|end|finish|tb[acd]|each|all)", name)
    return 0 < len(name.split()) <= 5 and not (is_about_levels or _LEVEL_LABEL.fullmatch(name))


def _own_columns(rows: Grid, columns: Columns) -> range:
    """The columns of this list. Anything beyond an empty column is another one."""
    empty = [index for index in range(len(rows[0]) if rows else 0) if not any(row[index].text for row in rows)]
    left, right = min(columns.values()), max(columns.values())
    start = max((index for index in empty if index < left), default=-1) + 1
    return range(start, min((index for index in empty if index > right), default=len(rows[0]) if rows else 0))


def _without_dittos(rows: Grid) -> Grid:
    above: dict[int, str] = {}
    filled = []
    for row in rows:
        cells = [c._replace(text=above.get(i, c.text)) if _DITTO.fullmatch(c.text) else c for i, c in enumerate(row)]
        if not notation.is_break(joined(row)):
            above |= {index: cell.text for index, cell in enumerate(cells) if cell.text}
        filled.append(cells)
    return filled


def _amount(cell: Cell) -> Chips:
    value = notation.amount(cell.text)
    if value is None:
        raise cell.refusal("write an amount like 1000, 1,000 or 1k.")
    return value
