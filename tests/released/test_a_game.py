"""A short game through the released names, with each result used as it could be in version 1.0.0."""

from dataclasses import replace

from bot.play import (
    armoury,
    asks,
    campaign_reader,
    characters,
    combatants,
    confirmations,
    creation,
    deck,
    exporting,
    fights,
    gms,
    health,
    importing,
    npcs,
    secrets,
    settings,
    tracker,
    turn_taps,
    turns,
    undo,
    weapon_draw,
)
from bot.play.npcs import Figures
from bot.play.scene import Notice
from bot.rules.fight import Mode
from bot.rules.turns import current
from bot.store.npcs import Npc
from bot.ui import asks as ask_views
from bot.ui import characters as sheets
from bot.ui import creation as drafts
from bot.ui import framing, gunfire, weapons
from bot.ui import secrets as secret_views
from bot.ui import table as table_views
from bot.ui import tracker as trackers
from tests.released.table import ANN, GM, LOOK, words_in


def test_setting_up_a_table(table):
    seating = table.play(GM, gms.seat, None, None)
    assert (seating.gms.users, seating.change) == ((GM.user_id,), "Gwen is now the GM.")
    assert "Gwen is now the GM." in words_in(table_views.seating(seating, LOOK))
    listing = table_views.seating(table.play(ANN, gms.seat, None, None), LOOK)
    assert listing.private and "<@1001>" in words_in(listing)
    rules = table.play(GM, settings.settings, None, {"rounding": "down"})
    assert rules.changed == ("rounding",) and "rounds down" in words_in(table_views.settings(rules, LOOK))

    draft = table.play(ANN, creation.create, "Ada", creation.Method.RANDOM, {})
    assert len(draft.state.cards) >= 6 and drafts.making(draft, LOOK).rows
    scores = dict(enumerate((10, 16, 12, 10, 12, 8)))
    made = table.play(ANN, creation.create, "Di", creation.Method.MANUAL, scores)
    assert made.character.sheet.armour_class == 13 and "Di" in words_in(drafts.making(made, LOOK))
    edited = table.play(ANN, characters.edit, None, characters.Edit(hp=20, rename="Dee"))
    assert (edited.character.name, edited.character.sheet.hp_left) == ("Dee", 20)
    assert "20/20" in words_in(sheets.sheet(edited, LOOK))

    bought = table.play(ANN, armoury.add, "Pike", "1d8 x3", {}, None)
    assert (bought.holder, bought.equipped) == ("Dee", True) and "Pike" in words_in(
        weapons.sheet(bought, LOOK)
    )
    drawn = table.play(ANN, weapon_draw.draw, 3, None, False)
    assert weapons.draft(drawn, LOOK).rows
    assert table.play(ANN, weapon_draw.keep, drawn.id, drawn.step).holder == "Dee"
    notice = table.play(ANN, armoury.equip, "Revolver", None)
    assert notice == Notice("Dee equipped Revolver.") and notice.text in words_in(
        framing.notice(notice, LOOK)
    )
    assert "shuffle" in table.play(GM, deck.shuffle).text

    question = table.play(ANN, confirmations.ask, confirmations.Deletion.CHARACTER, "Dee")
    assert "Delete Dee" in words_in(table_views.question(question, LOOK))
    assert table.play(ANN, confirmations.confirm, question.id).text == "Ann deleted Dee."
    refused = table.play(GM, undo.undo).notice
    assert refused.private and refused.text.startswith("That can't be undone: Ann deleted Dee.")


