#!/usr/bin/python3
"""Makes the pictures of the viewer and the overlay in docs/images:

    xvfb-run -a -s "-screen 0 1280x900x24" scripts/art/viewer_images.py build/bin/lightbake
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from doc_images import ROOT
from PIL import Image, ImageGrab


def save(picture: Image.Image, name: str) -> None:
    picture.convert("RGB").save(ROOT / "docs/images" / name, optimize=True, quality=84, subsampling=0)


def shoot_viewer(lightbake: str) -> None:
    steps = ["search --sync --name lightbake$ windowmove 0 0",
             "mousemove 930 560 click --repeat 2 4",
             "mousemove 262 251 click 1 mousemove 1083 274 click 1 sleep 0.5 mousemove 1160 760"]
    with subprocess.Popen([lightbake, "view", ROOT / "levels/village/level.json", "--hour", "19.5"]) as viewer:
        for step in steps:
            subprocess.run(["xdotool", *step.split()], check=True)
            time.sleep(3)
        save(ImageGrab.grab((0, 0, 1280, 800), xdisplay=""), "viewer.jpg")
        viewer.terminate()


def draw_overlay(lightbake: str) -> None:
    pair = Image.new("RGB", (1450, 540), "white")
    with tempfile.TemporaryDirectory() as scratch:
        preview = Path(scratch) / "preview.png"
        for left, option in [(0, "--overlay"), (730, "--heatmap")]:
            subprocess.run([lightbake, "preview", ROOT / "levels/mansion/level.json", "-q", "-o", preview, option,
                            "--crop", "280,1400,1800,1350", "--scale", "0.4"], check=True)
            with Image.open(preview) as picture:
                pair.paste(picture, (left, 0))
    save(pair, "overlay.jpg")


if __name__ == "__main__":
    shoot_viewer(sys.argv[1])
    draw_overlay(sys.argv[1])
