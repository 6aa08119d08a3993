"""The intelligibility benchmark's marking, which must not flatter."""

import pytest

from tests.benchmarks.speech_scoring import marks, numbers_heard


@pytest.mark.parametrize(
    ("transcript", "numbers"),
    [
        ("Raise to $1,200. Seat for to act.", [1200, 4]),
        ("twenty-seven hundred and twenty-five, seats two, five and seven", [2725, 2, 5, 7]),
        ("twelve thousand five hundred. 15 hundred. C4", [12500, 1500, 4]),
        ("waiting for someone to act", []),
    ],
)
def test_numbers_are_read_in_figures_or_words(transcript, numbers):
    assert numbers_heard(transcript) == numbers


def test_fifty_is_not_fifteen_and_order_counts():
    assert marks(["Bet 15. Seat 2.", "Seat 3."], "Bet 50. Seat 2. Seat 3.") == [[False, True], [True]]
    assert not all(marks(["Seat 2. Seat 3."], "Seat 3. Seat 2.")[0])
