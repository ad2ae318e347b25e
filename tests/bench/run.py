"""Time every command and the runtime's main calls beside their baselines, and print the results as Markdown."""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from frame_timing import compare_frames
from timed_levels import cave, forest, with_states, with_zones
from timing import Case, compare

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE.parents[1] / "build" / "bin"
LIGHTBAKE = PROGRAMS / "lightbake"
DISPLAY = ["xvfb-run", "-a", "-s", "-screen 0 1920x1200x24 -noreset"]
SCENES: dict[str, list[str]] = {
    "tiny": ["--size", "640", "480", "--lights", "8"],
    "tiles": [],
    "painted": ["--art", "painted"],
    "tenfold": ["--size", "14230", "14705", "--lights", "5000"],
}


@dataclass
class Bench:
    folder: Path
    seed: int
    runs: int

    def scene(self, name: str) -> Path:
        folder = self.folder / f"{name}-{self.seed}"
        if not (folder / "outdoor.json").exists():
            script = [sys.executable, str(HERE / "make_scene.py"), str(folder), "--seed", str(self.seed)]
            subprocess.run(script + SCENES[name], check=True)
        return folder

    def preview(self, name: str, level: Path, *options: str) -> Case:
        picture = self.folder / "out.png"
        return Case(name, [LIGHTBAKE, "preview", level, "-o", picture, *options], picture)

    def vips(self, scene: str = "tiles") -> Case:
        picture = self.folder / "out.png"
        return Case("`vips_recipe`", [PROGRAMS / "vips_recipe", self.scene(scene) / "open.json", picture], picture)

    def show(self, title: str, command: list[object], scene: str = "tiles") -> None:
        print(f"\n## {title}\n\n```", flush=True)
        environment = os.environ | {"LIGHTBAKE_SCENE": str(self.scene(scene))}
        subprocess.run([str(word) for word in command], env=environment, stderr=subprocess.DEVNULL, check=True)
        print("```")


def previews(bench: Bench) -> None:
    for scene in SCENES:
        levels = [bench.scene(scene) / f"{name}.json" for name in ("open", "walls", "lively", "soft", "outdoor")]
        cases = [bench.vips(scene)] + [bench.preview(f"`{level.name}`", level) for level in levels]
        compare(f"Preview: {scene}", cases, min(bench.runs, 3) if scene == "tenfold" else bench.runs)


def sprites(bench: Bench) -> None:
    for scene in ("tiles", "painted"):
        level, picture = bench.scene(scene) / "open.json", bench.folder / "out.png"
        recipe = Case("`sprite_recipe`", [*DISPLAY, PROGRAMS / "sprite_recipe", "preview", level, picture], picture)
        compare(f"Preview against SFML: {scene}", [recipe, bench.preview("`open.json`", level)], 1)


def scene_with_variants(bench: Bench, name: str) -> Path:
    scene = bench.scene(name)
    if not (scene / "variants").exists():
        subprocess.run([sys.executable, HERE / "make_variants.py", scene], check=True)
    return scene


def everything(bench: Bench) -> None:
    for name in ("tiny", "tiles"):
        scene = scene_with_variants(bench, name)
        level = json.loads((scene / "outdoor.json").read_text())
        level |= {"normals": "normals.png", "bounce": 0.5, "sun": level["sun"] | {"softness": 1}}
        level["defaults"] = level.get("defaults", {}) | {"softness": 8, "glow": 0.15}
        path = scene / "everything.json"
        path.write_text(json.dumps(level))
        compare(f"Everything on: {name}", [bench.vips(name), bench.preview(f"`{path.name}`", path)], bench.runs)


def features(bench: Bench) -> None:
    scene = scene_with_variants(bench, "tiles")
    walls = scene / "walls.json"
    options = ["--scale 0.9", "--scale 0.25", "--crop 0,4000,4500,650", "--light-only", "--heatmap", "--overlay"]
    cases = [bench.preview("`walls.json`", walls)]
    cases += [bench.preview(level.stem, level) for level in sorted((scene / "variants").glob("*.json"))]
    cases += [bench.preview(f"`{option}`", walls, *option.split()) for option in options]
    compare("Features", cases, bench.runs)


def with_one_light_moved(level: dict) -> str:
    first = level["lights"][0]
    return json.dumps(level | {"lights": [first | {"x": first["x"] + 2}, *level["lights"][1:]]})


