"""Chooses a ship's move, by flying its likeliest orders a few turns ahead."""

from cmath import phase
from dataclasses import dataclass
from math import cos, pi
from operator import attrgetter

from bot.captain import goals
from bot.captain.exchange import Mark, Matchup, aimed_at, exchange, mark, swept
from bot.captain.hazards import OUTWARD, Hazards, room
from bot.captain.moves import HEADINGS, Motion, Move, flown, moves, point, spot
from bot.captain.plot import Contact, Plot
from bot.captain.prediction import HABITS, Habit, nearest, step
from bot.rules.actions import Order
from bot.rules.map.discs import entry
from bot.rules.ordnance.launches import NEAR
from bot.rules.scenario import Terrain

FOES_WEIGHED, FRIENDS_WEIGHED, ROCKS_WEIGHED = 4, 3, 4  # the nearest
WIDTHS = (6, 4, 2)  # how many orders are still followed after each turn ahead
DUEL_WIDTHS = (3, 2)
LATER = 0.75  # what a turn counts for, against the one before it
# Damage taken counts so much against damage dealt. An enemy that does not turn will sooner or
# later offer a free shot, so against that one patience pays.
CAUTION, PATIENCE = 1.5, 3.0
LANDS = 0.6  # the share of a well-aimed launch that gets past point defence
# What draws a ship on while no shot is in sight. Each is a share of its best volley's worth.
CLOSING = 0.03  # for each MU from its best range
FACING = 0.2  # for having its quarry astern
RACING = 0.02  # for the square of its speed over CRUISE
BLOCKED = 0.4  # for a rock between them, and twice that if it is squarely between
STRAYING = 0.01  # for each MU beyond STATION from its leader
CRUISE, OVERHAUL, STATION, KEEP_OFF = 10, 6, 8, 36
LEAD = 1.5  # turns, for which both ships are taken to run on when the range is judged
ESCAPING = 0.01  # the share of its worth that a goal ship gives for each MU toward its edge
LOSS = 2  # times its worth, for a ship lost to a rock or an edge before it has done its part


@dataclass(slots=True)
class Line:
    """One order, followed so far."""

    order: Order
    path: list[Motion]  # from where the ship is now
    foes: list[Motion]
    earned: float = 0
    promise: float = 0  # that, and what its last position holds out
    is_over: bool = False  # it has left the table


