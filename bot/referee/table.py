"""One channel's battle as one caller meets it: who they are there, and which ships are theirs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from bot.rules.battle import Battle, side
from bot.rules.events import Report
from bot.rules.names import listing
from bot.rules.post import Person, Post
from bot.rules.refusal import Ambiguous, Offer, Refusal
from bot.rules.ship import Ship
from bot.store import battles, outbox
from bot.store.battles import Record, Seat
from bot.store.connection import Db
from bot.store.format import dump_report

ADD_EXAMPLE = "/ship add design:Galahad"
NOBODY = Person(0)  # the caller when it is the clock that acts


@dataclass(frozen=True, slots=True)
class Caller:
    user: Person
    channel: int
    key: str  # the interaction's id
    guild: int | None = None
    moderator: bool = False  # has Manage Messages here
    manager: bool = False  # has Manage Server
    lacking: tuple[str, ...] = ()  # what the bot would need here to post unasked
    parent: int | None = None  # a thread's channel
    token: str | None = field(default=None, repr=False)  # if the interaction is unanswered


class Table:
    """Where no battle is open, a blank one that is stored only if something happens in it."""

    def __init__(self, db: Db, caller: Caller, now: float, last: Record | None) -> None:
        self.db, self.caller, self.now, self.last = db, caller, now, last
        is_open = last and last.battle.phase != "ended"
        self.record = last if last and is_open else Record(caller.channel, caller.guild)
        self._token = caller.token
        self.seat = 0 if caller.user is NOBODY else self.seat_of(caller.user)

    @classmethod
    async def load(cls, db: Db, caller: Caller, now: float) -> "Table":
        return cls(db, caller, now, await battles.latest(db, caller.channel, caller.key))

    @property
    def battle(self) -> Battle:
        return self.record.battle

    def require_battle(self) -> None:
        if not self.record.id:
            raise Refusal("There is no battle here. Adding a ship opens one.", ADD_EXAMPLE)

    def current_or_last(self) -> Record:
        if self.last is None:
            self.require_battle()
        return self.last or self.record

    def seat_of(self, user: Person) -> int:
        seats = self.record.seats
        number = next((n for n, p in self.record.users.items() if p.id == user.id), len(seats) + 1)
        seats[number] = Seat(user, seats[number].acted_at if number in seats else self.now)
        return number

    def mark_present(self, seat: int) -> None:
        self.record.seats[seat] = replace(self.record.seats[seat], acted_at=self.now)

    @property
    def moment(self) -> str:
        """What a button carries, to tell later whether its time has passed."""
        record = self.record if self.record.id else self.last
        return f"{record.id}.{record.stamp}" if record else "0.0"

    def check_moment(self, moment: str) -> None:
        if moment.partition(".")[0] != self.moment.partition(".")[0] or (
            moment != self.moment and not self.record.id
        ):
            raise Refusal("That button belongs to a battle that has ended or moved on.", "/status")
        if moment != self.moment:
            raise Refusal("That turn or phase has passed, so nothing was done.", "/status")

    def offer(self, label: str, verb: str, *args: object) -> Offer:
        return Offer(label, verb, (self.moment, *("" if a is None else str(a) for a in args)))

    async def dispatch(
        self, report: Report, offers: Iterable[Offer] = (), stored: str = ""
    ) -> Post:
        """Put a report in the outbox. `stored` is its stored form, if that is already made."""
        # Only the first can be the interaction's own reply.
        token, self._token = self._token, None
        record = self.record
        post = Post(report, tuple(offers), record.users, token=token)
        where = record.channel, record.guild, record.id or None
        return replace(
            post, id=await outbox.add(self.db, *where, stored or dump_report(report), post)
        )

    @property
    def captains(self) -> list[int]:
        return [seat for seat in self.battle.captains if self.record.seats[seat].user]

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in self.battle.awaited if self.record.seats[seat].user]

    @property
    def others_awaited(self) -> list[int]:
        return [seat for seat in self.awaited if seat != self.seat]

    @property
    def is_referee(self) -> bool:
        battle = self.battle
        if self.seat in battle.captained:
            return self.captains in ([self.seat], [])
        return self.seat in (battle.opener, *battle.referees) or self.caller.moderator

    def opponents(self, seat: int) -> list[int]:
        """Captains of other sides; where there are none, any other captain."""
        others = [captain for captain in self.captains if captain != seat]
        own = self.battle.side_of(seat)
        return [other for other in others if self.battle.side_of(other) != own] or others

    @property
    def fleet(self) -> list[Ship]:
        return [ship for ship in self.battle.live if ship.seat == self.seat]

    def live_ship(self, typed: str) -> Ship:
        ship = self.battle.find(typed)
        if ship.destroyed:
            raise Refusal(f"{ship.name} is destroyed.")
        return ship

    def ship(self, typed: str | None, fits: Callable[[Ship], bool] = bool) -> Ship:
        """The ship named, or else the caller's only one that fits."""
        if typed:
            return self.live_ship(typed)
        if not self.fleet:
            raise Refusal("You have no live ship here. Name a ship, or add one.", ADD_EXAMPLE)
        return _only([ship for ship in self.fleet if fits(ship)] or self.fleet)

    def shown(self, typed: str | None) -> Ship:
        """A ship to look at: any, in the current battle or the last."""
        battle = self.current_or_last().battle
        if typed:
            return battle.find(typed)
        own = self.fleet or [ship for ship in self.battle.present if ship.seat == self.seat]
        return _only(own or battle.present)

    def commanded(self, typed: str | None, fits: Callable[[Ship], bool] = bool) -> Ship:
        """A ship to give orders to. A captain may ask to cover for an ally, never an enemy."""
        ship = self.ship(typed, fits)
        if ship.seat == self.seat or side(ship) == self.battle.side_of(self.seat):
            return ship
        if self.is_referee:
            return ship
        yours = f" Yours: {listing(own.name for own in self.fleet)}." if self.fleet else ""
        raise Refusal(
            f"{ship.name} is not your ship: only its captain or a referee commands it.{yours}",
            f"ship:{self.fleet[0].name}" if self.fleet else ADD_EXAMPLE,
        )


def _only(ships: list[Ship]) -> Ship:
    if not ships:
        raise Refusal("There is no ship here yet.", ADD_EXAMPLE)
    if len(ships) > 1:
        names = listing((ship.name for ship in ships), "or")
        raise Ambiguous(f"Say which ship: {names}.", f"ship:{ships[0].name}")
    return ships[0]
