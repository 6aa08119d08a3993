import pytest

from dealerassist.camera.recogniser import Recogniser


@pytest.fixture(scope="session")
def card_reader():
    return Recogniser()


@pytest.fixture
def read(card_reader):
    return card_reader.read
