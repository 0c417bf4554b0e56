"""Reading a pasted d20 stat block, and a creature's own text."""

from bot.rules.stat_blocks.block_reader import StatBlock, read_stat_block, read_stat_blocks
from bot.rules.stat_blocks.figures import Unread
from bot.rules.stat_blocks.form_fields import FIELD_ROOM, join_fields, split_fields
from bot.rules.stat_blocks.layouts import MAX_BLOCK
from bot.rules.stat_blocks.sheet_text import (
    MAX_SHEET_TEXT,
    is_sheet_text,
    read_sheet_text,
    write_sheet_text,
)
from bot.rules.stat_blocks.transcribing import read_creatures, transcribe

__all__ = [
    "FIELD_ROOM",
    "MAX_BLOCK",
    "MAX_SHEET_TEXT",
    "StatBlock",
    "Unread",
    "is_sheet_text",
    "join_fields",
    "read_creatures",
    "read_sheet_text",
    "read_stat_block",
    "read_stat_blocks",
    "split_fields",
    "transcribe",
    "write_sheet_text",
]
