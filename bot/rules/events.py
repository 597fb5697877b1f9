"""What happened, as data. An event holds all that is needed to tell it years later."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.battle import Battle, PhaseName
from bot.rules.map.geometry import Point, Position
from bot.rules.scenario import Area, Edge, Scenario, Terrain
from bot.rules.ships.design import Condition


@dataclass(frozen=True, slots=True)
class Event:
    """Each kind has a `type`, which names it in the database and the export."""


@dataclass(frozen=True, slots=True)
class ShipEvent(Event):
    """Something that happened to one ship."""

    ship: str
    ship_id: int


Result = tuple[Battle, list[Event]]


@dataclass(frozen=True, slots=True)
class Gauge:
    """The charge in one store of energy, before and after."""

    system: str
    before: int
    after: int
    capacity: int


@dataclass(frozen=True, slots=True)
class Roll:
    """One die of a shot, and what it scored."""

    face: int
    damage: int
    note: str = ""
    strikes: bool = False


@dataclass(frozen=True, slots=True)
class Shot:
    """One weapon's dice."""

    system: str
    title: str
    energy: int
    modifiers: tuple[tuple[str, int], ...]
    rolls: tuple[Roll, ...]

    @property
    def damage(self) -> int:
        """What its dice scored in all."""
        return sum(roll.damage for roll in self.rolls)


@dataclass(frozen=True, slots=True)
class Fired(ShipEvent):
    """A volley at one target, or at none."""

    target: str | None
    target_id: int | None
    range: float
    screens: int
    arc: str
    shots: tuple[Shot, ...]
    gauges: tuple[Gauge, ...] = ()
    left_out: tuple[str, ...] = ()
    aimed_at: str = ""
    threat: str = ""  # the ship's salvo, bolt or fighter group, if this is not fire from its guns
    type: Literal["fired"] = "fired"

    @property
    def damage(self) -> int:
        """What its shots scored in all, even beyond the target's last box."""
        return sum(shot.damage for shot in self.shots)

    @property
    def strikes(self) -> bool:
        """Whether it hit the system at which it was aimed."""
        return any(roll.strikes for shot in self.shots for roll in shot.rolls)


@dataclass(frozen=True, slots=True)
class ShotLapsed(ShipEvent):
    """A planned volley could no longer be fired."""

    reason: str
    type: Literal["shot_lapsed"] = "shot_lapsed"


@dataclass(frozen=True, slots=True)
class Damaged(ShipEvent):
    """Damage marked on a ship."""

    armour: int
    hull: int
    armour_left: int
    hull_damage: int
    rows: tuple[int, ...]
    cause: str = ""  # the systems that blew up, if any did
    layers: tuple[int, ...] = ()  # what is left of each, if it has several
    type: Literal["hit"] = "hit"


@dataclass(frozen=True, slots=True)
class CheckRoll:
    """One system's die in a threshold check."""

    system: str
    face: int
    state: Condition | None = None  # what a failure left it as
    energy_lost: int = 0
    blast: int = 0


@dataclass(frozen=True, slots=True)
class Checked(ShipEvent):
    """A threshold check."""

    row: int
    fails_on: int
    extra_rows: int
    rolls: tuple[CheckRoll, ...]
    type: Literal["checked"] = "checked"


@dataclass(frozen=True, slots=True)
class Needled(ShipEvent):
    """Needle hits took effect."""

    failures: tuple[CheckRoll, ...]
    type: Literal["needled"] = "needled"


@dataclass(frozen=True, slots=True)
class Pending(ShipEvent):
    """Under simultaneous fire: something waits for the end of the phase."""

    doomed: bool
    type: Literal["pending"] = "pending"


@dataclass(frozen=True, slots=True)
class Job:
    """One repair attempt."""

    system: str
    parties: int
    faces: tuple[int, ...]
    need: int
    state: Condition | None  # what a success left it as


@dataclass(frozen=True, slots=True)
class Repaired(ShipEvent):
    """A ship's damage control was rolled."""

    jobs: tuple[Job, ...]
    type: Literal["repaired"] = "repaired"


