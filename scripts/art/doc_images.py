#!/usr/bin/python3
"""Makes the pictures in docs/images from the sample levels, with the real program."""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]

# Each picture's level, and its options for `lightbake preview`.
PICTURES = {
    "mansion-unlit.jpg": ("mansion", "--scale 0.2 --unlit"),
    "mansion-lit.jpg": ("mansion", "--scale 0.2"),
    "mansion-detail.jpg": ("mansion", "--crop 370,1780,1400,1000"),
    "bounce-off.jpg": ("unbounced", ""),
    "bounce-on.jpg": ("bounced", ""),
    "heights.jpg": ("heights", ""),
    "station.png": ("station", ""),
    "station-power-cut.png": ("station", "--state power-cut"),
    "castle.png": ("castle", ""),
    "cave.jpg": ("cave", "--scale 0.7"),
    "crypt.jpg": ("crypt", ""),
    "village.png": ("village", ""),
    "village-day.jpg": ("village", "--all-states --scale 0.3333"),
    "cavern.jpg": ("cavern", ""),
}


def example_in(page: str) -> str:
    return (ROOT / "docs" / page).read_text().split("```jsonc")[1].split("```")[0]


def copy_levels(scratch: Path) -> Path:
    """The samples, and the examples in docs: that of baking.md with and without its bounce."""
    levels = Path(shutil.copytree(ROOT / "levels", scratch / "levels"))
    bounced = example_in("baking.md")
    unbounced = re.sub(r'"bounce": [0-9.]+', '"bounce": 0', bounced)
    for name, text in {"bounced": bounced, "unbounced": unbounced, "heights": example_in("heights.md")}.items():
        (levels / name).mkdir()
        (levels / name / "level.json").write_text(text)
    return levels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lightbake", nargs="?", default=ROOT / "build/bin/lightbake", help="the program to run")
    lightbake = parser.parse_args().lightbake
    folder = ROOT / "docs/images"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        preview = Path(scratch) / "preview.png"
        levels = copy_levels(Path(scratch))
        for name, (level, options) in PICTURES.items():
            subprocess.run([lightbake, "preview", levels / level / "level.json", "-q", "-o", preview,
                            *options.split()], check=True)
            # Previews are written for speed. These stay in the repository, so they are packed again for size.
            with Image.open(preview) as picture:
                picture.convert("RGB").save(folder / name, optimize=True, quality=86, subsampling=0)


if __name__ == "__main__":
    main()
