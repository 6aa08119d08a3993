"""Opens a spreadsheet, however it was saved, as rows of text. Every sheet, list and deck is read through it."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from dealerassist.poker.refusals import Unreadable
from dealerassist.storage.text import decode

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MOST_BYTES = 5_000_000
MOST_UNPACKED = 20_000_000
MOST_SHEETS = 60
MOST_ROWS = 20_000
MOST_COLUMNS = 1_000
MOST_CELLS = 500_000
MOST_LETTERS = 200
# Enough to tell what a sheet holds, and how its columns are parted.
FIRST_ROWS = 250

_WIDE_GAP = re.compile(r"\s{2,}")
FORMULA = "<a formula>"
# As a workbook's dates are given here, and as a spreadsheet saves "5/10".
DATE = re.compile(r"\d\d? [A-Z][a-z]{2} \d{4}|\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d")

_TOO_MANY = (
    f"The sheet is too large: the limits are {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells."
)
# Pictures and programs, web pages, rich text and JSON.
_NO_SHEET = re.compile(r"[\0-\x08\x0e-\x19]|\A\s*(<[!?a-z]|\{|\[\s*[\[{\"])", re.IGNORECASE)


class Cell(NamedTuple):
    # Empty if it stands for its whole row.
    column: str
    row: int
    text: str

    def refusal(self, problem: str) -> Unreadable:
        name = f"Cell {self.column}{self.row}" if self.column else f"Row {self.row}"
        if DATE.fullmatch(self.text):
            return Unreadable(f"{name} has been turned into a date. Format it as text and type it again.")
        if self.text == FORMULA:
            return Unreadable(f"{name} is a formula with no saved result. Open the sheet and save it again.")
        found = f'holds "{self.text[:40]}"' if self.text else "is empty"
        return Unreadable(f"{name} {found}: {problem}")


Row = Sequence[Cell]
# Rows of one width, without the empty ones.
Grid = Sequence[Row]


class Worksheet(NamedTuple):
    grid: Grid
    title: str = ""
    # Rows and columns that the spreadsheet does not show, and that are not in the grid: "row 4", "column C".
    hidden: tuple[str, ...] = ()
    # A text file, whole.
    text: str = ""

    @property
    def lines(self) -> Grid:
        """Parted only where no number could be meant, so never at a comma."""
        return _grid_of(re.split(r"[\t;|]", line) for line in io.StringIO(self.text)) if self.text else self.grid


def read_worksheets(
    path: Path, score: Callable[[Grid], float], gaps: Sequence[re.Pattern[str]] = ()
) -> list[Worksheet]:
    """A workbook's visible sheets, the open one first, or a text file split at the separator that scores best.

    Its lines may also be split at one of these `gaps`.
    """
    try:
        if path.exists() and not path.is_file():
            raise Unreadable(f"{path.name} is not a file.")
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot open {path.name}: {error.strerror}.") from error
    if len(content) > MOST_BYTES:
        raise Unreadable(f"{path.name} is too large: the limit is {MOST_BYTES // 10**6} MB.")
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Unreadable(f"{path.name} is an old, locked or printed workbook. Save it as xlsx or CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, path.name)
    text = decode(content).lstrip("\ufeff").rstrip("\x1a")
    if _NO_SHEET.search(text):
        raise Unreadable(f"{path.name} is not a spreadsheet or a list. Save it as xlsx or CSV.")
    try:
        split = max(_splits(text, gaps), key=lambda split: score(_grid_of(islice(split(), FIRST_ROWS))))
        return [Worksheet(_grid_of(split()), text=text)]
    except csv.Error as error:
        raise Unreadable(
            f"{path.name} is not a spreadsheet: its lines are too long. Save it as xlsx or CSV."
        ) from error


def turned(grid: Grid) -> Grid:
    """With its columns for rows."""
    return [column for column in zip(*grid, strict=True) if any(cell.text for cell in column)]


def side_by_side(grid: Grid, is_heading: Callable[[Row], object]) -> list[Grid]:
    """The lists that stand beside each other under the same headings, or else the whole grid."""
    heading = next(filter(is_heading, grid[:FIRST_ROWS]), ())
    starts = [at for at, cell in enumerate(heading) if cell.text and cell.text == filled(heading)[0].text]
    if not starts[1:] or any(joined(row[: starts[0]]) for row in grid):
        return [grid]
    width = starts[1] - starts[0]
    if {joined(heading[at : at + width]) for at in starts} != {joined(heading[: starts[1]])}:
        return [grid]
    blank = [Cell("", 0, "")] * width
    return [[[*part, *blank][:width] for row in grid if joined(part := row[at : at + width])] for at in starts]


def filled(row: Row) -> list[Cell]:
    return [cell for cell in row if cell.text]


def first_index(flags: Iterable[object], default: int) -> int:
    """Of the first that is true."""
    return next((at for at, flag in enumerate(flags) if flag), default)


def joined(row: Row) -> str:
    return " ".join(cell.text for cell in row if cell.text)


@lru_cache(maxsize=4_096)
def words(text: str) -> str:
    """For comparing headings: lower case, with no accents or punctuation."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c))))


