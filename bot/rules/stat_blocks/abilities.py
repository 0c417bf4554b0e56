"""Sorting a block's abilities into powers that the bot plays, and text for the GM.

Each is respelt as a line that a person could have typed, and goes through the same reader as theirs.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from bot.rules.characters import Counter
from bot.rules.effects import Does
from bot.rules.errors import Invalid
from bot.rules.parsing.attack_lists import PrintedAttack
from bot.rules.parsing.power_lines import read_power
from bot.rules.parsing.printed import HIDDEN, outside_brackets, says_something, trimmed
from bot.rules.parsing.tidying import MAX_NAME, fold
from bot.rules.powers import MAX_POWER_NAME, MAX_POWERS, Power
from bot.rules.stat_blocks import labels
from bot.rules.stat_blocks.defences import read_defences, read_healing
from bot.rules.stat_blocks.fifth_attacks import is_attack, is_multiattack
from bot.rules.stat_blocks.fifth_edition import ACTIONS, Feature
from bot.rules.stat_blocks.saving_throws import note, on_hit_clauses, used_clauses
from bot.rules.stat_blocks.spell_lists import read_spells

_MOST_ABILITIES = 60
_NEAR_THE_HIT = 200  # characters
# The rows that list abilities by name.
_LISTS = (
    labels.SPECIAL_ATTACKS,
    labels.QUALITIES,
    "Defensive Abilities",
    "Aura",
    "Special Actions",
    "Attack Options",
)
# The rows in which a defence is the creature's own, and not a spell's or an item's.
_OWN_ROWS = (
    *_LISTS,
    *(labels.HP, labels.HIT_DICE, labels.AC, labels.SAVES, labels.DR),
    *(labels.IMMUNE, labels.RESIST, labels.WEAKNESSES),
    *("Condition Immunities", "Defense", "SR", "Senses", "Talents"),
)
_NAMED_ROWS = ("Sneak Attack", "Regeneration", "Fast Healing", "Precision Damage")
_ITEM = re.compile(rf"[^,;{HIDDEN}]++[{HIDDEN}]*+")
_SNEAK = re.compile(r"\bsneak attack:? \(?\+?(\d{1,2}d\d{1,2})")
_SNEAK_IN_PROSE = re.compile(r"(?:extra|additional) (?:\d+ \()?\+?(\d{1,2}d\d{1,2})")
# An ability that is set off by something is not its owner's to use.
_SET_OFF = re.compile(
    r"^(?:when|whenever|if)\b|\b(?:whenever|when (?:killed|slain|destroyed|reduced|it)|starts its turn"
    r"|each round|every day|that (?:hits|strikes|touches)|critical hit|death throes|grappl|swallow)"
)
_IS_AN_ACTION = re.compile(r"\bas an? [a-z-]+ action|\b(?:once|twice|times) (?:per|a|every)\b")
# Which of the powers that are read from rows accounts for an ability of such a name.
_ACCOUNTS_FOR = {
    "Fast healing": "fast heal",
    "Regeneration": "regenerat",
    "Resistances": r"(?:acid|cold|electricity|fire|sonic) resistance|resistance to (?:ac|co|el|fi|so)",
    "Immunities": r"immun\w+ to (?:ac|co|el|fi|so|po|sl|pa)|(?:acid|cold|electricity|fire|sonic) immun",
    "Weaknesses": r"vulnerab\w+ to (?:ac|co|el|fi|so)|(?:acid|cold|electricity|fire|sonic) vulnerab",
    "Evasion": "^evasion",
    "Sneak attack": "sneak attack",
}


@dataclass(frozen=True)
class _Ability:
    name: str
    text: str  # in lower case
    limit: str = ""
    may_be_used: bool = True
    follows_hit: bool = False  # it is the rest of an attack's own text


@dataclass
class Abilities:
    powers: list[Power] = field(default_factory=list)
    counters: dict[str, Counter] = field(default_factory=dict)
    played: list[str] = field(default_factory=list)  # by their printed names
    text_only: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, line: str) -> bool:
        """Keep a line of power, unless one has its name. Return whether it could be read."""
        try:
            power = read_power(line)
        except Invalid:
            return False
        if not self.has(power.name):
            if len(self.powers) >= MAX_POWERS:
                return False
            self.powers.append(power)
        return True

    def has(self, name: str) -> bool:
        return any(fold(power.name) == fold(name) for power in self.powers)


def read_abilities(
    rows: dict[str, str],
    prose: dict[str, str],
    features: list[Feature] | None,
    attacks: Sequence[PrintedAttack],
    *,
    caster_level: int | None,
) -> Abilities:
    """Sort the abilities in a block's own rows, its prose and any paragraphs of the fifth edition.

    `caster_level` is what its class gives it, for a list of spells that prints none.
    """
    found = Abilities()
    if features is None:
        abilities = [*_in_attacks(attacks), *_in_lists(rows), *_in_prose(rows | prose)]
    else:
        abilities = list(_in_features(features))
    abilities = abilities[: 2 * _MOST_ABILITIES]
    for line in _traits(rows, abilities, halves=features is not None):
        if not found.add(line):
            found.warnings.append(f"{line.partition(':')[0]} could not be read, and is kept as text.")
    played = {fold(ability.name) for ability in abilities if _play(ability, attacks, found)}
    _add_spells(found, rows, features, caster_level)
    for ability in {fold(ability.name): ability for ability in abilities}.values():
        is_played = fold(ability.name) in played or any(
            found.has(power) and re.search(words, ability.name.lower())
            for power, words in _ACCOUNTS_FOR.items()
        )
        if is_played:
            found.played.append(ability.name)
        elif not ability.follows_hit and not ability.name.lower().startswith(("damage reduction", "dr ")):
            found.text_only.append(ability.name)
    effects = (clause for power in found.powers for clause in power.effect)
    if any(clause.does is Does.REGENERATES and not clause.of for clause in effects):
        found.warnings.append("Nothing is known to stop its regeneration. Add “except fire” or the like.")
    return found


def _in_lists(rows: dict[str, str]) -> Iterator[_Ability]:
    for label in _LISTS:
        text = rows.get(label, "")
        for item in list(_ITEM.finditer(outside_brackets(text)))[:_MOST_ABILITIES]:
            name, _, aside = text[item.start() : item.end()].partition("(")
            name, limit = re.subn(r" \d+/day ?$", "", name)[0], name
            if says_something(name) and trimmed(name).lower() != "none":
                yield _Ability(_titled(name), aside.lower().removesuffix(")"), limit=limit.lower())


def _in_prose(rows: dict[str, str]) -> Iterator[_Ability]:
    for label, text in rows.items():
        if name := labels.ability_name(label):
            text = text.lower()
            is_plain = "breath" in name.lower() or _IS_AN_ACTION.search(text) or "half" in text
            yield _Ability(_titled(name), text, may_be_used=bool(is_plain))


def _in_attacks(attacks: Iterable[PrintedAttack]) -> Iterator[_Ability]:
    for attack in dict.fromkeys(attacks):
        if "DC" in attack.note:
            yield _Ability(attack.name, attack.note.lower(), may_be_used=False, follows_hit=True)


def _in_features(features: list[Feature]) -> Iterator[_Ability]:
    shared_limit = ""
    for feature in features:
        text = feature.text.lower()
        # "Breath Weapons (Recharge 5-6)" limits the breaths that follow it.
        limit = feature.limit.lower() or (shared_limit if "Breath" in feature.name else "")
        if "one of the following" in text and "Breath" in feature.name:
            shared_limit = limit
        elif is_attack(feature):
            after_damage = re.split(r"damage[,.] (?!or \d|plus)", text, maxsplit=1)[-1]
            # A save that comes much later is about something else, such as what it has swallowed.
            if re.search(r"\bdc \d+ \w+ sav|throw: dc", after_damage[:_NEAR_THE_HIT]):
                yield _Ability(feature.name, after_damage, may_be_used=False, follows_hit=True)
        elif feature.name != feature.section and not is_multiattack(feature):
            yield _Ability(feature.name, text, limit, may_be_used=feature.section == ACTIONS)


def _titled(name: str) -> str:
    return trimmed(name).removeprefix("and ")[:MAX_NAME].capitalize()


def _traits(rows: dict[str, str], abilities: list[_Ability], *, halves: bool) -> Iterator[str]:
    own = {label: rows[label].lower() for label in _OWN_ROWS if label in rows}
    own |= {label: f"{label} {text}".lower() for label, text in rows.items() if label.title() in _NAMED_ROWS}
    texts = {ability.name.lower(): f"{ability.limit} {ability.text}" for ability in abilities}
    yield from read_healing(own, texts.get("regeneration", ""))
    yield from read_defences(own, halves=halves)
    sneak = _SNEAK.search("; ".join(own.values())) or _SNEAK_IN_PROSE.search(texts.get("sneak attack", ""))
    if sneak:
        yield f"Sneak attack: option, +{sneak[1]} damage"


def _play(ability: _Ability, attacks: Sequence[PrintedAttack], found: Abilities) -> bool:
    """Add the powers that an ability makes, and return whether there were any."""
    name = re.sub("[,:]", "", ability.name)[:MAX_POWER_NAME]
    if weapons := _delivered_by(ability, attacks):
        clauses = on_hit_clauses(ability.name, ability.text)
        if clauses is None:
            return False
        if ability.follows_hit and re.search(r"poison damage|poisoned|^poison\b", ability.text):
            name = "Poison"  # so that an immunity to poison stops it
        if len(weapons) > 1 and {attack.name for attack in attacks} == set(weapons):
            return found.add(f"{name}: on hit, {', '.join(clauses)}")
        added = []
        for weapon in weapons:
            free = f"{name} ({weapon.lower()})"[:MAX_POWER_NAME] if found.has(name) else name
            added.append(found.add(f"{free}: on hit with {weapon}, {', '.join(clauses)}"))
        return all(added)
    is_breath = re.search(r"\bbreath\b", name.lower()) is not None
    if not ability.may_be_used or (not is_breath and _SET_OFF.search(f"{ability.text} {name.lower()}")):
        return False
    clauses = used_clauses(ability.text, ability.limit, is_breath=is_breath)
    if clauses and is_breath and len(ability.text) < 200 and re.search(r" plus | or (?!half)", ability.text):
        clauses.append(note(ability.text))
    return clauses is not None and found.add(f"{name}: {', '.join(clauses)}")


def _delivered_by(ability: _Ability, attacks: Sequence[PrintedAttack]) -> list[str]:
    """Return the names of the attacks whose hits bring this ability."""
    if ability.follows_hit:
        return [ability.name]
    if not ability.text or "critical hit" in ability.text:
        return []
    word = re.compile(rf"\b{re.escape(ability.name.lower())}\b")
    names = [attack.name for attack in attacks if word.search(attack.note.lower()) and len(attack.note) < 80]
    # Pathfinder names them before the kind of affliction: "bite or sting-injury".
    if carriers := not names and re.search(r"([a-z, ]{1,60})- ?(?:injury|contact)", ability.text[:600]):
        names = [attack.name for attack in attacks if attack.name.lower().removesuffix("s") in carriers[1]]
    return list(dict.fromkeys(names))


def _add_spells(
    found: Abilities, rows: dict[str, str], features: list[Feature] | None, caster_level: int | None
) -> None:
    lists = [(label, rows[label]) for label in labels.SPELL_LISTS if label in rows]
    lists += [(feature.name, feature.text) for feature in features or () if "Spellcasting" in feature.name]
    for label, text in lists:
        spells = read_spells(
            text.lower(),
            fifth_edition=features is not None,
            level=None if label == "Spell-Like Abilities" else caster_level,
            shares_slots=label == "Spells Known",
        )
        for spell in spells:
            if not found.has(spell.line.partition(":")[0]) and found.add(spell.line):
                found.counters |= spell.slots
