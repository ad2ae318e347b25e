"""Whole-picture pixel art: noise, stencils, and painting through them with a few colours."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from pen import Shape
from pixel_art import PIXEL_SIZE, Cell, Sheet

Field = NDArray[np.float64]
Stencil = NDArray[np.bool_]


def shifted(stencil: Stencil, right: int, down: int) -> Stencil:
    """The stencil moved, with its edge pixels repeated into the gap."""
    height, width = stencil.shape
    return stencil[np.clip(np.arange(height) - down, 0, height - 1)][:, np.clip(np.arange(width) - right, 0, width - 1)]


def grown(stencil: Stencil, by: int = 1) -> Stencil:
    for _ in range(by):
        stencil = (stencil | shifted(stencil, 1, 0) | shifted(stencil, -1, 0)
                   | shifted(stencil, 0, 1) | shifted(stencil, 0, -1))
    return stencil


def save_mask(stencil: Stencil, path: Path, scale: int = PIXEL_SIZE) -> None:
    """Black on white, by default at the size of the finished art."""
    Image.fromarray((~stencil).repeat(scale, 0).repeat(scale, 1)).save(path, optimize=True)


class Raster(Sheet):
    """A sheet that also works on all of its pixels at once."""

    def __init__(self, columns: int, rows: int, seed: int) -> None:
        super().__init__(columns, rows, "#000000")
        self.rng = Random(seed)
        self.y, self.x = np.indices((self.image.height, self.image.width), dtype=float)
        self.checker = (self.x + self.y) % 2 - 0.5

    def nothing(self) -> Stencil:
        return np.zeros(self.x.shape, dtype=bool)

    def noise(self, width: float, height: float = 0) -> Field:
        """Smooth blobs of about that size, from about -1 to 1."""
        columns, rows = int(self.image.width / width) + 2, int(self.image.height / (height or width)) + 2
        coarse = Image.new("F", (columns, rows))
        coarse.putdata([self.rng.uniform(-1, 1) for _ in range(columns * rows)])
        return np.asarray(coarse.resize(self.image.size, Image.BICUBIC), dtype=float)

    def stones(self, width: int, height: int) -> tuple[Field, Stencil, Stencil]:
        """Close-set stones: a shade from -1 to 1 for each, the joints between them, and their upper edges."""
        columns, rows = self.image.width // width + 3, self.image.height // height + 3
        seeds = np.array([self.rng.random() for _ in range(rows * columns * 3)]).reshape(rows, columns, 3)
        nearest, shade = np.full(self.x.shape, np.inf), np.zeros(self.x.shape)
        for down, right in np.ndindex(3, 3):
            row, column = (self.y // height).astype(int) + down, (self.x // width).astype(int) + right
            seed = seeds[row, column]
            distance = np.hypot(column - 0.85 + 0.7 * seed[..., 0] - self.x / width,
                                row - 0.85 + 0.7 * seed[..., 1] - self.y / height)
            shade = np.where(distance < nearest, 2 * seed[..., 2] - 1, shade)
            nearest = np.minimum(distance, nearest)
        joints = (shade != np.roll(shade, -1, 0)) | (shade != np.roll(shade, -1, 1))
        return shade, joints, shifted(joints, 0, 1) & ~joints

    def ellipse(self, x: float, y: float, radius: float, radius_y: float = 0) -> Stencil:
        return np.hypot((self.x - x) / radius, (self.y - y) / (radius_y or radius)) < 1

    def polygon(self, shape: Shape) -> Stencil:
        image = Image.new("1", self.image.size)
        ImageDraw.Draw(image).polygon(list(shape), 1)
        return np.array(image)

    def trail(self, stops: Sequence[tuple[int, int, int]]) -> Field:
        """How far each pixel is outside a trail through stops of x, y and half its width."""
        outside = np.full(self.x.shape, np.inf)
        for (x, y, half), (next_x, next_y, next_half) in zip(stops, stops[1:]):
            run, fall = next_x - x, next_y - y
            along = np.clip(((self.x - x) * run + (self.y - y) * fall) / (run ** 2 + fall ** 2), 0, 1)
            distance = np.hypot(self.x - x - along * run, self.y - y - along * fall)
            outside = np.minimum(outside, distance - half - along * (next_half - half))
        return outside

    def spots(self, stencil: Stencil, count: int) -> list[Cell]:
        """Random pixels of the stencil, from the top down."""
        pixels = np.argwhere(stencil)
        return [(int(pixels[index][1]), int(pixels[index][0]))
                for index in sorted(self.rng.sample(range(len(pixels)), min(count, len(pixels))))]

    def paint(self, stencil: Stencil, color: str) -> None:
        self.draw.point([(int(x), int(y)) for y, x in np.argwhere(stencil)], color)

    def shade(self, stencil: Stencil, ramp: str, level: Field) -> None:
        """Paints with a ramp of colours, of which a level of -1 picks the first and 1 the last."""
        colors = np.array([ImageColor.getrgb(color) for color in ramp.split()], dtype=np.uint8)
        steps = np.clip((level + 1) / 2 * len(colors), 0, len(colors) - 1).astype(int)
        self.image.paste(Image.fromarray(colors[steps]), mask=Image.fromarray(stencil))
