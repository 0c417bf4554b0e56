"""Effects and harm through /condition, /hp, /ask and attacks, and what players may not see of an NPC."""

import re

import pytest

from tests.commands.looking import PAIR, npcs_in_fight, refused, sheet, undo
from tests.game import refusal, text_of, title_of

HIGH_CARD = "JS 6H 3D 4H 10C"


async def give(game, who, effect, name="warded"):
    return await game.run(game.gm, "condition", name=name, who=who, effect=effect)


async def history(game):
    return text_of(await game.run(game.dan, "history show"))


async def everything_public(game):
    """Return the words of every message that a player can see, and of the history."""
    await game.run(game.dan, "history show")
    return "\n".join(map(text_of, game.here.history(viewer=game.dan)))


async def test_a_bonus_to_damage_goes_on_hits_and_never_harms_its_bearer(fight):
    game = fight
    given = await game.run(game.ann, "condition", name="power attack", attacks=-3, effect="+6 damage")
    assert "Ada has power attack: −3 on attacks; +6 damage on each hit." in text_of(given)
    await game.stack(PAIR)
    assert title_of(await game.run(game.ann, "attack", target="Bandit 1")) == "Hit for 11 damage"
    for _ in range(4):
        await game.run(game.gm, "initiative next")
    assert game.up == "Ada" and sheet(game, "Ada")["wounds"] == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"effect": "6 damage"}, "can be read two ways"),
        ({"effect": "-2 attacks, +1 lcuk"}, "“+1 lcuk”"),
        ({"effect": "-2 attacks", "attacks": -1}, "about the same thing"),
        ({"effect": "@everyone **x**"}, "I can't read"),
    ],
)
async def test_an_effect_that_cannot_be_read_changes_nothing(table, options, words):
    assert words in await refused(table, table.ann, "condition", name="hexed", **options)


async def test_a_condition_given_again_keeps_the_longer_time_and_its_other_figures(fight):
    game = fight
    await game.run(game.gm, "condition", name="shaken", who="Bo", rounds=5)
    again = text_of(await game.run(game.gm, "condition", name="Shaken", who="Bo", rounds=1))
    assert "for 5 rounds" in again and "the longer time holds" in again
    assert "shaken (5)" in text_of(game.tracker)
    await game.run(game.gm, "condition", name="hexed", who="Bo", attacks=-2)
    again = text_of(await game.run(game.gm, "condition", name="hexed", who="Bo", ac=-1))
    assert "−2 on attacks; −1 AC" in again and "not given again stay" in again


async def test_other_names_for_built_in_conditions_and_immunity_to_one(fight):
    game = fight
    await give(game, "Bandit 1", "immune paralysis")
    given = text_of(await game.run(game.gm, "condition", name="Paralyzed", who="Bo, Bandit 1"))
    assert "Bo is paralysed" in given and "Immune, so not changed: Bandit 1." in given
    removed = await game.run(game.gm, "condition", name="paralyzed", who="Bo", remove=True)
    assert text_of(removed) == "Bo is no longer paralysed."


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("resist fire 5", "took 3 fire damage (resistance stopped 5): 17/20 HP"),
        ("immune fire", "took 0 fire damage (immunity stopped 8): 20/20 HP"),
        ("vulnerable fire", "took 12 fire damage (half as much again for being vulnerable): 8/20 HP"),
        ("DR 5, resist cold 5", "took 8 fire damage: 12/20 HP"),
    ],
)
async def test_typed_damage_by_hand(table, effect, words):
    await give(table, "Ada", effect)
    assert words in text_of(await table.run(table.ann, "hp", damage=8, type=" Fire"))


async def test_a_type_needs_damage_and_must_be_no_slip(table):
    game = table
    assert "goes with damage" in await refused(game, game.ann, "hp", heal=2, type="fire")
    assert "goes with damage" in await refused(game, game.gm, "ask", dc="10", type="fire")
    assert "Did you mean fire?" in await refused(game, game.ann, "hp", damage=2, type="fier")


async def test_temporary_hit_points(table):
    game = table
    given = await game.run(game.ben, "hp", who="Ada", temporary=9)
    assert "Ada gained 9 temporary hit points: 20/20 HP, 9 temporary (by Ben)" in text_of(given)
    assert "do not add up: 20/20 HP, 9 temporary" in text_of(await game.run(game.ann, "hp", temporary=4))
    hurt = await game.run(game.ann, "hp", damage=11)
    assert "took 11 damage (temporary hit points took 9): 18/20 HP." in text_of(hurt)
    await undo(game)
    assert sheet(game, "Ada")["temporary"] == 9
    await game.run(game.gm, "rest")
    assert sheet(game, "Ada")["temporary"] == 0


