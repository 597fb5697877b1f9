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
from bot.rules.events import Reminded, Waiting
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


def _overtaken(post: Post) -> bool:
    """A reminder of a deadline that has since passed."""
    match post.report.events:
        case (Reminded(), Waiting(deadline=float(deadline))):
            return deadline < discord.utils.utcnow().timestamp()
    return False


class Courier:
    def __init__(self, client: discord.Client, database: Database, worker: Worker) -> None:
        self._client, self._database, self._worker = client, database, worker
        # By channel, the outbox ids that nobody is busy sending.
        self._stranded: dict[int, list[int]] = defaultdict(list)
        self._posted: set[int] = set()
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
        await self._illustrate(card, await self._reply(interaction, card, private))

    async def go_public(self, interaction: discord.Interaction) -> None:
        """The first message after a private defer is private, whatever it asks to be."""
        if interaction.response.is_done() and not interaction.extras.get("answered"):
            await self._reply(interaction, Card(lines=["Done. The result is below."]), private=True)

    async def post(self, interaction: discord.Interaction, posts: Sequence[Post]) -> None:
        """Stored results, as the reply. If Discord will not take that, as a plain message."""
        channel = interaction.channel_id or 0
        if not await self._deliver(channel, posts, partial(self._answer, interaction)):
            await self._catch_up(channel)

    async def announce(self, channel: int, posts: Sequence[Post]) -> None:
        """Stored results, unasked, and after any that are still waiting."""
        await self._catch_up(channel)
        await self._deliver(channel, posts)

    async def follow_up(self, interaction: discord.Interaction) -> None:
        """Post what is stranded in a command's channel. After a reply, that needs no permission."""
        if interaction.extras.get("answered"):
            await self._catch_up(interaction.channel_id or 0, partial(self._reply, interaction))

    async def catch_up_everywhere(self) -> None:
        for channel in list(self._stranded):
            await self._catch_up(channel)

    async def retry(self) -> None:
        channels, self.set_back = self.set_back, set()
        for channel in channels:
            await self._catch_up(channel)

    async def _catch_up(self, channel: int, send: Send | None = None) -> None:
        for id_ in self._stranded.pop(channel, ()):
            try:
                async with self._database.read() as db:
                    post = await outbox.fetch(db, id_)
                if post and (_overtaken(post) or await self._arrived(post)):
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
            if getattr(failure, "status", 500) >= 500:  # never a refusal, such as a 403
                self.set_back.add(channel)
                self.on_setback()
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

    async def _answer(self, interaction: discord.Interaction, card: Card) -> Edit:
        await self.go_public(interaction)
        return await self._reply(interaction, card)

    async def _reply(
        self, interaction: discord.Interaction, card: Card, private: bool = False
    ) -> Edit:
        edit: Edit = interaction.edit_original_response
        if interaction.response.is_done():
            edit = (
                await interaction.followup.send(**card.message(), ephemeral=private, wait=True)
            ).edit
        else:
            await interaction.response.send_message(**card.message(), ephemeral=private)
        interaction.extras["answered"] = True
        return edit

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