def left_out(things: Sequence[str], why: str) -> list[str]:
    """A note that names what was not used, if anything."""
    more = f" and {len(things) - 8} more" if len(things) > 8 else ""
    return [f"{why}: {', '.join(things[:8])}{more}."] if things else []


def row_name(row: Row) -> str:
    return f'row {row[0].row} "{joined(row)[:40]}"'


def unused_columns(heading: Row, rows: Grid, used: Container[int]) -> list[str]:
    spare = (cell for at, cell in enumerate(heading) if at not in used and any(words(row[at].text) for row in rows))
    return left_out([f"column {cell.column}" + f' "{cell.text[:30]}"' * bool(cell.text) for cell in spare], "Not used")


def _splits(text: str, gaps: Sequence[re.Pattern[str]]) -> Iterator[Callable[[], Iterable[Sequence[str]]]]:
    """Each way to part the columns, likeliest first. `csv.Sniffer` fails on most small sheets."""
    # Excel hides this line, so cells are named without it.
    if declared := re.match(r'"?sep=(.)"?\n', text):
        separators, text = [declared[1]], text[declared.end() :]
    else:
        lines = text.split("\n")[:FIRST_ROWS]
        # A comma comes last among equals, since it may be part of a number.
        separators = sorted("\t;|,", key=lambda separator: -sum(separator in line for line in lines))
        if all(re.fullmatch(r"\d{3}(?!\d).*", part) for line in lines for part in line.split(",")[1:]):
            separators.sort(key=lambda separator: separator == ",")

    def at_separator(separator: str) -> Iterator[Sequence[str]]:
        # A quotation mark that is never closed would swallow the lines after it.
        for part in ([line] for line in io.StringIO(text)) if text.count('"') % 2 else [io.StringIO(text)]:
            yield from csv.reader(part, delimiter=separator, skipinitialspace=True)

    def at_gap(gap: re.Pattern[str]) -> Iterator[Sequence[str]]:
        return (gap.split(line.strip(), MOST_COLUMNS - 1) for line in io.StringIO(text))

    yield from (partial(at_separator, separator) for separator in separators)
    yield from (partial(at_gap, gap) for gap in gaps)
    # Spaces cannot show which cell of a row is the empty one, so every row must be full.
    if len({len(row) for row in at_gap(_WIDE_GAP)} - {1}) == 1:
        yield partial(at_gap, _WIDE_GAP)


def _read_workbook(content: bytes, name: str) -> list[Worksheet]:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MOST_UNPACKED:
            raise Unreadable(f"{name} is too large. Save that one sheet in a workbook of its own.")
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
            )
            shown = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not results.active)
            return [_worksheet(sheet, formulas[sheet.title]) for sheet in shown[:MOST_SHEETS]]
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets out whatever zipfile, zlib and the XML parser raise.
        raise Unreadable(f"{name} is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.") from error


