"""The end-of-game round of Dettes: each player marks them, and the GM confirms."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Checks, Form, Option, Part, Text
from rules.rolls import Offer
from rules.sos import dettes, rolls
from rules.sos.state import MAX_DETTE, Dette, SosScene
from rules.state import Id, Line, Short
from rules.text import of, signed

actions = Actions()
_REASON_LENGTH = 300


def pending(scene: SosScene) -> tuple[int, int]:
    """How many rounds wait for the subject's player, and how many answers for the GM."""
    answered = len(scene.waiting(action="confirmer_bilan"))
    return len(scene.waiting(action="bilan")) - answered, answered


def open_round(scene: SosScene) -> None:
    """An earlier round goes on waiting. A séance without a single roll adds no second one."""
    unanswered, unconfirmed = pending(scene)
    if unanswered:
        scene.note("Le tour des Dettes précédent attend encore sa réponse")
    if unconfirmed:
        scene.note("Sa réponse au tour des Dettes précédent attend encore le MJ")
    if (unanswered or unconfirmed) and not rolls.any_this_seance(scene):
        return
    if dettes.ledger(scene):
        offer = Offer(label="Faire le point", action="bilan", ask=True)
        text = "Votre personnage doit-il davantage à quelqu’un, ou a-t-il payé son dû ?"
        if scene.at_table:
            text = f"Séance {scene.table.seance}. {text}"
        heading = "Fin de séance : les Dettes"
        scene.propose(heading, [offer], text=text, fleeting=False, question=True)


def just_ended(scene: SosScene) -> bool:
    """A séance has ended, and nobody has rolled since."""
    return scene.table.seance > 1 and not rolls.any_this_seance(scene)


class Marks(Args):
    redevable: Annotated[tuple[Id, ...], Short] = ()
    reglees: Annotated[tuple[Id, ...], Short] = ()
    raison: Annotated[Line, Field(title="Raison")] = ""


def _keyed(scene: SosScene, args: Marks) -> dict[str, Dette]:
    """By creditor, or by `ref` if absent. One who has left since the answer keeps their key."""
    marked, owed = {*args.redevable, *args.reglees}, {}
    for other, dette in dettes.ledger(scene):
        owed[dette.personnage if other or dette.personnage in marked else dette.ref] = dette
    return owed


def _form(scene: SosScene, args: Marks) -> Form:
    owed = _keyed(scene, args)
    more = [
        Option(key, one.envers, "Déjà au maximum" * (one.score == MAX_DETTE), signed(one.score))
        for key, one in owed.items()
    ]
    less = [
        Option(key, one.envers, one.raison, signed(one.score))
        for key, one in owed.items()
        if one.score or key in args.reglees
    ]
    parts: list[Part] = [Checks("redevable", "Je me sens redevable", "Dette +1.", more)]
    if args.redevable:
        parts.append(Text("raison", "Pourquoi ?", "Facultatif."))
    # Even with no box to tick, it is sent, and so replaces the answer that the GM is amending.
    hint = "Dette −1 et 1 XP, si la table est d’accord."
    parts.append(Checks("reglees", "J’ai payé ma Dette", hint, less))
    title = f"Les Dettes {of(scene.name)}" if scene.draft.actor.is_gm else "Le tour des Dettes"
    return Form(title, parts, "Valider" if scene.arbiter else "Envoyer au MJ")


def _checked(scene: SosScene, args: Marks) -> dict[str, Dette]:
    owed = _keyed(scene, args)
    if {*args.redevable, *args.reglees} - owed.keys():
        raise Refusal("Une de ces Dettes n’est plus sur la fiche.")
    for key in args.reglees:
        if key in args.redevable:
            raise Refusal(f"Envers {owed[key].envers}, la Dette monte ou baisse, pas les deux.")
        if not owed[key].score:
            raise Refusal(f"La Dette envers {owed[key].envers} est à 0 : rien à régler.")
    return owed


@actions.add("bilan", form=_form, who="offer", topic="progression")
def mark(scene: SosScene, args: Marks) -> str:
    owed = _checked(scene, args)
    if scene.arbiter or not (args.redevable or args.reglees):
        return confirm(scene, args)
    lines = [f"Redevable envers {owed[key].envers}." for key in args.redevable]
    lines += [f"Dette réglée envers {owed[key].envers}." for key in args.reglees]
    offer = Offer(label="Confirmer", action="confirmer_bilan", args=args.dump())
    amend = Offer(label="Modifier", action="bilan", ask=True, initial=args.dump())
    text = " ".join([*lines, args.raison]).strip()
    heading = f"Les Dettes {of(scene.name)}"
    scene.propose(heading, [offer, amend], text=text, gm_only=True, fleeting=False)
    scene.note("Le MJ doit confirmer")
    return f"{scene.name} fait le point sur ses Dettes"


@actions.add("confirmer_bilan", who="offer", topic="progression")
def confirm(scene: SosScene, args: Marks) -> str:
    for key, dette in _checked(scene, args).items():
        if key in args.reglees:
            dettes.store(scene, dette.but(score=dette.score - 1))
            scene.update(xp=scene.sheet.xp + 1)
        elif key in args.redevable and dette.score < MAX_DETTE:
            reason = f"{dette.raison} {args.raison}".strip()
            if len(reason) > _REASON_LENGTH:
                scene.note(args.raison)
                reason = dette.raison
            dettes.store(scene, dette.but(score=dette.score + 1, raison=reason))
        elif key in args.redevable:
            heading = f"La Dette envers {dette.envers} reste à {signed(MAX_DETTE)}"
            scene.note(f"{heading}, son maximum")
            scene.propose(heading, text=f"Une Dette ne dépasse jamais {signed(MAX_DETTE)}.")
    return f"Les Dettes {of(scene.name)} sont à jour"
