"""Odds: the chance that was asked for, and then a small bar chart."""

from bot.game.cards.odds_requests import Foe, OddsReport, OddsRequest, ShotOdds
from bot.rules.cards import DECK
from bot.rules.checks import needed_rank
from bot.rules.effects import Does
from bot.rules.hands import RANK_NAMES
from bot.rules.modifiers import clauses_of, reduction
from bot.rules.odds import LONGEST_LIFE, Chances, SaveChances
from bot.rules.odds.full_attacks import FullAttackOdds
from bot.ui.card_style import CardStyle, rank_words
from bot.ui.cards.check_messages import draw_words, idle_words, lack_words, sum_words
from bot.ui.reply import Reply, embed
from bot.ui.results import shows
from bot.ui.text import count, safe, signed, small_print
from bot.ui.weapons.comparison_messages import ONE_TARGET, block, percent, save_words

# A phone shows about 30 characters of a code block in an embed.
_LABELS = (
    "Nothing",
    "High",
    "Pair",
    "2 pair",
    "3 kind",
    "Straight",
    "Flush",
    "Full h.",
    "4 kind",
    "Str. fl.",
    "5 kind",
)
_BAR = 7


_ChartRows = list[tuple[str, float, float]]  # each with its chance from a fresh deck, and now


def _bar(chance: float, longest: float, width: int = _BAR) -> str:
    return "█" * round(width * chance / longest) if longest else ""


def _chart(rows: _ChartRows, is_fresh_deck: bool) -> str:
    """Draw a bar for each row. Once cards have been drawn, it has a column for now too."""
    longest = max(fresh for _, fresh, _ in rows)
    if is_fresh_deck:
        return block(
            [f"{label:8} {percent(fresh):>6} {_bar(fresh, longest, 12)}" for label, fresh, _ in rows]
        )
    lines = [f"{'':8} {'Fresh':>5} {'':{_BAR}} {'Now':>5}"]
    for label, fresh, unseen in rows:
        lines.append(f"{label:8} {percent(fresh):>5} {_bar(fresh, longest):{_BAR}} {percent(unseen):>5}")
    return block(lines)


def _both(fresh: str, now: str, is_fresh_deck: bool) -> str:
    return fresh if is_fresh_deck else f"{fresh} fresh, {now} now"


def _defence_lines(foe: Foe | None, reduction_met: int) -> list[str]:
    if foe is None:
        return []
    if foe.sheet is None:
        return ["-# Any damage reduction or resistance is left out."]
    parts = []
    if reduction_met:
        parts.append(f"Damage reduction {reduction_met} comes off each hit.")
    elif dr := reduction(foe.sheet):
        parts.append(f"Damage reduction {dr} is ignored.")
    if any(clauses_of(foe.sheet, does) for does in (Does.RESIST, Does.IMMUNE, Does.VULNERABLE)):
        parts.append("Its resistances and weaknesses are counted.")
    return small_print(*parts)


def _full_attack_lines(odds: FullAttackOdds | None) -> list[str]:
    if odds is None:
        return []
    if not odds.modifiers:
        return ["It has too few shots left to attack."]
    shortage = ", as far as its shots go" if odds.runs_dry else ""
    return [
        f"Full attack at {'/'.join(map(signed, odds.modifiers))}{shortage}: **{odds.average_damage:.1f}** "
        f"damage, and {percent(odds.any_hit)} to hit at least once, each hand from a fresh deck"
    ]


def _working(query: OddsRequest, style: CardStyle) -> list[str]:
    question = query.question
    parts = [f"{sum_words(query.bonus) or signed(0)}: {draw_words(question.modifier)}"]
    if question.dc:
        needed = needed_rank(question.dc, style.house.rounding)
        parts[0] += f"; needs {rank_words(min(needed, len(RANK_NAMES)))}"
    parts.append(idle_words(query.bonus))
    if query.ac_terms:
        terms = ", ".join(f"{safe(term.name)} {signed(term.amount)}" for term in query.ac_terms)
        parts.append(f"AC {question.dc} with {terms}")
    if query.weapon:
        extras = "".join(f" plus {safe(str(extra.dice))}" for extra in query.extras)
        parts.append(f"{question.line or 'no damage'}{extras}{', burst' if question.burst else ''}")
    if question.always_hits:
        parts[0] = "It always hits, and no card is drawn"
    return small_print(*parts)


