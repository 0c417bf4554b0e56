import re

import discord
import pytest

from tests.game import refusal, text_of, title_of

PAIR = "9H 9C 2D 4D KS"


async def turns(game, count):
    names = []
    for _ in range(count):
        await game.tap(game.gm, game.controls, "Next")
        names.append(game.up)
    return names


async def test_starting_opens_a_thread_and_seats_a_gm(game):
    started = await game.start_fight()
    assert f"<#{game.here.id}>" in text_of(started) and "GM is now this table's GM" in text_of(started)
    assert game.here.name == "High Noon" and game.tracker.pinned
    assert game.labels(game.tracker) == ["Join", "Deal", "GM view"]
    assert "already a fight" in refusal(await game.run(game.gm, "initiative start"))
    assert "No one is in the fight" in refusal(await game.run(game.gm, "initiative deal"))


async def test_each_thread_has_its_own_fight_and_all_use_one_deck(fight):
    first = fight.here
    fight.here = fight.thread()
    await fight.run(fight.gm, "initiative start")
    await fight.run(fight.cat, "initiative join", bonus=2)
    assert "28 cards left" in text_of(await fight.run(fight.gm, "initiative deal"))
    assert fight.up == "Cat"
    fight.here = first
    assert fight.up == "Ada"


async def test_gm_seats(game):
    role = game.guild.create_role("Marshals")
    marshal = game.guild.add_member(game.env.create_user("Marshal"), roles=[role])
    admin_role = game.guild.create_role("Admins", permissions=discord.Permissions(manage_channels=True))
    admin = game.guild.add_member(game.env.create_user("Admin"), roles=[admin_role])
    assert (await game.run(game.ann, "deck shuffle")).response.embeds
    seated = await game.run(game.gm, "table gm")
    assert "GM is now the GM" in text_of(seated) and not seated.response.ephemeral
    assert "is now" not in text_of(await game.run(game.ann, "table gm"))
    assert "Only a GM" in refusal(await game.run(game.ann, "table gm", add=game.ann))
    await game.run(game.gm, "table gm", add=role)
    assert (await game.run(marshal, "deck shuffle")).response.embeds
    await game.run(admin, "table gm", add=game.ann, remove=game.gm)
    assert refusal(await game.run(game.gm, "deck shuffle")) and refusal(await game.run(admin, "deck shuffle"))
    assert (await game.run(game.ann, "deck shuffle")).response.embeds


async def test_what_is_the_gms_alone(fight):
    before = fight.dump()
    for command, options in [
        *((name, {}) for name in ("deck shuffle", "undo", "ask", "npc list", "table export", "table delete")),
        *((f"initiative {name}", {}) for name in ("start", "deal", "next", "refocus", "back", "end")),
        ("initiative add", {"name": "Wolf"}),
        ("initiative remove", {"who": "Ada"}),
        ("initiative show", {"full": True}),
        ("npc save", {"name": "Wolf"}),
        ("table settings", {"preset": "tuned"}),
        ("hp", {"who": "Bandit 1", "damage": 3}),
        ("condition", {"who": "Ada", "name": "prone"}),
        ("attack", {"as_": "Bandit 1", "target": "Ada"}),
    ]:
        assert "GM" in refusal(await fight.run(fight.ben, command, **options)), command
    assert "Ada's turn" in refusal(await fight.tap(fight.ben, fight.controls, "Attack with", "Bandit 1"))
    assert refusal(await fight.tap(fight.ben, fight.tracker, "GM view"))
    assert fight.dump() == before


async def test_a_turn_message_pings_one_player_and_names_the_next(fight):
    assert fight.labels(fight.controls) == ["Attack with Revolver…", "More…", "Attack again", "Next"]
    assert fight.choices(fight.controls, "Attack with") == ["Bandit 1", "Bandit 2", "Bo"]
    earlier = fight.controls
    result = await fight.run(fight.ann, "initiative next")
    assert text_of(result) == f"<@{fight.ben.id}>, your turn.\nRound 1\nBo is up\n20/20 HP\nNext: Bandit 1"
    assert not fight.stored(earlier).components


