"""Smooth vector drawing in level coordinates, on a canvas that is larger than the picture and shrunk at the end."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Shape = Sequence[Point]

OVERSAMPLING = 2
SHADOW = "#140c1e22"


def tone(color: str, factor: float) -> str:
    """The colour darkened (factor under 1) or lightened."""
    return "#" + "".join(f"{min(255, round(channel * factor)):02x}" for channel in ImageColor.getrgb(color)[:3])


def polar(x: float, y: float, distance: float, degrees: float) -> Point:
    return x + distance * math.cos(math.radians(degrees)), y + distance * math.sin(math.radians(degrees))


def grow(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def bounds(shape: Shape) -> Box:
    xs, ys = zip(*shape)
    return min(xs), min(ys), max(xs), max(ys)


def corners(box: Box) -> Shape:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def rect(x: float, y: float, width: float, height: float, rounding: float = 0) -> Shape:
    """A rectangle by its centre."""
    inner = corners(grow((x - width / 2, y - height / 2, x + width / 2, y + height / 2), -rounding))
    if not rounding:
        return inner
    return [polar(*at, rounding, 180 + 90 * side + turn) for side, at in enumerate(inner) for turn in range(0, 91, 15)]


def oval(x: float, y: float, radius: float, radius_y: float = 0) -> Shape:
    count = 10 + int(6 * math.sqrt(radius))
    turns = (math.tau * step / count for step in range(count))
    return [(x + radius * math.cos(turn), y + (radius_y or radius) * math.sin(turn)) for turn in turns]


def star(x: float, y: float, outer: float, inner: float, spikes: int, degrees: float = 0) -> Shape:
    return [polar(x, y, inner if step % 2 else outer, degrees + 180 * step / spikes) for step in range(2 * spikes)]


@dataclass(frozen=True)
class Pen:
    """Draws on `image` with its own origin and direction. Colours may have alpha."""

    image: Image.Image
    draw: ImageDraw.ImageDraw
    origin: complex = 0
    axis: complex = OVERSAMPLING

    @staticmethod
    def blank(width: int, height: int, color: str) -> "Pen":
        image = Image.new("RGB", (width * OVERSAMPLING, height * OVERSAMPLING), color)
        return Pen(image, ImageDraw.Draw(image, "RGBA"))

    def save(self, path: Path) -> None:
        """Writes a PNG with a palette and no dithering, which keeps flat art small."""
        picture = self.image.reduce(OVERSAMPLING)
        palette = picture.resize((1000, 1000), Image.NEAREST).convert("RGBA").quantize(256, Image.LIBIMAGEQUANT)
        palette.putpalette(palette.getpalette())  # drops the alpha that libimagequant needs
        picture.quantize(palette=palette, dither=Image.NONE).save(path)

    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> "Pen":
        return replace(self, origin=self.origin + self.axis * complex(x, y),
                       axis=self.axis * complex(*polar(0, 0, scale, degrees)))

    def fill(self, shape: Shape, color: str) -> None:
        self.draw.polygon(self._place(shape), color)

    def line(self, points: Shape, color: str, width: float = 1) -> None:
        self.draw.line(self._place(points), color, max(1, round(width * abs(self.axis))), "curve")

    def outline(self, shape: Shape, color: str, width: float = 1) -> None:
        self.line([*shape, *shape[:2]], color, width)

    def flat(self, shape: Shape, color: str) -> None:
        """A filled shape with a darker edge."""
        self.fill(shape, color)
        self.outline(shape, tone(color, 0.62), 1.5)

    def shadow(self, shape: Shape, height: float) -> None:
        """Shadows fall down and to the right on the page, however the pen is turned."""
        for share in (0.35, 0.7, 1):
            replace(self, origin=self.origin + OVERSAMPLING * height * share * (0.7 + 1j)).fill(shape, SHADOW)

    def raised(self, shape: Shape, color: str, height: float = 7) -> None:
        self.shadow(shape, height)
        self.flat(shape, color)

    @contextmanager
    def clipped(self, shape: Shape) -> Iterator["Pen"]:
        """A pen whose strokes stay inside the shape."""
        left, top, right, bottom = (round(side) for side in bounds(self._place(shape)))
        part = self.image.crop((left, top, right, bottom))
        inner = Pen(part, ImageDraw.Draw(part, "RGBA"), self.origin - complex(left, top), self.axis)
        yield inner
        mask = Image.new("1", part.size)
        ImageDraw.Draw(mask).polygon(inner._place(shape), 1)
        self.image.paste(part, (left, top), mask)

    def _place(self, shape: Shape) -> list[Point]:
        placed = (self.origin + self.axis * complex(x, y) for x, y in shape)
        return [(round(point.real), round(point.imag)) for point in placed]
