"""Tells Discord the commands, but only when they have changed."""

import hashlib
import json
from typing import Any

from discord import app_commands

from bot.store.database import Database


async def sync_if_changed(tree: app_commands.CommandTree[Any], database: Database) -> None:
    local = tree.get_commands()
    spec = json.dumps([tree.client.application_id, *(command.to_dict(tree) for command in local)])
    digest = hashlib.sha256(spec.encode()).hexdigest()
    synced = await database.recall("commands")
    if synced != digest or len(await tree.fetch_commands()) != len(local):
        await tree.sync()
        await database.remember("commands", digest)
