"""A served screen in Chromium: the time from a tap to its painted frame, and what is sent.

python -m tests.benchmarks.served [TAPS] [WIDTHxHEIGHT]
"""

import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import cycle, islice

import psutil

from tests.web.served import Served, Tablet, chromium, deal
from tests.web.wifi import Wifi

TABLE = "blinds 25 50;" + "".join(f"sit {seat} 1000000;" for seat in range(1, 10)) + "button 1;deal"
# A whole hand: a limp, a raise, a flop that is bet and called, and a turn bet that takes the pot.
HAND = ["Call", "Fold", "Raise", "200", "Fold", "Call", *["Fold"] * 4, "Call", "Check", "Bet", "50", "Call", "Fold"]
HAND += ["Check", "Bet", "50", "Fold", "Deal"]
IDLE_SECONDS = 5

# The clock stops in the browser's first frame after the one that has the answer painted in it.
STOPWATCH = """async () => {
  const { shown } = await import("./picture.js");
  window.times = [];
  addEventListener("pointerup", ({ timeStamp }) => {
    const before = shown.answered;
    const look = () =>
      shown.answered > before ? times.push(performance.now() - timeStamp) : requestAnimationFrame(look);
    look();
  }, true);
}"""


def idle_rate(tablet, wifi):
    tablet.page.wait_for_timeout(IDLE_SECONDS * 1000)
    start = sum(wifi.bytes.values())
    tablet.page.wait_for_timeout(IDLE_SECONDS * 1000)
    return (sum(wifi.bytes.values()) - start) / IDLE_SECONDS


def seconds_to_notice(tablet, wifi):
    start = time.monotonic()
    wifi.cut()
    tablet.page.wait_for_function("() => !cover.hidden")
    return time.monotonic() - start


def kilobytes(tablet, wifi, label):
    """Both ways, with the speech that follows."""
    start = sum(wifi.bytes.values())
    tablet.tap(label)
    tablet.page.wait_for_timeout(600)
    return (sum(wifi.bytes.values()) - start) / 1000


def pages(tablet, wifi):
    """What it costs to open each page of the menu, and then the table in a browser that has never shown it."""
    sent, menu = {"Menu": kilobytes(tablet, wifi, "Menu")}, tablet.names()
    for label in [name for name in menu if name not in ("Back", "Practice hand")]:
        sent[label] = kilobytes(tablet, wifi, label)
        while (names := tablet.names()) != menu:
            tablet.tap("Close" if "Close" in names else "Back")
    tablet.page.reload()
    tablet.settle()
    return sent | {"The table, afresh": kilobytes(tablet, wifi, "Back")}


def report(name, times):
    median, late = statistics.median(times), sorted(times)[len(times) * 95 // 100]
    print(f"{name}: median {median:.0f} ms, 95% {late:.0f} ms, at a load average of {psutil.getloadavg()[0]:.1f}")


def measure(browser, name, taps, size, **link):
    with tempfile.TemporaryDirectory() as data:
        deal(data, TABLE)
        with closing(Served(data)) as served, closing(Wifi(served.port, **link)) as wifi:
            viewport = {"width": size[0] // 2, "height": size[1] // 2}
            device = {"viewport": viewport, "device_scale_factor": 2, "has_touch": True}
            tablet = Tablet(browser, wifi.to(served.address) if link else served.address, device)
            tablet.tap("Repeat")
            tablet.page.wait_for_timeout(3000)
            assert tablet.page.evaluate("[picture.width, picture.height]") == size
            tablet.page.evaluate(STOPWATCH)
            process = psutil.Process(served.process.pid)
            before = sum(process.cpu_times()[:2])
            sent = [kilobytes(tablet, wifi, label) for label in islice(cycle(HAND), taps)]
            report(name, tablet.page.evaluate("times"))
            cpu = sum(process.cpu_times()[:2]) - before
            print(f"  server: {cpu / taps * 1000:.0f} ms of CPU a tap, {process.memory_info().rss >> 20} MB")
            if link:
                print(f"  sent for a tap in a hand: median {statistics.median(sent):.0f} KB, most {max(sent):.0f} KB")
                largest = Counter(pages(tablet, wifi)).most_common(3)
                print("  sent for a new page, at most:", "; ".join(f"{name} {sent:.0f} KB" for name, sent in largest))
                print(f"  sent while idle: {idle_rate(tablet, wifi):.0f} bytes a second")
                tablet.tap("Menu", "New evening", "Start", "Start anew", "Deal")
                print(f"  sent while idle, with the clock running: {idle_rate(tablet, wifi):.0f} bytes a second")
                print(f"  a dead link is noticed after {seconds_to_notice(tablet, wifi):.1f} s")
            tablet.close()


def main(taps="63", size="2360x1640"):
    shape = [*map(int, size.split("x"))]
    with chromium() as browser:
        measure(browser, "loopback", int(taps), shape)
        measure(browser, "30 ms, 10 Mbit/s", int(taps), shape, delay=0.03, bits_a_second=10e6)


if __name__ == "__main__":
    main(*sys.argv[1:])
