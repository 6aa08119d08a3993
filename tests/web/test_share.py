"""Sharing a night from a tablet's browser."""

import io
import os
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.cli.whole import dealerassist
from tests.web.served import deal

# What a tablet's own list of apps would be given, and whether the tap was still being answered.
SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    window.given = [window.event.type, file.type, file.size];
    throw new DOMException("Closed", "AbortError");
  };
}"""


def test_the_picture_is_saved_or_shared_and_the_text_copied_during_the_tap(serve, tablet_at, tmp_path):
    deal(tmp_path / "data", "blinds 25 50; books enter Ana Tāne Cy; books out Cy; books out Ana")
    served = serve("--mute")
    tablet = tablet_at(served.address, permissions=["clipboard-read", "clipboard-write"])
    page, downloads = tablet.page, []
    page.on("download", lambda download: downloads.append(download))
    tablet.tap("Menu", "Summary", "Share")
    page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / "share-tablet.png")

    # A tablet that has slept connects afresh, and needs the picture again.
    page.reload()
    page.evaluate("delete Navigator.prototype.canShare")
    with page.expect_download() as download:
        tablet.tap("Share the picture")
    png = download.value.path().read_bytes()
    assert download.value.suggested_filename.endswith("-results.png")
    assert Image.open(io.BytesIO(png)).width == 1080

    page.evaluate(SHARE_SHEET)
    tablet.tap("Share the picture")
    assert page.evaluate("given") == ["pointerup", "image/png", len(png)]

    # Over plain HTTP the page would have no `navigator.clipboard`.
    page.evaluate("() => { window.board = navigator.clipboard; delete Navigator.prototype.clipboard }")
    tablet.tap("Copy as text")
    expect(page.locator("#toast")).to_have_text("Copied.")
    copied = page.evaluate("board.readText()")
    assert "1st Tāne (3 pts)" in copied
    assert (copied, len(downloads)) == (dealerassist("export", "results", "--data", served.data).stdout, 1)
