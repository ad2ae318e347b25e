"""The crypt: a small dungeon with a normal map, lit from a plain text list."""

from pathlib import Path

from pixel_art import PIXEL_SIZE, TILE, cells, surrounding, tile_walls
from relief import Relief
from wall_file import write_walls

COLUMNS = {(column, row) for column in (8, 11) for row in (4, 7)}
FLOOR = cells([(6, 2, 8, 8), (1, 4, 4, 4), (5, 5, 1, 2), (15, 3, 4, 6), (14, 5, 1, 2), (9, 10, 2, 1)]) - COLUMNS
STAIRS = cells([(9, 10, 2, 1)])
STONE = "#b0a89c"

INKS = {"k": "#38303a", "m": "#98948c", "w": "#e0dcd0", "y": "#f8d850", "o": "#f08838", "b": "#84502f"}
HEIGHTS = {"k": 2.0, "m": 3.0, "w": 4.2, "y": 4.6, "b": 3.8}
TORCH = ".o.. .oo. oyyo oywo .kk. .bb. .bb."
TOMB = """
    kkkkkkkkkkkk kwwwwwwwwwwk kwmmmwwmmmwk kwmmwwwwmmwk kwmmmwwmmmwk kwmwwwwwwmwk kwmwwyywwmwk kwmwwyywwmwk
    kwmmwwwwmmwk kwmmwwwwmmwk kwmmwwwwmmwk kwmmwmmwmmwk kwmmwmmwmmwk kwmmmmmmmmwk kwwwwwwwwwwk kmmmmmmmmmmk
    kkkkkkkkkkkk"""
CHEST = ".kkkkkkkkkk. kbybbbbbbybk kbybbbbbbybk kkkkkyykkkkk kbybbyybbybk kbybbbbbbybk kkkkkkkkkkkk"
SKULL = ".www. wwwww wkwkw wwwww .w.w."
TORCHES = [(360, 87), (600, 87), (144, 183)]  # as in torches.txt


def draw_wall(sheet: Relief, column: int, row: int) -> None:
    x, y = column * TILE, row * TILE
    if (column, row + 1) not in FLOOR:
        sheet.stone(x, y, TILE, TILE, "#787080")
        return
    sheet.stone(x, y, TILE, 4, "#787080")
    for right, down, width in ((0, 4, 8), (8, 4, 8), (0, 8, 4), (4, 8, 8), (12, 8, 4), (0, 12, 8), (8, 12, 8)):
        sheet.stone(x + right, y + down, width, 4, "#887468")


def draw_carpet(sheet: Relief) -> None:
    for inset, color in enumerate(("#78242c", "#d8a850", "#a8343c")):
        sheet.box(149 + inset, 64 + inset, 22 - 2 * inset, 88 - 2 * inset, color)
    for y in range(68, 148, 6):
        sheet.box(159, y, 2, 2, "#d8a850")
    carpet = sheet.rectangle(149, 64, 22, 88)
    sheet.heights[carpet] = 1.8 + 0.6 * sheet.noise(16, 5)[carpet]


def draw_crypt(folder: Path) -> None:
    sheet = Relief(20, 12, seed=1348)
    sheet.box(0, 0, sheet.image.width, sheet.image.height, "#201c28")
    solid = surrounding(FLOOR)
    floor = sheet.nothing()
    for column, row in FLOOR - STAIRS:
        floor |= sheet.rectangle(column * TILE, row * TILE, TILE, TILE)
    sheet.pave(floor, 8, STONE)
    draw_carpet(sheet)
    for y in range(160, 176, 4):
        sheet.stone(144, y, 32, 4, INKS["w"])
    for column, row in sorted(solid):
        draw_wall(sheet, column, row)
    for x, y in ((154, 42), (250, 56), (282, 56), (250, 118), (282, 118)):
        sheet.carving(x, y, TOMB, INKS, HEIGHTS)
    sheet.carving(24, 92, CHEST, INKS, HEIGHTS)
    for x, y in ((108, 140), (60, 116), (206, 74), (270, 94)):
        sheet.carving(x, y, SKULL, INKS, HEIGHTS)
    for x, y in TORCHES:
        sheet.carving(x // PIXEL_SIZE - 2, y // PIXEL_SIZE - 5, TORCH, INKS, dict.fromkeys(INKS, 1.5))
    sheet.save(folder / "crypt.png")
    sheet.save_normals(folder / "crypt_n.png", PIXEL_SIZE)
    write_walls(folder / "walls.json", {"stonework": tile_walls(solid, STONE)})
