"""The one sheet, for characters and NPCs alike: its figures at a glance, and the whole of it."""

from collections.abc import Sequence

from bot.game.creatures.sheet_views import SheetSource, SheetView
from bot.rules.bestiary.rating import Rating
from bot.rules.characters import Sheet
from bot.rules.conditions import Condition
from bot.rules.creatures import Creature
from bot.rules.powers import Power
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_controls import controls
from bot.ui.creatures.sheet_figures import attack_words, check_bonus, count_words, figure_lines
from bot.ui.effect_words import effect_words
from bot.ui.reply import GOLD, GREY, Reply, embed
from bot.ui.results import shows
from bot.ui.text import PIECES, clip, count, fit, pieces, safe, short, signed, size

# At a glance: how many weapons, and how many entries of each list, with names how long.
_FEW_WEAPONS, _FEW_ENTRIES, _SHORT_NAME, _SHORT_ATTACK = 3, 10, 24, 160
# In whole: of a message's 6,000 characters, with the rest for titles.
_ROOM, _FIGURES_ROOM, _ACCOUNT_ROOM, _NOTES_ROOM = 5600, 3200, 2000, 3800
_IN_FILE = "The attached file has all of it."
_TO_PLAY_ONE = "To have one played, tap Keep and then Edit as text, and write it under Powers."
_SOURCES = {
    SheetSource.SAVED: "Saved NPC",
    SheetSource.BESTIARY: "From the bestiary",
    SheetSource.FIGHT: "In this fight",
}


def _byline(view: SheetView) -> str:
    return _SOURCES.get(view.address.source) or f"Played by {view.owner_name}"


def _weapon_lines(creature: Creature) -> list[str]:
    weapons = (creature.in_hand, *creature.spares)
    return [
        f"{'Or' if place else 'In hand'}: {attack_words(creature.sheet, weapon)}"
        for place, weapon in enumerate(weapons)
    ]


def _condition_words(condition: Condition, name: str) -> str:
    if condition.rounds:
        return f"{name} ({count(condition.rounds, 'round')})"
    return f"{name} (until a rest)" if condition.until_rest else name


def _power_words(sheet: Sheet, power: Power, name: str) -> str:
    """Follow a power's name with whether it is switched on, and the uses that it has left."""
    states = ["on"] if power.option and sheet.is_on(power) else []
    if power.per_day:
        states.append(f"{max(power.per_day - sheet.uses.get(power.name, 0), 0)} of {power.per_day} left")
    return f"{name} ({', '.join(states)})" if states else name


@shows(SheetView)
def sheet(view: SheetView, style: CardStyle) -> Reply:
    creature = view.creature
    lines = [clip(safe(view.note), 500), ""] if view.note else []
    lines += [*figure_lines(creature, style), ""]
    weapons = _weapon_lines(creature)
    lines += [_labelled(clip(line, _SHORT_ATTACK)) for line in weapons[:_FEW_WEAPONS]]
    if not creature.weapons and not creature.is_npc:
        lines.append("No weapon yet: `/weapon equip`")
    lines += _lists_at_a_glance(creature.sheet)
    if view.borrower_name:
        lines.append(f"Lent to {safe(view.borrower_name)}")
    if view.namesakes:
        lines.append(
            f"Also by that name: {_some([short(name, _SHORT_NAME) for name in view.namesakes], ', ')}."
        )
    if view.rating:
        lines.append(_rating_words(view.rating))
    rest = [count(len(weapons) - _FEW_WEAPONS, "more weapon")] if len(weapons) > _FEW_WEAPONS else []
    rest += [short(label, _SHORT_NAME) for label in creature.sheet.notes]
    if rest:
        lines.append(f"-# Whole sheet: {_some(rest, ', ')}")
    made = embed(creature.name, fit([lines]), author=_byline(view))
    return Reply([made], controls(view), private=creature.is_npc)


def _lists_at_a_glance(sheet: Sheet) -> list[str]:
    lists = {
        "Conditions": [
            _condition_words(condition, short(condition.name, _SHORT_NAME)) for condition in sheet.conditions
        ],
        "Traits": [short(power.name, _SHORT_NAME) for power in sheet.powers if power.always],
        "Powers": [
            _power_words(sheet, power, short(power.name, _SHORT_NAME))
            for power in sheet.powers
            if not power.always
        ],
        "Counters": [
            f"{short(name, _SHORT_NAME)} {count_words(counter)}" for name, counter in sheet.counters.items()
        ],
        "Skills": [f"{short(name, _SHORT_NAME)} {signed(check_bonus(sheet, name))}" for name in sheet.skills],
    }
    return [f"**{title}** {_some(entries, ' · ')}" for title, entries in lists.items() if entries]


