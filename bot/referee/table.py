"""One channel's battle as one caller meets it: who they are there, and which ships are theirs."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, field, replace

from bot.rules.battle import Battle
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
    shut_out: bool = False  # this is a private thread, and the bot is not in it
    parent: int | None = None  # a thread's channel
    token: str | None = field(default=None, repr=False)  # if the interaction is unanswered


class Table:
    """Where no battle is open, a blank one that is stored only if something happens in it."""

    def __init__(self, db: Db, caller: Caller, now: float, run: str, last: Record | None) -> None:
        self.db, self.caller, self.now, self.run, self.last = db, caller, now, run, last
        is_open = last and last.battle.phase != "ended"
        self.record = last if last and is_open else Record(caller.channel, caller.guild)
        self._token = caller.token
        self.seat = 0 if caller.user is NOBODY else self.seat_of(caller.user)

    @classmethod
    async def load(cls, db: Db, caller: Caller, now: float, run: str) -> "Table":
        return cls(db, caller, now, run, await battles.latest(db, caller.channel, caller.key))

    def as_seat(self, seat: int) -> "Table":
        """The same table, as another player meets it."""
        other = copy(self)
        other.seat = seat
        return other

    @property
    def battle(self) -> Battle:
        return self.record.battle

    def require_battle(self) -> None:
        if self.record.id:
            return
        if self.last and (campaign := self.last.campaign_name):
            raise Refusal(
                f"The battle here has ended. The next one of {campaign} brings its ships back as "
                "they are now.",
                f"/battle start campaign:{campaign}"
                + (" map:true" if self.last.battle.map else ""),
            )
        raise Refusal("There is no battle here. Adding a ship opens one.", ADD_EXAMPLE)

    def current_or_last(self) -> Record:
        if self.last is None:
            self.require_battle()
        return self.last or self.record

    def seat_of(self, user: Person) -> int:
        seats = self.record.seats
        number = next((n for n, p in self.record.users.items() if p.id == user.id), len(seats) + 1)
        seats[number] = (
            replace(seats[number], user=user) if number in seats else Seat(user, self.now)
        )
        return number

    def mark_present(self, seat: int) -> None:
        self.record.seats[seat] = replace(self.record.seats[seat], acted_at=self.now, unaware=False)

    def mark_refereed(self) -> None:
        self.record.seats[self.seat] = replace(self.record.seats[self.seat], refereed=True)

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
    def other_captains(self) -> list[int]:
        return [seat for seat in self.captains if seat != self.seat]

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in self.battle.awaited if self.record.seats[seat].user]

    @property
    def others_awaited(self) -> list[int]:
        return [seat for seat in self.awaited if seat != self.seat]

    @property
    def fleet(self) -> list[Ship]:
        return [ship for ship in self.battle.live if ship.seat == self.seat]

    def live_ship(self, typed: str | int) -> Ship:
        ship = self.battle.find(typed)
        if ship.destroyed:
            raise Refusal(f"{ship.name} is destroyed.")
        return ship

    def ship(self, typed: str | int | None, fits: Callable[[Ship], bool] = bool) -> Ship:
        """The ship named, or else the caller's only one that fits."""
        if typed:
            return self.live_ship(typed)
        if not self.fleet:
            raise Refusal("You have no live ship here. Name a ship, or add one.", ADD_EXAMPLE)
        return only_ship([ship for ship in self.fleet if fits(ship)] or self.fleet)

    def shown(self, typed: str | None) -> Ship:
        """A ship to look at: any, in the current battle or the last."""
        battle = self.current_or_last().battle
        if typed:
            return battle.find(typed)
        own = self.fleet or [ship for ship in self.battle.present if ship.seat == self.seat]
        return only_ship(own or battle.present)


def only_ship(ships: list[Ship]) -> Ship:
    if not ships:
        raise Refusal("There is no ship here.", "/status")
    if len(ships) > 1:
        names = listing((ship.name for ship in ships), "or")
        raise Ambiguous(f"Say which ship: {names}.", f"ship:{ships[0].name}")
    return ships[0]
