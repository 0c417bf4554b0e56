"""An ability with a save and a DC, as the clauses of a power. What is not printed plainly is left as text."""

import re
from dataclasses import dataclass

from bot.rules.parsing.effect_lines import condition_called
from bot.rules.parsing.printed import trimmed
from bot.rules.powers import MAX_POWER_NOTE
from bot.rules.stat_blocks.defences import ENERGY, as_type

_LONGEST = 1500
_SAVES = {
    "for": "Fortitude",
    "con": "Fortitude",
    "ref": "Reflex",
    "dex": "Reflex",
    "wil": "Will",
    "wis": "Will",
}
_SAVE_NAME = r"(?:fort(?:itude)?|ref(?:lex)?|will|(?:constitution|dexterity|wisdom)(?= sav))\b"
_SAVE = re.compile(
    rf"\bdc (?P<dc>\d{{1,3}}),? (?P<name>{_SAVE_NAME})"
    rf"|\b(?P<name_first>{_SAVE_NAME})(?: saving throw| save)?(?: for)?(?: half| negates)?[:,]? \(?dc "
    r"(?P<dc_after>\d{1,3})\b(?! ?\+)"
)
_DC = re.compile(r"\bdc (\d{1,3})\b")
_SENTENCE_END = re.compile(r"(?<!\bft)\. ")
_SAYS_THE_OUTCOME = re.compile(r"(?:on a fail|on a success|failure|success:|an? \w+ takes)")

_ROLL = r"\d{1,3}d\d{1,3}(?: ?[-+] ?\d{1,3}(?![\dd]))?"
_ABILITY = r"(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma)\b"
_UNITS = r"(?:round|minute|hour|day)s?\b"
_DAMAGE = re.compile(
    rf"(?<![\dd])(?>(?P<roll>{_ROLL})\)?(?: points?(?: of)?)?)"
    rf"(?! (?:{_UNITS}|(?:temporary |permanent )?{_ABILITY}|negative levels?|feet|times|bleed|hit points))"
    r"(?![a-z ]{0,25}(?:at the (?:start|end)|(?:per|each|every) round))"
    r"(?: (?P<type>[a-z]+)(?P<sure> damage| energy)?)?"
)
_NOT_TYPES = ("bludgeoning", "piercing", "slashing", "damage", "additional", "extra", "nonlethal")
_ABILITY_DAMAGE = re.compile(rf"\b({_ROLL}|\d) (?:points? of )?(?:temporary )?({_ABILITY})")
_CONDITION = re.compile(
    r"(?:^|, |\bor |\band |\btarget |\bcreature |\bit )(?:be |becomes? |is |are |falls? |has the )?"
    r"(?:knocked )?(asleep|blinded|dazed|entangled|fatigued|frightened|paraly[sz]ed|prone|shaken|sickened"
    r"|stunned)\b"
)
_FOR = rf"\bfor ((?:{_ROLL}|\d{{1,3}}|an?|one) {_UNITS})"
_LASTS = re.compile(rf"[^.,;]{{0,30}}?{_FOR}")
_AFFLICTION = re.compile(
    r"(?:; ?(?:initial )?effect|\binitial(?: and secondary)? damage|incubation[^,;]*[,;]) (.*)"
)
# The words that only say who saves against what, which the save's own clause says already.
_SAVE_OR = re.compile(
    r"(?:\b(?:and )?(?:the target|it) must [a-z ]{1,16})?(?:\b\w+ )?dc \d+[a-z ,]{0,30}?\bor "
)
_NEXT_TURN = re.compile(r"[^.,;]{0,30}?until the (?:start|end) of [\w' ]{1,30} next turn")
_PROVISO = re.compile(r"\b(?:if|while|unless|whenever|when)\b")
_ON_A_FAILURE = re.compile(r"\bor\b|\bfail|\bnegates\b")
_MANY = re.compile(
    r"\b(?:cone|line|radius|burst|cloud|spread|emanation|sphere|area|(?:each|all|every|any) [a-z -]{0,20}"
    r"(?:creature|thing)|creatures|within \d+ f)|^\d+ ft"
)
_ONE = re.compile(r"\b(?:one|a single) (?:[a-z]+ )?(?:creature|target|humanoid|foe)|\ba target\b")
_A_DAY = re.compile(r"\b(\d{1,2}|once|twice|three|four|five)(?: times)? ?(?:/|per |a )day\b")
_COUNTS = {"once": 1, "twice": 2, "three": 3, "four": 4, "five": 5}
_EVERY = re.compile(rf"\bevery (?:{_ROLL}|\d{{1,2}}) rounds|\brecharge (?:[2-5]-)?6")
_SELDOM = re.compile(r"\bonce (?:per|an?|every) (?:hour|fight|week)|recharges? after[a-z ]* rest")


