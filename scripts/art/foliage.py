"""Pixel-art trees, bushes and flowers, which look the same from the side and in three-quarter view."""

import numpy as np

from pen import polar
from raster import Raster, Stencil, grown, shifted

OAK = "#24543c #30703e #458c42 #64a848 #8cc454 #b8dc6c"
AUTUMN = "#7c3830 #a84c30 #d06c30 #e89438 #f4b848 #fcdc74"
BLOSSOM = "#884870 #b4608c #d880a4 #f0a4bc #fcc8d4 #ffe8ec"
PINE = "#1c4440 #245848 #307050 #448858 #64a464 #8cc074"
PETALS = ("#ffffff", "#ffe060", "#ff8ca8", "#b8a0ff", "#f86050")


def draw_leaves(art: Raster, x: int, y: int, radius: int, ramp: str) -> Stencil:
    """A round mass of leafy clumps, each brightest at its upper left."""
    clumps = [polar(x, y, radius * reach, turn + art.rng.uniform(-12, 12))
              for reach, step in ((0.68, 40), (0.33, 90)) for turn in range(0, 360, step)]
    ragged = art.noise(2)
    whole, level = art.nothing(), np.zeros(art.x.shape)
    for clump_x, clump_y in sorted(clumps, key=lambda clump: -clump[1]):
        size = radius * art.rng.uniform(0.36, 0.46)
        right, down = (art.x - clump_x) / size, (art.y - clump_y) / size
        clump = np.hypot(right, down) + ragged / size < 1
        level = np.where(clump, -0.18 * right - 0.42 * down, level)
        whole |= clump
    art.shade(whole, ramp, level + 0.08 + 0.22 * ragged - (0.3 * (art.x - x) + 0.45 * (art.y - y)) / radius)
    art.paint(whole & ~shifted(whole, -1, -1), ramp.split()[0])
    return whole


def draw_needles(art: Raster, x: int, y: int, radius: int) -> Stencil:
    """A pine's tiers, from the lowest at y upwards."""
    ragged, whole = art.noise(1.5, 4), art.nothing()
    for tier in range(4):
        half, hem = radius * (1 - 0.21 * tier), y - tier * radius * 0.55
        rise = (hem - art.y) / (half * 1.25)
        skirt = (abs(art.x - x) < half * (1 - rise)) & (art.y < hem + 2 + 2 * ragged - abs(art.x - x) / 4)
        art.paint(shifted(skirt, 0, 2) & whole, PINE.split()[0])
        art.shade(skirt, PINE, 0.3 - 0.65 * (art.x - x) / half - 0.5 * rise + 0.3 * ragged)
        whole |= skirt
    art.paint(whole & ~shifted(whole, -1, -1), PINE.split()[0])
    return whole


def draw_trunk(art: Raster, x: int, foot: int, length: int) -> None:
    for left, top, width, height in ((-3, length, 6, length), (-4, 2, 8, 2), (-5, 1, 10, 1)):
        art.box(x + left, foot - top, width, height, "#583828")
    art.box(x - 2, foot - length, 3, length - 1, "#8c6038")
    art.box(x - 2, foot - length, 1, length - 3, "#b08450")


def draw_flowers(art: Raster, bed: Stencil, count: int) -> None:
    for x, y in art.spots(bed, count):
        petal = PETALS[(x // 37 + y // 29 + art.rng.randrange(2)) % len(PETALS)]  # neighbours share their colours
        art.box(x, y, 1, 3, "#3c7c3c")
        if art.rng.random() < 0.5:
            art.draw.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], petal)
        art.box(x, y, 1, 1, "#ffe890")


def draw_reeds(art: Raster, bank: Stencil, count: int) -> None:
    for x, y in art.spots(grown(bank), count):
        length = art.rng.randrange(4, 9)
        art.box(x, y - length, 1, length, art.rng.choice(("#3c7c3c", "#589844")))
        art.box(x, y - length - 1, 1, 2, "#8c5430")
