"""What a player copies from a paper booklet, where the table's archetype is blank."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Choice, Form, Hidden, Notice, Number, Option, Part, Text
from rules.sos.booklets import booklet, is_example
from rules.sos.entries import MOVES, STAT_NAMES, STATS, Mastery, Small
from rules.sos.items import item, prefilled, with_item
from rules.sos.state import SosScene, TypedMove
from rules.state import Id, Json, Label, Prose

actions = Actions()


class Copied(Args):
    nom: Annotated[Label, Field(title="Nom")] = ""
    texte: Annotated[Prose, Field(title="Description")] = ""
    caracteristique: Id = ""
    succes: Annotated[Prose, Field(title="Sur 10+")] = ""
    mitige: Annotated[Prose, Field(title="Sur 7-9")] = ""
    echec: Annotated[Prose, Field(title="Sur 6−")] = ""

    def parts(self) -> list[Part]:
        stats = [Option("", "Sans jet"), *(Option(id, name) for id, name in STAT_NAMES.items())]
        outcomes = [("succes", "Sur 10+"), ("mitige", "Sur 7-9"), ("echec", "Sur 6−")]
        return [
            Text("nom", "Nom de l’action"),
            Text("texte", "Description", long=True),
            Choice("caracteristique", "Caractéristique", options=stats, style="menu"),
            *(Text(name, label, long=True) for name, label in outcomes if self.caracteristique),
        ]

    def move(self, scene: SosScene, ref: str = "", *, emprunt: bool = False) -> TypedMove:
        if not self.nom:
            raise Refusal("Donnez un nom à cette action.")
        fields = self.model_dump(include=set(Copied.model_fields))
        if self.caracteristique:
            fields["caracteristique"] = scene.book.get(STATS, self.caracteristique).id
        return TypedMove(ref=ref or new_id(), emprunt=emprunt, **fields)


class CopyMove(Copied):
    ref: Id = ""


def _move_form(scene: SosScene, args: CopyMove) -> Form:
    start: Json = (
        {"nom": scene.book.get(MOVES, args.ref).name} if args.ref in scene.sheet.actions else {}
    )
    for typed in scene.sheet.actions_saisies:
        if typed.ref == args.ref:
            start = typed.model_dump(include=set(Copied.model_fields))
    parts = [Hidden("ref"), *prefilled(args, start).parts()]
    return Form("Recopier une action", parts, "Enregistrer", preview=False, start=start)


@actions.add("saisir_action", form=_move_form, stage="any", topic="fiche")
def copy_move(scene: SosScene, args: CopyMove) -> str:
    sheet, emprunt = scene.sheet, False
    if args.ref in sheet.actions:
        known = scene.book.get(MOVES, args.ref)
        if not (known.blank or is_example(known)):
            raise Refusal("Le livret de la table décrit déjà cette action.")
    elif args.ref:
        emprunt = item(sheet.actions_saisies, args.ref).emprunt
    elif sheet.stage != "creation" and not scene.arbiter:
        raise Refusal("En jeu, une nouvelle action se prend avec une progression.")
    move = args.move(scene, args.ref, emprunt=emprunt)
    scene.update(actions_saisies=with_item(sheet.actions_saisies, move))
    return f"{scene.name} recopie une action de son livret"


class CopyMastery(Args):
    nom: Annotated[Label, Field(title="Nom")] = ""
    texte: Annotated[Prose, Field(title="Effet")] = ""
    cout: Annotated[Small, Field(title="Coût")] = 1


def _mastery_form(scene: SosScene, args: CopyMastery) -> Form:
    parts: list[Part] = [
        Notice("Le livret de la table ne la donne pas : recopiez-la du vôtre."),
        Text("nom", "Nom"),
        Text("texte", "Effet", long=True),
        Number("cout", "Coût en Maîtrise"),
    ]
    start = scene.sheet.action_de_maitrise.dump()
    return Form("Action de maîtrise", parts, "Enregistrer", preview=False, start=start)


@actions.add("saisir_maitrise", form=_mastery_form, stage="any", topic="fiche")
def copy_mastery(scene: SosScene, args: CopyMastery) -> str:
    archetype = booklet(scene.sheet, scene.book)
    if archetype.action_de_maitrise.nom and not is_example(archetype):
        raise Refusal("Le livret de la table donne déjà l’Action de maîtrise.")
    if args.texte and not args.nom:
        raise Refusal("Donnez un nom à l’Action de maîtrise.")
    scene.update(action_de_maitrise=Mastery(**args.dump()))
    return f"{scene.name} recopie son Action de maîtrise"