@dataclass(frozen=True)
class Forced:
    """A save that an ability forces, and the words around it that say what follows."""

    name: str
    dc: int
    before: str
    after: str

    @property
    def words(self) -> str:
        return self.before + self.after


def find_save(text: str, *, is_breath: bool = False) -> Forced | None:
    """Return the one save that lower-case text forces, or None. A breath that names none is
    Reflex for half.
    """
    text = text[:_LONGEST]
    if is_breath and (first := re.match(r"(.*?\bdc \d+.*?)[;,] or (?!half|take|be)", text)):
        text = first[1]  # the first of two breaths
    saves = list(_SAVE.finditer(text))
    if not saves:
        dc = _DC.search(text) if is_breath and not re.search(r"\b(?:fort|will|sav)", text) else None
        return Forced("Reflex", int(dc[1]), text, ", half") if dc else None
    figures = [
        (_SAVES[(save["name"] or save["name_first"])[:3]], int(save["dc"] or save["dc_after"]))
        for save in saves
    ]
    if len(set(figures)) > 1 and not is_breath:
        return None
    before = _SENTENCE_END.split(text[: saves[0].start()])[-2:]
    sentence, *later = _SENTENCE_END.split(text[saves[0].start() :])
    for following in later[:2]:
        if not _SAYS_THE_OUTCOME.match(following):
            break
        sentence += f". {following}"
    name, dc_figure = figures[0]
    return Forced(name, dc_figure, ". ".join(before), sentence)


def outcome_clauses(forced: Forced, *, is_breath: bool = False) -> list[str] | None:
    """Return the save and what failing it does, or None if damage is printed and its part is not plain."""
    damage = _damage(forced.after) or _damage(forced.before)
    halves = re.search(r"\bhal(?:f|ve[sd]?)\b", forced.words) is not None
    if is_breath and not re.search(r"negates|\bor take", forced.words):
        halves = True
    if damage and not halves:
        follows = _damage(forced.after) and _ON_A_FAILURE.search(forced.after)
        if not (follows or "negates" in forced.after):
            return None
    result = "half" if damage and halves else "negates"
    return [f"{forced.name} {forced.dc} {result}", *damage, *_condition(forced)]


def _damage(text: str) -> list[str]:
    """Return the first damage in the text, and any that "and" or "plus" joins to it."""
    clauses: list[str] = []
    end = 0
    for found in _DAMAGE.finditer(_PROVISO.split(text)[0] if _SAVE.match(text) else text):
        if clauses and not re.fullmatch(r" (?:and|plus) (?:\d+ \()?", text[end : found.start()]):
            break
        word = found["type"] or ""
        if not re.fullmatch(ENERGY, word) and (word in _NOT_TYPES or not found["sure"]):
            # "A cone of fire 10d10" names its type first.
            named = re.search(rf"\bof ({ENERGY})\b", text[: found.start()])
            word = named[1] if named else ""
        clauses.append(f"{found['roll']} {as_type(word) if word else 'damage'}")
        end = found.end()
    if flat := not clauses and re.search(r"\bor (?:takes? )?(\d{1,3} damage)\b", text):
        return [flat[1]]
    return clauses


