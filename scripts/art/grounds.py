"""The mansion's grounds: lawn, drive, fountain, parterre, pond, conservatory and trees."""

import math
from random import Random

import furniture as f
import plan
from floors import compass, flagstones, gravel, lay, planks, scatter, tiles
from pen import Box, Pen, Shape, corners, grow, oval, polar, rect, star, tone
from plan import STONE

GRASS, GRAVEL, WATER, SOIL = "#74a862", "#d4c8ac", "#58a4c8", "#6a4c38"
LEAVES = ("#5aa05c", "#4c9870", "#74a858")
PETALS = ("#f090a8", "#f6f0e2", "#b890e0", "#f0d060", "#e85858")


def lawn(pen: Pen, rng: Random) -> None:
    width, height = plan.SIZE
    for stripe in range(0, width, 300):
        pen.fill(corners((stripe, 0, stripe + 150, height)), tone(GRASS, 0.94))
    for x, y in scatter((0, 0, width, height), 900, rng):
        pen.line([(x - 3, y - 6), (x, y), (x + 2, y - 8)], tone(GRASS, rng.choice((0.82, 1.12))), 1.5)
    for x, y in scatter((0, 0, width, height), 22000, rng):
        pen.fill(star(x, y, 4, 2, 5), f.LINEN)


def paths(pen: Pen, rng: Random) -> None:
    shapes = [
        oval(*plan.FOUNTAIN, 520), corners((2110, 4200, 2390, 4650)), corners((1900, 3150, 2600, 3450)),
        corners((1200, 3905, 1800, 4015)), corners((2700, 3745, 3080, 3855)), corners((770, 3340, 880, 3600)),
        rect(*plan.PARTERRE, 960, 830), corners((210, 440, 300, 3490)), corners((210, 3400, 800, 3490)),
        corners((210, 440, 1500, 520)), corners((3000, 440, 4280, 520)), corners((4190, 440, 4280, 2900)),
        corners((3715, 2820, 4280, 2900)), corners((3715, 2820, 3805, 3020)), corners((4100, 1560, 4200, 1690)),
    ]
    for shape in shapes:
        pen.outline(shape, tone(STONE, 0.72), 14)
    for shape in shapes:
        lay(pen, shape, gravel, GRAVEL, rng)
    lay(pen, corners((0, 4570, 4500, 4650)), flagstones, "#a09890", rng)


def bush(pen: Pen, radius: float, color: str, rng: Random) -> None:
    """A dome of leaf clumps, lighter towards the top left."""
    pen.shadow(oval(0, 0, radius), radius / 5)
    pen.fill(oval(0, 0, radius * 0.9), tone(color, 0.6))
    clump = 1.9 * math.sqrt(radius)
    for layer, shade in enumerate((0.66, 0.8, 0.94, 1.08, 1.22)):
        reach, lift = (radius - clump * 0.7) * (1 - layer * 0.19), -layer * radius * 0.045
        for step in range(count := int(7 * reach / clump) + 2):
            x, y = polar(lift, lift, reach * rng.uniform(0.82, 1.03), 360 * step / count + rng.uniform(-8, 8))
            size, turn = clump * rng.uniform(0.8, 1.2), rng.uniform(0, 90)
            pen.fill(star(x + 2, y + 3, size, size * 0.8, 9, turn), tone(color, shade - 0.14))
            pen.fill(star(x, y, size * 0.94, size * 0.74, 9, turn), tone(color, shade))
            pen.fill(star(x - size / 4, y - size / 4, size * 0.35, size * 0.16, 3, turn), tone(color, shade + 0.14))


def hedge(pen: Pen, box: Box, color: str, rng: Random) -> None:
    pen.raised(corners(box), tone(color, 0.8), 13)
    for inset, shade in ((4, 0.95), (11, 1.2)):
        for x, y in scatter(grow(box, -inset), 50, rng):
            pen.fill(star(x, y, 6, 3.5, 4, x), tone(color, shade * rng.choice((0.9, 1.1))))


