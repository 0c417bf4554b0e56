"""What an edit changed, or would change."""

from collections.abc import Mapping
from dataclasses import replace

from bot.game.core.events import Who, theirs
from bot.game.creatures.sheet_edits import CharacterEdited
from bot.game.creatures.sheet_views import SheetSource
from bot.game.creatures.text_editing import TextEdit
from bot.rules.characters import ABILITIES, MAX_NOTES, Sheet
from bot.rules.creatures import Creature
from bot.rules.parsing.tidying import quoted
from bot.rules.sheet_changes import left_behind
from bot.rules.text_edits import rows_of
from bot.rules.weapons import FISTS, Weapon
from bot.store.prompts import Prompt
from bot.ui.card_style import CardStyle
from bot.ui.creatures.paste_messages import doubts_of
from bot.ui.creatures.sheet_figures import armour_save_words, attack_words, dr_words, score_words
from bot.ui.creatures.sheet_messages import attach_if_cut, within_room
from bot.ui.reply import PRIMARY, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import SheetTap
from bot.ui.text import ROOM, clip, signed

_MINOR = ("touch AC", "flat-footed AC", "grapple")  # not worth a mention while they only follow
_MOST_PASSED_OVER = 10
_LONGEST_SENTENCE = 3000


def _figures(sheet: Sheet) -> dict[str, tuple[str, bool]]:
    """Return each figure as it reads, and whether it follows from the others."""
    melee, ranged = signed(sheet.attack_bonus(melee=True)), signed(sheet.attack_bonus(melee=False))
    set_saves = (sheet.fortitude, sheet.reflex, sheet.will)
    return {
        "level": (str(sheet.level), False),
        **{name: (score_words(score), False) for name, score in zip(ABILITIES, sheet.scores, strict=True)},
        "hit points": (f"{sheet.hp_left}/{sheet.full_hp}", sheet.hp is None),
        "nonlethal damage": (str(sheet.nonlethal), False),
        "AC": (str(sheet.armour_class), sheet.ac is None),
        "touch AC": (str(sheet.touch_ac), sheet.touch is None),
        "flat-footed AC": (str(sheet.flat_footed_ac), sheet.flat_footed is None),
        "damage reduction": (dr_words(sheet), False),
        "armour save": (armour_save_words(sheet), False),
        "base attack": (signed(sheet.base_attack), False),
        "attack": (melee if melee == ranged else f"{melee} melee and {ranged} ranged", sheet.attack is None),
        "grapple": (signed(sheet.grapple_bonus), sheet.grapple is None),
        "initiative": (signed(sheet.initiative_bonus), sheet.initiative is None),
        **{
            name: (signed(bonus), given is None)
            for (name, bonus), given in zip(sheet.saves.items(), set_saves, strict=True)
        },
    }


def changes_words(before: Creature, after: Creature, *, longest_line: int = 60) -> list[str]:
    """Describe each difference in plain text, as in "AC 10 → 13"."""
    words = [f"now called {after.name}"] if after.name != before.name else []
    words += _figure_changes(before.sheet, after.sheet)
    words += _weapon_changes(before, after)
    words += [f"new counter {name}" for name in after.sheet.counters if name not in before.sheet.counters]
    was, now = (
        {power.name: ", ".join(power.clauses) for power in creature.sheet.powers}
        for creature in (before, after)
    )
    words += _line_changes(was, now, longest_line)
    return words + _line_changes(before.sheet.notes, after.sheet.notes, longest_line)


def _line_changes(was: Mapping[str, str], now: Mapping[str, str], longest: int) -> list[str]:
    removed = [f"{label} removed" for label in was if label not in now]
    return removed + [
        f"{label}: {clip(text, longest)}" for label, text in now.items() if was.get(label) != text
    ]


def _figure_changes(before: Sheet, after: Sheet) -> list[str]:
    words = []
    figures = _figures(after)
    for name, (was, followed) in _figures(before).items():
        now, follows = figures[name]
        if name in _MINOR and follows and followed:
            continue
        if was != now:
            words.append(f"{name} {was} → {now}" + (" (follows again)" if follows and not followed else ""))
        elif follows != followed:
            words.append(f"{name} {now} ({'follows again' if follows else 'now fixed'})")
    for name in before.skills | after.skills:
        was, now = (
            signed(sheet.skills[name]) if name in sheet.skills else "none" for sheet in (before, after)
        )
        if was != now:
            words.append(f"{name} {was} → {now}")
    return words