def _condition(forced: Forced) -> list[str]:
    """Return the condition that failing the save brings, if it is one of ours, and how long it lasts."""
    text = _PROVISO.split(forced.after)[0].partition("success")[0]
    if re.search(r"\bnegates\b", text):
        text = forced.words
    found = _CONDITION.search(text)
    if found is None:
        return []
    if lasts := _LASTS.match(text, found.end()):
        return [found[1], lasts[1]]
    return [found[1], "1 round"] if _NEXT_TURN.match(text, found.end()) else [found[1]]


def on_hit_clauses(name: str, text: str) -> list[str] | None:
    """Return the clauses of a poison or the like. What is none of our conditions is a note."""
    forced = find_save(text)
    if forced is None:
        return None
    if effect := _AFFLICTION.search(forced.after):
        return _affliction(forced, effect[1])
    clauses = outcome_clauses(forced)
    if clauses is None or (_damage(forced.before) and not _damage(forced.after)):
        return None
    sentence = forced.before.rpartition(". ")[2] + forced.after
    if len(clauses) == 1 and (condition := condition_called(name)):
        lasts = re.search(_FOR, sentence)
        clauses += [condition, lasts[1]] if lasts else [condition]
    if len(clauses) == 1:
        return [*clauses, *_ability_damage(forced.after), note(_SAVE_OR.sub("", sentence, count=1))]
    proviso = re.match(r"if the target (?!is a creature,)[^,.]*", sentence)
    return [*clauses, note(proviso[0])] if proviso else clauses


def _ability_damage(text: str) -> list[str]:
    """Return what the first dose does to the victim's scores."""
    first = re.split(r"[;/]|, secondary|\bthen\b", text)[0]
    rolls = {name[:3]: roll for roll, name in reversed(_ABILITY_DAMAGE.findall(first))}
    return [f"{roll} {name} damage" for name, roll in reversed(rolls.items())]


def _affliction(forced: Forced, effect: str) -> list[str]:
    """Read a poison or a disease in its books' own form. Only the first dose of a quick one is played."""
    is_slow = re.search(r"onset|incubation", forced.after)
    scores = [] if is_slow else _ability_damage(effect)
    return [f"{forced.name} {forced.dc} negates", *scores, note(_SAVE.sub("", forced.after, count=1))]


def used_clauses(text: str, limit: str, *, is_breath: bool) -> list[str] | None:
    """Return the clauses of an ability that its owner uses. `limit` is any printed beside its name."""
    forced = find_save(text, is_breath=is_breath)
    clauses = outcome_clauses(forced, is_breath=is_breath) if forced else None
    if clauses is None or len(clauses) == 1:
        return None
    if is_breath or (_MANY.search(text[:_LONGEST]) and not _ONE.search(text[:_LONGEST])):
        clauses.append("area")
    elif clauses[0].endswith("half"):
        clauses.append("1 target")
    return clauses + _cost(f"{limit}; {text[:_LONGEST]}", is_breath=is_breath)


def _cost(text: str, *, is_breath: bool) -> list[str]:
    if found := _A_DAY.search(text):
        return [f"{_COUNTS.get(found[1], found[1])}/day"]
    if found := _EVERY.search(text):
        return [found[0]]
    if re.search(r"\bonce (?:per|a|every) minute", text):
        return ["every 10 rounds"]
    if found := _SELDOM.search(text):
        return ["1/day", note(found[0])]
    # The usual wait, which the books leave to their glossaries.
    return ["every 1d4 rounds"] if is_breath and not re.search("at will|every round", text) else []


def note(text: str) -> str:
    """Return text as a power's note: in quote marks, and short enough."""
    text = re.sub('["“”„«»]', "'", trimmed(text))
    text = re.sub(
        r"\b(?:str|dex|con|int|wis|cha)\b", lambda name: name[0].title(), text.replace("dc ", "DC ")
    )
    room = MAX_POWER_NOTE // 2
    return f'"{text if len(text) <= room else text[: room - 1].rstrip() + "…"}"'
