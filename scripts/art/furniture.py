"""Furniture seen from above. Each piece is drawn round the pen's origin, with its back up the page."""

from random import Random

from floors import spaced
from pen import Pen, Shape, oval, polar, rect, star, tone

WALNUT, OAK, BRASS, LINEN, IRON, MARBLE = "#84502f", "#c0925a", "#e0b450", "#f6f0e2", "#4a4c58", "#e4e2dc"
CRIMSON, NAVY, GREEN, PLUM, TEAL = "#a8343c", "#3c5088", "#3f8058", "#7c4a80", "#3f8c94"


def top(pen: Pen, shape: Shape, color: str = WALNUT) -> None:
    """A polished top with an inlaid line. The shape is centred on the pen."""
    pen.raised(shape, color, 9)
    width, height = (max(point[axis] for point in shape) for axis in (0, 1))
    inlay = [(x * (1 - 6 / width), y * (1 - 6 / height)) for x, y in shape]
    pen.fill(inlay, tone(color, 1.1))
    pen.outline(inlay, tone(color, 1.35))


def table(pen: Pen, width: float, depth: float, color: str = WALNUT) -> None:
    top(pen, rect(0, 0, width, depth, 4), color)


def chair(pen: Pen, color: str) -> None:
    pen.raised(rect(0, 0, 36, 36, 7), WALNUT, 5)
    pen.flat(rect(0, 2, 28, 27, 7), color)
    pen.raised(rect(0, -17, 38, 8, 3), tone(WALNUT, 1.15), 3)


def sofa(pen: Pen, seats: int, color: str) -> None:
    width = 48 * seats
    pen.raised(rect(0, 0, width + 24, 64, 12), tone(color, 0.8))
    for seat in range(seats):
        x = 48 * seat + 24 - width / 2
        pen.flat(rect(x, 9, 46, 48, 8), color)
        pen.fill(rect(x, 11, 32, 30, 9), tone(color, 1.13))
    pen.raised(rect(0, -24, width + 16, 17, 8), color, 3)
    for x in spaced(width - 16, 14):
        pen.fill(oval(x, -24, 1.5), tone(color, 0.6))
    for side in (-1, 1):
        pen.raised(rect(side * (width / 2 + 6), 3, 15, 56, 7), color, 3)
    if seats > 1:
        pen.at(20 - width / 2, -4, 30).raised(rect(0, 0, 25, 22, 5), "#e6c98a", 3)


def bed(pen: Pen, width: float, color: str) -> None:
    pen.raised(rect(0, 0, width + 14, 220, 5), WALNUT, 11)
    pen.flat(rect(0, 2, width, 200, 8), LINEN)
    for side in (-1, 1):
        pen.raised(rect(side * width / 4, -72, width / 2 - 14, 36, 11), LINEN, 4)
    quilt = rect(0, 34, width + 6, 138, 7)
    pen.raised(quilt, color, 3)
    with pen.clipped(quilt) as inner:
        for x in spaced(480, 26):
            for slope in (-140, 140):
                inner.line([(x, -36), (x + slope, 104)], tone(color, 1.25))
    pen.raised(rect(0, -32, width + 6, 22, 5), LINEN, 3)
    pen.flat(rect(0, 72, width + 8, 26, 3), "#e6c98a")
    for x, y in rect(0, 0, width + 8, 212):
        pen.raised(oval(x, y, 8), tone(WALNUT, 1.2), 4)


def bookcase(pen: Pen, width: float, rng: Random, depth: float = 36) -> None:
    pen.raised(rect(0, 0, width, depth), WALNUT)
    pen.fill(rect(0, 2, width - 8, depth - 8), tone(WALNUT, 0.5))
    x = 5 - width / 2
    while (thickness := rng.randrange(4, 9)) + x < width / 2 - 4:
        length = depth - rng.randrange(9, 16)
        pen.fill(rect(x + thickness / 2, 6 + (length - depth) / 2, thickness - 1, length),
                 tone(rng.choice((CRIMSON, NAVY, GREEN, OAK, TEAL, "#d8c8a0")), 1.2))
        x += thickness
    for x in spaced(width - 4, 90):
        pen.flat(rect(x, 0, 5, depth), WALNUT)


def wine_rack(pen: Pen, width: float, depth: float, rng: Random) -> None:
    pen.raised(rect(0, 0, width, depth), tone(WALNUT, 0.8))
    for x in spaced(width - 18, 12):
        if rng.random() < 0.85:
            pen.flat(rect(x, 4 - depth / 4, 9, 14, 3), rng.choice(("#58a060", "#a03848")))
            pen.fill(rect(x, depth / 4 - 4, 4, 9), BRASS)


