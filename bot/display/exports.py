"""A battle's export as an attachment."""

import gzip
from typing import Any

from pydantic_core import to_json

from bot.display.card import Card
from bot.rules.names import plural

ATTACHMENT_BYTES = 10 * 1024 * 1024


def export_card(export: dict[str, Any]) -> Card:
    name, data = "battle.json", to_json(export, indent=1)
    if len(data) > ATTACHMENT_BYTES:
        name, data = "battle.json.gz", gzip.compress(to_json(export))
    counts = f"{plural(len(export['ships']), 'ship')} and {plural(len(export['log']), 'action')}"
    return Card("The battle's record", [f"{counts}, with every die."], files={name: data})