def _test_lines(
    query: OddsRequest, fresh: Chances, unseen: Chances, is_fresh_deck: bool, style: CardStyle
) -> list[str]:
    lines = []
    if fresh.average_damage is not None and unseen.average_damage is not None:
        now = f"about {unseen.average_damage:.1f}"
        lines.append(f"Average damage: {_both(f'**{fresh.average_damage:.1f}**', now, is_fresh_deck)}")
    rows = [("Nat. 1", fresh.natural_1, unseen.natural_1)]
    rows += [row for row in zip(_LABELS, fresh.ranks, unseen.ranks, strict=True) if row[1] or row[2]]
    return [
        *lines,
        *_full_attack_lines(query.full_attack),
        *map(safe, query.remarks),
        *_working(query, style),
        *_defence_lines(query.foe, query.reduction_met),
        _chart(rows, is_fresh_deck),
        f"Natural 20: {_both(percent(fresh.natural_20), percent(unseen.natural_20), is_fresh_deck)}",
    ]


def _save_lines(
    query: OddsRequest, fresh: SaveChances, unseen: SaveChances, is_fresh_deck: bool
) -> list[str]:
    rows = [
        ("Bust", fresh.bust, unseen.bust),
        ("5 cards", fresh.five_cards, unseen.five_cards),
        ("21 in 2", fresh.blackjack, unseen.blackjack),
    ]
    average = _both(f"{fresh.average:.1f}", f"{unseen.average:.1f}", is_fresh_deck)
    return [
        f"-# Blackjack save, {sum_words(query.bonus) or signed(0)}",
        _chart(rows, is_fresh_deck),
        f"Average result, with the best play: {average}",
    ]


def _author(actor: str | None, weapon: str | None, foe: Foe | None) -> str:
    return " · ".join(filter(None, (actor, weapon))) + (f" → {foe.name}" if foe else "")


@shows(OddsReport)
def odds(found: OddsReport, style: CardStyle) -> Reply:
    query, fresh, unseen = found.query, found.fresh, found.unseen
    modifier = signed(query.question.modifier)
    is_fresh_deck = len(query.pile) == len(DECK)
    method, margin = "Exact.", ""
    if isinstance(fresh, Chances) and isinstance(unseen, Chances):
        body = _test_lines(query, fresh, unseen, is_fresh_deck, style)
        if unseen.samples:
            margin = f" ± {100 * unseen.margin:.1f}"
            method = (
                f"Fresh is exact; now is {unseen.samples:,} samples, with a 95% margin of{margin} points."
            )
    else:
        assert isinstance(fresh, SaveChances) and isinstance(unseen, SaveChances)
        body = _save_lines(query, fresh, unseen, is_fresh_deck)

    title, head = f"Odds at {modifier}", []
    if fresh.success is not None and unseen.success is not None and found.d20 is not None:
        against = f"{'AC' if query.weapon else 'DC'} {query.question.dc}"
        title = f"{percent(fresh.success)} at {modifier} against {against}"
        if not is_fresh_deck:
            head = [
                f"Fresh deck: **{percent(fresh.success)}**",
                f"Now: **{percent(unseen.success)}**{margin}",
            ]
        head.append(f"On a d20: **{found.d20:.0%}**")
    if lack := lack_words(query.bonus):
        head.append(lack)
    made = embed(title, "\n".join(head + body), author=_author(query.actor, query.weapon, query.foe))
    if is_fresh_deck:
        deck = "From a fresh deck."
    elif query.pile:
        deck = f"“Now” uses the {count(len(query.pile), 'card')} not yet seen."
    else:
        deck = "The pile is empty, so “now” uses the discards, reshuffled."
    return Reply([made.set_footer(text=f"{deck} {method}")], private=True)


@shows(ShotOdds)
def _shot(found: ShotOdds, style: CardStyle) -> Reply:
    worth, foe = found.worth, found.foe
    longest = max(worth.spread.values())
    spread = [
        f"{damage:>6} {percent(chance):>6} {_bar(chance, longest, 12)}"
        for damage, chance in worth.spread.items()
    ]
    lines = [
        style.cards(found.build.slots.values()),
        f"No damage: **{percent(worth.no_damage)}**",
        f"Breaks: **{percent(worth.breaks)}**",
        f"Over its life: {worth.lifetime:.1f} damage in {worth.shots:.1f} shots",
        *_defence_lines(foe, found.reduction_met),
        block(["Damage Chance", *spread]),
    ]
    title = f"{worth.average:.2f} average damage against {save_words(found.save)}"
    made = embed(title, "\n".join(lines), author=_author(None, found.weapon, foe))
    method = f"Exact, for one shot at one target. {ONE_TARGET} A life is {LONGEST_LIFE} shots at most."
    return Reply([made.set_footer(text=method)], private=True)
