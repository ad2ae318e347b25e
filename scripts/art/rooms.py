"""What lies and stands in each room of the mansion."""

from collections.abc import Callable
from random import Random

import floors
import furniture as f
from floors import compass, rug
from furniture import BRASS, CRIMSON, GREEN, LINEN, MARBLE, NAVY, OAK, PLUM, TEAL, WALNUT
from pen import Pen, oval, polar, rect, tone


def round_table(pen: Pen, seat: str, angles: tuple[int, ...]) -> None:
    for angle in angles:
        f.chair(pen.at(*polar(0, 0, 54, angle), angle + 90), seat)
    f.top(pen, oval(0, 0, 40), LINEN)


def side_table(pen: Pen) -> None:
    f.top(pen, oval(0, 0, 28))


def study(pen: Pen, rng: Random) -> None:
    rug(pen.at(700, 1010, 90), 480, 360, GREEN, "#703038")
    f.sofa(pen.at(710, 790), 1, "#9a5030")
    f.table(pen.at(710, 870), 220, 92)
    pen.flat(rect(710, 868, 110, 60, 3), GREEN)
    f.papers(pen.at(715, 868), rng)
    f.chair(pen.at(660, 960, 165), CRIMSON)
    f.chair(pen.at(765, 962, 200), CRIMSON)
    f.bookcase(pen.at(438, 880, -90), 360, rng)
    f.bookcase(pen.at(710, 658), 160, rng)
    f.fireplace(pen.at(1000, 1090, 90), rng)
    f.sofa(pen.at(800, 1180, -120), 1, "#9a5030")
    f.safe(pen.at(490, 1380))
    f.bookcase(pen.at(680, 1412, 180), 200, rng)
    f.palm(pen.at(955, 690), rng)


def bedroom(pen: Pen, rng: Random) -> None:
    rug(pen.at(1320, 950), 420, 400, "#b06878", PLUM)
    f.bed(pen.at(1320, 755), 170, PLUM)
    for x in (1195, 1445):
        f.table(pen.at(x, 680), 52, 52)
    f.sofa(pen.at(1320, 915), 2, "#d8b0a0")
    for y in (1010, 1084, 1158):
        f.table(pen.at(1072, y), 60, 74, OAK)
        pen.flat(oval(1105, y, 3, 8), BRASS)
    rug(pen.at(1210, 1310), 240, 150, TEAL, PLUM)
    f.table(pen.at(1570, 1130), 56, 150)
    f.bouquet(pen.at(1570, 1085), "#f090a8")
    f.chair(pen.at(1515, 1135, -90), PLUM)
    f.sofa(pen.at(1130, 1340, -140), 1, PLUM)
    side_table(pen.at(1220, 1385))


def ballroom(pen: Pen, rng: Random) -> None:
    for inset, color, width in ((0, WALNUT, 14), (30, "#f0d8a0", 5)):
        pen.outline(rect(2250, 925, 700 - inset, 830 - inset, 40), color, width)
    compass(pen.at(2250, 925), 250, "#f0d8a0", WALNUT)
    pen.flat(oval(2250, 925, 88), WALNUT)
    f.piano(pen.at(2010, 620, -55))
    for x, facing in ((1640, -90), (2860, 90)):
        inward = 1 if facing < 0 else -1
        for y in (715, 1135):
            f.sofa(pen.at(x + inward * 36, y, facing), 2, CRIMSON)
        round_table(pen.at(x + inward * 95, 925), CRIMSON, (90, 270))
        f.palm(pen.at(x + inward * 50, 475), rng)
    for x in (1900, 1950, 2000, 2050, 2450, 2500, 2550, 2600):
        f.chair(pen.at(x, 1405, 180), CRIMSON)
    f.palm(pen.at(1695, 1375), rng)


