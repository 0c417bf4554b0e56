"""The history as pages or a recap, and each player's luck."""

from collections.abc import Sequence
from itertools import groupby

from bot.game.campaign.history import MAX_LUCK_ENTRIES, HistoryFile, HistoryPage, Luck, LuckReport, Story
from bot.game.cards.reveals import can_reveal
from bot.game.core.options import Option
from bot.game.core.seats import DAY
from bot.rules.cards import from_codes
from bot.store.log import Entry
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply, button, embed, menu
from bot.ui.results import shows
from bot.ui.taps import Tap
from bot.ui.text import channels_words, clip, count, fit, safe, short

_FEW_TESTS = 20


def _left_out_words(unviewable: Sequence[int]) -> str | None:
    if not unviewable:
        return None
    return (
        f"The history of {channels_words(unviewable)} is left out. The bot can't view what is there, so it "
        "can't tell who may read it. Please grant it View Channel there."
    )


def _entry(entry: Entry, style: CardStyle, *, as_faces: bool, length: int) -> str:
    marks = (" · secret" if entry.secret else "") + (" · **undone**" if entry.undone else "")
    link = f" · [message]({entry.link})" if entry.link else ""
    lines = [f"<t:{entry.at}:R>{marks}{link}", clip(safe(entry.summary.replace("\n", " ")), length)]
    if as_faces and len(entry.hands) <= 2:
        lines += [style.cards(from_codes(codes)) for _, codes in entry.hands]
    elif entry.hands:
        lines.append(f"`{clip(' | '.join(codes for _, codes in entry.hands), length // 2)}`")
    return "\n".join(lines) + "\n"


@shows(HistoryPage)
def page(found: HistoryPage, style: CardStyle) -> Reply:
    text = fit(
        [_entry(entry, style, as_faces=as_faces, length=length) for entry in found.entries]
        for as_faces, length in ((True, 600), (False, 600), (False, 350), (False, 190))
    )
    reply = Reply(
        [embed("History, newest first", text or "Nothing has happened yet.")],
        content=_left_out_words(found.unviewable),
        private=True,
    )
    if found.entries and (found.has_newer or found.has_older):
        who = found.who or 0
        newer = button("Newer", Tap.NEWER.id(found.entries[0].id, who), enabled=found.has_newer)
        older = button("Older", Tap.OLDER.id(found.entries[-1].id, who), enabled=found.has_older)
        reply.rows = [[newer, older]]
    secrets = [Option(str(entry.id), entry.summary) for entry in found.entries if can_reveal(entry)]
    if secrets:
        reply.rows.append(menu("Reveal a secret draw…", Tap.REVEAL_PICKED.id(), secrets))
    return reply


def _verdict(player: Luck) -> str:
    if player.tests < _FEW_TESTS:
        return "too few to tell"
    if abs(player.deviations) < 2:
        return "ordinary luck"
    verdict = "lucky" if player.deviations > 0 else "unlucky"
    return f"very {verdict}" if abs(player.deviations) >= 3 else verdict


@shows(LuckReport)
def _luck(report: LuckReport, style: CardStyle) -> Reply:
    lines = [
        f"**{short(player.name, 30)}**, {count(player.tests, 'test')}: {_verdict(player)}\n"
        f"Average rank {player.ranks / player.tests:.2f}, "
        f"expected {player.expected_ranks / player.tests:.2f}\n"
        f"Natural 20s {player.twenties}, expected {player.expected_twenties:.1f}\n"
        f"Natural 1s {player.ones}, expected {player.expected_ones:.1f}\n"
        for player in report.players
    ]
    made = embed("Luck", fit([lines or ["No one has made a test yet."]]))
    made.set_footer(
        text=f"Against a fresh deck, over the last {MAX_LUCK_ENTRIES:,} entries. "
        "With a fair deck, about 1 player in 20 still looks lucky or unlucky."
    )
    return Reply([made], content=_left_out_words(report.unviewable), private=True)


@shows(Story)
def _recap(story: Story, style: CardStyle) -> Reply:
    since = "the start"
    if story.since is not None:
        since = f"you last acted, <t:{story.since}:R>" if story.is_own_action else f"<t:{story.since}:f>"
    head = [f"-# Fights, falls, naturals and levels since {since}"]
    if story.has_more:
        head.append(f"-# These are the latest {len(story.entries)}. `/history export` has the rest.")
    if not story.entries:
        head.append("Nothing of the kind has happened. Try `/history recap since:last week`.")
    text = fit(head + _story_lines(story, length) for length in (400, 200, 100, 70))
    return Reply([embed("The story so far", text)], content=_left_out_words(story.unviewable), private=True)


def _story_lines(story: Story, length: int) -> list[str]:
    lines = []
    for _, of_a_day in groupby(story.entries, lambda entry: entry.at // DAY):
        entries = list(of_a_day)
        lines.append(f"**<t:{entries[0].at}:D>**")
        lines += [clip(safe(entry.summary.replace("\n", " ")), length) for entry in entries]
    return lines


@shows(HistoryFile)
def _file(file: HistoryFile, style: CardStyle) -> Reply:
    cut_short = "" if file.is_whole else " These are the newest; older ones did not fit."
    text = f"History entries: {file.entries:,}.{cut_short}"
    if file.unviewable:
        text += f" {_left_out_words(file.unviewable)}"
    return Reply(content=text, file=(file.filename, file.data), private=True)
