"""Aider un allié: a roll that raises another player's result, whose effects are then replayed."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.changes import Conflict
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Choice, Fixed, Form, Notice, Option, Part
from rules.rolls import Offer, Roll
from rules.scene import Scene
from rules.sos import bonuses, booklets, dettes, moves, omens, outcomes, rolls
from rules.sos.entries import Move
from rules.sos.rolls import HIT, MISS, PARTIAL, TIERS
from rules.sos.state import SosScene
from rules.state import Id, Int
from rules.text import of, signed
from rules.values import Term, Value

actions = Actions()


def open_rolls(scene: SosScene) -> dict[str, Roll]:
    """Each ally's latest roll of this game, if the subject may still help it. Newest first."""
    allies = {one.id for one in scene.allies()}
    latest: dict[str, tuple[str, Roll]] = {}
    for id, roll in reversed(scene.all(Roll).items()):
        if roll.character in allies and not roll.secret and "move" in roll.data:
            latest.setdefault(roll.character, (id, roll))
    found = {}
    for id, roll in latest.values():
        attempt = rolls.Attempt.parse(roll.data)
        own = not attempt.hired and attempt.move.regle != "aide"
        fresh = attempt.seance == scene.table.seance and scene.id not in attempt.helpers
        if own and fresh and attempt.tier < HIT:
            found[id] = roll
    return found


class Help(moves.Circumstances):
    jet: Id = ""


def _move(scene: SosScene) -> Move:
    for move in booklets.basic_moves(scene.book):
        if move.regle == "aide":
            return move
    raise Refusal("Cette table joue sans l’action Aider un allié.")


def bonus(scene: SosScene, ally: SosScene, ticked: tuple[str, ...] = ()) -> Value:
    dette = Term(f"Dette envers {ally.name}", dettes.towards_or_new(scene, ally).score)
    lasting = bonuses.rating(scene.sheet, scene.book, _move(scene), ticked)
    value = bonuses.capped(Value.of(lasting.label, (dette, *lasting.terms)), scene.book)
    return value.plus(*moves.carried(scene.sheet))


def _chosen(scene: SosScene, args: Help) -> tuple[str, SosScene]:
    if is_hidden(scene.sheet):
        raise Refusal(f"Révélez d’abord {scene.name} : les joueurs liront son nom.")
    found = open_rolls(scene)
    if not found and not args.jet:
        raise Refusal("Aucun allié ne vient de faire un jet à moins de 10.")
    if (id := args.jet or next(iter(found))) not in found:
        raise Refusal("Ce jet ne peut plus recevoir votre aide.")
    return id, scene.ally(found[id].character)


def _taken_back(scene: SosScene) -> Notice:
    xp = "XP compris" if scene.rulings.aide_reprend_xp else "sauf son XP"
    text = f"Un jet relevé perd les effets de son premier résultat, {xp}."
    return Notice(text, origin=scene.rulings.origin("aide_reprend_xp"))


def _form(scene: SosScene, args: Help) -> Form:
    move, found = _move(scene), open_rolls(scene)
    if not found and not args.jet:
        return Form(move.name, [Notice(move.text)], "Lancer")
    _, ally = _chosen(scene, args)
    options = [
        Option(id, f"{roll.roller} : {roll.slip.title}", figure=roll.slip.headline)
        for id, roll in found.items()
    ]
    dette = dettes.towards_or_new(scene, ally)
    value = bonus(scene, ally, args.conditions)
    parts: list[Part] = [
        Choice("jet", "Jet à relever", options=options, style="trait"),
        Fixed(f"Dette envers {ally.name}", dette.raison, signed(dette.score)),
        *moves.lasting_lines(scene, move, args.conditions),
        *moves.carried_lines(scene.sheet),
        moves.CIRCUMSTANCES,
        _taken_back(scene),
    ]
    return Form(move.name, parts, "Lancer", rolls.throw(value.total + args.circonstances))


