"""A check, and the lines that explain any test."""

from bot.game.cards.checks import CheckReport
from bot.game.core.actors import Bonus
from bot.game.core.events import theirs
from bot.rules.cards import LITTLE_JOKER
from bot.rules.checks import DC_PER_RANK, Check, cards_for, ranks_lost
from bot.rules.hands import HAND_SIZE, RANK_NAMES
from bot.ui.look import Look, hand_line, rank_words
from bot.ui.reply import BLUE, GOLD, GREEN, RED, Reply, embed
from bot.ui.results import shows, tells
from bot.ui.text import count, safe, sentence, signed


def sum_words(bonus: Bonus) -> str:
    """Such as "Dexterity +3, bonus +2 = +5"."""
    terms = ", ".join(f"{safe(term.name)} {signed(term.amount)}" for term in bonus.terms)
    if bonus.total != sum(term.amount for term in bonus.terms):
        return sentence(f"{terms} = {signed(bonus.total)} (the limit)")
    return sentence(terms + (f" = {signed(bonus.total)}" if len(bonus.terms) > 1 else ""))


def draw_words(modifier: int) -> str:
    lost = ranks_lost(modifier)
    return f"{cards_for(modifier)} cards" + (f", {count(lost, 'rank')} lower" if lost else "")


def need_words(check: Check, against: str) -> str:
    return f"{rank_words(check.needed)} ({against} {check.dc})"


def margin_words(rank: int, needed: int) -> str:
    if rank == needed:
        return "met exactly"
    return f"{count(abs(rank - needed), 'rank')} {'over' if rank > needed else 'short'}"


def test_lines(check: Check, bonus: Bonus, look: Look, against: str = "DC") -> list[str]:
    lines = [look.cards(check.cards)]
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
    lines.append(hand_line(hand))
    if len(check.cards) > HAND_SIZE:
        lines.append(f"Best five: {look.cards(hand.five)}")
    if bonus.terms:
        lowered = f", so it counts as {rank_words(check.rank)}" if check.rank < hand.rank else ""
        lines.append(f"{sum_words(bonus)}: {draw_words(check.modifier)}{lowered}")
    if check.dc is not None:
        short = check.natural and check.rank < check.needed
        margin = "a natural 20 always succeeds" if short else margin_words(check.rank, check.needed)
        lines.append(f"Needed {need_words(check, against)}: {margin}")
    elif check.rank:
        rounded = (
            f", and by this table's rounding up to {check.highest_dc}"
            if check.highest_dc % DC_PER_RANK
            else ""
        )
        lines.append(f"{sentence(rank_words(check.rank))} meets DC {check.rank * DC_PER_RANK}{rounded}")
    return lines


def colour_of(check: Check) -> int:
    if check.natural == 20:
        return GOLD
    return RED if not check.success else BLUE if check.dc is None else GREEN


@shows(CheckReport)
def check(report: CheckReport, look: Look) -> Reply:
    result = report.check
    if result.natural:
        title = "Success: natural 20" if result.success else "Failure: natural 1"
        title += ", meets any DC" if result.success and result.dc is None else ""
    elif result.dc is None:
        title = f"Success up to DC {result.highest_dc}" if result.success else "Failure: meets no DC"
    else:
        title = f"{'Success' if result.success else 'Failure'}: {RANK_NAMES[result.rank]}"
    author = f"{report.credit} · {report.label or 'check'}"
    text = "\n".join(test_lines(result, report.bonus, look))
    return Reply([embed(title, text, author=author, colour=colour_of(result))], revealable=True)


def hand_words(check: Check) -> str:
    """Such as "two pair" or "natural 1, minor malfunction"."""
    if check.natural == 1:
        return "natural 1" + (f", {check.malfunction} malfunction" if check.malfunction else "")
    return ("natural 20, " if check.natural else "") + RANK_NAMES[check.rank]


def made_words(check: Check) -> str:
    """For the history, where it stands beside the cards and so must explain a penalty."""
    if check.hand and check.rank < check.hand.rank:
        natural = "natural 20, " if check.natural else ""
        return f"{natural}{RANK_NAMES[check.hand.rank]}, which counts as {rank_words(check.rank)}"
    return hand_words(check)


@tells(CheckReport)
def _checked(report: CheckReport) -> str:
    result, credit = report.check, report.credit
    verdict = f"{'passed' if result.success else 'failed'} a DC {result.dc}" if result.dc else "made a"
    about = f" ({report.using})" if report.using else ""
    if report.label:
        about = theirs(f" ({report.label})", credit.by_user_id or credit.user_id, stand_in="")
    return f"{credit.marked} {verdict} check{about} at {report.bonus.total:+}: {made_words(result)}."
