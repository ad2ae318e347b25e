"""The cottage that is seen from within. Its roof is not drawn: the level's area stands for it."""

from pen import tone
from pixel_art import PIXEL_SIZE
from village_houses import PLASTER, TIMBER, draw_masonry
from village_props import BARREL, CRATE, draw_villager, stand
from village_site import INKS, Site

LEFT, TOP, RIGHT, BOTTOM = 290, 132, 402, 250
THICKNESS = 4
BACK_WALL = 26
FLOOR = TOP + BACK_WALL
DOORWAY = (165, 16)
PANES = [(187, ""), (195, ""), (208, "#ff6890"), (216, "#60ffe0")]
PANE = 7

STOOL = ".llll. llllll wllllw .wwww. .d..d."
CANDLE = ".y. .o. .p. .p. mmm"
CAT = "o.o...... ooo.ooo.. kokoloooo ooooloolo .pooooooo ...llooo."
FIRE = """.....o...... ..o..oo..... ..oooyo..o.. .ooyoyyooo.. .oyyypyyoyo. ooyyppyyyyoo oyyppppppyyo
    dwwddwwwddwd"""


def draw_floor(site: Site) -> None:
    for top in range(FLOOR, BOTTOM - 3, 4):
        left = LEFT
        while left < RIGHT:
            length = min(site.rng.randrange(14, 34), RIGHT - left)
            site.box(left, top, length, 4, tone("#e4c094", site.rng.uniform(0.93, 1.05)))
            site.box(left, top, 1, 4, "#b8906c")
            left += length
        site.box(LEFT, top + 3, RIGHT - LEFT, 1, "#b8906c")
    for inset, color in ((0, "#406858"), (1, "#e8c878"), (2, "#58987c"), (5, "#e8c878"), (6, "#68a890")):
        site.box(340 + inset, 172 + inset, 34 - 2 * inset, 20 - 2 * inset, color)


def draw_back_wall(site: Site) -> None:
    site.box(LEFT, TOP, RIGHT - LEFT, BACK_WALL, PLASTER)
    for left in range(LEFT + THICKNESS, RIGHT, 20):
        site.box(left, TOP, 2, BACK_WALL, TIMBER)
    for left in range(LEFT, RIGHT, 4):
        site.bevel(left, FLOOR - 7, 4, 7, INKS["w"])
    site.bevel(302, TOP + 7, 24, 19, INKS["d"])
    for top in (TOP + 9, TOP + 17):
        site.box(304, top, 20, 6, INKS["k"])
        for left in range(304, 324, 2):
            gap = site.rng.randrange(3)
            site.box(left, top + gap, 2, 6 - gap, INKS[site.rng.choice("rbglp")])
    draw_masonry(site, 343, TOP + THICKNESS, 28, BACK_WALL - THICKNESS)
    draw_masonry(site, 343, FLOOR, 28, 6, "#c8c0b8")
    site.bevel(341, FLOOR - 17, 32, 3, INKS["w"])
    site.draw.rounded_rectangle((348, FLOOR - 12, 365, FLOOR), 3, "#48241c")
    site.sprite(351, FLOOR - 8, FIRE, INKS)
    site.sprite(381, TOP + 8, "lllllllll lbbbbbybl lbbgbbbbl lbgGgbggl lGGGGGGGl lllllllll", INKS)
    site.block("cottage", LEFT, TOP, RIGHT - LEFT, BACK_WALL, front=(BACK_WALL - THICKNESS) * PIXEL_SIZE)


def draw_shell(site: Site) -> None:
    """The cut tops of the walls. The doorway and the windows face the afternoon sun."""
    sides = [(RIGHT - THICKNESS, FLOOR, THICKNESS, BOTTOM - FLOOR),
             (LEFT, BOTTOM - THICKNESS, RIGHT - LEFT - THICKNESS, THICKNESS)]
    top = FLOOR
    for start, length in (DOORWAY, *((start, PANE) for start, _ in PANES), (BOTTOM - THICKNESS, 0)):
        sides.append((LEFT, top, THICKNESS, start - top))
        top = start + length
    for side in sides:
        site.block("cottage", *side)
    for side in (*sides, (LEFT, TOP, RIGHT - LEFT, THICKNESS), (LEFT, TOP, THICKNESS, BACK_WALL),
                 (RIGHT - THICKNESS, TOP, THICKNESS, BACK_WALL)):
        site.bevel(*side, "#80604c")
    site.bevel(LEFT - 3, DOORWAY[0], THICKNESS + 3, DOORWAY[1], "#e0d8cc")
    site.block("cottage", LEFT, DOORWAY[0], THICKNESS, DOORWAY[1], opening=[0, 60])
    for start, glass in PANES:
        site.box(LEFT, start, THICKNESS, PANE, INKS["p"])
        site.box(LEFT + 1, start, 2, PANE, glass or "#a0d8f8")
        site.block("cottage", LEFT + THICKNESS - 1, start, 1, PANE, opening=[14, 62],
                   **({"transmit": glass} if glass else {}))
    draw_masonry(site, LEFT, BOTTOM, RIGHT - LEFT, 6)


def draw_furniture(site: Site) -> None:
    site.bevel(378, 160, 18, 32, INKS["w"])
    site.bevel(380, 164, 14, 8, INKS["p"])
    site.bevel(379, 172, 16, 17, "#6890d0")
    site.bevel(379, 172, 16, 3, "#c8dcf0")
    site.block("furniture", 378, 160, 18, 32, height=9)
    for left in (347, 373):
        site.box(left, 222, 2, 6, INKS["d"])
    site.bevel(346, 222, 30, 2, INKS["d"])
    site.bevel(346, 207, 30, 15, "#b88450")
    site.box(356, 207, 10, 17, "#a84850")
    for x, y in ((351, 213), (371, 216)):
        site.disc(x, y, 3, INKS["p"])
        site.box(x - 1, y - 1, 2, 2, INKS["o"])
    site.sprite(360, 210, CANDLE, INKS)
    site.block("furniture", 346, 207, 30, 17, height=15)
    for x, foot in ((339, 219), (379, 219), (358, 236)):
        stand(site, "furniture", x, foot, STOOL, 9)
    stand(site, "furniture", 386, 245, BARREL, 18)
    stand(site, "furniture", 295, 246, CRATE, 15)
    draw_villager(site, 335, 171, "p", "b")
    site.sprite(352, 179, CAT, INKS)


def draw_cottage(site: Site) -> None:
    draw_floor(site)
    draw_back_wall(site)
    draw_furniture(site)
    draw_shell(site)
