"""Results as embeds, buttons and menus. Explains; never recomputes and never sends."""

# Importing a module registers its messages and sentences with bot.ui.results.
import bot.ui.campaign.data_messages
import bot.ui.campaign.history_messages
import bot.ui.campaign.link_messages
import bot.ui.campaign.settings_messages
import bot.ui.cards.ask_messages
import bot.ui.cards.blackjack_messages
import bot.ui.cards.check_messages
import bot.ui.cards.deck_messages
import bot.ui.cards.odds_messages
import bot.ui.cards.opposed_messages
import bot.ui.cards.reveal_messages
import bot.ui.cards.roll_messages
import bot.ui.creatures.character_messages
import bot.ui.creatures.creation_messages
import bot.ui.creatures.downtime_messages
import bot.ui.creatures.edit_messages
import bot.ui.creatures.health_messages
import bot.ui.creatures.npc_messages
import bot.ui.creatures.paste_messages
import bot.ui.creatures.sheet_messages
import bot.ui.fights.attack_message
import bot.ui.fights.attack_sentences
import bot.ui.fights.fight_words
import bot.ui.fights.forecast_message
import bot.ui.fights.power_messages
import bot.ui.fights.tracker_message
import bot.ui.fights.turn_words
import bot.ui.undo_message
import bot.ui.weapons.comparison_messages
import bot.ui.weapons.forging_messages
import bot.ui.weapons.weapon_messages  # noqa: F401