def _worksheet(results: Any, formulas: Any) -> Worksheet:
    from xml.etree import ElementTree

    from openpyxl.utils import range_boundaries

    rows: list[list[str]] = []
    for sheet in (results, formulas):
        # Some programs state a wrong size, and formatting alone can make it a million rows.
        sheet.reset_dimensions()
    readings = (sheet.iter_rows(max_row=MOST_ROWS + 1, values_only=True) for sheet in (results, formulas))
    for pair in zip(*readings, strict=True):
        rows.append(list(map(_as_text, *(each[: MOST_COLUMNS + 1] for each in pair))))
        while rows[-1] and not rows[-1][-1]:
            rows[-1].pop()
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    if width * len(rows) > MOST_CELLS:
        raise Unreadable(_TOO_MANY)
    rows = [row + [""] * (width - len(row)) for row in rows]
    # A read-only sheet, which alone is safe with a huge file, does not say what is merged or hidden.
    layout = ElementTree.parse(results._get_source()).getroot()
    for merged in layout.iterfind("{*}mergeCells/{*}mergeCell"):
        left, top, _, bottom = (bound or 1 for bound in range_boundaries(merged.attrib["ref"]))
        for row in rows[top:bottom] if left <= width else ():
            row[left - 1] = rows[top - 1][left - 1]
    hidden = []
    for number in (int(each.attrib["r"]) for each in layout.iterfind("{*}sheetData/{*}row") if _is_hidden(each)):
        if number <= len(rows) and any(rows[number - 1]):
            rows[number - 1] = [""] * width
            hidden.append(f"row {number}")
    for span in filter(_is_hidden, layout.iterfind("{*}cols/{*}col")):
        for column in range(int(span.attrib["min"]) - 1, min(int(span.attrib["max"]), width)):
            hidden += [f"column {_letters(column)}"] if any(row[column] for row in rows) else []
            for row in rows:
                row[column] = ""
    return Worksheet(_grid_of(rows), results.title, tuple(hidden))


def _is_hidden(element: Any) -> bool:
    return element.get("hidden") in ("1", "true")


def _as_text(value: object, formula: object) -> str:
    match value:
        case None:
            return "" if formula is None else FORMULA
        case datetime.datetime() if value.time() != datetime.time():
            return f"{value.day} {value:%b %Y %H:%M:%S}"
        case datetime.date():
            return f"{value.day} {value:%b %Y}"
        case datetime.time():
            return f"{value:%H:%M:%S}"
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case float():
            # Never three decimals, which would read as thousands.
            return f"{value:.2f}" if abs(value - round(value, 2)) < 1e-9 else f"{value:.6f}"
    return str(value)


def _grid_of(rows: Iterable[Iterable[str]]) -> Grid:
    kept: dict[int, list[str]] = {}
    width = 0
    for number, row in enumerate(rows, 1):
        texts = [_tidy(text) for text in row]
        if any(texts):
            kept[number] = texts
            width = max(width, *(column + 1 for column, text in enumerate(texts) if text))
            if number > MOST_ROWS or width > MOST_COLUMNS or width * len(kept) > MOST_CELLS:
                raise Unreadable(_TOO_MANY)
    letters = [*map(_letters, range(width))]
    return [
        [Cell(column, number, text) for column, text in zip(letters, texts + [""] * width, strict=False)]
        for number, texts in kept.items()
    ]


def _tidy(text: str) -> str:
    if not text or (text.isascii() and text.isalnum()):
        return text[:MOST_LETTERS]
    text = unicodedata.normalize("NFKC", text.strip()[:MOST_LETTERS])
    text = " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())
    # Spreadsheets keep a number as text by writing '100 or ="100".
    return re.sub(r"""^'|^="(.*)"$""", r"\1", text)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
