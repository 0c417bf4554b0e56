"""What attacks did to their targets, as far as the table may know."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game.core.roster import Wound
from bot.game.fights.attack_record import Strike
from bot.rules.fights.strikes import Harm
from bot.ui.text import short


@dataclass(frozen=True)
class Taken:
    """An NPC's damage is told before its damage reduction: told after, the working would give that away."""

    wound: Wound
    amount: int
    stopped: int
    nonlethal: bool

    @classmethod
    def of(cls, strike: Strike, wound: Wound, harm: Harm) -> "Taken":
        stopped = harm.hits * harm.stopped
        return cls(wound, wound.amount + (0 if wound.user_id else stopped), stopped, strike.nonlethal)

    @property
    def is_veiled(self) -> bool:
        return bool(self.stopped) and not self.wound.user_id

    @property
    def stopped_words(self) -> str:
        if not self.stopped:
            return ""
        how_much = self.stopped if not self.is_veiled else "some" if self.wound.amount else "all of it"
        return f" (damage reduction stopped {how_much})"

    @property
    def damage_words(self) -> str:
        return f"{self.amount} {'nonlethal ' * self.nonlethal}damage" if self.amount else "no damage"

    def line(self, name_length: int) -> str:
        """Such as "Bandit takes 4 · hurt"."""
        verb, health = "is hit for" if self.is_veiled else "takes", self.wound.health
        took = (
            f"{verb} {self.amount}{' nonlethal' * (self.nonlethal and self.amount > 0)}{self.stopped_words}"
        )
        return f"**{short(self.wound.name or 'The target', name_length)}** {took}" + f" · {health}" * bool(
            health
        )


def taken_in(strike: Strike) -> list[Taken]:
    return [Taken.of(strike, wound, harm) for wound, harm in strike.struck]


def by_target(strikes: Iterable[Strike]) -> list[Taken]:
    """Each target's sum, with its health after the last of them."""
    sums: dict[tuple[str, int | None], Taken] = {}
    for one in (one for strike in strikes for one in taken_in(strike)):
        if before := sums.get(key := (one.wound.name, one.wound.combatant_id)):
            wound = replace(one.wound, amount=before.wound.amount + one.wound.amount)
            nonlethal = before.nonlethal and one.nonlethal
            one = Taken(wound, before.amount + one.amount, before.stopped + one.stopped, nonlethal)
        sums[key] = one
    return list(sums.values())


def total_words(strikes: Iterable[Strike]) -> str:
    """For a title: "14 damage", or "14 damage, some of it stopped"."""
    taken = [one for strike in strikes for one in taken_in(strike) if one.amount]
    nonlethal = bool(taken) and all(one.nonlethal for one in taken)
    return f"{sum(one.amount for one in taken)} {'nonlethal ' * nonlethal}damage{veil_words(taken)}"


def veil_words(taken: list[Taken]) -> str:
    if not any(one.is_veiled for one in taken):
        return ""
    return f", {'some' if any(one.wound.amount for one in taken) else 'all'} of it stopped"
