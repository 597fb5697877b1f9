"""A ship's status sheet, as it would lie on the table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from bot.display.pictures.canvas import BODY, LARGE, SMALL, WIDTH, Canvas, Point, fitted, text_width
from bot.display.pictures.symbols import CHARGE, FAINT, INK, PAPER, RED, mark, symbol
from bot.display.text import check_number, waiting_check
from bot.rules.catalogue import KINDS
from bot.rules.combat.volley import bearing, readiness
from bot.rules.rulings import Rulings
from bot.rules.ships.damage import fails_on
from bot.rules.ships.design import System
from bot.rules.ships.pricing import summary
from bot.rules.ships.ship import Ship

MARGIN = 24
INSIDE = WIDTH - 2 * MARGIN
HULL_WIDTH = INSIDE - 90
LONGEST_LINE = 36
COLUMNS = 5
# With more systems than this, those that are alike in every way share a symbol.
ONE_EACH = 20
MOST_FEEDS = 6
# A strip across the sheet: its height, and how to draw it from its top edge.
Strip = tuple[float, Callable[[Canvas, float], None]]
Group = tuple[System, int]


def draw_sheet(ship: Ship, rulings: Rulings) -> bytes:
    groups = _groups(ship.systems)
    stores = [group for group in groups if KINDS[group[0].kind].capacity(group[0])]
    weapons = [group for group in groups if group[0].arcs]
    others = [group for group in groups if group not in stores and group not in weapons]
    strips: list[Strip] = [
        (100.0, partial(_title, ship)),
        *_waiting(ship),
        *_weapons(ship, weapons, rulings),
        *_grid(stores, 2, 74, _gauge),
        *_hull(ship),
        *_grid(others, _columns(others), 112, partial(_symbol, ship)),
        *_key(ship),
    ]
    canvas, top = Canvas(sum(height for height, _ in strips) + 12, PAPER), 0.0
    for height, draw in strips:
        draw(canvas, top)
        top += height
    return canvas.png()


def _groups(systems: Sequence[System]) -> list[Group]:
    if len(systems) <= ONE_EACH:
        return [(system, 1) for system in systems]
    bare = _alike(systems)
    return [(systems[bare.index(s)] if n == 1 else s, n) for s, n in Counter(bare).items()]


def _alike(systems: Sequence[System]) -> list[System]:
    """Each system without what tells it from its twins."""
    # A system that feeds another keeps its id, so that the link can be followed, if they are few.
    feeds = {system.feed for system in systems if system.feed}
    kept = feeds if len(feeds) <= MOST_FEEDS else set()
    ids = {s.id: s.id if s.id in kept else s.id.partition("-")[0] for s in systems} | {"": ""}
    return [
        replace(s, id=ids[s.id], feed=ids[s.feed], free=False, fresh=0, parties=None)
        for s in systems
    ]


def _title(ship: Ship, canvas: Canvas, top: float) -> None:
    canvas.box((0, 0, WIDTH, 92), RED if ship.destroyed else INK)
    name = ship.name + (" (destroyed)" if ship.destroyed else "")
    size = LARGE if text_width(name, LARGE) <= INSIDE else BODY
    canvas.text((MARGIN, 32), fitted(name, size, INSIDE), size, PAPER)
    canvas.text((MARGIN, 70), summary(ship), SMALL, PAPER)


def _waiting(ship: Ship) -> Iterator[Strip]:
    def draw(canvas: Canvas, top: float) -> None:
        canvas.text((WIDTH / 2, top + 18), waiting_check(ship), BODY, RED, "mm")

    if ship.check_waiting:
        yield 40, draw


def _weapons(ship: Ship, groups: Sequence[Group], rulings: Rulings) -> Iterator[Strip]:
    """Under each weapon: what feeds it, and what stops it that its symbol does not show."""

    members = {alike: one for one, alike in zip(ship.systems, _alike(ship.systems), strict=True)}
    members |= {system: system for system in ship.systems}

    def notes(system: System) -> list[tuple[str, str]]:
        state = readiness(ship, members[system], rulings)
        feed = [(f"on {system.feed}", CHARGE)] if system.feed else []
        shown = state in ("ready", "fired", "wrecked", system.state)
        return feed if shown else [*feed, (state.replace("fire control", "firecon"), RED)]

    def draw(canvas: Canvas, at: Point, width: float, group: Group) -> None:
        _symbol(ship, canvas, at, width, group, bearing(group[0], rulings))
        for line, (note, colour) in enumerate(notes(group[0])):
            spot = at[0], at[1] + 122 + 25 * line
            canvas.text(spot, fitted(note, SMALL, width - 4), SMALL, colour, "mm")

    lines = max((len(notes(system)) for system, _ in groups), default=0)
    return _grid(groups, _columns(groups), 116 + 25 * lines, draw)


def _rule(canvas: Canvas, top: float) -> None:
    canvas.line([(MARGIN, top + 6), (WIDTH - MARGIN, top + 6)], FAINT)


def _grid(
    groups: Sequence[Group],
    columns: int,
    height: float,
    draw: Callable[[Canvas, Point, float, Group], None],
) -> Iterator[Strip]:
    def row(part: Sequence[Group], canvas: Canvas, top: float) -> None:
        width = INSIDE / max(len(part), min(columns, 3))
        width = INSIDE / columns if len(groups) > columns else width
        for place, group in enumerate(part):
            draw(canvas, (WIDTH / 2 + (place - (len(part) - 1) / 2) * width, top), width, group)

    for first in range(0, len(groups), columns):
        yield height, partial(row, groups[first : first + columns])
    if groups:
        yield 14, _rule


def _columns(groups: Sequence[Group]) -> int:
    widest = max((text_width(s.label or s.id, SMALL) for s, _ in groups), default=0)
    return COLUMNS if widest < INSIDE / COLUMNS - 6 else COLUMNS - 1


def _many(count: int) -> str:
    return f"×{count}" if count > 1 else ""


def _symbol(
    ship: Ship, canvas: Canvas, at: Point, width: float, group: Group, arcs: Sequence[str] = ()
) -> None:
    (x, y), (system, count) = at, group
    symbol(canvas, (x, y + 44), system, ship.frame.edition, arcs)
    canvas.text((x + 32, y + 72), _many(count), SMALL, CHARGE)
    canvas.text((x, y + 97), fitted(system.label or system.id, SMALL, width - 6), SMALL, INK, "mm")


def _gauge(canvas: Canvas, at: Point, width: float, group: Group) -> None:
    system, (x, y) = group[0], at
    capacity = KINDS[system.kind].capacity(system)
    left, right = x - width / 2 + 18, x + width / 2 - 18
    canvas.text((left, y + 18), f"{system.id} {_many(group[1])}", SMALL, INK)
    canvas.text((right, y + 18), f"{system.charge}/{capacity}", SMALL, INK, "rm")
    step = (right - left) / capacity
    for cell in range(capacity):
        box = (left + cell * step, y + 36, left + (cell + 1) * step - 3, y + 64)
        canvas.box(box, CHARGE if cell < system.charge else None, INK if system.working else FAINT)
    mark(canvas, (x, y + 50), system.state, reach=22)


def _hull(ship: Ship) -> Iterator[Strip]:
    frame, damage = ship.frame, ship.hull_damage
    rows = frame.hull_rows
    across = min(LONGEST_LINE, max(*rows, min(frame.armour, 12)))
    size = min(48, HULL_WIDTH / across, max(16, 420 / len(rows)))
    left = (WIDTH - 70 - across * size) / 2

    def boxes(count: int, crossed: int, note: str, colour: str, is_round: bool = False) -> Strip:
        def draw(canvas: Canvas, top: float) -> None:
            for n in range(count):
                x, y = left + (n % across + 0.5) * size, top + (n // across + 0.5) * size + 2
                half = size / 2 - 1.5
                if is_round:
                    canvas.circle((x, y), half, "white", INK)
                else:
                    canvas.box((x - half, y - half, x + half, y + half), "white", INK)
                if n < crossed:
                    canvas.cross((x, y), half * 0.8, RED, max(2, size / 10))
            end = top + (ceil(count / across) - 0.5) * size + 2
            canvas.text((left + across * size + 10, end), note, SMALL + 4 * (colour == RED), colour)

        return ceil(count / across) * size + (8 if count > across or is_round else 0), draw

    def caption(canvas: Canvas, top: float) -> None:
        armour = f" · armour {ship.armour_left}/{frame.armour}" if frame.armour else ""
        kravak = f" · Kra'Vak {frame.kravak}" if frame.kravak else ""
        words = f"Hull {ship.boxes_left}/{frame.boxes}{armour}{kravak}"
        canvas.text((WIDTH / 2, top + 18), words, BODY, INK, "mm")

    yield 40, caption
    if frame.armour:
        yield boxes(frame.armour, frame.armour - ship.armour_left, "", INK, is_round=True)
    for number, count in enumerate(rows, 1):
        is_next = number == ship.rows_done + 1
        note = "☠" if number == len(rows) else check_number(fails_on(number))
        shown = is_next or (number > ship.rows_done and size > 26)
        note = f"◀ {note}" if is_next else note
        yield boxes(count, damage, note if shown else "", RED if is_next else INK)
        damage -= count
    yield 6, lambda canvas, top: None
    yield 14, _rule


def _key(ship: Ship) -> Iterator[Strip]:
    used = {("fired" if s.fired and s.state == "ok" else s.state): s for s in ship.systems}
    used.pop("ok", None)

    def draw(canvas: Canvas, top: float) -> None:
        for place, (word, system) in enumerate(used.items()):
            x = WIDTH / 2 + (place - len(used) / 2) * 168 + 24
            mark(canvas, (x, top + 16), system.state, system.fired, reach=12)
            canvas.text((x + 24, top + 16), word, SMALL, INK)

    if used:
        yield 30, draw
