"""The menus, buttons and forms under a character's sheet."""

from collections.abc import Iterable

import discord

from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.creatures.player_characters import SheetView
from bot.game.creatures.sheet_forms import MAX_FIELD, FilledForm, SheetForm
from bot.rules.characters import Sheet
from bot.rules.checks import net_modifier
from bot.rules.parsing.tidying import MAX_LINE
from bot.store.character_rows import Character
from bot.ui.cards.check_messages import draw_words
from bot.ui.creatures.sheet_text import count_words
from bot.ui.reply import Row, button, menu
from bot.ui.taps import SheetTap
from bot.ui.text import clip, plain, signed

_FOLLOWS = "Left blank, it follows {}"
_LABELS = {
    "level": ("Level", None),
    "hp": ("Full hit points", "Any wounds stay"),
    "base_attack": ("Base attack", "Strength or Dexterity is added to it"),
    "saves": ("Saves", "Left blank, they follow the scores"),
    "skills": ("Skills", "One to a line, as in Ride +4. Delete a line to take it off"),
    "scores": ("Scores", None),
    "ac": ("AC", _FOLLOWS.format("Dexterity")),
    "attack": ("Attack bonus", _FOLLOWS.format("base attack and the scores")),
    "initiative": ("Initiative", _FOLLOWS.format("Dexterity")),
    "dr": ("Damage reduction", "Such as 5, or 10/silver"),
    "using": ("Ability, save or skill", "Such as Listen, on the sheet or not. Listen +2 adds 2 more"),
    "dc": ("DC", "A number or a hand; it can be left blank"),
    "target": ("Target", "A name, an AC, or both, as in Bandit 13"),
    "weapon": ("Weapon", "Left blank, the one in hand"),
}
_NEEDED = ("level", "base_attack", "scores", "using", "target")


def controls(view: SheetView) -> list[Row]:
    character_id, sheet = view.character.id, view.character.sheet
    rows = _roll_menus(character_id, sheet)
    if view.fight_id and view.targets:
        prompt = f"Strike with {view.equipped}…" if view.equipped else "Strike at…"
        rows.append(menu(prompt, SheetTap.TARGET.id(character_id, view.fight_id), view.targets))
    if to_spend := [
        Option(name, name, f"{count_words(counter)} left")
        for name, counter in sheet.counters.items()
        if counter.count > 0
    ]:
        rows.append(menu("Spend one…", SheetTap.SPEND.id(character_id), to_spend))
    buttons = [
        button("Attack…", SheetTap.ATTACK.id(character_id)),
        button("Other check…", SheetTap.CHECK.id(character_id)),
        button("Edit figures", SheetTap.EDIT.id(character_id, SheetForm.FIGURES)),
        button("Level and skills", SheetTap.EDIT.id(character_id, SheetForm.LEVEL)),
    ]
    return [*rows, buttons]


def _roll_menus(character_id: int, sheet: Sheet) -> list[Row]:
    """Skills get a menu of their own when one will not hold everything. Past that, the best are listed."""

    def roll(prompt: str, number: int, names: Iterable[str]) -> Row:
        options = (
            Option(name, f"{name} {signed(bonuses[name])}", draw_words(net_modifier(bonuses[name])))
            for name in names
        )
        return menu(prompt, SheetTap.ROLL.id(character_id, number), options)

    bonuses = sheet.bonuses
    if len(bonuses) <= MAX_OPTIONS:
        return [roll("Roll an ability, save or skill…", 0, bonuses)]
    best = sorted(sheet.skills, key=lambda name: -bonuses[name])[:MAX_OPTIONS]
    prompt = (
        "Roll a skill…" if len(best) == len(sheet.skills) else f"Roll one of the {len(best)} best skills…"
    )
    return [
        roll("Roll an ability or save…", 0, Sheet().bonuses),
        roll(prompt, 1, (name for name in sheet.skills if name in best)),
    ]


class _SheetForm(discord.ui.Modal):
    """Its answer is routed by its id, like a tap, so it too outlives a restart."""

    def __init__(self, title: str, character: Character, custom_id: str, texts: dict[str, str]) -> None:
        super().__init__(title=clip(plain(f"{title}: {character.name}"), 45), custom_id=custom_id)
        for key, text in texts.items():
            label, description = _LABELS[key]
            field: discord.ui.TextInput[_SheetForm] = discord.ui.TextInput(
                custom_id=key,
                default=text or None,
                required=key in _NEEDED,
                style=discord.TextStyle.paragraph if key == "skills" else discord.TextStyle.short,
                max_length=MAX_FIELD if key == "skills" else MAX_LINE,
            )
            self.add_item(discord.ui.Label(text=label, description=description, component=field))

    def is_finished(self) -> bool:
        return True


def edit_form(filled: FilledForm) -> discord.ui.Modal:
    custom_id = SheetTap.EDITED.id(filled.character.id, filled.form, *filled.checksums)
    title = "Level and skills" if filled.form is SheetForm.LEVEL else "Figures"
    return _SheetForm(title, filled.character, custom_id, filled.texts)


def check_form(character: Character) -> discord.ui.Modal:
    return _SheetForm("Check", character, SheetTap.CHECKED.id(character.id), {"using": "", "dc": ""})


def attack_form(character: Character) -> discord.ui.Modal:
    return _SheetForm("Attack", character, SheetTap.ATTACKED.id(character.id), {"target": "", "weapon": ""})
