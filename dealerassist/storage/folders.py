"""Where the app keeps its data unless it is told otherwise."""

from pathlib import Path

import platformdirs


def default_data() -> Path:
    return platformdirs.user_data_path("dealerassist", appauthor=False)