def flower_bed(pen: Pen, shape: Shape, box: Box, petal: str, rng: Random) -> None:
    with pen.clipped(shape) as bed:
        bed.fill(shape, SOIL)
        for x, y in scatter(box, 190, rng):
            bed.fill(star(x, y, 12, 6, 6, x), rng.choice(LEAVES))
        for x, y in scatter(box, 300, rng):
            bed.fill(star(x, y, 6.5, 4, 5, x), tone(petal, rng.choice((0.88, 1))))
            bed.fill(oval(x, y, 1.6), f.BRASS)
    pen.outline(shape, STONE, 6)


def flower_beds(pen: Pen, rng: Random) -> None:
    x, y = plan.PARTERRE
    for index, (left, top) in enumerate(((x - 375, y - 310), (x + 70, y - 310), (x + 70, y + 70), (x - 375, y + 70))):
        box = (left, top, left + 305, top + 240)
        flower_bed(pen, rect(left + 152, top + 120, 300, 235, 40), box, PETALS[index], rng)
    pen.raised(oval(x, y, 135), STONE, 3)
    compass(pen.at(x, y), 120, STONE, "#8b9299")
    for box in ((1290, 2800, 1640, 2880), (2860, 2800, 3440, 2880), (420, 538, 1560, 584), (2940, 538, 4080, 584)):
        flower_bed(pen, corners(box), box, rng.choice(PETALS), rng)


def fountain(pen: Pen, rng: Random) -> None:
    flower_bed(pen, oval(0, 0, 262), (-262, -262, 262, 262), PETALS[1], rng)
    pen.raised(oval(0, 0, 205), STONE, 10)
    for angle in range(0, 360, 15):
        pen.line([polar(0, 0, 180, angle), polar(0, 0, 205, angle)], tone(STONE, 0.7), 1.5)
    pen.flat(oval(0, 0, 180), tone(WATER, 0.9))
    pen.fill(oval(3, 4, 170), tone(WATER, 1.15))
    for _ in range(70):
        radius, start = rng.uniform(80, 165), rng.uniform(0, 360)
        pen.line([polar(0, 0, radius, start + turn) for turn in range(0, 25, 4)], "#c8e4e4", 1.5)
    pen.raised(star(0, 0, 70, 62, 12), STONE, 8)
    pen.flat(oval(0, 0, 52), "#9fd4e4")
    for angle in range(0, 360, 45):
        pen.at(0, 0, angle).fill([(26, 0), (112, -4), (112, 4)], "#ffffffa0")
        pen.fill(star(*polar(0, 0, 116, angle), 14, 6, 8), "#ffffff")


def pond(pen: Pen, rng: Random) -> None:
    def shore(scale: float) -> Shape:
        turns = [math.tau * step / 90 for step in range(90)]
        reaches = [scale * (1 + 0.1 * math.sin(3 * turn + 1) + 0.05 * math.sin(5 * turn)) for turn in turns]
        return [(490 * reach * math.cos(turn), 310 * reach * math.sin(turn)) for turn, reach in zip(turns, reaches)]

    pen.fill(shore(1.08), "#a09870")
    for scale, shade in ((1, 1.15), (0.93, 1), (0.78, 0.9), (0.55, 0.8)):
        pen.fill(shore(scale), tone(WATER, shade))
    for x, y in scatter((-330, -190, 330, 190), 3500, rng):
        pen.line([(x + step * 7, y + step % 2 * 2) for step in range(rng.randrange(3, 8))], "#9fd4e4", 1.5)
    for x, y in shore(1.03):
        pen.raised(plan.boulder(x, y, rng.uniform(7, 19)), tone("#b8b4a8", rng.uniform(0.8, 1.05)), 4)
        if rng.random() < 0.3:
            for _ in range(12):
                pen.line([(x, y), polar(x, y, rng.uniform(22, 48), rng.uniform(210, 330))], rng.choice(LEAVES), 2.5)
    for x, y in rng.sample(list(shore(0.8)) + list(shore(0.66)), 36):
        pad = pen.at(x, y, rng.uniform(0, 360), rng.uniform(0.7, 1.3))
        pad.raised([(0, 0), *oval(0, 0, 17)[2:-1]], "#68b058", 3)
        if rng.random() < 0.35:
            pad.flat(star(-3, 0, 10, 5, 8), PETALS[0])
    boat = pen.at(-300, 135, -20)
    hull = [(-70, -22), (-10, -31), (45, -22), (84, 0), (45, 22), (-10, 31), (-70, 22)]
    boat.raised(hull, f.LINEN)
    boat.flat([(x * 0.88, y * 0.78) for x, y in hull], f.WALNUT)
    for x in (-35, 15):
        boat.flat(rect(x, 0, 16, 48), f.OAK)
    jetty = rect(-390, 40, 330, 96)
    pen.shadow(jetty, 10)
    lay(pen.at(-390, 40, 90), rect(0, 0, 96, 330), planks, f.OAK, rng)


