"""Gets cards to Discord, and sees that no stored result goes unposted."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import aiohttp
import discord

from bot.display.card import Card, answered
from bot.display.events.report import report_card
from bot.records import Message
from bot.rules.events.turn import Reminded, Waiting
from bot.rules.refusal import Refusal
from bot.runtime.worker import Worker
from bot.store import outbox
from bot.store.database import Database

log = logging.getLogger("firecon")
Edit = Callable[..., Awaitable[object]]
Send = Callable[[Card], Awaitable[Edit]]
NETWORK = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


def cause(failure: Exception) -> str:
    """For the log. Not the error's text, which may quote an address with a token in it."""
    return str(getattr(failure, "status", type(failure).__name__))


def _overtaken(message: Message) -> bool:
    """A reminder of a deadline that has since passed."""
    match message.report.events:
        case (Reminded(), Waiting(deadline=float(deadline))):
            return deadline < discord.utils.utcnow().timestamp()
    return False


class Delivery:
    def __init__(self, client: discord.Client, database: Database, worker: Worker) -> None:
        self._client, self._database, self._worker = client, database, worker
        # By channel, the outbox ids that nobody is busy sending.
        self._stranded: dict[int, list[int]] = defaultdict(list)
        self._posted: set[int] = set()
        self._drawing: set[asyncio.Task[None]] = set()
        # By channel and user, the press whose picture is awaited. An earlier one's is out of date.
        self._latest: dict[tuple[int | None, int], int] = {}
        # Channels where the trouble was Discord's or the network's, and may pass by itself.
        self.set_back: set[int] = set()
        self.on_setback: Callable[[], None] = lambda: None

    async def take_stock(self) -> None:
        """At start, whatever is in the outbox was left by the last run."""
        async with self._database.read() as db:
            for channel, id_ in await outbox.waiting(db):
                self._stranded[channel].append(id_)

    async def show(
        self, interaction: discord.Interaction, card: Card, private: bool = False
    ) -> None:
        """A reply that is not stored."""
        edit = await self._reply(interaction, card, private)
        await self._illustrate(interaction.user.id, card, edit)

    async def post(self, interaction: discord.Interaction, messages: Sequence[Message]) -> None:
        """Stored results, as the reply. If Discord will not take that, as a plain message."""
        channel = interaction.channel_id or 0
        if not await self._deliver(
            channel, messages, partial(self._reply, interaction), asker=interaction.user.id
        ):
            await self._catch_up(channel)

    async def update(
        self, interaction: discord.Interaction, card: Card, messages: Sequence[Message] = ()
    ) -> None:
        """A private card, in place of the private message that was pressed; then stored results."""
        source, key = interaction.message, (interaction.channel_id, interaction.user.id)
        self._latest[key] = interaction.id

        async def edit_if_latest(**options: object) -> None:
            if self._latest.get(key) == interaction.id:
                await edit(**options)

        try:
            if source and source.flags.ephemeral and not interaction.response.is_done():
                await interaction.response.edit_message(**card.edit_over(source))
                interaction.extras["answered"] = True
                edit: Edit = interaction.edit_original_response
            else:
                edit = await self._reply(interaction, card, private=True)
        finally:
            if messages:
                await self.post(interaction, messages)
        await self._illustrate(interaction.user.id, card, edit_if_latest)
        if self._latest.get(key) == interaction.id:
            del self._latest[key]

    async def disable(self, interaction: discord.Interaction, verbs: Sequence[str]) -> None:
        """Grey out the buttons that a press has answered. If that fails, they still refuse."""
        if verbs and interaction.message and not interaction.response.is_done():
            with suppress(*NETWORK):
                await interaction.response.edit_message(view=answered(interaction.message, verbs))
                interaction.extras["answered"] = True

    async def announce(self, channel: int, messages: Sequence[Message]) -> None:
        """Stored results, unasked, and after any that are still waiting."""
        await self._catch_up(channel)
        await self._deliver(channel, messages)

    async def follow_up(self, interaction: discord.Interaction) -> None:
        """Post what is stranded in a command's channel. After a reply, that needs no permission."""
        if interaction.extras.get("answered"):
            await self._catch_up(interaction.channel_id or 0, partial(self._reply, interaction))

    async def catch_up_everywhere(self) -> None:
        for channel in list(self._stranded):
            await self._catch_up(channel)

    async def retry(self) -> None:
        channels = self.set_back
        self.set_back = set()
        for channel in channels:
            await self._catch_up(channel)

    async def _catch_up(self, channel: int, send: Send | None = None) -> None:
        for id_ in self._stranded.pop(channel, ()):
            try:
                async with self._database.read() as db:
                    message = await outbox.fetch(db, id_)
                if message and (_overtaken(message) or await self._arrived(channel, message)):
                    await self._tick_off(message)
                elif message:
                    await self._deliver(channel, [message], send, late=True)
            except Exception:  # it stays in the outbox, and must not hold up the rest
                log.exception("A stored result could not be posted")

    async def _arrived(self, channel: int, message: Message) -> bool:
        """A crash can hide that Discord did take a reply. If so, it follows its command closely."""
        if not message.interaction:
            return False
        place = self._client.get_partial_messageable(channel)
        with suppress(*NETWORK):
            async for seen in place.history(after=discord.Object(message.interaction), limit=100):
                answers = seen.interaction_metadata and seen.interaction_metadata.id
                if answers == message.interaction and not seen.flags.ephemeral:
                    return True
        return False

    async def _deliver(
        self,
        channel: int,
        messages: Sequence[Message],
        send: Send | None = None,
        late: bool = False,
        asker: int | None = None,
    ) -> bool:
        """Returns whether all were posted. `asker` is the user whom they answer, if any."""
        unsent = list(messages)
        sent = []
        try:
            for message in messages:
                card = report_card(message, late)
                sender = send or partial(self._send, channel, message.id)
                sent.append((card, await sender(card)))
                await self._tick_off(unsent.pop(0))
                if sequel := card.sequel():
                    await (send or partial(self._send, channel, None))(sequel)
        except NETWORK as failure:
            log.warning(
                "A result was not posted in channel %s (%s); it is kept", channel, cause(failure)
            )
            status = getattr(failure, "status", 500)
            if status >= 500 or status == HTTPStatus.TOO_MANY_REQUESTS:  # never a 403, say
                self.set_back.add(channel)
                self.on_setback()
        finally:
            if stored := [message.id for message in unsent if message.id]:
                self._stranded[channel] += stored
        for card, edit in sent:
            if asker:
                await self._illustrate(asker, card, edit)
            elif card.picture:  # in the background, so that the next deadline does not wait for it
                task = asyncio.create_task(self._illustrate(channel, card, edit))
                self._drawing.add(task)
                task.add_done_callback(self._drawing.discard)
        return not unsent

    async def _tick_off(self, message: Message) -> None:
        if message.id:
            self._posted.add(message.id)
            ids = set(self._posted)
            if await outbox.remove(self._database, ids):
                self._posted -= ids

    async def _send(self, channel: int, id_: int | None, card: Card) -> Edit:
        # By id, since an archived thread is not in the cache. Discord drops a repeated nonce.
        place = self._client.get_partial_messageable(channel)
        options = card.message()
        options["nonce"] = f"firecon-{id_}" if id_ else None
        return (await place.send(**options)).edit

    async def _reply(
        self, interaction: discord.Interaction, card: Card, private: bool = False
    ) -> Edit:
        if not interaction.response.is_done():
            await interaction.response.send_message(**card.message(), ephemeral=private)
            interaction.extras["answered"] = True
            return interaction.edit_original_response
        if not interaction.extras.get("answered"):
            # Every defer is private, and so is the message that takes its place.
            first = card if private else Card(lines=["Done. The result is below."])
            await interaction.edit_original_response(**first.edit())
            interaction.extras["answered"] = True
            if private:
                return interaction.edit_original_response
        message = await interaction.followup.send(**card.message(), ephemeral=private, wait=True)
        return message.edit

    async def _illustrate(self, asker: int, card: Card, edit: Edit) -> None:
        """The text is out already, and says all that the picture would."""
        if card.picture is None:
            return
        try:
            await edit(**card.edit(await self._worker.run(asker, card.picture)))
        except (*NETWORK, Refusal) as failure:
            log.warning("A picture was not taken (%s)", cause(failure))
        except Exception:
            log.exception("A picture could not be drawn")
