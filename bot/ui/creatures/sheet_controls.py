"""The menus, buttons and forms under a sheet."""

from collections.abc import Iterable

import discord

from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.creatures.level_form import LEVEL_FORM, checksum, level_fields
from bot.game.creatures.power_menus import PowerPick
from bot.game.creatures.sheet_views import SheetAddress, SheetView
from bot.game.creatures.text_editing import SheetText
from bot.rules.characters import Sheet
from bot.rules.errors import Illegal
from bot.rules.stat_blocks.form_fields import split_fields
from bot.rules.stat_blocks.sheet_text import MAX_SHEET_TEXT
from bot.store.character_rows import Character
from bot.ui import power_controls
from bot.ui.cards.check_messages import draw_words
from bot.ui.creatures.sheet_figures import check_bonus, count_words
from bot.ui.forms import make_form, text_keys
from bot.ui.reply import Row, button, menu
from bot.ui.taps import SheetTap
from bot.ui.text import signed

_MOST_ROWS = 5


def sheet_buttons(address: SheetAddress, *, may_edit: bool) -> Row:
    whole = button("Whole sheet", SheetTap.WHOLE.id(*address.numbers))
    return [whole, button("Edit as text", SheetTap.TEXT.id(*address.numbers))] if may_edit else [whole]


def controls(view: SheetView) -> list[Row]:
    buttons = sheet_buttons(view.address, may_edit=view.may_edit)
    if view.creature.is_npc:
        return [buttons]

    character_id, creature = view.address.id, view.creature
    if view.pick != PowerPick():
        return [*_picked_power_rows(view), buttons]
    rows: list[Row] = []
    if view.fight_id and view.targets:
        prompt = f"Strike with {creature.weapon.name}…" if creature.weapon else "Strike at…"
        rows.append(menu(prompt, SheetTap.TARGET.id(character_id, view.fight_id), view.targets))
    to_spend = [
        Option(name, name, f"{count_words(counter)} left")
        for name, counter in creature.sheet.counters.items()
        if counter.count > 0
    ]
    if to_spend:
        rows.append(menu("Spend one…", SheetTap.SPEND.id(character_id), to_spend))
    if view.powers.offers:
        choices = power_controls.first_choices(view.powers, MAX_OPTIONS)
        rows.append(menu("Use a power…", SheetTap.POWER.id(character_id), choices))
    attack = button("Attack…", SheetTap.ATTACK.id(character_id))
    check = button("Other check…", SheetTap.CHECK.id(character_id))
    level = button("Level and skills", SheetTap.EDIT.id(character_id, LEVEL_FORM))
    rows.append([attack, check, *buttons, level])
    return [*_roll_menus(character_id, creature.sheet, has_two_rows=len(rows) + 2 <= _MOST_ROWS), *rows]


def _picked_power_rows(view: SheetView) -> list[Row]:
    character_id, pick = view.address.id, view.pick
    picked = power_controls.picked_row(view.powers, pick, SheetTap.POWER_AT.id(character_id, pick.key))
    choices = power_controls.further_choices(view.powers, pick, back="Back to the sheet")
    return [picked, menu("More…" if picked else "Pick a power…", SheetTap.POWER.id(character_id), choices)]


def _roll_menus(character_id: int, sheet: Sheet, *, has_two_rows: bool) -> list[Row]:
    """Return one menu, or if that is too small and there is room, two. The lowest skills are left out."""

    def roll(prompt: str, number: int, names: Iterable[str]) -> Row:
        options = (
            Option(name, f"{name} {signed(bonuses[name])}", draw_words(bonuses[name])) for name in names
        )
        return menu(prompt, SheetTap.ROLL.id(character_id, number), options)

    bonuses = {name: check_bonus(sheet, name) for name in sheet.bonuses}
    if len(bonuses) <= MAX_OPTIONS:
        return [roll("Roll an ability, save or skill…", 0, bonuses)]
    best = sorted(sheet.skills, key=lambda name: -bonuses[name])[:MAX_OPTIONS]
    if not has_two_rows:
        return [roll("Roll an ability, save or top skill…", 0, dict.fromkeys([*Sheet().bonuses, *best]))]
    prompt = (
        "Roll a skill…" if len(best) == len(sheet.skills) else f"Roll one of the {len(best)} best skills…"
    )
    return [
        roll("Roll an ability or save…", 0, Sheet().bonuses),
        roll(prompt, 1, (name for name in sheet.skills if name in best)),
    ]


def level_form(character: Character) -> discord.ui.Modal:
    texts = level_fields(character.sheet)
    numbers = (character.id, LEVEL_FORM, *map(checksum, texts.values()))
    return make_form(SheetTap.EDITED, *numbers, texts=texts, subject=character.name)


def check_form(character: Character) -> discord.ui.Modal:
    return make_form(SheetTap.CHECKED, character.id, subject=character.name)


def attack_form(character: Character) -> discord.ui.Modal:
    return make_form(SheetTap.ATTACKED, character.id, subject=character.name)


def text_form(printed: SheetText) -> discord.ui.Modal:
    keys, boxes = text_keys(MAX_SHEET_TEXT), split_fields(printed.text)
    if len(boxes) > len(keys):
        raise Illegal(
            f"{printed.name} is more than the {MAX_SHEET_TEXT:,} characters that a form holds. "
            "Make room with /weapon remove."
        )
    numbers = (*printed.address.numbers, printed.checksum)
    texts = dict(zip(keys, [*boxes, ""], strict=False))  # with a box to spare
    return make_form(SheetTap.TEXT_TYPED, *numbers, texts=texts, subject=printed.name)
