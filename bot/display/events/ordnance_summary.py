"""Salvoes, bolts and fighters in brief: what was launched, shot down, and got through."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.display.events.ordnance import flight_words, guns_words, loss_words, so_many
from bot.display.text import bold, capitalised, plain, some_of
from bot.rules.events import Event
from bot.rules.names import listing, plural
from bot.rules.ordnance import events

ORDERS = (events.Launched, events.Flew, events.Shrouded, events.GunsOrdered, events.Wasted)
COMBAT = (events.Defended, events.Arrived, events.Dogfought, events.FightersLost)


def _threats(count: int, title: str) -> str:
    noun = title.lower()
    return plural(count, noun, f"{noun}es" if noun.endswith("o") else "")


def order_lines(told: Sequence[Event]) -> list[str]:
    """What was launched, sent and raised, and what came to nothing."""
    launched: dict[str, Counter[str]] = defaultdict(Counter)
    wasted: dict[str, Counter[str]] = defaultdict(Counter)
    alike: dict[str, list[str]] = defaultdict(list)
    for event in told:
        match event:
            case events.Launched():
                launched[event.threat][event.ship] += 1
            case events.Wasted():
                wasted["Burnt by plasma" if event.burnt else "Found no target"][event.threat] += 1
            case events.Flew():
                alike[flight_words(event)].append(plain(event.group))
            case events.Shrouded():
                alike["shrouded"].append(plain(event.ship))
            case events.GunsOrdered():
                alike[guns_words(event)].append(plain(event.ship))
    return [
        *(
            f"{_threats(ships.total(), title)} from {some_of(map(plain, ships), 200)}"
            for title, ships in launched.items()
        ),
        *(
            f"{fate}: {listing(_threats(n, title) for title, n in titles.items())}"
            for fate, titles in wasted.items()
        ),
        *(f"{capitalised(what)}: {some_of(who, 200)}" for what, who in alike.items()),
    ]


def combat_lines(told: Sequence[Event]) -> list[str]:
    """For each ship attacked, what its point defence stopped; and the fighters lost otherwise."""
    losses: dict[tuple[int, str], events.FightersLost] = {}
    for event in (event for event in told if isinstance(event, events.FightersLost)):
        earlier = losses.get(key := (event.group_id, event.cause))
        losses[key] = replace(event, lost=event.lost + (earlier.lost if earlier else 0))
    return [*_arrival_lines(told), *map(loss_words, losses.values())]


def _arrival_lines(told: Sequence[Event]) -> Iterator[str]:
    arrivals: dict[tuple[str, str], list[events.Arrived]] = defaultdict(list)
    for event in told:
        if isinstance(event, events.Arrived):
            arrivals[event.target, event.prey.removeprefix("heavy ")].append(event)
    for (target, prey), alike in arrivals.items():
        stopped, through = sum(e.stopped for e in alike), sum(e.through for e in alike)
        if prey == "plasma":
            yield f"Plasma: {stopped} strength off, **{through}** through"
        else:
            yield f"{bold(target)}: {so_many(stopped, alike[0].prey)} down, **{through}** through"
