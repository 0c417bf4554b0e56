"""Making attacks by the rules, with the table's deck. Commands and turn controls both come here."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import KW_ONLY, dataclass, replace

from bot.game.core.actors import Actor, Bonus, Credit, if_any, of_combatant
from bot.game.core.events import Who
from bot.game.core.roster import Wound
from bot.game.core.scene import Scene
from bot.game.fights.attack_record import Gunfire, Lost, Source, Strike, land, moment_of
from bot.game.fights.targets import Target
from bot.game.weapons import finding
from bot.game.weapons.finding import Held
from bot.rules.attacks import AREA_DC
from bot.rules.deck import Deck
from bot.rules.fights import strikes, volleys
from bot.rules.fights.aim import Mark, attacks_in_full
from bot.rules.fights.ammunition import shots_left
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Mode, Setup, Unfinished
from bot.rules.fights.order import is_up
from bot.rules.fights.volleys import Volley
from bot.rules.house import EnemyAc
from bot.rules.shooting import Shot

Armed = tuple[Actor, Held]
_NEVER_DOWN = 10**9


@dataclass(frozen=True)
class Aim:
    """How a weapon is to be fired."""

    mode: Mode
    targets: Sequence[Target]
    bonus: int = 0
    dc: int = AREA_DC
    reliability: int | None = None
    adjacent: Sequence[Target] = ()
    distance: float | None = None
    _: KW_ONLY
    full: bool = False
    nonlethal: bool = False
    ignores_dr: bool = False

    @property
    def setup(self) -> Setup:
        return Setup(
            modifier=self.bonus,
            full=self.full,
            nonlethal=self.nonlethal,
            ignores_dr=self.ignores_dr,
            reliability=self.reliability,
            dc=self.dc,
        )

    def set_up(self, setup: Setup) -> "Aim":
        aim = replace(self, bonus=setup.modifier, dc=setup.dc, reliability=setup.reliability)
        return replace(aim, full=setup.full, nonlethal=setup.nonlethal, ignores_dr=setup.ignores_dr)


def armed(scene: Scene, combatants: Sequence[Combatant]) -> list[Armed]:
    """Each with the weapon in its hand."""
    actors = [of_combatant(scene, one) for one in combatants]
    return [(actor, finding.in_hand(scene, actor)) for actor in actors]


def creature_of(actor: Actor) -> Combatant:
    return actor.combatant or Combatant(0, actor.name, 0, actor.sheet, user_id=actor.credit.user_id)


def credit_of(group: Sequence[Actor]) -> Credit:
    first = group[0]
    return (
        replace(first.credit, who=f"{creature_of(first).group} ×{len(group)}") if group[1:] else first.credit
    )


def _is_in_hand(scene: Scene, actor: Actor, held: Held) -> bool:
    return finding.in_hand(scene, actor).weapon == (held.base or held.weapon)


def rest_of(scene: Scene, group: Sequence[Armed]) -> list[Unfinished]:
    """What they have left of attacks whose target went down, and can still make."""
    rests = {rest.attacker_id: rest for rest in scene.fight.unfinished} if scene.fight else {}
    return [
        rest
        for actor, held in group
        if (one := actor.combatant)
        and (rest := rests.get(one.id))
        and rest.made + rest.left <= attacks_in_full(one.sheet, held.weapon)
        and _is_in_hand(scene, actor, held)
        and not volleys.hindrance(one, held.weapon, rest.mode, scene.house)
    ]


def fire(
    scene: Scene, group: Sequence[Armed], aim: Aim, *, rest: Sequence[Unfinished] = (), exact: bool = False
) -> Gunfire:
    """With `rest`, only those attacks are made. `exact` holds one attacker to a mode that doesn't suit."""
    return _settle(scene, _draw(scene, group, aim, rest, exact))


def strike(scene: Scene, actor: Actor, held: Held, aim: Aim) -> Strike:
    """One attack, which does nothing until it is given to `report`."""
    return _draw(scene, [(actor, held)], replace(aim, full=False), (), True).strikes[0]


def report(
    scene: Scene, credit: Credit, strikes: Sequence[Strike], *, outside_fight: bool = False
) -> Gunfire:
    return _settle(scene, Gunfire(credit, tuple(strikes), scene.fight_id, moment_of(scene), outside_fight))


def _settle(scene: Scene, gunfire: Gunfire) -> Gunfire:
    """It lands at once, unless it is secret: the tracker would give it away."""
    return replace(gunfire, pending=True) if scene.secret else land(scene, gunfire)


def _mark(target: Target) -> Mark:
    one = target.creature
    if one and not target.combatant_id:
        # Outside a fight it loses no hit points, so a full attack must not stop for its being down.
        one = replace(one, sheet=replace(one.sheet, hp=_NEVER_DOWN))
    return Mark(target.ac, target.save, one)


