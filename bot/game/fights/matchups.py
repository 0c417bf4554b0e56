"""What a forecast is asked about: the fight here, or the characters in play against named creatures."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

from bot.game.core import roster
from bot.game.core.actors import known_npcs
from bot.game.core.options import Option, among, as_options
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.game.fights.fight_views import require_behind_screen
from bot.game.fights.taking_turns import Control, fight_for
from bot.rules import bestiary
from bot.rules.creatures import Creature
from bot.rules.errors import Ambiguous, Illegal, Invalid, Stale
from bot.rules.fights.fight import MAX_COMBATANTS, Fight
from bot.rules.fights.forecast import Forecast, lined_up
from bot.rules.house import HouseRules
from bot.rules.parsing.matching import named, pick, wording_of
from bot.rules.parsing.newcomers import read_newcomers
from bot.rules.parsing.tidying import fold, quoted
from bot.store import character_rows

_DEED = "forecast a fight"
_EXAMPLE = "against:Silvertip Grizzly, 3 Timber Wolves"
_BEING_TYPED = re.compile(r"(?:(?P<count>[0-9]{1,2}) ?[x×]?(?: |$))?(?P<name>.*)", re.DOTALL)
_NEEDS_QUOTES = re.compile(r"[,;&]| and ", re.IGNORECASE)


@dataclass(frozen=True)
class Foes:
    """So many of one saved or bestiary creature."""

    name: str
    count: int


@dataclass(frozen=True)
class Matchup:
    """All that a forecast needs from the table, so that it can be played with no database."""

    fight_id: int | None  # of the fight here
    fight: Fight
    house: HouseRules
    tuned: bool  # `house` is the preset, and not the table's own
    against: tuple[Foes, ...] = ()  # if `fight` is not the one here, and was made up of these


@dataclass(frozen=True)
class ForecastView:
    matchup: Matchup
    forecast: Forecast
    wanted: int  # fights, of which there may have been time for fewer


def of_fight(scene: Scene, control: Control | None = None, *, tuned: bool = False) -> Matchup:
    if control is None and scene.fight is None:
        scene.require_gm(_DEED)
        raise Illegal(f"There is no fight here. To try one out, name the foes: /initiative odds {_EXAMPLE}.")
    fight = fight_for(scene, control)
    require_behind_screen(scene, _DEED)
    return _matchup(scene, fight, tuned=tuned)


def against_typed(scene: Scene, text: str) -> Matchup:
    """Match the characters against a list such as "Troll, 5 Outlaws"."""
    scene.require_gm(_DEED)
    names = _model_names(scene)
    whole = named(text, names, str)
    if not whole and not text.strip(", ;"):
        raise Invalid(f"Name the foes, as in {_EXAMPLE}.")
    wanted = [(whole[0], None)] if whole else read_newcomers(text, lambda name: bool(named(name, names, str)))
    counts: Counter[str] = Counter()
    for typed, count in wanted:
        name = pick(typed, names, str, "saved or bestiary creature", "Pick from the list, or use /npc save.")
        if count is None and wording_of(typed).is_plural_of(wording_of(name)):
            raise Ambiguous(f"How many is {quoted(typed)}? Put a number first, as in 3 {typed}.")
        counts[name] += count or 1
    return _against(scene, [Foes(name, count) for name, count in counts.items()], tuned=False)


def numbers_of(against: Sequence[Foes]) -> list[int]:
    """Return the foes as numbers for a button's id: each one's key, and then its count."""
    return [number for foes in against for number in (_key_of(foes.name), foes.count)]


def against_tapped(scene: Scene, numbers: Sequence[int], *, tuned: bool) -> Matchup:
    """Match the characters against the foes that `numbers_of` put on a button."""
    scene.require_gm(_DEED)
    names = {_key_of(name): name for name in _model_names(scene)}
    pairs = list(zip(numbers[::2], numbers[1::2], strict=False))
    if not pairs or any(key not in names or not count for key, count in pairs):
        raise Stale("One of those creatures is no longer saved. Run /initiative odds again.")
    return _against(scene, [Foes(names[key], count) for key, count in pairs], tuned=tuned)


def suggest_foes(scene: Scene, text: str) -> list[Option]:
    """Complete the last name of a list of foes, and keep any number that was typed before it."""
    scene.require_gm(_DEED)
    earlier, _, last = text.rpartition(",")
    typed = _BEING_TYPED.fullmatch(last.strip())
    assert typed is not None
    before = f"{earlier}, " if earlier else ""
    after = f" x{typed['count']}" if typed["count"] else ""
    found = among(typed["name"].removesuffix("s"), as_options(_model_names(scene)))
    names = (f'"{option.name}"' if _NEEDS_QUOTES.search(option.name) else option.name for option in found)
    return as_options(f"{before}{name}{after}" for name in names)


def _key_of(name: str) -> int:
    return crc32(fold(name).encode())


def _model_names(scene: Scene) -> list[str]:
    """Return the names of the saved NPCs that the caller may see, and then the rest of the bestiary's."""
    saved = [npc.name for npc in known_npcs(scene)]
    taken = set(map(fold, saved))
    return saved + [name for name in bestiary.names() if fold(name) not in taken]


def _party(scene: Scene) -> list[Creature]:
    """Return the living characters of the fight here, or if it has none, the campaign's that are in play."""
    party: list[Creature] = [member for member in roster.roster(scene) if scene.fight and not member.is_npc]
    if not party:
        characters = character_rows.in_campaign(scene.db, scene.campaign.id)
        party = [scene.creature_of(character) for character in characters if character.is_in_play]
    return list(filter(roster.is_living, party))


def _against(scene: Scene, against: Sequence[Foes], *, tuned: bool) -> Matchup:
    party = _party(scene)
    if not party:
        raise Illegal("No characters are in play here. A player makes one with /character create.")
    if all(member.is_down for member in party):
        raise Illegal("Every character in play is down. Heal them with /hp or /rest, and ask again.")
    total = len(party) + sum(foes.count for foes in against)
    if total > MAX_COMBATANTS:
        raise Invalid(
            f"A fight holds at most {MAX_COMBATANTS} combatants, and with the characters that is {total:,}. "
            "Name fewer."
        )
    enemies: list[Creature] = []
    for foes in against:
        model = npcs.model(scene, foes.name)
        assert model is not None
        if model.is_out and not model.regenerates:
            raise Illegal(f"{model.name} is saved with no hit points left, so it can't fight.")
        enemies += [model] * foes.count
    return _matchup(scene, lined_up([*party, *enemies]), tuned=tuned, against=tuple(against))


def _matchup(scene: Scene, fight: Fight, *, tuned: bool, against: tuple[Foes, ...] = ()) -> Matchup:
    house = scene.house.tuned() if tuned else scene.house
    return Matchup(scene.fight_id, fight, house, house != scene.house, against)
