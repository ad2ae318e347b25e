"""What the pixel-art samples share: a map of square tiles, and sprites typed as text."""

from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageDraw

from wall_file import Wall, rect_wall

Cell = tuple[int, int]
TILE = 16
PIXEL_SIZE = 3


def cells(rooms: Iterable[tuple[int, int, int, int]]) -> set[Cell]:
    """The cells of rooms given as column, row, width and height."""
    return {(column + x, row + y) for column, row, width, height in rooms for x in range(width) for y in range(height)}


def surrounding(floor: set[Cell]) -> set[Cell]:
    return cells((column - 1, row - 1, 3, 3) for column, row in floor) - floor


def tile_walls(solid: set[Cell], color: str) -> list[Wall]:
    """Covers the cells with few rectangles: each grows to the right, then down."""
    walls, left, side = [], set(solid), TILE * PIXEL_SIZE
    while left:
        column, row = min(left, key=lambda cell: cell[::-1])
        width = height = 1
        while (column + width, row) in left:
            width += 1
        while cells([(column, row + height, width, 1)]) <= left:
            height += 1
        left -= cells([(column, row, width, height)])
        walls.append(rect_wall((column * side, row * side, (column + width) * side, (row + height) * side), color))
    return walls


def save_enlarged(image: Image.Image, path: Path, scale: int = PIXEL_SIZE) -> None:
    image.resize((image.width * scale, image.height * scale), Image.NEAREST).save(path)


class Sheet:
    """A picture with one pixel for each block of the finished art."""

    def __init__(self, columns: int, rows: int, color: str) -> None:
        self.image = Image.new("RGB", (columns * TILE, rows * TILE), color)
        self.draw = ImageDraw.Draw(self.image, "RGBA")

    def box(self, x: int, y: int, width: int, height: int, color: str) -> None:
        self.draw.rectangle((x, y, x + width - 1, y + height - 1), color)

    def bevel(self, x: int, y: int, width: int, height: int, color: str) -> None:
        self.box(x, y, width, height, color)
        self.box(x, y, width, 1, "#ffffff30")
        self.box(x, y + height - 1, width, 1, "#00001048")
        self.box(x + width - 1, y, 1, height - 1, "#00001030")

    def disc(self, x: int, y: int, radius: int, color: str) -> None:
        self.draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), color)

    def sprite(self, x: int, y: int, rows: str, inks: dict[str, str]) -> None:
        """Stamps a sprite over its shadow. Each letter is an ink, and a dot is clear."""
        dots = [(x + right, y + down, inks[ink])
                for down, row in enumerate(rows.split()) for right, ink in enumerate(row) if ink != "."]
        self.draw.point([(left + 1, top + 2) for left, top, _ in dots], "#00001050")
        for left, top, color in dots:
            self.draw.point((left, top), color)

    def save(self, path: Path) -> None:
        save_enlarged(self.image, path)
