"""The story since a day, or since you last acted."""

from datetime import date

import pytest

from bot.rules.errors import Invalid
from bot.rules.parsing.days import read_day
from tests.game import refusal, text_of

SATURDAY = date(2026, 1, 3)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Today", date(2026, 1, 3)),
        ("yesterday.", date(2026, 1, 2)),
        ("since last Saturday", date(2025, 12, 27)),
        ("THU", date(2026, 1, 1)),
        ("3 days ago", date(2025, 12, 31)),
        ("last week", date(2025, 12, 27)),
        ("2025–12–20", date(2025, 12, 20)),
        ("20th of December", date(2025, 12, 20)),
        ("Jan 2", date(2026, 1, 2)),
        ("March 5, 2025", date(2025, 3, 5)),
    ],
)
def test_days(text, day):
    assert read_day(text, SATURDAY) == day


@pytest.mark.parametrize(
    ("text", "cause"), [("1/2", "month first"), ("2030-01-01", "not come"), ("soon", "can't")]
)
def test_what_is_no_day(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_day(text, SATURDAY)


async def test_it_tells_fights_falls_and_naturals_and_no_secret(fight):
    await fight.stack("9H 9C 2D 4D KS KH 2C 5S 7D 9S")
    await fight.run(fight.ann, "check", label="Dull")
    await fight.run(fight.ann, "check", label="Lucky")
    fight.rng.tops.append("KH")
    await fight.run(fight.gm, "check", label="Hush", secret=True)
    await fight.run(fight.gm, "hp", who="Bandit 1", damage=99)
    await fight.run(fight.gm, "hp", who="Bandit 2", damage=99)
    await fight.run(fight.gm, "undo")
    story = text_of(await fight.run(fight.gm, "history recap", since="yesterday"))
    assert story.index("started a fight") < story.index("Lucky") < story.index("Bandit 1 took 99")
    assert not any(word in story for word in ("Dull", "Hush", "Bandit 2"))
    since_ann_acted = text_of(await fight.run(fight.ann, "history recap"))
    assert "Bandit 1" in since_ann_acted and "Lucky" not in since_ann_acted
    assert "Try yesterday" in refusal(await fight.run(fight.ann, "history recap", since="soon"))
