from contextlib import ExitStack, closing

import pytest

from dealerassist.session.rig import Rig
from dealerassist.storage.settings import SettingsStore
from dealerassist.ui import window
from dealerassist.ui.context import Context
from dealerassist.ui.kit.layout import Spacer
from dealerassist.ui.kit.page import Page
from dealerassist.voice.voice import Voice
from tests.ui.driver import Driver
from tests.voice.fakes import InstantSpeaker


class Blank(Page):
    def build(self):
        return Spacer()


@pytest.fixture
def launch(tmp_path):
    """Start the app, and get its driver. Launching again closes the last, as a restart would.

    The speech engine runs only if `speaking`.
    """
    with ExitStack() as opened:

        def launch(data=tmp_path / "data", *, speaking=False, **devices):
            opened.close()
            # A window with no display can shrink, but never grow past its first size.
            window.open_window((2560, 1600)).size = 1280, 800
            rig = opened.enter_context(Rig(data, **devices))
            voice = opened.enter_context(closing(Voice(None, speaker=InstantSpeaker())))
            if speaking:
                voice.start()
            ui = opened.enter_context(closing(Context(rig, voice, SettingsStore(data))))
            ui.open(Blank(ui))
            opened.enter_context(window.showing(ui))
            return Driver(ui, tmp_path)

        yield launch


@pytest.fixture
def screen(launch):
    return launch()
