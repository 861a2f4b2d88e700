"""Times a cave made with numpy and OpenCV: 45% fill, then 5 steps of birth 4, death 4, on one thread.

Usage: opencv_cave.py SIDE RUNS. Prints the best time of each kind of work, in seconds, as JSON.
"""

import json
import sys
import time
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]

FILL = 0.45
STEPS = 5


def fill(side: int) -> Cells:
    """1 is wall, and a ring of wall stands for the outside."""
    draws = np.random.default_rng(1).random((side + 2, side + 2), dtype=np.float32)
    return walled((draws < FILL).view(np.uint8))


def coarse_fill(side: int) -> Cells:
    """The quickest fill that numpy offers: a raw byte a cell, so the density moves in steps of 0.4 of a point."""
    words = np.random.SFC64(1).random_raw((side + 2) ** 2 // 8 + 1)
    draws = words.view(np.uint8)[: (side + 2) ** 2].reshape(side + 2, side + 2)
    return walled((draws < round(FILL * 256)).view(np.uint8))


def walled(cells: Cells) -> Cells:
    cells[[0, -1], :] = 1
    cells[:, [0, -1]] = 1
    return cells


def with_opencv(side: int, start: Callable[[int], Cells] = fill) -> Cells:
    """With birth 4 and death 4, a step is the median of each 3x3 block."""
    cells = start(side)
    for _ in range(STEPS):
        cells = walled(np.asarray(cv2.medianBlur(cells, 3), dtype=np.uint8))
    return cells


def with_numpy(side: int) -> Cells:
    cells = fill(side)
    for _ in range(STEPS):
        triples = cells[:, :-2] + cells[:, 1:-1] + cells[:, 2:]
        cells[1:-1, 1:-1] = triples[:-2] + triples[1:-1] + triples[2:] > 4
    return cells


def keeping_largest(side: int) -> Cells:
    floor = with_opencv(side) ^ np.uint8(1)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(floor, connectivity=4)
    largest = 1 + int(np.argmax(stats[1:, cv2.CC_STAT_AREA]))
    return np.asarray(labels != largest).view(np.uint8)


def best_time(work: Callable[[int], Cells], side: int, runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work(side)
        times.append(time.perf_counter() - started)
    return min(times)


def main() -> None:
    side, runs = int(sys.argv[1]), int(sys.argv[2])
    cv2.setNumThreads(1)
    if not np.array_equal(with_opencv(200), with_numpy(200)):
        sys.exit("OpenCV and numpy disagree on the cave")
    works: dict[str, Callable[[int], Cells]] = {
        "opencv": with_opencv,
        "coarse": lambda side: with_opencv(side, coarse_fill),
        "numpy": with_numpy,
        "keep": keeping_largest,
    }
    print(json.dumps({name: best_time(work, side, runs) for name, work in works.items()}))


if __name__ == "__main__":
    main()
