"""The message that starts a turn, and the controls that play it."""

from typing import Any

import discord

from bot.game.core.options import MAX_OPTIONS
from bot.game.fights.controls import Turn
from bot.rules.fights.fight import Mode
from bot.rules.forge import Build
from bot.ui.reply import DANGER, GOLD, PRIMARY, Reply, Row, button, embed, menu
from bot.ui.taps import Tap
from bot.ui.text import clip, safe

_MENU_ROWS = 4


def end_button(fight_id: int) -> discord.ui.Button[Any]:
    return button("End the fight", Tap.END_FIGHT.id(fight_id), DANGER)


def add_to(reply: Reply, turn: Turn, page: int = 0) -> None:
    reply.rows = controls(turn, page)
    if turn.introduce or not reply.embeds:
        lines = [clip(safe(turn.status), 300)] if turn.status else []
        lines += [clip(safe("; ".join(turn.ended_conditions)), 300)] if turn.ended_conditions else []
        lines.append(f"Next: {safe(turn.next_name)}" if turn.next_name else "Next: a new deal")
        reply.embeds.append(
            embed(f"{turn.name} is up", "\n".join(lines), author=f"Round {turn.round}", colour=GOLD)
        )
    if turn.began and turn.ping:
        reply.content, reply.ping = f"<@{turn.ping}>, your turn.", turn.ping


def controls(turn: Turn, page: int = 0) -> list[Row]:
    numbers, weapon, design = (turn.fight_id, turn.step), turn.weapon, turn.weapon.design
    pages = (len(turn.targets) - 1) // MAX_OPTIONS + 1
    page = page if page < pages else 0
    targets = turn.targets[page * MAX_OPTIONS :][:MAX_OPTIONS]

    menus: list[Row] = []
    if targets and not weapon.broken:
        verb = "All attack" if turn.is_group else "Attack"
        menus.append(menu(f"{verb} with {weapon.name}…", Tap.FIRE.id(*numbers), targets))
        if Mode.BURST.suits(design):
            menus.append(menu("Fire a burst at…", Tap.BURST.id(*numbers), targets))
        if Mode.SUPPRESS.suits(design):
            menus.append(menu("Suppress…", Tap.SUPPRESS.id(*numbers), targets, several=True))
        if Mode.BLAST.suits(design):
            prompt = f"Shoot all in a {design.spread}″ radius…" if isinstance(design, Build) else "Blast…"
            menus.append(menu(prompt, Tap.BLAST.id(*numbers), targets, several=True))
        if turn.is_group and len(targets) > 1:
            menus.append(menu("Spread fire over…", Tap.SPREAD_FIRE.id(*numbers), targets, several=True))
    if turn.weapons:
        menus.append(menu("Switch weapon…", Tap.SWITCH.id(*numbers), turn.weapons))

    buttons = [
        button("Attack again", Tap.AGAIN.id(*numbers), enabled=turn.can_repeat and not weapon.broken),
        button("Refocus", Tap.REFOCUS.id(*numbers), enabled=not turn.attacked),
        button("Next", Tap.NEXT.id(*numbers), PRIMARY),
    ]
    if turn.needs_repair:
        buttons.append(button("Repair", Tap.REPAIR.id(*numbers), DANGER))
    if turn.side_is_down:
        buttons.append(end_button(turn.fight_id))
    if pages > 1:
        buttons.append(button("More targets", Tap.TARGETS.id(*numbers, (page + 1) % pages)))
    return [*menus[:_MENU_ROWS], buttons[:5]]
