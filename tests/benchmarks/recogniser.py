"""The recogniser's processor time for a frame on one thread, beside an untrained YOLOv5n's or another version's.

python -m tests.benchmarks.recogniser [RUNS] [--beside PYTHON]

Uses the photographs of whole tables in ../shared where they are present, and drawn tables otherwise.
"""

import pickle
import subprocess
import time
from functools import partial
from statistics import median

import click
import cv2

from calibration.views import low_view
from dealerassist.camera.recogniser import Recogniser
from dealerassist.camera.recogniser.networks import MODEL
from tests.benchmarks.yolo import untrained_yolov5n
from tests.camera.recogniser.cards import INDEX_SIZE, face, row, table
from tests.conftest import SHARED

BOARD = "As Td 6c 9h Qs"


# Run by the other version's Python: it times each frame that it is sent.
OTHER = """
import cv2, pickle, sys, time
from dealerassist.camera.recogniser import Recogniser
cv2.setNumThreads(1)
read = Recogniser().read
while sys.stdin.buffer.peek():
    frame = pickle.load(sys.stdin.buffer)
    started = time.process_time()
    read(frame)
    print(1000 * (time.process_time() - started), flush=True)
"""


def once(work):
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def median_time(runs, work):
    """After one run to warm up."""
    return median([once(work) for _ in range(runs + 1)][1:])


def side_by_side(python, read, frames, runs):
    """The two versions take turns at each frame, so that they share any change in the machine's speed."""
    with subprocess.Popen([python, "-I", "-c", OTHER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:

        def theirs(frame):
            pickle.dump(frame, other.stdin)
            other.stdin.flush()
            return float(other.stdout.readline())

        turns = [(once(partial(read, frame)), theirs(frame)) for frame in frames[:1] + frames * runs][1:]
    ours, others = map(median, zip(*turns, strict=True))
    print(f"side by side: {ours:.1f} ms against {others:.1f}, which is {ours / others:.3f} of it (target 0.25)")


def whole_tables():
    if paths := sorted((SHARED / "photos/tables").glob("*.jpg")):
        return f"{len(paths)} photographs", [cv2.imread(str(path)) for path in paths]
    board = [(face(name), (620 + 170 * n, 640)) for n, name in enumerate(BOARD.split())]
    hands = [(face(f"{n + 2}d"), (300 + 420 * (n // 2) + 45 * (n % 2), 1050), 9 * n) for n in range(8)]
    return "a drawn table", [table(*board, *hands, size=(1920, 1280))]


@click.command()
@click.argument("runs", default=5)
@click.option("--beside", metavar="PYTHON", help="An environment with another version, to time in turn with this one.")
def main(runs, beside):
    milliseconds = partial(median_time, runs)
    read = Recogniser().read
    source, frames = whole_tables()
    print(f"One thread, {source}")
    if beside:
        side_by_side(beside, read, frames, runs)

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