def paving(pen: Pen, rng: Random) -> None:
    for box, steps in (((1940, 2950, 2560, 3170), 4), ((1490, 150, 3010, 600), 2)):
        for step in range(steps, 0, -1):
            pen.raised(corners(grow(box, 18 * step)), tone(STONE, 1.06 - step * 0.04), 5)
        lay(pen, corners(box), flagstones, "#dcd4c2", rng)
    for x in (1800, 2700):
        for angle in (0, 180):
            f.chair(pen.at(*polar(x, 235, 52, angle), angle + 90), f.TEAL)
        f.top(pen.at(x, 235), oval(0, 0, 36), f.MARBLE)
    for radius in (175, 155):
        pen.raised(star(*plan.GAZEBO, radius, radius, 4, 22.5), STONE, 5)
    compass(pen.at(*plan.GAZEBO), 100, f.MARBLE, f.TEAL)


def conservatory(pen: Pen, rng: Random) -> None:
    pen.shadow(plan.CONSERVATORY, 16)
    lay(pen, plan.CONSERVATORY, tiles, "#e0b090", rng)
    pen.line([*plan.CONSERVATORY[:3], (779, 3350)], "#e8efe6", 12)
    pen.line([(871, 3350), *plan.CONSERVATORY[3:]], "#e8efe6", 12)
    for x in (615, 1035):
        for y in (2835, 2935, 3070, 3175):
            f.palm(pen.at(x + rng.uniform(-6, 6), y, 0, rng.uniform(0.9, 1.2)), rng)
    for x, facing in ((735, -90), (915, 90)):
        f.sofa(pen.at(x, 3060, facing), 1, "#d8c8a0")
        f.bouquet(pen.at(x, 3280, 0, 1.5), PETALS[2])
    f.top(pen.at(825, 3060), oval(0, 0, 38), f.MARBLE)


def motor_car(pen: Pen) -> None:
    """Faces along the pen's x axis."""
    paint = "#a8343c"
    for x in (-78, 78):
        for y in (-45, 45):
            pen.raised(rect(x, y, 74, 26, 12), "#34323e", 9)
    pen.raised(rect(0, 0, 110, 104, 4), f.IRON, 9)
    pen.raised(rect(70, 0, 110, 58, 14), paint)
    for y in (-15, 0, 15):
        pen.line([(40, y), (116, y)], tone(paint, 1.3), 1.5)
    pen.raised(rect(-40, 0, 160, 86, 18), paint)
    pen.flat(rect(-34, 0, 126, 74, 14), "#9fd4e4")
    pen.raised(rect(-38, 0, 98, 72, 12), "#e6dcc6", 3)
    pen.flat(rect(128, 0, 7, 100, 3), f.MARBLE)
    for y in (-36, 36):
        pen.flat(oval(116, y, 9), "#fffbe0")


def draw_ground(pen: Pen, rng: Random) -> None:
    lawn(pen, rng)
    paths(pen, rng)
    flower_beds(pen, rng)
    paving(pen, rng)
    fountain(pen.at(*plan.FOUNTAIN), rng)
    pond(pen.at(3560, 3760), rng)
    conservatory(pen, rng)
    motor_car(pen.at(1872, 3658, 110))
    for x, y in ((1180, 2850), (440, 2860), (3560, 2860), (4150, 3960), (4090, 4060), (1660, 3080), (2840, 3080),
                 (1800, 4420), (2700, 4420), (3400, 4400), (3500, 4430), (620, 4440), (1100, 4440), (90, 1400),
                 (120, 1500), (4380, 1560), (4420, 1660), (400, 3290)):
        bush(pen.at(x, y), rng.uniform(46, 66), rng.choice(LEAVES), rng)
