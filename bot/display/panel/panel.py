"""The parts that every phase's panel shares."""

from collections.abc import Sequence

from bot.display.card import GOLD, GREEN, Card
from bot.display.events.result import verdict_lines
from bot.display.log import story_lines
from bot.display.panel import (
    computer,
    launches,
    more,
    muster,
    open_fire,
    orders,
    pulsers,
    secret_fire,
    start,
)
from bot.display.panel.controls import Controls
from bot.display.scenario import goal_lines
from bot.display.text import deadline_line, plain, who_all
from bot.records import Selection, Situation
from bot.rules.turn import awaited
from bot.rules.victory import verdict

NEWS_LINES, NOTES = 8, 8


def panel_card(situation: Situation, selection: Selection, notes: Sequence[str] = ()) -> Card:
    """`notes` say what went wrong with the captain's last step."""
    controls, battle = Controls(situation, selection), situation.battle
    card = Card(colour=GOLD if notes else GREEN)
    card.lines = [f"⚠️ {plain(note)}" for note in notes[:NOTES]]
    if len(notes) > NOTES:
        card.lines.append(f"⚠️ And {len(notes) - NOTES} more.")
    if not situation.is_open:
        offer = computer.offer_fleets if selection.second_page else start.offer_battles
        offer(card, controls)
        return card
    card.add("Since you last acted", story_lines(situation.news, situation.users, NEWS_LINES))
    if decided := verdict(battle):
        card.title, card.colour = "The battle is decided", GOLD
        card.lines += verdict_lines(decided)
        card.buttons = [controls.button("End the battle", "end", "primary")]
    elif battle.phase == "setup" and selection.second_page:
        pulsers.offer_pulsers(card, controls)
    elif battle.phase == "setup" or not controls.fleet:
        muster.offer_ships(card, controls)
    elif battle.phase == "orders" and selection.second_page:
        launches.offer_launches(card, controls)
    elif battle.phase == "orders":
        orders.offer_orders(card, controls)
    elif battle.secret_fire:
        secret_fire.offer_plan(card, controls)
    else:
        open_fire.offer_shots(card, controls)
    if battle.turn and not decided and controls.fleet:
        card.lines += [*_what_to_do(controls), *_who_flies(controls)]
    if others := [seat for seat in awaited(battle) if seat != situation.seat]:
        lead = "You are done. Waiting for" if controls.is_done else "Also awaited:"
        card.lines.append(f"{lead} {who_all(others, situation.users)}.")
    if situation.deadline:
        card.lines.append(deadline_line(situation.deadline))
    if controls.fleet and len(controls.listed) < len(controls.fleet) and battle.phase != "setup":
        card.footer.append("The ship menu's next page lists more of your fleet.")
    card.menus += controls.menu("More…", "more", more.options(controls))
    return card


def _what_to_do(controls: Controls) -> list[str]:
    """A scenario's goals and its limit."""
    scenario = controls.battle.scenario
    limit = [f"Turn {scenario.turns} is the last."] if scenario.turns else []
    return [f"🎯 {line}" for line in goal_lines(scenario) or limit]


def _who_flies(controls: Controls) -> list[str]:
    battle, seat = controls.battle, controls.situation.seat
    if seat in battle.flown:
        return ["🤖 The computer plays each ship that you leave alone."]
    if seat in battle.absent:
        return ["⏰ You have missed three deadlines, so nobody waits for you until you act."]
    return []
