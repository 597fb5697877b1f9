"""A bot that plays until it is stopped, and prints each result as Discord receives it."""

import json
import re
from functools import partial
from pathlib import Path

from benchmarks.rig import rigged
from bot.cli.run import until_stopped

GUNSHIP = "name Gunship, mass 60, 2 beam 3, beam 2, 2 cap 6, bps 3, emitter 2"
HULK = "name Hulk, mass 1000, hull 900"


def witness(event, message):
    for embed in message.get("embeds", ()) if event == "MESSAGE_CREATE" else ():
        if number := re.search(r"action (\d+)", embed.get("footer", {}).get("text", "")):
            late = "Posted late" in embed.get("description", "")
            print(json.dumps([int(number[1]), embed["title"], late]), flush=True)


async def play(rig):
    """Without a pause, so that a kill seldom finds the bot idle."""
    send = partial(rig.time, rig.game.alice, rig.game.channel, private=None)
    for sheet in (GUNSHIP, HULK):  # refused, once they are there
        await send("ship add", systems=sheet)
    while True:
        await send("ship adjust", ship="Hulk", hull_damage=0)
        for weapon in ("beam3", "emitter2", "beam3", "beam2"):
            await send("fire", weapon=weapon, range=7.0, target="Hulk")
        await send("energy")


async def main(path, run):
    async with rigged(Path(path)) as rig:
        rig.backend.subscribers.append(witness)
        # Each simulator starts at the same moment, and would give out the same ids again.
        await rig.game.pass_hours(int(run))
        await until_stopped(rig.game.bot, play(rig))
