"""The castle: a Tiled map of a throne room, a library, a cellar and a moonlit yard, with its tileset."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from PIL import Image

from pen import tone
from pixel_art import TILE, Sheet

SCALE = 2
SIDE = TILE * SCALE
COLUMNS = 8

# Capitals and signs stand on the floor to their left.
PLAN = """
    ##############################
    #SSS#SSS##b##t###t##b###t##t##
    #=======#.....rKr.....#......#
    #=======#.P...rrr...P.#X....O#
    #==TT===#.....rrr.....#...P..#
    #=======#...F.rrr.F..........#
    #========.P...rrr...P.#.....O#
    #=O=====#.....rrr.....#O..XX.#
    ####t####.....rrr.....#####.##
    #,,,,,,,#.P...rrr...P.#,,,,,,#
    #,B,,,,,#.....rrr.....#,,,,B,#
    #,,,,,,,##b#t#rrr#t#b##,,,,,,#
    #,,,F,,,,,,,,,...,,,,,,,~~~,,#
    #,,,,,,X,,,,,,...,,,B,,~~~~~,#
    #,O,,,,,,,B,,,...,,,,,,~~~~,,#
    #,,,,B,,,,,,,,...,,,,,,,,,,,B#
    ##############...#############""".split()

INKS = {"k": "#2c2430", "d": "#6c4428", "w": "#a87040", "l": "#d0a060", "m": "#8c8c9c", "y": "#ffe070",
        "o": "#f88830", "r": "#b83040", "R": "#801c34", "g": "#58a050", "G": "#307040", "p": "#f0e8d0"}
TORCH = "..y.. .yyo. oypyo oyyyo .ooo. kmmmk .kdk. .kdk. ..k.."
BANNER = "llllllll .rrrrrr. .rryyrr. .ryrryr. .ryrryr. .rryyrr. .rrrrrr. .rrrrrr. .rRRRRr. .rR..Rr. .R....R."
THRONE = """y...yy...y ylyllllyly lrrrrrrrrl lrrryyrrrl lrrrrrrrrl lrrrrrrrrl ylRRRRRRly llrrrrrrll llrrrrrrll
    llllllllll dl......ld"""
BARREL = """...kkkkkk... ..kmwwwwmk.. .kmwlwwlwmk. kmwwlwwlwwmk kmwwlwwlwwmk kmwwlwwlwwmk kmwwlwwlwwmk .kmwlwwlwmk.
    .kdmmmmmmdk. ..kddddddk.. ...kkkkkk..."""
BUSH = """....gggg.... ..gggggGgg.. .gggGggggGg. gggggggGgggG gGgggrggggGG ggggGgggGgGG GgGggggGgGGG .GGgGGgGrGG.
    ..GGGGGGGG.. ....GGGG...."""
FIRE = "....y..... ...yo..o.. ..oyyo.... .oypyyo... .oyppyoo.. mdoyyyodm. mwddddwwm. .mm.mm.m.."

WATER = {(x, y) for y, row in enumerate(PLAN) for x, mark in enumerate(row) if mark == "~"}
AROUND = [(right, down) for down in (-1, 0, 1) for right in (-1, 0, 1)]

Painter = Callable[[Sheet, int, int, Random], None]


def flagstones(sheet: Sheet, x: int, y: int, rng: Random) -> None:
    for left, top in ((0, 0), (8, 0), (0, 8), (8, 8)):
        sheet.bevel(x + left, y + top, 8, 8, tone("#b0a8a8", rng.uniform(0.86, 1.06)))
    sheet.box(x + rng.randrange(1, 13), y + rng.randrange(1, 14), 2, 1, "#00001028")


def planks(sheet: Sheet, x: int, y: int, rng: Random) -> None:
    for top in range(0, TILE, 4):
        sheet.box(x, y + top, TILE, 4, tone("#c09060", rng.uniform(0.9, 1.05)))
        sheet.box(x, y + top + 3, TILE, 1, "#30100050")
        sheet.box(x + rng.randrange(TILE), y + top, 1, 3, "#30100040")


def speckled(color: str, width: int, height: int) -> Painter:
    def paint(sheet: Sheet, x: int, y: int, rng: Random) -> None:
        sheet.box(x, y, TILE, TILE, color)
        for _ in range(9):
            sheet.box(x + rng.randrange(TILE - width), y + rng.randrange(TILE - height), width, height,
                      tone(color, rng.choice((0.86, 1.14))))
    return paint


def carpet(sheet: Sheet, x: int, y: int, rng: Random) -> None:
    sheet.box(x, y, TILE, TILE, "#b83848")
    sheet.draw.polygon([(x + 7, y + 3), (x + 11, y + 7), (x + 7, y + 11), (x + 3, y + 7)], outline="#d88858")


