"""The recogniser's time for a frame on one thread, beside an untrained YOLOv5n's.

Uses the photographs of whole tables in ../shared where they are present, and drawn tables otherwise.
"""

import time
from functools import partial
from statistics import median

import cv2

from calibration.scoring import low_view
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.recogniser.network import MODEL
from tests.benchmarks.yolo import untrained_yolov5n
from tests.camera.recogniser.cards import INDEX_SIZE, face, row, table
from tests.conftest import SHARED

BOARD = "As Td 6c 9h Qs"


def milliseconds(work):
    """The median of five runs after one to warm up."""
    times = []
    for _ in range(6):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times[1:]) * 1000


def whole_tables():
    if paths := sorted((SHARED / "photos/tables").glob("*.jpg")):
        return f"{len(paths)} photographs", [cv2.imread(str(path)) for path in paths]
    board = [(face(name), (620 + 170 * n, 640)) for n, name in enumerate(BOARD.split())]
    hands = [(face(f"{n + 2}d"), (300 + 420 * (n // 2) + 45 * (n % 2), 1050), 9 * n) for n in range(8)]
    return "a drawn table", [table(*board, *hands, size=(1920, 1280))]


def main():
    cv2.setNumThreads(1)
    read = Recogniser().read
    source, frames = whole_tables()
    print(f"OpenCV {cv2.__version__}, one thread, {source}")

    whole = [milliseconds(partial(read, frame)) for frame in frames]
    print(f"whole 1920 px table, no calibration: median {median(whole):.1f} ms, worst {max(whole):.1f} (target 60)")
    low = [milliseconds(partial(read, low_view(frame, 0)[0])) for frame in frames]
    print(f"the same from a low, dim view: median {median(low):.1f} ms, worst {max(low):.1f}")
    board = milliseconds(partial(read, row(BOARD), index_size=INDEX_SIZE))
    print(f"calibrated area of five cards, 900x400 px: {board:.1f} ms (target 25)")

    yolo, heads, weights = untrained_yolov5n(832, 1216)

    def run_yolo():
        yolo.setInput(cv2.dnn.blobFromImage(frames[0], 1 / 255, (1216, 832)))
        yolo.forward(heads)

    baseline = milliseconds(run_yolo)
    print(f"baseline, untrained YOLOv5n ({weights / 1e6:.1f} M weights) at 1216x832, network alone: {baseline:.0f} ms")
    print(f"the recogniser is {baseline / median(whole):.1f} times as fast")
    print(f"model: {sum(file.stat().st_size for file in MODEL.iterdir()) / 1e6:.2f} MB (target 5)")


if __name__ == "__main__":
    main()
