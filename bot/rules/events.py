"""What happened, as data. An event holds all that is needed to tell it years later."""

from dataclasses import dataclass, replace

from bot.rules.battle import Battle, Phase
from bot.rules.geometry import Point, Position
from bot.rules.sheet import State


class Event:
    __slots__ = ()


Result = tuple[Battle, list[Event]]


@dataclass(frozen=True, slots=True)
class Gauge:
    system: str
    before: int
    after: int
    capacity: int


@dataclass(frozen=True, slots=True)
class Roll:
    face: int
    damage: int
    note: str = ""
    strikes: bool = False


@dataclass(frozen=True, slots=True)
class Shot:
    system: str
    title: str
    energy: int
    modifiers: tuple[tuple[str, int], ...]
    rolls: tuple[Roll, ...]

    @property
    def damage(self) -> int:
        return sum(roll.damage for roll in self.rolls)


@dataclass(frozen=True, slots=True)
class Fired(Event):
    ship: str
    target: str | None
    range: float
    screens: int
    arc: str
    shots: tuple[Shot, ...]
    gauges: tuple[Gauge, ...] = ()
    left_out: tuple[str, ...] = ()
    aimed_at: str = ""

    @property
    def damage(self) -> int:
        return sum(shot.damage for shot in self.shots)


@dataclass(frozen=True, slots=True)
class Hit(Event):
    ship: str
    armour: int
    hull: int
    armour_left: int
    hull_damage: int
    rows: tuple[int, ...]
    cause: str = ""  # the systems that blew up, if any did


@dataclass(frozen=True, slots=True)
class CheckRoll:
    system: str
    face: int
    state: State | None = None  # what a failure left it as
    energy_lost: int = 0
    blast: int = 0


@dataclass(frozen=True, slots=True)
class Checked(Event):
    ship: str
    row: int
    fails_on: int
    extra_rows: int
    rolls: tuple[CheckRoll, ...]


@dataclass(frozen=True, slots=True)
class Needled(Event):
    ship: str
    failures: tuple[CheckRoll, ...]


@dataclass(frozen=True, slots=True)
class Pending(Event):
    """Under simultaneous fire: something waits for the end of the phase."""

    ship: str
    doomed: bool


@dataclass(frozen=True, slots=True)
class Job:
    system: str
    parties: int
    faces: tuple[int, ...]
    need: int
    state: State | None  # what a success left it as


@dataclass(frozen=True, slots=True)
class Repaired(Event):
    ship: str
    jobs: tuple[Job, ...]


@dataclass(frozen=True, slots=True)
class Assigned(Event):
    ship: str
    system: str
    parties: int
    free: int


@dataclass(frozen=True, slots=True)
class Diverted(Event):
    ship: str
    points: int
    gauges: tuple[Gauge, ...]


@dataclass(frozen=True, slots=True)
class WaveOrdered(Event):
    ship: str
    mode: str
    amount: int | None


@dataclass(frozen=True, slots=True)
class Adjusted(Event):
    ship: str
    changes: tuple[str, ...]
    captain: int | None


@dataclass(frozen=True, slots=True)
class Undone(Event):
    number: int
    action: str
    ships: tuple[str, ...]
    dice: tuple[int, ...]
    damage: int


@dataclass(frozen=True, slots=True)
class Destroyed(Event):
    ship: str


@dataclass(frozen=True, slots=True)
class Charged(Event):
    ship: str
    source: str
    gauges: tuple[Gauge, ...]
    points: int = 0
    faces: tuple[int, ...] = ()
    sides: int = 6
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Divided(Event):
    ship: str
    gauges: tuple[Gauge, ...]


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    turn: int
    phase: Phase


@dataclass(frozen=True, slots=True)
class Joined(Event):
    ship: str
    seat: int
    side: str
    summary: str
    weapons: tuple[str, ...]
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...]
    position: Position | None = None


@dataclass(frozen=True, slots=True)
class Withdrew(Event):
    ship: str


@dataclass(frozen=True, slots=True)
class Configured(Event):
    name: str
    map: bool = False
    campaign: str = ""


@dataclass(frozen=True, slots=True)
class Moved(Event):
    ship: str
    order: str  # empty if none was written
    position: Position
    failed: str = ""  # why the order could no longer be followed


@dataclass(frozen=True, slots=True)
class Placed(Event):
    ship: str
    position: Position


@dataclass(frozen=True, slots=True)
class Mark:
    name: str
    side: int
    position: Position
    track: tuple[Point, ...]
    wreck: bool
    number: int = 0  # the ship's, if the map numbers its ships


@dataclass(frozen=True, slots=True)
class Charted(Event):
    turn: int
    phase: Phase
    marks: tuple[Mark, ...]
    sides: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Reminded(Event):
    pass


@dataclass(frozen=True, slots=True)
class TimeUp(Event):
    silent: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ClockStopped(Event):
    pass


@dataclass(frozen=True, slots=True)
class Founded(Event):
    campaign: str


@dataclass(frozen=True, slots=True)
class Refitted(Event):
    ship: str
    boxes: int
    systems: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Ruled(Event):
    ruling: str
    value: str
    lacking: tuple[str, ...] = ()  # permissions that it needs, and the bot does not have
    shut_out: bool = False  # of the private thread in which it must post


@dataclass(frozen=True, slots=True)
class RefereeNamed(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Fate:
    ship: str
    seat: int
    side: str
    fate: str
    points: int
    boxes_left: int
    boxes: int
    damage_dealt: int
    house_rules: bool = False


@dataclass(frozen=True, slots=True)
class Ended(Event):
    name: str
    turn: int
    fates: tuple[Fate, ...]
    campaign: str = ""


@dataclass(frozen=True, slots=True)
class Done(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class DoneTakenBack(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class OpponentAwaited(Event):
    pass


@dataclass(frozen=True, slots=True)
class TermsChanged(Event):
    """In set-up: these captains have not agreed to the battle as it now stands."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Waiting(Event):
    seats: tuple[int, ...]
    ping: bool = False
    deadline: float | None = None


@dataclass(frozen=True, slots=True)
class Asked(Event):
    command: str
    approvers: tuple[int, ...]  # all who can help it on
    groups: tuple[tuple[int, ...], ...] = ()  # one of each must approve
    effect: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Approved(Event):
    """One more captain has approved a request that still waits for others."""

    command: str
    groups: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Declined(Event):
    command: str


@dataclass(frozen=True, slots=True)
class SeedTurned(Event):
    """Only in the reports of format 4, which posted each seed in place of a seal."""

    revealed: str
    next_hash: str


@dataclass(frozen=True, slots=True)
class Report:
    """One step of a battle. It has a number if it is an action, and so in the log."""

    action: str
    turn: int
    seat: int | None
    events: tuple[Event, ...]
    number: int | None = None
    dice: tuple[int, ...] = ()
    entered: int = 0  # how many of the dice, from the first, were typed in
    refereed: bool = False
    approvers: tuple[int, ...] = ()
    seals: tuple[str, ...] = ()

    @property
    def ships(self) -> tuple[str, ...]:
        """The names of the ships that it is about."""
        named = (getattr(e, role, None) for e in self.events for role in ("ship", "target"))
        return tuple(dict.fromkeys(filter(None, named)))

    @property
    def brief(self) -> "Report":
        """With only the events that give it its title."""
        later = (event for event in self.events[1:] if isinstance(event, PhaseBegan | Ended))
        return replace(self, events=(*self.events[:1], *later))

    @property
    def damage(self) -> int:
        return sum(event.damage for event in self.events if isinstance(event, Fired))
