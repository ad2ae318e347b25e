#!/usr/bin/python3
"""Times how long a save takes to show, in the viewer and in --watch, beside a fresh preview.

    xvfb-run -a -s "-screen 0 1280x800x24" tests/bench/viewer/save_latency.py build/bin/lightbake SCENE/walls.json

It works on a copy of the level and its background.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

from PIL import ImageGrab

ROUNDS = 8


def report(name: str, run: Callable[[int], float]) -> None:
    times = []
    for turn in range(ROUNDS):
        time.sleep(0.2)  # For what the last round left running.
        times.append(1000 * run(turn))
    print(f"{name}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def measure(program: Path, source: Path, folder: Path) -> None:
    level = json.loads(source.read_text())
    shutil.copy(source.parent / level["background"], folder)
    path = folder / "level.json"

    def save(turn: int) -> float:
        """A change of ambient repaints all of the light. Gives the time of the save."""
        (folder / "draft").write_text(json.dumps({**level, "ambient": "#404040" if turn % 2 else "#202020"}))
        (folder / "draft").replace(path)
        return time.perf_counter()

    def fresh(turn: int) -> float:
        start = save(turn)
        subprocess.run([program, "preview", path, "-q"], check=True)
        return time.perf_counter() - start

    report("fresh preview", fresh)

    with subprocess.Popen([program, "preview", path, "--watch"], stderr=subprocess.PIPE, text=True) as watch:

        def rewrite(turn: int) -> float:
            start = save(turn)
            next(line for line in watch.stderr or [] if line.startswith("wrote"))
            return time.perf_counter() - start

        next(line for line in watch.stderr or [] if line.startswith("watching"))
        report("--watch", rewrite)
        watch.terminate()

    def middle() -> bytes:
        return ImageGrab.grab((500, 300, 600, 400), xdisplay="").tobytes()

    def show(turn: int) -> float:
        before = middle()
        start = save(turn)
        while middle() == before:
            time.sleep(0.004)
        return time.perf_counter() - start

    with subprocess.Popen([program, "view", path]) as viewer:
        time.sleep(1.5)
        report("viewer, with a screenshot", show)
        viewer.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
