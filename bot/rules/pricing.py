"""A design's bill of mass and points, and the design rules that it breaks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from bot.rules.catalogue import KINDS, describe
from bot.rules.kinds import share
from bot.rules.rulings import Rulings
from bot.rules.sheet import Design, Frame

# The ship builder rounds each screen generator apart, so its ships can be this much heavier.
IMPORT_SLACK = 1


@dataclass(frozen=True, slots=True)
class Line:
    item: str
    mass: Fraction | int
    points: int


@dataclass(frozen=True, slots=True)
class Bill:
    lines: tuple[Line, ...]
    room: Fraction | int  # the mass that the lines may come to
    points: int  # what the ship costs
    unpriced: tuple[str, ...]
    unplayed: tuple[str, ...]
    stated: int | None
    faults: tuple[str, ...] = ()

    @property
    def mass(self) -> Fraction | int:
        return sum(line.mass for line in self.lines)

    @property
    def priced(self) -> int:
        return sum(line.points for line in self.lines)


def figure(mass: Fraction | float) -> str:
    return f"{float(mass):g}"


def bill(design: Design, rulings: Rulings) -> Bill:
    frame = design.frame
    lines, unpriced = list(_frame_lines(frame)), list(_unpriced(frame))
    unplayed, faults = list(frame.unplayed), list[str]()
    alike = Counter(replace(system, id="", feed="") for system in design.systems)
    for system, count in alike.items():
        kind = KINDS[system.kind]
        item = (f"{count} × " if count > 1 else "") + describe(system)
        if system.free:
            lines.append(Line(f"{item}, free", 0, 0))
        elif price := kind.price_of(count, system, frame, rulings):
            lines.append(Line(item, *price))
        else:
            unplayed.append(item)
        faults += kind.faults(count, system, frame)
    as_stated = unplayed or (frame.imported and unpriced)
    points = frame.points if as_stated and frame.points else sum(line.points for line in lines)
    made = Bill(tuple(lines), _room(design), points, tuple(unpriced), tuple(unplayed), frame.points)
    return replace(made, faults=tuple(dict.fromkeys([*_faults(frame, made), *faults])))


def remarks(made: Bill) -> Iterator[str]:
    """What everyone should know of a design, though it breaks no rule."""
    for heading, items in (
        ("Not played, and unpriced", made.unplayed),
        ("Unpriced", made.unpriced),
    ):
        if items:
            yield f"{heading}: {', '.join(items)}."
    if made.stated not in (None, made.priced) and not made.faults:
        yield f"It states {made.stated} points, and what the bot can price comes to {made.priced}."
    if made.mass > made.room and not made.faults:
        yield f"The file gives mass {figure(made.room)}, and the book {figure(made.mass)}."


def _frame_lines(frame: Frame) -> Iterator[Line]:
    kravak = f"Kra'Vak armour {frame.kravak}"
    if frame.edition == "FT2":
        yield Line(f"Hull, mass {frame.mass}", 0, 2 * frame.mass)
        if frame.kravak:
            yield Line(kravak, 0, ceil(frame.mass * frame.kravak / 2))
        return
    yield Line(f"Hull, mass {frame.mass}", 0, frame.mass)
    yield Line(f"{frame.boxes} hull boxes", frame.boxes, 2 * frame.boxes)
    if frame.armour:
        yield Line(f"{frame.armour} armour", frame.armour, 2 * frame.armour)
    if frame.kravak:
        mass = share(frame, 5 * frame.kravak, least=4 * frame.kravak)
        yield Line(kravak, mass, 5 * mass)


def _unpriced(frame: Frame) -> Iterator[str]:
    if frame.advanced:
        yield "advanced drive"
    if frame.b5:
        yield f"Babylon 5 {frame.b5}"
    if frame.size:
        yield f"{frame.size} energy"
    if frame.rows != 4:
        yield f"hull rows: {frame.rows}"


def _room(design: Design) -> Fraction | int:
    frame = design.frame
    if frame.edition == "FB":
        return frame.mass
    if any(system.kind == "ftl" for system in design.systems):
        return Fraction(frame.mass, 2)
    return ceil(Fraction(3 * frame.mass, 4))


def _faults(frame: Frame, made: Bill) -> Iterator[str]:
    if made.mass > made.room + frame.imported * IMPORT_SLACK:
        yield f"Mass limit: it carries {figure(made.mass)}, and has room for {figure(made.room)}."
    if frame.edition == "FB" and frame.boxes < share(frame, 10):
        yield f"Hull minimum: mass {frame.mass} needs {share(frame, 10)} boxes, not {frame.boxes}."
    if frame.points not in (None, made.points) and not frame.imported:
        yield f"Stated points: the sheet says {frame.points}, but it costs {made.points}."
