"""The cave: a winding cavern with a camp, a pool, crystals and a hoard, to be explored under fog."""

import math
from pathlib import Path
from random import Random

from floors import gravel, scatter
from furniture import BRASS, WALNUT, cask, crate
from pen import Pen, Point, Shape, bounds, oval, polar, rect, star, tone
from wall_file import polygon_wall, write_walls

WIDTH, HEIGHT = 1280, 800
ROCK = "#8a7c78"
NORTH_FACE = [(0, 330), (70, 300), (110, 170), (260, 110), (400, 170), (450, 300), (540, 290), (580, 130), (740, 60),
              (900, 110), (950, 230), (1020, 130), (1170, 100), (1230, 220), (1200, 380), (1280, 470)]
SOUTH_FACE = [(1280, 590), (1180, 600), (1110, 710), (930, 730), (820, 640), (720, 720), (540, 730), (450, 620),
              (430, 470), (350, 480), (290, 600), (140, 590), (80, 460), (0, 450)]
ISLANDS = [(700, 400, 70), (1010, 420, 62), (860, 500, 28), (590, 510, 22), (830, 290, 24)]


def roughen(points: Shape, rng: Random) -> list[Point]:
    rough = [points[0]]
    for start, end in zip(points, points[1:]):
        rough += [polar((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, math.dist(start, end) / 9,
                        rng.uniform(0, 360)), end]
    return rough


def rock_masses(rng: Random) -> list[Shape]:
    return [
        [*roughen(NORTH_FACE, rng), (WIDTH, 0), (0, 0)],
        [*roughen(SOUTH_FACE, rng), (0, HEIGHT), (WIDTH, HEIGHT)],
        *([polar(x, y, radius * rng.uniform(0.8, 1.15), angle) for angle in range(0, 360, 40)]
          for x, y, radius in ISLANDS),
    ]


def draw_rock(pen: Pen, shape: Shape, rng: Random) -> None:
    pen.shadow(shape, 14)
    with pen.clipped(shape) as rock:
        rock.fill(shape, tone(ROCK, 0.6))
        for x, y in scatter(bounds(shape), 420, rng):
            slab = [polar(x, y, rng.uniform(14, 28), angle + x) for angle in range(0, 360, 60)]
            rock.raised(slab, tone(ROCK, rng.choice((0.8, 0.9, 1, 1.1))), 5)
    pen.outline(shape, tone(ROCK, 0.4), 3)


def draw_crystals(pen: Pen, color: str, rng: Random) -> None:
    for angle in range(0, 360, 50):
        shard = pen.at(0, 0, angle + rng.uniform(-15, 15), rng.uniform(0.6, 1.2))
        shard.raised([(0, 0), (10, -8), (32, -7), (44, 0), (32, 7), (10, 8)], color, 4)
        shard.fill([(2, 0), (10, -7), (32, -6), (42, 0)], tone(color, 1.3))


def draw_camp(pen: Pen, rng: Random) -> None:
    for angle in range(0, 360, 36):
        pen.raised(oval(*polar(0, 0, 28, angle), 8), "#b8b4a8", 3)
    for size, color in ((23, "#e8501e"), (16, "#ffa030"), (8, "#fff0a0")):
        pen.fill(star(0, 0, size, size * 0.55, 7, rng.randrange(50)), color)
    tent = pen.at(-20, -125, 12)
    tent.raised(rect(0, 0, 100, 84), "#d8884c", 12)
    tent.flat(rect(-25, 0, 50, 84), "#f0b070")
    pen.at(-85, 40, 70).raised(rect(0, 0, 76, 20, 8), WALNUT)
    crate(pen.at(10, 150, 15, 0.7))
    cask(pen.at(-40, 160), 18, "#a87848")


def draw_cave(folder: Path) -> None:
    rng = Random(17000)
    pen = Pen.blank(WIDTH, HEIGHT, ROCK)
    whole = (0, 0, WIDTH, HEIGHT)
    gravel(pen, whole, "#c8ac84", rng)
    for x, y in scatter(whole, 5000, rng):
        pen.raised(star(x, y, size := rng.uniform(3, 8), size * 0.8, 3, x), tone(ROCK, 1.3), 2)
    for scale, color in ((1.1, "#a08c68"), (1, "#78c8d0"), (0.8, "#58acc4"), (0.5, "#4890b8")):
        pen.at(640, 650, 0, scale).fill([(x + 14 * math.sin(y / 22), y + 12 * math.sin(x / 35))
                                         for x, y in oval(0, 0, 170, 90)], color)
    masses = rock_masses(rng)
    for shape in masses:
        draw_rock(pen, shape, rng)
    draw_camp(pen.at(240, 340), rng)
    for x, y, color in ((740, 130, "#b080e8"), (660, 170, "#b080e8"), (850, 160, "#68c8e8"), (1040, 660, "#68e0a8")):
        draw_crystals(pen.at(x, y), color, rng)
    for _ in range(130):
        pen.flat(oval(rng.gauss(1120, 24), rng.gauss(215, 20), 4), tone(BRASS, rng.choice((1, 1.15))))
    pen.at(1125, 185, 15).raised(rect(0, 0, 56, 34, 5), WALNUT)
    pen.at(1125, 185, 15).outline(rect(0, 0, 34, 34), BRASS, 4)
    pen.raised(oval(520, 385, 11, 18), "#3c68b0")
    pen.raised(oval(522, 385, 9), BRASS, 3)
    pen.save(folder / "cave.png")
    write_walls(folder / "walls.json", {"rock": [polygon_wall(shape, ROCK) for shape in masses]})
