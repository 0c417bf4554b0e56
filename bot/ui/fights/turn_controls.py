"""The message that starts a turn, and the three rows that play it: the targets, More…, and the buttons."""

import re
from collections.abc import Iterable
from typing import Any

import discord

from bot.game.core.events import Event, unmarked
from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.creatures.power_menus import PowerPick
from bot.game.fights.plans import PLAIN, Plan
from bot.game.fights.taking_turns import Control
from bot.game.fights.turn_view import TurnView
from bot.rules.fights.ammunition import is_thrown
from bot.rules.fights.fight import Mode
from bot.rules.fights.volleys import Why
from bot.rules.forge import Build
from bot.rules.shooting import MAX_ADJACENT
from bot.ui import power_controls
from bot.ui.fights import more_menu
from bot.ui.forms import make_form
from bot.ui.reply import DANGER, GOLD, GREY, PRIMARY, Reply, Row, button, embed, menu, without_embeds
from bot.ui.results import sentence_of
from bot.ui.taps import Tap, TapName, TurnTap, read_id
from bot.ui.text import clip, count, fit, safe, signed

MODES: dict[TapName, Mode] = {
    Tap.FIRE: Mode.SINGLE,
    Tap.BURST: Mode.BURST,
    Tap.BLAST: Mode.BLAST,
    Tap.SUPPRESS: Mode.SUPPRESS,
    Tap.SPREAD_FIRE: Mode.SPREAD,
}
_TAPS = {mode: tap for tap, mode in MODES.items()}
_VERBS = {Mode.BURST: "Burst", Mode.BLAST: "Blast", Mode.SUPPRESS: "Suppress", Mode.SPREAD: "Spread fire"}
_ROW_WIDTH = 5
_LEFT_STANDING = "'s side is left standing."
_ROUND = re.compile("Round [0-9]+")
_BETWEEN_ROOM = 900  # what befell between turns shares a message with a result and the turn


def distance_form(control: Control, plan: Plan) -> discord.ui.Modal:
    texts = {} if plan.distance is None else {"distance": f"{plan.distance:g}"}
    return make_form(TurnTap.INCHES, control.fight_id, control.step or 0, *plan.numbers, texts=texts)


def end_button(fight_id: int) -> discord.ui.Button[Any]:
    return button("End the fight", Tap.END_FIGHT.id(fight_id), DANGER)


def add_to(reply: Reply, turn: TurnView, page: int = 0) -> None:
    """Put the turn's controls on a reply, and say whose turn it is if the reply does not."""
    reply.rows = controls(turn, page)
    introduce = turn.introduce or not reply.embeds
    if turn.befell:
        reply.embeds.append(embed(None, between_text(turn.befell), colour=GREY))
    reply.embeds += turn_embeds(turn, introduce=introduce)
    if turn.began and turn.ping:
        reply.call_on(turn.ping, "your turn.")


def turn_embeds(turn: TurnView, *, introduce: bool) -> list[discord.Embed]:
    """Return the end of a turn's message, which says how things stand and so is kept up to date."""
    won = [f"Only {safe(turn.victor)}{_LEFT_STANDING}"] if turn.victor else []
    if not introduce:
        return [embed(None, line, colour=GOLD) for line in won]
    lines = [clip(safe(turn.status), 300)] if turn.status else []
    if turn.hindrance is Why.TURN_LOST:
        lines.append("This turn is lost. Anyone can tap Next.")
    if turn.goes_again:
        lines.append("Next: a new round")
    elif turn.next_name:
        lines.append(f"Next: {safe(turn.next_name)}")
    else:
        lines.append("Next: a new deal" if turn.deals_again else "Next: a new round")
    return [embed(f"{turn.name} is up", "\n".join(lines + won), author=f"Round {turn.round}", colour=GOLD)]


def brought_up_to_date(message: discord.Message, turn: TurnView, plan: Plan | PowerPick, page: int) -> Reply:
    """Return a turn's message with its controls and its last words drawn afresh. What happened stays."""
    if message.flags.ephemeral:  # a form's private refusal, whose words are not for the table
        return Reply(turn_embeds(turn, introduce=True), controls(turn, page, plan))
    if not message.embeds:  # it was posted where the bot may not embed
        reply = Reply(turn_embeds(turn, introduce=True), controls(turn, page, plan))
        return without_embeds(reply)
    *happened, last = message.embeds
    introduces = bool(_ROUND.fullmatch(last.author.name or "")) and (last.title or "").endswith(" is up")
    names_victor = last.title is None and (last.description or "").endswith(_LEFT_STANDING)
    if not (introduces or names_victor):
        happened.append(last)
    embeds = happened + turn_embeds(turn, introduce=introduces)
    return Reply(embeds, controls(turn, page, plan), message.content or None)


