"""Four players and six bandits play three rounds, without typing a number or doing a sum."""

from collections import Counter

from tests.game import text_of, title_of

PAIR, MISS = "9H 9C 2D 4D KS", "9H 8C 2D 4D KS"
INITIATIVE = "5S 5H 5D 5C 2S  QS QH QD 2C 4S  9S 9H 8D 8C 3S  7S 7H 2D 4C 10S  JS 6H 3D 4H 10C"
SIX_SHOTS = "2H 2C 4D 7S 9H  3H 5C 7D 9S JH  4H 6C 8D 10S QH  5H 7C 9D JS KC  6H 8C 10D QS 2S  7H 9C JD KS 3S"


async def test_three_rounds(game):
    gm, ann, ben, cat, dan = game.gm, game.ann, game.ben, game.cat, game.dan
    await game.character(ann, "Ada", "Gatling gun", hp=20)
    await game.character(ben, "Bo", "Revolver", hp=20)
    await game.character(cat, "Cy", "Dynamite", hp=20)
    await game.character(dan, "Di", "Repeating rifle", hp=30)
    await game.start_fight()
    await game.run(
        gm, "initiative add", name="Bandit", count=6, hp=12, ac="10", weapon="Revolver", group=True
    )
    await game.run(gm, "initiative add", name="Sniper", hp=9, weapon="Buffalo rifle", hidden=True)
    game.typed.clear()
    game.tapped.clear()

    async def fire(who, cards, menu, *targets):
        await game.stack(cards)
        if "ttack" not in menu:
            await game.tap(who, game.controls, "More…", menu)
        return await game.tap(who, game.controls, menu, *targets)

    async def end_turn(who, then, pinged):
        message = (await game.tap(who, game.controls, "Next")).response.message
        assert game.up == then and message.id == game.controls.id
        assert [user.id for user in message.mentions] == [person.id for person in pinged]

    for player in (ann, ben, cat, dan):
        await game.tap(player, game.tracker, "Join")
    # Bandits, Ada, (the sniper), Bo, Cy, Di.
    await game.stack(INITIATIVE)
    game.rng.tops.append("3S 3H 3D 2C 4S")
    await game.tap(gm, game.tracker, "Deal")
    assert game.tracker.pinned and game.up == "Bandit ×6"

    # Round 1.
    volley = await fire(gm, SIX_SHOTS, "All attack", "Di")
    assert title_of(volley) == "1 of 6 hit for 5 damage" and "Di · 25/30 HP" in text_of(game.tracker)
    await end_turn(gm, "Ada", [ann])
    burst = await fire(ann, "QH QC 2D 4D KS", "Burst", "Bandit 1")
    assert title_of(burst) == "Hit for 18 damage" and "Bandit 1 is now out" in text_of(burst)
    await end_turn(ann, "Bo", [ben])
    await game.tap(ben, game.controls, "More…", "Refocus")
    assert game.up == "Cy"
    blast = await fire(cat, PAIR, "Blast", "Bandit 2", "Bandit 3")
    assert title_of(blast) == "Blast for 9 damage each"
    await game.stack("KS QH  10S 6H KD  5S 4H 9C")
    ask = await game.run(
        gm, "ask", who="Bandit 4, Bandit 5, Di", kind="blackjack", using="Reflex", dc="18", damage=9
    )
    await game.tap(dan, ask, "Di")
    await game.tap(dan, ask, "Hit: Di")
    await game.tap(dan, ask, "Stand: Di")
    assert title_of(ask) == "A DC 18 Reflex save: 2 of 3 pass" and "Di · 21/30 HP" in text_of(game.tracker)
    await end_turn(cat, "Di", [dan])
    await fire(dan, PAIR, "Attack with", "Bandit 6")
    await game.run(gm, "undo")
    assert "Bandit 6 · unhurt" in text_of(game.tracker)
    await fire(dan, PAIR, "Attack with", "Bandit 2")
    await end_turn(dan, "Bo", [ben])

    # Round 2: Bo refocused, so he goes first.
    await game.restart()
    assert "Round 2" in text_of(game.tracker) and "refocused" in text_of(game.tracker)
    await fire(ben, MISS, "Attack with", "Bandit 3")
    await game.stack(PAIR)
    assert "Bandit 3 is now out" in text_of(await game.tap(ben, game.controls, "Attack again"))
    await end_turn(ben, "Bandit ×3", [gm])
    await fire(gm, SIX_SHOTS, "All attack", "Ada")
    assert all("Sniper" not in game.seen_by(player) for player in (ann, ben, cat, dan))
    cue = next(
        message for message in reversed(game.here.history(viewer=gm)) if "holding a turn" in message.content
    )
    await game.stack(PAIR)
    shot = await game.tap(gm, cue, "Sniper attacks", "Cy")
    assert title_of(shot) == "Hit for 9 damage" and "Sniper" in text_of(game.tracker)
    await end_turn(gm, "Ada", [ann])
    swept = await fire(ann, f"{PAIR} 3H 3S 5D 7C JH", "Suppress", "Bandit 4", "Bandit 5", "Bandit 6")
    assert title_of(swept) == "Suppression hits 3 of 3"
    while "Round 3" not in text_of(game.tracker):
        await game.tap(gm, game.controls, "Next")

    # Round 3: the order is as dealt again.
    assert game.up == "Bandit ×2"
    await fire(gm, SIX_SHOTS, "Spread fire", "Ada", "Bo")
    await end_turn(gm, "Ada", [ann])
    jam = await fire(ann, "2S 9D", "Attack with", "Sniper")
    assert title_of(jam) == "Miss: major malfunction"
    assert "Gatling gun is broken: repair next turn" in game.labels(jam)
    while game.up != "Di":
        await game.tap(gm, game.controls, "Next")
    await fire(dan, "9H 9C 2D 2S KS", "Attack with", "Sniper")
    tracker = game.tracker
    recap = await game.run(gm, "initiative end")

    assert title_of(recap) == "High Noon is over after 3 rounds" and "Ada · 10/20 HP · dealt 36" in text_of(
        recap
    )
    assert not game.stored(tracker).pinned and not game.stored(tracker).components
    assert "Hit points 11/20" in text_of(await game.run(cat, "character show"))
    assert game.typed == ["ask", "undo", "initiative end", "character show"]
    assert Counter(game.tapped) == {
        "join": 4,
        "deal": 1,
        "next": 14,
        "more": 5,
        "fire": 7,
        "again": 1,
        "burst": 1,
        "blast": 1,
        "suppress": 1,
        "spread-fire": 1,
        "ambush": 1,
        "answer": 1,
        "hit": 1,
        "stand": 1,
    }
