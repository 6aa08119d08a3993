"""Opens a spreadsheet, however it was saved, as rows of text."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dealerassist.poker.refusals import Unreadable

MOST_BYTES = 5_000_000
MOST_UNPACKED = 20_000_000
MOST_ROWS = 2_000
MOST_COLUMNS = 52
MOST_LETTERS = 200
MOST_SHEETS = 20

DATE = "<a date>"
FORMULA = "<a formula>"


class Cell(NamedTuple):
    name: str
    text: str

    def complaint(self, problem: str) -> Unreadable:
        if self.text == DATE:
            return Unreadable(f"Cell {self.name} has been turned into a date. Format it as text and type it again.")
        if self.text == FORMULA:
            return Unreadable(f"Cell {self.name} is a formula with no saved result. Open the sheet and save it again.")
        found = f'holds "{self.text[:40]}"' if self.text else "is empty"
        return Unreadable(f"Cell {self.name} {found}: {problem}")


Row = Sequence[Cell]
Grid = Sequence[Row]


def read_grids(path: Path) -> list[Grid]:
    """Each way to read the file, likeliest first: a workbook's sheets, or a text file cut at each separator."""
    try:
        if path.exists() and not path.is_file():
            raise Unreadable(f"{path.name} is not a file.")
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot open {path.name}: {error.strerror}.") from error
    if len(content) > MOST_BYTES:
        raise Unreadable(f"{path.name} is over {MOST_BYTES // 10**6} MB, which is too large for a blind sheet.")
    if content.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Unreadable(f"{path.name} is an old, locked or printed workbook. Save it as xlsx or CSV.")
    return _workbook(content, path.name) if content.startswith(b"PK\x03\x04") else _delimited(content, path.name)


def _delimited(content: bytes, name: str) -> list[Grid]:
    text = _decode(content)
    if "\0" in text:
        raise Unreadable(f"{name} is not a spreadsheet. Save the blinds as xlsx or CSV.")
    # Excel hides this line, so cells are named without it.
    if declared := re.match(r'"?sep=(.)"?[\r\n]\n?', text):
        separators, text = [declared[1]], text[declared.end() :]
    else:
        lines = text.splitlines()[:MOST_ROWS]
        # A comma comes last among equals, since it may be part of a number.
        separators = sorted("\t;|,", key=lambda separator: -sum(separator in line for line in lines))
        if all(re.fullmatch(r"\d{3}(?!\d).*", part) for line in lines for part in line.split(",")[1:]):
            separators.sort(key=lambda separator: separator == ",")
    try:
        return [
            _grid(csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True))
            for separator in separators
        ]
    except csv.Error as error:
        raise Unreadable(f"{name} is not a readable CSV file: {error}.") from error


def _decode(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8").lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def _workbook(content: bytes, name: str) -> list[Grid]:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MOST_UNPACKED:
            raise Unreadable(f"{name} is too large for a blind sheet. Save the blinds in a workbook of their own.")
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
            )
            shown = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not results.active)
            area = {"min_row": 1, "max_row": MOST_ROWS + 1, "min_col": 1, "max_col": MOST_COLUMNS}
            return [
                _grid(
                    map(_as_text, *rows)
                    for rows in zip(
                        sheet.iter_rows(**area, values_only=True),
                        formulas[sheet.title].iter_rows(**area, values_only=True),
                        strict=True,
                    )
                )
                for sheet in shown[:MOST_SHEETS]
            ]
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets out whatever zipfile, zlib and the XML parser raise.
        raise Unreadable(f"{name} is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV.") from error


def _as_text(value: object, formula: object) -> str:
    match value:
        case None:
            return "" if formula is None else FORMULA
        case datetime.date():
            return DATE
        case datetime.time():
            return f"{value:%H:%M:%S}"
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case float():
            # Never three decimals, which would read as thousands.
            return f"{value:.2f}" if abs(value - round(value, 2)) < 1e-9 else f"{value:.6f}"
    return str(value)


def _grid(rows: Iterable[Iterable[str]]) -> Grid:
    """Rows of one width, without the empty ones."""
    kept: dict[int, list[str]] = {}
    for number, row in enumerate(rows, 1):
        texts = [_tidy(text) for text in islice(row, MOST_COLUMNS)]
        if any(texts):
            if number > MOST_ROWS:
                raise Unreadable(f"The sheet has over {MOST_ROWS:,} rows, which is too many for a blind sheet.")
            kept[number] = texts
    width = max((column + 1 for texts in kept.values() for column, text in enumerate(texts) if text), default=0)
    return [
        [Cell(f"{_letters(column)}{number}", text) for column, text in enumerate((texts + [""] * width)[:width])]
        for number, texts in kept.items()
    ]


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.strip()[:MOST_LETTERS])
    text = " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())
    # Spreadsheets keep a number as text by writing '100 or ="100".
    return re.sub(r"""^'|^="(.*)"$""", r"\1", text)


def _letters(column: int) -> str:
    return ("A" if column >= 26 else "") + chr(ord("A") + column % 26)
