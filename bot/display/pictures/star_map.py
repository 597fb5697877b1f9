"""The map."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import atan2, ceil, cos, degrees, floor, hypot, radians, sin
from random import Random

from bot.display.pictures.canvas import (
    BODY,
    DIM,
    GRID,
    LIGHT,
    NIGHT,
    SMALL,
    WIDTH,
    Box,
    Canvas,
    Point,
    fitted,
    text_width,
    tidy_step,
)
from bot.display.pictures.labels import place_labels
from bot.display.pictures.tokens import colour, token, wreck
from bot.rules.events import Charted, Mark

HEAD, PADDING, ROW = 52, 76, 30
LEAST_SPAN = 24
# Up to this many numbered ships are named in a key beneath the map.
KEYED = 48
RING, BAND = "#46566f", "#1a2130"


@dataclass(frozen=True, slots=True)
class Focus:
    """One ship whose arcs and range rings are drawn."""

    mark: Mark
    arcs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class View:
    """The part of space that the picture shows."""

    centre: Point
    scale: float  # pixels to the MU
    height: int

    @classmethod
    def framing(cls, points: Sequence[Point]) -> "View":
        (left, right), (low, high) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        wide, tall = max(right - left, LEAST_SPAN), max(high - low, LEAST_SPAN * 0.6)
        scale = (WIDTH - 2 * PADDING) / max(wide, tall)
        height = max(520, round(tall * scale) + 2 * PADDING)
        return cls(((left + right) / 2, (low + high) / 2), scale, height)

    def pixel(self, point: Point) -> Point:
        x, y = (self.scale * (at - middle) for at, middle in zip(point, self.centre, strict=True))
        return WIDTH / 2 + x, HEAD + self.height / 2 - y

    @property
    def bottom(self) -> int:
        return HEAD + self.height


def draw_map(
    chart: Charted, title: str, plots: Sequence[Mark] = (), focus: Focus | None = None
) -> bytes:
    """`plots` are moves not yet made, drawn in outline."""
    marks = chart.marks
    points = [point for mark in (*marks, *plots) for point in (mark.position.point, *mark.track)]
    if focus:
        x, y = focus.mark.position.point
        points += [(x - 12, y - 12), (x + 12, y + 12)]
    view, key = View.framing(points or [(0, 0)]), _key(chart)
    columns = 2 if len(key) in (2, 4) else 3
    height = view.bottom + ceil(len(key) / columns) * ROW + 20
    canvas = Canvas(height)
    avoid = _backdrop(canvas, view)
    if focus:
        avoid += _arcs_and_rings(canvas, view, focus)
    reach = 13 if chart.numbered else 19
    for mark in marks:
        if not mark.wreck:
            _track(canvas, view, mark, dot=reach / 11)
    for plot in plots:
        canvas.line(_corners(view, plot), LIGHT, 3)
        x, y = view.pixel(plot.position.point)
        token(canvas, (x, y), plot.side, plot.position.course, reach, ghost=True)
        avoid.append((x - reach, y - reach, x + reach, y + reach))
    _labels(canvas, view, chart, reach, avoid)
    for mark in sorted(marks, key=lambda mark: not mark.wreck):
        _ship(canvas, view.pixel(mark.position.point), mark, reach)
    _heading(canvas, view, title)
    canvas.box((0, view.bottom, WIDTH, height), BAND)
    for place, (mark, words) in enumerate(key):
        width = (WIDTH - 24) / columns
        x, y = 30 + place % columns * width, view.bottom + 25 + place // columns * ROW
        _ship(canvas, (x, y + 2), mark, 10, course=12)
        canvas.text((x + 17, y), fitted(words, SMALL, width - 36), SMALL, LIGHT)
    return canvas.png()


def _key(chart: Charted) -> list[tuple[Mark, str]]:
    if chart.numbered and len(chart.marks) <= KEYED:
        return [(mark, f"{mark.id} {mark.name}") for mark in chart.marks]
    sides = {mark.side: mark for mark in chart.marks if not mark.wreck}
    key = [(mark, chart.sides[side]) for side, mark in sides.items()][:KEYED]
    return key + [(mark, "wreck") for mark in chart.marks if mark.wreck][:1]


def _ship(canvas: Canvas, at: Point, mark: Mark, reach: float, course: int = 0) -> None:
    if mark.wreck:
        wreck(canvas, at, reach)
    else:
        token(canvas, at, mark.side, course or mark.position.course, reach)


def _grid_step(view: View) -> float:
    return tidy_step(WIDTH / view.scale, 7)


def _backdrop(canvas: Canvas, view: View) -> list[Box]:
    """Stars and the grid. Returns where the grid's figures are."""
    stars = Random(1)
    for _ in range(90):
        at = stars.uniform(0, WIDTH), stars.uniform(HEAD, view.bottom)
        canvas.circle(at, stars.uniform(0.5, 1.1), RING)
    step = _grid_step(view)
    for axis, centre in enumerate(view.centre):
        for line in range(floor(centre / step) - 4, ceil(centre / step) + 5):
            x, y = view.pixel((line * step, line * step))
            figure = f"{line * step:g}"
            if axis == 0:
                canvas.line([(x, HEAD), (x, view.bottom)], GRID)
                if 50 < x < WIDTH - 24:
                    canvas.text((x, view.bottom - 14), figure, SMALL - 2, DIM, "mm")
            elif HEAD < y < view.bottom:
                canvas.line([(0, y), (WIDTH, y)], GRID)
                if HEAD + 12 < y < view.bottom - 34:
                    canvas.text((6, y), figure, SMALL - 2, DIM)
    return [(0, view.bottom - 26, WIDTH, view.bottom), (0, HEAD, 42, view.bottom)]


