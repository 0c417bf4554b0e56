"""A power added, used or taken away, and an option switched."""

from collections.abc import Iterator
from dataclasses import replace

from bot.game.core.actors import Bonus
from bot.game.core.events import Who, theirs, unmarked
from bot.game.creatures.sheet_powers import PowerAdded, PowerRemoved
from bot.game.fights.using_powers import OptionsSwitched, PowerUsed
from bot.rules.conditions import MAX_CONDITION_ROUNDS
from bot.rules.fights.casting import Casting, line_of
from bot.rules.powers import Power
from bot.ui.card_style import CardStyle
from bot.ui.cards.check_messages import need_words, sum_words, working
from bot.ui.effect_words import listed
from bot.ui.fights.attack_sentences import scorch_lines, scorch_sentences
from bot.ui.fights.attack_working import damage_sum_words
from bot.ui.people import left_out_words
from bot.ui.power_words import (
    casting_line,
    casting_words,
    outcome_parts,
    payment_words,
    power_words,
    save_words,
)
from bot.ui.reply import GREEN, RED, Reply, embed
from bot.ui.results import said, shows, tells
from bot.ui.text import PIECES, ROOM, fit, pieces, safe, sentence, short, size, small_print

_MOST_WITH_CARDS = 3  # targets


def _named(power: Power, *owners: int | None) -> str:
    return theirs(power.name, *owners, stand_in="a power")


@tells(PowerAdded)
def _added(event: PowerAdded) -> str:
    owners = (event.who.user_id, event.credit.by_user_id)
    does = theirs(f": {power_words(event.power, event.modifier)}", *owners, stand_in="")
    return (
        f"{event.credit.marked} {'has a new' if event.replaced else 'now has'} "
        f"{_named(event.power, *owners)}{does}."
    )


@shows(PowerAdded)
def _added_message(event: PowerAdded, style: CardStyle) -> Reply:
    power, lines = event.power, [_added(event)]
    if event.replaced:
        lines.append("It takes the place of the one of that name.")
    if event.lacks_counter:
        lines.append(f"There is no counter called {power.counter} on the sheet yet. /counter starts one.")
    if event.lacks_weapon:
        lines.append(
            f"No weapon on the sheet is called {power.with_weapon}, so it has nothing to follow yet."
        )
    return said("\n".join(lines))


@tells(PowerRemoved)
def _removed(event: PowerRemoved) -> str:
    return f"{event.credit.marked} no longer has {_named(event.power, event.who.user_id)}."


@tells(OptionsSwitched)
def _switched(event: OptionsSwitched) -> str:
    owner, deeds = event.who.user_id, []
    for option in event.on:
        does = f" ({', '.join(outcome_parts(option))})" if owner else ""
        deeds.append(f"on {theirs(option.name + does, owner, stand_in='an option')}")
    if event.off:
        deeds.append(f"off {listed([_named(option, owner) for option in event.off])}")
    return f"{event.credit.marked} switched {listed(deeds)}."


def _to_list(event: PowerUsed) -> tuple[Casting, ...]:
    """Return the castings that get a line. A power that is only a note is used on no one."""
    return event.castings if event.power.needs_targets or event.power.on_self else ()


@tells(PowerUsed)
def _used(event: PowerUsed) -> str:
    owners = (event.user.user_id, event.credit.by_user_id)
    words = f"{event.credit.marked} used {_named(event.power, *owners)}"
    if event.power.save:
        words += f" ({save_words(event.power.save)})"
    sentences = [f"{words}{', out of turn' if event.out_of_turn else ''}."]
    for casting in _to_list(event):
        # The names of conditions are the user's words.
        happened = theirs(casting_words(casting), *owners, stand_in="it was played")
        sentences.append(f"{Who(casting.target.name, casting.target.user_id)}: {happened}.")
    return " ".join([*sentences, *scorch_sentences(event.burns)])


