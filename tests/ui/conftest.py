from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from dealerassist.storage.settings import SettingsStore
from dealerassist.ui import window
from dealerassist.ui.context import Context
from dealerassist.ui.kit.layout import Spacer
from dealerassist.ui.kit.page import Page
from tests.ui.driver import Driver


class Blank(Page):
    def build(self):
        return Spacer()


@pytest.fixture
def launch(tmp_path):
    """Start the app, and get its driver. Launching again closes the last, as a restart would."""
    with ExitStack() as running:

        def launch(data=tmp_path / "data", **devices):
            running.close()
            # A window with no display can shrink, but never grow past its first size.
            window.open_window((2560, 1600)).size = 1280, 800
            rig = SimpleNamespace(data=data, session=None, shoe=None, camera=None)
            ui = Context(rig, None, SettingsStore(data))
            ui.open(Blank(ui))
            running.enter_context(window.showing(ui))
            return Driver(ui, tmp_path)

        yield launch


@pytest.fixture
def screen(launch):
    return launch()
