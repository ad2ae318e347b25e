"""The cavern's land: the sky, the hill in section, the back wall of its caves, and the pool."""

from dataclasses import dataclass

import numpy as np

from raster import Field, Raster, Stencil, grown, shifted

SKYLINE = [(0, 98), (40, 97), (62, 92), (78, 70), (104, 58), (150, 52), (190, 58), (240, 56), (290, 44), (340, 48),
           (390, 62), (432, 66)]
# Each stop is x, y and half the width there.
TUNNELS = [
    [(54, 84, 12), (84, 91, 14), (112, 104, 14), (140, 118, 13), (176, 134, 18)],
    [(176, 146, 26), (214, 146, 40), (252, 152, 30)],
    [(198, 50, 13), (201, 76, 10), (208, 112, 15)],
    [(186, 186, 16), (216, 194, 22), (250, 186, 16)],
    [(260, 144, 15), (300, 130, 12), (340, 116, 19), (392, 120, 19)],
    [(366, 48, 9), (368, 74, 8), (372, 104, 10)],
    [(306, 134, 9), (306, 170, 9)],
    [(308, 188, 14), (340, 196, 25), (376, 194, 27), (404, 202, 16)],
    [(170, 152, 11), (140, 168, 11), (108, 180, 15), (72, 184, 28), (36, 192, 20)],
]
STALACTITES = [(60, 12), (78, 15), (88, 8), (334, 11), (362, 15), (372, 8), (390, 11)]
POOL_LEFT, POOL_RIGHT, POOL_SURFACE = 164, 272, 176


@dataclass(frozen=True)
class Land:
    rock: Stencil
    caves: Stencil
    pool: Stencil
    depth: Field  # below the skyline

    def floor_under(self, x: int, y: int) -> int:
        return y + int(self.rock[y:, x].argmax())


def shape_land(art: Raster) -> Land:
    skyline = np.interp(art.x[0], [x for x, _ in SKYLINE], [y for _, y in SKYLINE]) + 2 * art.noise(14)[0]
    depth = art.y - skyline
    hollow = np.min([art.trail(tunnel) for tunnel in TUNNELS], axis=0) + 3 * art.noise(15, 12) + art.noise(5) < 0
    rock = (depth >= 0) & ~hollow
    for x, length in STALACTITES:
        ceiling = 190 - int(rock[190::-1, x].argmax())
        rock |= art.polygon([(x - 4, ceiling - 4), (x + 4, ceiling - 4), (x, ceiling + length)])
    pool = ~rock & (art.x >= POOL_LEFT) & (art.x < POOL_RIGHT) & (art.y >= POOL_SURFACE)
    return Land(rock, (depth >= 0) & ~rock, pool, depth)


def draw_sky(art: Raster) -> None:
    art.shade(~art.nothing(), "#58a0e8 #68b0f0 #80c0f4 #9cd0f4 #b8e0f4 #d8ecec", art.y / 42 - 1 + 0.08 * art.checker)
    for x, y, size in ((44, 26, 9), (196, 18, 7), (272, 13, 4), (398, 22, 8)):
        cloud = art.nothing()
        for across, share in ((-2, 0.6), (-0.9, 1.1), (0.4, 1.35), (1.6, 0.8), (2.6, 0.45)):
            cloud |= art.ellipse(x + across * size, y, size * share) & (art.y <= y + 1)
        art.paint(cloud, "#d0e4f8")
        art.paint(cloud & shifted(cloud, -1, -3), "#ffffff")
    for level, reach, width, color in ((50, 16, 30, "#98b8dc"), (68, 9, 36, "#80acb8"), (84, 5, 22, "#689c90")):
        art.paint(art.y > level + reach * art.noise(width)[0] + 1.5 * art.noise(6)[0], color)


def draw_back_wall(art: Raster, land: Land) -> None:
    shade, joints, edges = art.stones(11, 17)
    level = 0.35 * shade + 0.35 * art.noise(4, 22) + 0.12 * art.noise(2) + 0.3 * edges - 0.5 * joints
    art.shade(land.caves, "#847c7c #988c84 #ac9c8c #bcac98 #d0c0a4", level)
    for reach in (2, 4, 7):
        art.paint(land.caves & grown(land.rock, reach), "#20183020")


def draw_rock(art: Raster, land: Land) -> None:
    shade, joints, edges = art.stones(13, 8)
    level = 0.4 * shade + 0.3 * art.noise(70, 9) + 0.12 * art.noise(2) + 0.45 * edges - 0.9 * joints
    art.shade(land.rock, "#60546c #807080 #988490 #b09c9c #ccb8ac", level)
    soil = land.rock & (land.depth < 17 + 5 * art.noise(16) + 5 * shade)
    art.shade(soil, "#94603c #a87044 #b88050 #cc9460", 0.5 * art.noise(9, 3) + 0.4 * art.noise(2))
    for x, y in art.spots(soil & ~grown(~soil, 3), 70):
        art.bevel(x, y, 3, 2, "#b8a898")
    for x, y in art.spots(land.rock & (land.depth > 50) & ~grown(land.caves, 3) & (art.noise(14) > 0.7), 70):
        art.bevel(x, y, 2, 2, "#ffd060")
    art.paint(land.rock & grown(land.caves), "#281c30b0")
    art.paint(land.rock & ~shifted(land.rock, 0, 2) & ~soil, "#e8d8c0")
    turf = land.rock & (land.depth < 5 + 2 * art.noise(2, 30))
    art.paint(shifted(turf, 0, 1) & land.rock, "#583c30")
    art.shade(turf, "#a8dc60 #78c050 #54a048", land.depth / 2.5 - 1)


def draw_pool(art: Raster, land: Land) -> None:
    art.paint(land.pool, "#70e8ffb8")
    art.paint(land.pool & (art.y == POOL_SURFACE), "#e0fcff")
    art.paint(land.pool & (art.y < POOL_SURFACE + 9) & (art.noise(7, 1) > 0.6), "#ffffff50")
    for x, y in art.spots(land.pool & shifted(land.rock, 0, -1) & (art.y > 196), 14):
        art.draw.point([(x + rise // 3 % 2, y - rise) for rise in range(art.rng.randrange(5, 14))], "#38a078")
