"""Imports the JSON of the community's ship builder, ftShipBuilder: one ship, or a fleet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import from_json

from bot.rules import limits
from bot.rules.actions import Recruit
from bot.rules.catalogue import KINDS, WEAPONS
from bot.rules.names import clean_name, counted, quote, squash
from bot.rules.refusal import Refusal
from bot.rules.ships.arcs import ARCS
from bot.rules.ships.assembly import assemble
from bot.rules.ships.design import Frame, System
from bot.shipyard.notation import FIGURES

PLAYED = {squash(kind.builder_name): kind.name for kind in KINDS.values() if kind.builder_name}
# A ship is crippled without these, so an advanced one is played as an ordinary one.
ESSENTIAL = ("ftl", "firecon")
Boxes = Annotated[int, Field(ge=0, le=limits.MASS)]


def _figure(word: str, default: Any = ...) -> Any:
    return Field(default, ge=FIGURES[word][0], le=FIGURES[word][1])


def _several() -> Any:
    return Field([], max_length=limits.SYSTEMS)


class Model(BaseModel):
    model_config = ConfigDict(strict=True)

    @field_validator("*", mode="before")
    @classmethod
    def _whole(cls, value: object) -> object:
        """In JSON, 50.0 is 50."""
        return int(value) if isinstance(value, float) and value.is_integer() else value


class Part(Model):
    name: str
    thrust: int = _figure("thrust", 0)
    grade: int | None = Field(None, alias="class", ge=1, le=99)
    level: int = Field(1, ge=1, le=limits.SYSTEMS)
    left_arc: Literal["F", "FS", "AS", "A", "AP", "FP"] | None = Field(None, alias="leftArc")
    num_arcs: int | None = Field(None, alias="numArcs", ge=1, le=6)
    modifier: str | None = None
    advanced: bool = False
    area: bool = False

    @property
    def kind(self) -> str:
        return PLAYED.get(squash(self.name[:100]), "other")


class Hull(Model):
    points: int = _figure("hull")
    rows: int = _figure("rows", 4)
    stealth: str | int = "0"
    streamlining: str = "none"


class Ship(Model):
    name: str | None = None
    mass: int = _figure("mass")
    points: int | None = Field(None, ge=0, le=FIGURES["points"][1])
    hull: Hull
    armour: list[Annotated[list[Boxes], Field(max_length=2)] | Boxes] = _several()
    systems: list[Part] = _several()
    weapons: list[Part] = _several()
    ordnance: list[Part] = _several()
    extras: list[Any] = _several()
    fighters: list[Any] = _several()
    civilian: bool = False
    flawed: bool = False
    orientation: str = "alpha"


class Fleet(Model):
    ships: list[Ship] = Field(min_length=1, max_length=limits.SHIPS)


def read_builder(text: str) -> list[Recruit]:
    try:
        data = from_json(text)
    except ValueError as error:
        raise Refusal(f"That file is broken JSON: {error}.") from None
    try:
        is_fleet = isinstance(data, dict) and "ships" in data
        ships = Fleet.model_validate(data).ships if is_fleet else [Ship.model_validate(data)]
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        if not first["loc"]:
            raise Refusal(
                "That JSON is neither a ship nor a fleet from the ship builder."
            ) from None
        where = " ".join(f"#{at + 1}" if isinstance(at, int) else at for at in first["loc"])
        raise Refusal(
            f"The ship builder's file is wrong at {quote(where)}: {first['msg']}."
        ) from None
    recruits = []
    for number, ship in enumerate(ships, 1):
        try:
            recruits.append(_recruit(ship))
        except Refusal as refusal:
            raise Refusal(f"Ship #{number} in the file: {refusal.message}") from None
    return recruits


def _recruit(ship: Ship) -> Recruit:
    parts = [*ship.systems, *ship.weapons, *ship.ordnance]
    if sum(part.kind == "drive" for part in parts) > 1:
        raise Refusal("It has more than one drive.")
    layers = [sum(layer) if isinstance(layer, list) else layer for layer in ship.armour]
    if sum(layers) > FIGURES["armour"][1]:
        raise Refusal(f"Its armour is over the limit of {FIGURES['armour'][1]:,}.")
    frame = Frame(
        ship.mass,
        ship.hull.points,
        ship.hull.rows,
        sum(layers),
        advanced=any(part.kind == "drive" and part.advanced for part in parts),
        civilian=ship.civilian,
        points=ship.points or None,
        imported=True,
        unplayed=tuple(clean_name(text) for text in counted(_unplayed(ship, parts))),
    )
    if len(frame.unplayed) > limits.SYSTEMS:
        raise Refusal(f"It has over {limits.SYSTEMS} extras.")
    name = clean_name(ship.name) if ship.name and ship.name.strip() else ""
    design = assemble(name, frame, [system for part in parts for system in _systems(part)])
    summed = f"Its {len(layers)} layers of armour are played as one of {sum(layers)}."
    return Recruit(design, bool(name), (summed,) if len(layers) > 1 else ())


def _systems(part: Part) -> list[System]:
    kind = KINDS[part.kind]
    if kind.name == "drive":
        return [System("drive", part.thrust)] if part.thrust else []
    count = part.level if kind.name == "screen" else 1
    variant = [part.modifier] if part.modifier not in (None, "", "none") else []
    if part.advanced and kind.name not in ESSENTIAL:
        variant.append("advanced")
    if part.area:
        variant.append("area")
    if kind.name == "other" or variant or (part.grade or 1) not in (kind.levels or (1,)):
        words = (*variant, part.name, part.grade)
        other = System("other", label=clean_name(" ".join(map(str, filter(None, words)))))
        return [other] * count
    if kind.levels and not part.grade:
        raise Refusal(f"One {part.name} has no class.")
    system = System(kind.name, part.grade or 0 if kind.levels else 0)
    if kind.name in WEAPONS:
        return [replace(system, arcs=_arcs(part))]
    return [system] * count


def _arcs(part: Part) -> tuple[str, ...]:
    if part.left_arc is None and part.num_arcs not in (None, 6):
        raise Refusal(f"One {part.name} has {part.num_arcs} arcs, but no leftArc to say which.")
    count = part.num_arcs or int(part.left_arc is not None)
    return (ARCS["FB"] * 2)[ARCS["FB"].index(part.left_arc or "F") :][:count]


def _unplayed(ship: Ship, parts: list[Part]) -> Iterator[str]:
    """What is not played and takes no checks either."""
    yield from (f"advanced {p.name}" for p in parts if p.advanced and p.kind in ESSENTIAL)
    if str(ship.hull.stealth) != "0":
        yield "stealth"
    if ship.hull.streamlining != "none":
        yield "streamlining"
    if ship.orientation != "alpha":
        yield f"{ship.orientation} orientation"
    if ship.flawed:
        yield "flawed design"
    if len(ship.armour) > 1:
        yield "armour layers"
    if any(isinstance(layer, list) and any(layer[1:]) for layer in ship.armour):
        yield "armour regeneration"
    yield from ("fighters" for _ in ship.fighters)
    for extra in ship.extras:
        name = extra.get("name") if isinstance(extra, dict) else extra
        yield name if isinstance(name, str) and name.strip() else "extra"
