"""From what a stat block says to the creature that is kept. Every printed figure is a total."""

from collections.abc import Iterator
from itertools import chain

from bot.rules.characters import ABILITIES, MAX_NOTES, Sheet
from bot.rules.creatures import MAX_SPARES, Creature, Transcript
from bot.rules.parsing.attack_lists import PrintedAttack
from bot.rules.parsing.tidying import MAX_NAME, fold, free_name, quoted, tidy_name
from bot.rules.printed_attacks import fitted
from bot.rules.stat_blocks.block_reader import StatBlock, read_stat_blocks
from bot.rules.stat_blocks.sheet_text import MAX_LABEL, is_sheet_text, read_sheet_text
from bot.rules.weapon_names import like_built_in
from bot.rules.weapons import FISTS, Blow, D20Design, Weapon

NOT_READ = "Not read"


def read_creatures(text: str) -> list[Transcript]:
    """Read any pasted text: a creature's own, or a book's block, which may hold several side by side."""
    if is_sheet_text(text):
        return [Transcript(read_sheet_text(text))]
    return [transcribe(block) for block in read_stat_blocks(text)]


def transcribe(block: StatBlock) -> Transcript:
    """Make a creature from a block, with an account of what was missing, unread or doubtful."""
    notes, cut = _notes(block)
    sheet = Sheet(
        scores=tuple(block.scores.get(index, 10) for index in range(len(ABILITIES))),
        hp=block.hp,
        wounds=block.wounds,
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
        touch=block.touch,
        flat_footed=block.flat_footed,
        grapple=block.grapple,
        powers=tuple(block.abilities.powers),
        counters=dict(block.abilities.counters),
    )
    weapon, *spares = [fitted(printed, sheet) for printed in _weapons(block)] or [FISTS]
    warnings = [*block.warnings, *_attack_warnings(block)]
    if left_out := ", ".join(spare.name for spare in spares[MAX_SPARES:]):
        warnings.append(f"A creature has room for {MAX_SPARES + 1} attacks. Left out: {left_out}.")
    if cut:
        warnings.append(f"The text is cut short at {MAX_NOTES:,} characters.")

    stand_ins = _stand_ins(block, sheet)
    unread = [
        f"{piece.figure} {quoted(piece.text)}, {stand_ins.get(piece.figure, 'left out')}"
        for piece in block.unread
    ]
    explained = {piece.figure for piece in block.unread}
    alike: dict[str, list[str]] = {}
    for figure, words in stand_ins.items():
        if figure not in explained:
            alike.setdefault(words, []).append(figure)
    missing = [f"{', '.join(figures)} ({words})" for words, figures in alike.items()]
    missing += [f"{figure} (left out)" for figure in block.missing if figure not in (*stand_ins, "name")]
    creature = Creature(_short_name(block.name or ""), sheet.checked(), weapon, tuple(spares[:MAX_SPARES]))
    return Transcript(
        creature,
        tuple(missing),
        tuple(unread),
        tuple(dict.fromkeys(warnings)),
        text_only=tuple(block.abilities.text_only),
    )


def _short_name(name: str) -> str:
    return tidy_name(name)[:MAX_NAME].rstrip()


def _stand_ins(block: StatBlock, sheet: Sheet) -> dict[str, str]:
    """Say what stands in for each figure that the block does not give, as in "taken as +0"."""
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
    """Return the text to keep for the GM, by label, and whether any had to be cut."""
    rows = dict(block.kept)
    if block.unread:
        rows[NOT_READ] = "; ".join(dict.fromkeys(piece.text for piece in block.unread))
    notes = {}
    room = MAX_NOTES
    for printed, text in rows.items():
        label = printed.replace(":", "")[:MAX_LABEL].strip()
        if room > len(label):
            notes[label] = text[: room - len(label)].strip()
        room -= len(label) + len(text)
    return notes, room < 0


def _attack_warnings(block: StatBlock) -> Iterator[str]:
    for attack in chain(block.attack, *block.full_attacks):
        for warning in attack.warnings:
            yield f"{_title(attack)}: {warning}"
        if attack.to_hit is None and not attack.always_hits:
            yield f"{_title(attack)}: It attacks at +0."


def _title(attack: PrintedAttack) -> str:
    return _short_name(attack.name[:1].upper() + attack.name[1:])


def _design(attack: PrintedAttack) -> D20Design:
    return like_built_in(attack.name, attack.design)


def _kind(attack: PrintedAttack) -> tuple[str, bool]:
    """Return a key that is equal for a single "claw" and the "claws" of a full attack."""
    return fold(attack.name).removesuffix("s"), attack.melee


def _weapons(block: StatBlock) -> list[Weapon]:
    """Make a weapon of each full attack, and then of any single attack that none of those holds."""
    pairs = []  # each weapon's single attack, and its full attack
    for full in block.full_attacks:
        kinds = {_kind(attack) for attack in full}
        singles = [attack for attack in block.attack if len(full) > 1 and _kind(attack) in kinds]
        pairs.append((singles[0] if singles else full[0], full))
    held = [(_kind(attack), _design(attack)) for single, full in pairs for attack in (single, *full)]
    pairs += [(attack, (attack,)) for attack in block.attack if (_kind(attack), _design(attack)) not in held]
    weapons: list[Weapon] = []
    for single, full in dict.fromkeys(pairs):
        blows = tuple(Blow(_title(attack), _design(attack)) for attack in full) if len(full) > 1 else ()
        weapons.append(Weapon(_weapon_name(single, full, weapons), _design(single), blows=blows))
    return weapons


def _weapon_name(single: PrintedAttack, full: tuple[PrintedAttack, ...], earlier: list[Weapon]) -> str:
    """Name a weapon after its single attack, adding whatever tells it from an earlier one."""
    name = _title(single)
    if same := [weapon.design for weapon in earlier if fold(weapon.name) == fold(name)]:
        if others := [attack.name for attack in full if _kind(attack) != _kind(single)]:
            name = f"{name} and {others[0].lower()}"
        elif isinstance(same[0], D20Design) and same[0].melee != single.melee:
            name = f"{name} ({'melee' if single.melee else 'ranged'})"
    return free_name(_short_name(name), (weapon.name for weapon in earlier))
