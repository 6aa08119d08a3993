import pytest

from dealerassist.formats.deck import deck_csv
from dealerassist.poker.cards import DECK, parse_card
from dealerassist.poker.refusals import Refusal
from dealerassist.shoe.decks import Deck, read_deck

TWO_CARDS = {"04A1B2C3": parse_card("Ts"), "04123456": parse_card("Ah")}


@pytest.fixture
def parse_deck(tmp_path):
    def parse_deck(content, tell=print):
        (tmp_path / "deck.csv").write_bytes(content)
        return read_deck(tmp_path / "deck.csv", tell).cards

    return parse_deck


@pytest.mark.parametrize(
    "content",
    [
        b"uid,card\n04A1B2C3,Ts\n04123456,Ah",
        "Blue deck, bought in May;;\r\n;;\r\nUID;Card;\r\n04 a1 b2 c3;10♠;\r\n04:12:34:56;A♥\ufe0f;\r\n;;".encode(
            "utf-8-sig"
        ),
        "card\tnote\tuid\r\n10S\tnew\t0x04A1B2C3\r\nah\t\t04-12-34-56\r\n".encode("utf-16"),
        b'sep=;\rTag ID;Card\r"04A1B2C3";Ten of Spades\r="04123456";ace of hearts\r',
        "Jeu n°1\nuid,card\n04\xa0A1\xa0B2\xa0C3 , Ts\n'04123456, Ah\n".encode("cp1252"),
        b"04A1B2C3,Ts\n04123456,Ah\n",
        b"Ts,04A1B2C3\nAh,04123456\n",
        b"04A1B2C3,10,spades\n04123456,A,hearts\n",
        b"Suit,Rank,UID\nSpades,Ten,04A1B2C3\nHeart,ace,04123456\n,Joker,04000001",
        "No.;Card;Suit;Tag UID\n1;10;♠;04A1B2C3\n2;A;♥;04123456".encode(),
        b"uid,card\n04000001,Red joker\n04A1B2C3,Ts\n04123456,Ah\n,JOKER\n04000003,Cut card",
    ],
)
def test_a_deck_as_spreadsheets_save_it(parse_deck, content):
    assert parse_deck(content) == TWO_CARDS


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("04:a1:b2:c3:d4:e5:80,Kd", "row 5: Its UID is a duplicate of row 3"),
        ("04A1B2C3D4E582,10♠", "row 5: The ten of spades is a duplicate of row 3"),
        ("4.12346E+12,Kd", "row 5: A spreadsheet has turned this UID into the number"),
        ('"4,12E+12",Kd', "row 5: A spreadsheet"),
        ("4123456789012,Kd", "row 5: A spreadsheet"),
        ("1234567890,Kd", "row 5: .* leading zeros"),
        ("123456789012,Kd", "row 5: A spreadsheet"),
        ("41234567890123.0,Kd", "row 5: A spreadsheet"),
        (",Kd", "row 5: Cannot read '' as a UID"),
        ("04A1B2C3D4E582,Kx", "row 5: Cannot read 'Kx'"),
        ("04A1B2C3D4E582,K?", "row 5: .* CSV UTF-8"),
    ],
)
def test_a_bad_row_is_named_as_the_spreadsheet_numbers_it(parse_deck, row, message):
    with pytest.raises(Refusal, match=message):
        parse_deck(f"Blue deck\nuid,card\n04A1B2C3D4E580,Ts\n04A1B2C3D4E581,Ah\n{row}\n".encode())


def test_a_uid_that_kept_its_length_shows_up_those_that_did_not(parse_deck):
    with pytest.raises(Refusal, match=r"row 2: .* leading zeros"):
        parse_deck(b"uid,card\n12345678,As\n12345679,Ks\n1012345670,Qs")


def test_what_is_left_out_is_named(parse_deck):
    notes = []
    parse_deck(b"uid,card,bought\n04A1B2C3,Ts,May\n04000001,Joker,May", notes.append)
    assert notes == ["Not a playing card: row 3. Not used: column C."]


def test_hex_that_only_looks_like_a_number_loads(parse_deck):
    assert list(parse_deck(b"uid,card\n12E45678,As\n00000001,Ks\n")) == ["12E45678", "00000001"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no cards"),
        (b"name,chips\nAnn,100\n", "columns uid and card"),
        (b"PK\x03\x04", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0", "deck.csv"),
        pytest.param(b"x" * 6_000_000, "too large", id="huge"),
        pytest.param(b'"' + b"x" * 200_000, "lines are too long", id="endless cell"),
    ],
)
def test_a_file_that_is_no_deck(tmp_path, content, message):
    (tmp_path / "deck.csv").write_bytes(content)
    with pytest.raises(Refusal, match=message):
        read_deck(tmp_path / "deck.csv")


def test_an_export_reads_back_and_cannot_be_taken_for_numbers(parse_deck):
    deck = Deck("Red", {f"0412345678{n:04}": card for n, card in enumerate(DECK)})
    assert deck_csv(deck.cards).splitlines()[:2] == ["uid,card", "04:12:34:56:78:00:00,2c"]
    assert parse_deck(deck_csv(deck.cards).encode()) == deck.cards
