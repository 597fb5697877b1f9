"""How long each command takes to answer with every limit reached. Discord allows 3 seconds."""

import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.rig import rigged
from tests.extremes import script


async def main():
    slowest = defaultdict(float)
    with tempfile.TemporaryDirectory(dir=".") as folder:
        async with rigged(Path(folder) / "firecon.db") as rig:
            game = rig.game
            referee = game.player("referee", manage_messages=True)
            steps = [
                *script(game.alice, game.bob, referee),
                (referee, "battle export", {"private": True}),
            ]
            for player, command, options in steps:
                timing = await rig.time(player, game.channel, command, **options)
                slowest[command] = max(slowest[command], timing.answered)
    print("The slowest first answers at the limits:")
    for command in sorted(slowest, key=slowest.get, reverse=True)[:5]:
        print(f"  /{command}: {slowest[command]:.2f} s")
