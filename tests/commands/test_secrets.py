import re

import pytest

from tests.game import refusal, text_of, title_of

COMMANDS = [
    ("check", {"label": "Eavesdrop"}),
    ("attack", {"target": "Bandit 1"}),
    ("blast", {"weapon": "Dynamite", "targets": "Bandit"}),
    ("suppress", {"targets": "Bandit"}),
    ("blackjack-save", {"auto": True}),
    ("deck draw", {"count": 3}),
    ("weapon draw", {}),
    ("weapon shoot", {"weapon": "Dart", "targets": "Bandit 1"}),
]


async def public_state(game):
    history = game.file_of(await game.run(game.ben, "history export", format="csv"))
    others = [
        text_of(await game.run(game.ben, command))
        for command in ("deck show", "history show", "history luck")
    ]
    return (
        history,
        others,
        text_of(game.tracker),
        game.labels(game.controls),
        game.stored(game.controls).components,
    )


@pytest.mark.parametrize(("command", "options"), COMMANDS)
async def test_a_secret_leaks_nowhere_until_revealed(fight, command, options):
    await fight.run(fight.ann, "weapon forge", attacks="9S", name="Dart")
    before = await public_state(fight)
    fight.rng.tops.append("KH KC 9D 9S 2H 5C 5D 7H 8S JC")
    secret = await fight.run(fight.ann, command, secret=True, **options)
    assert secret.response.ephemeral and not secret.followups
    assert await public_state(fight) == before
    assert "secret" in text_of(await fight.run(fight.gm, "history show"))

    await fight.restart()
    old = fight.snapshot(secret)
    shown = (await fight.tap(fight.ann, secret, "Reveal")).followups[0]
    assert not shown.ephemeral and "Reveal" not in fight.labels(secret)
    assert re.findall(r"\[\w+\]", text_of(shown))[:3] == re.findall(r"\[\w+\]", text_of(secret))[:3]
    assert "Revealed: Ada" in text_of(await fight.run(fight.ben, "history show")).replace(
        "Ann drew", "Ada drew"
    )
    assert "already" in refusal(await fight.tap(fight.ann, old, "Reveal"))


async def test_a_secret_attack_lands_when_it_is_revealed(fight):
    fight.rng.tops.append("9H 9C 2D 4D KS")
    secret = await fight.run(fight.ann, "attack", target="Bo", secret=True)
    assert "Bo · 20/20" in text_of(fight.tracker)
    await fight.tap(fight.ann, secret, "Reveal")
    assert "Bo · 15/20" in text_of(fight.tracker)
    await fight.run(fight.gm, "undo")
    assert "Bo · 20/20" in text_of(fight.tracker)


async def test_a_secret_blackjack_hand_keeps_its_own_deck(game):
    game.rng.tops.append("5H 6C 4D")
    hand = await game.run(game.ann, "blackjack-save", secret=True)
    digits = re.search("shuffle (.*)", text_of(hand))[1]
    assert "sealed" in refusal(await game.run(game.ann, "deck verify", shuffle=digits))
    assert "Open" not in text_of(await game.run(game.ben, "deck show"))
    await game.restart()
    await game.tap(game.ann, hand, "Hit")
    await game.tap(game.ann, hand, "Stand")
    assert title_of(hand) == "Save of 15" and hand.response.ephemeral
    assert "No shuffle" in refusal(await game.run(game.ben, "deck verify", shuffle=digits))
    assert (await game.run(game.ann, "deck verify", shuffle=digits)).response.ephemeral
    await game.tap(game.ann, hand, "Reveal")
    assert "5H,6C,4D" in text_of(await game.run(game.ben, "deck verify", shuffle=digits))


async def test_a_secret_ask_draws_for_everyone(fight):
    ask = await fight.run(fight.gm, "ask", dc="10", using="Wisdom", secret=True)
    assert ask.response.ephemeral and fight.labels(ask) == ["Reveal"]
    assert "Wisdom" not in text_of(await fight.run(fight.ann, "history show"))
    assert title_of(await fight.tap(fight.gm, ask, "Reveal")) == title_of(ask)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"label": "Pick his pocket secret"}),
        ("check", {"label": "Pick his pocket secret=True"}),
        ("check", {"label": "Pick his pocket hidden:True"}),
        ("check", {"label": "Pick his pocket Private: true dc:15"}),
        ("check", {"label": "Pick his pocket (hidden)"}),
        ("check", {"using": "Spot, secretly"}),
        ("roll", {"dice": "1d20 # ambush SECRET"}),
        ("ask", {"using": "Spot", "label": "Ambush in secret"}),
        ("initiative add", {"name": "Sniper hidden"}),
    ],
)
async def test_secrecy_typed_into_another_option_is_asked_about(game, command, options):
    before = game.dump()
    assert ":True, or " in refusal(await game.run(game.gm, command, **options))
    assert game.dump() == before


@pytest.mark.parametrize(
    "options",
    [
        {"label": "Find the secret"},
        {"label": "Learn Ada's secret"},
        {"label": "Secret doors"},
        {"label": "Stay hidden"},
        {"label": "Keep it secret", "secret": False},
    ],
)
async def test_a_label_may_speak_of_secrets(game, options):
    result = await game.run(game.ann, "check", **options)
    assert options["label"] in text_of(result) and not result.response.ephemeral
