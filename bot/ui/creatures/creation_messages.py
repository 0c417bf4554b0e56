"""A character being made."""

from bot.game.core.options import Option
from bot.game.creatures.character_creation import SPREADS, CharacterDraft, CreationBegun
from bot.rules.characters import (
    ABILITIES,
    HIGHEST_FROM_CARDS,
    LOWEST_BOUGHT,
    ability_modifier,
    cost_of,
    random_score,
)
from bot.store.prompts import Prompt
from bot.ui.card_style import CardStyle, card_text, hand_line
from bot.ui.reply import PRIMARY, Reply, Row, button, embed, in_rows, menu
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import count, safe, sentence, signed


@shows(CharacterDraft)
def making(prompt: Prompt[CharacterDraft], style: CardStyle) -> Reply:
    draft, numbers = prompt.state, (prompt.id, prompt.step)
    title, lines, rows = _random(draft, numbers, style) if draft.cards else _point_buy(draft, numbers)
    if draft.renamed:
        lines.append(
            f"\nThat name was taken meanwhile, so this one is **{safe(draft.name)}**. "
            "Tap Keep, then change it with `/character edit` if you like."
        )
    return Reply([embed(title, "\n".join(lines), author=f"{draft.owner_name} · {draft.name}")], rows)


@tells(CreationBegun)
def _begun(event: CreationBegun) -> str:
    did = f"was dealt {event.hand.name}" if event.hand else "began buying scores"
    return f"{event.by} {did} for {event.who}."


def _score(ability: int, score: int) -> str:
    return f"{ABILITIES[ability]} **{score}** ({signed(ability_modifier(score))})"


def _random(
    draft: CharacterDraft, numbers: tuple[int, int], style: CardStyle
) -> tuple[str, list[str], list[Row]]:
    assert draft.hand is not None
    lines = [
        style.cards(draft.cards),
        f"{hand_line(draft.hand)}: {count(draft.points, 'extra point')}",
        "A card scores its value + 4, a joker 18",
        "",
    ]
    for ability, (index, score) in enumerate(zip(draft.placed, draft.scores, strict=True)):
        extra = f", {draft.raised[ability]} extra" if draft.raised[ability] else ""
        lines.append(f"{style.cards([draft.cards[index]])} {_score(ability, score)}{extra}")
    clear = button("Clear", Tap.CLEAR.id(*numbers), enabled=bool(draft.placed))

    if len(draft.placed) < len(ABILITIES):
        unplaced = [(index, card) for index, card in enumerate(draft.cards) if index not in draft.placed]
        lines.append("To place: " + ", ".join(str(random_score(card)) for _, card in unplaced))
        options = (
            Option(str(index), f"{random_score(card)} ({card_text(card)})") for index, card in unplaced
        )
        ability_name = ABILITIES[len(draft.placed)]
        lines.append(f"\n**Next:** pick {ability_name}'s card in the menu below, or place the rest in order.")
        in_order = button("Place the rest in order", Tap.PLACE_REST.id(*numbers))
        rows = [menu(f"{ability_name} gets…", Tap.PLACE_CARD.id(*numbers), options), [in_order, clear]]
        return f"Pick a card for {ability_name}", lines, rows
    if draft.can_raise:
        raises = [
            button(
                f"+1 {name[:3]}", Tap.RAISE.id(*numbers, ability), PRIMARY, enabled=score < HIGHEST_FROM_CARDS
            )
            for ability, (name, score) in enumerate(zip(ABILITIES, draft.scores, strict=True))
        ]
        lines.append("\n**Next:** tap an ability for each extra point. Clear starts the placing again.")
        return f"Spend {count(draft.points_left, 'extra point')}", lines, [*in_rows(raises, 3), [clear]]
    if draft.points_left:
        lines.append(f"{sentence(count(draft.points_left, 'point'))} had nowhere to go.")
    lines.append("\n**Next:** tap Keep to make this character, or Clear to place the cards again.")
    return "Ready to keep", lines, [[button("Keep", Tap.KEEP_CHARACTER.id(*numbers), PRIMARY), clear]]


def _point_buy(draft: CharacterDraft, numbers: tuple[int, int]) -> tuple[str, list[str], list[Row]]:
    lines = []
    for ability, score in enumerate(draft.base):
        next_point = f"next point {count(cost_of(score + 1) - cost_of(score), 'card')}"
        lines.append(
            f"{_score(ability, score)} · {next_point if score < HIGHEST_FROM_CARDS else 'at the top'}"
        )
    if draft.warned:
        lines.append(f"\n**{count(draft.cards_left, 'card')} unspent.** Keep it anyway, or spend them first.")
    elif draft.cards_left:
        lines.append(f"\n**Next:** set {ABILITIES[draft.focus]} in the menu below, or start from a spread.")
    else:
        lines.append("\n**Next:** tap Keep, or lower one score to raise another.")

    purse = draft.cards_left + cost_of(draft.base[draft.focus])
    scores = [
        Option(str(score), str(score), f"leaves {count(purse - cost_of(score), 'card')}")
        for score in range(HIGHEST_FROM_CARDS, LOWEST_BOUGHT - 1, -1)
        if cost_of(score) <= purse
    ]
    spreads = (Option(name, name, " ".join(map(str, spread))) for name, spread in SPREADS.items())
    abilities = (Option(str(ability), name) for ability, name in enumerate(ABILITIES))
    rows = [
        menu("Start from a ready spread…", Tap.BUY_SPREAD.id(*numbers), spreads),
        menu(f"Set {ABILITIES[draft.focus]} to…", Tap.BUY.id(*numbers), scores),
        menu("Switch to another ability…", Tap.FOCUS.id(*numbers), abilities),
        [
            button("Keep anyway" if draft.warned else "Keep", Tap.KEEP_CHARACTER.id(*numbers), PRIMARY),
            button("Type all six", Tap.TYPE_SCORES.id(*numbers)),
        ],
    ]
    return f"{count(draft.cards_left, 'card')} left to spend", lines, rows
