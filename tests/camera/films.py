"""Pictures, videos and streams for the camera to watch."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Gave up waiting"
        time.sleep(0.01)
    return result


def plain(level, size=(160, 120)):
    return np.full((size[1], size[0], 3), level, np.uint8)


def write_video(path, frames, rate=10):
    height, width = frames[0].shape[:2]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, (width, height))
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def dimmed(frame, gain, noise=0.0, seed=0):
    grain = np.random.default_rng(seed).standard_normal(frame.shape, np.float32) * noise if noise else 0
    return np.clip(frame * np.float32(gain) + grain, 0, 255).astype(np.uint8)


class Phone(ThreadingHTTPServer):
    """A phone's MJPEG stream, on this machine. Set `frame` to change the picture, or to None to stall it."""

    def __init__(self, frame):
        super().__init__(("127.0.0.1", 0), _Stream)
        self.frame, self.connections, self.closing = frame, 0, threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.connections += 1
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while not self.server.closing.wait(0.02):
                if (frame := self.server.frame) is not None:
                    jpeg = cv2.imencode(".jpg", frame)[1].tobytes()
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                    self.wfile.write(head + jpeg + b"\r\n")

    def log_message(self, *_):
        pass
