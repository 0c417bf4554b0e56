"""Fights set up by hand, in which the order is the order given."""

from dataclasses import replace

from bot.rules.cards import from_codes
from bot.rules.characters import Sheet
from bot.rules.conditions import Condition
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.turn_order import current
from bot.rules.fights.turns import pass_turn
from bot.rules.initiative_hands import InitiativeHand
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.rules.weapons import BUILT_IN

ARMS = {weapon.name: weapon for weapon in BUILT_IN}
LOW, HIGH = (InitiativeHand.of(from_codes(codes), 0) for codes in ("2H 4C 6D 8S 9C", "9H 9C 9D 9S 2C"))


def npc(id_, sheet=None, **fields):
    return Combatant(
        id=id_, name=f"N {id_}", slot=fields.pop("slot", id_), sheet=sheet or Sheet(hp=10), hand=LOW, **fields
    )


def pc(id_, sheet=None, **fields):
    return npc(id_, sheet, user_id=id_, **fields)


def begun(*combatants):
    fight = Fight("F", list(combatants), next_id=len(combatants) + 1, round=1, dealt_round=1)
    pass_turn(fight)
    return fight


def give(one, name, rounds=None):
    condition = Condition(name, rounds, effect=BUILT_IN_CONDITIONS.get(name, Condition(name)).effect)
    one.sheet = replace(one.sheet, conditions=(*one.sheet.conditions, condition))
    return one


def has(one):
    return {condition.name: condition.rounds for condition in one.sheet.conditions}


def up(fight):
    return current(fight).members[0].id


def turns(fight, count, *args):
    return [pass_turn(fight, *args).up[0].id for _ in range(count)]
