"""What autocomplete offers for a test or a shuffle. It shows no more than the caller may know."""

from bot.game.core.actors import bonus_on, find_checker
from bot.game.core.dealer import FINGERPRINT_DIGITS
from bot.game.core.options import MAX_OPTIONS, Option, among, as_options
from bot.game.core.scene import Scene
from bot.rules.characters import ABILITIES, Sheet
from bot.rules.checks import DC_PER_RANK, needed_rank
from bot.rules.hands import RANK_NAMES
from bot.rules.parsing.dc import find_dc
from bot.rules.parsing.tidying import fold
from bot.rules.skills import KEY_ABILITY
from bot.store import character_rows, decks


def dcs(scene: Scene, text: str) -> list[Option]:
    hands = [Option(name, name, f"DC {rank * DC_PER_RANK}") for rank, name in enumerate(RANK_NAMES) if rank]
    if dc := find_dc(text):
        rank = needed_rank(dc, scene.house.rounding)
        needs = f"needs {RANK_NAMES[rank]}" if rank < len(RANK_NAMES) else "needs a natural 20"
        return [Option(str(dc), str(dc), needs), *among(text, hands)]
    return among(text, hands)


def usings(scene: Scene, text: str, actor: str | None) -> list[Option]:
    """Offer the sheet's own abilities, saves and skills, and then the usual skills untrained."""
    sheet = find_checker(scene, actor).sheet
    own = [Option(name, name, f"{bonus_on(sheet, name, 0).total:+}") for name in sheet.bonuses]
    trained = set(map(fold, sheet.skills))
    untrained = (
        Option(name, name, f"{bonus_on(sheet, name, 0).total:+}, from {ABILITIES[ability]}")
        for name, ability in sorted(KEY_ABILITY.items())
        if fold(name) not in trained
    )
    return among(text, [*own, *untrained])


def anyones_usings(scene: Scene, text: str) -> list[Option]:
    """Offer the abilities and saves, the skills of every character here, and then the usual skills."""
    characters = character_rows.in_campaign(scene.db, scene.campaign.id)
    skills = [name for character in characters for name in character.sheet.skills]
    distinct = {fold(name): name for name in [*Sheet().bonuses, *skills, *sorted(KEY_ABILITY)]}
    return among(text, as_options(distinct.values()))


def shuffles(scene: Scene, text: str) -> list[Option]:
    retired = decks.lately_retired(scene.db, scene.table.id, MAX_OPTIONS)
    starts = ((shuffle.fingerprint[:FINGERPRINT_DIGITS], shuffle.drawn) for shuffle in retired)
    return among(text, (Option(start, start, f"{drawn} cards drawn") for start, drawn in starts))
