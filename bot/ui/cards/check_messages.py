"""A check, and the lines that explain any test."""

from bot.game.cards.check_actions import CheckReport
from bot.game.core.actors import Bonus
from bot.game.core.events import Who, theirs
from bot.rules.cards import LITTLE_JOKER
from bot.rules.checks import DC_PER_RANK, Check, cards_for, ranks_lost
from bot.rules.hands import RANK_NAMES
from bot.rules.terms import changes_hand, total_of
from bot.ui.card_style import CardStyle, hand_line, rank_words
from bot.ui.reply import BLUE, GOLD, GREEN, RED, Reply, embed
from bot.ui.results import shows, tells
from bot.ui.text import count, safe, sentence, signed, small_print

_SEEN_AT_A_GLANCE = 7  # cards; among more, the best five are also shown by themselves


def sum_words(bonus: Bonus) -> str:
    """Add up a bonus, such as "Dexterity +3, bonus +2 = +5"."""
    terms = ", ".join(f"{safe(term.name)} {signed(term.amount)}" for term in bonus.terms)
    if bonus.total != sum(term.amount for term in bonus.terms):
        return sentence(f"{terms} = {signed(bonus.total)} (the limit)")
    return sentence(terms + (f" = {signed(bonus.total)}" if len(bonus.terms) > 1 else ""))


def draw_words(modifier: int) -> str:
    """Say what a modifier draws, such as "7 cards" or "5 cards, 1 rank lower"."""
    lost = ranks_lost(modifier)
    return f"{cards_for(modifier)} cards" + (f", {count(lost, 'rank')} lower" if lost else "")


def need_words(check: Check, against: str) -> str:
    return f"{rank_words(check.needed)} ({against} {check.dc})"


def margin_words(rank: int, needed: int) -> str:
    if rank == needed:
        return "met exactly"
    return f"{count(abs(rank - needed), 'rank')} {'over' if rank > needed else 'short'}"


def lack_words(bonus: Bonus) -> str:
    """Say why an ability or a skill added nothing, if the sheet lacks it."""
    if not (bonus.no_character or bonus.unknown_skill):
        return ""
    name = safe(bonus.using or "")
    if bonus.no_character:
        unknown = ", which is no skill I know," if bonus.unknown_skill else ""
        return f"You have no character here, so {name}{unknown} is +0. `/character create` makes one"
    return f"{name} is not on the sheet and is no skill I know, so it is +0"


def idle_words(bonus: Bonus) -> str:
    """Name the parts of a bonus that were too small to change the hand, if any were."""
    total = total_of(bonus.terms)
    idle = []
    for term in reversed(bonus.terms):
        # Each is set aside before the next is judged, since two may matter together and neither alone.
        if term.amount and not changes_hand(term.amount, total):
            total -= term.amount
            idle.append(safe(term.name))
    if not idle:
        return ""
    return f"{' and '.join(reversed(idle)) if len(bonus.terms) > 1 else 'it'} did not change the hand"


def hand_lines(check: Check, style: CardStyle, against: str | None = "DC") -> list[str]:
    """Show the cards, and what they made.

    `against` is "DC" or "AC", to say what was needed, or None to leave that unsaid.
    """
    lines = [f"## {style.hand(check.cards, check.hand)}"]
    first, hand = check.cards[0], check.hand
    if hand is None:
        gizmo = f" (reliability {check.reliability})" if check.reliability else ""
        lines.append(f"**Natural 1:** the {first.name} came first{gizmo}")
        if check.malfunction:
            lines.append(f"**{check.malfunction.title()} malfunction**, from the {check.cards[1].name}")
        return lines
    if check.natural:
        king = ", and counts as a king" if first is LITTLE_JOKER else ""
        lines.append(f"**Natural 20:** the {first.name} came first{king}")
    made = hand_line(hand) + (f", lowered to {rank_words(check.rank)}" if check.rank < hand.rank else "")
    if against is None:
        return [*lines, made]
    if check.dc is not None:
        return [*lines, f"{made}, against {need_words(check, against)}"]
    if check.natural:
        return [*lines, f"{made}, meets any DC"]
    reach = f"DC {check.highest_dc}" if check.rank else "no DC"
    rounded = " by this table's rounding" if check.highest_dc % DC_PER_RANK else ""
    return [*lines, f"{made}, meets {reach}{rounded}"]


