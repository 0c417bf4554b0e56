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


async def play_between_fights(game):
    """What a campaign adds to that, played in the table's channel and in a linked one."""
    gm, ann, ben, home = game.gm, game.ann, game.ben, game.channel
    attacks = "2 claws +4 melee (1d4+2) and bite -1 melee (1d6+1)"
    block = f"CR 2; HD 3d8+3; hp 16; Init +1; AC 14; Atk {attacks}; DR 2/silver"
    await game.tap(gm, await game.run(gm, "npc import", text=block, name="Slag Hound", at=home), "Keep")
    await game.run(gm, "table settings", ammunition="counted", at=home)
    await game.run(ann, "counter", name="Fate chips", set=2, max=3, refill=True, at=home)
    await game.run(ann, "condition", name="cursed", attacks=-1, at=home)
    await game.run(ben, "character lend", to=game.cat, at=home)
    await game.run(ann, "check", using="Bluff", against="Bo", at=home)
    annex = game.guild.create_text_channel("annex")
    await game.env.settle()
    await game.tap(gm, await game.run(gm, "table link", to=home, at=annex), "Link")
    await game.run(ann, "roll", dice="4d6kh3", label="Loot", at=annex)
    await game.run(ann, "check", using="Listen", dc="10", at=annex)


async def play_with_powers(game):
    """Powers of each kind on sheets, with uses spent, an option on and an effect in force."""
    gm, ann, home = game.gm, game.ann, game.channel
    for line in ("Fireball", "Sneak attack", "Aid", 'Knock: costs Fate chips, "opens one lock"'):
        await game.run(ann, "power add", line=line, at=home)
    await game.run(ann, "power use", name="Aid", at=home)
    await game.run(ann, "power use", name="Sneak attack", at=home)
    for line in (
        "Breath: 6d8 cold, Reflex 19 half, every 1d4 rounds",
        "Venom: on hit with bite, Fortitude 14 negates, -3 Strength, 1 hour",
        "Slag blood: always, regenerates 5 except cold, immune fire",
    ):
        await game.run(gm, "power add", line=line, as_="Slag Hound", at=home)
    await game.run(game.cat, "weapon add", name="Brand", stats="Sabre + 1d6 fire", at=home)
    await game.run(gm, "table settings", saves="blackjack", at=home)
