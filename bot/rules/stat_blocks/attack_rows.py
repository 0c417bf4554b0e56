"""A stat block's attacks, from whichever rows it prints them in."""

import re
from dataclasses import replace
from itertools import chain, groupby

from bot.rules.errors import Invalid
from bot.rules.parsing.attack_lists import (
    MAX_ATTACKS,
    MAX_FULL_ATTACKS,
    NO_DAMAGE,
    AttackLine,
    PrintedAttack,
    read_attacks,
)
from bot.rules.parsing.attack_phrase import AttackPhrase, read_phrase
from bot.rules.parsing.damage_text import DICE
from bot.rules.parsing.printed import outside_brackets, says_something, trimmed
from bot.rules.parsing.tidying import fold
from bot.rules.stat_blocks import labels
from bot.rules.stat_blocks.figures import BlockReading

MAX_ROW = 1000
_WEAPONS = ("Weapon", "Weapons", "WEAPON", "WEAPONS")

FullAttacks = tuple[tuple[PrintedAttack, ...], ...]
_NEXT_DAMAGE = re.compile(r"(?i)(?:[,;] ?(?:or |and )?| or | and )(?=[^\W\d]{2})")


def read_attack_rows(reading: BlockReading) -> tuple[tuple[PrintedAttack, ...], FullAttacks]:
    """Return the choices for a single attack, and the full attacks."""
    listed = _row(reading, labels.ATTACK)
    full = _row(reading, labels.FULL_ATTACK)
    headed = _row(reading, labels.MELEE, melee=True) + _row(reading, labels.RANGED, melee=False)
    if not any(label in reading.rows for label in (labels.ATTACK, labels.FULL_ATTACK)) and not headed:
        # A player's own sheet may list its weapons instead, which are carried and not all swung at once.
        carried = (
            attack for label in _WEAPONS for full_attack in _row(reading, label) for attack in full_attack
        )
        listed = tuple(tuple(same) for _, same in groupby(carried, key=lambda attack: attack.name))
        if not listed:
            reading.missing.append("attacks")
    if all(attack.damage for full_attack in listed + full + headed for attack in full_attack):
        reading.keep(labels.DAMAGE, reading.row(labels.DAMAGE))
    elif says_something(reading.row(labels.DAMAGE)):
        listed, full, headed = _with_damage(reading, [listed, full, headed])
    # One printed beside a Full Attack row is a single attack, whatever joins it to the next.
    choices = [attack for full_attack in (listed or full) + headed for attack in full_attack]
    single: dict[tuple[str, bool], PrintedAttack] = {}
    for attack in choices:
        single.setdefault((fold(attack.name).removesuffix("s"), attack.melee), attack)
    full_attacks = (full or listed) + headed
    if len(full_attacks) > MAX_FULL_ATTACKS:
        reading.warnings.append(f"Only the first {MAX_FULL_ATTACKS} full attacks are read.")
    if len(single) > MAX_ATTACKS:
        reading.warnings.append(f"Only the first {MAX_ATTACKS} attacks are read.")
    single_attacks = tuple(_completed(attack, full) for attack in single.values())
    return single_attacks[:MAX_ATTACKS], full_attacks[:MAX_FULL_ATTACKS]


def _row(reading: BlockReading, label: str, melee: bool | None = None) -> FullAttacks:
    """Return the full attacks in this label's row, and note any text that could not be read."""
    text = reading.row(label).removesuffix(" or").removesuffix(" and").rstrip(" ;,.")
    if not says_something(text) or text.lower() == "none":
        return ()
    if label == labels.FULL_ATTACK and re.fullmatch(r"(?i)\(?same(?: as (?:above|attack|atk))?\)?", text):
        return ()
    line = read_attacks(text, melee=melee) if len(text) <= MAX_ROW else AttackLine((), (text,))
    for piece in line.unread:
        reading.lacks("full attack" if label == labels.FULL_ATTACK else "attack", piece)
    return line.full_attacks


def _completed(attack: PrintedAttack, full: FullAttacks) -> PrintedAttack:
    """Return a single attack, or its twin in the Full Attack row if the book left its damage out."""
    if attack.damage is None and not attack.note:
        for other in chain.from_iterable(full):
            if (other.name, other.to_hit) == (attack.name, attack.to_hit):
                return other
    return attack


def _bare(name: str) -> str:
    """Return a name as a Damage row gives it: in the singular, and without the "(+4)" of a mighty bow."""
    return fold(name.partition(" (")[0]).removesuffix("s")


def _split_damage_row(text: str) -> list[str]:
    """Cut a Damage row into a piece for each attack that it names."""
    pieces = [""]
    start = 0
    for cut in [*_NEXT_DAMAGE.finditer(outside_brackets(text)), None]:
        end = cut.start() if cut else len(text)
        if DICE.search(text[start:end]) or "," in text[start : start + 1]:
            pieces.append(re.sub(r"(?i)^[,;]? ?(?:or |and )?", "", text[start:end]))
        else:
            pieces[-1] += text[start:end]
        start = end
    return [piece for piece in pieces if says_something(piece)]


def _with_damage(reading: BlockReading, rows: list[FullAttacks]) -> list[FullAttacks]:
    """Return the rows of attacks, with damage from the Damage row for those that have none.

    Older books print "Attacks: 2 claws +6 melee", and under it "Damage: Claw 1d4+4".
    """
    text = reading.row(labels.DAMAGE)
    if len(text) > MAX_ROW:
        reading.lacks("damage", text)
        return rows
    phrases: dict[str, AttackPhrase] = {}
    for piece in _split_damage_row(text):
        try:
            phrases[piece] = read_phrase(piece)
        except Invalid:
            reading.lacks("damage", trimmed(piece))
    unused = dict.fromkeys(phrases)
    names = {attack.name for row in rows for full_attack in row for attack in full_attack}

    def with_its_damage(attack: PrintedAttack) -> PrintedAttack:
        for piece, phrase in phrases.items():
            same = _bare(phrase.name or "") == _bare(attack.name)
            if attack.damage is None and (same or len(names) == len(phrases) == 1):
                unused.pop(piece, None)
                damage = phrase.damage
                note = "; ".join(filter(None, (attack.note, *damage.notes, *damage.passed_over)))
                warnings = (
                    tuple(warning for warning in attack.warnings if warning != NO_DAMAGE) + damage.warnings
                )
                return replace(
                    attack,
                    damage=damage.line,
                    note=note,
                    warnings=warnings,
                    extras=damage.extras,
                    damage_type=damage.type,
                )
        return attack

    completed_rows = [tuple(tuple(map(with_its_damage, full_attack)) for full_attack in row) for row in rows]
    for piece in unused:
        reading.lacks("damage", trimmed(piece))
    return completed_rows