def _title(event: PowerUsed) -> str:
    power = event.power
    parts = outcome_parts(power, veiled=event.user.user_id is None and not event.user.hidden)
    if power.attack and power.damage:
        parts = parts[1:]  # each hit's damage is its own
        parts.insert(0, sentence(power.attack))
    if power.save:
        parts.append(save_words(power.save))
    return sentence(", ".join(parts)) or power.name


def _working(event: PowerUsed, casting: Casting, style: CardStyle) -> list[str]:
    """Return the small print for one target. An NPC's save bonus is not in it, nor an AC that is hidden."""
    parts = []
    is_an_npc = casting.target.user_id is None
    if attack := casting.attack:
        shows_need = not (event.hides_ac and is_an_npc)
        if shows_need:
            parts.append(f"needed {need_words(attack.check, 'AC')}")
        parts += working(attack.check, Bonus.of(*casting.attack_terms), style, margin=shows_need)
        if attack.damage and shows_need:
            parts.append(f"{line_of(event.power)}, dice at half: {damage_sum_words(attack.damage)}")
    if casting.save_terms and not is_an_npc:
        parts.append(sum_words(Bonus.of(*casting.save_terms)))
    return small_print(*parts)


def _without_the_obvious(casting: Casting) -> Casting:
    """Leave out the conditions that the title and "fails" or "hit" have told already."""
    power, aftermath = casting.power, casting.aftermath
    if aftermath is None or not (power.save or power.attack):
        return casting
    # One that the target had already may last longer than the title says.
    longer = tuple(
        given for given in aftermath.given if given.rounds != power.rounds and not given.until_rest
    )
    return replace(casting, aftermath=replace(aftermath, given=longer))


def _versions(event: PowerUsed, style: CardStyle) -> Iterator[list[str]]:
    """Yield the lines with each target's cards and working, and then with one line a target."""
    castings = _to_list(event)
    saves = [casting.save for casting in castings if casting.save]
    need = small_print(f"a save needed {need_words(saves[0], 'DC')}") if saves else []
    if len(castings) <= _MOST_WITH_CARDS:
        lines = []
        for casting in castings:
            checks = (casting.attack.check if casting.attack else None, casting.save)
            lines += [f"### {style.hand(check.cards, check.hand)}" for check in checks if check]
            if casting.blackjack:
                lines.append(f"### {style.cards(casting.blackjack.cards)}")
            lines += [
                casting_line(casting, f"**{safe(casting.target.name)}**"),
                *_working(event, casting, style),
            ]
        yield lines + need
    # The title gives the damage, unless each attack has its own.
    with_amount = event.power.attack is not None
    castings = tuple(map(_without_the_obvious, castings))
    for length in (50, 24, 12):
        lines = [
            casting_line(casting, f"**{short(casting.target.name, length)}**", with_amount=with_amount)
            for casting in castings
        ]
        yield lines + need


def _closing(event: PowerUsed) -> list[str]:
    power, lines = event.power, []
    if any(casting.aftermath and casting.aftermath.note for casting in event.castings):
        lines.append(f"“{safe(power.note or '')}”")
    lines += scorch_lines(event.burns)
    if event.left_out:
        lines.append(safe(unmarked(left_out_words(event.left_out))[0]))
    if event.out_of_turn:
        lines.append("*Used out of turn*")
    if not event.in_fight and power.rounds and power.rounds <= MAX_CONDITION_ROUNDS:
        lines.append("*Rounds pass only in a fight*")
    if event.user.user_id and (paid := payment_words(event.payment)):
        lines.append(safe(paid))
    return lines


@shows(PowerUsed)
def _used_message(event: PowerUsed, style: CardStyle) -> Reply:
    closing = "\n".join(_closing(event))
    text = fit(_versions(event, style), ROOM - size(closing) - 1, PIECES - pieces(closing))
    colour = RED if event.power.is_harmful else GREEN
    heading = f"{event.credit} · {event.power.name}"
    return Reply([embed(_title(event), f"{text}\n{closing}".strip(), author=heading, colour=colour)])
