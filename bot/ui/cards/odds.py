"""Odds, as a small bar chart."""

from bot.game.cards.odds import Odds
from bot.rules.checks import needed_rank
from bot.rules.hands import RANK_NAMES
from bot.rules.odds import Chances, SaveChances
from bot.ui.cards.checks import draw_words, sum_words
from bot.ui.look import Look, rank_words
from bot.ui.reply import Reply, embed
from bot.ui.results import shows
from bot.ui.text import count, safe, signed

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


def _percent(chance: float) -> str:
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{100 * chance:.1f}%".replace("100.0", "100")


def _chart(rows: list[tuple[str, float, float]]) -> str:
    longest = max(fresh for _, fresh, _ in rows)
    lines = [f"{'':8} {'Fresh':>5} {'':{_BAR}} {'Now':>5}"]
    for label, fresh, unseen in rows:
        bar = "█" * round(_BAR * fresh / longest) if longest else ""
        lines.append(f"{label:8} {_percent(fresh):>5} {bar:{_BAR}} {_percent(unseen):>5}")
    return "```\n" + "\n".join(lines) + "\n```"


def _test_lines(fresh: Chances, unseen: Chances) -> list[str]:
    rows = [("Nat. 1", fresh.natural_1, unseen.natural_1)]
    ranks = zip(_LABELS, fresh.ranks, unseen.ranks, strict=True)
    rows += [row for row in ranks if row[1] or row[2]]
    lines = [
        _chart(rows),
        f"Natural 20: {_percent(fresh.natural_20)} fresh, {_percent(unseen.natural_20)} now",
    ]
    if fresh.average_damage is not None and unseen.average_damage is not None:
        about = "about " if unseen.samples else ""
        lines.append(
            f"Average damage: **{fresh.average_damage:.1f}** fresh, {about}{unseen.average_damage:.1f} now"
        )
    return lines


def _save_lines(fresh: SaveChances, unseen: SaveChances) -> list[str]:
    rows = [
        ("Bust", fresh.bust, unseen.bust),
        ("5 cards", fresh.five_cards, unseen.five_cards),
        ("21 in 2", fresh.blackjack, unseen.blackjack),
    ]
    return [
        _chart(rows),
        f"Average result, with the best play: {fresh.average:.1f} fresh, {unseen.average:.1f} now",
    ]


@shows(Odds)
def odds(found: Odds, look: Look) -> Reply:
    query, fresh, unseen = found.query, found.fresh, found.unseen
    modifier, dc = query.question.modifier, query.question.dc
    head = (
        [f"{safe(query.weapon)}: {query.question.line}{', burst' if query.question.burst else ''}"]
        if query.weapon
        else []
    )
    bonus = sum_words(query.bonus) or signed(0)
    method = "Exact."
    if isinstance(fresh, Chances) and isinstance(unseen, Chances):
        head.append(f"{bonus}: {draw_words(modifier)}")
        if dc:
            needed = needed_rank(dc, look.house.rounding)
            head[-1] += f"; needs {rank_words(min(needed, len(RANK_NAMES)))}"
        body, margin = _test_lines(fresh, unseen), (f" ± {100 * unseen.margin:.1f}" if unseen.samples else "")
        if unseen.samples:
            method = (
                f"Fresh is exact; now is {unseen.samples:,} samples, with a 95% margin of{margin} points."
            )
    else:
        assert isinstance(fresh, SaveChances) and isinstance(unseen, SaveChances)
        head.append(f"Blackjack save, {bonus}")
        body, margin = _save_lines(fresh, unseen), ""

    title = f"Odds at {signed(modifier)}"
    if fresh.success is not None and unseen.success is not None and found.d20 is not None:
        title = (
            f"{_percent(fresh.success)} at {signed(modifier)} against {'AC' if query.weapon else 'DC'} {dc}"
        )
        head += [
            f"Fresh deck: **{_percent(fresh.success)}**",
            f"Now: **{_percent(unseen.success)}**{margin}",
            f"On a d20: **{found.d20:.0%}**",
        ]
    made = embed(title, "\n".join(head + body))
    made.set_footer(text=f"“Now” uses the {count(len(query.pile), 'card')} not yet seen. {method}")
    return Reply([made], private=True)
