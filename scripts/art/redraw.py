#!/usr/bin/python3
"""Redraws the art of every sample in levels/, and the walls that go with it. Needs python3-numpy and python3-pil.

If the mansion's walls or window.png change, bake it again: lightbake bake --bounce-only levels/mansion/level.json
"""

from pathlib import Path

from castle import draw_castle
from cave import draw_cave
from cavern import draw_cavern
from dungeon import draw_crypt
from light_images import draw_light_image, fan, window
from mansion import draw_mansion
from station import draw_station
from village import draw_village

LEVELS = Path(__file__).resolve().parents[2] / "levels"

if __name__ == "__main__":
    draw_mansion(LEVELS / "mansion")
    draw_light_image(LEVELS / "mansion/window.png", 384, window)
    draw_station(LEVELS / "station")
    draw_light_image(LEVELS / "station/fan.png", 96, fan)
    draw_cave(LEVELS / "cave")
    draw_crypt(LEVELS / "crypt")
    draw_castle(LEVELS / "castle")
    draw_village(LEVELS / "village")
    draw_cavern(LEVELS / "cavern")