def fireplace(pen: Pen, rng: Random) -> None:
    pen.raised(rect(0, 38, 190, 76, 4), "#a8a29a", 2)
    pen.fill(rect(0, 30, 112, 56), "#3a2c2a")
    for angle in (-18, 14):
        pen.at(0, 38, angle).flat(rect(0, 0, 70, 12, 5), WALNUT)
    for size, color in ((25, "#e8501e"), (17, "#ffa030"), (9, "#fff0a0")):
        for x in (-18, 17, 0):
            pen.fill(star(x, 37, size, size * 0.55, 6, rng.randrange(60)), color)
    for x in (-70, 70):
        pen.raised(rect(x, 28, 28, 56, 3), MARBLE, 5)
    pen.raised(rect(0, 8, 184, 16, 2), MARBLE, 4)
    pen.line([(-84, 60), (-76, 72), (76, 72), (84, 60)], BRASS, 3)


def plate(pen: Pen) -> None:
    pen.raised(oval(0, 0, 12), "#ffffff", 2)
    pen.outline(oval(0, 0, 8), NAVY)
    for x in (-17, 17):
        pen.line([(x, -9), (x, 9)], "#8b9299", 2)
    pen.flat(oval(15, 18, 4), CRIMSON)


def papers(pen: Pen, rng: Random) -> None:
    for _ in range(3):
        sheet = pen.at(rng.uniform(-9, 9), rng.uniform(-4, 4), rng.uniform(-25, 25))
        sheet.flat(rect(0, 0, 22, 28), LINEN)
        for y in range(-9, 10, 4):
            sheet.line([(-7, y), (rng.uniform(2, 7), y)], "#8b9299")


def bouquet(pen: Pen, color: str) -> None:
    pen.raised(star(0, 0, 19, 11, 9), GREEN, 4)
    for x, y in [polar(0, 0, 9, angle) for angle in range(0, 360, 60)] + [(0, 0)]:
        pen.flat(oval(x, y, 4.5), color)


def palm(pen: Pen, rng: Random) -> None:
    pen.raised(oval(0, 0, 20), "#c0704a")
    pen.fill(oval(0, 0, 15), "#4a3424")
    for count, size, color in ((8, 1, "#3f8a48"), (6, 0.7, "#68b058")):
        for step in range(count):
            leaf = pen.at(0, 0, 360 * step / count + rng.uniform(-14, 14), size * rng.uniform(0.85, 1.15))
            leaf.raised([(2, 0), (16, -7), (32, -7), (48, 1), (32, 8), (16, 6)], color, 3)
            leaf.line([(3, 0), (44, 1)], tone(color, 1.3))


def piano(pen: Pen) -> None:
    case = [(-55, -60), (55, -60), (55, -10), (47, 12), (24, 30), (12, 55), (6, 85), (-10, 104), (-38, 106), (-55, 88)]
    pen.raised(case, "#34323e", 11)
    with pen.clipped([(x * 0.84, y * 0.84 + 5) for x, y in case]) as inner:
        inner.fill(case, "#c89c50")
        for x in range(-46, 50, 5):
            inner.line([(x, -50), (x - 8, 100)], "#7a5a30")
    pen.flat(rect(0, -68, 104, 17), LINEN)
    for key in range(20):
        if key % 7 not in (2, 6):
            pen.fill(rect(-47 + 5 * key, -65, 2.5, 10), "#34323e")
    pen.raised(rect(0, -102, 66, 26, 6), CRIMSON)


def billiard_table(pen: Pen, rng: Random) -> None:
    pen.raised(rect(0, 0, 176, 310, 14), WALNUT, 12)
    pen.flat(rect(0, 0, 150, 284, 4), "#2f8050")
    pen.fill(rect(0, 0, 138, 272), "#40a868")
    for x in (-71, 71):
        for y in (-138, 0, 138):
            pen.flat(oval(x, y, 8), "#2a2228")
    for color in [CRIMSON] * 6 + [LINEN, BRASS, NAVY]:
        pen.raised(oval(rng.uniform(-58, 58), rng.uniform(-120, 120), 5), tone(color, 1.25), 2)
    pen.line([(-40, 40), (70, 180)], "#e6c98a", 3)


def safe(pen: Pen) -> None:
    pen.raised(rect(0, 0, 92, 76, 6), "#5f7078", 12)
    pen.outline(rect(0, 0, 76, 60, 4), BRASS, 2)
    for x, y in rect(0, 0, 64, 48):
        pen.fill(oval(x, y, 2.5), MARBLE)
    pen.raised(star(0, 0, 21, 6, 6), BRASS, 3)
    pen.outline(oval(0, 0, 15), BRASS, 3)


