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

# Each guide's sample, and the keys that `lightbake init` would add to its steps.
GUIDES: dict[str, tuple[str, list[str]]] = {
    "top-down": ("castle", []),
    "three-quarter": ("village", ['"background": "village.png"']),
    "side-view": ("cavern", ['"background": "cavern.png"']),
}

# Each picture's level, and its options for `lightbake preview`. Several sets of options give a row of previews.
PICTURES = {
    "noon-to-night.jpg": ("village", *(f"--hour {hour} --crop 402,0,600,660 --scale 0.5"
                                       for hour in (12, 16.5, 18.5, 22.5))),
    "top-down.jpg": ("top-down", "--scale 0.75"),
    "three-quarter.jpg": ("three-quarter", *(f"--hour {hour} --crop 24,75,384,320" for hour in (12, 22))),
    "side-view.jpg": ("side-view", "--scale 0.6"),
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


def steps_in(page: str) -> list[str]:
    return re.findall(r"```json\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def copy_levels(scratch: Path) -> Path:
    """The samples, and the examples in docs: that of baking.md with and without its bounce, and each guide's steps."""
    levels = Path(shutil.copytree(ROOT / "levels", scratch / "levels"))
    bounced = example_in("baking.md")
    unbounced = re.sub(r'"bounce": [0-9.]+', '"bounce": 0', bounced)
    for name, text in {"bounced": bounced, "unbounced": unbounced, "heights": example_in("heights.md")}.items():
        (levels / name).mkdir()
        (levels / name / "level.json").write_text(text)
    for name, (sample, keys) in GUIDES.items():
        shutil.copytree(levels / sample, levels / name)
        (levels / name / "level.json").write_text("{" + ",".join(keys + steps_in(f"{name}.md")) + "}")
    return levels


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    gap = 4
    step = pictures[0].width + gap
    row = Image.new("RGB", (step * len(pictures) - gap, pictures[0].height))
    for index, picture in enumerate(pictures):
        row.paste(picture, (index * step, 0))
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lightbake", nargs="?", default=ROOT / "build/bin/lightbake", help="the program to run")
    lightbake = parser.parse_args().lightbake
    folder = ROOT / "docs/images"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        preview = Path(scratch) / "preview.png"
        levels = copy_levels(Path(scratch))
        for name, (level, *option_sets) in PICTURES.items():
            pictures = []
            for options in option_sets:
                subprocess.run([lightbake, "preview", levels / level / "level.json", "-q", "-o", preview,
                                *options.split()], check=True)
                with Image.open(preview) as picture:
                    pictures.append(picture.convert("RGB"))
            # Previews are written for speed. These stay in the repository, so they are packed again for size.
            side_by_side(pictures).save(folder / name, optimize=True, quality=86, subsampling=0)


if __name__ == "__main__":
    main()
