import pytest

from tests.game import refusal, text_of, title_of

PAIR, TWO_PAIR = "9H 9C 2D 4D KS", "8H 8C 3D 3S QS"


async def test_nothing_is_drawn_until_the_other_side_answers(fight):
    await fight.stack(f"{PAIR} {TWO_PAIR}")
    call = await fight.run(fight.ben, "check", using="bluff", against="ada", label="Poker")
    assert fight.labels(call) == ["Sense Motive", "Other…", "Decline", "Or answer with…"]
    assert "54 cards left" in text_of(await fight.run(fight.ann, "deck show"))
    old = fight.snapshot(call)
    assert "for Ada to answer" in refusal(await fight.tap(fight.ben, call, "Sense Motive"))
    await fight.restart()
    await fight.tap(fight.ann, call, "Sense Motive")
    assert text_of(call).startswith("Bo against Ada · Poker\nAda wins\nBo · Bluff\n[9H]")
    assert "Ada · Sense Motive\n[8H]" in text_of(call) and not fight.labels(call)
    assert "closed" in refusal(await fight.tap(fight.ann, old, "Sense Motive"))
    await fight.run(fight.gm, "undo")
    assert title_of(call) == "Bluff against Ada" and "Decline" in fight.labels(call)


async def test_the_gm_answers_for_an_npc_with_any_skill(fight):
    await fight.stack(f"{PAIR} 9S 9D 2C 4C KC")
    call = await fight.run(fight.ann, "check", using="Gambling", against="Bandit 1")
    form = await fight.tap(fight.gm, call, "Other…")
    assert "Did you mean" in refusal(await fight.gm.submit_modal(form, {"using": "Bluf f f"}))
    form = await fight.tap(fight.gm, call, "Other…")
    await fight.gm.submit_modal(form, {"using": "bluff +1"})
    assert title_of(call) == "Bandit 1 wins" and "the higher modifier wins" in text_of(call)


async def test_a_tie_and_a_refusal_to_play(fight):
    await fight.stack(f"{PAIR} 9S 9D 2C 4C KC")
    call = await fight.run(fight.ann, "check", using="Str", against="Bo")
    await fight.tap(fight.ben, call, "Or answer with", "Dexterity")
    assert title_of(call) == "A tie"
    call = await fight.run(fight.ann, "check", against="Bo")
    await fight.tap(fight.ben, call, "Decline")
    assert text_of(call) == "Bo declined a check against Ada. Nothing was drawn." and not fight.labels(call)


@pytest.mark.parametrize("sides", [{"as_": "Lurker", "against": "Ada"}, {"as_": "Ada", "against": "Lurker"}])
async def test_a_hidden_npc_stays_hidden(fight, sides):
    await fight.run(fight.gm, "initiative add", name="Lurker", hidden=True)
    call = await fight.run(fight.gm, "check", using="Hide", **sides)
    await fight.tap(fight.gm, call, "Spot")
    assert "Lurker" in text_of(call) and fight.labels(call) == ["Reveal"]
    await fight.run(fight.ann, "history show")
    assert "Lurker" not in fight.seen_by(fight.ann)
    assert "no one called" in refusal(await fight.run(fight.ann, "check", against="Lurker"))


@pytest.mark.parametrize(
    "options",
    [
        {"against": "Ada"},
        {"against": "Bandit"},
        {"against": "Bo", "dc": "10"},
        {"against": "Bo", "secret": True},
    ],
)
async def test_what_cannot_be_opposed_changes_nothing(fight, options):
    before = fight.dump()
    assert refusal(await fight.run(fight.ann, "check", **options))
    assert fight.dump() == before


async def test_a_rival_who_has_left_cannot_answer(fight):
    call = await fight.run(fight.ann, "check", using="Bluff", against="Bandit 2")
    await fight.run(fight.gm, "initiative remove", who="Bandit 2")
    assert "no longer here" in refusal(await fight.tap(fight.gm, call, "Sense Motive"))


async def test_a_challenger_who_has_gone_down_draws_nothing(fight):
    called = await fight.run(fight.ann, "check", using="Bluff", against="Bo")
    await fight.run(fight.gm, "hp", who="Ada", set=-3)
    assert "Ada has gone down" in refusal(await fight.tap(fight.ben, called, "Sense Motive"))


async def test_a_saved_npc_makes_and_opposes_checks_outside_a_fight(table):
    game = table
    await game.run(game.gm, "npc save", name="Sheriff")
    await game.run(game.gm, "npc edit", name="Sheriff", skills="Sense Motive +6, Spot +4")
    made = text_of(await game.run(game.gm, "check", using="Spot", as_="sheriff"))
    assert made.startswith("Sheriff (by") and "Spot +4" in made and "no character" not in made
    called = await game.run(game.ann, "check", using="Bluff", against="sheriff")
    await game.restart()
    assert "Only a GM" in refusal(await game.tap(game.ann, called, "Sense Motive"))
    assert "Sense Motive +6" in text_of(await game.tap(game.gm, called, "Sense Motive"))
    assert "both sides" in refusal(await game.run(game.gm, "check", as_="Sheriff", against="Sheriff"))


async def test_players_are_never_shown_the_saved_npcs(table):
    game = table
    await game.run(game.gm, "npc save", name="Sheriff")
    for option in ("against", "as"):
        assert "Sheriff" in await game.suggest(game.gm, "check", option)
        assert "Sheriff" not in await game.suggest(game.ann, "check", option)
        assert "Sheriff" not in refusal(await game.run(game.ann, "check", **{option: "Sherif"}))
    assert refusal(await game.run(game.ann, "check", as_="Sheriff"))
