#!/usr/bin/python3
"""Makes the pictures of docs/looks.md, by adding each of the page's own lines to one small room."""

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from doc_images import ROOT
from pixel_art import save_enlarged
from relief import Relief

Keys = dict[str, object]

SCALE = 2
PILLARS = [(44, 34), (82, 48)]
PILLAR_RADIUS = 5
LAMP: Keys = {"x": 128, "y": 80, "radius": 120, "height": 24, "color": "#ffc488"}
# A blend shows only where lamps overlap.
ROW_OF_LAMPS: list[Keys] = [{**LAMP, "x": x, "y": y, "radius": 90} for x, y in ((84, 104), (128, 80), (172, 56))]
RUNES = ["x.x.x .xxx. ..x.. ..x.. ..x..", "xxx.. x..x. xxx.. x.x.. x..x.", "..x.. .x.x. x...x .x.x. x.x.x"]
ROW = re.compile(r"^\| !\[.*?\]\((.+?)\) \| (?:`(.+?)` )?\|", re.MULTILINE)


def draw_room(folder: Path) -> None:
    room = Relief(8, 5, seed=12)
    room.pave(~room.nothing(), 8, "#c0b8b0")
    for x, y in PILLARS:
        top = room.ellipse(x - 0.5, y - 0.5, PILLAR_RADIUS)
        room.paint(top, "#d8d4dc")
        room.emboss(top, 2, 1, 0.5)
    save_enlarged(room.image, folder / "room.png", SCALE)
    room.save_normals(folder / "room_n.png", SCALE)

    runes = Image.new("RGBA", room.image.size)
    for index, left in enumerate(range(9, 120, 15)):
        for down, row in enumerate(RUNES[index % len(RUNES)].split()):
            for right in (column for column, ink in enumerate(row) if ink == "x"):
                runes.putpixel((left + right, 6 + down), (96, 255, 224, 255))
                runes.putpixel((127 - left - right, 73 - down), (96, 255, 224, 255))
    save_enlarged(runes, folder / "runes.png", SCALE)


def room_with(light: Keys, level: Keys) -> Keys:
    return {"background": "room.png", "ambient": "#282840", "pixel_size": SCALE, "overbright": True,
            "wall_light_depth": 20,
            "walls": [{"circle": [SCALE * x, SCALE * y, SCALE * PILLAR_RADIUS]} for x, y in PILLARS],
            "lights": [{**lamp, **light} for lamp in (ROW_OF_LAMPS if "blend" in light else [LAMP])], **level}


def looks() -> Iterator[tuple[str, Keys]]:
    """The path and the level of each picture on the page."""
    for section in (ROOT / "docs/looks.md").read_text().split("\n## ")[1:]:
        for path, line in ROW.findall(section):
            keys = json.loads("{" + line + "}")
            yield path, room_with(keys, {}) if section.startswith("Keys of a light") else room_with({}, keys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lightbake", nargs="?", default=ROOT / "build/bin/lightbake", help="the program to run")
    lightbake = parser.parse_args().lightbake
    (ROOT / "docs/images/looks").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        level, preview = Path(scratch) / "level.json", Path(scratch) / "preview.png"
        draw_room(Path(scratch))
        for path, keys in looks():
            level.write_text(json.dumps(keys))
            subprocess.run([lightbake, "preview", level, "-o", preview], check=True)
            with Image.open(preview) as picture:
                picture.convert("RGB").save(ROOT / "docs" / path, optimize=True)


if __name__ == "__main__":
    main()