def _weapon_changes(before: Creature, after: Creature) -> list[str]:
    words = []
    in_hand = attack_words(after.sheet, after.in_hand)
    is_armed = before.weapon or after.weapon
    if is_armed and in_hand != attack_words(before.sheet, before.in_hand):
        words.append(f"in hand {in_hand}")
    was, now = ({weapon.name: weapon for weapon in creature.weapons} for creature in (before, after))
    words += [f"{name} removed" for name in was if name not in now and was[name] != FISTS]
    for name, weapon in now.items():
        if name not in was:
            if weapon is not after.weapon:
                words.append(f"new weapon {attack_words(after.sheet, weapon)}")
        elif was[name] != weapon:
            old_clauses, new_clauses = _clauses(was[name], before.sheet), _clauses(weapon, after.sheet)
            gone = [clause for clause in old_clauses if clause not in new_clauses]
            new = [clause for clause in new_clauses if clause not in old_clauses]
            if gone or new:
                words.append(f"{name}: {', '.join(gone) or 'nothing'} → {', '.join(new) or 'nothing'}")
    return words


def _clauses(weapon: Weapon, sheet: Sheet) -> list[str]:
    """Return a weapon's figures as the sheet's text words them, with its full attack as one."""
    rows = rows_of(replace(weapon, name=""), sheet)
    clauses = rows[0].removeprefix(": ").split(", ") if rows else []
    if weapon.blows:
        clauses.append(f"full attack ({'; '.join(rows[1:])})")
    return clauses


def left_behind_words(before: Creature, after: Creature) -> list[str]:
    """Return a sentence naming any totals that a changed score did not move."""
    names = left_behind(before.sheet, after.sheet)
    return [f"Fixed totals do not move with a score: {', '.join(names)}."] if names else []


def passed_over_words(passed_over: tuple[str, ...] | list[str]) -> str:
    more = len(passed_over) - _MOST_PASSED_OVER
    listed = ", ".join(map(quoted, passed_over[:_MOST_PASSED_OVER])) + (
        f" and {more} more" if more > 0 else ""
    )
    return f"Passed over: {listed}." if passed_over else ""


@tells(CharacterEdited)
def _edited(event: CharacterEdited) -> str:
    before, after, owner_id = event.before, event.after, event.who.user_id
    changes = clip(
        ", ".join(changes_words(before, after)) or "the order of its lines", _LONGEST_SENTENCE
    ).rstrip(".")
    sentences = [f"{event.by} edited {event.who}: {theirs(changes, owner_id, stand_in='some figures')}."]
    if before.state != after.state:
        sentences.append(f"{Who(after.name, owner_id)} is {_state_words(before, after)}.")
    has_fixed_attack = before.sheet.attack == after.sheet.attack is not None
    if has_fixed_attack and before.sheet.base_attack != after.sheet.base_attack:
        sentences.append("The attack bonus is a fixed total; /character edit auto:attack makes it follow.")
    sentences += left_behind_words(before, after)
    if event.passed_over:
        owners = {owner_id, event.by.user_id}
        sentences.append(theirs(passed_over_words(event.passed_over), *owners, stand_in=""))
    return " ".join(sentences)


@shows(TextEdit)
def _preview(prompt: Prompt[TextEdit], style: CardStyle) -> Reply:
    edit = prompt.state
    before, after = edit.before, edit.after
    lines = []
    if edit.overtaken:
        lines.append("Warning: the sheet was changed while the form was open, and this may put that back.")
    if before.state != after.state:
        lines.append(f"Warning: {after.name} would be {_state_words(before, after).removeprefix('now ')}.")
    if edit.address.source is SheetSource.BESTIARY:
        lines.append("It is saved as your own copy, and the bestiary's stays as it is.")
    lines += changes_words(before, after, longest_line=MAX_NOTES) or ["Only the order of its lines."]
    lines += [*left_behind_words(before, after), *doubts_of(edit.typed)]
    made = embed(f"Change {before.name}?", within_room(lines, ROOM), author="Preview · nothing is saved yet")
    buttons = [
        button("Save", SheetTap.SAVE.id(prompt.id, prompt.step), PRIMARY),
        button("Edit again", SheetTap.AMEND.id(prompt.id)),
        button("Discard", SheetTap.DISCARD.id(prompt.id)),
    ]
    reply = Reply([made], [buttons], private=True)
    attach_if_cut(reply, lines)
    return reply


def _state_words(before: Creature, after: Creature) -> str:
    return f"now {after.state}" if after.state else f"no longer {before.state}"
