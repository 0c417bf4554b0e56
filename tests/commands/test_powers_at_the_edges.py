"""Powers where they meet hiding, secrets, groups, crowds, rests, exports and forget-me."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from bot.ui.text import safe
from tests.commands.test_powers import FIREBALL, add
from tests.commands.test_secrets import public_state
from tests.commands.test_turn_controls import MISS, PAIR, PAIR_2, history, hp_of, more, up_next
from tests.commands.test_users_text import NAMES
from tests.game import refusal, text_of
from tests.properties.replies import confirm

TRAP = "Trap: 4d6 fire, Reflex 17 half"


async def use(game, who, name, targets=None, **options):
    if targets:
        options["targets"] = targets
    return await game.run(who, "power use", name=name, **options)


async def test_a_hidden_npc_stays_hidden_while_it_keeps_to_itself(ambush):
    before = await public_state(ambush)
    await add(ambush, "Ward: self, +4 AC, 1/day", "Aim: option, +2 attacks", who=ambush.gm, as_="Sniper")
    for name in ("Ward", "Aim", 'Omen: "an owl calls"'):
        assert (await use(ambush, ambush.gm, name, as_="Sniper")).response.ephemeral
    assert "Sniper is hidden" in refusal(await use(ambush, ambush.gm, TRAP, "Sniper, Bo"))
    assert await public_state(ambush) == before
    assert "Sniper" not in ambush.seen_by(ambush.ann)


async def test_a_player_is_refused_alike_for_a_hidden_npc_and_for_no_one(ambush):
    await add(ambush, FIREBALL)
    for command, options, key in [
        ("power use", {"name": "Fireball"}, "targets"),
        ("power use", {"name": "Fireball", "targets": "Bo"}, "as"),
        ("power add", {"line": FIREBALL}, "as"),
        ("power remove", {"name": "Fireball"}, "as"),
    ]:
        hidden = refusal(await ambush.run(ambush.ann, command, **options, **{key: "Sniper"}))
        absent = refusal(await ambush.run(ambush.ann, command, **options, **{key: "Zzzzzz"}))
        assert hidden == absent.replace("Zzzzzz", "Sniper")
    await more(ambush, "Fireball")
    assert "Sniper" not in ambush.choices(ambush.controls, "on whom?")
    await use(ambush, ambush.ann, "Fireball", "all NPCs")
    assert "Sniper" not in await history(ambush)


async def test_a_power_from_hiding_shows_its_user_and_what_its_conditions_did(ambush):
    await ambush.run(ambush.gm, "condition", who="Sniper", name="Aflame", effect="3 fire damage a turn")
    used = await use(ambush, ambush.gm, "Hex: shaken", "Bo", as_="Sniper")
    assert not used.response.ephemeral and "Sniper took 3 from conditions" in text_of(used)
    assert "Sniper" in text_of(ambush.tracker) and "Sniper took 3" in await history(ambush)


@pytest.mark.parametrize("options", [{}, {"with_": "Smite"}], ids=["switched on", "for one attack"])
async def test_a_secret_attack_pays_and_poisons_once_when_it_is_revealed(fight, options):
    await fight.run(fight.gm, "table settings", saves="blackjack")
    await add(fight, "Smite: option, +5 damage, 2/day", "Venom: on hit, 30 acid, sickened, 2/day")
    if not options:
        await use(fight, fight.ann, "Smite")
    before = await public_state(fight)
    fight.rng.tops.append(PAIR)
    secret = await fight.run(fight.ann, "attack", target="Bandit 1", secret=True, **options)
    assert await public_state(fight) == before
    assert "went down" not in text_of(await fight.run(fight.ann, "history show"))

    await fight.tap(fight.ann, secret, "Reveal")
    assert await hp_of(fight, "Bandit 1") == 0  # 5, 5 and 30
    ((sheet,),) = fight.sql("SELECT sheet FROM characters WHERE name = 'Ada'")
    assert json.loads(sheet)["uses"] == {"Smite": 1, "Venom": 1} and not json.loads(sheet).get("options_on")


async def test_a_secret_attack_outside_a_fight_heals_its_maker_when_it_is_revealed(table):
    await add(table, "Leech: on hit, self, heals 3")
    await table.run(table.ann, "hp", who="Ada", damage=10)
    table.rng.tops.append(PAIR)
    secret = await table.run(table.ann, "attack", ac="10", weapon="1d6", secret=True)
    assert "10/20" in text_of(await table.run(table.ann, "character show"))
    await table.tap(table.ann, secret, "Reveal")
    assert "13/20" in text_of(await table.run(table.ann, "character show"))


async def test_an_option_with_a_cost_counts_for_one_attack_of_several(fight):
    await add(fight, "Smite: option, +5 damage, 2/day", "Flurry: always, extra attack")
    await fight.stack(f"{PAIR} {PAIR_2}")
    struck = await fight.run(fight.ann, "attack", target="Bandit 1", full=True, with_="Smite")
    assert await hp_of(fight, "Bandit 1") == 37 - 10 - 5 and "1 of 2 left today" in text_of(struck)


async def test_a_hit_can_ask_its_own_maker_for_a_save(fight):
    await fight.run(fight.gm, "table settings", saves="blackjack")
    await add(fight, "Bloodlust: on hit, self, Will 15 negates, -2 AC")
    await fight.stack(PAIR)
    await fight.tap(fight.ann, fight.controls, "Attack with", "Bandit 1")
    assert fight.labels(fight._with("answer")[-1])[0] == "Ada"


async def test_a_save_that_is_open_when_the_fight_ends_never_lands(fight):
    await fight.run(fight.gm, "table settings", saves="blackjack")
    await use(fight, fight.gm, TRAP, "Bo")
    ask = fight.snapshot(fight._with("answer")[-1])
    assert "On a failure: 12 fire damage. On a pass: half the damage" in ask.embeds[0]["description"]
    await fight.run(fight.gm, "initiative end")
    assert "closed" in refusal(await fight.tap(fight.ben, ask, "Bo"))
    assert "20/20" in text_of(await fight.run(fight.ben, "character show", at=fight.channel))


async def test_forgetting_a_caster_takes_their_powers_words_out_of_what_others_did(fight):
    await fight.run(fight.gm, "table settings", saves="blackjack")
    await add(fight, 'Quibble: 1d4 sonic, Will 30 negates, "a limerick"', "Zither: on hit, 1 acid")
    await use(fight, fight.ann, "Quibble", "Bo")
    await fight.tap(fight.gm, fight._with("answer")[-1], "GM: draw for the rest")
    await use(fight, fight.gm, "Quibble", "Bandit 1", as_="Ada")
    await fight.stack(PAIR)
    await fight.run(fight.gm, "attack", as_="Ada", target="Bandit 1")
    await use(fight, fight.gm, "Quibble", "Bo", as_="Ada")
    await fight.run(fight.gm, "undo")
    await use(fight, fight.gm, "Quibble", "Bo", as_="Ada")
    await confirm(fight, fight.ann, await fight.run(fight.ann, "privacy forget-me"))
    assert not [
        line for line in fight.dump() if any(word in line for word in ("Quibble", "limerick", "Zither"))
    ]


async def test_an_export_carries_powers_uses_and_options(table):
    await add(table, "Cure: heals 5, 2/day", "Power attack")
    await use(table, table.ann, "Cure")
    await use(table, table.ann, "Power attack")
    await table.run(table.gm, "table settings", saves="blackjack")
    await use(table, table.gm, TRAP, "Bo")
    export = await table.run(table.gm, "table export")
    file = (export.response.attachments[0].filename, table.file_of(export))

    table.here = table.guild.create_text_channel("elsewhere")
    await table.env.settle()
    await table.run(table.gm, "table gm")
    await confirm(table, table.gm, await table.run(table.gm, "table import", file=file))
    sheet = await table.run(table.ann, "character show")
    assert table.choices(sheet, "Use a power") == ["Cure · 1 of 2 left", "Power attack · on"]


async def test_a_rest_brings_uses_back(table):
    await add(table, "Cure: heals 5, 1/day")
    await use(table, table.ann, "Cure")
    assert "no uses" in refusal(await use(table, table.ann, "Cure"))
    assert "refilled Cure" in text_of(await table.run(table.gm, "rest"))
    assert "0 of 1 left today" in text_of(await use(table, table.ann, "Cure"))


async def test_a_group_gains_a_power_together_and_spends_it_one_by_one(fight):
    await up_next(fight, "Imp", count=3, group=True)
    added = await add(fight, "Spark: 2 fire, 1/day", who=fight.gm, as_="imp")
    assert added.response.ephemeral and "Imp ×3" in text_of(added)
    await add(fight, "Rally: self, +1 attacks", who=fight.gm, as_="Imp 3")
    for number in (1, 2, 3):
        await more(fight, "Spark", fight.gm)
        assert f"Imp {number}" in text_of(await fight.tap(fight.gm, fight.controls, "on whom?", "Bo"))
    assert "no uses" in refusal(await more(fight, "Spark", fight.gm))
    assert "Imp 3 (by GM) · Rally" in text_of(await more(fight, "Rally", fight.gm))
    assert "Imp" in refusal(await fight.run(fight.ann, "power add", line="Zap: 1 fire", as_="Imp"))
    await fight.run(fight.gm, "power remove", name="Spark", as_="Imp")
    assert not any("Spark" in choice for choice in fight.choices(fight.controls, "More…"))


async def test_a_gm_with_no_character_can_spring_a_trap_but_is_no_target(table):
    await table.stack(MISS)
    assert "12 damage · 8/20" in text_of(await use(table, table.gm, TRAP, "Bo"))
    for line in ("Spring: heals 5", "Ward: self, +1 AC"):
        assert "no character" in refusal(await use(table, table.gm, line))


async def test_an_npcs_figures_are_in_no_menu_and_no_result(fight):
    await up_next(fight, "Hag", hp=89, saves=37, dr=41)
    mend = "Mend: heals 43, 47 temporary hp, DR 53/silver, resist fire 59, heals 61 a turn, 3 rounds"
    await add(
        fight, mend, "Hide: option, DR 67/magic", "Scales: always, resist cold 7", who=fight.gm, as_="Hag"
    )
    await more(fight, "Hide", fight.gm)
    await more(fight, "Mend", fight.gm)
    results = [await fight.tap(fight.gm, fight.controls, "on whom?", "Hag")]
    results.append(await use(fight, fight.ann, "Frost: 20 cold, Reflex 17 half", "Hag"))
    menus = [item.get("options", []) for item in fight.components(fight.controls)[1]]
    offered = [option["label"] + option.get("description", "") for menu in menus for option in menu]
    seen = "\n".join([*map(text_of, results), await history(fight), *offered])
    seen = "\n".join(line for line in seen.splitlines() if "shuffle" not in line)
    seen = re.sub(r"<[^>]*>", "", seen)
    assert not set(re.findall(r"\d+", seen)) & {"89", "37", "41", "43", "47", "53", "59", "61", "67"}, seen


async def test_no_one_uses_a_power_while_down_or_held_but_they_can_be_helped(fight):
    await add(fight, "Cure: heals 9, ends held", who=fight.ben)
    await use(fight, fight.gm, "Hold: held", "Bo")
    assert "a condition ends: held" in refusal(await use(fight, fight.ben, "Cure"))
    await fight.run(fight.gm, "hp", who="Bo", set=-3)
    assert "is down" in refusal(await use(fight, fight.ben, "Cure"))
    cured = await use(fight, fight.ann, "Scroll: heals 9, ends held", "Bo")
    assert "heals 9, no longer held · 6/20 HP" in text_of(cured)


@pytest.mark.parametrize("saves", ["hand", "blackjack"])
async def test_25_targets_have_a_line_each_and_more_are_paged(fight, saves):
    await fight.run(fight.gm, "table settings", saves=saves)
    name = "Skeleton of the Old_Spanish*Mission Graveyard"
    await fight.run(fight.gm, "initiative add", name=name, count=23, hp=99)
    await add(fight, "Storm: 5d6 fire, 2d6 cold, Reflex 17 half, shaken, -2 AC, 3 rounds")
    await more(fight, "Storm")
    result = text_of(await fight.tap(fight.ann, fight.controls, "on whom?", "All the enemies"))
    assert len([line for line in result.splitlines() if "fails" in line or "saves" in line]) == 25
    assert result.count("shaken") == 1

    await fight.run(fight.gm, "initiative add", name="Rat", count=3)
    assert "at most 25 targets" in refusal(await use(fight, fight.ann, "Storm", "everyone"))
    await more(fight, "Storm")
    first = fight.choices(fight.controls, "on whom?")
    await more(fight, "More targets")
    assert "All the enemies" not in first
    assert {"Rat 3", "Bo", "Bandit 1"} <= {*first, *fight.choices(fight.controls, "on whom?")}


async def test_a_later_page_of_a_powers_targets_follows_the_fight(fight):
    await fight.run(fight.gm, "initiative add", name="Rat", count=26)
    await add(fight, "Zap: 1 fire")
    await more(fight, "Zap")
    await more(fight, "More targets")
    await fight.run(fight.gm, "initiative remove", who="Rat 26")
    assert "Rat 26" not in fight.choices(fight.controls, "on whom?")
    assert "Rat 25" in fight.choices(fight.controls, "on whom?")


async def test_a_bonus_joins_a_powers_attack_and_nothing_else(fight):
    await fight.stack(f"{PAIR} 7C")
    ray = text_of(await use(fight, fight.ann, "Ray: ranged touch, 4d6 fire", "Bandit 1", bonus=2))
    assert "6 cards" in ray and await hp_of(fight, "Bandit 1") == 25
    assert "makes none" in refusal(await use(fight, fight.ann, TRAP, "Bandit 1", bonus=2))


@pytest.mark.parametrize("name", [name for name in NAMES if not set(name) & set(":,")])
async def test_a_powers_name_and_note_show_as_typed(fight, name):
    await fight.run(fight.gm, "table settings", saves="blackjack")
    added = await add(fight, f'{name}: 2 targets, Will 30 negates, -1 AC, ends hexed, "@everyone **x**"')
    await more(fight, fight.choices(fight.controls, "More…")[0])
    used = await fight.tap(fight.ann, fight.controls, "on whom?", "Bandit 1", "Bo")
    ask = await fight.tap(fight.gm, fight._with("answer")[-1], "GM: draw for the rest")
    for result in (added, used, ask):
        markup = result.response.embeds[0].description
        assert safe("@everyone **x**") in markup and name in text_of(result)
        inline = MarkdownIt("gfm-like").parseInline(markup)[0].children
        assert {token.type for token in inline} <= {"text", "softbreak", "strong_open", "strong_close"}
    assert not any(message.mention_everyone for message in fight.here.history())


async def test_a_long_line_is_never_suggested_cut_short(table):
    line = f'Storm: 5d6 fire, "{"rain " * 25}", Reflex 17 half'
    assert set(await table.suggest(table.ann, "power add", "line", line)) <= {line}
