"""Lamps, candles and lanterns, drawn under the lights of a level file so that no light comes from nowhere."""

import re
from pathlib import Path

from furniture import BRASS, IRON, LINEN
from pen import Pen, oval, polar, rect, star

FLAME = "#fffbe0"


def candle(pen: Pen) -> None:
    pen.raised(oval(0, 0, 8), BRASS, 3)
    pen.fill(oval(0, 0, 4.5), FLAME)


def sconce(pen: Pen) -> None:
    pen.raised(star(0, 0, 15, 10, 8), BRASS, 4)
    pen.flat(oval(0, 0, 9), FLAME)


def lamp(pen: Pen) -> None:
    pen.raised(oval(0, 0, 19), "#ffe9b8")
    for angle in range(0, 360, 24):
        pen.line([polar(0, 0, 8, angle), polar(0, 0, 18, angle)], "#e6c98a")
    pen.flat(oval(0, 0, 8), "#ffffff")


def lantern(pen: Pen) -> None:
    pen.raised(rect(0, 0, 28, 28, 3), IRON, 9)
    pen.fill(rect(0, 0, 21, 21), FLAME)
    pen.fill(star(0, 0, 17, 2.5, 4, 45), IRON)


def chandelier(pen: Pen) -> None:
    for radius, arms in ((58, 12), (30, 6)):
        pen.outline(oval(0, 0, radius), "#8a6428", 6)
        pen.outline(oval(0, 0, radius), BRASS, 3)
        for angle in range(0, 360, 360 // arms):
            pen.line([(0, 0), polar(0, 0, radius, angle)], "#8a6428", 2)
            pen.fill(star(*polar(0, 0, radius + 9, angle + 180 / arms), 6, 2.5, 4), LINEN)
            candle(pen.at(*polar(0, 0, radius, angle)))
    sconce(pen)


BY_PRESET = {"candle": candle, "sconce": sconce, "torch": sconce, "lamp": lamp, "lantern": lantern,
             "chandelier": chandelier}


def draw_fixtures(pen: Pen, level: Path) -> None:
    for x, y, preset in re.findall(r'"x": +(\d+), "y": +(\d+), "preset": "(\w+)"', level.read_text(encoding="utf-8")):
        if preset in BY_PRESET:
            BY_PRESET[preset](pen.at(int(x), int(y)))
