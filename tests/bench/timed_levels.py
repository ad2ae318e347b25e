"""Levels for the benchmarks of states and of bounce."""

import math
import random


def with_zones(level: dict, rng: random.Random) -> dict:
    """Puts half of the lights in eight groups, and a zone that holds at all times under 20 of the others."""
    lights = [
        light | ({"group": f"g{index // 2 % 8}"} if index % 2 else {}) for index, light in enumerate(level["lights"])
    ]
    zones = [{"circle": [light["x"], light["y"], 20], "min": 0.3} for light in rng.sample(lights[::2], 20)]
    return level | {"lights": lights, "zones": zones, "rules": {"zone-too-dark": "warning"}}


def with_states(level: dict, rng: random.Random) -> dict:
    """Adds 8 states and 8 keyframes, each of which changes the ambient and some groups, and turns any sun."""

    def change() -> dict:
        groups = {f"g{index}": rng.choice([False, 0.5, 1.5]) for index in rng.sample(range(8), 3)}
        return {"ambient": [rng.uniform(0.05, 0.3) for _ in range(3)], "groups": groups}

    day = [change() | {"hour": hour} for hour in range(0, 24, 3)]
    if "sun" in level:
        day = [keyframe | {"sun": {"angle": 15 * keyframe["hour"]}} for keyframe in day]
    return level | {"day": day, "states": {f"s{index}": change() for index in range(8)}}


def forest(level: dict, trees: int, rng: random.Random) -> dict:
    width, height = level["size"]
    walls = [{"circle": [rng.uniform(0, width), rng.uniform(0, height), rng.uniform(8, 16)]} for _ in range(trees)]
    return level | {"bounce": 0.5, "walls": walls}


def cave(points: int, rng: random.Random) -> dict:
    """One lamp inside a rough ring."""
    angles = [2 * math.pi * index / points for index in range(points)]
    radii = [220 + 20 * math.sin(9 * angle) + rng.uniform(-1, 1) * 1400 / points for angle in angles]
    ring = [[256 + radius * math.cos(angle), 256 + radius * math.sin(angle)] for angle, radius in zip(angles, radii)]
    lamp = {"x": 256, "y": 256, "radius": 400}
    return {"size": [512, 512], "bounce": 0.5, "lights": [lamp], "walls": [{"line": ring + ring[:1]}]}
