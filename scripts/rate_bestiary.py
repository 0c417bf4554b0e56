"""Rate each creature of the bestiary against a standard posse, and write the table that /npc show reads.

    python -m scripts.rate_bestiary [name ...]

It forecasts the posse against more and fewer of the creature, to find how many are risky and how many deadly.
Each forecast is seeded by the name and the number, so the same rules give the same table. With names, only
those are rated again.
"""

import sys
from pathlib import Path
from random import Random

from bot.rules import bestiary
from bot.rules.bestiary import rating_table
from bot.rules.bestiary.rating import Rating, against_posse, rate
from bot.rules.fights.forecast import Danger

_OPENING = '''"""Written by `python -m scripts.rate_bestiary`."""

from bot.rules.bestiary.rating import Rating

RATINGS = {
'''


def rating_of(name: str) -> Rating:
    def danger_of(count: int) -> Danger:
        return against_posse(bestiary.creature(name), count, Random(f"{name} {count}")).danger

    return rate(danger_of)


def main() -> None:
    table = dict(rating_table.RATINGS)
    for name in [bestiary.creature(typed).name for typed in sys.argv[1:]] or bestiary.names():
        table[name] = rating_of(name)
        print(name, table[name], flush=True)
    rows = "".join(f'    "{name}": {table[name]},\n' for name in bestiary.names() if name in table)
    Path(rating_table.__file__).write_text(f"{_OPENING}{rows}}}\n")


if __name__ == "__main__":
    main()