def _heading(canvas: Canvas, view: View, title: str) -> None:
    canvas.box((0, 0, WIDTH, HEAD), BAND)
    step = _grid_step(view)
    right, y = WIDTH - 20, HEAD / 2
    left = right - step * view.scale
    canvas.line([(left, y - 7), (left, y + 5), (right, y + 5), (right, y - 7)], LIGHT, 2)
    canvas.text((left - 10, y), f"{step:g} MU", SMALL, LIGHT, "rm")
    canvas.text((20, y), fitted(title, BODY, left - 150), BODY, LIGHT)


def _arcs_and_rings(canvas: Canvas, view: View, focus: Focus) -> list[Box]:
    x, y = centre = view.pixel(focus.mark.position.point)
    sweep, bow = 360 / len(focus.arcs), 30 * focus.mark.position.course
    step = 6 * ceil(48 / view.scale / 6)

    def along(angle: float, distance: float) -> Point:
        return x + distance * sin(radians(angle)), y - distance * cos(radians(angle))

    # The rings' figures run toward the middle of the picture, where there is room for them.
    inward = degrees(atan2(WIDTH / 2 - x, y - HEAD - view.height / 2))
    words = []
    for ring in range(step, ceil(WIDTH * 1.3 / view.scale), step):
        canvas.circle(centre, ring * view.scale, None, RING, 1.5)
        words.append((along(inward + 17, ring * view.scale), str(ring), DIM))
    for place, arc in enumerate(focus.arcs):
        edge = along(bow + (place + 0.5) * sweep, 2 * WIDTH)
        canvas.line([centre, edge], colour(focus.mark.side), 1)
        words.append(
            (along(bow + place * sweep, 1.5 * step * view.scale), arc, colour(focus.mark.side))
        )
    for at, text, ink in words:
        canvas.text(at, text, SMALL, ink, "mm")
    return [(at[0] - 15, at[1] - 11, at[0] + 15, at[1] + 11) for at, _, _ in words]


def _corners(view: View, mark: Mark) -> list[Point]:
    return [view.pixel(point) for point in (*mark.track, mark.position.point)]


def _track(canvas: Canvas, view: View, mark: Mark, dot: float) -> None:
    for (x, y), (to_x, to_y) in pairwise(_corners(view, mark)):
        dots = max(1, round(hypot(to_x - x, to_y - y) / 8))
        for part in (n / dots for n in range(dots)):
            canvas.circle((x + (to_x - x) * part, y + (to_y - y) * part), dot, colour(mark.side))


def label_boxes(
    view: View, chart: Charted, reach: float, avoid: Sequence[Box]
) -> list[tuple[str, Box]]:
    marks, named = chart.marks, not chart.numbered
    texts = [fitted(mark.name, SMALL, 190) if named else str(mark.id) for mark in marks]
    sizes = [(text_width(text, SMALL) + 4, 24.0 if named else 20.0) for text in texts]
    points = [view.pixel(mark.position.point) for mark in marks]
    within = (2, HEAD + 2, WIDTH - 2, view.bottom)
    return list(zip(texts, place_labels(points, sizes, within, reach, avoid), strict=True))


def _labels(canvas: Canvas, view: View, chart: Charted, reach: float, avoid: list[Box]) -> None:
    labels = list(zip(chart.marks, label_boxes(view, chart, reach, avoid), strict=True))
    for mark, (_, box) in labels:
        x, y = view.pixel(mark.position.point)
        nearest = min(max(x, box[0]), box[2]), min(max(y, box[1]), box[3])
        if hypot(nearest[0] - x, nearest[1] - y) > reach + 12:
            canvas.line([(x, y), nearest], LIGHT, 1)
    for mark, (text, box) in labels:
        canvas.box(box, NIGHT)
        middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        canvas.text(middle, text, SMALL, DIM if mark.wreck else colour(mark.side), "mm")