@dataclass(frozen=True, slots=True)
class Assigned(ShipEvent):
    """Damage control was sent to a system, or called off it."""

    system: str
    parties: int
    free: int
    type: Literal["assigned"] = "assigned"


@dataclass(frozen=True, slots=True)
class Diverted(ShipEvent):
    """Energy went from capacitors to a Wave Gun."""

    points: int
    gauges: tuple[Gauge, ...]
    type: Literal["diverted"] = "diverted"


@dataclass(frozen=True, slots=True)
class WaveOrdered(ShipEvent):
    """A Wave Gun's standing order was changed."""

    mode: str
    amount: int | None
    type: Literal["wave_ordered"] = "wave_ordered"


@dataclass(frozen=True, slots=True)
class PulsersSet(ShipEvent):
    """Some pulsers were given a setting."""

    setting: str
    systems: tuple[str, ...]
    type: Literal["pulsers_set"] = "pulsers_set"


@dataclass(frozen=True, slots=True)
class Adjusted(ShipEvent):
    """A sheet was corrected, or the ship handed over."""

    changes: tuple[str, ...]
    captain: int | None
    type: Literal["adjusted"] = "adjusted"


@dataclass(frozen=True, slots=True)
class Undone(Event):
    """An action was taken back."""

    number: int
    action: str
    ships: tuple[str, ...]
    dice: tuple[int, ...]
    damage: int
    type: Literal["undone"] = "undone"


@dataclass(frozen=True, slots=True)
class Destroyed(ShipEvent):
    """A ship lost its last hull box."""

    type: Literal["destroyed"] = "destroyed"


@dataclass(frozen=True, slots=True)
class Charged(ShipEvent):
    """Stores of one kind gained their energy for the turn."""

    source: str
    gauges: tuple[Gauge, ...]
    points: int = 0
    faces: tuple[int, ...] = ()
    sides: int = 6
    bonus: int = 0
    type: Literal["charged"] = "charged"


@dataclass(frozen=True, slots=True)
class Divided(ShipEvent):
    """A captain shared out the turn's new energy."""

    gauges: tuple[Gauge, ...]
    type: Literal["divided"] = "divided"


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    """A new phase began."""

    turn: int
    phase: PhaseName
    type: Literal["phase"] = "phase"


@dataclass(frozen=True, slots=True)
class Joined(ShipEvent):
    """A ship was added."""

    seat: int
    side: str
    summary: str
    weapons: tuple[str, ...]
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...]
    position: Position | None = None
    type: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class Challenged(Event):
    """A captain began a battle against the computer. Each pair is the captain's, and then its."""

    seat: int
    ships: tuple[tuple[str, ...], ...]
    points: tuple[int, ...]
    type: Literal["challenged"] = "challenged"


@dataclass(frozen=True, slots=True)
class Withdrew(ShipEvent):
    """A ship was withdrawn."""

    type: Literal["withdrew"] = "withdrew"


@dataclass(frozen=True, slots=True)
class Configured(Event):
    """The battle's name, map or campaign was set."""

    name: str
    map: bool = False
    campaign: str = ""
    scenario: Scenario | None = None  # if it has just been chosen
    points: int | None = None
    type: Literal["configured"] = "configured"


@dataclass(frozen=True, slots=True)
class Moved(ShipEvent):
    """A ship made its move."""

    order: str  # empty if none was written
    position: Position
    failed: str = ""  # why the order could no longer be followed
    type: Literal["moved"] = "moved"


@dataclass(frozen=True, slots=True)
class Placed(ShipEvent):
    """A ship was put on the map by hand."""

    position: Position
    type: Literal["placed"] = "placed"


@dataclass(frozen=True, slots=True)
class Mark:
    """One ship, as the map shows it."""

    name: str
    id: int
    side: int
    position: Position
    track: tuple[Point, ...]
    wreck: bool
    mass: int = 0
    hull: float = 1  # the part of its boxes that it has left
    shrouded: bool = False
    jumping: bool = False


@dataclass(frozen=True, slots=True)
class GroupMark:
    """One fighter group in flight, as the map shows it."""

    name: str
    id: int
    side: int
    point: Point
    origin: Point  # of its last flight
    fighters: int


