"""A whole creature on one message: its sheet, its attacks, and the text that was kept."""

from collections.abc import Sequence
from itertools import groupby

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.fights.aim import STEP, attacks_in_full, line_for
from bot.rules.weapons import D20Design, Weapon
from bot.ui.creatures.sheet import sheet_lines
from bot.ui.look import Look
from bot.ui.reply import GOLD, GREY, Reply, embed
from bot.ui.text import clip, fit, safe, signed, size

# Of a message's 6,000 characters, with the rest for titles.
_ROOM, _SHEET_ROOM, _ATTACKS_ROOM, _ACCOUNT_ROOM, _TEXT_ROOM = 5500, 1400, 1400, 2200, 3800
_IN_FILE = "The attached file has all of it."


def to_hit(sheet: Sheet, design: D20Design) -> int:
    return design.to_hit + (0 if design.printed else sheet.attack_bonus(melee=design.melee))


def _blow_words(sheet: Sheet, design: D20Design, attacks: int = 1) -> str:
    line = line_for(sheet, design)[0]
    parts = [
        str(line).removesuffix(" 20/x2") if line else "no damage",
        "nonlethal" if design.nonlethal else None,
        "blast" if design.blast else None,
        "burst" if design.burst else None,
        design.note,
        design.shots and f"{design.shots} {'shot' if design.shots == 1 else 'shots'}",
    ]
    bonuses = "/".join(signed(to_hit(sheet, design) + STEP * step) for step in range(attacks))
    return f"{bonuses} {'melee' if design.melee else 'ranged'} ({', '.join(map(str, filter(None, parts)))})"


def attack_words(sheet: Sheet, weapon: Weapon) -> str:
    """Plain text: its single attack, and its full attack if that is more."""
    design, broken = weapon.design, ", out of action" if weapon.broken else ""
    if not isinstance(design, D20Design):
        return f"{weapon.name}, built from cards{broken}"
    if not weapon.blows:
        return f"{weapon.name} {_blow_words(sheet, design, attacks_in_full(sheet, weapon))}{broken}"
    runs = ((blow, len(list(run))) for blow, run in groupby(weapon.blows))
    full = (f"{f'{n} × ' * (n > 1)}{blow.name} {_blow_words(sheet, blow.design)}" for blow, n in runs)
    return f"{weapon.name} {_blow_words(sheet, design)}{broken}; full attack: {' and '.join(full)}"


def stat_block(
    creature: Creature, look: Look, *, source: str, account: Sequence[str] = (), heading: str | None = None
) -> Reply:
    """`account` is plain text to go last, by the buttons. Whatever is cut short is attached in full."""
    sheet, spares = creature.sheet, creature.spares
    attacks = [
        f"{'Or' if index else 'In hand'}: {attack_words(sheet, weapon)}"
        for index, weapon in enumerate((creature.weapon, *spares))
    ]
    notes = [f"{label}: {text}" for label, text in sheet.notes.items()]
    printed = isinstance(design := creature.weapon.design, D20Design) and design.printed
    # A printed attack owes nothing to the sheet's own bonus, which would only mislead beside it.
    figures = [
        line
        for line in sheet_lines(sheet, look, _SHEET_ROOM)
        if not (printed and line.startswith(("Attack **", "Melee **", "Ranged **")))
    ]
    shown_attacks, shown_account = _within(attacks, _ATTACKS_ROOM), _within(account, _ACCOUNT_ROOM)
    main = "\n".join([*figures, "", shown_attacks])
    shown_notes = _within(notes, min(_ROOM - size(main) - size(shown_account), _TEXT_ROOM))
    reply = Reply([embed(creature.name or "No name yet", main, author=source)], private=True)
    if notes:
        reply.embeds.append(embed("Kept as text", shown_notes, colour=GREY))
    if account:
        reply.embeds.append(embed(heading, shown_account, colour=GOLD))
    if any(text.endswith(_IN_FILE) for text in (shown_attacks, shown_notes, shown_account)):
        reply.file = ("creature.txt", "\n".join([creature.name, *attacks, *notes, *account]).encode())
    return reply


def _within(lines: Sequence[str], room: int) -> str:
    marked = [_labelled(line) for line in lines]
    if size(whole := "\n".join(marked)) <= room:
        return whole
    shorter = ([_labelled(clip(line, longest)) for line in lines] for longest in (400, 200, 100))
    return f"{fit(shorter, room - len(_IN_FILE) - 1)}\n{_IN_FILE}"


def _labelled(line: str) -> str:
    label, colon, text = line.partition(": ")
    return f"**{safe(label)}:** {safe(text)}" if colon and len(label) <= 30 else safe(line)
