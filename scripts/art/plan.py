"""The mansion's floor plan. The art and walls.json are both made from it, so shadows start where walls are drawn."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pen import Box, Point, Shape, bounds, grow, polar

SIZE = (4500, 4650)
LINING = 20  # each room owns its half of a wall, so that bounced light takes the colour of its wallpaper
FACADE = 24
STONE = "#cfc6b4"

# Rooms by the middle of their walls, with their wallpaper.
ROOMS: dict[str, tuple[Box, str]] = {
    "study": ((400, 620, 1020, 1450), "#5c9470"),
    "bedroom": ((1020, 620, 1620, 1450), "#c98f9c"),
    "ballroom": ((1620, 400, 2880, 1450), "#ecd39a"),
    "dining room": ((2880, 620, 3500, 1450), "#b8504c"),
    "kitchen": ((3500, 620, 4100, 1450), "#dfe4d8"),
    "gallery": ((400, 1450, 3500, 1800), "#5f97a0"),
    "passage": ((3500, 1450, 4100, 1800), "#c4bba6"),
    "library": ((400, 1800, 1250, 2750), "#a8744a"),
    "billiard room": ((1250, 1800, 1720, 2480), "#96484e"),
    "west corridor": ((1250, 2480, 1720, 2750), "#d9c49a"),
    "hall": ((1720, 1800, 2780, 2950), "#e6dcc6"),
    "guest room": ((2780, 1800, 3260, 2480), "#86a3cc"),
    "bathroom": ((3260, 1800, 3560, 2480), "#a8d4d0"),
    "east corridor": ((2780, 2480, 3560, 2750), "#d9c49a"),
    "cellar": ((3560, 1800, 4100, 2750), "#a07a62"),
}


@dataclass(frozen=True)
class Opening:
    x: float
    y: float
    runs: str  # "-" in a wall that runs across the page, "|" in one that runs down it
    width: float = 110

    def box(self, depth: float, start: float = -0.5, end: float = 0.5) -> Box:
        """The stretch from `start` to `end`, as shares of the width, `depth` to each side of the wall's middle."""
        if self.runs == "-":
            return self.x + start * self.width, self.y - depth, self.x + end * self.width, self.y + depth
        return self.x - depth, self.y + start * self.width, self.x + depth, self.y + end * self.width


OPEN_DOORS = {
    "front": Opening(2250, 2950, "-", 180),
    "ballroom": Opening(2250, 1450, "-", 200),
    "terrace": Opening(2250, 400, "-", 160),
    "supper": Opening(2880, 1300, "|"),
    "dining": Opening(3190, 1450, "-"),
    "kitchen": Opening(3800, 1450, "-"),
    "library": Opening(1100, 1800, "-"),
    "library-east": Opening(1250, 2615, "|"),
    "conservatory": Opening(825, 2750, "-", 140),
    "billiards": Opening(1485, 2480, "-"),
    "bathroom": Opening(3410, 2480, "-"),
}
SHUT_DOORS = {
    "study": Opening(860, 1450, "-"),
    "bedroom": Opening(1460, 1450, "-"),
    "serving": Opening(3500, 1300, "|"),
    "servants": Opening(3500, 1625, "|"),
    "back": Opening(4100, 1625, "|"),
    "cellar": Opening(3680, 1800, "-"),
    "cellar-west": Opening(3560, 2615, "|"),
    "guest": Opening(2900, 2480, "-"),
}
ARCHES = [Opening(x, 1800, "-", 140) for x in (1860, 2640)] + [Opening(x, 2615, "|", 150) for x in (1720, 2780)]
DOORWAYS = [*OPEN_DOORS.values(), *SHUT_DOORS.values(), *ARCHES]
WINDOWS = [
    *(Opening(x, 620, "-", 120) for x in (560, 860, 1130, 1510, 3040, 3340, 3800)),
    *(Opening(x, 400, "-", 120) for x in (1790, 2010, 2490, 2710)),
    *(Opening(400, y, "|", 120) for y in (1180, 1625, 1980, 2570)),
    *(Opening(x, 2750, "-", 120) for x in (1485, 3020, 3320)),
    *(Opening(x, 2950, "-", 120) for x in (1860, 2640)),
    Opening(4100, 1200, "|", 120),
]
WINDOW_BARS = [window.box(6, start, start + 0.05) for window in WINDOWS for start in (-0.2, 0.15)]

CONSERVATORY: Shape = [(560, 2774), (560, 3200), (710, 3350), (940, 3350), (1090, 3200), (1090, 2774)]
FOUNTAIN = (2250, 3800)
GAZEBO = (3760, 3130)
PARTERRE = (825, 3960)


def glazing_posts() -> Iterator[Point]:
    """The conservatory is glass, so only its posts stop light. Two are left out for the garden door."""
    for start, end in zip(CONSERVATORY, CONSERVATORY[1:]):
        count = round(math.dist(start, end) / 46)
        for step in range(count):
            x, y = (a + (b - a) * step / count for a, b in zip(start, end))
            if y > CONSERVATORY[0][1] and abs(x - 825) > 40:
                yield x, y


