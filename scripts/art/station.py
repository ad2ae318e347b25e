"""The space station: a bridge, a laser corridor, a reactor, a greenhouse, a hold and a row of sleepers."""

from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from pen import tone
from pixel_art import TILE, Cell, Sheet, cells, save_enlarged, surrounding, tile_walls
from wall_file import write_walls

DECKS = {
    "#8494b0": [(3, 3, 7, 5), (19, 12, 8, 3)],
    "#9098a4": [(10, 5, 8, 2), (5, 8, 2, 2), (9, 12, 2, 2), (13, 7, 2, 2), (21, 10, 2, 2), (17, 13, 2, 2)],
    "#788490": [(18, 3, 9, 7)],
    "#94a89c": [(3, 10, 6, 5)],
    "#a09888": [(11, 9, 6, 6)],
}
FLOOR = cells(room for rooms in DECKS.values() for room in rooms)
HULL = surrounding(FLOOR)
CRATES = {(12, 10), (15, 10), (12, 13), (15, 12), (16, 9)}
PLANTERS = [(54, 170), (54, 194), (54, 218), (112, 170), (112, 222)]
CONSOLES = [(64, 44), (96, 44), (128, 44)]
PYLONS = {(20, 4), (24, 4), (20, 8), (24, 8)}

INKS = {"k": "#20243a", "d": "#4a5470", "m": "#8894ac", "w": "#e4ecf4", "c": "#68e0f0", "b": "#3878c0",
        "o": "#f08838", "r": "#d84048", "g": "#58c058", "G": "#2c8048", "y": "#f8d850", "s": "#f0c098"}
CONSOLE = """
    kkkkkkkkkkkkkkkk kmmmmmmmmmmmmmmk kmbbbbbbbbbbbbmk kmbcccbbbbbcbbmk kmbbbbbbbcbcbbmk kmbccccbbcbccbmk
    kmbbbbbbbbbbbbmk kmmmmmmmmmmmmmmk kddddddddddddddk kdwdwdwdwddrdydk kddwdwdwdddddddk kkkkkkkkkkkkkkkk"""
SEAT = ".kkkkkk. kdrrrrdk kdrrrrdk kdrrrrdk kkkkkkkk krrrrrrk .kkkkkk."
CREW = """
    ...kkkk... ..kwwwwk.. .kwbbbbwk. .kwbccbwk. ..kwwwwk.. .kooooook. kokowwokok kwkooookwk ..kooook.. ..kokkok..
    ..kdkkdk.."""
PLANT = "...g.g... .g.gGg.g. ..gGrGg.. gGGgGgGGg ..GgGgr.. .g.GGG.g. ....G...."
POD = """
    ..kkkkkkkk.. .kwwwwwwwwk. kwwbbbbbbwwk kwbccccccbwk kwbccsscwbwk kwbcsssswbwk kwbccssccbwk kwbcwwwwcbwk
    kwbwwwwwwbwk kwbcwwwwcbwk kwbcwwwwcbwk kwbcwccwcbwk kwbcwccwcbwk kwwbbbbbbwwk kmwwwwwwwwmk kmmgmmddmmmk
    .kmmmmmmmmk. ..kkkkkkkk.."""
EMITTER = "kkkkk kdrdk kdddk kkkkk"
BEACON = ".kkkk. krwrrk krrrrk krrrrk krrrrk .kkkk."
# Each tube's colour and corners, under the lights with a `line` in level.json.
TUBES = [("#ffd0f4", [(50, 76), (50, 125), (76, 125)]), ("#ffd0f4", [(157, 116), (157, 125), (116, 125)]),
         ("#fff8e0", [(212, 81), (235, 81)]), ("#ffe0a8", [(180, 237), (267, 237)]),
         ("#d0fcff", [(308, 237), (428, 237)]),
         *[("#ffd8f8", [(x + 2, y - 1), (x + 23, y - 1)]) for x, y in PLANTERS if y != 194]]


def draw_space(sheet: Sheet, rng: Random) -> None:
    for _ in range(420):
        sheet.box(rng.randrange(sheet.image.width), rng.randrange(sheet.image.height), 1, 1,
                  rng.choice(("#ffffff", "#98a8e0", "#6068a8")))
    for x, y in ((17, 23), (322, 14), (462, 83), (143, 273)):
        sheet.box(x - 2, y, 5, 1, "#ffffff")
        sheet.box(x, y - 2, 1, 5, "#ffffff")
    for step, color in enumerate(("#303878", "#4868b8", "#68a0e0", "#88c8e8")):
        sheet.disc(470 - 2 * step, 290 - 3 * step, 66 - 5 * step, color)
    for _ in range(14):
        sheet.box(rng.randrange(425, 475), rng.randrange(256, 288), rng.randrange(6, 18), 2, "#e4ecf4")
    sheet.bevel(218, 22, 12, 44, INKS["m"])
    for left in (168, 232):
        sheet.bevel(left, 16, 49, 31, INKS["m"])
        for x, y in cells([(0, 0, 6, 3)]):
            sheet.bevel(left + 1 + 8 * x, 17 + 10 * y, 7, 9, INKS["b"])
    sheet.bevel(216, 28, 16, 6, INKS["w"])


