"""A whole creature on one message: its sheet, its attacks, and the text that was kept."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.fights.aim import Swing, extras_for, full_attack, line_for, modifier_of
from bot.rules.weapons import D20Design, Weapon, is_printed
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_text import sheet_lines
from bot.ui.reply import GOLD, GREY, Reply, embed
from bot.ui.text import clip, count, fit, safe, signed, size

# Of a message's 6,000 characters, with the rest for titles.
_ROOM, _SHEET_ROOM, _ATTACKS_ROOM, _ACCOUNT_ROOM, _TEXT_ROOM = 5500, 1400, 1400, 2200, 3800
_IN_FILE = "The attached file has all of it."


def _blows_words(sheet: Sheet, name: str, design: D20Design, bonuses: Sequence[int]) -> str:
    """As a book prints them: "2 × Claw +8 melee (1d4)", or "Axe +8/+3 melee (1d8 20/x3)"."""
    line = line_for(sheet, design)[0]
    parts = [
        str(line).removesuffix(" 20/x2") if line else None if design.note else "no damage",
        *(f"plus {extra.dice}" for extra in extras_for(sheet, design)),
        "nonlethal" if design.nonlethal else None,
        "blast" if design.blast else None,
        "burst" if design.burst else None,
        design.note,
        count(design.shots, "shot") if design.shots else None,
    ]
    if len(bonuses) > 1 and len(set(bonuses)) == 1:
        name, bonuses = f"{len(bonuses)} × {name}", bonuses[:1]
    reach = "melee" if design.melee else "ranged"
    return f"{name} {'/'.join(map(signed, bonuses))} {reach} ({', '.join(filter(None, parts))})"


def attack_words(sheet: Sheet, weapon: Weapon) -> str:
    """Plain text: its full attack, and its single attack where that is not simply the first of those."""
    design, broken = weapon.design, ", out of action" if weapon.broken else ""
    if not isinstance(design, D20Design):
        return f"{weapon.name}, built from cards{broken}"
    swings = full_attack(sheet, weapon)
    runs = groupby(swings, lambda swing: (swing.name, replace(swing.design, to_hit=0, iterates=True)))
    words = " and ".join(
        _blows_words(sheet, *alike, [modifier_of(sheet, swing) for swing in run]) for alike, run in runs
    )
    if replace(design, iterates=True) != replace(swings[0].design, iterates=True):
        alone = modifier_of(sheet, Swing(weapon.name, design))
        words += f"; alone, {_blows_words(sheet, weapon.name, design, [alone])}"
    return words + broken


def stat_block(
    creature: Creature,
    style: CardStyle,
    *,
    source: str,
    account: Sequence[str] = (),
    heading: str | None = None,
) -> Reply:
    """`account` is plain text to go last, by the buttons. Whatever is cut short is attached in full."""
    sheet = creature.sheet
    attacks = [
        f"{'Or' if index else 'In hand'}: {attack_words(sheet, weapon)}"
        for index, weapon in enumerate(creature.weapons)
    ]
    notes = [f"{label}: {text}" for label, text in sheet.notes.items()]
    printed = is_printed(creature.in_hand.design)
    # A printed attack owes nothing to the sheet's own bonus, which would only mislead beside it.
    figures = [
        line
        for line in sheet_lines(sheet, style, _SHEET_ROOM, is_npc=True)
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
