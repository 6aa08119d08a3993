"""`dealerassist serve` in Chromium, worked by the names on its buttons."""

import csv

import pytest
from playwright.sync_api import expect

from tests.web.served import IPAD, LAPTOP, SMALL_ANDROID, deal
from tests.web.wifi import Wifi

SHORT_STACKS = "blinds 25 50; sit 1 300; sit 2 800; sit 3 2000; button 1"
NINE_SEATS = "blinds 25 50;" + "".join(f"sit {seat};" for seat in range(1, 10)) + "button 1; deal"
LOST = "The connection to the table is lost"


def middle(button):
    box = button.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Glass:
    """Several fingers at once. Each event names all the fingers that it is about."""

    def __init__(self, page):
        self._browser = page.context.new_cdp_session(page)

    def __call__(self, kind, *fingers, **more):
        self._browser.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers, **more})


@pytest.mark.parametrize("device", [IPAD, SMALL_ANDROID], ids=["iPad", "small Android"])
def test_a_night_by_touch_with_a_cut_link_a_side_pot_an_export_and_a_sheet(device, serve, tablet_at, opened, tmp_path):
    deal(tmp_path / "data", SHORT_STACKS)
    served = serve("--mute")
    wifi = opened(Wifi(served.port))
    tablet = tablet_at(wifi.to(served.address), device)
    page, size = tablet.page, [round(side * device["device_scale_factor"]) for side in device["viewport"].values()]
    assert page.evaluate("[picture.width, picture.height]") == size
    tablet.tap("Deal", "All in", "Seat 1", "All in", "Seat 2")

    # The tap gets there, and its answer does not get back.
    wifi.down.clear()
    place = middle(tablet.button("Call"))
    page.touchscreen.tap(**place)
    expect(tablet.cover).to_contain_text(LOST)
    page.touchscreen.tap(**middle(page.locator("button", has_text="Undo")))
    wifi.mend()
    expect(tablet.caption).to_contain_text("Side pot: 500 each from seats 2 and 3")

    tablet.tap("Seat 2", "Award", "Seat 1", "Award", "Menu", "Summary", "Export", "Hands, as CSV")
    with page.expect_download() as download:
        tablet.tap("Download")
    assert download.value.suggested_filename.endswith("-hands.csv")
    assert len(list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))) > 1

    (sheet := tmp_path / "our blinds.csv").write_text("small,big,minutes\n35,70,20\n55,110,20\n")
    tablet.tap("Back", "New evening", "Blinds", "Import a sheet")
    with page.expect_file_chooser() as chooser:
        tablet.tap("Choose a file")
    chooser.value.set_files(sheet)
    tablet.tap("Use these blinds")
    expect(tablet.button("Level 2")).to_have_accessible_description("55 / 110, 20 min, starting after 20 min")
    served.close()
    assert deal(served.data, "repeat")["stacks"] == {"1": 900, "2": 1000, "3": 1200}


def test_a_held_up_tap_a_restart_a_reload_and_a_second_browser(serve, tablet_at, opened, tmp_path):
    deal(tmp_path / "data", NINE_SEATS)
    served = serve("--mute")
    wifi = opened(Wifi(served.port))
    first = tablet_at(wifi.to(served.address))

    # The tap is held on its way there, and by the time that it arrives the dealer has given up on it.
    wifi.cut()
    first.button("Fold").tap()
    expect(first.cover).to_contain_text(LOST)
    served.process.kill()
    restarted = serve("--mute", port=served.port)
    assert restarted.address == served.address
    wifi.mend()
    expect(first.page.get_by_text("Check whether it was taken")).to_be_visible()
    first.tap("Call")
    expect(first.caption).to_contain_text("Seat 5")
    first.page.reload()
    expect(first.caption).to_contain_text("Seat 5")

    second = tablet_at(restarted.address, LAPTOP)
    expect(first.cover).to_contain_text("Another screen has taken over")
    second.tap("Fold", "Fold", "Other", "1", "0", "0", "0", "Raise")
    expect(second.caption).to_contain_text("1,000")
    second.button("Call").press("Enter")
    expect(second.caption).to_contain_text("Seat 9")
    first.tap("Use this tablet")
    expect(second.cover).to_contain_text("Another screen has taken over")
    first.page.keyboard.press("f")
    expect(first.caption).to_contain_text("Seat 1")

    first.tap("Menu", "Use a tablet", "Change the secret", "Change it")
    expect(first.page).not_to_have_url(wifi.to(served.address))
    first.tap("Back")
    second.button("Use this tablet").click()
    expect(second.cover).to_contain_text("This address no longer works")


def test_a_resting_thumb_a_bounce_a_drag_and_turning_the_tablet(serve, tablet_at, tmp_path):
    deal(tmp_path / "data", NINE_SEATS)
    tablet = tablet_at(serve("--mute").address)
    glass, now = Glass(tablet.page), tablet.page.evaluate("Date.now() / 1000")
    thumb, finger = {**middle(tablet.button("Fold")), "id": 1}, {**middle(tablet.button("Call")), "id": 2}
    glass("Start", thumb, timestamp=now)
    for lag in 0.2, 0.25:
        glass("Start", thumb, finger, timestamp=now + lag)
        glass("End", finger, timestamp=now + lag + 0.02)
        tablet.settle()
    glass("End", timestamp=now + 0.5)
    tablet.settle()
    expect(tablet.button("Earlier")).to_have_accessible_description("Seat 4 calls 50")

    tablet.tap("Menu", "New evening", "Blinds")
    before = middle(tablet.button("Level 4"))
    glass("Start", before)
    glass("Move", before | {"y": before["y"] - 100})
    glass("End")
    tablet.page.evaluate("async () => (window.shown = (await import('./picture.js')).shown)")
    tablet.page.wait_for_function("() => [...shown.elements.values()].some(({ scroll }) => scroll?.[0])")
    tablet.settle()
    after = middle(tablet.button("Level 4"))
    assert after["y"] == pytest.approx(before["y"] - 100, abs=3)
    tablet.page.touchscreen.tap(**after)
    expect(tablet.page.locator("p", has_text="Level 4")).to_be_visible()
    tablet.tap("Back", "Back", "Back")

    tablet.page.evaluate("document.fullscreenElement && document.exitFullscreen()")
    tablet.page.set_viewport_size({"width": 601, "height": 962})
    tablet.page.wait_for_function("() => picture.height > picture.width")
    tablet.tap("Fold")
    expect(tablet.caption).to_contain_text("Seat 6")