def draw_deck(sheet: Sheet, cell: Cell, color: str, rng: Random) -> None:
    x, y = cell[0] * TILE, cell[1] * TILE
    sheet.bevel(x, y, TILE, TILE, tone(color, rng.choice((0.94, 1, 1.04))))
    if rng.random() < 0.12:
        for slot in range(4, 13, 2):
            sheet.box(x + 3, y + slot, 10, 1, tone(color, 0.62))
    else:
        sheet.draw.point([(x + right, y + down) for right in (2, 12) for down in (2, 12)], tone(color, 0.75))
    if (cell[0], cell[1] - 1) in HULL:
        sheet.box(x, y, TILE, 3, "#00001040")


def draw_hull(sheet: Sheet, cell: Cell, rng: Random) -> None:
    column, row = cell
    x, y = column * TILE, row * TILE
    sheet.box(x, y, TILE, TILE, "#566080")
    sheet.bevel(x + 4, y + 4, 8, 8, "#606c8c")
    for step, edge in (((-1, 0), (0, 0, 2, TILE)), ((1, 0), (14, 0, 2, TILE)), ((0, -1), (0, 0, TILE, 2)),
                       ((0, 1), (0, 14, TILE, 2))):
        if (column + step[0], row + step[1]) not in HULL:
            sheet.box(x + edge[0], y + edge[1], edge[2], edge[3], "#b0bcd4")
    if (column, row + 1) in FLOOR:
        sheet.bevel(x, y + 6, TILE, 10, "#c4ccdc")
        sheet.box(x, y + 12, TILE, 1, INKS["o"])
        if rng.random() < 0.4:
            sheet.box(x + 4, y + 8, 7, 3, INKS["d"])
            sheet.box(x + 5, y + 9, 2, 1, INKS[rng.choice("gyc")])


def draw_fittings(sheet: Sheet) -> None:
    for x, y in CONSOLES:
        sheet.sprite(x, y, CONSOLE, INKS)
        sheet.sprite(x + 4, y + 20, SEAT, INKS)
    for radius, ink in ((13, "k"), (12, "m"), (9, "b"), (5, "c")):
        sheet.disc(104, 100, radius, INKS[ink])
    for radius, ink in ((27, "y"), (25, "k"), (23, "d"), (18, "m"), (14, "k"), (12, "G"), (9, "g"), (5, "w")):
        sheet.disc(360, 104, radius, INKS[ink])
    for x in (160, 282):
        for y in range(80, 112, 4):
            sheet.box(x, y, 6, 4, INKS["y" if y % 8 else "k"])
    for x in (182, 198, 246, 262):
        sheet.sprite(x, 76, EMITTER, INKS)
    for x, y in PLANTERS:
        sheet.bevel(x, y, 26, 14, INKS["w"])
        sheet.box(x + 2, y + 2, 22, 9, "#6a4c38")
        sheet.sprite(x + 3, y + 1, PLANT, INKS)
        sheet.sprite(x + 14, y + 2, PLANT, INKS)
    for x in (306, 370, 386, 402, 418):
        sheet.sprite(x, 188, POD, INKS)
    sheet.sprite(221, 189, BEACON, INKS)
    for x, y in ((134, 92), (124, 196)):
        sheet.sprite(x, y, CREW, INKS)
    for column, row in CRATES:
        sheet.bevel(column * TILE, row * TILE, TILE, TILE, INKS["o"])
        sheet.bevel(column * TILE + 3, row * TILE + 3, 10, 10, tone(INKS["o"], 0.8))
        sheet.box(column * TILE + 5, row * TILE + 6, 6, 3, INKS["w"])
    for column, row in PYLONS:
        sheet.bevel(column * TILE, row * TILE, TILE, TILE, "#b0bcd4")
        sheet.disc(column * TILE + 8, row * TILE + 8, 5, INKS["d"])
        sheet.disc(column * TILE + 8, row * TILE + 8, 2, INKS["g"])


def draw_tubes(sheet: Sheet) -> None:
    for _, corners in TUBES:
        sheet.draw.line(corners, INKS["w"])
        for x, y in corners[0], corners[-1]:
            sheet.box(x - 1, y - 1, 3, 3, INKS["k"])


def draw_unlit(sheet: Sheet) -> Image.Image:
    """What shines by itself: the screens and the tubes."""
    image = Image.new("RGBA", sheet.image.size)
    for x, y in CONSOLES:
        screen = (x + 2, y + 2, x + 14, y + 7)
        image.paste(sheet.image.crop(screen), screen)
    for color, corners in TUBES:
        ImageDraw.Draw(image).line(corners, color)
    return image


def draw_station(folder: Path) -> None:
    rng = Random(2187)
    sheet = Sheet(30, 18, "#181a3c")
    draw_space(sheet, rng)
    for color, rooms in DECKS.items():
        for cell in sorted(cells(rooms)):
            draw_deck(sheet, cell, color, rng)
    for cell in sorted(HULL):
        draw_hull(sheet, cell, rng)
    draw_fittings(sheet)
    draw_tubes(sheet)
    sheet.save(folder / "station.png")
    save_enlarged(draw_unlit(sheet), folder / "unlit.png")
    write_walls(folder / "walls.json", {"hull": tile_walls(HULL, "#c4ccdc"), "crates": tile_walls(CRATES, INKS["o"]),
                                        "reactor pylons": tile_walls(PYLONS, "#b0bcd4")})
