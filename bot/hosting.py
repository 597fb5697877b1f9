"""`firecon run`: connects to Discord, and puts a failed start in plain words."""

import asyncio
import logging
import sqlite3

import aiohttp
import discord

from bot.client import create_bot, log
from bot.rules.refusal import Refusal
from bot.settings import Settings


def run(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip()
    if not token:
        raise Refusal(
            "DISCORD_TOKEN is not set: put your bot's token in the environment, "
            "or in a file named .env in this folder."
        )
    discord.utils.setup_logging(level=getattr(logging, settings.firecon_log_level))
    # The bot has no use for voice, so its missing libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord").setLevel(max(logging.WARNING, logging.getLogger().level))
    try:
        asyncio.run(serve(settings, token))
    except discord.LoginFailure:
        raise Refusal(
            "Discord rejected DISCORD_TOKEN: reset it on the Bot page of the Developer Portal, "
            "and copy it again."
        ) from None
    except (aiohttp.ClientError, discord.HTTPException) as error:
        raise Refusal(f"Could not reach Discord: {error}") from None
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"Could not use the database {settings.firecon_database}: {error}") from None


async def serve(settings: Settings, token: str) -> None:
    async with create_bot(settings.firecon_database) as bot:
        await bot.login(token)
        log.info("Battles are kept in %s", settings.firecon_database)
        await bot.connect()