def bricks(color: str, height: int) -> Painter:
    def paint(sheet: Sheet, x: int, y: int, rng: Random) -> None:
        for row, top in enumerate(range(0, TILE, height)):
            for left, width in ((0, 8), (8, 8)) if row % 2 else ((0, 4), (4, 8), (12, 4)):
                sheet.bevel(x + left, y + top, width, height, tone(color, rng.uniform(0.88, 1.08)))
    return paint


def shelves(sheet: Sheet, x: int, y: int, rng: Random) -> None:
    sheet.box(x, y, TILE, TILE, INKS["d"])
    for top in (1, 8):
        sheet.box(x + 1, y + top, 14, 6, INKS["k"])
        for left in range(1, 15, 2):
            gap = rng.randrange(3)
            sheet.box(x + left, y + top + gap, 2, 6 - gap, rng.choice(("#c05050", "#5880c0", "#60a070", "#d8c080")))


def pillar(sheet: Sheet, x: int, y: int, rng: Random) -> None:
    for radius, color in ((6, "#585868"), (5, "#a8a8b8"), (3, "#d0d0d8")):
        sheet.disc(x + 8, y + 8, radius, color)


def crate(sheet: Sheet, x: int, y: int, rng: Random) -> None:
    sheet.bevel(x + 1, y + 1, 14, 14, INKS["l"])
    sheet.bevel(x + 3, y + 3, 10, 10, INKS["w"])
    sheet.draw.line((x + 3, y + 3, x + 12, y + 12), INKS["l"], 2)


def table(sheet: Sheet, x: int, y: int, rng: Random) -> None:
    sheet.bevel(x, y + 2, TILE, 12, INKS["d"])
    sheet.bevel(x + 2, y + 5, 7, 5, INKS["p"])
    sheet.box(x + 12, y + 6, 2, 4, INKS["p"])
    sheet.box(x + 12, y + 4, 2, 2, INKS["y"])