@actions.add("aider", form=_form, topic="jet")
def help_ally(scene: SosScene, args: Help) -> str:
    helped, ally = _chosen(scene, args)
    value = bonus(scene, ally, args.conditions).plus(*args.terms())
    before = rolls.attempt_of(scene, helped)
    rolls.remember(scene, helped, before.but(helpers=(*before.helpers, scene.id)))
    moves.use_carried(scene)
    own = rolls.roll(scene, f"Aider {ally.name}", value, rolls.Attempt(move=_move(scene)))
    outcomes.settle(scene, own)
    tier = rolls.attempt_of(scene, own).tier
    opening = f"{scene.name} aide {ally.name}, {TIERS[tier]}"
    if tier == MISS:
        dettes.lower(scene, ally)
        omens.gain(scene)
        return f"{opening} : rien ne change"
    if tier == HIT and before.tier == MISS:
        offers = [
            Offer(label=label, action="relever", args=lift.dump(), hint=hint)
            for label, hint, lift in (
                ("Un cran : 7-9", "Sans frais", Lift(jet=helped)),
                ("Deux crans : 10+", "Dette −1", Lift(jet=helped, crans=2, paye=True)),
            )
        ]
        scene.propose(f"Jusqu’où aidez-vous {ally.name} ?", offers, roll=own)
        return opening
    return f"{opening} : {_lift(scene, Lift(jet=helped, paye=tier == PARTIAL))}"


class Lift(Args):
    jet: Id
    crans: Annotated[Int, Field(ge=1, le=2)] = 1
    paye: bool = False
    aide: Id = ""
    """The helper, when the GM answers."""


def _lift(helper: SosScene, args: Lift, *, leniently: bool = False) -> str:
    attempt = rolls.attempt_of(helper, args.jet)
    ally = helper.ally(helper.get(Roll, args.jet).character)
    if attempt.tier == HIT:
        raise Refusal("Ce jet est déjà un 10+.")
    try:
        helper.revert(args.jet, leniently=leniently)
    except Conflict:
        _refer(helper, ally, args)
        return "un effet du jet a déjà servi, le MJ tranche"
    raised = attempt.but(tier=min(HIT, attempt.tier + args.crans), picked=())
    rolls.remember(helper, args.jet, raised)
    stored = helper.get(Roll, args.jet)
    slip = rolls.graded(stored.slip, raised)
    slip = slip.but(sum=f"{slip.sum}, avec l’aide {of(helper.name)}")
    helper.put(args.jet, stored.but(slip=slip))
    outcomes.settle(ally, args.jet)
    if args.paye:
        dettes.lower(helper, ally)
    return f"son {TIERS[attempt.tier]} devient un {TIERS[raised.tier]}"


def _refer(helper: SosScene, ally: SosScene, args: Lift) -> None:
    data = args.but(aide=helper.id).dump()
    offers = [
        Offer(
            label="Relever le jet", action="trancher", args=data, hint="Ce qui a servi reste acquis"
        ),
        Offer(label="Laisser le jet tel quel", action="maintenir", hint="La Dette ne baisse pas"),
    ]
    Scene(helper.draft).propose(
        f"{helper.name} aide {ally.name}, mais trop tard ?",
        offers,
        text="Un effet de ce jet a déjà servi ou changé, et ne peut plus être repris.",
        roll=args.jet,
        fleeting=False,
    )


@actions.add("relever", who="offer", topic="jet")
def lift(scene: SosScene, args: Lift) -> str:
    result = _lift(scene, args)
    scene.announce()
    return f"{scene.name} aide {scene.get(Roll, args.jet).roller} : {result}"


@actions.add("trancher", on="table", who="offer", topic="jet")
def force(scene: SosScene, args: Lift) -> str:
    result = _lift(scene.of(args.aide), args, leniently=True)
    scene.announce()
    return f"Le MJ tranche pour {scene.get(Roll, args.jet).roller} : {result}"


@actions.add("maintenir", on="table", who="offer", topic="jet")
def uphold(scene: SosScene, args: Args) -> str:
    scene.announce()
    return "Le MJ tranche : l’aide arrive trop tard"
