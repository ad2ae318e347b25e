"""What stands about the village: trees, fences, lamps, the well, a stall, goods and people."""

from foliage import OAK, PINE, draw_leaves, draw_needles, draw_trunk
from pixel_art import PIXEL_SIZE, Cell
from village_houses import draw_masonry
from village_site import INKS, Site

CRATE = """dddddddddd dlllllllld dlwlwlwlld dlllllllld dddddddddd dlwwwwwlld dwlwwwlwwd dwwlwlwwwd dwwwlwwwwd
    dlllwlllld dddddddddd"""
BARREL = """..ddddd.. .dllllld. dllwwwlld ddlllllld dwdddddwd dmmmmmiid dlwlwwwdd dlwlwwwdd dmmmmmiid .dwwwwdd.
    ..ddddd.."""
LANTERN = "...i... ..iii.. .iiiii. iiiiiii .ipppi. .ipypi. .iyyyi. ..iii.."
VILLAGER = """..hhhh.. .hhhhhh. .hssssh. .skssks. ..ssss.. .cccccc. cccccccc sccccccs .dddddd. .cccccc. .ii..ii.
    .kk..kk."""
HEN = "....r. p..ppo ppppp. .ppp.. ..o..."


def stand(site: Site, section: str, x: int, foot: int, sprite: str, height: int) -> None:
    """A boxy sprite, whose whole picture is a low solid."""
    rows = sprite.split()
    site.sprite(x, foot - len(rows), sprite, INKS)
    site.block(section, x + 1, foot - len(rows) + 1, len(rows[0]) - 1, len(rows) - 1, height=height,
               front=len(rows) * PIXEL_SIZE)


def draw_tree(site: Site, x: int, foot: int, radius: int, ramp: str) -> None:
    draw_trunk(site, x, foot, 14)
    site.block("trees", x - 3, foot - 10, 6, 10, height=26, front=30)
    if ramp == PINE:
        crown = draw_needles(site, x, foot - 9, radius)
    else:
        crown = draw_leaves(site, x, foot - 6 - radius, radius, ramp)
    site.trace("trees", "crowns.png", crown, base=26, height=54)


def draw_bush(site: Site, x: int, y: int, radius: int) -> None:
    site.trace("trees", "bushes.png", draw_leaves(site, x, y, radius, OAK), height=12)


def draw_fence(site: Site, corners: list[Cell]) -> None:
    """Runs across or down the screen, with a post every 8 pixels."""
    for (x, y), (end_x, end_y) in zip(corners, corners[1:]):
        left, top, width, depth = min(x, end_x), min(y, end_y), abs(end_x - x), abs(end_y - y)
        site.box(left, top - 5, width + 1, depth + 2, "#b89060")
        site.box(left, top - 5, width + 1, depth + 1, "#e8cc98")
        for step in range(0, width + depth + 1, 8):
            post_x, foot = (left + step, top) if width else (left, top + step)
            site.box(post_x - 1, foot - 7, 3, 7, INKS["d"])
            site.box(post_x - 1, foot - 7, 2, 6, INKS["l"])
            site.box(post_x - 1, foot - 8, 3, 1, "#f8e4b8")
            site.trace("fences", "posts.png", site.ellipse(post_x, foot - 1, 1.1), height=18)
    site.outline("fences", "line", corners, base=8, height=13)


def draw_lamp(site: Site, x: int, foot: int) -> None:
    site.box(x, foot - 19, 2, 19, INKS["i"])
    site.box(x, foot - 19, 1, 17, INKS["m"])
    site.bevel(x - 1, foot - 3, 4, 3, INKS["i"])
    site.sprite(x - 3, foot - 26, LANTERN, INKS)
    site.post("street furniture", x + 1, foot - 1, 1, height=40)


def draw_well(site: Site, x: int, y: int) -> None:
    site.paint(site.ellipse(x, y + 5, 11.5, 7), "#706874")
    draw_masonry(site, x - 9, y + 1, 19, 9)
    for radius, color in ((11.5, "#807884"), (10.5, "#e0d8d0"), (7.5, "#484858")):
        site.paint(site.ellipse(x, y, radius, radius * 0.6), color)
    site.paint(site.ellipse(x, y + 2, 5.5, 2.5), "#4080c0")
    for left in (x - 10, x + 9):
        site.bevel(left, y - 14, 2, 15, INKS["w"])
    site.box(x, y - 12, 1, 8, INKS["p"])
    site.bevel(x - 2, y - 5, 5, 4, INKS["l"])
    for row in range(3):
        for left in range(x - 13 + row, x + 11 - row, 4):
            site.bevel(left, y - 14 - 3 * row, 5, 3, "#d06848")
    site.post("street furniture", x, y + 2, 10, height=15, front=21)
    site.block("street furniture", x - 13, y - 20, 26, 9, base=30, height=42)


def draw_stall(site: Site, x: int, foot: int) -> None:
    site.bevel(x + 1, foot - 12, 28, 12, INKS["w"])
    site.bevel(x + 1, foot - 12, 28, 7, INKS["d"])
    for index, ink in enumerate("rgy"):
        site.sprite(x + 3 + 8 * index, foot - 11, ".c.c.c. ccpcccp cccc.cc", {**INKS, "c": INKS[ink]})
    for left in (x, x + 28):
        site.bevel(left, foot - 18, 2, 18, INKS["l"])
    for stripe in range(8):
        color = INKS["p"] if stripe % 2 else "#e05850"
        site.box(x - 1 + 4 * stripe, foot - 30, 4, 13, color)
        site.box(x + 4 * stripe, foot - 17, 2, 1, color)
    site.box(x - 1, foot - 20, 32, 3, "#30104028")
    site.block("street furniture", x, foot - 12, 30, 12, height=15, front=36)
    site.block("street furniture", x - 1, foot - 30, 32, 14, base=30, height=40)


def draw_villager(site: Site, x: int, foot: int, hair: str, clothes: str) -> None:
    site.sprite(x - 4, foot - 12, VILLAGER, {**INKS, "h": INKS[hair], "c": INKS[clothes]})
    site.post("people", x, foot - 1, 2, height=22)
