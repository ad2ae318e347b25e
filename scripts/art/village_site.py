"""The village's picture, together with the walls of all that has been drawn on it."""

from collections import defaultdict
from pathlib import Path

from pen import Shape
from pixel_art import PIXEL_SIZE
from raster import Raster, Stencil, save_mask
from wall_file import Wall, write_walls

INKS = {"k": "#38282c", "d": "#644028", "w": "#9c6c40", "l": "#cc9c60", "m": "#88889c", "i": "#484860",
        "p": "#f8f0dc", "y": "#ffe070", "o": "#f88830", "r": "#c84040", "b": "#4878c0", "s": "#f8c8a0",
        "g": "#78b858", "G": "#3c8048"}


class Site(Raster):
    """Outlines are given in the art's pixels, and heights in the level's."""

    def __init__(self, columns: int, rows: int, seed: int) -> None:
        super().__init__(columns, rows, seed)
        self.walls: dict[str, list[Wall]] = defaultdict(list)
        self.masks: dict[str, Stencil] = {}

    def block(self, section: str, x: int, y: int, width: int, depth: int, **keys: object) -> None:
        self.walls[section].append({"rect": [side * PIXEL_SIZE for side in (x, y, width, depth)], **keys})

    def post(self, section: str, x: int, y: int, radius: int, **keys: object) -> None:
        self.walls[section].append({"circle": [side * PIXEL_SIZE for side in (x, y, radius)], **keys})

    def outline(self, section: str, kind: str, shape: Shape, **keys: object) -> None:
        self.walls[section].append({kind: [[x * PIXEL_SIZE, y * PIXEL_SIZE] for x, y in shape], **keys})

    def trace(self, section: str, file: str, stencil: Stencil, **keys: object) -> None:
        """Adds to a mask, for shapes too ragged or too many to list. The first call gives its keys."""
        if file not in self.masks:
            self.masks[file] = self.nothing()
            self.walls[section].append({"mask": file, **keys})
        self.masks[file] |= stencil

    def save_walls(self, folder: Path) -> None:
        write_walls(folder / "walls.json", self.walls)
        for file, stencil in self.masks.items():
            save_mask(stencil, folder / file)
