"""Reads blinds under headings, telling the rows apart: levels, breaks, remarks, and other lists that share the page."""

import re

from msgspec.structs import replace

from dealerassist.club.structure import Level
from dealerassist.formats import notation
from dealerassist.formats.cells import DATE, FORMULA, Cell, Grid, Row, filled, joined, unused_columns, words
from dealerassist.formats.sheet_columns import BLIND_COLUMNS, Datum, datum_of, find_columns, is_heading
from dealerassist.formats.sheet_draft import NO_CELL, BlindsDraft
from dealerassist.formats.sheet_lines import (
    LABEL,
    ORDINAL,
    OTHER_LIST,
    SIDE_NOTE,
    LinePart,
    carries_on,
    likeness,
    other_words,
    texts_of,
    tokens,
    without_break,
    written_level,
)
from dealerassist.poker.money import UNIT, Chips

_YES = re.compile(r"y|yes|true|x|1|✓|✔|ja|oui|break|pause", re.IGNORECASE)
_DITTO = re.compile(r"""["”〃]|''|ditto|same""", re.IGNORECASE)
_LEVEL_LABEL = re.compile(
    rf"(({LABEL}|l|r) ?)?(\d+\w{{0,2}}( 00)?|{ORDINAL}|(twenty|final) .*|heads up)( level| round)?"
)
_STARTS_LIKE_BLINDS = re.compile(r"[$£€]?\d[\w,.]* ?[/-] ?(\w*\d\w*)?($|[^/\w-])")
_ZEROS = re.compile(r"0(\.00)?( ?/ ?0)?")
_ENDING = re.compile(r"\b(end|finish|close|home)\b", re.IGNORECASE)


