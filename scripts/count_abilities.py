"""Count how many of the abilities in a file of stat blocks are played, and how many are left as text.

    python -m scripts.count_abilities blocks.json

The file is a JSON list, each of whose items has the block under "text".
"""

import json
import sys
from pathlib import Path

from bot.rules.stat_blocks import read_stat_block


def main() -> None:
    cases = json.loads(Path(sys.argv[1]).read_bytes())
    blocks = [read_stat_block(case["text"]).abilities for case in cases]
    played = sum(len(block.played) for block in blocks)
    named = played + sum(len(block.text_only) for block in blocks)
    print(f"{played:,} of {named:,} named abilities are played.")
    print(f"{sum(bool(block.powers) for block in blocks):,} of {len(blocks):,} creatures have a power.")


if __name__ == "__main__":
    main()
