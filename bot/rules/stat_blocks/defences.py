"""What a creature always has: healing, resistances, immunities, weaknesses and evasion, as lines of power."""

import re
from collections.abc import Iterable, Iterator

from bot.rules.effects import Does
from bot.rules.parsing.effect_lines import read_type
from bot.rules.powers import Power
from bot.rules.stat_blocks import labels

ENERGY = "acid|cold(?! iron)|electricity|electrical|electric|lightning|fire|force|sonics?|thunder"
_OTHER_TYPES = "poison|necrotic|radiant|psychic|negative|positive"
_TYPE = rf"(?:{ENERGY}|{_OTHER_TYPES})(?: energy)?(?: damage| effects| attacks)?\b"
_TYPES = rf"{_TYPE}(?:(?:, {_TYPE}){{0,8}},? and {_TYPE})?"
_CONDITIONS = {
    "paraly[sz]ed|paralysis": "paralysed",
    "(?:magic(?:al)? )?sleep": "asleep",
    "stun(?:ned|ning)?": "stunned",
    "blind(?:ed|ness)": "blinded",
    "fatigued?": "fatigued",
    "fear|frightened": "frightened",
    "dazed?": "dazed",
    "disease": "disease",
    **{name: name for name in ("prone", "grappled", "sickened", "shaken")},
}
# These may stand in a list of immunities, which goes on past them.
_UNPLAYED = (
    r"petrification|polymorph\w*|charm|compulsion|death|critical hits|mind-affecting|magic|energy drain"
    r"|ability (?:damage|drain)|transformation|confusion|flanking|nausea|gaze"
)
_SOMETIMES = re.compile(
    r" ?\(((?=[^()]*\b(?:points?|only|when|while|if|in|on|at|vs|during)\b)[^()]{1,100})\)"
)
_RESISTANCE = re.compile(
    rf"(?<!to )\b(?P<types>{_TYPES}) resistance:? \(?(?P<amount>\d{{1,3}})\b\)?"
    rf"|\bresist(?:s|ant|ances?)?(?: to)? \(?(?P<list>(?:(?:, |,? and )?{_TYPES} \d{{1,3}}\b){{1,9}})"
)
_AMOUNT = re.compile(rf"\b({_TYPES}) (\d{{1,3}})\b|\b(\d{{1,3}}) ({_TYPE})")
_HEALING = re.compile(r"\b(fast heal(?:ing)?|regeneration|regenerates?):? \(?(\d{1,3})\b(?!d)\)?( ?\(.*?\))?")
_STOPS = re.compile(
    rf"\b(?:{ENERGY}|necrotic|radiant|negative|positive|good|evil|lawful|chaotic|holy|unholy|silver|iron"
    r"|adamantine)\b"
)
_WHAT_STOPS_IT = re.compile(r"[^.]*\b(?:(?:normal|lethal) damage|doesn't function)[^.]*")
_EACH_TURN = re.compile(r"regains (\d{1,3}) hit points at the start of (?:each of )?its turns?( if [^.]*)?")
_KIND_OF_ROW = {
    labels.RESIST: Does.RESIST,
    labels.IMMUNE: Does.IMMUNE,
    "Condition Immunities": Does.IMMUNE,
    labels.WEAKNESSES: Does.VULNERABLE,
}


def as_type(word: str) -> str:
    """Return a type of damage as a line of power names it."""
    first = word.split()[0].removesuffix("s")
    return first if re.fullmatch(ENERGY, first) else f"{first} damage"


def read_defences(rows: dict[str, str], *, halves: bool) -> Iterator[str]:
    """Yield a line for each kind of defence in these rows, which are in lower case.

    With `halves`, a resistance with no figure is half damage, as in the fifth edition.
    """
    resists: dict[str, str] = {}
    immune: list[str] = []
    vulnerable: list[str] = []
    for label, text in rows.items():
        if text.startswith("to "):
            text, label = f"{label.lower()} {text}", ""
        text = _take_resistances(text, resists)
        if label == labels.RESIST:
            _add_amounts(text, resists)
            if halves:
                resists |= dict.fromkeys(map(as_type, filter(_is_type, _items(text))), "")
        immune += _items(text) if label in (labels.IMMUNE, "Condition Immunities") else []
        immune += _named_with(text, "immun(?:e|ity|ities)")
        vulnerable += _items(text) if label == labels.WEAKNESSES else []
        vulnerable += _named_with(text, "vulnerab(?:le|ility|ilities)")
    kinds = {
        "Resistances": [f"resist {name} {amount}" for name, amount in resists.items()],
        "Immunities": [f"immune {name}" for name in map(_immunity, immune) if name],
        "Weaknesses": [f"vulnerable {as_type(name)}" for name in filter(_is_type, vulnerable)],
        "Evasion": ["evasion" for text in rows.values() if {"evasion", "improved evasion"} & {*_items(text)}],
    }
    for name, clauses in kinds.items():
        if clauses:
            yield f"{name}: always, {', '.join(dict.fromkeys(clauses))}"


