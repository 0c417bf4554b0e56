"""Reading the bot's answer without depending on its wording."""

import csv
import io
import re

from simcord import actors

from tests.game import text_of


def messages_of(result):
    return [message for message in (result.response, *result.followups) if message]


def said(result):
    """The whole answer, less the ping that leads it when a turn begins."""
    return re.sub(r"^<@\d+>.*\n", "", "\n".join(map(text_of, messages_of(result))))


def is_bare(result):
    """Private words and nothing else, as a refusal is."""
    sent = messages_of(result)
    return not result.modal and all(
        message.ephemeral and not message.embeds and not message._message.attachments for message in sent
    )


def tap_name(item):
    return item["custom_id"].split(":")[1]


def items_of(message):
    """The buttons and menus of a stored message that can be used."""
    items = (item for row in message.components for item in row["components"])
    return [item for item in items if "custom_id" in item and not item.get("disabled")]


async def press(who, message, item, values=None):
    """Tap a stored message, as it was when it was copied. A menu takes its first choice unless told."""
    data = {"custom_id": item["custom_id"], "component_type": item["type"]}
    if "options" in item:
        data["values"] = values or [item["options"][0]["value"]]
    return await actors._component_interaction(who, message, data)


def inputs_of(node):
    """The fields of a form, however they are nested."""
    for part in (
        node.get("components") or [node["component"]] if {"components", "component"} & {*node} else []
    ):
        yield from [part] if "custom_id" in part else inputs_of(part)


async def confirm(game, who, question):
    """Answer yes, which is a question's first button."""
    message = game.stored(question)
    return await press(who, message, items_of(message)[0])


async def history(game, who, at=None):
    """The rows of the history as this person may see it, oldest first."""
    data = game.file_of(await game.run(who, "history export", format="csv", at=at))
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
