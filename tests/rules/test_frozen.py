"""`@frozen` must behave as `@dataclass(frozen=True)` does."""

from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from bot.rules.frozen import changed, frozen


@pytest.mark.parametrize("decorate", [frozen, dataclass(frozen=True)])
def test_it_is_a_frozen_dataclass(decorate):
    @decorate
    class Chips:
        count: int
        note: str = field(default="", compare=False, repr=False)

    @decorate
    class BlueChips(Chips):
        pass

    @decorate
    class Nothing:
        def __repr__(self):
            return "nothing"

    three = Chips(3)
    assert three == Chips(3, "won") != replace(three, count=4)
    assert three != BlueChips(3) and three != 3
    assert len({three, Chips(3, "won"), BlueChips(3), Nothing(), Nothing()}) == 3
    assert repr(three).endswith(".Chips(count=3)") and repr(Nothing()) == "nothing"
    with pytest.raises(FrozenInstanceError):
        three.count = 4
    with pytest.raises(FrozenInstanceError):
        del three.count

    class Stack(Chips):
        pass

    stack = Stack(3)
    stack.owner = "Ada"
    assert vars(stack) == {"count": 3, "note": "", "owner": "Ada"}
    with pytest.raises(FrozenInstanceError):
        stack.count = 4


def test_a_changed_copy_is_frozen_and_leaves_its_original_alone():
    @frozen
    class Chips:
        count: int
        colour: str = "white"

    three = Chips(3)
    blue = changed(three, colour="blue")
    assert (three, blue) == (Chips(3), Chips(3, "blue"))
    with pytest.raises(FrozenInstanceError):
        blue.count = 4