def stove(pen: Pen) -> None:
    pen.raised(rect(0, 0, 190, 70, 4), IRON, 9)
    pen.line([(-88, 39), (88, 39)], BRASS, 3)
    for x in (-62, 0, 62):
        pen.flat(oval(x, 0, 23), "#f07830" if x == 0 else "#34323e")
        pen.outline(oval(x, 0, 13), "#34323e", 3)
    pen.line([(62, 0), (84, 36)], "#d08850", 5)
    for x in (-62, 62):
        pen.raised(oval(x, 0, 19), "#d08850", 4)
        pen.flat(oval(x, 0, 14), "#e6c98a")


def basin(pen: Pen, width: float, depth: float) -> None:
    pen.raised(rect(0, 0, width, depth, depth / 3), "#ffffff")
    pen.flat(rect(0, 0, width - 16, depth - 16, depth / 3 - 6), "#9fd4e4")
    pen.flat(rect(0, 8 - depth / 2, 6, 18, 2), BRASS)


def crate(pen: Pen) -> None:
    pen.raised(rect(0, 0, 58, 58), OAK, 9)
    for y in (-14, 0, 14):
        pen.line([(-28, y), (28, y)], tone(OAK, 0.7))
    pen.line([(-24, -24), (24, 24)], tone(OAK, 1.15), 8)
    pen.outline(rect(0, 0, 50, 50), tone(OAK, 1.15), 6)


def cask(pen: Pen, radius: float, color: str) -> None:
    pen.raised(oval(0, 0, radius), color, 10)
    with pen.clipped(oval(0, 0, radius - 5)) as inner:
        for x in spaced(2 * radius, 10):
            inner.line([(x, -radius), (x, radius)], tone(color, 0.7))
    pen.outline(oval(0, 0, radius - 4), IRON, 3)


def painting(pen: Pen, rng: Random) -> None:
    """Leans out from the wall, so that a little of the canvas shows."""
    pen.raised([(-44, 0), (44, 0), (48, 28), (-48, 28)], BRASS, 5)
    with pen.clipped(rect(0, 14, 80, 19)) as canvas:
        canvas.fill(rect(0, 14, 80, 20), rng.choice(("#9fd4e4", "#f0b880", NAVY)))
        for _ in range(5):
            canvas.fill(oval(rng.uniform(-40, 40), 25, rng.uniform(12, 26), rng.uniform(5, 13)),
                        rng.choice((GREEN, TEAL, OAK, PLUM)))


def statue(pen: Pen, radius: float, color: str) -> None:
    pen.raised(oval(0, 0, radius), tone(color, 0.82), 12)
    pen.raised(oval(0, 0, radius * 0.8, radius * 0.42), color, 4)
    pen.raised(oval(0, 2, radius * 0.36), tone(color, 1.08), 3)


def pillar(pen: Pen, radius: float, color: str) -> None:
    if radius > 10:
        pen.raised(rect(0, 0, 2 * radius + 10, 2 * radius + 10, 3), tone(color, 0.88), 4)
    pen.raised(oval(0, 0, radius), color, radius / 2)
    pen.fill(star(0, 0, radius * 0.86, radius * 0.68, 14), tone(color, 0.8))
    pen.fill(oval(0, 0, radius * 0.55), color)


def staircase(pen: Pen) -> None:
    """Climbs up the page, to a landing at the pen."""
    for step in range(15, -1, -1):
        flare = max(0, step - 10) ** 2 * 6
        shade = 1.04 - step * 0.012
        pen.raised(rect(0, 70 + 22 * step, 280 + flare, 60, 4 + flare / 7), tone(MARBLE, shade), 6)
        pen.flat(rect(0, 70 + 22 * step, 150, 60), tone(CRIMSON, shade * 1.12))
        pen.line([(-80, 97 + 22 * step), (80, 97 + 22 * step)], BRASS, 2)
    pen.raised(rect(0, 44, 480, 88), MARBLE, 9)
    pen.flat(rect(0, 40, 470, 56), tone(CRIMSON, 1.16))
    pen.fill(rect(0, 76, 148, 26), tone(CRIMSON, 1.16))
    for side in (-1, 1):
        rail = [(side * x, y) for x, y in ((238, 2), (238, 86), (136, 86), (136, 310), (146, 355), (182, 395))]
        pen.line(rail, tone(WALNUT, 0.6), 11)
        pen.line(rail, tone(WALNUT, 1.2), 7)
        pen.raised(oval(*rail[-1], 12), WALNUT)
