"""Aider un allié: a roll that raises another player's result, whose effects are then replayed."""

from rules.actions import Actions
from rules.errors import Refusal
from rules.fight import is_hidden
from rules.forms import Choice, Fixed, Form, Notice, Option, Part
from rules.rolls import Offer, Roll
from rules.sos import bonuses, booklets, dettes, lifting, moves, omens, outcomes, rolls
from rules.sos.entries import Move
from rules.sos.lifting import Lift, force, lift, uphold  # noqa: F401 (They keep this path.)
from rules.sos.rolls import HIT, MISS, PARTIAL, TIERS
from rules.sos.state import SosScene
from rules.state import Id
from rules.text import of, signed
from rules.values import Term, Value

actions = Actions()


def open_rolls(scene: SosScene) -> dict[str, Roll]:
    """Each ally's latest roll of this game, if the subject may still help it. Newest first."""
    # A revealed roll waits until the GM has applied what it withheld.
    return {id: roll for id, roll in _low_rolls(scene).items() if not roll.withheld}


def _low_rolls(scene: SosScene) -> dict[str, Roll]:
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


def _unapplied(scene: SosScene) -> list[str]:
    """Why each revealed roll under 10 cannot be helped."""
    waiting = {
        one.roll for one in type(scene)(scene.draft).waiting(action="appliquer_jet").values()
    }
    reasons = []
    for id, roll in _low_rolls(scene).items():
        if not roll.withheld:
            continue
        reason = "ne peut pas être relevé : le MJ en a ignoré les conséquences"
        if id in waiting:
            reason = "ne pourra être relevé qu’une fois ses conséquences appliquées par le MJ"
        reasons.append(f"Le jet {of(roll.roller)} {reason}.")
    return reasons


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
        raise Refusal(
            " ".join(_unapplied(scene)) or "Aucun allié ne vient de faire un jet à moins de 10."
        )
    if len(found) > 1 and not args.jet:
        raise Refusal("Choisissez le jet à relever.")
    id = args.jet or next(iter(found))
    if id not in found:
        raise Refusal("Ce jet ne peut plus recevoir votre aide.")
    return id, scene.ally(found[id].character)


def _taken_back(scene: SosScene) -> Notice:
    xp = "XP compris" if scene.rulings.aide_reprend_xp else "sauf son XP"
    text = f"Un jet relevé perd les effets de son premier résultat, {xp}."
    return Notice(text, origin=scene.rulings.origin("aide_reprend_xp"))


def _form(scene: SosScene, args: Help) -> Form:
    move, found = _move(scene), open_rolls(scene)
    if not found and not args.jet:
        reasons = [Notice(reason, "warn") for reason in _unapplied(scene)]
        return Form(move.name, [Notice(move.text), *reasons], "Lancer")
    options = [
        Option(id, f"{roll.roller} : {roll.slip.title}", figure=roll.slip.headline)
        for id, roll in found.items()
    ]
    if len(found) > 1 and not args.jet:
        return Form(move.name, [Choice("jet", "Jet à relever", "", options, "list")], preview=False)
    _, ally = _chosen(scene, args)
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
    moves.use_carried(scene)
    own = rolls.roll(scene, f"Aider {ally.name}", value, rolls.Attempt(move=_move(scene)))
    outcomes.settle(scene, own)
    # Written after the helper's own, the helped roll is the slip that every page ends on.
    attempt = rolls.attempt_of(scene, helped)
    attempt = attempt.but(helpers=(*attempt.helpers, scene.id))
    rolls.remember(scene, helped, attempt)
    dice = scene.get(Roll, own).slip.sum
    tier = rolls.attempt_of(scene, own).tier
    opening = f"{scene.name} aide {ally.name}, {TIERS[tier]}"
    if tier == MISS:
        dettes.lower(scene, ally)
        omens.gain(scene)
        ending = f"Aide {of(scene.name)} ({dice}) : peine perdue"
        rolls.remember(scene, helped, attempt.but(aids=(*attempt.aids, ending)))
        scene.revise(helped, ending)
        return f"{opening} : rien ne change"
    if tier == HIT and attempt.tier == MISS:
        offers = [
            Offer(label=label, action="relever", args=lift.dump(), hint=hint)
            for label, hint, lift in (
                ("Un cran : 7-9", "Sans frais", Lift(jet=helped)),
                ("Deux crans : 10+", "Dette −1", Lift(jet=helped, crans=2, paye=True)),
            )
        ]
        scene.propose(f"Jusqu’où aidez-vous {ally.name} ?", offers, roll=own, fleeting=False)
        return opening
    result = lifting.raise_roll(scene, Lift(jet=helped, paye=tier == PARTIAL), dice)
    return f"{opening} : {result}"
