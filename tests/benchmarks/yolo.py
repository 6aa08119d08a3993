"""The baseline for the recogniser's speed: YOLOv5n's layers with 52 classes, untrained.

The ONNX file is encoded here, so that the benchmark needs no training library.
"""

import cv2
import numpy as np


def untrained_yolov5n(height, width):
    graph = _Graph()
    conv, c3, join = graph.conv, graph.c3, graph.join
    x = c3(conv(conv(("picture", 3), 16, 6, 2), 32, 3, 2), 32, 1)
    p3 = c3(conv(x, 64, 3, 2), 64, 2)
    p4 = c3(conv(p3, 128, 3, 2), 128, 3)
    pools = [conv(c3(conv(p4, 256, 3, 2), 256, 1), 128)]
    for _ in range(3):
        pools.append((graph.node("MaxPool", [pools[-1][0]], kernel_shape=[5, 5], pads=[2] * 4, strides=[1, 1]), 128))
    p5 = conv(conv(join(*pools), 256), 128)
    p4 = conv(c3(join(graph.doubled(p5), p4), 128, 1, shortcut=False), 64)
    small = c3(join(graph.doubled(p4), p3), 64, 1, shortcut=False)
    medium = c3(join(conv(small, 64, 3, 2), p4), 128, 1, shortcut=False)
    large = c3(join(conv(medium, 128, 3, 2), p5), 256, 1, shortcut=False)
    heads = [conv(level, 3 * 57, activate=False)[0] for level in (small, medium, large)]
    shapes = [(1, 171, height // stride, width // stride) for stride in (8, 16, 32)]
    ends = _field(11, _value("picture", (1, 3, height, width))) + _field(12, *map(_value, heads, shapes))
    model = _field(1, 7) + _field(8, _field(2, 13)) + _field(7, graph.body + ends)
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8)), heads, graph.weights


class _Graph:
    """Features are (name, channels)."""

    def __init__(self):
        self.body, self.weights, self._random = b"", 0, np.random.default_rng(0)

    def node(self, kind, inputs, **attributes):
        name = f"n{len(self.body)}"
        encoded = [
            _field(1, key) + (_field(8, *value) + _field(20, 7) if isinstance(value, list) else _scalar(value))
            for key, value in attributes.items()
        ]
        self.body += _field(1, _field(1, *inputs) + _field(2, name) + _field(4, kind) + _field(5, *encoded))
        return name

    def constant(self, array):
        name = f"c{len(self.body)}"
        data = array.astype("<f4").tobytes()
        self.body += _field(5, _field(1, *array.shape) + _field(2, 1) + _field(8, name) + _field(9, data))
        return name

    def conv(self, x, channels, kernel=1, stride=1, activate=True):
        weights = self._random.normal(0, 1.5 / (x[1] * kernel**2) ** 0.5, (channels, x[1], kernel, kernel))
        self.weights += weights.size
        layout = {"kernel_shape": [kernel] * 2, "strides": [stride] * 2, "pads": [(kernel - 1) // 2] * 4}
        y = self.node("Conv", [x[0], self.constant(weights)], **layout)
        return self.node("Mul", [y, self.node("Sigmoid", [y])]) if activate else y, channels

    def c3(self, x, channels, depth, shortcut=True):
        half = channels // 2
        y = self.conv(x, half)
        for _ in range(depth):
            branch = self.conv(self.conv(y, half), half, 3)
            y = (self.node("Add", [y[0], branch[0]]), half) if shortcut else branch
        return self.conv(self.join(y, self.conv(x, half)), channels)

    def join(self, *features):
        names, channels = zip(*features, strict=True)
        return self.node("Concat", names, axis=1), sum(channels)

    def doubled(self, x):
        return self.node("Resize", [x[0], "", self.constant(np.array([1, 1, 2, 2]))], mode="nearest"), x[1]


def _scalar(value):
    return _field(3, value) + _field(20, 2) if isinstance(value, int) else _field(4, value) + _field(20, 3)


def _value(name, shape):
    dimensions = _field(1, *(_field(1, size) for size in shape))
    return _field(1, name) + _field(2, _field(1, _field(1, 1) + _field(2, dimensions)))


def _field(number, *values):
    encoded = b""
    for value in values:
        if isinstance(value, int):
            encoded += _varint(number << 3) + _varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            encoded += _varint(number << 3 | 2) + _varint(len(data)) + data
    return encoded


def _varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