def _some(entries: Sequence[str], joint: str) -> str:
    more = len(entries) - _FEW_ENTRIES
    return joint.join([*entries[:_FEW_ENTRIES], f"and {more} more"] if more > 0 else entries)


def _rating_words(rating: Rating) -> str:
    risky, deadly = _so_many(rating.risky), _so_many(rating.deadly)
    danger = f"{deadly} deadly" if risky == deadly else f"{risky} risky, and {deadly} deadly"
    return (
        f"-# Rating: for a posse of four new characters, {danger}. That is with the bestiary's figures and "
        "the rules as written, and leaves out tactics and range."
    )


def _so_many(number: int | None) -> str:
    if number is None:
        return "only a horde is"
    return "1 is" if number == 1 else f"{number} are"


def whole_sheet(view: SheetView, style: CardStyle) -> Reply:
    return in_whole(view.creature, style, byline=_byline(view))


def in_whole(
    creature: Creature,
    style: CardStyle,
    *,
    byline: str,
    account: Sequence[str] = (),
    heading: str | None = None,
    text_only: Sequence[str] | None = None,
) -> Reply:
    """Show all of a creature. `account` is plain text to go last. What is cut short is attached in full.

    Given `text_only`, the abilities that are not played, it is sorted into what is played and what is text.
    """
    played = [] if text_only is None else ["**Played by the bot**"]
    figures = "\n".join([*played, *figure_lines(creature, style), "", ""])
    lists = [*_weapon_lines(creature), *_lists_in_whole(creature.sheet)]
    notes = [f"{label}: {text}" for label, text in creature.sheet.notes.items()]
    if text_only:
        notes[:0] = [f"Not played: {', '.join(text_only)}", _TO_PLAY_ONE]
    shown_account = within_room(account, _ACCOUNT_ROOM)
    main = figures + within_room(lists, _FIGURES_ROOM - size(figures), PIECES - pieces(figures))
    shown_notes = within_room(notes, min(_ROOM - size(main) - size(shown_account), _NOTES_ROOM))
    reply = Reply([embed(creature.name or "No name yet", main, author=byline)], private=True)
    if notes:
        reply.embeds.append(
            embed("Notes" if text_only is None else "Text for the GM", shown_notes, colour=GREY)
        )
    if account:
        reply.embeds.append(embed(heading, shown_account, colour=GOLD))
    attach_if_cut(reply, [creature.name, *lists, *notes, *account])
    return reply


def _lists_in_whole(sheet: Sheet) -> list[str]:
    lines = []
    for condition in sheet.conditions:
        does = effect_words(condition.effect) if condition.effect else "a label, which changes no figure"
        lines.append(f"{_condition_words(condition, condition.name)}: {does}")
    lines += [
        f"{_power_words(sheet, power, power.name)}: {', '.join(power.clauses)}" for power in sheet.powers
    ]
    counters = [f"{name} {count_words(counter)}" for name, counter in sheet.counters.items()]
    skills = [f"{name} {signed(check_bonus(sheet, name))}" for name in sheet.skills]
    for title, entries in (("Counters", counters), ("Skills", skills)):
        if entries:
            lines.append(f"{title}: {' · '.join(entries)}")
    return lines


def within_room(lines: Sequence[str], room: int, markup: int = PIECES) -> str:
    """Return plain lines as markup that fits. If any had to be cut, it ends by pointing to the file."""
    whole = "\n".join(map(_labelled, lines))
    if size(whole) <= room and pieces(whole) <= markup:
        return whole
    shorter = ([_labelled(clip(line, longest)) for line in lines] for longest in (400, 200, 100))
    return f"{fit(shorter, room - len(_IN_FILE) - 1, markup)}\n{_IN_FILE}"


def attach_if_cut(reply: Reply, lines: Sequence[str]) -> None:
    """Attach these lines as a file if `within_room` cut any of the reply's text."""
    if any((shown.description or "").endswith(_IN_FILE) for shown in reply.embeds):
        reply.file = ("creature.txt", "\n".join(lines).encode())


def _labelled(line: str) -> str:
    label, colon, text = line.partition(": ")
    return f"**{safe(label)}:** {safe(text)}" if colon and len(label) <= 50 else safe(line)
