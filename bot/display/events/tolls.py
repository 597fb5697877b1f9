"""What a report's fire cost each ship, added up and put in a line or two."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.display.events.ordnance import PREY_BY_TITLE
from bot.display.text import bold, first_of, plain, some_of
from bot.rules.events import Checked, Damaged, Destroyed, Event, Fired, Needled
from bot.rules.names import listing
from bot.rules.ships.armour import written

LOSSES_NAMED = 6


@dataclass
class Toll:
    ship: str
    hits: dict[str, int] = field(default_factory=dict)  # the damage from each firer that hit
    blast: int = 0
    armour: int = 0  # the boxes of it that were lost
    marked: Damaged | None = None  # the last damage, which has what is left
    states: dict[str, str] = field(default_factory=dict)  # of the systems that failed
    destroyed: bool = False

    @property
    def damage(self) -> int:
        return sum(self.hits.values()) + self.blast


def firer(event: Fired) -> str:
    """A ship, or the kind of thing that it sent."""
    return PREY_BY_TITLE.get(event.threat, "fighters") if event.threat else event.ship


def tolls(events: Iterable[Event]) -> list[Toll]:
    """For each ship that came to harm, the worst hit first."""
    found: dict[int, Toll] = {}

    def of(id_: int, name: str) -> Toll:
        return found.setdefault(id_, Toll(name))

    for event in events:
        match event:
            case Fired(target=str(name), target_id=int(id_)) if event.damage or event.strikes:
                hits = of(id_, name).hits
                hits[firer(event)] = hits.get(firer(event), 0) + event.damage
            case Damaged() if event.armour or event.hull:
                toll = of(event.ship_id, event.ship)
                toll.marked = event
                toll.armour += event.armour
                toll.blast += event.armour + event.hull if event.cause else 0
            case Checked(rolls=rolls) | Needled(failures=rolls):
                if failed := {roll.system: roll.state for roll in rolls if roll.state}:
                    of(event.ship_id, event.ship).states.update(failed)
            case Destroyed():
                of(event.ship_id, event.ship).destroyed = True
    return sorted(found.values(), key=lambda toll: (not toll.destroyed, -toll.damage))


def toll_lines(toll: Toll) -> list[str]:
    """Who hit it for how much, and then what that left of it."""
    name = f"💥 {bold(toll.ship)}" if toll.destroyed else bold(toll.ship)
    if not toll.hits:
        return [f"{name}: {condition(toll)}"]
    shares = [(damage, plain(by)) for by, damage in toll.hits.items()]
    if toll.blast:
        shares.append((toll.blast, "an explosion"))
    if len(shares) == 1:
        taken = f"{toll.damage or 'a needle hit'} from {shares[0][1]}"
    else:
        shares.sort(key=lambda share: -share[0])
        taken = f"{toll.damage}: " + some_of(f"{n or 'a needle'} from {by}" for n, by in shares)
    left = condition(toll)
    return [f"{name} takes {taken}", *([f"↳ {left}"] if left else [])]


def toll_line(toll: Toll) -> str:
    """The same in one short line."""
    firers = some_of(map(plain, toll.hits), room=40)
    if toll.destroyed:
        return f"💥 {bold(toll.ship)} is destroyed" + (f" by {firers}" if firers else "")
    taken = f" takes {toll.damage or 'a needle hit'} from {firers}" if firers else ""
    return ": ".join(filter(None, (bold(toll.ship) + taken, condition(toll, most=2))))


def condition(toll: Toll, most: int = LOSSES_NAMED) -> str:
    """`hull 3/20, lost beam2 and firecon-a`."""
    if toll.destroyed:
        return "destroyed"
    parts = []
    if marked := toll.marked:
        boxes = sum(marked.rows)
        left = written(marked.layers) or marked.armour_left
        if marked.armour_left or toll.armour:
            parts.append(f"armour {left}")
        parts += [f"hull {boxes - marked.hull_damage}/{boxes}"]
    if damaged := [system for system, state in toll.states.items() if state == "damaged"]:
        parts.append(f"{listing(damaged, most=most)} damaged")
    if lost := [system for system, state in toll.states.items() if state != "damaged"]:
        parts.append(f"lost {listing(lost, most=most)}")
    return ", ".join(parts)


def miss_lines(events: Iterable[Event], room: int = 240) -> list[str]:
    """One line for every ship that fired at a target and did it no harm."""
    harmed: dict[tuple[str, str], bool] = {}
    for event in events:
        if isinstance(event, Fired) and event.target:
            pair = firer(event), event.target
            harmed[pair] = harmed.get(pair, False) or bool(event.damage) or event.strikes
    firers: dict[str, list[str]] = {}
    for (by, target), hit in harmed.items():
        if not hit:
            firers.setdefault(target, []).append(plain(by))
    misses = [f"{some_of(names, room // 2)} at {plain(at)}" for at, names in firers.items()]
    shown = first_of(misses, room)
    if shown != misses:
        shown[-1] = "and more"
    return [f"Missed: {'; '.join(shown)}"] if misses else []
