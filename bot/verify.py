"""`firecon verify`: recomputes an exported battle's dice from its revealed seeds."""

import gzip
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from bot.rules.dice import seed_hash, seeded
from bot.rules.names import plural
from bot.rules.refusal import Refusal


class Seed(BaseModel):
    number: int
    hash: str = Field(pattern="^[0-9a-f]{64}$")
    seed: str | None = Field(pattern="^([0-9a-f]{2})+$")


class Action(BaseModel):
    number: int
    action: str
    dice: list[int]
    entered: int = Field(ge=0)
    seed: int
    key: str
    events: list[Any] | None = None  # left out of the very longest exports


class Export(BaseModel):
    format: Literal[1]
    seeds: list[Seed]
    log: list[Action]


def read(path: Path) -> Export:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            return Export.model_validate_json(file.read())
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise Refusal(f"{path} is not a battle export: {where} {first['msg']}.") from None
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise Refusal(f"{path} cannot be read: {error}") from None


def faults(export: Export) -> Iterator[str]:
    seeds = {seed.number: seed for seed in export.seeds}
    for seed in export.seeds:
        if seed.seed is None and seed is not export.seeds[-1]:
            yield f"Seed {seed.number} is withheld, though its turn is over."
        if seed.seed and seed_hash(bytes.fromhex(seed.seed)) != seed.hash:
            yield f"Seed {seed.number} does not match its hash."
    due, keys = 1, set()
    for number, action in enumerate(export.log, 1):
        name = f"Action {action.number}"
        if action.number != number or action.key in keys:
            yield f"{name} is out of place: the log has a gap or a repeat."
            return
        if action.events is not None and action.dice != list(_faces(action.events)):
            yield f"{name}: its dice are not those of its report."
        if action.dice and (action.seed != due or due not in seeds):
            yield f"{name} should have rolled from seed {due}."
        elif action.dice and (secret := seeds[due].seed):
            rolled = action.dice[action.entered :]
            expected = list(islice(seeded(bytes.fromhex(secret), action.key), len(rolled)))
            if rolled != expected:
                yield f"{name} records {rolled}, but its seed gives {expected}."
        keys.add(action.key)
        due += action.action == "energy"


def _faces(data: Any) -> Iterator[int]:
    """The dice shown in a report, in order. A needle's failure repeats a die shown before it."""
    if isinstance(data, list):
        for item in data:
            yield from _faces(item)
    elif isinstance(data, dict) and data.get("type") != "needled":
        yield from [data["face"]] if "face" in data else data.get("faces", ())
        yield from _faces(list(data.values()))


def verify(path: Path) -> int:
    export = read(path)
    print("Compare these hashes with those posted in the channel:")
    for seed in export.seeds:
        print(f"  {seed.number}: {seed.hash}{'' if seed.seed else ' (still in use)'}")
    if found := list(faults(export)):
        print("\nFAILED", *found, sep="\n  ")
        return 1
    revealed = {seed.number for seed in export.seeds if seed.seed}
    rolled = [(a.seed in revealed, face) for a in export.log for face in a.dice[a.entered :]]
    tally = Counter(face for checked, face in rolled if checked)
    print(f"\nOK: {plural(tally.total(), 'die', 'dice')} recomputed, and all match.")
    print("Faces: " + "  ".join(f"{face}: {tally[face]}" for face in range(1, 7)))
    if waiting := len(rolled) - tally.total():
        print(f"Not checked: {plural(waiting, 'die', 'dice')} of the turn in progress.")
    if entered := [str(action.number) for action in export.log if action.entered]:
        print(f"Not checked: dice entered by hand, in action {', '.join(entered)}.")
    return 0
