"""A bot that plays until it is stopped, and prints each result as Discord receives it."""

import json
import re
from pathlib import Path

from bot.hosting import until_stopped
from tests.game import playing

GUNSHIP = "name Gunship, mass 60, 2 beam 3, beam 2, 2 cap 6, bps 3, emitter 2"
HULK = "name Hulk, mass 1000, hull 900"


def witness(event, message):
    for embed in message.get("embeds", ()) if event == "MESSAGE_CREATE" else ():
        if number := re.search(r"action (\d+)", embed.get("footer", {}).get("text", "")):
            late = "Posted late" in embed.get("description", "")
            print(json.dumps([int(number[1]), embed["title"], late]), flush=True)


async def play(game):
    for sheet in (GUNSHIP, HULK):  # refused, once they are there
        await game.alice.type("ship add", systems=sheet)
    while True:
        await game.alice.type("ship adjust", ship="Hulk", hull_damage=0)
        for weapon in ("beam3", "emitter2", "beam3", "beam2"):
            await game.alice.type("fire", weapon=weapon, range=7, target="Hulk")
        await game.alice.type("energy")


async def main(path, run):
    async with playing(Path(path)) as game:
        game.env.backend.subscribers.append(witness)
        # Each simulator starts at the same moment, and would give out the same ids again.
        await game.pass_hours(int(run))
        await until_stopped(game.bot, play(game))