@dataclass(frozen=True, slots=True)
class Charted(Event):
    """The map as it stood."""

    turn: int
    phase: PhaseName
    marks: tuple[Mark, ...]
    sides: tuple[str, ...]
    numbered: bool = False  # labels carry the ships' ids
    groups: tuple[GroupMark, ...] = ()
    table: Area | None = None
    terrain: tuple[Terrain, ...] = ()
    zones: tuple[tuple[int, Area], ...] = ()  # in set-up, each with its side
    exits: tuple[tuple[int, Edge], ...] = ()  # by which a side's goal is to leave
    type: Literal["charted"] = "charted"


@dataclass(frozen=True, slots=True)
class Reminded(Event):
    """The deadline is near."""

    flown: bool = False  # the computer will play for those who miss it
    type: Literal["reminded"] = "reminded"


@dataclass(frozen=True, slots=True)
class TimeUp(Event):
    """The deadline passed without these captains."""

    silent: tuple[int, ...]
    flown: bool = False  # the computer has played for them
    warned: tuple[int, ...] = ()  # who will not be awaited if they miss the next
    absent: tuple[int, ...] = ()  # who are no longer awaited
    type: Literal["time_up"] = "time_up"


@dataclass(frozen=True, slots=True)
class ClockStopped(Event):
    """The deadline passed, and nobody had acted."""

    type: Literal["clock_stopped"] = "clock_stopped"


@dataclass(frozen=True, slots=True)
class Founded(Event):
    """A campaign was created."""

    campaign: str
    budget: int | None = None
    type: Literal["founded"] = "founded"


@dataclass(frozen=True, slots=True)
class Renamed(Event):
    """A campaign was given another name."""

    old: str
    new: str
    type: Literal["renamed"] = "renamed"


@dataclass(frozen=True, slots=True)
class Deleted(Event):
    """A campaign was deleted."""

    campaign: str
    open_battles: int
    type: Literal["deleted"] = "deleted"


@dataclass(frozen=True, slots=True)
class CampaignRuled(Event):
    """A ruling was set for a campaign's later battles."""

    campaign: str
    ruling: str
    value: str
    type: Literal["campaign_ruled"] = "campaign_ruled"


@dataclass(frozen=True, slots=True)
class Inherited(Event):
    """A battle took its campaign's rulings."""

    rulings: tuple[tuple[str, str], ...]  # those that changed
    kept: tuple[tuple[str, str], ...] = ()  # the table's own, which the campaign has otherwise
    lacking: tuple[str, ...] = ()  # as in `Ruled`
    shut_out: bool = False
    type: Literal["inherited"] = "inherited"


@dataclass(frozen=True, slots=True)
class IncomePaid(Event):
    """Every captain of a campaign was paid."""

    campaign: str
    points: int
    type: Literal["income"] = "income"


Step = Literal["held", "released", "paid", "held again", "refunded"]


@dataclass(frozen=True, slots=True)
class Bought(Event):
    """Money for a captain's new ships was set aside, paid, or given back."""

    seat: int
    step: Step
    ships: tuple[str, ...]
    points: int
    left: int  # that they can still spend
    type: Literal["bought"] = "bought"


@dataclass(frozen=True, slots=True)
class RosterChange:
    """What one battle did to one of a campaign's ships."""

    ship: str
    new: bool
    lost: bool
    boxes: int
    systems: int
    fighters: int


@dataclass(frozen=True, slots=True)
class LaidUp(Event):
    """A battle's ships went to the roster."""

    changes: tuple[RosterChange, ...]
    unpaid: tuple[str, ...] = ()  # and so left off it
    purses: tuple[tuple[int, int], ...] | None = None  # by seat; None without a budget
    rulings: tuple[tuple[str, str], ...] = ()  # that the campaign took from the battle
    type: Literal["laid_up"] = "laid_up"


@dataclass(frozen=True, slots=True)
class Refitted(ShipEvent):
    """A roster ship was repaired between battles."""

    boxes: int
    systems: tuple[str, ...]
    fighters: int = 0
    points: int | None = None  # that its captain paid, under a budget
    left: int = 0  # that they can still spend
    whole: bool = True  # nothing is left to repair
    type: Literal["refitted"] = "refitted"


