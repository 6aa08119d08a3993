import sys

import pytest
from PIL import Image

from dealerassist.health import Health, Light
from dealerassist.poker.cards import DECK, parse_cards
from dealerassist.poker.money import parse_amount
from dealerassist.ui.effects import take
from dealerassist.ui.files import FileChooser
from dealerassist.ui.kit.button import Button, Kind
from dealerassist.ui.kit.cards import CardRow
from dealerassist.ui.kit.controls import Choice, Stepper, Toggle
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keyboard import TextSheet
from dealerassist.ui.kit.layout import Column, Field, Panel, Row
from dealerassist.ui.kit.light import DeviceLight
from dealerassist.ui.kit.lists import Item, ItemList, ItemRow
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text
from dealerassist.ui.lettering import render, set_text
from dealerassist.ui.page import Page
from dealerassist.ui.table.words import Banner
from dealerassist.ui.theme import Weight
from dealerassist.view.offers import AskAmount, AskCards


def show(screen, build):
    class Sample(Page):
        title = "Sample"

        def build(self):
            return build()

    return screen.open(Sample(screen.ui))


def test_controls_report_each_change(screen):
    heard = []
    show(
        screen,
        lambda: Column(
            Row(*(Button(kind.name.title(), str, kind=kind) for kind in Kind), Button("Undo", str, icon=Icon.UNDO)),
            Row(
                CardRow([*parse_cards("As Kh Qd Jc Td 7c"), None], height=120), CardRow(parse_cards("Th Qs"), height=56)
            ),
            Row(Text("[b]Zoë[/b] has A♠ and 7♦")),
            Panel(
                Toggle("Four-colour deck", False, heard.append, note="Green clubs and blue diamonds"),
                Field("Voice", Choice({1: "Brief", 2: "Standard"}, 2, heard.append), "How much is said"),
                Field("Seats", Stepper("seats", range(2, 11), 9, heard.append)),
                DeviceLight("Shoe", Health(Light.FAULT, "Unplugged.", "Check the cable.")),
            ),
        ),
    )
    screen.screenshot("kit")
    screen.tap("Four-colour deck", "Brief", "More seats")
    assert heard == [True, 1, 10]
    assert "More seats" not in screen.labels()
    assert screen.sees("[b]Zoë[/b]")


def test_a_bounced_tap_counts_once(screen):
    taps = []
    show(screen, lambda: Column(Button("Fold", lambda: taps.append(1))))
    fold = screen.find("Fold")
    place = fold.to_window(*fold.center)
    screen.touch(*place)
    screen.touch(*place, after=0.05)
    assert len(taps) == 1
    screen.touch(*place, after=0.2)
    assert len(taps) == 2


def test_a_sheet_leaves_the_page_live(screen):
    taps = []
    show(screen, lambda: Column(Button("Fold", lambda: taps.append(1), width=200)))
    screen.ui.show(Sheet("Seat 4", Text("Anything")))
    screen.tap("Fold")
    assert taps
    screen.press("escape")
    assert not screen.sees("Anything")


@pytest.mark.parametrize(("keys", "amount"), [("1 2 00", "1200"), (". 5 . 0 9", "0.50"), ("00 7 8 Erase", "7")])
def test_keypad(screen, keys, amount):
    heard = []
    take(screen.ui, AskAmount("Stack", heard.append, is_money=True))
    screen.tap(*keys.split())
    screen.screenshot("keypad")
    screen.tap("OK")
    assert heard == [parse_amount(amount)]


def test_a_card_takes_one_tap_and_a_public_one_cannot_be_picked(screen):
    heard = []
    take(screen.ui, AskCards("flop", "The flop", 3, heard.append, set(DECK).difference(parse_cards("Ah"))))
    screen.cards("Td 2c")
    screen.screenshot("picker")
    assert not {"A♥", "2♣"} & set(screen.labels())
    screen.tap("A♠")
    assert heard == [parse_cards("Td 2c As")]
    assert screen.taps == 3


def test_a_name_is_typed_on_the_screen_or_a_keyboard(screen):
    heard = []
    screen.ui.show(TextSheet("Name", heard.append, capitals=True))
    screen.tap("Z", "o", "#+=", "áßñ", "ë")
    screen.screenshot("keyboard")
    screen.press(" Lix", "backspace", "enter")
    assert heard == ["Zoë Li"]


def test_a_long_list_builds_only_the_rows_in_view(screen):
    heard = []
    show(screen, lambda: ItemList(Item(f"Hand {n}", on_tap=lambda n=n: heard.append(n)) for n in range(3000)))
    assert len(screen.widgets(ItemRow)) < 12
    screen.tap("Hand 2")
    assert heard == [2]


def test_choosing_a_file_to_open_and_a_place_to_save(screen, tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (tmp_path / "decks").mkdir()
    for name in ("Red.CSV", "notes.txt"):
        (tmp_path / "decks" / name).touch()
    heard = []
    screen.open(FileChooser(screen.ui, "Open a deck", heard.append, [".csv"]))
    screen.tap("decks")
    assert not screen.sees("notes.txt")
    screen.tap("Red.CSV")
    screen.open(FileChooser(screen.ui, "Save", heard.append, [".txt"], "notes.txt"))
    screen.tap("decks")
    screen.screenshot("files")
    screen.tap("Save here", "Change the name", "Clear")
    screen.press("../up", "enter")
    screen.tap("Save here")
    assert heard == [tmp_path / "decks" / "Red.CSV", tmp_path / "decks" / "-up.txt"]


@pytest.mark.parametrize("text", ["Maximiliana Featherstonehaugh", "W" * 5000, "a\x00b\ud800 王小明 " * 9])
def test_any_text_fits_its_room(text):
    setting = set_text(text, 22, Weight.BOLD, 120, 2)
    assert setting.width <= 120
    assert len(setting.lines) <= 2


def test_pages_follow_the_theme_and_the_size_of_the_window(screen):
    show(screen, lambda: Column(Button("Fold", str)))
    screen.ui.settings.change(theme="light")
    screen.resize(1024, 600)
    assert screen.find("Fold").height == 66
    picture = Image.open(screen.screenshot("light"))
    assert picture.size == (1024, 600)
    assert min(picture.getpixel((5, 5))) > 200


def test_a_notice_from_another_page_moves_off_the_tables_figures(screen):
    screen.tap("Menu")
    screen.ui.notify("Razz has cards for 8 players at most.", problem=True)
    screen.tap("Back")
    assert screen.sees("Razz has cards")
    assert not screen.ui.stage.notice.collide_widget(screen.widgets(Banner)[0])


@pytest.mark.skipif(sys.platform != "linux", reason="It needs the fonts that ./run installs.")
@pytest.mark.parametrize("name", ["王小明", "さくら", "김민준", "प्रिया", "สมศักดิ์", "தமிழ்"])
def test_names_in_other_scripts_are_not_boxes(name):
    def drawn(text):
        return render(set_text(text, 24, Weight.BOLD), "left").tobytes()

    pictures = [drawn(letter) for letter in set(name)]
    assert len({*pictures, drawn("\U0010fffe")}) == len(pictures) + 1