async def test_players_never_see_an_npcs_hit_points(fight):
    await fight.stack(PAIR)
    assert "Bandit 1 is now hurt" in text_of(
        await fight.tap(fight.ann, fight.controls, "Attack with", "Bandit 1")
    )
    await fight.run(fight.gm, "hp", who="Bandit 2", set=31)
    await fight.run(fight.ann, "history show")
    offered = await fight.ann.autocomplete(fight.here, "attack", "target", "")
    seen = re.sub(r"shuffle \w+|\d+ cards", "", fight.seen_by(fight.ann) + str(offered))
    assert not re.search(r"\b(37|32|31)\b", seen)
    assert "Bandit 1 · 32/37 HP, AC 10" in text_of(await fight.tap(fight.gm, fight.tracker, "GM view"))


async def test_typed_attacks_hurt_combatants_too(fight):
    assert await fight.suggest(fight.ann, "suppress", "targets", "Bandit 1, ban") == ["Bandit 1, Bandit 2"]
    await fight.stack(f"{PAIR} 8H 8C 3D 5D QS 7H 7C 3S 5S QC 6H 6C 2S 4S JC")
    attack = await fight.run(fight.ann, "attack", target="bandit 1")
    assert "Next" in fight.labels(attack)
    blast = await fight.run(fight.ben, "blast", weapon="Dynamite", targets="bandits")
    assert not blast.response.components
    await fight.run(fight.ben, "suppress", targets="all NPCs, Ada")
    await fight.run(fight.ben, "weapon forge", attacks="AS", name="Dart")
    fight.rng.dice += [6, 1, 6]
    await fight.run(fight.ben, "weapon shoot", weapon="Dart", targets="Bandit 2")
    view = text_of(await fight.run(fight.gm, "initiative show", full=True))
    assert "Bandit 1 · 18/37" in view and "Bandit 2 · 21/37" in view and "Ada · 15/20" in view
    assert "No one in this fight" in refusal(await fight.run(fight.ann, "attack", target="Bandit 7"))
    assert "Did you mean “Bandit" in refusal(await fight.run(fight.ann, "attack", target="Bandid"))
    assert "not in this fight" in refusal(await fight.run(fight.cat, "attack", target="Ada", weapon="Knife"))


async def test_a_card_built_weapon_fires_from_the_menu(fight):
    await fight.run(fight.ann, "weapon forge", attacks="AD", name="Bomb")
    await fight.run(fight.ann, "weapon equip", weapon="Bomb")
    fight.rng.dice += [6, 1, 1, 6]
    assert (
        title_of(await fight.tap(fight.ann, fight.controls, "radius", "Bandit 1", "Bandit 2"))
        == "1 hit for 2 damage"
    )


async def test_a_player_with_no_character_arms_from_the_menu_and_can_bring_one_later(game):
    await game.start_fight()
    await game.tap(game.ann, game.tracker, "Join")
    assert "already" in refusal(await game.tap(game.ann, game.tracker, "Join"))
    await game.run(game.gm, "initiative add", name="Wolf", bonus=-40)
    await game.tap(game.gm, game.tracker, "Deal")
    assert "Attack with Fists…" in game.labels(game.controls)
    await game.tap(game.ann, game.controls, "More…", "Another weapon")
    await game.tap(game.ann, game.controls, "Switch weapon", "Shotgun")
    assert "Attack with Shotgun…" in game.labels(game.controls)
    await game.character(game.ann, "Ada", hp=25)
    await game.tap(game.ann, game.tracker, "Join")
    assert game.up == "Ada" and "25/25 HP" in text_of(game.tracker)


async def test_a_latecomer_moves_no_one_and_acts_when_their_place_comes(fight):
    await turns(fight, 1)
    await fight.stack("5S 5H 5D 5C 2S  KS KH 2D 4C 7S")
    assert "with four of a kind" in text_of(await fight.tap(fight.cat, fight.tracker, "Join"))
    await fight.tap(fight.dan, fight.tracker, "Join")
    assert fight.up == "Bo"
    assert await turns(fight, 5) == ["Dan", "Bandit 1", "Bandit 2", "Cat", "Ada"]


