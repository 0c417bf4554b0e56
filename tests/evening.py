"""A little of everything, so that a table holds every kind of row."""


async def play_an_evening(game):
    gm, ann, ben = game.gm, game.ann, game.ben
    await game.run(gm, "table gm")
    await game.run(gm, "table settings", rounding="nearest")
    await game.character(ann, "Adélaïde", "Gatling gun", hp=20, skills="Ride +4")
    await game.character(ben, "Bo", "Sabre", hp=20)
    await game.run(ben, "weapon forge", attacks="7C", hit="JH", range="3D")
    await game.run(game.cat, "weapon add", name="Loose", stats="2d6+1 19-20/x3", reliability=2)
    await game.run(gm, "npc save", name="Wolf", hp=7, weapon="1d6")
    await game.run(ann, "check", label="Eavesdrop", secret=True)
    await game.run(ben, "deck draw", count=9)
    await game.run(gm, "deck shuffle")
    await game.stack("QS QH QD 2C 4S  9S 9H 8D 8C 2S  7S 7H 2D 4C 10S  3H 3C 5D 6D KS  2H 3S")
    await game.start_fight()
    await game.tap(ann, game.tracker, "Join")
    await game.tap(ben, game.tracker, "Join")
    await game.run(gm, "initiative add", name="Wolf")
    await game.run(gm, "initiative add", name="Sniper", hidden=True)
    await game.tap(gm, game.tracker, "Deal")
    await game.run(gm, "attack", as_="Wolf", target="Adélaïde")
    await game.run(gm, "condition", who="Bo", name="prone", rounds=2)
    await game.run(ann, "blackjack-save", dc="15")
    await game.run(gm, "ask", who="players", dc="10", damage=4)
    await game.run(game.dan, "character create", name="Di", method="random")
    await game.run(game.dan, "weapon draw")
