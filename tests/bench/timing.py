"""Time whole processes against each other."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence


@dataclass
class Case:
    name: str
    command: Sequence[object]
    output: Path | None = None  # A file whose size is reported.
    prepare: Callable[[], object] | None = None  # Runs before each timing, and is not timed.


@dataclass
class Timing:
    seconds: float
    mebibytes: float
    size: int


def run_once(case: Case) -> Timing:
    if case.prepare:
        case.prepare()
    if case.output:
        case.output.unlink(missing_ok=True)
    words = [str(word) for word in case.command]
    start = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise SystemExit(f"status {process.returncode} from: {' '.join(words)}")
    return Timing(seconds, usage.ru_maxrss / 1024, case.output.stat().st_size if case.output else 0)


def compare(title: str, cases: Sequence[Case], runs: int) -> None:
    """Print a table of median times against the first case. Cases take turns, so that drift touches all alike."""
    rounds = [[run_once(case) for case in cases] for _ in range(runs)]
    print(f"\n## {title}\n\n| | ms | against the first | peak MiB | file MB |\n| --- | --- | --- | --- | --- |")
    medians = [statistics.median(timing.seconds for timing in timings) for timings in zip(*rounds)]
    for case, median, timings in zip(cases, medians, zip(*rounds)):
        ratio = f"{medians[0] / median:.2f}× faster" if median < medians[0] else f"{median / medians[0]:.2f}× as long"
        memory = max(timing.mebibytes for timing in timings)
        size = f"{timings[0].size / 1e6:.1f}" if case.output else ""
        print(f"| {case.name} | {median * 1000:.1f} | {ratio} | {memory:.0f} | {size} |", flush=True)