@pytest.mark.parametrize("kill", [False, True])
@pytest.mark.parametrize(
    ("up", "victim", "then"),
    [
        (1, "Ada", ["Bo", "Bandit 1", "Bandit 2", "Bo"]),
        (1, "Bo", ["Bandit 1", "Bandit 2", "Ada", "Bandit 1"]),
        (2, "Bandit 2", ["Bandit 1", "Ada", "Bo", "Bandit 1"]),
        (3, "Bandit 2", ["Ada", "Bo", "Bandit 1", "Ada"]),
    ],
)
async def test_losing_a_combatant_skips_no_one_else(fight, up, victim, then, kill):
    await turns(fight, up)
    await fight.run(
        fight.gm, *(["hp"] if kill else ["initiative remove"]), who=victim, **({"damage": 99} if kill else {})
    )
    assert [fight.up, *await turns(fight, 3)] == then


async def test_hit_point_states(fight):
    assert "0/20 HP, disabled" in text_of(await fight.run(fight.ben, "hp", damage=20))
    assert await turns(fight, 1) == ["Bo"]
    assert "−1/20 HP, dying" in text_of(await fight.run(fight.ben, "hp", damage=1))
    assert fight.up == "Bandit 1"
    assert "dead" in text_of(await fight.run(fight.gm, "hp", who="Bo", set=-10))
    assert "20/20" in text_of(await fight.run(fight.gm, "hp", who="Bo", heal=999, at=fight.channel))
    assert "Bo · 20/20 HP" in text_of(fight.tracker)
    assert "exactly one" in refusal(await fight.run(fight.gm, "hp", who="Bo", heal=1, damage=1))


async def test_a_fight_with_no_one_standing_goes_on_when_someone_is_healed(fight):
    await fight.run(fight.gm, "hp", who="everyone", damage=99)
    assert "No one is left" in refusal(await fight.run(fight.gm, "initiative next"))
    await fight.run(fight.gm, "hp", who="Bandit 2", set=5)
    assert fight.up == "Bandit 2" and "Bandit 2 is up" in text_of(fight.controls)


async def test_conditions_count_their_bearers_turns(fight):
    await fight.run(fight.gm, "condition", who="Ada, Bo", name="shaken", rounds=2)
    await fight.run(fight.ann, "condition", name="prone")
    assert await fight.suggest(fight.ann, "condition", "name", "PRO") == ["prone"]
    await turns(fight, 1)
    assert "20/20 HP, shaken (2)" in text_of(fight.controls)
    await turns(fight, 3)
    assert "shaken (1), prone" in text_of(fight.controls)
    await turns(fight, 2)
    assert "Bo is no longer shaken" in text_of(fight.controls)
    await fight.run(fight.ann, "condition", name="Prone", remove=True)
    assert "shaken" not in text_of(fight.tracker) and "prone" not in text_of(fight.tracker)


async def test_refocusing_spends_the_turn_and_lasts_one_round(fight):
    await fight.tap(fight.ann, fight.controls, "Attack with", "Bandit 1")
    assert "already attacked" in refusal(await fight.run(fight.ann, "initiative refocus"))
    await turns(fight, 2)
    await fight.run(fight.gm, "initiative refocus")
    await fight.tap(fight.gm, fight.controls, "More…", "Refocus")
    assert [fight.up, *await turns(fight, 4)] == ["Bandit 1", "Bandit 2", "Ada", "Bo", "Ada"]


async def test_going_back(fight):
    assert "no earlier turn" in refusal(await fight.run(fight.gm, "initiative back"))
    await turns(fight, 4)
    await fight.run(fight.gm, "initiative back")
    assert "Round 1: Bandit 2 is up" in text_of(fight.tracker)


