"""Whole battles, recorded command by command with every reply. See `__main__.py` to record."""

import json
import random
import re
from pathlib import Path
from unittest.mock import patch

FOLDER = Path(__file__).parent


def load(name):
    lines = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


def fixed_seeds(name):
    rng = random.Random(name)
    return patch("bot.referee.randomness.new_seed", lambda: rng.randbytes(16))


class Session:
    """Plays steps, and keeps each with what came back."""

    def __init__(self, game):
        self.game, self.steps, self.last = game, [], None

    async def play(self, step):
        # The dice depend on a command's id. Each gets a second of its own, so its id is fixed.
        await self.game.env.advance_time(1)
        player = getattr(self.game, step["who"])
        if "press" in step:
            self.last = await player.press(self.last, step["press"])
        else:
            self.last = await player.type(step["command"], **step["options"])
        text = re.sub(r"seal \w{20}", "seal", self.last.text)
        seen = {"private": self.last.private, "reply": text, "buttons": self.last.labels}
        self.steps.append(step | seen)
        return self.last

    async def state(self):
        record = await self.game.export()
        log = [[e["action"], e["dice"], e["damage"], e["undone"]] for e in record["log"]]
        return {"ships": record["ships"], "withdrawn": record["withdrawn"], "log": log}