def is_all_played(label: str, text: str, powers: Iterable[Power]) -> bool:
    """Return whether a row of resistances, immunities or weaknesses says nothing that these powers do not."""
    # Fear is more than the one condition that is played for it.
    if label not in _KIND_OF_ROW or re.search(r"(?i)\(|\bfear\b", text):
        return False
    played = {
        clause.of
        for power in powers
        if power.always
        for clause in power.effect
        if clause.does is _KIND_OF_ROW[label]
    }
    items = (re.sub(r"^vulnerab\w+ to | \d{1,3}$", "", item) for item in _items(text.lower()) if item)
    return all(name and (read_type(name) or name) in played for name in map(_immunity, items))


def _take_resistances(text: str, resists: dict[str, str]) -> str:
    """Add each "fire resistance 10" and "resistance to fire 10" to `resists`. Return the rest of the text."""
    for found in _RESISTANCE.finditer(text):
        if not _SOMETIMES.match(text, found.end()):
            _add_amounts(found["list"] or f"{found['types']} {found['amount']}", resists)
    return _RESISTANCE.sub(";", text)


def _add_amounts(text: str, resists: dict[str, str]) -> None:
    for found in _AMOUNT.finditer(text):
        if not _SOMETIMES.match(text, found.end()):
            for name in re.findall(_TYPE, found[1] or found[4]):
                resists.setdefault(as_type(name), found[2] or found[3])


def _items(text: str) -> list[str]:
    """Cut a list into its items. One that holds only sometimes is spoilt, so that it matches nothing."""
    text = re.sub(r"(?<=\w) ?\([^()]*+\)", "", _SOMETIMES.sub("?", text))
    return [item.strip(" .()") for item in re.split(r"[,;]|\band\b", text)]


def _is_type(item: str) -> bool:
    return re.fullmatch(_TYPE, item) is not None


def _immunity(item: str) -> str | None:
    if _is_type(item):
        return as_type(item)
    item = item.removesuffix(" effects")
    return next((name for words, name in _CONDITIONS.items() if re.fullmatch(words, item)), None)


def _named_with(text: str, word: str) -> list[str]:
    """Return what a row of qualities names with this word: "fire immunity", "immunity to acid and cold"."""
    names = []
    for found in re.finditer(rf"\b({_TYPES}) {word}\b(?! to)", text):
        names += _items(found[1])
    for found in re.finditer(rf"\b{word} (?:\((?:to )?([^()]*+)\)|to (?=([^;]{{1,200}})))", text):
        if found[1]:
            names += _items(found[1])
            continue
        # The list runs into the row's other qualities, so it ends with "and" or with a word that is not its.
        for index, part in enumerate(found[2].split(", ")):
            first = _items(part)[0]
            if index and first and not (_immunity(first) or re.fullmatch(rf"(?:{_UNPLAYED})( \w+)?", first)):
                break
            names += _items(part)
            if re.search(r"\band\b", part):
                break
    return names


def read_healing(rows: dict[str, str], paragraph: str) -> Iterator[str]:
    """Yield a line for fast healing and one for regeneration. `paragraph` is regeneration's own, if any."""
    for text in rows.values():
        for found in _HEALING.finditer(text):
            kind, amount, aside = found[1], found[2], found[3] or ""
            if not kind.startswith("fast"):
                sentence = _WHAT_STOPS_IT.search(paragraph[:1000])
                yield _regeneration(amount, aside.strip(" ()") or (sentence[0].strip() if sentence else ""))
            elif sometimes := _SOMETIMES.match(aside):
                yield f'Fast healing: option, heals {amount} a turn, "{sometimes[1]}"'
            else:
                yield f"Fast healing: always, heals {amount} a turn"
    if found_in_prose := _EACH_TURN.search(paragraph):
        amount, proviso = found_in_prose.groups()
        sentence = _WHAT_STOPS_IT.search(paragraph[:1000])
        # What needs a hit point left never raises the fallen, and so is only healing.
        if proviso:
            yield f'Regeneration: always, heals {amount} a turn, "{proviso.strip()[:150]}"'
        else:
            yield _regeneration(amount, sentence[0].partition(",")[0] if sentence else "")


def _regeneration(amount: str, what_stops_it: str) -> str:
    stops = dict.fromkeys(map(as_type, _STOPS.findall(what_stops_it)))
    line = f"Regeneration: always, regenerates {amount}"
    if stops:
        line += f" except {' or '.join(stops)}"
    if what_stops_it and not (stops and all(re.fullmatch(ENERGY, stop) for stop in stops)):
        line += f', "{what_stops_it.strip()[:150]}"'
    return line
