"""The JSON kept in the database.

Keys are the dataclasses' field names, and events are told apart by the tags below, never by
class name. To rename a field or a tag, write a migration.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from bot.rules import events
from bot.rules.battle import Battle
from bot.rules.events import Event, Report
from bot.rules.ship import Ship

T = TypeVar("T")

EVENTS: dict[str, type[Event]] = {
    "fired": events.Fired,
    "hit": events.Hit,
    "checked": events.Checked,
    "destroyed": events.Destroyed,
    "needled": events.Needled,
    "pending": events.Pending,
    "repaired": events.Repaired,
    "assigned": events.Assigned,
    "diverted": events.Diverted,
    "wave_ordered": events.WaveOrdered,
    "adjusted": events.Adjusted,
    "undone": events.Undone,
    "charged": events.Charged,
    "divided": events.Divided,
    "phase": events.PhaseBegan,
    "joined": events.Joined,
    "withdrew": events.Withdrew,
    "configured": events.Configured,
    "moved": events.Moved,
    "placed": events.Placed,
    "charted": events.Charted,
    "reminded": events.Reminded,
    "time_up": events.TimeUp,
    "clock_stopped": events.ClockStopped,
    "founded": events.Founded,
    "refitted": events.Refitted,
    "ruled": events.Ruled,
    "referee": events.RefereeNamed,
    "ended": events.Ended,
    "done": events.Done,
    "done_taken_back": events.DoneTakenBack,
    "opponent_awaited": events.OpponentAwaited,
    "terms_changed": events.TermsChanged,
    "approved": events.Approved,
    "waiting": events.Waiting,
    "asked": events.Asked,
    "declined": events.Declined,
    "seed": events.SeedTurned,
}
_TAGS = {kind: tag for tag, kind in EVENTS.items()}


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object, *, terse: bool = False) -> str:
    return _adapter(type(value)).dump_json(value, exclude_defaults=terse).decode()


def load(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)
    return value


def dump_header(battle: Battle) -> str:
    """In full, so that a later change of default never changes a running battle."""
    return dump(replace(battle, ships=()))


def dump_ship(ship: Ship) -> str:
    return dump(ship, terse=True)


# Every command reads every ship, and most have not changed. The key is the stored text itself,
# and a ship is immutable, so this can never be stale.
@lru_cache(maxsize=256)
def load_ship(text: str) -> Ship:
    return load(Ship, text)


def event_data(event: Event) -> dict[str, Any]:
    return {"type": _TAGS[type(event)], **_adapter(type(event)).dump_python(event)}


def dump_report(report: Report, told: list[dict[str, Any]] | None = None) -> str:
    """`told` is its events' data, if the caller has made that already."""
    data = {name: getattr(report, name) for name in Report.__dataclass_fields__}
    return to_json(data | {"events": told or list(map(event_data, report.events))}).decode()


def load_report(text: str) -> Report:
    data = from_json(text)
    told = (_adapter(EVENTS[event["type"]]).validate_python(event) for event in data["events"])
    lists: dict[str, Any] = {key: tuple(v) for key, v in data.items() if isinstance(v, list)}
    return Report(**data | lists | {"events": tuple(told)})