def parterre_hedges() -> Iterator[Box]:
    for side_x in (-1, 1):
        for side_y in (-1, 1):
            for part in (((70, 340), (450, 384)), ((406, 70), (450, 340))):
                yield bounds([(PARTERRE[0] + side_x * x, PARTERRE[1] + side_y * y) for x, y in part])


def boulder(x: float, y: float, radius: float) -> Shape:
    return [polar(x, y, radius * reach, x + 51 * step) for step, reach in enumerate((1, 0.8, 1.1, 0.85, 1, 0.75, 0.95))]


# Whatever else is tall enough to stop light, by kind: its colour, and where it stands.
BLOCKS: dict[str, tuple[str, list[Box]]] = {
    "book stacks": ("#8a5a3a", [(960, y, 1230, y + 52) for y in (2010, 2200, 2390)]),
    "wine racks": ("#7a5238", [(3850, y, 4080, y + 48) for y in (1960, 2130, 2300)]),
    "alcove piers": ("#5f97a0", [(x, 1700, x + 36, 1780) for x in (620, 800, 3020, 3200)]),
    "hedges": ("#4f8a48", [*parterre_hedges(), (1290, 2900, 1640, 2944), (2860, 2900, 3440, 2944)]),
    "garden walls": (STONE, [(0, 4500, 2040, 4536), (2460, 4500, 4500, 4536)]),
    "gate piers": (STONE, [(2040, 4482, 2112, 4554), (2388, 4482, 2460, 4554)]),
}
ROUNDS: dict[str, tuple[str, float, list[Point]]] = {
    "pillars": ("#eee6d6", 26, [
        *((x, y) for x in (1960, 2540) for y in (2080, 2300, 2520, 2740)),
        *((x, y) for x in (1830, 2670) for y in (610, 820, 1030, 1240)),
        *((x, 3120) for x in (1990, 2120, 2380, 2510)),
    ]),
    "gazebo pillars": ("#eee6d6", 13, [polar(*GAZEBO, 125, 22.5 + 45 * step) for step in range(8)]),
    "glazing posts": ("#e8efe6", 7, list(glazing_posts())),
    "statues": ("#e4e2dc", 24, [(1290, 1530), (1900, 1530), (2600, 1530), FOUNTAIN]),
    "casks": ("#a87848", 30, [(3640, 2080), (3640, 2230), (3760, 2500), (4030, 2680), (3955, 2685), (4030, 2605)]),
    "clipped yews": ("#3f7a48", 38, [
        *(polar(*FOUNTAIN, 600, angle) for angle in (25, 55, 125, 155, 205, 230, 310, 335)),
        *((x, 250) for x in (1560, 2940)),
    ]),
    "tree trunks": ("#6b4a32", 20, [
        (130, 170), (470, 230), (860, 150), (1230, 280), (3280, 240), (3640, 140), (4010, 270), (4370, 150),
        (4420, 640), (4430, 1090), (4420, 2100), (4400, 2600), (4330, 3130), (4370, 3700), (4250, 4240),
        (3830, 4370), (3010, 4300), (40, 720), (30, 2260), (110, 3150), (90, 3640), (120, 4330), (1530, 4290),
        (1400, 3260), (3130, 3190),
    ]),
}
BOULDERS = [boulder(3960, 3560, 52), boulder(4040, 3660, 34), boulder(3290, 4060, 46), boulder(3700, 4090, 36)]


def without(box: Box, holes: Iterable[Box]) -> list[Box]:
    """What is left of a box, as boxes."""
    pieces = [box]
    for hole in holes:
        kept: list[Box] = []
        for left, top, right, bottom in pieces:
            x0, y0, x1, y1 = max(left, hole[0]), max(top, hole[1]), min(right, hole[2]), min(bottom, hole[3])
            if x0 < x1 and y0 < y1:
                kept += [(left, top, right, y0), (left, y1, right, bottom), (left, y0, x0, y1), (x1, y0, right, y1)]
            else:
                kept.append((left, top, right, bottom))
        pieces = [piece for piece in kept if piece[0] < piece[2] and piece[1] < piece[3]]
    return pieces


def pierced(box: Box, holes: Iterable[Box]) -> list[Box]:
    return without(box, [*holes, *(opening.box(FACADE) for opening in DOORWAYS + WINDOWS)])


def lining(room: Box, thickness: float = LINING) -> list[Box]:
    return pierced(room, [grow(room, -thickness)])


def facade(thickness: float = FACADE) -> list[Box]:
    rooms = [room for room, _ in ROOMS.values()]
    pieces: list[Box] = []
    for room in rooms:
        pieces += pierced(grow(room, thickness), rooms + pieces)
    return pieces