def typed(rows: str) -> Painter:
    def paint(sheet: Sheet, x: int, y: int, rng: Random) -> None:
        words = rows.split()
        sheet.sprite(x + (TILE - len(words[0])) // 2, y + (TILE - len(words) - 2) // 2, rows, INKS)
    return paint


def flame(rows: str) -> Painter:
    """The burning part of a sprite, for a layer that is not lit."""
    def paint(sheet: Sheet, x: int, y: int, rng: Random) -> None:
        words = rows.split()
        left, top = x + (TILE - len(words[0])) // 2, y + (TILE - len(words) - 2) // 2
        for down, word in enumerate(words):
            for right, ink in enumerate(word):
                if ink in "yop":
                    sheet.box(left + right, top + down, 1, 1, INKS[ink])
    return paint


def bank(column: int, row: int) -> Painter:
    """The kerb of one cell of the pond, on each side and corner where the water ends."""
    def paint(sheet: Sheet, x: int, y: int, rng: Random) -> None:
        spans = {-1: [0], 0: [0, 4, 8, 12], 1: [12]}
        stones = {(left, top) for right, down in AROUND if (column + right, row + down) not in WATER
                  for left in spans[right] for top in spans[down]}
        for left, top in sorted(stones):
            if top < 12:
                sheet.box(x + left, y + top + 4, 4, 2, "#3890b0")
            sheet.bevel(x + left, y + top, 4, 4, tone("#90847c", rng.uniform(0.8, 1.1)))
    return paint


# A name that comes several times is a tile with that many looks.
TILES: list[tuple[str, Painter]] = [
    *[(".", flagstones)] * 4, *[("=", planks)] * 2, *[(",", speckled("#68a060", 1, 2))] * 3,
    *[("~", speckled("#68d8e8", 4, 1))] * 2, ("r", carpet), *[("#", bricks("#787890", 8))] * 2,
    *[("face", bricks("#b0a098", 4))] * 2, *[("S", shelves)] * 2, ("P", pillar), ("X", crate), ("O", typed(BARREL)),
    ("T", table), ("K", typed(THRONE)), ("B", typed(BUSH)), ("F", typed(FIRE)), ("b", typed(BANNER)),
    ("t", typed(TORCH)), ("F flame", flame(FIRE)), ("t flame", flame(TORCH)),
    *[(f"bank {x} {y}", bank(x, y)) for x, y in sorted(WATER)]]


def tile_id(name: str) -> int:
    return next(index for index, tile in enumerate(TILES) if tile[0] == name)


def properties(indent: int, **values: str | float) -> str:
    def kind(value: str | float) -> str:
        return "float" if not isinstance(value, str) else "color" if value.startswith("#") else "string"
    lines = [f' <property name="{name}" type="{kind(value)}" value="{value}"/>' for name, value in values.items()]
    return "".join(f"{' ' * indent}{line}\n" for line in ["<properties>", *lines, "</properties>"])


def write_tileset(folder: Path, rng: Random) -> None:
    rows = -(-len(TILES) // COLUMNS)
    sheet = Sheet(COLUMNS, rows, "#ff00ff")
    for index, (_, paint) in enumerate(TILES):
        paint(sheet, index % COLUMNS * TILE, index // COLUMNS * TILE, rng)
    # A sheet has no alpha, so the backing is keyed out, and where a shadow fell on it the shadow is kept.
    keyed = [(0, 0, 16, 255 - red) if green == 0 and red > 128 else (red, green, blue, 255)
             for red, green, blue in sheet.image.getdata()]
    image = Image.new("RGBA", sheet.image.size)
    image.putdata(keyed)
    image.resize((COLUMNS * SIDE, rows * SIDE), Image.NEAREST).save(folder / "castle.png")

    def blocking(name: str, inset: int, shape: str) -> str:
        size = SIDE - 2 * inset
        return (f' <tile id="{tile_id(name)}">\n  <objectgroup draworder="index">\n'
                f'   <object id="1" x="{inset}" y="{inset}" width="{size}" height="{size}">{shape}</object>\n'
                '  </objectgroup>\n </tile>\n')

    (folder / "castle.tsx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<tileset version="1.8" name="castle" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{COLUMNS * rows}" '
        f'columns="{COLUMNS}">\n <image source="castle.png" width="{COLUMNS * SIDE}" height="{rows * SIDE}"/>\n'
        + blocking("P", 4, "<ellipse/>") + blocking("X", 2, "") + blocking("O", 5, "<ellipse/>")
        + f' <tile id="{tile_id("F")}" type="light">\n'
        + properties(2, color="#ffff9648", radius=210, intensity=1, flicker=0.35, softness=5) + ' </tile>\n'
        + f' <tile id="{tile_id("t")}" type="light">\n'
        + properties(2, color="#ffffb468", radius=220, flicker=0.2, softness=3, angle=90)
        + ' </tile>\n</tileset>\n')


def layer_names() -> dict[str, list[list[str]]]:
    """What each cell of each tile layer holds, from the back to the front."""
    layers = {name: [[""] * len(row) for row in PLAN] for name in ("floor", "water", "walls", "props", "flames")}
    for y, row in enumerate(PLAN):
        floor = "."
        for x, mark in enumerate(row):
            if mark in "#btS":
                faces_floor = y + 1 < len(PLAN) and PLAN[y + 1][x] not in "#btS"
                layers["walls"][y][x] = "S" if mark == "S" else "face" if faces_floor else "#"
                floor = "."
            else:
                floor = mark if mark in ".=,~r" else floor
                layers["water" if floor == "~" else "floor"][y][x] = floor
            if mark in "PXO":
                layers["walls"][y][x] = mark
            if mark in "TKBFbt":
                layers["props"][y][x] = mark
            if mark in "Ft":
                layers["flames"][y][x] = f"{mark} flame"
            if mark == "~":
                layers["props"][y][x] = f"bank {x} {y}"
    return layers


def light_object(number: int, attributes: str, shape: str, **values: str | float) -> str:
    return f'  <object id="{number}" {attributes}>\n{properties(3, **values)}   {shape}\n  </object>\n'


def draw_castle(folder: Path) -> None:
    rng = Random(7)
    write_tileset(folder, rng)
    size = f'width="{len(PLAN[0])}" height="{len(PLAN)}"'
    text = ('<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} tilewidth="{SIDE}" '
            f'tileheight="{SIDE}" infinite="0" nextlayerid="8" nextobjectid="7">\n'
            + properties(1, ambient="#ff303658") + ' <tileset firstgid="1" source="castle.tsx"/>\n')
    for number, (name, rows) in enumerate(layer_names().items(), 1):
        ids = [[rng.choice([index + 1 for index, tile in enumerate(TILES) if tile[0] == mark] or [0]) for mark in row]
               for row in rows]
        lines = ",\n".join(",".join(map(str, row)) for row in ids)
        text += f' <layer id="{number}" name="{name}" {size}>\n  <data encoding="csv">\n{lines}\n</data>\n </layer>\n'
    text += (
        ' <objectgroup id="6" name="collision" color="#ff4040">\n'
        '  <object id="1" name="cellar-door" x="720" y="160">\n   <polyline points="0,0 0,32"/>\n  </object>\n'
        ' </objectgroup>\n <objectgroup id="7" name="lights" color="#ffd040">\n'
        + light_object(2, 'name="candles" x="-22" y="-6" width="300" height="300"', "<ellipse/>",
                       color="#ffffd890", flicker=0.1)
        + light_object(3, 'name="moonlit-pond" x="600" y="280" width="420" height="300"', "<ellipse/>",
                       color="#ff90b0f0", intensity=0.3)
        + light_object(4, 'name="sentry" x="496" y="536"', '<polygon points="0,0 -130,-330 130,-330"/>',
                       color="#ffd8e8ff", intensity=0.8, softness=2)
        + light_object(5, 'name="potion" x="790" y="218"', "<point/>", color="#ff50ff90", radius=110, pulse=0.5)
        + ' </objectgroup>\n</map>\n')
    (folder / "castle.tmx").write_text(text)