def working(check: Check, bonus: Bonus, style: CardStyle, *, margin: bool = True) -> list[str]:
    """Return the parts of a test's small print."""
    if check.hand is None:
        return []
    parts = [f"{sum_words(bonus)}: {draw_words(check.modifier)}", idle_words(bonus)] if bonus.terms else []
    if len(check.cards) > _SEEN_AT_A_GLANCE:
        parts.append(f"best five {style.cards(check.hand.five)}")
    if margin and check.dc is not None:
        short = check.natural and check.rank < check.needed
        parts.append("a natural 20 always succeeds" if short else margin_words(check.rank, check.needed))
    return [part for part in parts if part]


def colour_of(check: Check) -> int:
    if check.natural == 20:
        return GOLD
    if not check.success:
        return RED
    return BLUE if check.dc is None else GREEN


def title_of(check: Check) -> str:
    if check.dc is None:
        return sentence(hand_words(check))
    made = f"natural {check.natural}" if check.natural else RANK_NAMES[check.rank]
    return f"{'Success' if check.success else 'Failure'}: {made}"


def _label_of(report: CheckReport) -> Who | None:
    """Return a check's label, beside the id of whoever typed it."""
    credit, earlier = report.credit, report.earlier_label
    if report.label:
        return Who(report.label, credit.by_user_id or credit.user_id)
    return earlier if earlier and earlier.user_id else None


@shows(CheckReport)
def check(report: CheckReport, style: CardStyle) -> Reply:
    result, patient = report.check, report.patient
    label = _label_of(report)
    author = f"{report.credit} · {label.name if label else report.using or 'check'}"
    lines = hand_lines(result, style)
    if patient:
        author += f" → {patient.name}"
        lines.append(f"**{safe(patient.name)}** is {'stable' if result.success else 'still dying'}")
    lines += small_print(*working(result, report.bonus, style)) + small_print(lack_words(report.bonus))
    made = embed(title_of(result), "\n".join(lines), author=author, colour=colour_of(result))
    return Reply([made], revealable=True, repeatable=not (patient and result.success))


def hand_words(check: Check) -> str:
    """Name a result, such as "two pair" or "natural 1, minor malfunction"."""
    if check.natural == 1:
        return "natural 1" + (f", {check.malfunction} malfunction" if check.malfunction else "")
    return ("natural 20, " if check.natural else "") + RANK_NAMES[check.rank]


def made_words(check: Check) -> str:
    """Name a result for the history, where it stands beside the cards and so must explain a penalty."""
    if check.hand and check.rank < check.hand.rank:
        natural = "natural 20, " if check.natural else ""
        return f"{natural}{RANK_NAMES[check.hand.rank]}, which counts as {rank_words(check.rank)}"
    return hand_words(check)


@tells(CheckReport)
def _checked(report: CheckReport) -> str:
    result, credit = report.check, report.credit
    verdict = f"{'passed' if result.success else 'failed'} a DC {result.dc}" if result.dc else "made a"
    about = f" ({report.using})" if report.using else ""
    if label := _label_of(report):
        about = theirs(f" ({label.name})", label.user_id, stand_in="")
    elif report.bonus.unknown_skill:
        about = theirs(about, credit.by_user_id or credit.user_id, stand_in="")
    aid = f" {report.patient} is {'stable' if result.success else 'still dying'}." if report.patient else ""
    return f"{credit.marked} {verdict} check{about} at {report.bonus.total:+}: {made_words(result)}.{aid}"
