"""Reading a pasted d20 stat block."""

from bot.rules.parsing.attacks import Attack
from bot.rules.stat_blocks.block import StatBlock, Unread
from bot.rules.stat_blocks.reader import MAX_BLOCK, read_stat_block, read_stat_blocks
from bot.rules.stat_blocks.transcribing import transcribe

__all__ = ["MAX_BLOCK", "Attack", "StatBlock", "Unread", "read_stat_block", "read_stat_blocks", "transcribe"]
