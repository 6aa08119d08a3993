"""Runs a stored network in OpenCV."""

from pathlib import Path

import cv2
import numpy as np

from dealerassist.camera.recogniser.poses import Array

MODEL = Path(__file__).with_name("model")


class Network:
    def __init__(self, file: Path) -> None:
        # From bytes, because OpenCV on Windows cannot open a path with accents in it.
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(file.read_bytes(), np.uint8))

    def __call__(self, batch: Array) -> Array:
        self._net.setInput(batch)
        return np.array(self._net.forward())


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