def commands(bench: Bench) -> None:
    for name in ("tiny", "tiles", "tenfold"):
        scene = bench.scene(name)
        walls, moved, starter = scene / "walls.json", scene / "moved.json", scene / "art.lights.json"
        moved.write_text(with_one_light_moved(json.loads(walls.read_text())))
        cases = [
            Case("`/bin/true`", ["/bin/true"]) if name == "tiny" else bench.vips(),
            Case("`validate`", [LIGHTBAKE, "validate", walls]),
            Case("`probe`", [LIGHTBAKE, "probe", walls, 300, 300]),
            Case("`export`", [LIGHTBAKE, "export", walls]),
            Case("`diff`", [LIGHTBAKE, "diff", walls, moved, "--exit-zero"]),
            Case("`init`", [LIGHTBAKE, "init", scene / "art.png"], starter),
        ]
        if name == "tiny":
            cases += [Case(f"`{command}`", [LIGHTBAKE, command]) for command in ("rules", "schema")]
        compare(f"Commands: {name}", cases, 50 if name == "tiny" else bench.runs)


def validation(bench: Bench) -> None:
    many = bench.folder / "many"
    many.mkdir(exist_ok=True)
    tiny = json.loads((bench.scene("tiny") / "walls.json").read_text())
    shutil.copy(bench.scene("tiny") / "art.png", many)
    for index in range(1000):
        (many / f"{index}.lights.json").write_text(json.dumps(tiny))
    compare("Validating a folder", [bench.vips(), Case("1,000 levels", [LIGHTBAKE, "validate", many])], bench.runs)

    rng = random.Random(bench.seed)
    layouts: dict[str, Callable[[int], str]] = {
        "spread out": lambda side: f"{rng.randrange(side)} {rng.randrange(side)} #432\n",
        "on one spot": lambda _: f"500 500 radius={rng.randint(50, 5000)} flicker.amount=0.5 flicker.speed=12\n",
    }
    for layout, line in layouts.items():
        cases = []
        for count in (100_000, 1_000_000):
            path = bench.folder / f"{count}.lights"
            with path.open("w") as lights:
                lights.writelines(line(int(count**0.5 * 100)) for _ in range(count))
            cases.append(Case(f"{count:,} lights", [LIGHTBAKE, "validate", path]))
        compare(f"Validating many lights, {layout}", cases, min(bench.runs, 3))


def zones(bench: Bench) -> None:
    rng = random.Random(bench.seed)
    lap = [[0, 0], [400, 0], [400, 300], [0, 300]]
    wisp = {"x": 0, "y": 0, "radius": 200, "route": {"points": lap, "period": 29.123}}
    wisp |= {"orbit": {"radius": 30, "period": 1.7321}, "cycle": {"colors": ["red", "blue", "green"], "period": 2.3456}}
    places = [(rng.uniform(0, 5000), rng.uniform(0, 5000)) for _ in range(100)]
    patrols = [
        {"x": x, "y": y, "radius": 250, "intensity": 0.5, "route": {"points": lap, "period": rng.randint(80, 200) / 10}}
        for x, y in places
    ]
    levels: dict[str, tuple[list, list]] = {
        "three unrelated periods": ([wisp], [(0, 0)]),
        "100 patrols, a zone each": (patrols, places),
    }
    cases = []
    for index, (name, (lights, corners)) in enumerate(levels.items()):
        promises = [{"rect": [x + 100, y + 100, 128, 96], "max": 0.3} for x, y in corners]
        path = bench.folder / f"zones-{index}.json"
        path.write_text(json.dumps({"lights": lights, "zones": promises, "rules": {"zone-too-bright": "warning"}}))
        cases.append(Case(name, [LIGHTBAKE, "validate", path]))
    compare("Judging zones", cases, bench.runs)


def states(bench: Bench) -> None:
    scene, rng = bench.scene("tiles"), random.Random(bench.seed)
    for name in ("walls", "outdoor", "bounce", "lively"):
        plain = with_zones(json.loads((scene / f"{name}.json").read_text()), rng)
        cases = []
        for kind, level in {"plain": plain, "8 states, 8 keyframes": with_states(plain, rng)}.items():
            path = scene / f"{name}-{kind[0]}.json"
            path.write_text(json.dumps(level))
            cases.append(Case(kind, [LIGHTBAKE, "validate", path]))
        compare(f"Validating `{name}.json` with 20 zones", cases, 1 if name == "lively" else bench.runs)


