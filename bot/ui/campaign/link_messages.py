"""The questions before a link or an unlink, and what came of them."""

from bot.game.campaign.linking import Linked, LinkPlan, Unlinked, UnlinkPlan
from bot.store.prompts import Prompt
from bot.ui.campaign.settings_messages import gms_words
from bot.ui.card_style import CardStyle
from bot.ui.reply import GREY, PRIMARY, Reply, button, embed
from bot.ui.results import shows, tells
from bot.ui.taps import LinkTap
from bot.ui.text import channels_words, count, fit, safe, short

_KINDS = {"characters": "character", "npcs": "saved NPC", "weapons": "weapon"}


def _question(title: str, text: str, verb: str, prompt: Prompt[object]) -> Reply:
    row = [
        button(verb, LinkTap.CONFIRM.id(prompt.id, prompt.step), PRIMARY),
        button("Cancel", LinkTap.CANCEL.id(prompt.id)),
    ]
    return Reply([embed(title, text)], [row], private=True)


def _moving_words(plan: LinkPlan) -> str:
    held = {"character": plan.characters, "weapon": plan.weapons, "saved NPC": plan.npcs}
    things = ", ".join(count(number, kind) for kind, number in held.items() if number)
    if not things:
        return "It holds no characters, weapons or NPCs."
    return f"These move into the campaign, and unlinking does not bring them back: {things}."


# The questions name the table's channel, since in a public thread that is not where they are read.
@shows(LinkPlan)
def _ask_to_link(prompt: Prompt[LinkPlan], style: CardStyle) -> Reply:
    plan = prompt.state
    lines = [
        f"<#{prompt.table_id}> joins the campaign of <#{plan.campaign_id}>, and shares its characters, "
        "weapons, NPCs, GMs, house rules and history. It keeps its own deck and fights.",
        f"{_moving_words(plan)} Its history moves, and /undo there starts afresh.",
    ]
    if plan.channels:
        lines.append(f"{channels_words(plan.channels)} will join too.")
    if plan.new_gms or plan.roles:
        lines.append(f"**New GMs of the whole campaign:** {gms_words(plan.new_gms, plan.roles)}")
    if plan.rules:
        changed = (f"{name.replace('_', '-')}: {value}" for name, value in plan.rules.items())
        lines.append(f"**House rules here become** {', '.join(changed)}")
    if plan.set_aside:
        names = ", ".join(short(character.name, 24) for character in plan.set_aside[:20])
        lines.append(f"**No longer in use**, as their players have a character there: {names}")
    if plan.renames:
        lines.append(f"**{count(len(plan.renames), 'name')} in both**, so here they change:")
        for rename in plan.renames:
            lines.append(f"the {_KINDS[rename.sql_table]} {safe(rename.name)} → {safe(rename.new_name)}")
    return _question("Link this channel?", fit([lines]), "Link", prompt)


@shows(UnlinkPlan)
def _ask_to_unlink(prompt: Prompt[UnlinkPlan], style: CardStyle) -> Reply:
    text = (
        f"The characters, weapons and NPCs stay with the campaign of <#{prompt.state.campaign_id}>. "
        f"<#{prompt.table_id}> keeps its deck, takes along the history that was played there, and gets a "
        "copy of the GMs and house rules. Its open asks and half-made characters and weapons are dropped."
    )
    return _question("Unlink this channel?", text, "Unlink", prompt)


@tells(Linked, Unlinked)
def _told(event: Linked) -> str:
    did = "unlinked a channel from" if isinstance(event, Unlinked) else "linked a channel to"
    return f"{event.by} {did} the campaign."


@shows(Linked, Unlinked)
def _linked(event: Linked, style: CardStyle) -> Reply:
    did = "unlinked this channel from" if isinstance(event, Unlinked) else "linked this channel to"
    return Reply(
        [embed(None, f"{safe(event.by.name)} {did} the campaign of <#{event.campaign_id}>.", colour=GREY)]
    )
