"""Images that give lights their shape. The light sits at the centre, and its `angle` points to the right."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]


def ramp(start: float, end: float, value: Field) -> Field:
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def window(along: Field, across: Field) -> Field:
    """Three rows of panes in a widening shaft, blurring as they get further from the window."""
    side = np.abs(across) / (0.13 + 0.13 * np.abs(along))
    blur = 0.03 + 0.09 * np.abs(along)
    uprights = ramp(0.3, 1.3, np.abs(side - 0.34) / blur)
    rails = ramp(0.1, 0.3, np.minimum(np.abs(along - 0.28), np.abs(along - 0.56)) / blur)
    shaft = ramp(1.04, 0.9, side) * ramp(-0.12, 0.04, along) * ramp(1, 0.5, along)
    glow = 0.16 * ramp(0.55, 0, np.hypot(along - 0.4, across))
    return 0.84 * shaft * (0.15 + 0.85 * uprights * rails) + glow


def fan(along: Field, across: Field) -> Field:
    """A lamp behind the five blades of a ventilator."""
    distance = np.hypot(along, across)
    return ramp(-0.5, 0.1, np.sin(5 * np.arctan2(across, along) + 2 * distance)) * ramp(1, 0.3, distance)


def draw_light_image(path: Path, size: int, shape: Callable[[Field, Field], Field]) -> None:
    """White, with the shape as its alpha."""
    axis = (np.arange(size) + 0.5) / size * 2 - 1
    image = Image.new("RGBA", (size, size), "white")
    image.putalpha(Image.fromarray(np.round(255 * shape(*np.meshgrid(axis, axis))).astype(np.uint8)))
    image.save(path)
