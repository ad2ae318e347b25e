"""Time the runtime's frames in turn with the sprite recipe, since a software driver's times drift from run to run."""

import json
import os
import statistics
import subprocess
from pathlib import Path

COUNTERS = ("own_ms", "uploads", "allocations", "worst/median", "first/ordinary", "zoom_step/ordinary")


def output_of(command: list[str], scene: Path) -> str:
    environment = os.environ | {"LIGHTBAKE_SCENE": str(scene)}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout


def compare_frames(display: list[str], programs: Path, scene: Path, rounds: int) -> None:
    recipe = [*display, str(programs / "sprite_recipe"), "frames", str(scene / "open.json")]
    options = ["--benchmark_filter=^(pan|mansion[CF])", "--benchmark_format=json"]
    ours = [*display, str(programs / "bench_runtime"), *options]
    recipe_times = []
    results: dict[str, list[dict]] = {}
    for _ in range(rounds):
        recipe_times.append(float(output_of(recipe, scene).split()[0]))
        for result in json.loads(output_of(ours, scene))["benchmarks"]:
            results.setdefault(result["name"].split("/iterations")[0], []).append(result)

    baseline = statistics.median(recipe_times)
    print(f"\n## Frames\n\nMedians of {rounds}. `sprite_recipe` takes {baseline:.1f} ms.\n")
    print(f"| | ms | faster by | {' | '.join(COUNTERS)} |\n|{' --- |' * (3 + len(COUNTERS))}")
    for name, runs in results.items():
        time = statistics.median(run["real_time"] for run in runs)
        counts = [f"{statistics.median(run[key] for run in runs):.2f}" if key in runs[0] else "" for key in COUNTERS]
        print(f"| {name} | {time:.1f} | {baseline / time:.2f}× | {' | '.join(counts)} |", flush=True)
