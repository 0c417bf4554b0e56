"""The menus that use a creature's powers, under a turn or a sheet."""

from dataclasses import replace

from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.creatures.power_menus import NO_POWER, THE_OPTIONS, PowerMenu, PowerOffer, PowerPick
from bot.ui.power_words import gist_of
from bot.ui.reply import Row, make_select

USE, SHOW = "use-power", "show-power"  # how their values start. Old messages hold these
_PER_PAGE = MAX_OPTIONS - 2  # with room for a way on and a way back


def read_power_choice(value: str) -> int | PowerPick | None:
    """Read a menu's value as the key of a power to use at once, or what to show. None if it is neither."""
    kind, *numbers = value.split(":")
    if kind == USE:
        return int(numbers[0])
    return PowerPick(*map(int, numbers)) if kind == SHOW else None


def _shows(pick: PowerPick, name: str, detail: str = "") -> Option:
    return Option(f"{SHOW}:{pick.key}:{pick.page}", name, detail)


def _does(offer: PowerOffer, powers: PowerMenu) -> str:
    # Anyone can open the menu, and an NPC's figures are the GM's to tell.
    return "" if powers.is_an_npcs else gist_of(offer.power)


def _entries(powers: PowerMenu) -> list[Option]:
    entries = []
    for offer in powers.offers:
        name = f"{offer.power.name} · {offer.standing}" if offer.standing else offer.power.name
        if offer.power.needs_targets:
            entries.append(_shows(PowerPick(offer.key), name, _does(offer, powers)))
        else:
            entries.append(Option(f"{USE}:{offer.key}", name, _does(offer, powers)))
    if len(powers.options) > 1:
        entries.insert(
            0, _shows(PowerPick(THE_OPTIONS), "Several options…", "Switch them on and off together")
        )
    return entries


def first_choices(powers: PowerMenu, room: int) -> list[Option]:
    """List as many of the powers as there is room for, and a way to them all if that is not enough."""
    entries = _entries(powers)
    if len(entries) <= room:
        return entries
    return [
        *entries[: room - 1],
        _shows(PowerPick(page=1), "All the powers…", f"{len(powers.offers)} in all"),
    ]


def further_choices(powers: PowerMenu, pick: PowerPick, back: str) -> list[Option]:
    """List what the menu offers once a power has been picked, or a page of the whole list."""
    choices = [_shows(PowerPick(), back)]
    entries = _entries(powers)
    if pick.key == NO_POWER:
        pages = (len(entries) - 1) // _PER_PAGE + 1
        choices += entries[(pick.page - 1) * _PER_PAGE :][:_PER_PAGE]
        if pick.page < pages:
            choices.append(_shows(replace(pick, page=pick.page + 1), "More powers…"))
        return choices
    offer = powers.offer_of(pick.key)
    if offer and (pages := _pages_of_targets(powers, offer)) > 1:
        choices.append(_shows(replace(pick, page=(pick.page + 1) % pages), "More targets"))
    taken = {choice.value for choice in choices}
    others = first_choices(powers, MAX_OPTIONS - len(choices))
    return choices + [choice for choice in others if choice.value not in taken]


def _pages_of_targets(powers: PowerMenu, offer: PowerOffer) -> int:
    return (len(powers.targets_of(offer.power)) - 1) // MAX_OPTIONS + 1


def picked_row(powers: PowerMenu, pick: PowerPick, custom_id: str) -> Row:
    """Return the menu of the picked power's targets, or of the options. It is empty if they have gone."""
    if pick.key == THE_OPTIONS:
        return _options_row(powers, custom_id)
    offer = powers.offer_of(pick.key)
    if offer is None or not (targets := powers.targets_of(offer.power)):
        return []
    page = pick.page % _pages_of_targets(powers, offer)
    shown = targets[page * MAX_OPTIONS :][:MAX_OPTIONS]
    # A phone cuts a prompt short, so the question comes before the uses left.
    prompt = f"{offer.power.name}: on whom?" + (f" ({offer.standing})" if offer.standing else "")
    select = make_select(prompt, custom_id, shown)
    select.max_values = min(len(shown), offer.power.most_targets)
    return [select]


def _options_row(powers: PowerMenu, custom_id: str) -> Row:
    offers = powers.options
    if not offers:
        return []
    options = [Option(str(offer.key), offer.power.name, _does(offer, powers)) for offer in offers]
    select = make_select("Which options are on?", custom_id, options)
    select.min_values, select.max_values = 0, len(offers)
    for choice, offer in zip(select.options, offers, strict=True):
        choice.default = offer.is_on
    return [select]
