"""What a row of the who-may table is. Every other file here has a list of them, called ROWS.

Each row starts from the same table. The owner plays Ada, and it is her turn in a fight with Bo, who is
another player's, and Bandit 1 and 2. The stranger has never played there. The channel itself has no fight.
"""

from dataclasses import dataclass, field

GM = frozenset({"gm"})
OWNER_ALONE = frozenset({"owner"})
OWNER = GM | OWNER_ALONE
PLAYERS = OWNER | {"player"}
ANYONE = PLAYERS | {"stranger"}


@dataclass(frozen=True)
class Row:
    name: str
    may: frozenset
    prepare: object = None
    options: dict = field(default_factory=dict)


def command(name, may, prepare=None, /, **options):
    """`prepare(game)` may play first, and may return more options, `at` among them."""
    return Row(name, may, prepare, options)


def tap(name, may, prepare):
    """`prepare(game)` returns a message with this button or menu, or the result that opened this form."""
    return Row(f"tap {name}", may, prepare)


def typed(seat, name, /, **options):
    """A `prepare` that is one command, by "gm", "ann" or "ben"."""

    async def prepare(game):
        return await game.run(getattr(game, seat), name, **options)

    return prepare
