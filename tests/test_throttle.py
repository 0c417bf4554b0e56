import pytest

from bot.game.core.caller import Caller
from bot.relay.admission import Throttle, TooFast


def caller(user_id):
    return Caller(user_id, "Ann", table_id=1, channel_id=1, guild_id=2)


def test_a_crowd_neither_hides_a_flood_nor_fills_memory():
    throttle, crowd = Throttle(20), map(caller, range(100, 10_100))
    throttle.admit(caller(1))
    for _ in range(19):
        throttle.admit(caller(1))
        for _ in range(400):
            throttle.admit(next(crowd))
    with pytest.raises(TooFast):
        throttle.admit(caller(1))
    assert len(throttle._counts) <= 1000