class Helm:
    """One ship's choice of move."""

    def __init__(self, plot: Plot, own: Contact, leaving: bool = False) -> None:
        battle, ship = plot.battle, own.ship
        self.plot, self.own, self.goal = plot, own, goals.goal_of(battle, ship)
        foes, friends = plot.near(own, friendly=False), plot.near(own, friendly=True)
        self.friends = [(friend, plot.path(friend)) for friend in friends[:FRIENDS_WEIGHED]]
        self.widths = WIDTHS if 2 < len(plot.contacts) <= 40 else DUEL_WIDTHS
        self.matchups = [self._matchup(foe) for foe in self._chosen(foes)]
        self.launchers = [
            (place, matchup.foe.table(own.screens, guns=False))
            for place, matchup in enumerate(self.matchups)
            if matchup.foe.arms.tubes
        ]
        self.odds = [plot.habits(matchup.foe) for matchup in self.matchups]
        self.likeliest = [HABITS[odds.index(max(odds))] for odds in self.odds]
        unturning = self.odds[0][0] if self.odds else 0
        self.caution = goals.caution(battle, ship) * (CAUTION + (PATIENCE - CAUTION) * unturning)
        way_out = self.goal.edge if self.goal else None
        if leaving and (table := battle.scenario.table):
            way_out = min(OUTWARD, key=lambda edge: room(table, edge, own.motion[0]))
        self.way_out = way_out
        self.hazards = (
            Hazards(battle, ship, len(self.widths) + 1, way_out) if battle.scenario.name else None
        )
        first = self.matchups[0] if self.matchups else None
        self.volley = first.ours.peak * first.foe.box_worth if first else 0
        self.leaving, self.keeps_off = leaving, bool(self.goal) or not self.volley
        self.volley = max(self.volley, own.box_worth)
        leaders = [(f, path) for f, path in self.friends if f.worth > own.worth]
        self.leader = max(leaders, key=lambda pair: pair[0].worth)[1] if leaders else None

    def _chosen(self, foes: list[Contact]) -> list[Contact]:
        """The enemy to make for, and then the nearest others."""
        at = self.own.motion[0]
        if self.friends:  # so that ships near each other make for the same one
            at = (at + sum(path[0][0] for _, path in self.friends)) / (1 + len(self.friends))
        best = sorted(foes, key=lambda foe: (abs(foe.motion[0] - at) + 12) / foe.box_worth)[:1]
        return [*best, *(foe for foe in foes[:FOES_WEIGHED] if foe not in best)][:FOES_WEIGHED]

    def _matchup(self, foe: Contact) -> Matchup:
        own = self.own
        ours, theirs = own.table(foe.screens), foe.table(own.screens, launches=False)
        return Matchup(foe, ours, theirs, self._rocks_between(foe))

    def _rocks_between(self, foe: Contact) -> list[Terrain]:
        here, there = self.own.motion[0], foe.motion[0]

        def detour(rock: Terrain) -> float:
            return abs(spot(rock.at) - here) + abs(spot(rock.at) - there) - 2 * rock.radius

        return sorted(self.plot.battle.rocks, key=detour)[:ROCKS_WEIGHED]

    def steer(self, coasting: bool = False) -> Order:
        """Its best order. The path that follows from it is noted on the plot."""
        own, limit = self.own, self.plot.battle.scenario.turns
        _, course, speed = own.motion
        start = Line(Order(), [own.motion], [matchup.foe.motion for matchup in self.matchups])
        first = (flown(course, speed),) if coasting else moves(own.limits, course, speed, True)
        lines = self._first_moves(start, first)
        turns_left = len(self.widths) if limit is None else limit - self.plot.battle.turn
        for width in self.widths[: max(0, turns_left)]:
            lines = sorted(lines, key=attrgetter("promise"), reverse=True)[:width]
            lines = [line if line.is_over else self._next_move(line) for line in lines]
        best = max(lines, key=attrgetter("promise"))
        self.plot.plan(own, best.path[1:])
        return best.order

    def _foes_after(self, line: Line, habits: list[Habit]) -> list[Motion]:
        turn = len(line.path) - 1
        prey = [line.path[-1], *(path[turn] for _, path in self.friends)]
        return [
            step(habit, now, matchup.foe.limits, nearest(now[0], prey))
            for matchup, now, habit in zip(self.matchups, line.foes, habits, strict=True)
        ]

    def _marks(self, foes: list[Motion], turn: int) -> list[Mark]:
        friends = [(friend, path[turn]) for friend, path in self.friends]
        return [mark(m, there, friends) for m, there in zip(self.matchups, foes, strict=True)]

    def _blasts(self, line: Line) -> list[tuple[complex, float]]:
        """Where salvoes and bolts are likely to be aimed in the next move, and their cost."""
        found, turn = [], len(line.path) - 1
        ships = [line.path[-1], *(path[turn] for _, path in self.friends)]
        for place, table in self.launchers:
            launcher = line.foes[place]
            likeliest = nearest(launcher[0], ships)
            for ship in ships:
                aim, mean = aimed_at(ship, table, launcher)
                if mean:
                    chance = 0.8 if ship is likeliest else 0.2
                    found.append((aim, chance * LANDS * mean * self.own.box_worth))
        return found

    def forecasts(self, line: Line) -> list[tuple[float, list[Motion]]]:
        """Where the enemies may be after the coming move, with the chance of that."""
        found: dict[tuple[Motion, ...], float] = {}
        for place, habit in enumerate(HABITS):
            if chance := sum([odds[place] for odds in self.odds]):
                foes = tuple(self._foes_after(line, [habit] * len(self.odds)))
                found[foes] = found.get(foes, 0) + chance / len(self.odds)
        return [(chance, list(foes)) for foes, chance in found.items()]

    def _first_moves(self, start: Line, options: tuple[Move, ...]) -> list[Line]:
        """Each is weighed against every habit that the enemy may have."""
        forecasts, blasts = self.forecasts(start), self._blasts(start)
        cases = [(chance, self._marks(foes, 1)) for chance, foes in forecasts]
        foes, here, lines = self._foes_after(start, self.likeliest), start.path[0][0], []
        box_worth, caution, spinal = self.own.box_worth, self.caution, self.own.spinal
        for move in options:
            order, _, end, course, speed = move
            at, earned, is_over = here + end, 0.0, False
            for chance, marks in cases:
                dealt, taken = exchange(marks, at, course, box_worth)
                if spinal:
                    dealt = max(dealt, swept(spinal, marks, at, course))
                earned += chance * (dealt - caution * taken)
            for aim, cost in blasts:
                if abs(aim - at) <= NEAR:
                    earned -= caution * cost
            if self.hazards:
                cost, is_over = self.hazards.of_move(here, move)
                earned = (0 if is_over else earned) - cost * LOSS * self.own.worth
            promise = earned + (0 if is_over else self._outlook(at, course, speed, foes, 1))
            path = [start.path[0], (at, course, speed)]
            lines.append(Line(order, path, foes, earned, promise, is_over))
        return lines

    def _next_move(self, line: Line) -> Line:
        """The line after the best of a few further moves, against the likeliest habit."""
        turn, (here, course, speed) = len(line.path), line.path[-1]
        foes = self._foes_after(line, self.likeliest)
        marks, blasts = self._marks(foes, turn), self._blasts(line) if self.launchers else ()
        box_worth, caution, best = self.own.box_worth, self.caution, None
        for move in moves(self.own.limits, course, speed, False):
            _, _, end, course, speed = move
            at, is_over = here + end, False
            dealt, taken = exchange(marks, at, course, box_worth)
            for aim, cost in blasts:
                if abs(aim - at) <= NEAR:
                    taken += cost
            earned = (dealt - caution * taken) * LATER ** (turn - 1)
            if self.hazards:
                cost, is_over = self.hazards.of_move(here, move)
                earned = (0 if is_over else earned) - cost * LOSS * self.own.worth * LATER**turn
            promise = earned + (0 if is_over else self._outlook(at, course, speed, foes, turn))
            if best is None or promise > best[0]:
                best = promise, earned, (at, course, speed), is_over
        assert best
        promise, earned, end_motion, is_over = best
        path = [*line.path, end_motion]
        return Line(line.order, path, foes, line.earned + earned, line.earned + promise, is_over)

    def _outlook(
        self, at: complex, course: int, speed: int, foes: list[Motion], turn: int
    ) -> float:
        """What a position holds out for the turns after it. It is 0 at best."""
        heading, cost = HEADINGS[course], 0.0
        soon = at + heading * (speed * LEAD)
        if self.hazards:
            cost = self.hazards.ahead(at, course, speed) * self.own.worth
            if self.way_out and self.hazards.table:
                to_go = max(0, room(self.hazards.table, self.way_out, soon))
                return -cost - to_go * ESCAPING * self.own.worth
        if not foes:
            return -cost - speed
        there, its_course, its_speed = foes[0]
        way = there + HEADINGS[its_course] * (its_speed * LEAD) - soon
        if self.leaving:
            return -cost + self.volley * CLOSING * abs(way)
        if self.keeps_off:
            share = CLOSING * abs(KEEP_OFF - abs(way))
        else:
            share = FACING * abs(phase((there - at) / heading)) / pi
            if (beyond := abs(way) - self.matchups[0].ours.best_range) > 0:
                share += CLOSING * beyond
            for rock in self.matchups[0].rocks:
                if entry(rock, point(at), point(there)) is not None:
                    aside = abs(((spot(rock.at) - at) * (there - at).conjugate()).imag)
                    share += BLOCKED * (2 - aside / (rock.radius * abs(there - at) or 1))
        if speed > CRUISE:
            receding = its_speed * cos(phase((there - at) / HEADINGS[its_course]))
            if (excess := speed - max(CRUISE, receding + OVERHAUL)) > 0:
                share += RACING * excess * excess
        if self.leader and (astray := abs(self.leader[turn][0] - at) - STATION) > 0:
            share += STRAYING * astray
        return -cost - share * self.volley
