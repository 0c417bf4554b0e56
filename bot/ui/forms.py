"""Every form. Each is laid out here by its tap, so that a refused one can be opened again as it was typed."""

from collections.abc import Mapping
from dataclasses import dataclass

import discord

from bot.rules.characters import MAX_SKILL_NAME
from bot.rules.parsing.tidying import MAX_LINE, MAX_NAME
from bot.rules.stat_blocks import FIELD_ROOM, MAX_BLOCK
from bot.rules.stat_blocks.sheet_text import MAX_SHEET_TEXT
from bot.ui.taps import OpposedTap, PasteTap, SheetTap, Tap, TapName, TurnTap
from bot.ui.text import clip, plain

_LONGEST_TITLE = 45


@dataclass(frozen=True)
class FormField:
    label: str
    description: str | None = None
    placeholder: str | None = None
    required: bool = False
    longest: int = MAX_LINE
    on_request: bool = False  # it is left out unless it is given a text, which may be empty


@dataclass(frozen=True)
class FormLayout:
    title: str
    fields: dict[str, FormField]


def text_keys(room: int) -> list[str]:
    """Return the ids of the fields that together hold a text of this length."""
    return ["text", *(f"text-{number}" for number in range(2, room // FIELD_ROOM + 1))]


def boxes_of(answers: Mapping[str, str]) -> list[str]:
    """Return the parts of a long text that a form's answers hold, in order."""
    return [answers[key] for key in text_keys(MAX_SHEET_TEXT) if answers.get(key)] or [""]


def _long_text(room: int, first: FormField, *, on_request: bool) -> dict[str, FormField]:
    more = FormField("More, if the box above is full", longest=FIELD_ROOM, on_request=on_request)
    return dict.fromkeys(text_keys(room), more) | {"text": first}


_STAT_BLOCK = FormField(
    "The stat block",
    placeholder="Bandit: hp 11; Init +1; AC 13; Atk revolver +3 ranged (1d8+1)",
    required=True,
    longest=FIELD_ROOM,
)
_SHEET_TEXT = FormField(
    "The sheet",
    "A figure that says auto follows the others. Under Notes, write Feats: Dodge, or anything else",
    required=True,
    longest=FIELD_ROOM,
)
_LAYOUTS: dict[TapName, FormLayout] = {
    Tap.TYPED_SCORES: FormLayout(
        "Six scores",
        {"scores": FormField("Str, Dex, Con, Int, Wis, Cha", placeholder="10 16 12 10 12 8", required=True)},
    ),
    PasteTap.PASTED: FormLayout(
        "Paste a stat block",
        {
            **_long_text(MAX_BLOCK, _STAT_BLOCK, on_request=False),
            "name": FormField("A name, if not the block's own", longest=2 * MAX_NAME),
        },
    ),
    PasteTap.NAMED: FormLayout(
        "Name it", {"name": FormField("Its name", required=True, longest=2 * MAX_NAME)}
    ),
    SheetTap.CHECKED: FormLayout(
        "Check",
        {
            "using": FormField(
                "Ability, save or skill",
                "Such as Listen, on the sheet or not. Listen +2 adds 2 more",
                required=True,
            ),
            "dc": FormField("DC", "A number or a hand; it can be left blank"),
        },
    ),
    SheetTap.ATTACKED: FormLayout(
        "Attack",
        {
            "target": FormField("Target", "A name, an AC, or both, as in Bandit 13", required=True),
            "weapon": FormField("Weapon", "Left blank, the one in hand"),
        },
    ),
    SheetTap.EDITED: FormLayout(
        "Level and skills",
        {
            "level": FormField("Level", required=True),
            "hp": FormField("Full hit points", "Any wounds stay"),
            "base_attack": FormField("Base attack", "Strength or Dexterity is added to it", required=True),
            "saves": FormField("Saves", "Left blank, they follow the scores"),
            "skills": FormField(
                "Skills", "One to a line, as in Ride +4. Delete a line to take it off", longest=FIELD_ROOM
            ),
        },
    ),
    SheetTap.TEXT_TYPED: FormLayout("Edit as text", _long_text(MAX_SHEET_TEXT, _SHEET_TEXT, on_request=True)),
    OpposedTap.TYPED: FormLayout(
        "Answer the check",
        {
            "using": FormField(
                "Ability, save or skill, and any extra bonus",
                placeholder="Sense Motive +2",
                required=True,
                longest=2 * MAX_SKILL_NAME,
            )
        },
    ),
    TurnTap.INCHES: FormLayout(
        "Distance",
        {"distance": FormField("Inches to the target", placeholder="7.5", required=True, longest=20)},
    ),
}


class _RoutedForm(discord.ui.Modal):
    def is_finished(self) -> bool:
        # Its answer is routed by its id, like a tap, so discord.py must not wait for it.
        return True


def make_form(
    tap: TapName, *numbers: int, texts: Mapping[str, str] | None = None, subject: str | None = None
) -> discord.ui.Modal:
    """Return the form that this tap answers, with `texts` filled in and `subject` named in its title."""
    layout = _LAYOUTS[tap]
    title = f"{layout.title}: {subject}" if subject else layout.title
    form = _RoutedForm(title=clip(plain(title), _LONGEST_TITLE), custom_id=tap.id(*numbers))
    texts = texts or {}
    for key, field in layout.fields.items():
        if field.on_request and key not in texts:
            continue
        box: discord.ui.TextInput[_RoutedForm] = discord.ui.TextInput(
            custom_id=key,
            style=discord.TextStyle.paragraph if field.longest == FIELD_ROOM else discord.TextStyle.short,
            placeholder=field.placeholder,
            default=texts.get(key) or None,
            required=field.required,
            max_length=field.longest,
        )
        form.add_item(discord.ui.Label(text=field.label, description=field.description, component=box))
    return form