def dining_room(pen: Pen, rng: Random) -> None:
    rug(pen.at(3170, 1020, 90), 640, 350, CRIMSON, NAVY)
    for y in range(840, 1201, 72):
        f.chair(pen.at(3088, y, -90), GREEN)
        f.chair(pen.at(3252, y, 90), GREEN)
    f.chair(pen.at(3170, 765), GREEN)
    f.chair(pen.at(3170, 1275, 180), GREEN)
    f.top(pen.at(3170, 1020), rect(0, 0, 140, 480, 26))
    pen.flat(rect(3170, 1020, 44, 484), LINEN)
    for y in range(840, 1201, 72):
        f.plate(pen.at(3120, y, -90))
        f.plate(pen.at(3220, y, 90))
    for y in (948, 1092):
        f.bouquet(pen.at(3170, y), "#f0d060")
    f.fireplace(pen.at(3480, 1000, 90), rng)
    f.table(pen.at(2926, 900), 48, 220)
    f.bouquet(pen.at(2926, 900), LINEN)


def kitchen(pen: Pen, rng: Random) -> None:
    f.table(pen.at(3800, 674), 556, 66, "#b8b4a8")
    f.basin(pen.at(3800, 674), 100, 52)
    f.table(pen.at(3552, 920), 62, 420, "#b8b4a8")
    for y in (780, 815, 1040):
        pen.raised(oval(3552, y, 14), rng.choice(("#ffffff", "#d08850")), 4)
        pen.outline(oval(3552, y, 9), NAVY)
    f.stove(pen.at(4043, 920, 90))
    f.table(pen.at(3790, 1030), 124, 300, OAK)
    pen.at(3785, 940, 12).raised(rect(0, 0, 62, 40, 5), "#e6c98a", 2)
    pen.raised(oval(3783, 940, 20, 10), "#c0704a", 3)
    for y, color in ((1095, CRIMSON), (1140, "#68b058")):
        pen.raised(oval(3790, y, 20), LINEN, 4)
        for angle in range(0, 360, 72):
            pen.flat(oval(*polar(3790, y, 9, angle), 6), tone(color, 1.2))
    for x, y in ((3700, 980), (3700, 1080), (3880, 1110)):
        f.top(pen.at(x, y), oval(0, 0, 17), OAK)
    f.crate(pen.at(4035, 1385, 6))
    f.cask(pen.at(3965, 1392), 26, OAK)


def gallery(pen: Pen, rng: Random) -> None:
    rug(pen.at(1950, 1630), 2860, 116, CRIMSON, "#703038")
    for x in (560, 700, 1030, 1190, 1620, 1780, 2050, 2450, 2720, 2880, 3030, 3380):
        f.painting(pen.at(x, 1470), rng)
    for x in (1400, 1560, 2060, 2440, 2860):
        f.painting(pen.at(x, 1780, 180), rng)
    f.sofa(pen.at(2250, 1745, 180), 3, TEAL)
    for x in (470, 3430):
        f.palm(pen.at(x, 1735), rng)


def passage(pen: Pen, rng: Random) -> None:
    for x, y in ((4040, 1510), (3975, 1505), (3960, 1742)):
        f.crate(pen.at(x, y, rng.uniform(-8, 8)))
    f.table(pen.at(3620, 1494), 150, 40, OAK)
    f.papers(pen.at(3600, 1494), rng)


def library(pen: Pen, rng: Random) -> None:
    rug(pen.at(680, 2275, 90), 480, 340, NAVY, CRIMSON)
    f.fireplace(pen.at(420, 2275, -90), rng)
    f.sofa(pen.at(790, 2275, 90), 3, GREEN)
    f.sofa(pen.at(620, 2130, 15), 1, GREEN)
    f.sofa(pen.at(620, 2420, 165), 1, GREEN)
    f.top(pen.at(670, 2275), oval(0, 0, 38, 62))
    f.papers(pen.at(670, 2280), rng)
    f.bookcase(pen.at(720, 1838), 590, rng)
    f.bookcase(pen.at(580, 2712, 180), 310, rng)
    f.bookcase(pen.at(1040, 2712, 180), 250, rng)
    side_table(pen.at(930, 2560))
    f.chair(pen.at(740, 1925), GREEN)
    f.table(pen.at(760, 1968), 170, 60)
    f.papers(pen.at(740, 1968), rng)


def billiard_room(pen: Pen, rng: Random) -> None:
    rug(pen.at(1485, 2150, 90), 460, 310, "#703038", NAVY)
    f.billiard_table(pen.at(1485, 2150), rng)
    f.sofa(pen.at(1485, 1858), 3, "#9a5030")
    side_table(pen.at(1630, 1860))
    f.palm(pen.at(1320, 1870), rng)