def bounce(bench: Bench) -> None:
    scene, rng = bench.scene("tiles"), random.Random(bench.seed)
    compare("Bounce", [bench.vips(), bench.preview("`bounce.json`", scene / "bounce.json")], bench.runs)
    field = json.loads((scene / "open.json").read_text())
    families = {
        "trees": {count: forest(field, count, rng) for count in (500, 5000)},
        "points": {count: cave(count, rng) for count in (10_000, 100_000)},
    }
    for things, levels in families.items():
        cases = []
        for count, level in levels.items():
            path = scene / f"{things}-{count}.json"
            path.write_text(json.dumps(level))
            cases.append(bench.preview(f"{count:,} {things}", path))
        compare(f"Bounce among {things}", cases, min(bench.runs, 3))


def bake_cases(scene: Path) -> list[Case]:
    level = json.loads((scene / "walls.json").read_text()) | {"bounce": 0.5}
    path = scene / "baked.json"

    def start_afresh() -> None:
        shutil.rmtree(scene / "baked.lightmap", ignore_errors=True)
        path.write_text(json.dumps(level))

    def move_a_light() -> None:
        path.write_text(with_one_light_moved(level))

    return [
        Case("full bake", [LIGHTBAKE, "bake", path], prepare=start_afresh),
        Case("after moving a light", [LIGHTBAKE, "bake", path], prepare=move_a_light),
        Case("`--check`", [LIGHTBAKE, "bake", path, "--check"]),
    ]


def bakes(bench: Bench) -> None:
    for name in ("tiny", "tiles", "tenfold"):
        compare(f"Bake: {name}", [bench.vips(), *bake_cases(bench.scene(name))], 1 if name == "tenfold" else bench.runs)


def maps(bench: Bench) -> None:
    found = list(Path(os.environ.get("LIGHTBAKE_CORPUS", bench.folder)).glob("tiled-arttag/**/map2.tmx"))
    if not found or not shutil.which("tmxrasterizer"):
        print("\nMaps are left out: they need LIGHTBAKE_CORPUS and tmxrasterizer.")
        return
    level, picture = bench.folder / "map2.lights.json", bench.folder / "out.png"
    fields = {"color": {"from": "color", "format": "rgba"}}
    level.write_text(json.dumps({"map": {"file": os.path.relpath(found[0], bench.folder), "fields": fields}}))
    tiled = ["env", "QT_QPA_PLATFORM=offscreen", "tmxrasterizer", "--no-smoothing", found[0], picture]
    compare("ArtTag's map2.tmx", [Case("`tmxrasterizer`", tiled, picture), bench.preview("lit", level)], 1)


def frames(bench: Bench) -> None:
    for scene in ("tiles", "tenfold"):
        subprocess.run([LIGHTBAKE, "bake", "-q", "--bounce-only", bench.scene(scene) / "bounce.json"], check=True)
    compare_frames(DISPLAY, PROGRAMS, bench.scene("tiles"), min(bench.runs, 5))
    others = "--benchmark_filter=-^(pan|mansion[CF])"
    bench.show("Calls", [*DISPLAY, PROGRAMS / "bench_runtime", others])
    for scene in ("tiny", "tenfold"):
        chosen = "--benchmark_filter=^(calls|pan)" if scene == "tenfold" else "--benchmark_filter=^calls"
        bench.show(f"Frames: {scene}", [*DISPLAY, PROGRAMS / "bench_runtime", chosen], scene)


def editing(bench: Bench) -> None:
    level = bench.scene("tiles") / "walls.json"
    bench.show("From a keystroke", [sys.executable, HERE / "formats" / "keystroke_latency.py", LIGHTBAKE, level])
    display = ["xvfb-run", "-a", "-s", "-screen 0 1280x800x24"]
    bench.show("From a save", [*display, sys.executable, HERE / "viewer" / "save_latency.py", LIGHTBAKE, level])


def stages(bench: Bench) -> None:
    for program in sorted(PROGRAMS.glob("bench_*")):
        if program.name != "bench_runtime":
            bench.show(program.name, [*DISPLAY, program])


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part
    for part in (previews, sprites, features, everything, commands, validation, zones, states, bounce)
    + (bakes, maps, frames, editing, stages)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="default: a new one each time")
    parser.add_argument("--runs", type=int, default=7, help="timings of each case, of which the median counts")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="make the scenes here, and keep them")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")

    print(f"# Benchmarks\n\nSeed {args.seed}, on {os.cpu_count()} cores.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((args.keep or Path(scratch)).resolve(), args.seed, args.runs)
        bench.folder.mkdir(parents=True, exist_ok=True)
        for name in args.parts or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
