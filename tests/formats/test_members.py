import openpyxl
import pytest

from dealerassist.formats.members import read_members
from dealerassist.poker.refusals import Refusal

NAMES = ("Zoë Ash", "Ben O'Neil", "Cy Dunn")


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "members.csv").write_bytes(text.encode(encoding))
    return read_members(tmp_path / "members.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ash\nBen O'Neil\n\nCy Dunn\n",
        "Members\n1. Zoë Ash\n2. Ben O'Neil\n3. Cy Dunn",
        "Friday club, 2026 season\nZoë Ash\nBen O'Neil\nCy Dunn",
        "Club members, autumn\n\nFirst name;Surname;Number\nZoë;Ash;1\nBen;O'Neil;2\nCy;Dunn;3\n;;",
        "Members\nMember,Last Name,First Name\n1,Ash,Zoë\n2,O'Neil,Ben\n3,Dunn,Cy",
        "No.\tPlayer name\tEmail\n1\tZoë Ash\tz@a.nz\n2\tBen O'Neil\t\n3\tCy Dunn\t\n\tTotal: 3\t",
        "Name;Vorname\nAsh;Zoë\nO'Neil;Ben\nDunn;Cy",
        "101,Zoë,Ash,z@a.nz\n102,Ben,O'Neil,b@a.nz\n103,Cy,Dunn,",
        "Zoë Ash,paid\nBen O'Neil,paid\nCy Dunn,owes",
        "Zoë Ash, Ben O'Neil, Cy Dunn",
        "Player Name,Games,Points\nZoë Ash,1,4\nBen O'Neil,1,7\nCy Dunn,,\n,,\nDate,07/03/2026,"
        "\nPrize Pot,60,\nNo Of Players,2,",
        "Name,Games,Points\nZoë Ash,1,4\nBen O'Neil,1,7\nCy Dunn,2,3\nAverage,1,4\nHigh hand,Quads,\nKitty,£60,",
        "Pos,Player,Points\n1,Zoë Ash,9\n2,Ben O'Neil,7\n3,Cy Dunn,3\n\n,Charity box,£12"
        "\n,Rolled over,\n,Prize fund,60",
        "Name,Played,Points\nZoë Ash,1,4\nBen O'Neil,1,7\nCy Dunn,2,3\n\nCharity box,12,\nDealer tips,5,",
        "Name,Points\nZoë Ash,4\nBen O'Neil,7\nCy Dunn,3\n\nPrize pot,60\nCharity box,12\nHigh hand,5",
        "Name,Phone\nZoë Ash,021 555\nBen O'Neil,021 556\n\nNew members\nCy Dunn,",
        "Name,Points\nZoë Ash,4\nBen O'Neil,7\nSubtotal,11\nCy Dunn,3\nTotal,14",
        "Name\nZoë Ash\nBen O'Neil\n\nGuests\nCy Dunn\nLast updated 3 March\n* has not paid yet",
        "1st,Zoë Ash,40\n2nd,Ben O'Neil,30\n3rd,Cy Dunn,20\n\nNext game: 3 March",
        "Name,Points\nZoë Ash,4\nBen O'Neil,7\nCy Dunn,3\n\nMoney in the tin,120\nCharity,15\n\nSee you next week!",
        "Name,Points\nZoë Ash,4\nBen O'Neil,7\nCy Dunn,3\nTotal points awarded,11\nGames remaining,4",
        "Member,Nickname\nM001,Zoë Ash\nM002,Ben O'Neil\nM003,Cy Dunn",
        "Zoë Ash - 021 555 123\nBen O'Neil (021 555 124)\nCy Dunn <c@a.nz>",
        "Nickname,Points\nZoë Ash,4\nBen O'Neil,7\nCy Dunn,3",
        "#,Nick,Points\n1,Zoë Ash,4\n2,Ben O'Neil,7\n3,Cy Dunn,3",
        "Player,Nickname,Town\n1,Zoë Ash,Hull\n2,Ben O'Neil,York\n3,Cy Dunn,Bath",
        "Nickname,First Name,Last Name\nZoë Ash,,\nBig Ben,Ben,O'Neil\nCy Dunn,,",
        "Town,Screen name\nHull,Zoë Ash\nYork,Ben O'Neil\nBath,Cy Dunn",
        "Nickname,Name\nZ,Zoë Ash\nB,Ben O'Neil\nCy Dunn,",
        "\"Zoë Ash\nBen O'Neil\nCy Dunn",
        "Zoë Ash (paid)\nBen O'Neil - 12 pts\nCy Dunn £20\nSee you all on Friday!",
        "Name,Paid,,Name,Paid\nZoë Ash,y,,Cy Dunn,y\nBen O'Neil,n,,,",
        "Name        Games  Points\nZoë Ash     3      20\nBen O'Neil  3      12\nCy Dunn     1      2",
        "Name,Phone\nCommittee,\nZoë Ash,1\nBen O'Neil,2\nCy Dunn,3",
    ],
)
def test_a_list_as_clubs_keep_it(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding).names == NAMES


def test_what_is_left_out_is_named(tmp_path):
    assert read(tmp_path, "Name,Phone\nJo,1\n,2\nJO,3") == (
        ("Jo",),
        (
            'Not taken for a name: row 3 "2".',
            'Already on the list, so add an initial if it is another person: row 4 "JO 3".',
            'Not used: column B "Phone".',
        ),
    )


def test_a_workbook_with_the_names_on_its_second_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Buy-in", 20])
    sheet = book.create_sheet()
    for name in ("Name", *NAMES):
        sheet.append([name])
    book.save(tmp_path / "club.xlsx")
    assert read_members(tmp_path / "club.xlsx").names == NAMES


@pytest.mark.parametrize("text", ["", "Name\n", "1,2\n3,4"])
def test_a_file_with_no_names_is_refused(tmp_path, text):
    with pytest.raises(Refusal, match="No names"):
        read(tmp_path, text)


def test_names_that_sound_like_labels_are_people(tmp_path):
    names = (
        "Member 1",
        "Player 2",
        "Nick",
        "Gary Player",
        "Ken Pool",
        "Max",
        "Kitty",
        "Chip",
        "Ed",
        "Mo No",
        "李明",
        "J",
    )
    assert read(tmp_path, "\n".join(names)).names == names


def test_a_large_club(tmp_path):
    rows = (f"Ana{n},Reed,a{n}@club.nz,{n}" + ",x" * 12 for n in range(2_700))
    assert len(read(tmp_path, "First name,Surname,Email,Number\n" + "\n".join(rows)).names) == 2_700
