"""Art that is drawn together with a height field, from which its normal map comes."""

from pathlib import Path

import numpy as np
from PIL import Image

from pen import tone
from pixel_art import save_enlarged
from raster import Raster, Stencil, grown


class Relief(Raster):
    """Heights are in the art's pixels. Nothing here paints a highlight, since the lamps will."""

    def __init__(self, columns: int, rows: int, seed: int) -> None:
        super().__init__(columns, rows, seed)
        self.heights = np.zeros(self.x.shape)
        self.wear = 0.22 * self.noise(3) + 0.08 * self.noise(1)

    def rectangle(self, x: int, y: int, width: int, height: int) -> Stencil:
        return (self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height)

    def emboss(self, stencil: Stencil, *steps: float) -> None:
        """Raises the stencil by the first step, all but its rim by the second, and so on inwards."""
        self.heights[stencil] = 0
        for step in steps:
            self.heights[stencil] += step
            stencil = ~grown(~stencil)

    def stone(self, x: int, y: int, width: int, height: int, color: str) -> None:
        """A worn block that lies a little askew, with a joint to its right and below."""
        bed = self.rectangle(x, y, width, height)
        face = self.rectangle(x, y, width - 1, height - 1)
        if min(width, height) > 5:
            for corner in ((y, x), (y, x + width - 2), (y + height - 2, x), (y + height - 2, x + width - 2)):
                face[corner] = self.rng.random() < 0.4
        self.box(x, y, width, height, tone(color, 0.62))
        self.paint(face, tone(color, self.rng.uniform(0.86, 1.04)))
        self.heights[bed] = 0
        self.emboss(face, 0.7, 0.7, 0.2)
        tilt = self.rng.uniform(-0.07, 0.07) * (self.x - x - width / 2)
        self.heights[face] += (self.wear + tilt)[face]

    def pave(self, stencil: Stencil, side: int, color: str) -> None:
        """Fills the stencil, which must lie on a grid of `side`, with slabs of several sizes."""
        bare = stencil[::side, ::side].copy()
        for row, column in np.argwhere(bare):
            for wide, tall in (*self.rng.sample([(2, 2), (2, 1), (2, 1), (1, 2), (1, 1)], 2), (1, 1)):
                slab = bare[row:row + tall, column:column + wide]
                if slab.sum() == wide * tall:
                    slab[:] = False
                    self.stone(column * side, row * side, wide * side, tall * side, color)

    def carving(self, x: int, y: int, rows: str, inks: dict[str, str], heights: dict[str, float]) -> None:
        """A sprite in which each ink also has a height."""
        for down, row in enumerate(rows.split()):
            for right, ink in enumerate(row):
                if ink != ".":
                    self.box(x + right, y + down, 1, 1, inks[ink])
                    self.heights[y + down, x + right] = heights[ink]

    def save_normals(self, path: Path, scale: int) -> None:
        """With green up, as OpenGL has it."""
        down, right = np.gradient(self.heights)
        normals = np.dstack((-right, down, np.ones(self.x.shape)))
        normals /= np.linalg.norm(normals, axis=2, keepdims=True)
        # Steps of 8 look the same, and make a much smaller file.
        values = np.clip(128 + 8 * np.round(127 * normals / 8), 1, 255)
        save_enlarged(Image.fromarray(values.astype(np.uint8)), path, scale)