def _resolve(
    scene: Scene, group: Sequence[Armed], aim: Aim, rest: Sequence[Unfinished], exact: bool
) -> Volley:
    pairs = [(creature_of(actor), held.weapon) for actor, held in group]
    marks, near = [*map(_mark, aim.targets)], [*map(_mark, aim.adjacent)]
    with ExitStack() as drawing:

        def deck_for(one: Combatant) -> Deck:
            drawing.close()  # the log gives each hand to whoever is being drawn for
            return drawing.enter_context(scene.drawing_for(one.name, one.user_id))

        if rest:
            rest = [replace(one, mode=aim.mode, setup=aim.setup) for one in rest]
            return volleys.go_on(rest, pairs, marks, deck_for, scene.rng, scene.house)
        how = (aim.mode, marks, aim.setup, deck_for, scene.rng, scene.house)
        if exact:
            return volleys.resolve(pairs[0][0], pairs[0][1], *how, adjacent=near, distance=aim.distance)
        return volleys.resolve_group(pairs, *how, adjacent=near, distance=aim.distance)


def _draw(scene: Scene, group: Sequence[Armed], aim: Aim, rest: Sequence[Unfinished], exact: bool) -> Gunfire:
    volley = _resolve(scene, group, aim, rest, exact)
    by_id = {creature_of(actor).id: (actor, held) for actor, held in group}
    spent, records = dict[int, int](), []
    for one in volley.strikes:
        spent[one.attacker_id] = spent.get(one.attacker_id, 0) + one.shots
        records.append(_record(scene, *by_id[one.attacker_id], aim, one, spent[one.attacker_id], bool(rest)))
        if not isinstance(one.result, Shot):
            scene.note_luck(one.result.check)
    actors = {attacker_id: actor for attacker_id, (actor, _) in by_id.items()}
    return Gunfire(
        *(credit_of([actors[one] for one in spent]), tuple(records), scene.fight_id, moment_of(scene)),
        outside_fight=any(one.is_known and not one.combatant_id for one in aim.targets),
        mode=volley.mode,
        setup=aim.setup,
        target_ids=tuple(one.combatant_id for one in aim.targets if one.combatant_id),
        adjacent_ids=tuple(one.combatant_id for one in aim.adjacent if one.combatant_id),
        unfinished=tuple(one for one in volley.unfinished if _is_in_hand(scene, *by_id[one.attacker_id])),
        lost=tuple(
            Lost(Who(actors[stop.attacker_id].name, actors[stop.attacker_id].credit.user_id), stop)
            for stop in volley.stops
        ),
        continued=volley.continued,
        remarks=group[0][1].remarks,
    )


def _record(
    scene: Scene, actor: Actor, held: Held, aim: Aim, made: strikes.Strike, spent: int, continued: bool
) -> Strike:
    source = Source(
        character_id=actor.character.id if actor.character else None,
        combatant_id=actor.combatant.id if actor.combatant else None,
        weapon_id=held.owned.id if held.owned else None,
        npc_weapon=held.npc is not None,
        built_in=held.weapon if held.is_built_in and actor.holder else None,
    )
    named = [*aim.targets, *aim.adjacent]
    struck = [named[harm.target] for harm in made.harms]
    wounds = tuple(
        Wound(target.name, harm.amount, target.combatant_id, user_id=target.user_id)
        for target, harm in zip(struck, made.harms, strict=True)
    )
    bonus = Bonus.of(*(if_any(term.name, term.amount) for term in made.terms))
    shots = shots_left(held.weapon, scene.house) if source.is_kept else None
    at_an_npc = any(target.creature and target.creature.is_npc for target in struck)
    return Strike(
        *(actor.name, made.weapon, made.line, made.strength, made.mode, bonus, made.result, wounds, source),
        stopped=made.breaks and source.is_kept,
        user_id=actor.credit.user_id,
        out_of_turn=not continued and _is_out_of_turn(scene, actor.combatant),
        beyond_weapon=not aim.mode.suits(held.weapon.design)
        and made.mode is aim.mode
        and (held.is_built_in or source.is_kept),
        blow=None if made.blow == made.weapon else made.blow,
        harms=made.harms,
        nonlethal=made.nonlethal,
        note=made.note,
        shots=made.shots,
        shots_left=None if shots is None else shots - spent,
        hides_ac=at_an_npc and scene.house.enemy_ac is EnemyAc.HIDDEN,
    )


def _is_out_of_turn(scene: Scene, one: Combatant | None) -> bool:
    fight = scene.fight
    return bool(fight and fight.turn and one and not (is_up(fight, one) or one.hidden or one.holding))
