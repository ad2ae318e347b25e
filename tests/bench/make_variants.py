"""Add to a scene of make_scene.py the levels that each use one more feature than its walls.json."""

import json
import random
import sys
from pathlib import Path

from PIL import Image, ImageChops


def main(folder: Path) -> None:
    level = json.loads((folder / "walls.json").read_text())
    width, height = level["size"]
    rng = random.Random(width)

    def scatter(count: int, low: int, high: int) -> list[dict]:
        return [
            {"x": rng.randrange(width), "y": rng.randrange(height), "radius": rng.randint(low, high), "color": "#432"}
            for _ in range(count)
        ]

    art = Image.open(folder / "art.png")
    art.quantize(256, Image.FASTOCTREE).save(folder / "palette.png")
    art.save(folder / "art.jpg", quality=90)
    heights = art.convert("L")
    slopes = [ImageChops.subtract(ImageChops.offset(heights, x, y), heights, 0.5, 128) for x, y in ((1, 0), (0, -1))]
    Image.merge("RGB", (*slopes, Image.new("L", art.size, 255))).save(folder / "normals.png")
    signs = Image.new("RGBA", art.size)
    for light in level["lights"]:
        signs.paste("#ffe080", (int(light["x"]), int(light["y"]), int(light["x"]) + 24, int(light["y"]) + 12))
    signs.save(folder / "signs.png")
    art.putalpha(Image.linear_gradient("L").resize(art.size).point(lambda value: min(255, 128 + value)))
    art.save(folder / "rgba.png")
    glow = Image.radial_gradient("L").point(lambda value: max(0, 255 - value * 3 // 2))
    glow.save(folder / "glow.png")
    tinted = Image.merge("RGB", (glow, glow.point(lambda value: value // 2), glow.rotate(45)))
    tinted.save(folder / "tinted.png")
    tinted.resize((1024, 1024)).save(folder / "large.png")

    rects = [wall["rect"] for wall in level["walls"]]
    changes: dict[str, dict] = {
        "image-lights": {"defaults": {"shape": "glow.png"}},
        "turned-colour-images": {"defaults": {"shape": "tinted.png", "angle": 30}},
        "turned-large-colour-images": {"defaults": {"shape": "large.png", "angle": 30}},
        "cones": {"defaults": {"spread": 200, "angle": 30}},
        "stars": {"defaults": {"shape": "star"}},
        "wall-faces": {"wall_light_depth": 20},
        "round-walls": {"walls": [{"circle": [x + w / 2, y + h / 2, 0.54 * w]} for x, y, w, h in rects]},
        "reveal": {"mode": "reveal"},
        "pixel-size-4": {"pixel_size": 4},
        "palette-art": {"background": "palette.png"},
        "rgba-art": {"background": "rgba.png"},
        "jpeg-art": {"background": "art.jpg"},
        "100000-small-lights": {"lights": scatter(100_000, 8, 30)},
        "8-huge-lights": {"lights": scatter(8, 4000, 8000), "defaults": {"shadows": False}},
        "bounce": {"bounce": 0.5},
        "tubes": {"defaults": {"source": {"line": [[-24, 0], [24, 0]]}}},
        "bent-tubes": {"defaults": {"source": {"line": [[-60, 20], [-20, 0], [20, 0], [60, 20]]}}},
        "pools": {"defaults": {"source": {"rect": [-24, -16, 48, 32]}}},
        "core": {"defaults": {"core": 40}},
        "falloff": {"defaults": {"falloff": 1.7}},
        "shadow-strength": {"defaults": {"shadow_strength": 0.7}},
        "max": {"defaults": {"blend": "max"}},
        "glow": {"defaults": {"glow": 0.15}},
        "bands": {"bands": 6},
        "dithered-bands": {"bands": 6, "dither": True},
        "dither": {"dither": True},
        "normal-map": {"normals": "../normals.png", "defaults": {"height": 40}},
        "unlit-image": {"unlit": "../signs.png"},
    }
    (folder / "variants").mkdir(exist_ok=True)
    for name, change in changes.items():
        text = json.dumps(level | change)
        for image in ("art.png", "art.jpg", "palette.png", "rgba.png", "glow.png", "tinted.png", "large.png"):
            text = text.replace(f'"{image}"', f'"../{image}"')
        (folder / "variants" / f"{name}.json").write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
