"""The one place where a sheet's effects are summed. Each part keeps the name of what gave it."""

from collections.abc import Iterable, Iterator

from bot.rules.characters import ABILITIES, CONSTITUTION, DEXTERITY, STRENGTH, WISDOM, Sheet, ability_modifier
from bot.rules.effects import MAX_FIGURE, MELEE, RANGED, Clause, DiceSum, Does
from bot.rules.parsing.effect_lines import condition_called
from bot.rules.parsing.tidying import fold
from bot.rules.skills import GRAPPLE, INITIATIVE, key_ability
from bot.rules.terms import Term

_SAVE_ABILITIES = {"Fortitude": CONSTITUTION, "Reflex": DEXTERITY, "Will": WISDOM}


def clauses_of(sheet: Sheet, does: Does) -> list[tuple[str, Clause]]:
    """Return the clauses of one kind that are in force, each with the name of its condition or power."""
    return sheet.effects.get(does, [])


def cause_of(sheet: Sheet, does: Does) -> str | None:
    """Return the name of the first condition or power that does this, or None."""
    found = clauses_of(sheet, does)
    return found[0][0] if found else None


def _terms(sheet: Sheet, does: Does, of: str | None = None, *, general: bool = True) -> list[Term]:
    """Return the clauses that hold in general, or for `of`. One for Knowledge holds for all its fields."""
    subjects = {fold(of), fold(of.partition("(")[0])} if of else set()
    return [
        Term(name, clause.amount)
        for name, clause in clauses_of(sheet, does)
        if (general if clause.of is None else fold(clause.of) in subjects)
    ]


def _by_name(terms: Iterable[Term]) -> tuple[Term, ...]:
    sums: dict[str, int] = {}
    for term in terms:
        sums[term.name] = sums.get(term.name, 0) + term.amount
    return tuple(Term(name, amount) for name, amount in sums.items() if amount)


def _reach(melee: bool) -> str:
    return MELEE if melee else RANGED


def _scores(sheet: Sheet, ability: int) -> Iterator[tuple[str, int]]:
    """Yield each effect on an ability, with the score once it and those before it are counted."""
    score = sheet.scores[ability]
    for name, clause in clauses_of(sheet, Does.SCORE):
        if score is not None and clause.of == ABILITIES[ability]:
            score += clause.amount
            yield name, max(score, 1)


def score_now(sheet: Sheet, ability: int) -> int | None:
    moved = [score for _, score in _scores(sheet, ability)]
    return moved[-1] if moved else sheet.scores[ability]


def _score_terms(sheet: Sheet, ability: int, highest: int = MAX_FIGURE) -> list[Term]:
    """Return how far effects have moved an ability's modifier, counting none of it above `highest`."""
    terms, before = [], min(sheet.modifier(ability), highest)
    for name, score in _scores(sheet, ability):
        now = min(ability_modifier(score), highest)
        terms.append(Term(name, now - before))
        before = now
    return terms


def attack_terms(sheet: Sheet, *, melee: bool) -> tuple[Term, ...]:
    if not sheet.effects:
        return ()
    ability = STRENGTH if melee else DEXTERITY
    return _by_name([*_terms(sheet, Does.ATTACKS, _reach(melee)), *_score_terms(sheet, ability)])


def damage_terms(sheet: Sheet, *, melee: bool) -> tuple[Term, ...]:
    """Return what joins the flat bonus of the bearer's weapon hits."""
    if not sheet.effects:
        return ()
    strength = _score_terms(sheet, STRENGTH) if melee else []
    return _by_name([*_terms(sheet, Does.DAMAGE, _reach(melee)), *strength])


def extra_dice(sheet: Sheet, *, melee: bool) -> list[tuple[str, DiceSum]]:
    found = clauses_of(sheet, Does.EXTRA_DICE)
    return [
        (name, clause.dice) for name, clause in found if clause.dice and clause.of in (None, _reach(melee))
    ]


def armour_terms(sheet: Sheet, *, melee: bool | None) -> tuple[Term, ...]:
    """Return what changes any of the three ACs against a melee attack, a ranged one, or (None) any."""
    if not sheet.effects:
        return ()
    terms = _terms(sheet, Does.AC, None if melee is None else _reach(melee))
    if cause := cause_of(sheet, Does.FLAT_FOOTED):
        terms.append(Term(cause, sheet.flat_footed_ac - sheet.armour_class))
        return _by_name([*terms, *_score_terms(sheet, DEXTERITY, highest=0)])
    return _by_name([*terms, *_score_terms(sheet, DEXTERITY)])


def initiative_terms(sheet: Sheet) -> tuple[Term, ...]:
    if not sheet.effects:
        return ()
    return _by_name([*_terms(sheet, Does.INITIATIVE), *_score_terms(sheet, DEXTERITY)])


def _ability_behind(name: str) -> int | None:
    if name in ABILITIES:
        return ABILITIES.index(name)
    return {**_SAVE_ABILITIES, GRAPPLE: STRENGTH, INITIATIVE: DEXTERITY}.get(name, key_ability(name))


def check_terms(sheet: Sheet, name: str | None, *, save: bool = False) -> tuple[Term, ...]:
    """Return what changes a test made with an ability, a save, a skill or nothing.

    With `save` it counts as a save whatever it is made with, as a blackjack hand does. A clause for
    the very skill still counts then, and one for all checks does not.
    """
    terms = _terms(sheet, Does.SAVES if save or name in _SAVE_ABILITIES else Does.CHECKS, name)
    if save:
        terms += _terms(sheet, Does.CHECKS, name, general=False)
    if name == INITIATIVE:
        terms += _terms(sheet, Does.INITIATIVE)
    if name and (ability := _ability_behind(name)) is not None:
        terms += _score_terms(sheet, ability)
    return _by_name(terms)


def reduction(sheet: Sheet) -> int:
    """Return the damage reduction in force. Of several, the highest counts."""
    return max([sheet.dr, *(clause.amount for _, clause in clauses_of(sheet, Does.REDUCTION))])


def is_immune(sheet: Sheet, name: str) -> bool:
    """Whether it is immune to the type of damage, the condition or the power of this name."""
    immunities = {fold(clause.of or "") for _, clause in clauses_of(sheet, Does.IMMUNE)}
    if not immunities:
        return False
    # "immune sleep" is kept as the built-in "asleep", and still stops a power called Sleep.
    return fold(name) in immunities or fold(condition_called(name) or name) in immunities
