"""The cavern: a hill in side view, with a mine, a pool under a shaft, and two grottoes of crystals."""

from pathlib import Path

from cavern_land import Land, draw_back_wall, draw_pool, draw_rock, draw_sky, shape_land
from foliage import AUTUMN, OAK, PINE, draw_flowers, draw_leaves, draw_needles, draw_trunk
from pen import polar, tone
from raster import Raster, grown, save_mask, shifted

INKS = {"k": "#38282c", "d": "#644028", "w": "#9c6c40", "l": "#cc9c60", "m": "#9898a8", "p": "#fff8e0",
        "y": "#ffe070", "o": "#f88830", "r": "#c84040", "b": "#4878c0", "s": "#f8c8a0", "c": "#90ffd8"}
TORCH = "..o.. .oyo. oypyo oypyo .oyo. kmmmk .kdk. ..d.. ..d.."
MINER = """..yyyy.. .yyyyyp. yyyyyyyy .dssks.. .dssss.. .rrrrr.. rrbrbrr. srbbbrs. .bbbbb.. .bbbbb.. .bb.bb..
    .kk.kkk."""
CHEST = """..dddddddd.. .dwywwwwywd. dwwywwwwywwd dddyddddyddd dwwywppwywwd dwwywyywywwd dwwywwwwywwd
    dddddddddddd"""
CART = """....yy.yp..... ..yypyyyyyoy.. kkkkkkkkkkkkkk kmmmmmmmmmmmmk .kmkmmmmmmkmk. .kmmmmmmmmmmk. ..kkkkkkkkkk..
    ..kmk....kmk.. ...k......k..."""
MUSHROOM = ".ccc. ccpcc ..p.. ..p.."
FISH = ".ooo.o okoooo .ooo.o"

TREES = [(18, 15, OAK), (108, 11, PINE), (138, 16, OAK), (168, 10, PINE), (240, 14, AUTUMN), (296, 12, PINE),
         (318, 9, PINE), (410, 15, OAK)]
TORCHES = [(128, 108), (146, 160), (292, 129), (338, 110), (298, 184)]
VIOLET, ICE = "#c890ff", "#80e0ff"
CRYSTALS = [(34, 15, ICE), (66, 23, ICE), (94, 11, ICE), (328, 14, VIOLET), (362, 26, VIOLET), (398, 15, "#ff98d8")]


def draw_plants(art: Raster, land: Land) -> None:
    for x, radius, ramp in TREES:
        foot = land.floor_under(x, 0) + 1
        draw_trunk(art, x, foot, 14)
        if ramp == PINE:
            draw_needles(art, x, foot - 8, radius)
        else:
            draw_leaves(art, x, foot - 7 - radius, radius, ramp)
    for x in (42, 90, 222, 268, 344, 386):
        draw_leaves(art, x, land.floor_under(x, 0) - 3, 6, OAK)
    ground = land.rock & ~shifted(land.rock, 0, 1) & (land.depth < 3)
    for x, y in art.spots(ground, 170):
        art.box(x, y - art.rng.randrange(1, 4), 1, 3, art.rng.choice(("#78c050", "#a8dc60")))
    draw_flowers(art, shifted(ground, 0, -3), 30)
    for x, y in art.spots(land.caves & shifted(land.rock, 0, 1) & (abs(art.x - 208) < 24) & (art.y < 130), 16):
        for drop in range(art.rng.randrange(6, 24)):
            art.box(x - drop % 2, y + drop, 1 + (drop % 3 == 0), 1, "#58a048" if drop % 3 else "#88c858")


def draw_crystals(art: Raster, x: int, foot: int, length: int, color: str) -> None:
    for lean, share in ((-52, 0.55), (48, 0.6), (-24, 0.8), (22, 0.75), (-3, 1)):
        root, heading, half = (x + lean / 14, foot + 1), lean - 90, 1.2 + length * share / 11
        shoulder, tip = polar(*root, length * share * 0.75, heading), polar(*root, length * share, heading)
        for side, face in ((90, tone(color, 0.72)), (-90, color)):
            art.draw.polygon([root, polar(*root, half * 0.7, heading + side), polar(*shoulder, half, heading + side),
                              tip], face)
        art.draw.line([polar(*root, length * share * 0.4, heading), tip], "#f8f0ff")


def draw_mine(art: Raster, land: Land) -> None:
    for x, y in ((92, 96), (116, 106), (322, 122), (352, 116)):
        top = y - int(land.rock[y::-1, x].argmax())
        art.bevel(x - 1, top, 3, land.floor_under(x, y) - top + 1, INKS["w"])
        art.bevel(x - 5, top + 2, 11, 3, INKS["l"])
    foot = land.floor_under(306, 150)
    for left in (302, 309):
        art.box(left, 136, 1, foot - 133, INKS["d"])
    for top in range(138, foot, 4):
        art.box(302, top, 8, 1, INKS["l"])
    for x, y in TORCHES:
        art.sprite(x - 2, y - 3, TORCH, INKS)


def draw_finds(art: Raster, land: Land) -> None:
    for x, y, sprite in ((104, 100, MINER), (377, 120, CHEST), (336, 120, CART), (110, 180, MUSHROOM),
                         (117, 178, MUSHROOM), (122, 176, MUSHROOM)):
        rows = sprite.split()
        art.sprite(x - len(rows[0]) // 2, land.floor_under(x, y) - len(rows), sprite, INKS)
    for x, y in ((204, 188), (226, 196), (236, 184)):
        art.sprite(x, y, FISH, INKS)
    for x, length, color in CRYSTALS:
        draw_crystals(art, x, land.floor_under(x, 195), length, color)
    for x, y in art.spots(land.caves & ~grown(land.rock, 2) & (art.y > 165) & (abs(art.x - 212) > 112), 44):
        art.box(x, y, 1, 1, "#ffffff")


def draw_cavern(folder: Path) -> None:
    art = Raster(27, 15, seed=1901)
    land = shape_land(art)
    draw_sky(art)
    draw_back_wall(art, land)
    draw_mine(art, land)
    draw_pool(art, land)
    draw_finds(art, land)
    draw_rock(art, land)
    draw_plants(art, land)
    art.save(folder / "cavern.png")
    save_mask(land.rock, folder / "rock.png", scale=1)
