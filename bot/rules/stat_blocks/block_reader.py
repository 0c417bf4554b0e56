"""From pasted text to stat blocks."""

import re
from dataclasses import dataclass

from bot.rules.characters import ABILITIES
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.attack_lists import PrintedAttack
from bot.rules.parsing.printed import as_printed
from bot.rules.parsing.tidying import quoted
from bot.rules.stat_blocks import figures, labels
from bot.rules.stat_blocks.attack_rows import read_attack_rows
from bot.rules.stat_blocks.columns import split_columns
from bot.rules.stat_blocks.figures import Unread
from bot.rules.stat_blocks.heading import class_levels, split_heading
from bot.rules.stat_blocks.rows import HEADING, split_rows

MAX_BLOCK = 12_000

_EXAMPLE = "Try Bandit: hp 11; Init +1; AC 13; Atk revolver +3 ranged (1d8+1); SV Fort +3, Ref +1, Will +0."
_MARKDOWN = re.compile(r"(?m)^(?:[#>•]++\s?|- (?=[A-Za-z])|[-:=\s]{3,}+$)|(?<=\n)(?>(?::?---++:?\s?)+)")
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
_BROKEN_FIGURE = re.compile(r"(?<=[-+/])\n(?=\d)")
_SCORE_NAMES = tuple(ability[:3] for ability in ABILITIES)
_SCORES_UNDER_NAMES = re.compile(
    "(?i)\\b"
    + "".join(rf"{name}[a-z]*+\s" for name in _SCORE_NAMES)
    + r"\s".join([r"(\d{1,3}+|-)(?:\s?\([-+]?\d{1,2}\))?"] * len(_SCORE_NAMES))
)
# A dash that a word processor lost.
_RULED_SCORE = re.compile(rf"\b({'|'.join(_SCORE_NAMES)}) ?_++(?=,)")


@dataclass(frozen=True)
class StatBlock:
    """What a stat block says.

    A figure that is None is named in `missing` or `unread`, unless it is printed as a dash.
    """

    name: str | None
    hp: int | None
    ac: int | None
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
    kept: dict[str, str]  # text for the GM, by its label
    missing: tuple[str, ...]
    unread: tuple[Unread, ...]
    warnings: tuple[str, ...]  # each attack has its own besides


def _beside_names(scores: re.Match[str]) -> str:
    """Respell a row of scores under a row of names as "Str 10, Dex 12…"."""
    return ", ".join(f"{name} {score}" for name, score in zip(_SCORE_NAMES, scores.groups(), strict=True))


def read_stat_blocks(text: str) -> list[StatBlock]:
    """Read pasted text as one block, or as one for each creature of a table with several columns."""
    if len(text) <= MAX_BLOCK:
        text = _RULED_SCORE.sub(r"\1 -", text)
    page = _BROKEN_WORD.sub("", _MARKDOWN.sub("", as_printed(text, "A stat block", MAX_BLOCK)))
    page = _SCORES_UNDER_NAMES.sub(_beside_names, page)
    blocks = [_read(rows) for rows in split_columns(split_rows(page))]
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


def _read(rows: dict[str, str]) -> StatBlock:
    name, about = split_heading(rows.get(labels.NAME) or rows[HEADING])
    one_line = {label: " ".join(_BROKEN_FIGURE.sub("", text).split()) for label, text in rows.items()}
    reading = figures.BlockReading({label: text.rstrip(" ;,") for label, text in one_line.items()})
    if name is None:
        reading.missing.append("name")
    reading.keep(labels.TYPE, about)
    if rows.get(labels.NAME):
        reading.keep(labels.TYPE, reading.row(HEADING))
    hp = figures.hit_points(reading)
    level = figures.level(reading) or class_levels(f"{reading.row(HEADING)} {reading.row(labels.CR)}")
    if level is None:
        reading.lacks("level", reading.row(labels.LEVEL))
    ac = figures.armour_class(reading)
    initiative = figures.bonus(reading, labels.INITIATIVE)
    base_attack = figures.bonus(reading, labels.BASE_ATTACK)
    attack, full_attacks = read_attack_rows(reading)
    fortitude, reflex, will = figures.saves(reading)
    scores = figures.scores(reading)
    skills = figures.skills(reading)
    reduction, passed_by = figures.damage_reduction(reading)
    for label, text in reading.rows.items():
        if label not in (*labels.FIGURES, HEADING, labels.NAME, labels.LEVEL):
            reading.keep(label, text)
    return StatBlock(
        name=name,
        hp=hp,
        ac=ac,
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
        kept=reading.kept,
        missing=tuple(reading.missing),
        unread=tuple(dict.fromkeys(reading.unread)),
        warnings=tuple(reading.warnings),
    )
