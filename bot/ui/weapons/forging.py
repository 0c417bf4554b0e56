"""A weapon being built from dealt cards."""

from bot.game.core.options import Option
from bot.game.weapons.forging import WeaponCards, WeaponDraft
from bot.rules.forge import Build, Stat
from bot.store.prompts import Prompt
from bot.ui.look import Look, card_text
from bot.ui.reply import PRIMARY, Reply, button, embed, menu
from bot.ui.results import shows, tells
from bot.ui.taps import Tap
from bot.ui.text import count
from bot.ui.weapons.armoury import build_lines


@shows(WeaponDraft)
def draft(prompt: Prompt[WeaponDraft], look: Look) -> Reply:
    state, numbers = prompt.state, (prompt.id, prompt.step)
    weapon = state.weapon
    assert isinstance(weapon.design, Build)
    lines = [look.cards(state.dealt)]
    lines += ["Jokers were replaced"] if any(card.is_joker for card in state.dealt) else []
    lines += build_lines(weapon.design, look)
    slots = [
        Option(
            stat, stat.title(), f"holds {card_text(state.slots[stat])}" if stat in state.slots else "empty"
        )
        for stat in Stat
    ]
    cards = [Option(card.code, card_text(card), f"in {stat.title()}") for stat, card in state.slots.items()]
    rows = [menu(f"Put {card_text(state.picked)} in…", Tap.PICK_SLOT.id(*numbers), slots)]
    rows += [menu("Move a different card…", Tap.PICK_CARD.id(*numbers), cards)] if len(cards) > 1 else []
    rows.append(
        [button("Keep and reveal" if state.secret else "Keep", Tap.KEEP_WEAPON.id(*numbers), PRIMARY)]
    )
    made = embed(weapon.name, "\n".join(lines), author=f"{state.owner_name} · new weapon")
    return Reply([made], rows, revealable=True)


@shows(WeaponCards)
def _cards(event: WeaponCards, look: Look) -> Reply:
    title = f"Drew {count(len(event.cards), 'card')} for a weapon"
    return Reply([embed(title, look.cards(event.cards), author=str(event.credit))])


@tells(WeaponCards)
def _drew(event: WeaponCards) -> str:
    return f"{event.credit.marked} drew {sum(not card.is_joker for card in event.cards)} for a weapon."
