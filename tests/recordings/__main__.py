"""`python -m tests.recordings`: plays the battles again at random, and saves them.

Do this only when a change is meant to alter play or its wording, and read the diff.
"""

import asyncio
import json
import random
import tempfile
from pathlib import Path

from tests.game import menus_of, playing
from tests.recordings import FOLDER, Session, fixed_seeds

ARSENAL = (
    "name Arsenal, mass 100, hull 24, armour 5, thrust 4, 3 firecon, screens 1, beam 2 (all), "
    "cap 2, bps 2, emitter 1, battery 2 (all), torpedo, needle, submunition, wave gun"
)
FLEETS = {"alice": ["Galahad", "Riptide", "Chisel"], "bob": ["Anvil", ARSENAL, "Vigil"]}
BATTLES = {
    "table": (False, {}),
    "table-simultaneous": (False, {"fire": "simultaneous", "start": "empty"}),
    "map": (True, {}),
    "map-immediate": (True, {"fire": "immediate", "aft_fire": "on"}),
}
TURNS = 6


class Recorder(Session):
    async def type(self, who, command, **options):
        """Takes the first way out of a refusal, and has the other captain approve a request."""
        reply = await self.play({"who": who, "command": command, "options": options})
        is_question = reply.private and reply.labels and not menus_of(reply.messages[0])
        if is_question and (command == "fire" or reply.labels[0].startswith("Confirm")):
            reply = await self.play({"who": who, "press": reply.labels[0]})
        if "Approve" in reply.labels:
            await self.play({"who": other(who), "press": "Approve"})

    async def ships(self, who):
        ships, captain = (await self.game.export())["ships"], str(getattr(self.game, who).id)
        return [ship for ship in ships if ship["captain"] == captain and not ship["destroyed"]]

    async def all_done(self):
        for who in FLEETS:
            await self.type(who, "turn done")


def other(who):
    return "bob" if who == "alice" else "alice"


async def set_up(recorder, on_map, rulings):
    await recorder.type("alice", "battle start", map=on_map)
    for ruling, value in rulings.items():
        await recorder.type("alice", "battle set", ruling=ruling, value=value)
    for who, fleet in FLEETS.items():
        for design in fleet:
            await recorder.type(
                who, "ship add", **{"systems" if " " in design else "design": design}
            )
        y, course = (-14, 12) if who == "alice" else (14, 6)
        for x, ship in enumerate(await recorder.ships(who) if on_map else ()):
            await recorder.type(
                who, "ship place", ship=ship["name"], x=x, y=y, course=course, speed=2
            )
    await recorder.type("alice", "power wavegun", mode="capacitors", amount=4)
    await recorder.all_done()


async def fight(recorder, rng, who, on_map):
    for ship in await recorder.ships(who):
        if not (enemies := await recorder.ships(other(who))):
            return
        armed = [system["id"] for system in ship["systems"] if system["arcs"]]
        shot = {"ship": ship["name"], "target": rng.choice(enemies)["name"]}
        shot |= {} if on_map else {"range": rng.randint(4, 30)}
        for weapon in rng.choice([["all"], [armed[-1], "all"], rng.sample(armed * 2, 2)]):
            aimed = {"system": "drive"} if weapon == "needle" else {}
            await recorder.type(who, "fire", weapon=weapon, **shot, **aimed)
        if broken := [s["id"] for s in ship["systems"] if s["state"] in ("damaged", "lost")]:
            await recorder.type(who, "repair", ship=ship["name"], system=broken[-1], parties=1)
    if rng.random() < 0.2:
        await recorder.type(who, "undo")


async def record(name, folder):
    (on_map, rulings), rng = BATTLES[name], random.Random(name)
    with fixed_seeds(name):
        async with playing(folder / f"{name}.db") as game:
            recorder = Recorder(game)
            await set_up(recorder, on_map, rulings)
            for _ in range(TURNS):
                for who in FLEETS if on_map else ():
                    for ship in await recorder.ships(who):
                        order = rng.choice(["-", "-", "+1", "-1", "P1", "S1-1", "S3+4"])
                        await recorder.type(who, "orders", ship=ship["name"], order=order)
                if on_map:
                    await recorder.all_done()
                for who in FLEETS:
                    await fight(recorder, rng, who, on_map)
                await recorder.all_done()
            for command in ("status", "log", "battle end"):
                await recorder.type("alice", command)
            lines = [*recorder.steps, await recorder.state()]
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    (FOLDER / f"{name}.jsonl").write_text(text, encoding="utf-8")


with tempfile.TemporaryDirectory() as folder:
    for name in BATTLES:
        asyncio.run(record(name, Path(folder)))