def west_corridor(pen: Pen, rng: Random) -> None:
    rug(pen.at(1485, 2615), 370, 116, TEAL, NAVY)
    f.painting(pen.at(1620, 2500), rng)


def hall(pen: Pen, rng: Random) -> None:
    pen.outline(rect(2250, 2375, 980, 1070), "#566a80", 14)
    pen.outline(rect(2250, 2375, 952, 1042), BRASS, 3)
    compass(pen.at(2250, 2530), 205, MARBLE, "#566a80")
    pen.flat(oval(2250, 2530, 82), "#566a80")
    f.staircase(pen.at(2250, 1820))
    rug(pen.at(2250, 2845), 230, 120, CRIMSON, "#703038")
    for x, facing in ((1778, -90), (2722, 90)):
        f.sofa(pen.at(x, 2190, facing), 3, NAVY)
        side_table(pen.at(x, 2330))
        f.bouquet(pen.at(x, 2330), "#f090a8")
    for x in (2050, 2450):
        f.palm(pen.at(x, 2875), rng)


def guest_room(pen: Pen, rng: Random) -> None:
    rug(pen.at(3020, 2150), 320, 300, "#7090b8", NAVY)
    f.bed(pen.at(3020, 1935), 140, TEAL)
    for x in (2905, 3135):
        f.table(pen.at(x, 1852), 50, 50)
    f.table(pen.at(3130, 2428), 190, 56)
    f.papers(pen.at(3100, 2428), rng)
    f.sofa(pen.at(3180, 2270, 70), 1, NAVY)


def bathroom(pen: Pen, rng: Random) -> None:
    f.basin(pen.at(3410, 1885), 190, 90)
    pen.raised(rect(3410, 1990, 120, 60, 14), TEAL, 2)
    f.table(pen.at(3510, 2200), 56, 170, "#b8b4a8")
    f.basin(pen.at(3510, 2200, 90), 66, 46)
    f.palm(pen.at(3325, 2300, 0, 0.8), rng)


def east_corridor(pen: Pen, rng: Random) -> None:
    rug(pen.at(3170, 2615), 660, 116, TEAL, NAVY)
    for x in (3050, 3270):
        f.painting(pen.at(x, 2500), rng)


def cellar(pen: Pen, rng: Random) -> None:
    for step in range(5, -1, -1):
        pen.raised(rect(3680, 1832 + 22 * step, 130, 24), tone("#b8b4a8", 1 - step * 0.05), 5)
    pen.fill(oval(3800, 2545, 34, 20), "#703038")
    for x, y in ((4040, 1860), (3975, 1856), (3625, 2390), (3850, 2690)):
        f.crate(pen.at(x, y, rng.uniform(-10, 10)))
    f.top(pen.at(3920, 2490), oval(0, 0, 36), OAK)
    f.chair(pen.at(3975, 2470, 70), WALNUT)


# Each room's floor, its colour, and its furniture.
DECOR: dict[str, tuple[floors.Pattern, str, Callable[[Pen, Random], None]]] = {
    "study": (floors.herringbone, "#b07c50", study),
    "bedroom": (floors.planks, "#d0a878", bedroom),
    "ballroom": (floors.parquet, "#e0b070", ballroom),
    "dining room": (floors.herringbone, "#c89460", dining_room),
    "kitchen": (floors.tiles, "#e0d8c4", kitchen),
    "gallery": (floors.parquet, "#c89460", gallery),
    "passage": (floors.flagstones, "#b8b0a0", passage),
    "library": (floors.herringbone, "#c89460", library),
    "billiard room": (floors.planks, "#b07c50", billiard_room),
    "west corridor": (floors.planks, "#c89460", west_corridor),
    "hall": (floors.marble, "#eee8da", hall),
    "guest room": (floors.planks, "#d0a878", guest_room),
    "bathroom": (floors.tiles, "#c8e4e4", bathroom),
    "east corridor": (floors.planks, "#c89460", east_corridor),
    "cellar": (floors.flagstones, "#a09890", cellar),
}
