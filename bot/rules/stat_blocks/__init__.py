"""Reading a pasted d20 stat block."""

from bot.rules.stat_blocks.block_reader import MAX_BLOCK, StatBlock, read_stat_block, read_stat_blocks
from bot.rules.stat_blocks.figures import Unread
from bot.rules.stat_blocks.transcribing import transcribe

__all__ = ["MAX_BLOCK", "StatBlock", "Unread", "read_stat_block", "read_stat_blocks", "transcribe"]
