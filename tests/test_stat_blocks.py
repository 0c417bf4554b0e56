"""One test for each stat block, comparing every figure in its `want`.

$STAT_BLOCKS names a JSON list of {"name", "text", "want"}. Without it, the blocks are our own.
"""

import json
import os
from pathlib import Path

import pytest

from bot.rules.stat_blocks import read_stat_block
from tests.written_blocks import BLOCKS, figures_of

FILE = os.environ.get("STAT_BLOCKS")
CASES = json.loads(Path(FILE).read_bytes()) if FILE else BLOCKS


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_figure_is_right(case):
    figures = figures_of(read_stat_block(case["text"]))
    assert {name: figures[name] for name in case["want"]} == case["want"]
