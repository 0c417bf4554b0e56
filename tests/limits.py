"""Discord's limits, which the simulator does not hold the bot to."""

import json
import os
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

_EMOJI = re.compile(r"<:\w{2,32}:\d+>")


def _size(text):
    return len((text or "").encode("utf-16-le")) // 2


def _check_embeds(embeds):
    assert len(embeds) <= 10
    total = 0
    for embed in embeds:
        fields = embed.get("fields", [])
        no_emoji = [(embed.get("title"), 256), (embed.get("footer", {}).get("text"), 2048)]
        no_emoji += [(embed.get("author", {}).get("name"), 256), *((field["name"], 256) for field in fields)]
        texts = [*no_emoji, (embed.get("description"), 4096), *((field["value"], 1024) for field in fields)]
        assert len(fields) <= 25
        assert any(text for text, _ in texts), "an empty embed"
        for text, limit in texts:
            assert _size(text) <= limit, f"{_size(text)} characters where {limit} fit: {text[:80]}"
            total += _size(text)
        assert not any(re.search(r"<:card_\w+:\d+>", text or "") for text, _ in no_emoji)
        assert (embed.get("description") or "").count("<:card_") == sum(
            emoji.startswith("<:card_") for emoji in _EMOJI.findall(embed.get("description") or "")
        ), "an emoji was cut in two"
    assert total <= 6000


def _check_components(rows):
    assert len(rows) <= 5
    ids = []
    for row in rows:
        items = row["components"]
        assert 1 <= len(items) <= (5 if all(item["type"] == 2 for item in items) else 1)
        for item in items:
            ids.append(item["custom_id"])
            assert _size(item["custom_id"]) <= 100
            assert _size(item.get("label")) <= 80
            assert _size(item.get("placeholder")) <= 150
            if item["type"] == 3:
                options = item["options"]
                assert 1 <= item.get("max_values", 1) <= len(options) <= 25
                assert len({option["value"] for option in options}) == len(options)
                for option in options:
                    assert all(1 <= _size(option[key]) <= 100 for key in ("label", "value"))
                    assert _size(option.get("description")) <= 100
    assert len(set(ids)) == len(ids), "two components share an id"


def check_message(body):
    assert _size(body.get("content")) <= 2000
    _check_embeds(body.get("embeds") or [])
    _check_components(body.get("components") or [])
    if body.get("content"):
        allowed = body["allowed_mentions"]
        assert allowed["parse"] == [] and not allowed.get("roles") and len(allowed.get("users", [])) <= 1


def _command_size(node):
    assert re.fullmatch(r"[a-z0-9-]{1,32}", node["name"])
    assert 1 <= _size(node["description"]) <= 100 and not node["description"].endswith("…"), node[
        "description"
    ]
    options, choices = node.get("options", []), node.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25
    own = len(node["name"] + node["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
    return own + sum(map(_command_size, options))


def check_request(request):
    body, path = request.json, request.path
    if body is None:
        return
    if path.endswith("/commands"):
        assert all(_command_size(command) <= 8000 for command in body)
    elif path.endswith("/threads"):
        assert 1 <= _size(body["name"]) <= 100 and body["type"] in (10, 11)
    elif path.endswith("/emojis"):
        assert re.fullmatch(r"\w{2,32}", body["name"]) and len(body["image"]) * 3 / 4 <= 256 * 1024
    elif path.endswith("/callback") and body["type"] == 8:
        choices = body["data"]["choices"]
        assert len(choices) <= 25
        assert all(1 <= _size(choice[key]) <= 100 for choice in choices for key in ("name", "value"))
    elif path.endswith("/callback") and body["type"] == 9:
        assert _size(body["data"]["title"]) <= 45 and len(body["data"]["components"]) <= 5
    else:
        check_message(body.get("data", {}) if path.endswith("/callback") else body)
    if os.environ.get("DISCORD_OPENAPI"):
        _check_schema(request.method.lower(), path, body)


@cache
def _description():
    return json.loads(Path(os.environ["DISCORD_OPENAPI"]).read_bytes())


def _ids_as_text(value, key=""):
    """discord.py sends the ids of mentions and attachments as numbers, where the description says text."""
    if isinstance(value, dict):
        return {
            name: inner if name == "components" else _ids_as_text(inner, name)
            for name, inner in value.items()
        }
    if isinstance(value, list):
        return [_ids_as_text(inner, key) for inner in value]
    return str(value) if key in ("users", "id") and isinstance(value, int) else value


@cache
def _validator(method, path):
    spec = _description()
    templates = [
        template for template in spec["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path)
    ]
    template = min(
        (template for template in templates if method in spec["paths"][template]),
        key=lambda one: one.count("{"),
    )
    schema = spec["paths"][template][method]["requestBody"]["content"]["application/json"]["schema"]
    return jsonschema_rs.Draft202012Validator({**schema, "components": spec["components"]})


def _check_schema(method, path, body):
    # Ids and tokens differ from one request to the next.
    path = re.sub(r"(/(?:interactions|webhooks)/0)/[^/]+", r"\1/token", re.sub(r"\d{6,}", "0", path))
    error = next(_validator(method, path).iter_errors(_ids_as_text(json.loads(json.dumps(body)))), None)
    assert error is None, f"{method} {path}: {error.instance_path}: {error.message[:300]}"
