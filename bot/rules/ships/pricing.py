"""A design's bill of mass and points, and the design rules that it breaks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from bot.rules.catalogue import KINDS, describe
from bot.rules.names import plural
from bot.rules.rulings import Rulings
from bot.rules.ships.design import Design, Frame
from bot.rules.ships.ship import Ship
from bot.rules.systems.base import share

# The ship builder rounds each screen generator apart, so its ships can be this much heavier.
IMPORT_SLACK = 1
# What a Fleet Book hull box costs, by the number of rows.
BOX_POINTS = {3: Fraction(3), 4: Fraction(2), 5: Fraction(3, 2), 6: Fraction(1)}


@dataclass(frozen=True, slots=True)
class Line:
    """One item of a bill."""

    item: str
    mass: Fraction | int
    points: int


@dataclass(frozen=True, slots=True)
class Bill:
    """A design's mass and points, item by item, and the verdict on it."""

    lines: tuple[Line, ...]
    room: Fraction | int  # the mass that the lines may come to
    points: int  # what the ship costs
    stated: int | None
    faults: tuple[str, ...] = ()  # the design rules that it breaks
    house_rules: tuple[str, ...] = ()  # all about it that is not by the book

    @property
    def mass(self) -> Fraction | int:
        """What the lines weigh."""
        return sum(line.mass for line in self.lines)

    @property
    def priced(self) -> int:
        """What the lines cost."""
        return sum(line.points for line in self.lines)


def figure(mass: Fraction | float) -> str:
    """A number without needless decimals."""
    return f"{float(mass):g}"


def bill(design: Design, rulings: Rulings, check_stated: bool = True) -> Bill:
    """Price the design line by line. With `check_stated`, wrong stated points are a fault."""
    frame = design.frame
    lines = list(_frame_lines(frame))
    unplayed, faults = list(frame.unplayed), list[str]()
    alike = Counter(system.but(id="", feed="") for system in design.systems)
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
    priced = sum(line.points for line in lines)
    # Stated points can pay for what the bot cannot price. They never make a ship cheaper.
    points = max(priced, frame.points or 0) if unplayed else priced
    made = Bill(tuple(lines), _room(design), points, frame.points)
    faults = list(dict.fromkeys([*_faults(frame, made), *faults]))
    house = [*_variants(frame, made), *(f"{item} (not played)" for item in unplayed)]
    house += [f"{fault.partition(':')[0].lower()} broken" for fault in faults]
    if check_stated and frame.points not in (None, priced) and not (unplayed or frame.imported):
        faults.append(f"Stated points: the sheet says {frame.points}, but it costs {priced}.")
    return replace(made, faults=tuple(faults), house_rules=tuple(house))


def house_rules(ship: Ship) -> tuple[str, ...]:
    """All about the ship's design that is not by the book. No ruling changes that."""
    return bill(ship.design, Rulings()).house_rules


def summary(ship: Ship) -> str:
    """The ship's edition, size, mass and points, in a line."""
    house = ", house rules" if house_rules(ship) else ""
    return f"{ship.frame.summary} · {ship.points} points{house}"


def remarks(made: Bill) -> Iterator[str]:
    """What everyone should know of a design."""
    if made.house_rules:
        yield f"House rules: {', '.join(made.house_rules)}."
    if made.stated not in (None, made.priced) and not made.faults:
        yield f"It states {made.stated} points, and what the bot can price comes to {made.priced}."


def _frame_lines(frame: Frame) -> Iterator[Line]:
    kravak = f"Kra'Vak armour {frame.kravak}"
    if frame.edition == "FT2":
        yield Line(f"Hull, mass {frame.mass}", 0, 2 * frame.mass)
        if frame.kravak:
            yield Line(kravak, 0, ceil(frame.mass * frame.kravak / 2))
        return
    yield Line(f"Hull, mass {frame.mass}", 0, frame.mass)
    # A number of rows that the book lacks is priced as the nearest that it has.
    each = BOX_POINTS[min(BOX_POINTS, key=lambda rows: abs(rows - frame.rows))]
    rows = "" if frame.rows == 4 else f" in {plural(frame.rows, 'row')}"
    yield Line(f"{frame.boxes} hull boxes{rows}", frame.boxes, ceil(each * frame.boxes))
    if frame.armour:
        yield Line(f"{frame.armour} armour", frame.armour, 2 * frame.armour)
    if frame.kravak:
        mass = share(frame, 5 * frame.kravak, least=4 * frame.kravak)
        yield Line(kravak, mass, 5 * mass)


def _variants(frame: Frame, made: Bill) -> Iterator[str]:
    """What a ship may have, though the books do not allow it or give it no price."""
    if frame.advanced and frame.edition == "FT2":
        yield "advanced drive"
    if frame.b5:
        yield f"Babylon 5 {frame.b5}"
    if frame.energy_size != frame.size_by_mass:
        yield f"{frame.size} energy"
    if frame.rows not in BOX_POINTS:
        yield plural(frame.rows, "hull row")
    if frame.imported and 0 < made.mass - made.room <= IMPORT_SLACK:
        yield f"mass {figure(made.mass)} by the book, in a hull of {figure(made.room)}"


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