def set_up_in(message: discord.Message) -> tuple[Plan | PowerPick, int]:
    """Read from a turn's controls how its next attack or power is set, and their page of targets."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    taps = dict(filter(None, (read_id(item.custom_id or "") for row in rows for item in row.children)))
    if TurnTap.POWER_AT in taps:
        return PowerPick(*taps[TurnTap.POWER_AT][2:]), 0
    plan = Plan.of(taps.get(Tap.AGAIN, [])[2:])
    # The button holds the page that it turns to, and -1 is the last.
    return plan, taps[Tap.TARGETS][2] - 1 if Tap.TARGETS in taps else 0


def controls(turn: TurnView, page: int = 0, plan: Plan | PowerPick = PLAIN) -> list[Row]:
    numbers = (turn.fight_id, turn.step)
    onward = button("Next", Tap.NEXT.id(*numbers), PRIMARY)
    if turn.hindrance is Why.TURN_LOST:
        return [[onward]]
    if isinstance(plan, PowerPick):
        return controls(turn) if plan == PowerPick() else [*_power_rows(turn, plan), [onward]]
    plan = plan.suited_to(turn.weapon)
    pages = (len(turn.targets) - 1) // MAX_OPTIONS + 1
    page %= max(pages, 1)

    rows: list[Row] = []
    if plan.picking_weapon and turn.weapons:
        rows.append(menu("Switch weapon…", Tap.SWITCH.id(*numbers), turn.weapons))
    elif turn.targets:
        rows.append(_targets(turn, plan, turn.targets[page * MAX_OPTIONS :][:MAX_OPTIONS]))
    if choices := more_menu.choices(turn, plan):
        rows.append(menu("More…", TurnTap.MORE.id(*numbers), choices))

    can_repeat = turn.can_repeat and not turn.hindrance
    buttons = [button("Attack again", Tap.AGAIN.id(*numbers, *plan.numbers), enabled=can_repeat)]
    if turn.can_reload:
        buttons.append(button("Reload", TurnTap.RELOAD.id(*numbers)))
    if turn.can_repair:
        buttons.append(button("Repair", Tap.REPAIR.id(*numbers), DANGER))
    buttons.append(onward)
    if pages > 1:
        buttons.append(button("More targets", Tap.TARGETS.id(*numbers, (page + 1) % pages, *plan.numbers)))
    if turn.side_is_down:
        buttons.append(end_button(turn.fight_id))
    return [*rows, buttons[:_ROW_WIDTH]]


def _power_rows(turn: TurnView, pick: PowerPick) -> list[Row]:
    numbers = (turn.fight_id, turn.step)
    picked = power_controls.picked_row(turn.powers, pick, TurnTap.POWER_AT.id(*numbers, pick.key, pick.page))
    choices = power_controls.further_choices(turn.powers, pick, back="Back to attacking")
    return [picked, menu("More…" if picked else "Pick a power…", TurnTap.MORE.id(*numbers), choices)]


def _targets(turn: TurnView, plan: Plan, targets: tuple[Option, ...]) -> Row:
    numbers, design = (turn.fight_id, turn.step), turn.weapon.design
    if turn.hindrance:
        return _altered(menu(_hindered(turn), Tap.FIRE.id(*numbers), targets), disabled=True)
    if turn.attacks_left and not plan.afresh:
        # What is left of a bite and two claws is not the bite that they are named for.
        weapon = "" if turn.weapon.blows else f" with {turn.weapon.name}"
        prompt = f"{count(turn.attacks_left, 'attack')} left{weapon}: go on at…"
        return menu(prompt, TurnTap.GO_ON.id(*numbers), targets)
    if plan.picking_adjacent:
        row = menu("Who is within 2″?", TurnTap.ADJACENT.id(*numbers, *plan.numbers), targets)
        return _altered(row, max_values=min(len(targets), MAX_ADJACENT))
    mode = plan.mode or (Mode.BLAST if isinstance(design, Build) and design.spread else Mode.SINGLE)
    several = mode not in (Mode.SINGLE, Mode.BURST)
    return menu(_prompt(turn, plan, mode), _TAPS[mode].id(*numbers, *plan.numbers), targets, several=several)


def _altered(row: Row, **settings: object) -> Row:
    for name, value in settings.items():
        setattr(row[0], name, value)
    return row


def _hindered(turn: TurnView) -> str:
    name = turn.weapon.name
    if turn.hindrance is Why.BROKEN:
        return f"{name} is broken" + ("" if turn.can_repair else ": repair next turn")
    if turn.hindrance is Why.RELOADED:
        return "No attack this turn, after reloading or repairing"
    if is_thrown(turn.weapon):
        return f"{name} has run out"
    return f"{name} is empty" + ("" if turn.can_reload else ": reload next turn")


def _prompt(turn: TurnView, plan: Plan, mode: Mode) -> str:
    """Return the prompt of the targets menu, such as "Burst with Gatling gun, −2…"."""
    design, how = turn.weapon.design, list[str]()
    is_full = turn.attacks > 1 and plan.setup.full and mode not in (Mode.BLAST, Mode.SUPPRESS)
    verb = _VERBS.get(mode) if plan.mode else None
    if is_full and (verb or turn.is_group):
        attacks = count(turn.attacks, "attack")
        how.append(f"{attacks} each" if turn.is_group else attacks)
    if verb is None:
        verb = "All attack" if turn.is_group else "Full attack" if is_full else "Attack"
    how += [offer.power.name for offer in turn.powers.offers if offer.is_on]
    if plan.setup.modifier:
        how.append(signed(plan.setup.modifier))
    if plan.setup.nonlethal:
        how.append("nonlethal")
    if plan.setup.ignores_dr:
        how.append("ignoring DR")
    if plan.adjacent_ids:
        how.append(f"{len(plan.adjacent_ids)} adjacent")
    if isinstance(design, Build):
        how.append(f"range {design.reach}″" if plan.distance is None else f"at {plan.distance:g}″")
        if mode is Mode.BLAST:
            how.append(f"on all in a {design.spread}″ radius")
    if turn.shots is not None:
        how.append(f"{turn.shots} left")
    return ", ".join([f"{verb} with {clip(turn.weapon.name, 50)}", *how]) + "…"


def between_text(events: Iterable[Event]) -> str:
    """Return a line for each event between two turns, safe to show."""
    return fit([[safe(unmarked(sentence_of(event))[0]) for event in events]], _BETWEEN_ROOM)
