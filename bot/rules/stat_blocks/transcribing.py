"""From what a stat block says to the creature that is kept. Every printed figure is a total."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.characters import ABILITIES, MAX_NOTES, Sheet
from bot.rules.creatures import MAX_SPARES, Creature, Transcript
from bot.rules.parsing.attack_lists import PrintedAttack
from bot.rules.parsing.matching import named
from bot.rules.parsing.tidying import MAX_NAME, fold, free_name, quoted, tidy_name
from bot.rules.stat_blocks.block_reader import StatBlock
from bot.rules.weapons import BUILT_IN, FISTS, Blow, D20Design, Weapon

NOT_READ = "Not read"


def transcribe(block: StatBlock) -> Transcript:
    notes, cut = _notes(block)
    sheet = Sheet(
        scores=tuple(block.scores.get(index, 10) for index in range(len(ABILITIES))),
        hp=block.hp,
        ac=block.ac,
        attack=None,  # for any weapon that it picks up later
        initiative=block.initiative,
        fortitude=block.fortitude,
        reflex=block.reflex,
        will=block.will,
        skills=dict(block.skills),
        level=block.level or 1,
        base_attack=block.base_attack or 0,
        dr=block.damage_reduction,
        dr_passed_by=block.passed_by or None,
        notes=notes,
    )
    weapon, *spares = _weapons(block) or [FISTS]
    warnings = [*block.warnings, *_attack_warnings(block)]
    if left_out := ", ".join(one.name for one in spares[MAX_SPARES:]):
        warnings.append(f"A creature has room for {MAX_SPARES + 1} attacks. Left out: {left_out}.")
    if cut:
        warnings.append(f"The text is cut short at {MAX_NOTES:,} characters.")

    stand_ins = _stand_ins(block, sheet)
    unread = [
        f"{one.figure} {quoted(one.text)}, {stand_ins.get(one.figure, 'left out')}" for one in block.unread
    ]
    explained = {one.figure for one in block.unread}
    alike: dict[str, list[str]] = {}
    for figure, words in stand_ins.items():
        if figure not in explained:
            alike.setdefault(words, []).append(figure)
    missing = [f"{', '.join(figures)} ({words})" for words, figures in alike.items()]
    missing += [f"{figure} (left out)" for figure in block.missing if figure not in (*stand_ins, "name")]
    creature = Creature(_cut(block.name or ""), sheet.checked(), weapon, tuple(spares[:MAX_SPARES]))
    return Transcript(creature, tuple(missing), tuple(unread), tuple(dict.fromkeys(warnings)))


def _cut(name: str) -> str:
    return tidy_name(name)[:MAX_NAME].rstrip()


def _stand_ins(block: StatBlock, sheet: Sheet) -> dict[str, str]:
    """What serves for each figure that the block does not give."""
    saves = zip(sheet.saves.items(), (block.fortitude, block.reflex, block.will), strict=True)
    figures = [
        ("hit points", block.hp, str(sheet.full_hp)),
        ("AC", block.ac, str(sheet.armour_class)),
        ("initiative", block.initiative, f"{sheet.initiative_bonus:+}"),
        ("attacks", block.full_attacks or None, FISTS.name),
        *((name, printed, f"{bonus:+}") for (name, bonus), printed in saves),
        *((name, None, "10") for index, name in enumerate(ABILITIES) if index not in block.scores),
        ("level", block.level, "1"),
        ("base attack", block.base_attack, "+0"),
    ]
    return {name: f"taken as {figure}" for name, printed, figure in figures if printed is None}


def _notes(block: StatBlock) -> tuple[dict[str, str], bool]:
    """The text to keep, and whether any had to be cut."""
    rows = dict(block.kept)
    if block.unread:
        rows[NOT_READ] = "; ".join(dict.fromkeys(one.text for one in block.unread))
    notes, room = {}, MAX_NOTES
    for label, text in rows.items():
        if room > len(label):
            notes[label] = text[: room - len(label)]
        room -= len(label) + len(text)
    return notes, room < 0


def _attack_warnings(block: StatBlock) -> Iterator[str]:
    for attack in (*block.attack, *(one for full in block.full_attacks for one in full)):
        for warning in attack.warnings:
            yield f"{_title(attack)}: {warning}"
        if attack.to_hit is None:
            yield f"{_title(attack)}: It attacks at +0."


def _title(attack: PrintedAttack) -> str:
    return _cut(attack.name[:1].upper() + attack.name[1:])


def _design(attack: PrintedAttack) -> D20Design:
    design = D20Design(
        attack.damage,
        melee=attack.melee,
        to_hit=attack.to_hit or 0,
        printed=True,
        shots=attack.shots,
        nonlethal=attack.nonlethal,
        note=attack.note or None,
    )
    # No stat block says that dynamite is a blast, but the built-in weapon of that name does.
    for model in named(attack.name, BUILT_IN, lambda model: model.name):
        if isinstance(like := model.design, D20Design):
            return replace(design, burst=like.burst, blast=like.blast, thrown=like.thrown)
    return design


def _kind(attack: PrintedAttack) -> tuple[str, bool]:
    return fold(attack.name).removesuffix("s"), attack.melee


def _weapons(block: StatBlock) -> list[Weapon]:
    """One for each full attack, and then one for any single attack that none of those holds."""
    pairs = []
    for full in block.full_attacks:
        singles = (one for one in block.attack if len(full) > 1 and _kind(one) in map(_kind, full))
        pairs.append((next(singles, full[0]), full))
    held = [(_kind(one), _design(one)) for single, full in pairs for one in (single, *full)]
    pairs += [(one, (one,)) for one in block.attack if (_kind(one), _design(one)) not in held]
    weapons: list[Weapon] = []
    for single, full in dict.fromkeys(pairs):
        blows = tuple(Blow(_title(one), _design(one)) for one in full) if len(full) > 1 else ()
        weapons.append(Weapon(_name(single, full, weapons), _design(single), blows=blows))
    return weapons


def _name(single: PrintedAttack, full: tuple[PrintedAttack, ...], earlier: list[Weapon]) -> str:
    """Its single attack's, with whatever tells it from an earlier one of that name."""
    name = _title(single)
    if same := [one.design for one in earlier if fold(one.name) == fold(name)]:
        if others := [one.name for one in full if _kind(one) != _kind(single)]:
            name = f"{name} and {others[0].lower()}"
        elif isinstance(same[0], D20Design) and same[0].melee != single.melee:
            name = f"{name} ({'melee' if single.melee else 'ranged'})"
    return free_name(_cut(name), (one.name for one in earlier))
