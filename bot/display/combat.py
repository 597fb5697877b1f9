"""How shots, damage, checks and energy read."""

from math import ceil

from bot.display.card import BLUE, GREY, RED, Card
from bot.display.telling import tell
from bot.display.text import Users, bold, check_number, faces, gauge_lines, hull_lines, plain
from bot.rules.events import Charged, Checked, CheckRoll, Destroyed, Divided, Fired, Hit, Shot
from bot.rules.pricing import figure

# What fits across a phone.
ROLLS_A_LINE = 3
CHECKS_A_LINE = 3


@tell.register
def _fired(event: Fired, card: Card, users: Users) -> None:
    at = f" at {plain(event.target)}" if event.target else ""
    card.head(
        f"{plain(event.ship)} fires{at}: {event.damage} damage", RED if event.damage else GREY
    )
    facts = [f"Range {figure(event.range)}", f"screens {event.screens}"]
    facts += [f"arc {event.arc}"] if event.arc else []
    lines = [" · ".join(facts), *(line for shot in event.shots for line in _shot(shot))]
    if card.sections:
        card.add(f"And{at}: {event.damage} damage", lines)
    else:
        card.lines += lines
    card.add(f"{plain(event.ship)}'s energy", gauge_lines(event.gauges))
    card.add("Left out", map(plain, event.left_out))


def _shot(shot: Shot) -> list[str]:
    name = f"**{shot.title}{''.join(shot.system.partition('-')[1:])}**"
    sums = "".join(f" {'+' if n > 0 else '−'} {abs(n)} {why}" for why, n in shot.modifiers)
    first = shot.rolls[0]
    if len(shot.rolls) == 1:
        exact = first.face + sum(n for _, n in shot.modifiers) == first.damage and not first.note
        note = f" {first.note}" if first.note else ""
        return [f"{name} 🎲 {first.face}{sums} {'=' if exact else '→'} **{first.damage}**{note}"]
    rolls = [f"🎲 {r.face} → {r.damage}" + (f" {r.note}" if r.note else "") for r in shot.rolls]
    each = [f"Each die{sums}"] if sums else []
    return [
        f"{name} · {len(rolls)} dice = **{shot.damage}**",
        *each,
        *_joined(rolls, ROLLS_A_LINE, " · "),
    ]


def _joined(parts: list[str], a_line: int, gap: str) -> list[str]:
    return [gap.join(parts[n : n + a_line]) for n in range(0, len(parts), a_line)]


@tell.register
def _hit(event: Hit, card: Card, users: Users) -> None:
    ship = plain(event.ship)
    card.head(f"{ship} takes {event.armour + event.hull} damage", RED)
    boxes = sum(event.rows)
    parts = [f"{event.armour} on armour ({event.armour_left} left)"] if event.armour else []
    parts += [f"{event.hull} on the hull"] if event.hull else []
    heading = f"{ship}: hull {boxes - event.hull_damage}/{boxes}"
    if event.cause:
        heading = f"💥 {heading}"
        parts = [f"The blast of {event.cause} does {event.hull}"]
    rows = hull_lines(event.rows, event.hull_damage) if event.hull else []
    card.add(heading, [", ".join(parts) or "No damage", *rows])


@tell.register
def _checked(event: Checked, card: Card, users: Users) -> None:
    number = check_number(event.fails_on - event.extra_rows)
    lines = []
    if event.extra_rows:
        lines.append(
            f"Row {event.row} is {check_number(event.fails_on)}, and each die has "
            f"+{event.extra_rows} for {event.extra_rows + 1} rows at once."
        )
    lines += _joined([_check_die(roll) for roll in event.rolls], CHECKS_A_LINE, " ")
    failed = [failure(roll) for roll in event.rolls if roll.state]
    heading = f"{plain(event.ship)}: threshold check, fails on {number}"
    card.add(heading, [*lines, *(failed or ["Nothing fails."])])


def _check_die(roll: CheckRoll) -> str:
    return f"**`{roll.system} {roll.face}`**" if roll.state else f"`{roll.system} {roll.face}`"


def failure(roll: CheckRoll) -> str:
    sign = "⚠️" if roll.state == "damaged" else "❌"
    energy = f", with {roll.energy_lost} energy" if roll.energy_lost else ""
    return f"{sign} **{roll.system}** {roll.state}{', and explodes' if roll.blast else energy}"


@tell.register
def _destroyed(event: Destroyed, card: Card, users: Users) -> None:
    card.add(f"💥 {plain(event.ship)} is destroyed", ["Its last hull box is gone."])


@tell.register
def _charged(event: Charged, card: Card, users: Users) -> None:
    stored = sum(gauge.after - gauge.before for gauge in event.gauges)
    if event.faces:
        how = faces(event.faces)
        if event.sides != 6:
            how += f" as d{event.sides} → {ceil(event.faces[0] * event.sides / 6)}"
        how += f" + {event.bonus} bonus" if event.bonus else ""
        how += f" = **{event.points}**"
    else:
        how = f"{event.source} **+{event.points}**" if stored else f"{event.source} full"
    if event.points > stored > 0 or (event.faces and not stored):
        how += f", {event.points - stored} wasted"
    elif not stored and any(gauge.after < gauge.capacity for gauge in event.gauges):
        how = f"{event.source} **+0**"
    card.add("Energy", [f"{bold(event.ship)} {how}", *gauge_lines(event.gauges)])


@tell.register
def _divided(event: Divided, card: Card, users: Users) -> None:
    card.head(f"{plain(event.ship)} divides its new energy", BLUE)
    card.lines += gauge_lines(event.gauges)