async def test_an_ask_meets_evasion_and_resistance_and_says_so(fight):
    game = fight
    await give(game, "Ada", "evasion")
    await give(game, "Bo, Bandit 1", "resist fire 4", name="fireproof")
    await game.stack("9H 9C 2D 4D KS  JS 6H 3D 4H 10C  8H 8C 2C 5D QS  7H 7C 3C 5S QD")
    ask = await game.run(game.gm, "ask", dc="10", using="Reflex", damage=15, type="fire")
    await game.tap(game.gm, ask, "GM: draw for the rest")
    text = text_of(ask)
    assert "15 fire damage to those who fail" in text
    assert "passes, takes 0 (evasion) · 20/20 HP" in text
    assert "passes, takes 3 (resistance stopped 4) · 17/20 HP" in text
    assert "passes, is hit for 7 (resistance stopped some) · hurt" in text
    assert [npc["hp"] for npc in npcs_in_fight(game).values()] == [34, 22]
    assert "7 damage (resistance stopped some)" in await history(game)


@pytest.mark.parametrize(("using", "cards", "wounds"), [("Will", PAIR, 7), ("Reflex", HIGH_CARD, 15)])
async def test_evasion_is_only_for_a_passed_reflex_save(table, using, cards, wounds):
    game = table
    await give(game, "Ada", "evasion")
    await game.stack(cards)
    await game.tap(
        game.ann, await game.run(game.gm, "ask", who="Ada", dc="10", using=using, damage=15), "Ada"
    )
    assert sheet(game, "Ada")["wounds"] == wounds


async def test_players_see_no_figure_of_an_npcs_defences_or_healing(fight):
    game, bandit = fight, {"who": "Bandit 1"}
    await game.run(game.gm, "npc edit", name="Bandit 1", will=29)
    given = await give(game, "Bandit 1", "DR 31, resist fire 32, heals 33 a turn, regenerates 34", "troll")
    assert given.response.ephemeral and "damage reduction 31" in text_of(given)
    await game.run(game.gm, "hp", damage=36, **bandit)
    for options in ({"heal": 23}, {"temporary": 27}):
        # The command's own reply is private, since anyone can open a public one and read what was typed.
        assert (await game.run(game.gm, "hp", **options, **bandit)).response.ephemeral
    assert "resistance stopped some" in text_of(
        await game.run(game.gm, "hp", damage=45, type="fire", **bandit)
    )
    await game.run(game.gm, "ask", kind="blackjack", using="Will", dc="10", **bandit)
    await game.stack(PAIR)
    await game.run(game.ann, "attack", target="Bandit 1")
    assert "changes no figure" in text_of(await game.run(game.ben, "condition", name="troll"))
    for _ in range(3):
        await game.run(game.gm, "initiative next")
    seen = re.sub(r"\d+ cards left.*|<t:.*?>|https?:\S+|\d\d:\d\d", "", await everything_public(game))
    assert "Bandit 1 gained temporary hit points" in seen and "damage reduction stopped all of it" in seen
    assert not re.findall(r"\b(?:23|27|29|3[1-4])\b", seen)


async def test_a_typed_ac_that_replaces_a_hidden_one_is_shown(fight):
    game = fight
    await game.run(game.gm, "table settings", enemy_ac="hidden")
    await game.run(game.gm, "npc edit", name="Bandit 1", ac="17")
    await game.stack(HIGH_CARD)
    hit = text_of(await game.run(game.ann, "attack", target="Bandit 1", ac="5"))
    for text in (hit, await history(game)):
        assert "AC 5" in text and "typed" in text and "AC 17" not in text


async def test_two_secret_attacks_cannot_share_one_shot(fight):
    game = fight
    await game.run(game.gm, "table settings", ammunition="counted")
    await game.run(game.ann, "weapon edit", shots_left=1)
    attacks = []
    for _ in range(2):
        game.rng.tops.append(PAIR)
        attacks.append(await game.run(game.ann, "attack", target="Bandit 1", secret=True))
    await game.tap(game.ann, attacks[0], "Reveal")
    assert "no longer has the shots" in refusal(await game.tap(game.ann, attacks[1], "Reveal"))
    assert npcs_in_fight(game)["Bandit 1"]["hp"] == 32


async def test_damage_to_someone_who_is_out_earns_no_credit(fight):
    game = fight
    await game.run(game.gm, "hp", who="Bandit 1", damage=37)
    for who, target in ((game.ann, "Bandit 1"), (game.ann, "Bandit 1"), (game.ben, "Bandit 2")):
        await game.stack(PAIR)
        await game.run(who, "attack", target=target)
    recap = text_of(await game.run(game.gm, "initiative end"))
    assert "Bo · 20/20 HP · dealt 5" in recap and "Ada · 20/20 HP · dealt 0" in recap
