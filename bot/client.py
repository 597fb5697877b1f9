"""The bot: what it loads, what it holds, and the one error handler."""

import hashlib
import json
import logging
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.courier import Courier
from bot.display.card import refusal_card
from bot.referee.desk import Referee
from bot.rules.refusal import Refusal
from bot.store.database import Database, recall, remember
from bot.timekeeper import Timekeeper
from bot.worker import Worker

log = logging.getLogger("firecon")

COGS = (
    "buttons",
    "fire",
    "engineering",
    "turn",
    "ship",
    "design",
    "battle",
    "navigation",
    "campaign",
    "history",
    "odds",
    "manual",
)
# Replies need no permission. These are for what the bot posts unasked.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


class Tree(app_commands.CommandTree["Firecon"]):
    async def on_error(
        self, interaction: discord.Interaction["Firecon"], error: app_commands.AppCommandError, /
    ) -> None:
        await self.client.on_failure(interaction, getattr(error, "original", error))


class Firecon(commands.Bot):
    def __init__(self, database: Path) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.database = Database(database)
        # Looked up at each call, so that a simulator's clock is followed.
        self.referee = Referee(self.database, lambda: discord.utils.utcnow())
        self.worker = Worker()
        self.courier = Courier(self, self.worker)
        self.timekeeper = Timekeeper(self.referee, self.courier)
        self.referee.on_due = self.timekeeper.wake_by

    async def setup_hook(self) -> None:
        await self.database.open()
        try:
            for name in COGS:
                await self.load_extension(f"cogs.{name}")
            await self._sync_if_changed()
        except BaseException:
            await self.database.close()
            raise
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server: %s", invite)

    async def on_ready(self) -> None:
        self.timekeeper.wake()

    async def on_resumed(self) -> None:
        # A timer stands still while its host sleeps, and the gateway resumes when that ends.
        self.timekeeper.wake()

    async def _sync_if_changed(self) -> None:
        local = self.tree.get_commands()
        tree = json.dumps([self.application_id, *(c.to_dict(self.tree) for c in local)])
        digest = hashlib.sha256(tree.encode()).hexdigest()
        async with self.database.read() as db:
            synced = await recall(db, "commands")
        if synced != digest or len(await self.tree.fetch_commands()) != len(local):
            await self.tree.sync()
            await self.database.write(lambda db: remember(db, "commands", digest))

    async def close(self) -> None:
        try:
            await self.timekeeper.close()
            await super().close()
        finally:
            await self.database.close()
            await self.worker.close()

    async def on_failure(self, interaction: discord.Interaction, error: BaseException) -> None:
        """Where every command, button and form ends up when it does not succeed."""
        if not isinstance(error, Refusal):
            log.error("Interaction %s failed", interaction.id, exc_info=error)
            error = Refusal(
                "The bot hit a fault of its own, and has logged it for its host. "
                "Check where things stand before you try again.",
                "/status",
            )
        try:
            await self.courier.show(interaction, refusal_card(error), private=True)
        except discord.HTTPException as failure:
            log.warning("Discord did not take a refusal (HTTP %s)", failure.status)


def create_bot(database: Path) -> Firecon:
    return Firecon(Path(database))