def test_a_fight(table):
    table.seat_ada()
    table.play(ANN, armoury.equip, "Revolver", None)
    assert table.play(GM, fights.start, "Ambush", here=True).name == "Ambush"
    assert table.play(ANN, combatants.join, bonus=40) == Notice("Ada joined the fight.")
    arrival = table.play(GM, combatants.add, "Thug", Figures(-10, "1", 900), count=2, group=True)
    assert arrival.news == "Thug 1, Thug 2 joined the fight." and "900 HP, AC 1" in arrival.figures
    dealt = table.done(GM, turns.deal)
    assert (dealt.result, dealt.turn.name, dealt.turn.began) == (None, "Ada", True)
    assert framing.frame(framing.nothing(None, LOOK), dealt)[0].rows

    control = turns.Control(dealt.turn.fight_id, dealt.turn.step)
    fired = table.play(ANN, turn_taps.fire, control, Mode.SINGLE, [2])
    left = table.fight.combatants[1].hp
    assert fired.strikes[0].weapon == "Revolver" and left < 900
    assert f"{900 - left} damage" in words_in(gunfire.gunfire(fired, LOOK))
    assert table.play(GM, undo.undo).notice.text.startswith("Undone: Ada attacked")
    assert table.fight.combatants[1].hp == 900

    assert table.play(ANN, health.change_hp, None, 4, None, None) == Notice("Ada took 4 damage: 16/20 HP.")
    assert table.play(GM, health.change_hp, "Thug 2", None, None, 5).private
    assert "prone" in table.play(GM, health.change_condition, "Ada", "prone", 2, False).text
    assert table.play(ANN, turns.next_turn) is None
    assert current(table.fight).name == "Thug ×2"
    assert "goes first next round" in table.play(GM, turns.refocus).text
    assert "Ada" in words_in(trackers.gm_view(table.play(GM, tracker.gm_view), LOOK))
    assert table.play(GM, combatants.remove, "Thug 2").text == "Thug 2 left the fight."
    ended = table.done(GM, fights.end)
    recap, ada = ended.result, ended.retired[0].state.combatants[0]
    assert (ada.name, ada.hp, ada.attack) == ("Ada", 16, 2)
    assert recap.rounds == 2 and "Ambush" in words_in(trackers.recap(recap, LOOK))


def test_asks_and_secrets(table):
    table.seat_ada()
    ask = table.play(GM, asks.ask, asks.AskOptions(dc="10", damage=4))
    assert (ask.kind, ask.waiting) == (asks.Kind.CHECK, [0]) and ask_views.ask(ask, LOOK).rows
    assert table.play(ANN, asks.answer, ask.id, 0).answers[0].wound.amount in (2, 4)
    assert table.play(GM, undo.undo).ask_id == ask.id
    assert table.play(GM, asks.draw_for_the_rest, ask.id).answers[0].by_gm
    assert table.play(GM, asks.take_back, ask.id, [0])
    assert table.play(GM, asks.show, ask.id).waiting == [0]
    assert not table.play(GM, asks.take_back, ask.id, [])
    assert table.play(GM, asks.show, ask.id) is None

    secret = table.done(GM, asks.ask, asks.AskOptions(dc="15", secret=True))
    revealed = table.play(GM, secrets.reveal, secret.reveal_id)
    assert isinstance(revealed.outcome, secrets.Outcome) and revealed.outcome.dc == 15
    assert "Ada" in words_in(secret_views.revealed(revealed, LOOK))


def test_saved_npcs_go_through_an_export(table):
    table.seat_ada()
    saved = table.play(GM, npcs.save, "Zed", Figures(1, "14", 7, 3, None, 2))
    zed = Npc("Zed", 1, 14, 7, 3, 2)
    assert saved == Notice(f"Saved Zed: {npcs.figures_words(zed)}", private=True)
    assert table.play(GM, npcs.find, "zed") == table.play(GM, npcs.build, "Zed", Figures()) == zed
    table.play(GM, npcs.keep, replace(zed, name="Yan", hp=8))
    assert "8 HP, AC 14" in words_in(sheets.npcs(table.play(GM, npcs.saved), 0))

    file = table.play(GM, exporting.export)
    assert table_views.export(file, LOOK).file == (file.filename, file.data)
    campaign = campaign_reader.read_campaign(file.filename, file.data)
    assert [(one.name, one.hp, one.ac, one.saves) for one in campaign.npcs] == [
        ("Yan", 8, 14, 2),
        ("Zed", 7, 14, 2),
    ]
    campaign = replace(campaign, npcs=[Npc("Xi", hp=3)])
    preview = table.play(GM, importing.preview, file.filename, file.data, campaign)
    assert importing.contents_of(preview.campaign) in words_in(table_views.preview(preview, LOOK))
    assert "imported" in table.play(GM, importing.confirm, preview.upload_id, campaign).text
    assert table.play(GM, npcs.saved) == [Npc("Xi", hp=3)]
