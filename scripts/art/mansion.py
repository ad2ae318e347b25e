"""Puts the mansion together: its picture and its walls."""

from pathlib import Path
from random import Random

import furniture
import grounds
import plan
from fixtures import draw_fixtures
from floors import lay, spaced
from pen import SHADOW, Box, Pen, corners, grow, rect, tone
from rooms import DECOR
from wall_file import Wall, circle_wall, polygon_wall, rect_wall, write_walls

MASONRY, ROCK, DOOR = "#5c5664", "#a8a8a4", "#84502f"


def draw_rooms(pen: Pen, rng: Random) -> None:
    for room, _ in plan.ROOMS.values():
        pen.shadow(corners(grow(room, plan.FACADE)), 30)
    for name, (room, _) in plan.ROOMS.items():
        pattern, color, furnish = DECOR[name]
        lay(pen, corners(room), pattern, color, rng)
        for reach in (4, 10, 18):
            for strip in plan.without(room, [grow(room, -plan.LINING - reach)]):
                pen.fill(corners(strip), SHADOW)
        furnish(pen, rng)


def draw_walls(pen: Pen) -> None:
    for doorway in plan.DOORWAYS:
        pen.flat(corners(doorway.box(plan.FACADE)), plan.STONE)
    for window in plan.WINDOWS:
        pen.flat(corners(window.box(plan.FACADE)), furniture.MARBLE)
        pen.flat(corners(window.box(5)), "#9fd4e4")
    for bar in plan.WINDOW_BARS:
        pen.fill(corners(bar), MASONRY)
    # Bands from the skirting board up to the wall's dark core suggest its height.
    for thickness, shade in ((plan.FACADE, 0.8), (21, 1.05), (14, 0.85)):
        for box in plan.facade(thickness):
            pen.fill(corners(box), tone(plan.STONE, shade))
    for room, paper in plan.ROOMS.values():
        for thickness, color in ((plan.LINING, tone(paper, 0.6)), (18, paper), (10, furniture.LINEN), (8, MASONRY)):
            for box in plan.lining(room, thickness):
                pen.fill(corners(box), color)
    for box in plan.facade(10):
        pen.fill(corners(box), MASONRY)


def draw_block(pen: Pen, kind: str, box: Box, color: str, rng: Random) -> None:
    width, depth = box[2] - box[0], box[3] - box[1]
    middle = pen.at(box[0] + width / 2, box[1] + depth / 2)
    if kind == "hedges":
        grounds.hedge(pen, box, color, rng)
    elif kind == "book stacks":
        for facing in (180, 0):
            furniture.bookcase(middle.at(0, 0, facing).at(0, depth / 4), width, rng, depth / 2)
    elif kind == "wine racks":
        for facing in (180, 0):
            furniture.wine_rack(middle.at(0, 0, facing).at(0, depth / 4), width, depth / 2, rng)
    elif kind == "garden walls":
        pen.raised(corners(box), color, 14)
        for x in spaced(width, 60):
            middle.line([(x, -depth / 2), (x, depth / 2)], tone(color, 0.7), 1.5)
    else:
        pen.raised(corners(box), color, 10)
        middle.fill(rect(0, 0, width - 20, depth - 20), MASONRY)


def draw_solids(pen: Pen, rng: Random) -> None:
    for kind, (color, boxes) in plan.BLOCKS.items():
        for box in boxes:
            draw_block(pen, kind, box, color, rng)
    for shape in plan.BOULDERS:
        pen.raised(shape, ROCK, 12)
        pen.fill(shape[::2], tone(ROCK, 1.15))
    for kind, (color, radius, centres) in plan.ROUNDS.items():
        for centre in centres:
            if kind == "tree trunks":
                grounds.bush(pen.at(*centre), rng.uniform(150, 200), rng.choice(grounds.LEAVES), rng)
            elif kind == "clipped yews":
                grounds.bush(pen.at(*centre), radius, color, rng)
            else:
                draw = {"statues": furniture.statue, "casks": furniture.cask}.get(kind, furniture.pillar)
                draw(pen.at(*centre), radius, color)


def walls() -> dict[str, list[Wall]]:
    def door(name: str, opening: plan.Opening) -> Wall:
        return {"id": f"door-{name}", **rect_wall(opening.box(6), DOOR)}

    return {
        "doors that are shut": [door(*each) for each in plan.SHUT_DOORS.items()],
        "doors that stand open": [{**door(*each), "enabled": False} for each in plan.OPEN_DOORS.items()],
        "facade": [rect_wall(box, plan.STONE) for box in plan.facade()],
        **{name: [rect_wall(box, paper) for box in plan.lining(room)] for name, (room, paper) in plan.ROOMS.items()},
        "window bars": [rect_wall(box, MASONRY) for box in plan.WINDOW_BARS],
        **{kind: [rect_wall(box, color) for box in boxes] for kind, (color, boxes) in plan.BLOCKS.items()},
        **{kind: [circle_wall(centre, radius, color) for centre in centres]
           for kind, (color, radius, centres) in plan.ROUNDS.items()},
        "boulders": [polygon_wall(shape, ROCK) for shape in plan.BOULDERS],
    }


def draw_mansion(folder: Path) -> None:
    rng = Random(1924)
    pen = Pen.blank(*plan.SIZE, grounds.GRASS)
    grounds.draw_ground(pen, rng)
    draw_rooms(pen, rng)
    draw_walls(pen)
    draw_solids(pen, rng)
    draw_fixtures(pen, folder / "level.json")
    pen.save(folder / "mansion.png")
    write_walls(folder / "walls.json", walls())
