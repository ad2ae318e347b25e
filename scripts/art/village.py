"""The village: houses round a square with a well, in three-quarter view. No sun or lamplight is painted in."""

from pathlib import Path

from foliage import AUTUMN, BLOSSOM, OAK, PINE
from village_cottage import draw_cottage
from village_ground import draw_ground
from village_houses import House, draw_house
from village_props import (BARREL, CRATE, HEN, draw_bush, draw_fence, draw_lamp, draw_stall, draw_tree, draw_villager,
                           draw_well, stand)
from village_site import INKS, Site

HOUSES = [House(31, 96, "wDw", "#d06848"), House(141, 84, "wDw.", "#6080b8", front=45, depth=33),
          House(273, 74, "wDw", "#d8b060", thatched=True), House(27, 226, "wDw", "#d8b060", thatched=True)]
FENCES = [[(350, 48), (414, 48), (414, 88), (390, 88)], [(350, 48), (350, 88), (374, 88)],
          [(12, 142), (108, 142)], [(12, 108), (52, 108)], [(76, 108), (116, 108)], [(244, 264), (284, 264)]]
TREES = [(8, 42, 17, OAK), (44, 22, 14, PINE), (78, 20, 16, OAK), (112, 50, 15, PINE), (352, 30, 16, OAK),
         (388, 32, 13, PINE), (422, 38, 18, AUTUMN), (6, 84, 12, PINE), (132, 206, 16, BLOSSOM),
         (6, 196, 13, PINE), (424, 168, 14, PINE), (10, 276, 19, AUTUMN), (428, 276, 18, OAK),
         (104, 292, 17, OAK), (198, 296, 14, PINE)]
BUSHES = [(100, 92, 7), (134, 80, 6), (268, 72, 6), (342, 70, 6), (94, 222, 7), (282, 244, 6), (410, 214, 7),
          (204, 212, 6), (48, 262, 7), (324, 268, 7), (336, 270, 6), (280, 140, 6)]
LAMPS = [(84, 124), (156, 114), (250, 156), (326, 104), (78, 256), (212, 200)]


def draw_village(folder: Path) -> None:
    site = Site(27, 17, seed=1848)
    draw_ground(site)
    for tree in TREES:
        draw_tree(site, *tree)
    for house in HOUSES:
        draw_house(site, house)
    draw_cottage(site)
    for bush in BUSHES:
        draw_bush(site, *bush)
    for fence in FENCES:
        draw_fence(site, fence)
    for x, foot, sprite in ((224, 84, BARREL), (193, 96, CRATE), (203, 98, CRATE), (20, 98, BARREL),
                            (16, 228, CRATE), (404, 194, BARREL)):
        stand(site, "goods", x, foot, sprite, 16)
    draw_well(site, 198, 138)
    draw_stall(site, 126, 158)
    for lamp in LAMPS:
        draw_lamp(site, *lamp)
    for villager in ((196, 166, "d", "b"), (226, 120, "y", "r"), (372, 112, "k", "G")):
        draw_villager(site, *villager)
    for x, y in ((248, 214), (262, 226), (250, 240)):
        site.sprite(x, y, HEN, INKS)
    site.save(folder / "village.png")
    site.save_walls(folder)
