"""The map."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import atan2, ceil, cos, degrees, floor, hypot, radians, sin
from random import Random

from bot.display.pictures.canvas import (
    BODY,
    DIM,
    GRID,
    LIGHT,
    SMALL,
    WIDTH,
    Box,
    Canvas,
    Point,
    fitted,
    text_width,
    tidy_step,
)
from bot.display.pictures.labels import Line, overlap, square
from bot.display.pictures.shots import arrow, line_of_fire
from bot.display.pictures.tags import Pin, Tag, draw_tag, lay_out, leader
from bot.display.pictures.tokens import bow_line, colour, kill, reach_of, token, wreck
from bot.display.pictures.view import HEAD, View
from bot.rules.events import Charted, Mark

ROW = 30
# With more ships than this, lines are drawn finer.
CROWD = 24
# Up to this many numbered ships are named in a key beneath the map.
KEYED = 48
RING, BAND = "#46566f", "#1a2130"


@dataclass(frozen=True, slots=True)
class Focus:
    """One ship whose arcs and range rings are drawn."""

    mark: Mark
    arcs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """Where everything goes. `pins` and `tags` are of the same ships, in the same order."""

    view: View
    pins: list[Pin]
    ghosts: list[Pin]
    shots: list[tuple[int, Line]]  # with the firer's side
    tags: list[tuple[Tag, Box]]


def draw_map(
    chart: Charted,
    title: str,
    plots: Sequence[Mark] = (),
    focus: Focus | None = None,
    fire: Sequence[tuple[int, int]] = (),
) -> bytes:
    """`plots` are moves not yet made, drawn in outline. `fire` is of (firer, target) ids."""
    layout = arrange(chart, plots, focus, fire)
    view, key = layout.view, _key(chart, layout)
    columns = 2 if len(key) in (2, 4) else 3
    height = view.bottom + ceil(len(key) / columns) * ROW + 20
    canvas = Canvas(height)
    _backdrop(canvas, view, [box for _, box in layout.tags])
    if focus:
        _arcs_and_rings(canvas, view, focus)
    pinned = {pin.mark.id for pin in layout.pins}
    for mark in chart.marks:
        if mark.id not in pinned:
            wreck(canvas, view.pixel(mark.position.point))
    _action(canvas, layout)
    _heading(canvas, view, title)
    canvas.box((0, view.bottom, WIDTH, height), BAND)
    for place, (mark, words) in enumerate(key):
        width = (WIDTH - 24) / columns
        x, y = 30 + place % columns * width, view.bottom + 25 + place // columns * ROW
        (kill if mark.wreck else token)(canvas, (x, y), mark.side, 12, 10)
        canvas.text((x + 17, y), fitted(words, SMALL, width - 36), SMALL, LIGHT)
    return canvas.png()


def arrange(
    chart: Charted,
    plots: Sequence[Mark] = (),
    focus: Focus | None = None,
    fire: Sequence[tuple[int, int]] = (),
) -> Layout:
    """A wreck is neither framed nor labelled, unless it has a part in `fire`."""
    engaged = {id_ for pair in fire for id_ in pair}
    marks = [mark for mark in chart.marks if not mark.wreck or mark.id in engaged]
    view = _frame([*marks, *plots], focus, chart.marks, tracks=bool(plots) or not fire)

    def pin(mark: Mark) -> Pin:
        return Pin(mark, view.pixel(mark.position.point), reach_of(mark.mass, len(marks)))

    pins, ghosts = {mark.id: pin(mark) for mark in marks}, [pin(plot) for plot in plots]
    shots = [
        (pins[firer].mark.side, line)
        for firer, target in dict.fromkeys(fire)
        if firer in pins and target in pins and (line := line_of_fire(pins[firer], pins[target]))
    ]
    avoid = [square(ghost.at, ghost.reach) for ghost in ghosts]
    avoid += [square(line[1], 12) for _, line in shots if len(pins) <= CROWD]  # arrowheads
    avoid += [square(at, 13) for at, _, _ in _ring_words(view, focus)] if focus else []
    lines = [line for _, line in shots]
    lines += [leg for plot in plots for leg in pairwise(_corners(view, plot))]
    lines += [
        bow_line(p.at, p.mark.position.course, p.reach, _speed(p.mark)) for p in pins.values()
    ]
    within = (2, HEAD + 2, WIDTH - 2, view.bottom)
    tags = lay_out([*pins.values()], chart.numbered, within, avoid, lines)
    return Layout(view, [*pins.values()], ghosts, shots, tags)


def _speed(mark: Mark) -> int:
    return 0 if mark.wreck else mark.position.speed


def _frame(
    marks: Sequence[Mark], focus: Focus | None, otherwise: Sequence[Mark], tracks: bool
) -> View:
    """Lines of fire need the room more than tracks do, which may then run off the edge."""
    points = [mark.position.point for mark in marks]
    points += [point for mark in marks if tracks and not mark.wreck for point in mark.track]
    if focus:
        x, y = focus.mark.position.point
        points += [(x - 12, y - 12), (x + 12, y + 12)]
    return View.framing(points or [mark.position.point for mark in otherwise] or [(0, 0)])


def _action(canvas: Canvas, layout: Layout) -> None:
    """Tracks, plots, fire, ships and labels, each over the one before."""
    view, crowded = layout.view, len(layout.pins) > CROWD
    for pin in layout.pins:
        if not pin.mark.wreck:
            _track(canvas, view, pin.mark, dot=1.2 if crowded or layout.shots else 1.7)
    for ghost in layout.ghosts:
        canvas.line(_corners(view, ghost.mark), colour(ghost.mark.side), 3)
        _ship(canvas, ghost, ghost=True)
    for side, line in layout.shots:
        arrow(canvas, line, side, 1 if crowded else 3)
    for pin in sorted(layout.pins, key=lambda pin: -pin.reach):  # so that none hides a smaller
        _ship(canvas, pin)
    for pin, (tag, box) in zip(layout.pins, layout.tags, strict=True):
        leader(canvas, pin, tag, box)
    for tag, box in layout.tags:
        draw_tag(canvas, tag, box)


def _key(chart: Charted, layout: Layout) -> list[tuple[Mark, str]]:
    """The names that the labels had no room for, or else the sides."""
    tags = [tag for tag, _ in layout.tags]
    if len(tags) <= KEYED and not any(tag.name for tag in tags):
        return [(tag.mark, f"{tag.number} {tag.mark.name}") for tag in tags]
    sides = {tag.mark.side: replace(tag.mark, wreck=False) for tag in tags}
    return [(mark, chart.sides[side]) for side, mark in sides.items()][:KEYED]


def _ship(canvas: Canvas, pin: Pin, ghost: bool = False) -> None:
    side, position = pin.mark.side, pin.mark.position
    if pin.mark.wreck:
        kill(canvas, pin.at, side, position.course, pin.reach)
    else:
        token(canvas, pin.at, side, position.course, pin.reach, position.speed, ghost)


def _grid_step(view: View) -> float:
    return tidy_step(WIDTH / view.scale, 7)


def _backdrop(canvas: Canvas, view: View, labels: Sequence[Box]) -> None:
    """Stars and the grid."""

    def write(at: Point, figure: str, anchor: str) -> None:
        # Half hidden, it would read as another figure.
        width = text_width(figure, SMALL - 2)
        left = at[0] - width / 2 * (anchor == "mm")
        if not any(overlap((left, at[1] - 10, left + width, at[1] + 10), box) for box in labels):
            canvas.text(at, figure, SMALL - 2, DIM, anchor)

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
                    write((x, view.bottom - 14), figure, "mm")
            elif HEAD < y < view.bottom:
                canvas.line([(0, y), (WIDTH, y)], GRID)
                if HEAD + 12 < y < view.bottom - 34:
                    write((6, y), figure, "lm")


def _heading(canvas: Canvas, view: View, title: str) -> None:
    canvas.box((0, 0, WIDTH, HEAD), BAND)
    step = _grid_step(view)
    right, y = WIDTH - 20, HEAD / 2
    left = right - step * view.scale
    canvas.line([(left, y - 7), (left, y + 5), (right, y + 5), (right, y - 7)], LIGHT, 2)
    canvas.text((left - 10, y), f"{step:g} MU", SMALL, LIGHT, "rm")
    canvas.text((20, y), fitted(title, BODY, left - 150), BODY, LIGHT)


def _rings(view: View) -> range:
    step = 6 * ceil(48 / view.scale / 6)
    return range(step, ceil(WIDTH * 1.3 / view.scale), step)


def _along(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * sin(radians(angle)), start[1] - distance * cos(radians(angle))


def _ring_words(view: View, focus: Focus) -> list[tuple[Point, str, str]]:
    """The figures of the rings and the names of the arcs, each with its place and colour."""
    x, y = centre = view.pixel(focus.mark.position.point)
    sweep, bow = 360 / len(focus.arcs), 30 * focus.mark.position.course
    # The rings' figures run toward the middle of the picture, where there is room for them.
    inward = degrees(atan2(WIDTH / 2 - x, y - HEAD - view.height / 2))
    rings, ink = _rings(view), colour(focus.mark.side)
    return [(_along(centre, inward + 17, ring * view.scale), str(ring), DIM) for ring in rings] + [
        (_along(centre, bow + place * sweep, 1.5 * rings.step * view.scale), arc, ink)
        for place, arc in enumerate(focus.arcs)
    ]


def _arcs_and_rings(canvas: Canvas, view: View, focus: Focus) -> None:
    centre = view.pixel(focus.mark.position.point)
    sweep, bow = 360 / len(focus.arcs), 30 * focus.mark.position.course
    for ring in _rings(view):
        canvas.circle(centre, ring * view.scale, None, RING, 1.5)
    for place in range(len(focus.arcs)):
        edge = _along(centre, bow + (place + 0.5) * sweep, 2 * WIDTH)
        canvas.line([centre, edge], colour(focus.mark.side), 1)
    for at, text, ink in _ring_words(view, focus):
        canvas.text(at, text, SMALL, ink, "mm")


def _corners(view: View, mark: Mark) -> list[Point]:
    return [view.pixel(point) for point in (*mark.track, mark.position.point)]


def _track(canvas: Canvas, view: View, mark: Mark, dot: float) -> None:
    for (x, y), (to_x, to_y) in pairwise(_corners(view, mark)):
        dots = max(1, round(hypot(to_x - x, to_y - y) / 8))
        for part in (n / dots for n in range(dots)):
            at = x + (to_x - x) * part, y + (to_y - y) * part
            if 0 < at[0] < WIDTH and HEAD < at[1] < view.bottom:
                canvas.circle(at, dot, colour(mark.side))
