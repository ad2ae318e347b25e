"""The crypt: a small tiled dungeon, lit from a plain text list."""

from pathlib import Path
from random import Random

from pen import tone
from pixel_art import PIXEL_SIZE, TILE, Sheet, cells, surrounding, tile_walls
from wall_file import write_walls

COLUMNS = {(column, row) for column in (8, 11) for row in (4, 7)}
FLOOR = cells([(6, 2, 8, 8), (1, 4, 4, 4), (5, 5, 1, 2), (15, 3, 4, 6), (14, 5, 1, 2), (9, 10, 2, 1)]) - COLUMNS
STONE = "#b0a89c"

INKS = {"k": "#38303a", "m": "#98948c", "w": "#e0dcd0", "y": "#f8d850", "o": "#f08838", "b": "#84502f"}
TORCH = ".o.. .oo. oyyo oywo .kk. .bb. .bb."
TOMB = """
    kkkkkkkkkkkk kwwwwwwwwwwk kwmmmwwmmmwk kwmmwwwwmmwk kwmmmwwmmmwk kwmwwwwwwmwk kwmwwyywwmwk kwmwwyywwmwk
    kwmmwwwwmmwk kwmmwwwwmmwk kwmmwwwwmmwk kwmmwmmwmmwk kwmmwmmwmmwk kwmmmmmmmmwk kwwwwwwwwwwk kmmmmmmmmmmk
    kkkkkkkkkkkk"""
CHEST = ".kkkkkkkkkk. kbybbbbbbybk kbybbbbbbybk kkkkkyykkkkk kbybbyybbybk kbybbbbbbybk kkkkkkkkkkkk"
SKULL = ".www. wwwww wkwkw wwwww .w.w."
TORCHES = [(360, 87), (600, 87), (144, 183)]  # as in torches.txt


def draw_crypt(folder: Path) -> None:
    rng = Random(1348)
    sheet = Sheet(20, 12, "#201c28")
    solid = surrounding(FLOOR)
    for column, row in sorted(FLOOR):
        for right, down in sorted(cells([(0, 0, 2, 2)])):
            sheet.bevel(column * TILE + 8 * right, row * TILE + 8 * down, 8, 8, tone(STONE, rng.uniform(0.82, 1)))
    for inset, color in enumerate(("#78242c", "#d8a850", "#a8343c")):
        sheet.box(149 + inset, 64 + inset, 22 - 2 * inset, 88 - 2 * inset, color)
    for y in range(68, 148, 6):
        sheet.box(159, y, 2, 2, "#d8a850")
    for y in range(160, 176, 4):
        sheet.bevel(144, y, 32, 4, INKS["w"])
    for column, row in sorted(solid):
        x, y = column * TILE, row * TILE
        sheet.bevel(x, y, TILE, TILE, "#686070")
        if (column, row + 1) in FLOOR:
            for right, down, width in ((0, 4, 8), (8, 4, 8), (0, 8, 4), (4, 8, 8), (12, 8, 4), (0, 12, 8), (8, 12, 8)):
                sheet.bevel(x + right, y + down, width, 4, tone("#c8a888", rng.uniform(0.8, 1)))
    for x, y in ((154, 42), (250, 56), (282, 56), (250, 118), (282, 118)):
        sheet.sprite(x, y, TOMB, INKS)
    sheet.sprite(24, 92, CHEST, INKS)
    for x, y in ((108, 140), (60, 116), (206, 74), (270, 94)):
        sheet.sprite(x, y, SKULL, INKS)
    for x, y in TORCHES:
        sheet.sprite(x // PIXEL_SIZE - 2, y // PIXEL_SIZE - 5, TORCH, INKS)
    sheet.save(folder / "crypt.png")
    write_walls(folder / "walls.json", {"stonework": tile_walls(solid, STONE)})
