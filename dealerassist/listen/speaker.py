"""Telling the dealer's voice from other people's."""

import numpy as np

from dealerassist.listen.phrase import Voice

# A voice this like the dealer's is theirs, and one this unlike is not. Under a second of speech shows less likeness.
_ALIKE, _UNLIKE, _SHORT_SPEECH = 0.55, 0.3, 0.25
# The level check counts as this many phrases.
_CHECKED = 3


class DealersVoice:
    """Three phrases are little to know a voice by, so the dealer's commands add to them, in memory only."""

    def __init__(self, checked: Voice = ()) -> None:
        """With no level check, every voice is the dealer's."""
        self.checked, self._total = checked, _CHECKED * np.array(checked)

    def is_in(self, voice: Voice, seconds: float) -> bool | None:
        """None if it is in doubt."""
        if not self._is_comparable(voice):
            return True
        likeness = float(self._total @ voice / np.linalg.norm(self._total)) + _SHORT_SPEECH * max(1 - seconds, 0)
        return None if _UNLIKE < likeness < _ALIKE else likeness >= _ALIKE

    def learn(self, voice: Voice) -> None:
        if self._is_comparable(voice):
            self._total += voice

    def _is_comparable(self, voice: Voice) -> bool:
        return len(self.checked) == len(voice) > 0
