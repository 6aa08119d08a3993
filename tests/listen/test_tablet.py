"""A tablet's sound, which comes late and in pieces of any size when the machine is busy."""

import time
from contextlib import closing
from queue import SimpleQueue

import numpy as np
import pytest

from dealerassist.listen.decision import likeliest
from dealerassist.listen.microphone import Microphone
from dealerassist.listen.settings import TABLET
from tests.listen.recordings import clip, speech


def first_phrase(*pieces):
    """They are all sent while the model is still loading."""
    with closing(Microphone(None, None, can_hold=False)) as microphone:
        heard = SimpleQueue()
        microphone.post = heard.put
        microphone.turn_on(TABLET)
        for piece in pieces:
            microphone.push((piece * 32767).astype("<i2").tobytes())
        return heard.get(timeout=60)


def test_a_phrase_in_a_long_piece_is_timed_by_its_place_there():
    heard = first_phrase(speech("Seat four calls", gap=4))
    assert likeliest(heard) == ("4 call",)
    assert heard.ended < time.monotonic() - 3.9


@pytest.mark.parametrize(("between", "meant"), [([], "raise 1200"), ([np.zeros(0)], "amount 1200")])
def test_words_from_either_side_of_a_break_in_the_link_are_not_joined(between, meant):
    quiet = speech()
    assert likeliest(first_phrase(quiet, clip("Raise"), *between, clip("Twelve hundred"), quiet, quiet)) == (meant,)
