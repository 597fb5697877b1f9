"""Where ships start, and the map as a whole."""

from collections import defaultdict

from bot.rules import limits
from bot.rules.battle import Battle, side, side_title
from bot.rules.events import Charted, GroupMark, Mark, Placed, Result
from bot.rules.map.geometry import Position
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship

RADIUS, SPEED, SPACING, ABREAST = 30, 6, 4, 9


def deploy(battle: Battle) -> Battle:
    """Line up by side, facing the centre, every ship that nobody has placed."""
    if not battle.map:
        on_map = (ship for ship in battle.ships if ship.position)
        return battle.with_pieces(*(ship.but(position=None, placed=False) for ship in on_map))
    sides: dict[str | int, list[Ship]] = defaultdict(list)
    for ship in battle.ships:
        sides[side(ship)].append(ship)
    around = min(12, len(sides))
    abreast = ABREAST if around <= 4 else 3
    lined_up = []
    for number, ships in enumerate(sides.values()):
        ring, place = divmod(number, 12)
        facing = Position(0, 0, 12, SPEED).turned(round(12 * place / around))
        for count, ship in enumerate(ships):
            if ship.position is None or (battle.phase == "setup" and not ship.placed):
                rank, file = divmod(count, abreast)
                across = (file + 1) // 2 * (1 if file % 2 else -1)  # outward from the middle
                back = RADIUS + (rank + 3 * ring) * SPACING
                lined_up.append(ship.but(position=facing.moved(-back, across * SPACING)))
    return battle.with_pieces(*lined_up)


def require_map(battle: Battle) -> None:
    """Refuse if the battle has no map."""
    if not battle.map:
        hint = "/battle start map:true" if battle.phase == "setup" else ""
        raise Refusal("This battle has no map. One can be chosen during set-up.", hint)


def place(battle: Battle, ship: Ship, at: Position) -> Result:
    """Put a ship at a position of its captain's or a referee's choosing."""
    require_map(battle)
    for name, value, least, most in (
        ("x", at.x, -limits.RANGE, limits.RANGE),
        ("y", at.y, -limits.RANGE, limits.RANGE),
        ("course", at.course, 1, 12),
        ("speed", at.speed, 0, limits.SPEED),
    ):
        if not least <= value <= most:
            raise Refusal(f"The {name} is from {least:,} to {most:,}, not {value:g}.")
    battle = battle.with_pieces(ship.but(position=at, placed=True, track=()))
    return battle, [Placed(ship.name, ship.id, at), chart(battle)]


def chart(battle: Battle) -> Charted:
    """The map as it stands, for drawing."""
    sides: dict[str | int, str] = {}
    for ship in battle.ships:
        sides.setdefault(side(ship), side_title(ship.side, ship.name))
    order = list(sides)
    marks = tuple(
        Mark(
            ship.name,
            ship.id,
            order.index(side(ship)),
            ship.position,
            ship.track,
            ship.destroyed,
            ship.frame.mass,
            round(ship.boxes_left / ship.frame.boxes, 3),
            ship.shrouded,
        )
        for ship in battle.present
        if ship.position
    )
    groups = tuple(
        GroupMark(
            group.name,
            group.id,
            order.index(side(battle.ship(group.carrier))),
            group.point,
            group.origin or group.point,
            group.fighters,
        )
        for group in battle.groups
        if group.point
    )
    return Charted(battle.turn, battle.phase, marks, (*sides.values(),), battle.numbered, groups)
