#!/usr/bin/python3
"""Time `lightbake validate` beside `vips_recipe`, and see how it grows with the number of lights.

SCENE is a folder that make_scene.py wrote. Everything else is made in a temporary folder.
"""

import argparse
import json
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

Light = dict[str, object]


def best_time(command: list[object], runs: int) -> tuple[float, float]:
    """The least wall time and the least CPU time, in seconds."""
    walls, cpus = [], []
    for _ in range(runs):
        used, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
        if done.returncode != 0:
            raise SystemExit(done.stdout[:2000] + done.stderr)
        walls.append(time.perf_counter() - start)
        cpus.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used)
    return min(walls), min(cpus)


def small_level(rng: random.Random) -> dict[str, object]:
    lights = [{"x": rng.randrange(800), "y": rng.randrange(600), "preset": "torch"} for _ in range(20)]
    walls = [{"rect": [rng.randrange(760), rng.randrange(560), 40, 40]} for _ in range(10)]
    return {
        "size": [800, 600],
        "presets": {"torch": {"color": "2200K", "radius": 160, "flicker": {"amount": 0.2}}},
        "lights": lights,
        "walls": walls,
        "zones": [{"rect": [380, 280, 40, 40], "min": 0.15}],
    }


def spread(rng: random.Random, count: int) -> Light:
    side = int(count**0.5 * 100)
    return {"x": rng.randrange(side), "y": rng.randrange(side), "color": "#806040", "radius": rng.randint(50, 200)}


def piled(rng: random.Random, count: int) -> Light:
    return {"x": 500, "y": 500, "radius": rng.randint(50, 5000), "flicker": {"amount": 0.5, "speed": 12}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lightbake", type=Path)
    parser.add_argument("vips_recipe", type=Path)
    parser.add_argument("scene", type=Path)
    parser.add_argument("--only", choices=("peer", "spread", "piled"))
    args = parser.parse_args()
    rng = random.Random(1)

    def show(name: str, path: Path, runs: int, unit: float, target: str) -> float:
        wall, cpu = best_time([args.lightbake, "validate", path], runs)
        ratio = f"{wall / unit:6.3f} {target}" if unit else ""
        print(f"{name:26} {wall * 1000:8.1f} ms {cpu * 1000:8.1f} ms CPU  {ratio}", flush=True)
        return wall

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if args.only in (None, "peer"):
            vips, _ = best_time([args.vips_recipe, args.scene / "open.json", folder / "out.png"], 3)
            print(f"{'vips_recipe':26} {vips * 1000:8.1f} ms")
            for index in range(1000):
                (folder / f"{index}.lights.json").write_text(json.dumps(small_level(rng), indent=1))
            show("one small level", folder / "0.lights.json", 30, 0, "")
            show("walls.json", args.scene / "walls.json", 20, vips, "of vips_recipe (target: 0.1)")
            show("1,000 small levels", folder, 5, vips, "of vips_recipe (target: 1)")
        layouts: dict[str, Callable[[random.Random, int], Light]] = {"spread": spread, "piled": piled}
        for layout, light in layouts.items():
            tenth = 0.0
            for count in (100_000, 1_000_000) if args.only in (None, layout) else ():
                many = folder / "many.json"
                many.write_text(json.dumps({"lights": [light(rng, count) for _ in range(count)]}))
                tenth = show(f"{count:,} lights, {layout}", many, 3, tenth, "times as long (target: 12)")


if __name__ == "__main__":
    main()