async def test_undo_goes_several_steps_deep_and_leaves_cards_spent(fight):
    await fight.run(fight.ann, "weapon equip", weapon="Gatling gun")
    before = text_of(fight.tracker)
    await fight.stack(f"{PAIR} 2S KD")
    await fight.tap(fight.ann, fight.controls, "Attack with", "Bo")
    await fight.tap(fight.ann, fight.controls, "Attack again")
    await fight.run(fight.gm, "condition", who="Bo", name="prone")
    await fight.tap(fight.ann, fight.controls, "Next")
    await fight.restart()
    for _ in range(4):
        undone = await fight.run(fight.gm, "undo")
    assert "6 damage to Bo" in text_of(undone) and not undone.response.ephemeral
    assert text_of(fight.tracker) == before
    assert "broken" not in text_of(await fight.run(fight.ann, "weapon list"))
    assert title_of(await fight.run(fight.ann, "deck show")) == "47 cards left"
    assert text_of(await fight.run(fight.ann, "history show")).count("undone") == 3
    assert (await fight.tap(fight.ann, fight.controls, "More…", "Refocus")).response.embeds


async def test_undo_stops_at_its_depth(game):
    await game.character(game.ann, "Ada", hp=50)
    for _ in range(21):
        await game.run(game.ann, "hp", damage=1)
    for _ in range(20):
        await game.run(game.ann, "undo")
    assert "nothing to undo" in refusal(await game.run(game.ann, "undo"))
    assert "49/50" in text_of(await game.run(game.ann, "character show"))


async def test_a_saved_npc_comes_back_by_name(game):
    await game.start_fight()
    await game.run(game.gm, "initiative add", name="Señor Lobo", hp=21, attack=4, weapon="Sabre", keep=True)
    await game.run(game.gm, "npc save", name="senor lobo", ac="14")
    await game.run(game.gm, "initiative end")
    await game.restart()
    await game.start_fight("Next week")
    assert (await game.suggest(game.gm, "initiative add", "name"))[0] == "Señor Lobo"
    assert await game.suggest(game.ann, "initiative add", "name") == []
    added = await game.run(game.gm, "initiative add", name="SENOR LOBO")
    assert added.response.ephemeral and "21 HP, AC 14, initiative +0, attack +4 with Sabre" in text_of(added)
    for number in range(12):
        await game.run(game.gm, "npc save", name=f"Extra {number}")
    listing = await game.run(game.gm, "npc list")
    await game.tap(game.gm, listing, "Next page")
    assert "Señor Lobo" in text_of(listing)
    await game.tap(game.gm, await game.run(game.gm, "npc delete", name="senor lobo"), "Delete")
    assert await game.suggest(game.gm, "initiative add", "name", "lobo") == []


@pytest.mark.parametrize("group", [False, True])
async def test_fifty_combatants_with_long_names_fit(game, group):
    await game.character(game.ann, "🤠" * 50, "Gatling gun", hp=9999, initiative=40)
    await game.start_fight("_" * 50)
    await game.tap(game.ann, game.tracker, "Join")
    npc = {"name": "*" * 50, "hp": 9999, "attack": 40, "bonus": 40, "weapon": "Gatling gun", "group": group}
    await game.run(game.gm, "initiative add", count=49, **npc)
    assert "at most 50" in refusal(await game.tap(game.ben, game.tracker, "Join"))
    await game.tap(game.gm, game.tracker, "Deal")
    for number in range(10):
        await game.run(game.gm, "condition", who="everyone", name=f"{'~' * 29}{number}", rounds=100)
    assert len(text_of(game.tracker).split("\n")) == 2 + 50
    assert text_of(await game.tap(game.gm, game.tracker, "GM view")).count("9999/9999") == 50
    asked = await game.run(game.gm, "ask", dc="20", bonus=40, damage=1)
    assert len(re.findall("passes|fails", text_of(asked))) == 49

    while group and "🤠" in game.up:
        await game.tap(game.gm, game.controls, "Next")
    if group:
        assert (
            len(re.findall(r"\d: ", text_of(await game.tap(game.gm, game.controls, "All attack", "🤠"))))
            >= 49
        )
    else:
        first_page = game.choices(game.controls, "Attack with")
        await game.tap(game.gm, game.controls, "More targets")
        assert len({*first_page, *game.choices(game.controls, "Attack with")}) == 49
    await game.run(game.gm, "history show")
    assert text_of(await game.run(game.gm, "initiative end")).count("dealt") == 50
