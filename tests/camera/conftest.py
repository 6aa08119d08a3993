import cv2
import pytest

from dealerassist.camera.recogniser import Recogniser


@pytest.fixture(scope="session")
def card_reader():
    cv2.setNumThreads(1)
    return Recogniser()
