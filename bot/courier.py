"""Gets cards to Discord, and sees that no stored result goes unposted."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import aiohttp
import discord
from discord.webhook.async_ import async_context

from bot.display.card import Card
from bot.display.reports import report_card
from bot.rules.post import Post
from bot.store import outbox
from bot.store.database import Database
from bot.worker import Worker

log = logging.getLogger("firecon")
Edit = Callable[..., Awaitable[object]]
Send = Callable[[Card], Awaitable[Edit]]
NETWORK = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


def cause(failure: Exception) -> str:
    """For the log. Not the error's text, which may quote an address with a token in it."""
    return str(getattr(failure, "status", type(failure).__name__))


class Courier:
    def __init__(self, client: discord.Client, database: Database, worker: Worker) -> None:
        self._client, self._database, self._worker = client, database, worker
        # By channel, the outbox ids that nobody is busy sending.
        self._stranded: dict[int, list[int]] = defaultdict(list)
        self._posted: set[int] = set()

    async def take_stock(self) -> None:
        """At start, whatever is in the outbox was left by the last run."""
        async with self._database.read() as db:
            for channel, id_ in await outbox.waiting(db):
                self._stranded[channel].append(id_)

    async def show(
        self, interaction: discord.Interaction, card: Card, private: bool = False
    ) -> None:
        """A reply that is not stored."""
        await self._illustrate(card, await self._reply(interaction, card, private))

    async def go_public(self, interaction: discord.Interaction) -> None:
        """The first message after a private defer is private, whatever it asks to be."""
        if interaction.response.is_done():
            await self._reply(interaction, Card(lines=["Done. The result is below."]), private=True)

    async def post(self, interaction: discord.Interaction, posts: Sequence[Post]) -> None:
        """Stored results, as the reply. If Discord will not take that, as a plain message."""

        async def send(card: Card) -> Edit:
            await self.go_public(interaction)
            return await self._reply(interaction, card)

        channel = interaction.channel_id or 0
        first, rest = posts[:1], posts[1:]
        if await self._deliver(channel, first, send):
            await self._deliver(channel, rest, partial(self._reply, interaction))
        else:
            self._stranded[channel] += [post.id for post in rest if post.id]
            await self.catch_up(channel)

    async def announce(self, channel: int, posts: Sequence[Post]) -> None:
        await self._deliver(channel, posts)

    async def catch_up_everywhere(self) -> None:
        for channel in list(self._stranded):
            await self.catch_up(channel)

    async def catch_up(self, channel: int, answered: discord.Interaction | None = None) -> None:
        """Post what is stranded. Following up an answered command needs no permission."""
        send = partial(self._reply, answered) if answered else None
        for id_ in self._stranded.pop(channel, ()):
            try:
                async with self._database.read() as db:
                    post = await outbox.fetch(db, id_)
                if post and await self._arrived(post):
                    await self._tick_off(post)
                elif post:
                    await self._deliver(channel, [post], send, late=True)
            except Exception:  # it stays in the outbox, and must not hold up the rest
                log.exception("A stored result could not be posted")

    async def _arrived(self, post: Post) -> bool:
        """A crash can hide that Discord did take a reply. It can be asked for 15 minutes."""
        if not post.token:
            return False
        application = self._client.application_id or 0
        session = discord.Webhook.partial(application, post.token, client=self._client).session
        try:
            # What Interaction.original_response calls; after a restart there is no Interaction.
            reply = await async_context.get().get_original_interaction_response(
                application, post.token, session=session
            )
        except NETWORK:
            return False
        return not reply.get("flags", 0) & discord.MessageFlags.ephemeral.flag

    async def _deliver(
        self, channel: int, posts: Sequence[Post], send: Send | None = None, late: bool = False
    ) -> bool:
        unsent, sent = list(posts), []
        try:
            for post in posts:
                card = report_card(post, late)
                sender = send or partial(self._send, channel, post.id)
                sent.append((card, await sender(card)))
                await self._tick_off(unsent.pop(0))
                if sequel := card.sequel():
                    await (send or partial(self._send, channel, None))(sequel)
        except NETWORK as failure:
            log.warning(
                "A result was not posted in channel %s (%s); it is kept", channel, cause(failure)
            )
        finally:
            if stored := [post.id for post in unsent if post.id]:
                self._stranded[channel] += stored
        for card, edit in sent:
            await self._illustrate(card, edit)
        return not unsent

    async def _tick_off(self, post: Post) -> None:
        if post.id:
            self._posted.add(post.id)
            ids = set(self._posted)
            if await self._database.tidy(outbox.removal(ids)):
                self._posted -= ids

    async def _send(self, channel: int, id_: int | None, card: Card) -> Edit:
        # By id, since an archived thread is not in the cache. Discord drops a repeated nonce.
        place = self._client.get_partial_messageable(channel)
        message = card.message()
        message["nonce"] = f"firecon-{id_}" if id_ else None
        return (await place.send(**message)).edit

    async def _reply(
        self, interaction: discord.Interaction, card: Card, private: bool = False
    ) -> Edit:
        if interaction.response.is_done():
            sent = await interaction.followup.send(**card.message(), ephemeral=private, wait=True)
            return sent.edit
        await interaction.response.send_message(**card.message(), ephemeral=private)
        return interaction.edit_original_response

    async def _illustrate(self, card: Card, edit: Edit) -> None:
        """The text is out already, and says all that the picture would."""
        if card.picture is None:
            return
        try:
            await edit(**card.edit(await self._worker.run(card.picture)))
        except NETWORK as failure:
            log.warning("A picture was not taken (%s)", cause(failure))
        except Exception:
            log.exception("A picture could not be drawn")