@dataclass(frozen=True, slots=True)
class Ruled(Event):
    """A ruling was changed."""

    ruling: str
    value: str
    lacking: tuple[str, ...] = ()  # permissions that it needs, and the bot does not have
    shut_out: bool = False  # of the private thread in which it must post
    type: Literal["ruled"] = "ruled"


@dataclass(frozen=True, slots=True)
class SideChosen(Event):
    """A captain's ships changed sides in set-up."""

    seat: int
    side: str
    type: Literal["side"] = "side"


@dataclass(frozen=True, slots=True)
class AutopilotSet(Event):
    """A captain turned the autopilot on or off."""

    seat: int
    mode: str
    type: Literal["autopilot"] = "autopilot"


@dataclass(frozen=True, slots=True)
class RefereeNamed(Event):
    """A referee was named."""

    seat: int
    type: Literal["referee"] = "referee"


@dataclass(frozen=True, slots=True)
class Fate:
    """How one ship came out of the battle."""

    ship: str
    ship_id: int
    seat: int
    side: str
    fate: str
    points: int
    boxes_left: int
    boxes: int
    damage_dealt: int
    house_rules: bool = False


@dataclass(frozen=True, slots=True)
class Score:
    """One side's points so far."""

    side: str | int  # its name, or the seat of a captain who fights alone
    title: str
    points: float


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of a battle that is decided."""

    winner: str | int | None  # a side; None for a draw
    why: str
    scores: tuple[Score, ...]


@dataclass(frozen=True, slots=True)
class Scored(Event):
    """The score as a turn ended."""

    scores: tuple[Score, ...]
    type: Literal["scored"] = "scored"


@dataclass(frozen=True, slots=True)
class Decided(Event):
    """The battle was decided, and waits to be ended."""

    verdict: Verdict
    captains: tuple[int, ...]
    type: Literal["decided"] = "decided"


@dataclass(frozen=True, slots=True)
class Ended(Event):
    """The battle ended."""

    name: str
    turn: int
    fates: tuple[Fate, ...]
    campaign: str = ""
    map: bool = False
    verdict: Verdict | None = None  # None if it was ended undecided
    type: Literal["ended"] = "ended"


@dataclass(frozen=True, slots=True)
class Done(Event):
    """A captain is done with the phase."""

    seat: int
    type: Literal["done"] = "done"


@dataclass(frozen=True, slots=True)
class DoneTakenBack(Event):
    """A captain is not done after all."""

    seat: int
    type: Literal["done_taken_back"] = "done_taken_back"


@dataclass(frozen=True, slots=True)
class OpponentAwaited(Event):
    """Set-up is waiting for another side."""

    type: Literal["opponent_awaited"] = "opponent_awaited"


@dataclass(frozen=True, slots=True)
class TermsChanged(Event):
    """In set-up: these captains have not agreed to the battle as it now stands."""

    seats: tuple[int, ...]
    type: Literal["terms_changed"] = "terms_changed"


@dataclass(frozen=True, slots=True)
class Waiting(Event):
    """Who is awaited now."""

    seats: tuple[int, ...]
    ping: bool = False
    deadline: float | None = None
    stalled: bool = False  # nobody is, since the computer plays for them all
    type: Literal["waiting"] = "waiting"


@dataclass(frozen=True, slots=True)
class Asked(Event):
    """A captain asked for approval."""

    command: str
    approvers: tuple[int, ...]  # all who can help it on
    groups: tuple[tuple[int, ...], ...] = ()  # one of each must approve
    effect: tuple[str, ...] = ()
    type: Literal["asked"] = "asked"


@dataclass(frozen=True, slots=True)
class Approved(Event):
    """One more captain has approved a request that still waits for others."""

    command: str
    groups: tuple[tuple[int, ...], ...]
    type: Literal["approved"] = "approved"


@dataclass(frozen=True, slots=True)
class Declined(Event):
    """A request was declined."""

    command: str
    type: Literal["declined"] = "declined"


@dataclass(frozen=True, slots=True)
class SeedTurned(Event):
    """Only in the reports of format 4, which posted each seed in place of a seal."""

    revealed: str
    next_hash: str
    type: Literal["seed"] = "seed"
