"""A weapon being built from dealt cards."""

from bot.game.core.options import Option
from bot.game.weapons.forging import WeaponCards, WeaponDraft
from bot.rules.forge import Build, Stat
from bot.rules.odds import LONGEST_LIFE, worth_of
from bot.rules.shooting import DEFAULT_SAVE
from bot.store.prompts import Prompt
from bot.ui.card_style import CardStyle, card_text
from bot.ui.reply import PRIMARY, Reply, button, embed, menu
from bot.ui.results import shows, tells
from bot.ui.taps import ForgingTap, Tap
from bot.ui.text import count
from bot.ui.weapons.comparison_messages import percent, save_words
from bot.ui.weapons.weapon_messages import build_lines

_WEIGHING = (
    f"-# Best placement takes the most damage to one target with {save_words(DEFAULT_SAVE)} over "
    f"the weapon's life: the average, times the shots expected until it breaks, {LONGEST_LIFE} at most. "
    "Ties go to range, then radius."
)


def _worth_line(build: Build) -> str:
    worth = worth_of(build)
    breaks = f"breaks on {percent(worth.breaks)} of shots" if worth.breaks else "never breaks"
    return (
        f"**Average damage {worth.average:.2f}** against {save_words(DEFAULT_SAVE)}; {breaks}; "
        f"{worth.lifetime:.1f} over its life"
    )


def _next_line(state: WeaponDraft, keep: str, style: CardStyle) -> str:
    if state.is_best:
        return f"This is the best placement. **Next:** tap **{keep}**, or move a card with the menus."
    return (
        f"**Next:** choose a slot for {style.cards([state.picked])}, or tap **Best placement**. "
        f"Tap **{keep}** when you are done."
    )


@shows(WeaponDraft)
def draft(prompt: Prompt[WeaponDraft], style: CardStyle) -> Reply:
    state, numbers = prompt.state, (prompt.id, prompt.step)
    weapon = state.weapon
    assert isinstance(weapon.design, Build)
    lines = [style.large(state.dealt)]
    if any(card.is_joker for card in state.dealt):
        lines.append("Jokers were replaced")
    keep = "Keep and reveal" if state.secret else "Keep"
    lines += [*build_lines(weapon.design, style), "", _worth_line(weapon.design)]
    lines += [_next_line(state, keep, style), _WEIGHING]
    slots = [
        Option(
            stat, stat.title(), f"holds {card_text(state.slots[stat])}" if stat in state.slots else "empty"
        )
        for stat in Stat
    ]
    cards = [Option(card.code, card_text(card), f"in {stat.title()}") for stat, card in state.slots.items()]
    rows = [menu(f"Put {card_text(state.picked)} in…", Tap.PICK_SLOT.id(*numbers), slots)]
    if len(cards) > 1:
        rows.append(menu("Move a different card…", Tap.PICK_CARD.id(*numbers), cards))
    best = button("Best placement", ForgingTap.BEST_PLACEMENT.id(*numbers), enabled=not state.is_best)
    rows.append([button(keep, Tap.KEEP_WEAPON.id(*numbers), PRIMARY), best])
    made = embed(weapon.name, "\n".join(lines), author=f"{state.owner_name} · new weapon")
    return Reply([made], rows, revealable=True)


@shows(WeaponCards)
def _cards(event: WeaponCards, style: CardStyle) -> Reply:
    title = f"Drew {count(len(event.cards), 'card')} for a weapon"
    return Reply([embed(title, style.cards(event.cards), author=str(event.credit))])


@tells(WeaponCards)
def _drew(event: WeaponCards) -> str:
    return f"{event.credit.marked} drew {sum(not card.is_joker for card in event.cards)} for a weapon."
