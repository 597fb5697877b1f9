"""Imports the JSON of the community's ship builder, ftShipBuilder: one ship, or a fleet."""

from collections.abc import Iterator
from math import ceil

from pydantic import ValidationError
from pydantic_core import from_json

from bot.rules import limits
from bot.rules.actions import Recruit
from bot.rules.catalogue import WEAPONS
from bot.rules.names import counted, quote, shortened, visible
from bot.rules.refusal import Refusal
from bot.rules.ships.arcs import FORE, clockwise
from bot.rules.ships.assembly import assemble
from bot.rules.ships.design import Frame, System
from bot.rules.systems.standard import MOST_SCREENS
from bot.shipyard.builder_schema import PLAYED, Fleet, Part, Ship
from bot.shipyard.builder_words import features, part_name, words
from bot.shipyard.notation import FIGURES

FORMATS = (
    "The bot reads two formats: a sheet written as text (see /rules notation), "
    "and the JSON of the Full Thrust ship builder, ftShipBuilder."
)
# A ship is crippled without these, so an advanced one is played as an ordinary one.
ESSENTIAL = ("drive", "ftl", "firecon")
# The builder sets no limit on these. Any beyond the book's are carried as spares.
MOST = {"drive": 1, "ftl": 1, "screen": MOST_SCREENS["FB"]}


def read_builder(text: str) -> tuple[str, list[Recruit]]:
    """The fleet's name, if the file gives one, and the ships."""
    try:
        data = from_json(text)
    except ValueError as error:
        raise Refusal(f"That is broken JSON: {error}.") from None
    try:
        fleet = Fleet.model_validate(data) if isinstance(data, dict) and "ships" in data else None
        ships = fleet.ships if fleet else [Ship.model_validate(data)]
    except ValidationError as error:
        raise _wrong(error) from None
    recruits = []
    for number, ship in enumerate(ships, 1):
        try:
            recruits.append(_recruit(ship))
        except Refusal as refusal:
            raise Refusal(f"Ship #{number} in the file: {refusal.message}") from None
    return shortened(fleet.name) if fleet and isinstance(fleet.name, str) else "", recruits


def _wrong(error: ValidationError) -> Refusal:
    first = error.errors(include_input=False)[0]
    if not first["loc"]:
        return Refusal(f"That JSON is neither a ship nor a fleet from the ship builder. {FORMATS}")
    where = " ".join(f"#{at + 1}" if isinstance(at, int) else at for at in first["loc"])
    # Pydantic would name one of this program's classes.
    cause = "Input should be an object" if first["type"] == "model_type" else first["msg"]
    return Refusal(
        f"That JSON is not as the ship builder writes it, at {quote(where)}: {cause}. {FORMATS}"
    )


def _recruit(ship: Ship) -> Recruit:
    if sum(ship.layers) > FIGURES["armour"][1]:
        raise Refusal(f"Its armour is over the limit of {FIGURES['armour'][1]:,}.")
    # The strongest drive is the one that is played.
    parts = sorted(ship.parts, key=lambda part: -part.thrust)
    advanced = [part_name(p) for p in parts if p.advanced and _kind(p) in ("ftl", "firecon")]
    unplayed = counted([*advanced, *features(ship)])
    if len(unplayed) > limits.SYSTEMS:
        raise Refusal(f"It has over {limits.SYSTEMS} extras.")
    frame = Frame(
        ship.mass,
        ship.hull.points,
        ship.hull.rows,
        sum(ship.layers),
        advanced=next((part.advanced for part in parts if _kind(part) == "drive"), False),
        civilian=ship.civilian,
        points=ceil(ship.points or 0) or None,
        imported=True,
        unplayed=tuple(shortened(text, limits.LABEL) for text in unplayed),
        flawed=ship.flawed,
        file_price=bool(ship.points),
    )
    class_name = ship.class_name if isinstance(ship.class_name, str) else ""
    name = visible(ship.name or "") or visible(class_name)
    design = assemble(shortened(name), frame, _fitted(ship, parts))
    # A file's name is often that of a class, and every captain has the same files.
    return Recruit(design, named=False, notes=tuple(_notes(ship, name)))


def _notes(ship: Ship, name: str) -> Iterator[str]:
    if len(name) > limits.NAME:
        yield f"The name in the file is over {limits.NAME} characters, so that one is shortened."
    if any(ship.layers[1:]):
        yield f"Its {len(ship.layers)} layers of armour are played as one of {sum(ship.layers)}."


def _kind(part: Part) -> str:
    return PLAYED[part.key].name if part.key in PLAYED else "other"


def _fitted(ship: Ship, parts: list[Part]) -> list[System]:
    turreted = [id_ for part in parts for id_ in part.weapons]
    room, systems = dict(MOST), []
    for part in parts:
        if part.id in turreted:
            system = System("other", label=part_name(part, "in a turret"))
        else:
            system = _system(part, beta=ship.orientation == "beta")
        if system == System("drive"):  # the builder gives even a station a drive, of thrust 0
            continue
        for _ in range(part.level):
            spare = room.get(system.kind) == 0
            systems.append(System("other", label=part_name(part, "(spare)")) if spare else system)
            if room.get(system.kind):
                room[system.kind] -= 1
    return systems


def _system(part: Part, beta: bool) -> System:
    kind = PLAYED.get(part.key)
    variant = words(part.modifier) or part.area or (part.advanced and _kind(part) not in ESSENTIAL)
    if kind is None or variant or (part.grade or 1) not in (kind.levels or (1,)):
        return System("other", label=part_name(part))
    if kind.levels and not part.grade:
        raise Refusal(f"One {part_name(part)} has no class.")
    level = part.grade if kind.levels and part.grade else part.thrust
    if kind.name not in WEAPONS or not (part.left_arc or part.num_arcs):
        return System(kind.name, level)
    if part.left_arc is None and part.num_arcs != 6:
        raise Refusal(f"One {part_name(part)} has {part.num_arcs} arcs, but no leftArc.")
    arcs = WEAPONS[kind.name].builder_arcs(level, part.left_arc or FORE, part.num_arcs or 1, beta)
    return System(kind.name, level, clockwise(*arcs))
