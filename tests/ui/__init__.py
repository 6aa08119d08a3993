"""Tests of the real screen, in a window that needs no display."""

import os

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import dealerassist.ui  # noqa: F401  (Its settings must come before any import of Kivy.)
