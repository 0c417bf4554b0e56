"""Every case in data/rule-cases.json, against the real rules and parsers."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from bot.rules.blackjack import Save
from bot.rules.cards import from_codes
from bot.rules.characters import extra_points, random_score, total_cost
from bot.rules.checks import make_check
from bot.rules.d20_attacks import make_attack, suppress
from bot.rules.damage import DamageLine
from bot.rules.errors import Refusal
from bot.rules.forge import Stat, forge
from bot.rules.hands import best_hand
from bot.rules.initiative_hands import InitiativeHand, place_of
from bot.rules.parsing.card_names import read_card
from bot.rules.parsing.dc import read_dc
from bot.rules.parsing.weapon_lines import read_weapon_line
from tests.stacking import stacked

CASES = json.loads((Path(__file__).parent / "data" / "rule-cases.json").read_bytes())


def line_of(weapon):
    return DamageLine(**{key: value for key, value in weapon.items() if key != "reliability"})


def passed(deck, check):
    return {
        "drawn": len(deck.drawn),
        "natural": check.natural,
        "success": check.success,
        "malfunction": check.malfunction,
    }


def run_check(deck, modifier, dc, reliability):
    pile = stacked(deck)
    check = make_check(pile, modifier, dc, reliability)
    return passed(pile, check) | {"rank": check.rank, "over": check.over}


def run_attack(deck, modifier, ac, weapon, burst):
    pile = stacked(deck)
    attack = make_attack(pile, line_of(weapon), modifier, ac, burst=burst, reliability=weapon["reliability"])
    return passed(pile, attack.check) | {
        "rank": attack.check.rank,
        "over": attack.check.over,
        "bullets": attack.bullets,
        "damage": attack.total,
    }


def run_suppress(deck, modifier, dc, weapon, acs):
    pile = stacked(deck)
    result = suppress(pile, line_of(weapon), modifier, acs, dc=dc, reliability=weapon["reliability"])
    return passed(pile, result.check) | {
        "volley_rank": result.volley_hand and result.volley_hand.rank,
        "damage": [exposure.total for exposure in result.exposures],
    }


def run_blackjack(cards, bonus, dc):
    save = Save.of(from_codes(cards), bonus, dc)
    return {"score": save.score, "result": save.result, "success": save.success}


def run_initiative(combatants):
    places = {
        combatant["name"]: place_of(
            InitiativeHand.of(from_codes(combatant["cards"]), combatant["modifier"]),
            refocused=combatant["refocused"],
            joined=joined,
        )
        for joined, combatant in enumerate(combatants)
    }
    return sorted(places, key=places.get, reverse=True)


def run_random_stats(cards):
    dealt = from_codes(cards)
    return {"scores": [random_score(card) for card in dealt], "points": extra_points(dealt)}


def run_forge(slots):
    build = forge({Stat(stat): read_card(code) for stat, code in slots.items()})
    return {"basic": build.basic, "final": build.final, "keywords": len(build.keywords)}


RUNNERS = {
    "hand": lambda cards: {"rank": best_hand(from_codes(cards)).rank},
    "check": run_check,
    "attack": run_attack,
    "suppress": run_suppress,
    "blackjack": run_blackjack,
    "initiative": run_initiative,
    "random_stats": run_random_stats,
    "card_stats": lambda scores: {"cost": total_cost(scores)},
    "forge": run_forge,
    "typed_card": lambda text: read_card(text).code,
    "typed_dc": lambda text: read_dc(text),
    "typed_weapon": lambda text: asdict(read_weapon_line(text).damage),
}


@pytest.mark.parametrize("case", CASES, ids=[f"{index}-{case['kind']}" for index, case in enumerate(CASES)])
def test_rule_case(case):
    run = RUNNERS[case["kind"]]
    inputs = {key: value for key, value in case.items() if key not in ("kind", "expect")}
    if case["expect"] is None:
        with pytest.raises(Refusal):
            run(**inputs)
    else:
        assert run(**inputs) == case["expect"]
