"""Writes walls as a JSON file for a level to include: one wall a line, under headings."""

import json
from pathlib import Path

from pen import Box, Point, Shape

Wall = dict[str, object]


def rect_wall(box: Box, color: str) -> Wall:
    left, top, right, bottom = (round(side) for side in box)
    return {"rect": [left, top, right - left, bottom - top], "color": color}


def circle_wall(centre: Point, radius: float, color: str) -> Wall:
    return {"circle": [round(centre[0]), round(centre[1]), radius], "color": color}


def polygon_wall(shape: Shape, color: str) -> Wall:
    return {"polygon": [[round(x), round(y)] for x, y in shape], "color": color}


def write_walls(path: Path, sections: dict[str, list[Wall]]) -> None:
    body = "\n".join(f"    // {heading.capitalize()}\n" + "".join(f"    {{ {json.dumps(wall)[1:-1]} }},\n"
                                                                  for wall in walls)
                     for heading, walls in sections.items())
    path.write_text("// Written with the art by scripts/art/redraw.py, which replaces any change made here.\n"
                    f'{{\n  "walls": [\n{body}  ],\n}}\n', encoding="utf-8")
