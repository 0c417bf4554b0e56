"""What harm did to its targets, as far as the table may know."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.rules.creatures import Tag
from bot.rules.fights.strikes import Strike
from bot.rules.harm import Harm
from bot.ui.text import short


@dataclass(frozen=True)
class Taken:
    """An NPC's damage is told before any is stopped: told after, the working would give its defences away."""

    target: Tag
    harm: Harm

    @property
    def is_veiled(self) -> bool:
        return bool(self.harm.stopped) and not self.target.user_id

    @property
    def amount(self) -> int:
        return self.harm.dealt if self.is_veiled else self.harm.amount

    @property
    def stopped_words(self) -> str:
        """What its defences and its temporary hit points did, in brackets; or nothing."""
        harm, parts = self.harm, []
        if harm.met_vulnerability:
            parts.append("half as much again for being vulnerable")
        if harm.stopped:
            veiled = "some" if harm.amount else "all of it"
            parts.append(f"{harm.stopped_by} stopped {veiled if self.is_veiled else harm.stopped}")
        if harm.absorbed:
            parts.append(f"temporary hit points took {harm.absorbed if self.target.user_id else 'some'}")
        if harm.stopped_regeneration:
            parts.append(f"regeneration stops {'for good' if harm.felled or harm.was_out else 'for a turn'}")
        return f" ({'; '.join(parts)})" if parts else ""

    @property
    def damage_words(self) -> str:
        return damage_words(self.amount, nonlethal=self.harm.nonlethal) if self.amount else "no damage"

    def line(self, name_length: int) -> str:
        """Return the target's line, such as "Bandit took 4 · hurt". The past tense suits a plural too."""
        name = short(self.target.name or "The target", name_length)
        verb = "got hit for" if self.is_veiled else "took"
        kind = " nonlethal" if self.harm.nonlethal and self.amount else ""
        return f"**{name}** {verb} {self.amount}{kind}{self.stopped_words}{health_words(self.harm)}"


def damage_words(amount: int, *, nonlethal: bool) -> str:
    return f"{amount} nonlethal damage" if nonlethal else f"{amount} damage"


def health_words(harm: Harm) -> str:
    return f" · {harm.health}" if harm.health else ""


def taken_in(strike: Strike) -> list[Taken]:
    return [Taken(impact.target, impact.harm) for impact in strike.impacts]


def by_target(strikes: Iterable[Strike]) -> list[Taken]:
    """Sum each target's damage, with its health after the last of it."""
    sums: dict[Tag, Harm] = {}
    for strike in strikes:
        for impact in strike.impacts:
            harm = impact.harm
            if before := sums.get(impact.target):
                harm = replace(
                    harm,
                    lots=before.lots + harm.lots,
                    amount=before.amount + harm.amount,
                    stopped=before.stopped + harm.stopped,
                    stopped_by=harm.stopped_by or before.stopped_by,
                    absorbed=before.absorbed + harm.absorbed,
                    nonlethal=before.nonlethal and harm.nonlethal,
                )
            sums[impact.target] = harm
    return [Taken(target, harm) for target, harm in sums.items()]


def total_words(strikes: Iterable[Strike]) -> str:
    """Return the damage for a title: "14 damage", or "14 damage, some of it stopped"."""
    hurt = [taken for strike in strikes for taken in taken_in(strike) if taken.amount]
    nonlethal = bool(hurt) and all(taken.harm.nonlethal for taken in hurt)
    return damage_words(sum(taken.amount for taken in hurt), nonlethal=nonlethal) + veil_words(hurt)


def veil_words(hurt: Sequence[Taken]) -> str:
    if not any(taken.is_veiled for taken in hurt):
        return ""
    return f", {'some' if any(taken.harm.amount for taken in hurt) else 'all'} of it stopped"
