"""From pasted text to stat blocks."""

import re
from dataclasses import dataclass
from itertools import chain

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.attack_lists import PrintedAttack
from bot.rules.parsing.tidying import quoted
from bot.rules.stat_blocks import fifth_edition, figures, labels
from bot.rules.stat_blocks.abilities import Abilities, read_abilities
from bot.rules.stat_blocks.attack_rows import read_attack_rows
from bot.rules.stat_blocks.columns import split_columns
from bot.rules.stat_blocks.defences import is_all_played
from bot.rules.stat_blocks.fifth_attacks import read_actions
from bot.rules.stat_blocks.fifth_edition import Feature
from bot.rules.stat_blocks.figures import Unread
from bot.rules.stat_blocks.heading import caster_level, class_levels, split_heading
from bot.rules.stat_blocks.layouts import as_a_book_prints, as_page
from bot.rules.stat_blocks.rows import HEADING, Rows, split_rows

_EXAMPLE = "Try Bandit: hp 11; Init +1; AC 13; Atk revolver +3 ranged (1d8+1); SV Fort +3, Ref +1, Will +0."
_ROWS_WITH_CLASSES = (HEADING, labels.CR, "XP", "Class", "Classes")
_BROKEN_FIGURE = re.compile(r"(?<=[-+/])\n(?=\d)")


@dataclass(frozen=True)
class StatBlock:
    """What a stat block says.

    A figure that is None is named in `missing` or `unread`, unless it is printed as a dash.
    """

    name: str | None
    hp: int | None
    wounds: int
    ac: int | None
    touch: int | None  # these three follow from the others where they are not printed
    flat_footed: int | None
    grapple: int | None
    initiative: int | None
    fortitude: int | None
    reflex: int | None
    will: int | None
    scores: dict[int, int | None]  # by ability's index: None for a dash, and absent if not given
    level: int | None
    base_attack: int | None
    skills: dict[str, int]
    damage_reduction: int
    passed_by: str  # the "silver" of 10/silver
    attack: tuple[PrintedAttack, ...]  # each is a choice for a single attack
    full_attacks: tuple[tuple[PrintedAttack, ...], ...]  # the first is the one in hand
    abilities: Abilities
    kept: dict[str, str]  # text for the GM, by its label
    missing: tuple[str, ...]
    unread: tuple[Unread, ...]
    warnings: tuple[str, ...]  # each attack has its own besides


def read_stat_blocks(text: str) -> list[StatBlock]:
    """Read pasted text as one block, or as one for each creature of a table with several columns."""
    page = as_page(text)
    if fifth_edition.is_fifth_edition(page):
        blocks = [_read(*fifth_edition.split_features(page))]
    else:
        rows = split_rows(as_a_book_prints(page))
        blocks = [_read(Rows(column, rows.prose), features=None) for column in split_columns(rows.own)]
    for block in blocks:
        found = (
            block.hp,
            block.ac,
            block.initiative,
            block.fortitude,
            block.scores or None,
            block.attack or None,
        )
        if sum(figure is not None for figure in found) < 2:
            raise Invalid(f"That is not a stat block I can read: it has too few labelled figures. {_EXAMPLE}")
    return blocks


def read_stat_block(text: str) -> StatBlock:
    """Read pasted text that holds one creature. Several side by side are refused."""
    blocks = read_stat_blocks(text)
    if len(blocks) > 1:
        names = ", ".join(quoted(block.name) for block in blocks if block.name)
        listed = f": {names}" if names else ""
        raise Ambiguous(f"That has {len(blocks)} creatures side by side{listed}. Paste one.")
    return blocks[0]


def _on_one_line(rows: dict[str, str]) -> dict[str, str]:
    return {
        label: " ".join(_BROKEN_FIGURE.sub("", text).split()).rstrip(" ;,") for label, text in rows.items()
    }


def _read(rows: Rows, features: list[Feature] | None) -> StatBlock:
    """Read each row alone. `features` are the paragraphs of a fifth-edition block, and None for any other."""
    name, about = split_heading(rows.own.get(labels.NAME) or rows.own[HEADING])
    reading = figures.BlockReading(_on_one_line(rows.own))
    prose = _on_one_line(rows.prose)
    if name is None:
        reading.missing.append("name")
    reading.keep(labels.TYPE, about)
    if reading.row(labels.NAME):
        reading.keep(labels.TYPE, reading.row(HEADING))
    hp, wounds = figures.hit_points(reading)
    classes = " ".join(map(reading.row, _ROWS_WITH_CLASSES))
    level = figures.level(reading) or class_levels(classes)
    if level is None:
        reading.lacks("level", reading.row(labels.LEVEL))
    ac = figures.armour_class(reading)
    touch = figures.other_ac(reading, "touch")
    flat_footed = figures.other_ac(reading, "flat-footed")
    if features is None:
        initiative = figures.bonus(reading, labels.INITIATIVE)
        base_attack = figures.bonus(reading, labels.BASE_ATTACK)
        attack, full_attacks = read_attack_rows(reading)
        fortitude, reflex, will = figures.saves(reading)
        scores = figures.scores(reading)
    else:
        reading.warnings.append(fifth_edition.EDITION)
        scores = figures.scores(reading)
        initiative = fifth_edition.initiative(reading, scores)
        base_attack = 0  # the edition has none
        attack, full_attacks = read_actions(reading, features)
        fortitude, reflex, will = fifth_edition.saves(reading, scores)
    skills = figures.skills(reading)
    reduction, passed_by = figures.damage_reduction(reading)
    abilities = read_abilities(
        reading.rows, prose, features, [*chain(attack, *full_attacks)], caster_level=caster_level(classes)
    )
    for label, text in reading.rows.items():
        is_read = label in (*labels.FIGURES, HEADING, labels.NAME, labels.LEVEL)
        is_played = is_all_played(label, text, abilities.powers) or figures.is_only_a_figure(label, text)
        if not (is_read or is_played):
            reading.keep(label, text)
    for label, text in prose.items():
        reading.keep(label, text)
    for feature in features or ():
        reading.keep(feature.label, feature.text)
    return StatBlock(
        name=name,
        hp=hp,
        wounds=wounds,
        ac=ac,
        touch=touch,
        flat_footed=flat_footed,
        grapple=figures.grapple(reading),
        initiative=initiative,
        fortitude=fortitude,
        reflex=reflex,
        will=will,
        scores=scores,
        level=level,
        base_attack=base_attack,
        skills=skills,
        damage_reduction=reduction,
        passed_by=passed_by,
        attack=attack,
        full_attacks=full_attacks,
        abilities=abilities,
        kept=reading.kept,
        missing=tuple(reading.missing),
        unread=tuple(dict.fromkeys(reading.unread)),
        warnings=(*reading.warnings, *abilities.warnings),
    )