class HeadedSheet:
    def __init__(self, heading: Row, rows: Grid) -> None:
        """Raises a `Refusal` if the headings leave the blinds in doubt."""
        self.heading, self.rows, self.columns = heading, _without_dittos(rows), find_columns(heading, rows)
        self._draft = BlindsDraft()
        # Anything beyond an empty column is another list.
        empty = [at for at in range(len(heading)) if not any(row[at].text for row in (heading, *rows))]
        left, right = min(self.columns.values()), max(self.columns.values())
        start = max((at for at in empty if at < left), default=-1) + 1
        self._own = slice(start, min((at for at in empty if at > right), default=None))

    def read(self) -> BlindsDraft:
        """Raises a `Refusal` for a row that is meant for a level and cannot be read."""
        draft, in_other_list = self._draft, False
        draft.times_are_ends = False if Datum.START in self.columns else Datum.END in self.columns or None
        # Numbered rows with no blinds. A template ends in some, but between levels they are a gap.
        blank: list[Row] = []
        for row in self.rows:
            own = filled(row[self._own])
            text = joined(own)
            may_be_headings = not (draft.stages or re.search(r"\d", text))
            if (may_be_headings and all(datum_of(cell.text) for cell in own)) or is_heading(own) or not words(text):
                continue
            if OTHER_LIST.fullmatch(words(own[0].text)) or self._heads_other_list(row, text):
                in_other_list = bool(draft.stages)
            elif in_other_list:
                in_other_list = not self._levels_resume(row)
            is_numbered = bool(_LEVEL_LABEL.fullmatch(words(self.cell(row, Datum.LABEL).text or own[0].text)))
            is_side_note = SIDE_NOTE.match(text) and not (is_numbered and self._is_timed(row))
            if is_side_note or (in_other_list and not notation.is_break(text)):
                draft.remarks.append(row)
            elif self._is_break(row, text):
                draft.add_break(row, self._break_length(row, text), self._time(row))
            elif is_numbered and all(map(_is_nothing, self._stakes(row))):
                blank.append(row)
            elif self._is_level(row, own, is_numbered=is_numbered):
                self._add_level(blank[0] if blank else row)
            else:
                draft.remarks.append(row)
        draft.remarks += blank
        plain = [each.row for each in draft.stages if each.level and not notation.is_break(joined(each.row))]
        draft.notes += unused_columns(self.heading, plain, self.columns.values())
        return draft

    def cell(self, row: Row, *data: Datum) -> Cell:
        return next((row[self.columns[each]] for each in data if each in self.columns), NO_CELL)

    def blinds(self, row: Row) -> Level | None:
        first, *rest = self._stakes(row)
        if written := written_level(first):
            return written if written.big else None
        small, big = notation.amount(first), notation.amount(rest[0]) if rest else None
        return Level(small or 0, big) if big and (small is not None or re.fullmatch(r"[-–—]+", first)) else None

    def _stakes(self, row: Row) -> list[str]:
        return [row[self.columns[each]].text for each in BLIND_COLUMNS if each in self.columns]

    def _heads_other_list(self, row: Row, text: str) -> bool:
        """Words over both columns of blinds, after a gap."""
        stakes, stages = self._stakes(row), self._draft.stages
        is_apart = bool(stages) and row[0].row > stages[-1].row[0].row + 1
        return is_apart and len(stakes) > 1 and all(stakes) and not (re.search(r"\d", text) or notation.is_break(text))

    def _levels_resume(self, row: Row) -> bool:
        """Whether the levels go on here, after another list."""
        last, blinds = next(each for each in reversed(self._draft.stages) if each.level), self.blinds(row)
        if not (blinds and likeness(blinds) and blinds.big >= self._draft.levels[-1].big):
            return False
        numbers = [re.sub(r"\.00$|\D", "", self.cell(each, Datum.LABEL).text) for each in (last.row, row)]
        if all(numbers):
            return 0 < int(numbers[1]) - int(numbers[0]) <= 2
        return Datum.BLINDS in self.columns or self._is_timed(row)

    def _is_break(self, row: Row, text: str) -> bool:
        stakes = self._stakes(row)
        if blinds := self.blinds(row):
            return self._is_marked_as_break(row, blinds)
        has_length = self._is_timed(row) or notation.length_mentioned(text) is not None
        if has_length and all(map(_ZEROS.fullmatch, stakes)):
            return True
        # A level with a cell missing is not a break.
        has_figure = any(map(notation.amount, stakes))
        if self._is_flagged(row) or notation.is_break(text):
            marks = row[0].text, self.cell(row, Datum.LABEL).text, *stakes
            is_here = not notation.belongs_elsewhere(text, len(self._draft.levels))
            return is_here and (not has_figure or any(map(notation.is_break, marks)))
        name = " ".join(cell.text for cell in row[self._own] if not _LEVEL_LABEL.fullmatch(words(cell.text)))
        is_named = notation.is_other_name_for_break(name)
        is_mangled = FORMULA in text or any(map(DATE.fullmatch, stakes))
        return is_named and (has_length or bool(self._time(row).text)) and not (has_figure or is_mangled)

    def _is_marked_as_break(self, row: Row, blinds: Level) -> bool:
        """Clock programs save a break with the blinds that stand during it."""
        marks = [self.cell(row, datum).text for datum in (Datum.LABEL, Datum.KIND)]
        marks += [] if Datum.BLINDS in self.columns else [row[0].text]
        if any(notation.is_break(mark) and not re.search(r"after|then|follows", mark.lower()) for mark in marks):
            return True
        title = words(self.cell(self.heading, Datum.BREAK).text)
        repeats = [level.blinds for level in self._draft.levels[-1:]] == [blinds.blinds]
        return self._is_flagged(row) and (title.startswith("is") or (repeats and "after" not in title))

    def _is_flagged(self, row: Row) -> bool:
        return _YES.fullmatch(self.cell(row, Datum.BREAK).text) is not None

    def _is_timed(self, row: Row) -> bool:
        text = self.cell(row, Datum.MINUTES, Datum.TIME).text
        return bool(notation.length(text) or notation.span(text))

    def _length(self, row: Row) -> Cell:
        cell, unit = self.cell(row, Datum.MINUTES), words(self.cell(self.heading, Datum.MINUTES).text)
        is_other_unit = re.search(r"\b(s|secs?|h|hrs?|hours?)$(?<!mm ss)|seconds?$", unit)
        if is_other_unit and (figure := notation.amount(cell.text)):
            return cell._replace(text=str(round(figure / UNIT * (60 if re.search(r"\bh\w*$", unit) else 1 / 60))))
        if re.search(r"(?<!h )mm ss", unit) and re.fullmatch(r"\d+:00", cell.text):
            return cell._replace(text=cell.text[:-3])
        return cell

    def _time(self, row: Row) -> Cell:
        time, end = self.cell(row, Datum.START, Datum.END, Datum.TIME), self.cell(row, Datum.END)
        both = f"{time.text}-{end.text}"
        return time._replace(text=both) if time is not end and end.text and notation.span(both) else time

    def _break_length(self, row: Row, text: str) -> Cell:
        """It may be in any column."""
        if re.search(r"\d", (own := self._length(row)).text):
            return own
        time = self._time(row).text
        if notation.span(time) or (re.search(r"\d", time) and not notation.length_mentioned(text)):
            return NO_CELL
        label = self.cell(row, Datum.LABEL)
        others = () if self.blinds(row) else (cell.text for cell in row[self._own] if cell is not label)
        short = re.search(r"(?:break|pause)\W+(\d\d)\)?$", text.lower())
        lengths = [notation.length_mentioned(text), short and int(short[1])]
        lengths += [notation.length(each) for each in others if ":" not in each]
        return row[0]._replace(text=next((str(each) for each in lengths if each and each > 1), ""))

    def _is_level(self, row: Row, own: Row, *, is_numbered: bool) -> bool:
        """A row that is numbered like a level is one, however badly written."""
        stakes, label = self._stakes(row), words(self.cell(row, Datum.LABEL).text)
        if blinds := self.blinds(row):
            line = tokens(f"{label}\t{without_break(stakes[0])[0]}")
            is_sure = is_numbered or self._is_timed(row) or not (other_words(line) and self._draft.levels)
            return is_sure or carries_on(line, *self._draft.levels[-1:], blinds)
        has_figure = any(map(notation.amount, stakes))
        is_begun = has_figure and not label and len(stakes) > 1 and own[0].text in stakes
        is_written = _STARTS_LIKE_BLINDS.match(stakes[0].lower()) or stakes[0] == FORMULA or DATE.fullmatch(stakes[0])
        return bool(is_numbered or is_begun or is_written) and (has_figure or not _ENDING.search(joined(own)))

    def _add_level(self, row: Row) -> None:
        first, second = self.cell(row, Datum.BLINDS, Datum.SMALL), self.cell(row, Datum.BIG, Datum.BLINDS)
        if not (level := self.blinds(row)):
            if first is second:
                raise first.refusal("write the blinds like 100/200.")
            level = Level(_amount(first), _amount(second))
        ante = self.cell(row, Datum.ANTE)
        if not notation.NOTHING.fullmatch(ante.text):
            figure = re.sub(r"\(?\b(bba?|big blind|ante)\b\)?", "", ante.text.lower()).strip()
            level = replace(level, ante=(notation.amount(figure) or _amount(ante)) if figure else level.big)
        length = self._length(row)
        if not length.text:
            length = first._replace(text="".join(texts_of(tokens(without_break(first.text)[0]), LinePart.LENGTH)[:1]))
        self._draft.add_level(row, level, (first, second, ante if ante.text else first), length, self._time(row))

        flag = self.cell(row, Datum.BREAK)
        remarks = (without_break(cell.text)[1] for cell in row[self._own])
        remark = self.cell(self.heading, Datum.BREAK).text if self._is_flagged(row) else next(filter(None, remarks), "")
        if remark:
            self._draft.add_break(row, flag._replace(text=str(notation.length_mentioned(remark) or "")))
        elif notation.length(flag.text):
            self._draft.add_break(row, flag)


def _without_dittos(rows: Grid) -> Grid:
    above: dict[int, str] = {}
    grid = []
    for row in rows:
        cells = [c._replace(text=above.get(i, c.text)) if _DITTO.fullmatch(c.text) else c for i, c in enumerate(row)]
        if not notation.is_break(joined(row)):
            above |= {index: cell.text for index, cell in enumerate(cells) if cell.text}
        grid.append(cells)
    return grid


def _is_nothing(text: str) -> bool:
    return not text.strip("0.") or bool(notation.NOTHING.fullmatch(text))


def _amount(cell: Cell) -> Chips:
    value = notation.amount(cell.text)
    if value is None:
        raise cell.refusal("write an amount like 1000, 1,000 or 1k.")
    return value
