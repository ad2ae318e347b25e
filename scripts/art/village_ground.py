"""What lies flat in the village: grass, lanes, the square, the pond and the vegetable beds."""

import numpy as np

from foliage import draw_flowers, draw_reeds
from raster import Stencil, grown, shifted
from village_site import INKS, Site

LANES = [[(-5, 124, 9), (60, 122, 9), (130, 132, 10), (200, 140, 11), (256, 118, 9), (330, 104, 8), (440, 112, 8)],
         [(214, 130, 8), (244, 90, 7), (250, 40, 7), (238, -5, 7)],
         [(205, 150, 8), (226, 200, 8), (222, 240, 7), (232, 280, 8)],
         [(225, 160, 6), (262, 174, 6), (292, 173, 7)],
         [(62, 96, 5), (64, 120, 5)], [(172, 84, 7), (180, 120, 7)], [(304, 74, 5), (302, 106, 5)],
         [(58, 228, 5), (62, 244, 5), (100, 246, 4), (116, 196, 4), (160, 160, 5)]]
CABBAGE = ".GgG. GgpgG GgggG .GGG."
PUMPKIN = "..G.. .ooo. oyoor oooor .rrr."
LILY = ".ggg. gg.gg .Ggg."


def draw_grass(site: Site) -> None:
    level = 0.55 * site.noise(46, 30) + 0.3 * site.noise(11, 7) + 0.22 * site.noise(1.5, 2.5)
    site.shade(~site.nothing(), "#64a45c #70b060 #7cb864 #8cc068 #9cc870", level)
    for x, y in site.spots(site.noise(20) > -0.1, 620):
        site.draw.point([(x - 1, y - 1), (x, y), (x + 1, y - 1), (x + 1, y - 2)],
                        site.rng.choice(("#589448", "#589448", "#b4d870")))


def draw_lanes(site: Site) -> Stencil:
    outside = np.min([site.trail(lane) for lane in LANES], axis=0) + 1.5 * site.noise(8) + 0.9 * site.noise(2)
    square = np.hypot((site.x - 196) / 50, (site.y - 138) / 33)
    earth = (outside < 0) | (square + 0.05 * site.noise(3) < 1.04)
    site.paint(grown(earth, 2) & (site.noise(1.5) > 0), "#a8b860")
    site.shade(earth, "#c4a070 #d4b07c #dcbc88 #e4c898", 0.5 * site.noise(9, 4) - outside.clip(-6, 0) / 8 - 0.3)
    site.paint(earth & ~shifted(earth, 0, 1), "#a08858")
    for x, y in site.spots(earth, 170):
        site.box(x, y, 2, 1, "#f0dcb4")
        site.box(x, y + 1, 2, 1, "#b09068")
    shade, joints, edges = site.stones(6, 5)
    paved = square + 0.14 * shade < 0.92
    site.shade(paved, "#d4c8b4 #c0b4a8 #ccc0b0 #b8b0ac #d8ccb8", shade)
    site.paint(paved & edges, "#ffffff30")
    site.paint(paved & joints, "#a09484")
    return earth


def draw_pond(site: Site) -> Stencil:
    outside = site.trail([(140, 236, 17), (160, 230, 22), (184, 238, 16)]) + 2.5 * site.noise(12)
    water = outside < 0
    site.paint(grown(water, 3), "#c8bc80")
    site.shade(water, "#4088c8 #4c9cd4 #60b4dc #88d0dc", 1 + outside / 7 + 0.15 * site.checker)
    site.paint(water & ~shifted(water, 0, 3), "#3c7ca8")
    site.paint(water & ~shifted(water, 0, 2), "#8c6c48")
    for x, y in site.spots(outside < -6, 20):
        site.box(x - 2, y, site.rng.randrange(2, 6), 1, "#c0ecf8")
    for x, y in ((136, 232), (143, 240), (133, 241), (184, 243), (178, 228)):
        site.sprite(x, y, LILY, INKS)
    site.sprite(158, 228, ".pp.... okp...p .pppppp .ppmmp. ..ppp..", INKS)
    draw_reeds(site, (abs(outside) < 2) & (abs(site.x - 160) > 30) & (site.y > 230), 36)
    return grown(water, 4)


def draw_beds(site: Site, x: int, y: int, width: int, rows: int) -> None:
    site.box(x, y, width, rows * 9, "#906440")
    for row in range(rows):
        site.box(x, y + row * 9 + 1, width, 2, "#a87c50")
        site.box(x, y + row * 9 + 8, width, 1, "#704c34")
        for left in range(x + 2, x + width - 5, 8):
            site.sprite(left, y + row * 9 + 1, PUMPKIN if row % 2 else CABBAGE, INKS)


def draw_ground(site: Site) -> None:
    draw_grass(site)
    bare = draw_lanes(site) | draw_pond(site)
    draw_flowers(site, ~grown(bare, 3) & (site.noise(15, 11) > 0.5), 420)
    draw_beds(site, 356, 54, 50, 3)
