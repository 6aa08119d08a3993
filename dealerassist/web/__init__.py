"""The app's own screen in a tablet's browser: changes to the picture go out, and taps come back."""

import dealerassist.ui  # noqa: F401  (Its settings must come before any import of Kivy.)
