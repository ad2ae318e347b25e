"""The village's closed houses, each a half-timbered front under a hipped roof."""

from dataclasses import dataclass

from pen import tone
from pixel_art import PIXEL_SIZE
from raster import grown
from village_site import INKS, Site

PLASTER, TIMBER, STONE = "#f4e4c4", "#7c5034", "#a8a0a0"
EAVES = 4
HIP = 11


@dataclass(frozen=True)
class House:
    x: int
    foot: int
    bays: str  # from the left: w is a window, D a door, and a dot blank wall
    roof: str
    thatched: bool = False
    front: int = 27
    depth: int = 38

    @property
    def width(self) -> int:
        return 20 * len(self.bays) + 2


def draw_masonry(site: Site, x: int, y: int, width: int, height: int, color: str = STONE) -> None:
    for row, top in enumerate(range(0, height, 3)):
        for left in range(-3 * (row % 2), width, 6):
            site.bevel(x + max(left, 0), y + top, min(left + 6, width) - max(left, 0), min(3, height - top),
                       tone(color, site.rng.uniform(0.88, 1.1)))


def draw_window(site: Site, x: int, y: int, shutters: str) -> None:
    site.bevel(x - 7, y, 15, 9, shutters)
    site.box(x - 4, y, 9, 9, INKS["d"])
    for left, top in ((-3, 1), (1, 1), (-3, 5), (1, 5)):
        site.box(x + left, y + top, 3, 3, "#b0d4e0")
        site.box(x + left, y + top, 2, 1, "#ffffff")
    site.bevel(x - 5, y + 10, 11, 3, INKS["w"])
    for left in range(-5, 6):
        site.box(x + left, y + 9 - left % 2, 1, 2, site.rng.choice(("#f06070", "#489048", "#489048", "#ffd860")))


def draw_door(site: Site, x: int, foot: int) -> None:
    site.draw.rounded_rectangle((x - 6, foot - 19, x + 6, foot + 2), 4, INKS["k"])
    for left in range(-5, 6):
        rise = 18 - max(0, abs(left) - 3)
        site.box(x + left, foot - rise, 1, rise, "#b07440" if left % 3 else "#885430")
    for top in (14, 5):
        site.box(x - 5, foot - top, 6, 1, INKS["i"])
    site.box(x + 3, foot - 9, 1, 2, INKS["y"])
    site.bevel(x - 7, foot, 15, 3, "#c8c0b8")


def draw_front(site: Site, house: House) -> None:
    top = house.foot - house.front
    site.box(house.x, top, house.width, house.front, PLASTER)
    for _ in range(house.width // 3):
        site.box(house.x + site.rng.randrange(house.width - 3), top + site.rng.randrange(house.front), 3, 1, "#e4d0ac")
    for left in range(0, house.width, 20):
        site.box(house.x + left, top, 2, house.front, TIMBER)
    site.box(house.x, house.foot - 27, house.width, 2, TIMBER)
    draw_masonry(site, house.x, house.foot - 6, house.width, 6)
    for index, bay in enumerate(house.bays):
        middle = house.x + 11 + 20 * index
        if house.front > 40:
            draw_window(site, middle, top + 4, tone(house.roof, 0.9))
        if bay == "w":
            draw_window(site, middle, house.foot - 21, "#589070" if house.thatched else tone(house.roof, 0.9))
        elif bay == "D":
            draw_door(site, middle, house.foot)
        else:
            site.draw.line((middle - 9, house.foot - 8, middle + 8, house.foot - 25), TIMBER, 2)
    site.block("houses", house.x, top, house.width, house.front, height=house.front + 18,
               front=house.front * PIXEL_SIZE)


def draw_roof(site: Site, house: House) -> None:
    left, right, hem = house.x - EAVES, house.x + house.width + EAVES, house.foot - house.front
    top, ridge = hem - house.depth, hem - house.depth + 9
    shape = [(left, hem), (left, top + 5), (left + 5, top), (right - 5, top), (right, top + 5), (right, hem)]
    roof = site.polygon(shape) & (site.x < right) & (site.y < hem)
    west = site.polygon([(left, hem), (left, top), (left + HIP, ridge)])
    east = site.polygon([(right, hem), (right, top), (right - HIP, ridge)])
    course, across = hem - 1 - site.y, site.x.copy()
    course[west], across[west] = site.x[west] - left, site.y[west]
    course[east], across[east] = right - site.x[east], site.y[east]
    if house.thatched:
        level = 0.4 * site.noise(1, 4) + 0.3 - 0.09 * ((course + 1.2 * site.noise(2)) % 7)
    else:
        joints = (across + 3 * (course // 4)) % 6 == 0
        level = 0.2 * site.noise(5, 3) + 0.15 + 0.3 * (course % 4 == 1) - 0.6 * (course % 4 == 0) - 0.35 * joints
    level += 0.4 * west - 0.55 * east - 0.4 * ((site.y < ridge) & ~west & ~east)
    site.shade(roof, " ".join(tone(house.roof, 0.6 + 0.1 * step) for step in range(7)), level)
    site.draw.line([(left, hem - 1), (left + HIP, ridge), (right - HIP, ridge), (right - 1, hem - 1)],
                   tone(house.roof, 1.25))
    site.bevel(left + HIP, ridge - 1, right - left - 2 * HIP, 3, tone(house.roof, 1.12))
    site.paint(roof & grown(~roof), tone(house.roof, 0.48))

    chimney = right - HIP - 20
    draw_masonry(site, chimney, ridge - 1, 8, 9)
    site.bevel(chimney - 1, ridge - 6, 10, 5, "#ccc4c0")
    site.box(chimney + 1, ridge - 5, 6, 2, INKS["k"])
    # Each step up throws a shadow: the eaves on the front, and the chimney on the roof.
    site.outline("houses", "polygon", shape, height=house.front + 28)
    site.block("houses", chimney, ridge + 1, 8, 7, height=house.front + 42)


def draw_house(site: Site, house: House) -> None:
    draw_front(site, house)
    draw_roof(site, house)
