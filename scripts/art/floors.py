"""Floor coverings. Each pattern fills a box and runs over its edges: `lay` trims it to a shape."""

import math
from collections.abc import Callable, Iterator
from random import Random

from pen import Box, Pen, Point, Shape, bounds, corners, oval, polar, rect, star, tone

Pattern = Callable[[Pen, Box, str, Random], None]


def lay(pen: Pen, shape: Shape, pattern: Pattern, color: str, rng: Random) -> None:
    with pen.clipped(shape) as inner:
        pattern(inner, bounds(shape), color, rng)


def scatter(box: Box, area_each: float, rng: Random) -> Iterator[Point]:
    for _ in range(int((box[2] - box[0]) * (box[3] - box[1]) / area_each)):
        yield rng.uniform(box[0], box[2]), rng.uniform(box[1], box[3])


def grid(pen: Pen, box: Box, step: float, degrees: float = 0) -> tuple[Pen, list[tuple[int, int]]]:
    """A pen at the middle of the box, and enough cells to cover the box at any angle."""
    reach = int(math.dist(box[:2], box[2:]) / step / 2) + 4
    cells = [(column, row) for column in range(-reach, reach) for row in range(-reach, reach)]
    return pen.at((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, degrees), cells


def piece(pen: Pen, shape: Shape, color: str, rng: Random) -> None:
    pen.fill(shape, tone(color, rng.choice((0.92, 0.96, 1, 1, 1.05))))
    pen.outline(shape, tone(color, 0.76))


def planks(pen: Pen, box: Box, color: str, rng: Random) -> None:
    for y in range(int(box[1]), int(box[3]), 20):
        x = box[0] - rng.randrange(120)
        while x < box[2]:
            length = rng.randrange(110, 220)
            piece(pen, corners((x, y, x + length, y + 20)), color, rng)
            grain_x, grain_y = x + rng.randrange(10, 50), y + rng.randrange(5, 16)
            pen.line([(grain_x, grain_y), (grain_x + length / 2, grain_y)], tone(color, 0.88))
            x += length


def herringbone(pen: Pen, box: Box, color: str, rng: Random) -> None:
    pen, cells = grid(pen, box, 16, 45)
    for column, row in cells:
        x, y = column * 16, row * 16
        if (column - row) % 8 == 0:
            piece(pen, corners((x, y, x + 64, y + 16)), color, rng)
        elif (column - row) % 8 == 7:
            piece(pen, corners((x, y, x + 16, y + 64)), tone(color, 0.92), rng)


def parquet(pen: Pen, box: Box, color: str, rng: Random) -> None:
    pen, cells = grid(pen, box, 72, 45)
    for column, row in cells:
        turned = (column + row) % 2
        for slat in (-27, -9, 9, 27):
            piece(pen.at(column * 72, row * 72, 90 * turned), rect(0, slat, 72, 18), tone(color, 1 - turned / 12), rng)


def marble(pen: Pen, box: Box, color: str, rng: Random) -> None:
    pen, cells = grid(pen, box, 72, 45)
    for column, row in cells:
        slab, stone = pen.at(column * 72, row * 72, 90 * rng.randrange(4)), "#8b9299" if (column + row) % 2 else color
        piece(slab, rect(0, 0, 72, 72), stone, rng)
        drift = rng.uniform(-20, 20)
        slab.line([(x, drift + x / 4 + rng.uniform(-5, 5)) for x in range(-34, 35, 11)], tone(stone, 0.9))


def tiles(pen: Pen, box: Box, color: str, rng: Random) -> None:
    pen, cells = grid(pen, box, 44)
    for column, row in cells:
        piece(pen, rect(column * 44, row * 44, 44, 44), color, rng)
        pen.fill(star(column * 44 - 22, row * 44 - 22, 8, 5.6, 4), "#566a80")


def flagstones(pen: Pen, box: Box, color: str, rng: Random) -> None:
    pen.fill(corners(box), tone(color, 0.66))
    for y in range(int(box[1]), int(box[3]), 46):
        x = box[0] - rng.randrange(50)
        while x < box[2]:
            length = rng.randrange(44, 92)
            piece(pen, rect(x + length / 2, y + 23, length - 2, 44, 5), color, rng)
            x += length
    for pit in scatter(box, 2500, rng):
        pen.fill(oval(*pit, rng.uniform(1, 3), 1), tone(color, 0.8))


def gravel(pen: Pen, box: Box, color: str, rng: Random) -> None:
    pen.fill(corners(box), color)
    for x, y in scatter(box, 190, rng):
        pen.fill(star(x, y, 2.4, 1.8, 3, x), tone(color, rng.choice((0.82, 0.9, 1.1))))


def rug(pen: Pen, width: float, height: float, field: str, border: str) -> None:
    thread = "#e6c98a"
    for y in spaced(height - 4, 5):
        pen.line([(-width / 2 - 8, y), (width / 2 + 8, y)], "#eee2c4", 2)
    pen.raised(rect(0, 0, width, height), border, 2)
    pen.outline(rect(0, 0, width - 10, height - 10), thread, 2)
    for side in (-1, 1):
        for x in spaced(width - 34, 22):
            pen.fill(star(x, side * (height / 2 - 17), 7, 3, 4), thread)
        for y in spaced(height - 34, 22):
            pen.fill(star(side * (width / 2 - 17), y, 7, 3, 4), thread)
    inside = rect(0, 0, width - 58, height - 58)
    with pen.clipped(inside) as inner:
        inner.fill(inside, field)
        for x in spaced(width, 30):
            for y in spaced(height, 30):
                inner.outline(star(x, y, 11, 6, 4), tone(field, 1.22), 1.5)
        size = min(min(width, height) / 2 - 38, 92)
        for x in spaced(width - 2 * height, 1.6 * height) if width > 3 * height else [0]:
            for share, color in ((1, thread), (0.93, border), (0.62, thread), (0.55, field), (0.25, thread)):
                inner.fill(star(x, 0, size * share, size * share * 0.76, 8), color)
    pen.outline(inside, thread, 2)


def compass(pen: Pen, radius: float, light: str, dark: str) -> None:
    """A round inlay."""
    for share, color in ((1, dark), (0.96, "#d9b25e"), (0.93, light), (0.8, dark), (0.78, tone(light, 0.92))):
        pen.flat(oval(0, 0, radius * share), color)
    for angle in range(0, 360, 10):
        pen.fill(star(*polar(0, 0, radius * 0.865, angle), radius * 0.045, radius * 0.025, 4, angle), dark)
    for first, reach in ((22.5, 0.55), (0, 0.76)):
        for step in range(8):
            for side, color in ((-1, dark), (1, "#d9b25e")):
                pen.at(0, 0, first + 45 * step, radius).fill([(0, 0), (0.22, side * 0.09), (reach, 0)], color)


def spaced(length: float, step: float) -> list[float]:
    """Evenly spread offsets from -length / 2 to length / 2, about `step` apart."""
    count = max(1, round(length / step))
    return [length * (index / count - 0.5) for index in range(count + 1)]
