"""Taking damage, in the body or projected."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.dots.trackers import SEVERITY, wound_form
from rules.errors import Refusal
from rules.forms import Checks, Choice, Fixed, Form, Notice, Number, Option, Part, Toggle
from rules.orpheus import derived, prompts, situation
from rules.orpheus.play import fields
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import OrpheusScene, set_clocks
from rules.orpheus.trackers import hurt
from rules.state import Id, Int, Short
from rules.text import count, signed
from rules.values import Term, Value
from rules.wounds import SEVERITIES, Severity, wounds

actions = Actions()
ECTOPLASMIC: dict[Severity, int] = {"contondant": 1, "letal": 2, "aggrave": 3}
"""The Vitalité that one ectoplasmic blow takes."""
_METRES_PER_POINT = 6
_NATURES = {"ectoplasmique": "Ectoplasmique", "materielle": "Matérielle", "chute": "Chute"}
_FIREPROOF = ("immunite_contondant", "degats_letal")


class Blow(Args):
    nature: Annotated[Literal["ectoplasmique", "materielle", "chute"], Field(title="Source")] = (
        "ectoplasmique"
    )
    type: Annotated[Severity, Field(title="Type de dégâts")] = "contondant"
    nombre: Annotated[Int, Field(title="Nombre", ge=1, le=99)] = 1
    """Wounds in the body; blows or sources when projected."""
    metres: Annotated[Int, Field(title="Hauteur", ge=0, le=9999)] = _METRES_PER_POINT
    ajustement: Annotated[Int, Field(title="Ajustement", ge=-99, le=99)] = 0
    feu: bool = False
    protections: Annotated[tuple[Id, ...], Short] = ()


def _raw(scene: OrpheusScene, blow: Blow) -> Term:
    if not scene.sheet.projete:
        return Term("Dégâts", blow.nombre)
    if blow.nature == "chute":
        return Term(f"Chute de {blow.metres} m :", blow.metres // _METRES_PER_POINT)
    if blow.nature == "ectoplasmique":
        return Term(f"{wounds(blow.nombre, blow.type)} :", blow.nombre * ECTOPLASMIC[blow.type])
    if scene.sheet.scene.intangible or not VITALITE.points(scene):
        return Term("Intangible :", 0)
    return Term(f"{count(blow.nombre, 'source')} :", blow.nombre)


def toll(scene: OrpheusScene, blow: Blow, pierce: int = 0) -> Value:
    """Wounds in the body, or Vitalité when projected."""
    value = Value.of("Dégâts", [_raw(scene, blow)])
    guards = situation.guards(scene, blow.type)
    if not (scene.sheet.projete and blow.nature == "chute"):
        for effect in sorted(guards, key=lambda e: e.modifier.target != "armure"):
            target, left = effect.modifier.target, value.total
            unmet = effect.modifier.when and effect.key not in blow.protections
            if not left or unmet or (blow.feu and target in _FIREPROOF):
                continue
            if target == "armure":
                left -= max(0, effect.amount - pierce)
                pierce = max(0, pierce - effect.amount)
            elif target.startswith("immunite"):
                left = 0
            else:
                left = left // effect.modifier.divisor + effect.amount
            origin = "assumed" if target == "armure" else effect.origin
            value = value.forced(max(0, left), effect.source, origin)
    return value.forced(max(0, value.total + blow.ajustement), "Ajustement", "house")


def protections(scene: OrpheusScene, blow: Blow) -> list[Part]:
    """The choices that only matter to a character whom something shields."""
    guards = situation.guards(scene, blow.type)
    parts: list[Part] = []
    if any(effect.modifier.target == "armure" for effect in guards):
        parts.append(Notice("Chaque point d’armure arrête un dégât.", origin="assumed"))
    if any(effect.modifier.target in _FIREPROOF for effect in guards):
        parts.append(Toggle("feu", "Feu ou électricité"))
    options = [
        Option(one.key, one.source, one.modifier.when, origin=one.origin)
        for one in situation.damage_options(scene, blow.type)
    ]
    if options:
        parts.append(Checks("protections", "Protections", options=options))
    return parts


def suffer(scene: OrpheusScene, blow: Blow, pierce: int = 0) -> str:
    """Apply a blow, and return what was taken, for a sentence; empty if nothing was."""
    sheet, value = scene.sheet, toll(scene, blow, pierce)
    if len(value.terms) > 1 or not value.total:
        guessed = any(term.origin == "assumed" for term in value.terms)
        scene.note(marked(f"{value.formula} = {value.total}", "assumed" if guessed else "text"))
    if not value.total:
        return ""
    frailty = max(0, situation.amount(scene, "fragilite", blow.protections))
    if not sheet.projete:
        hurt(scene, blow.type, value.total)
        hurt(scene, "contondant", frailty)
        return wounds(value.total, blow.type) + (
            f" et {wounds(frailty, 'contondant')}" if frailty else ""
        )
    amount = value.total + frailty * (blow.nature != "chute")
    lost = VITALITE.lose(scene, amount)
    if sheet.lament == "skimmer":
        hurt(scene, "contondant", lost)
    set_clocks(scene, repos=0)
    if lost < amount:
        prompts.owe_hit(scene)
    return count(amount, "dégât")


def _form(scene: OrpheusScene, args: Blow) -> Form:
    sheet, value = scene.sheet, toll(scene, args)
    covers = Notice("Un aggravé recouvre une blessure moins grave.", origin="assumed")
    shielded = any(
        situation.guards(scene, id) or situation.damage_options(scene, id) for id in SEVERITIES
    )
    if not sheet.projete and not shielded:
        # Nothing depends on the type, so choosing it can be the last tap.
        return wound_form("Subir des dégâts", args.nombre, covers)
    if not sheet.projete:
        parts: list[Part] = [SEVERITY, Number("nombre", "Dégâts", low=1)]
        if args.type == "aggrave":
            parts.append(covers)
    else:
        parts = [Choice("nature", "Source", options=fields.options(_NATURES))]
        if args.nature == "chute":
            parts.append(Number("metres", "Hauteur en mètres", "1 Vitalité par 6 m.", high=9999))
        elif args.nature == "materielle":
            parts.append(
                Number("nombre", "Sources", "1 Vitalité chacune : balle, lame, flamme…", low=1)
            )
        else:
            types = [
                Option(id, SEVERITIES[id][0].capitalize(), figure=signed(-n))
                for id, n in ECTOPLASMIC.items()
            ]
            parts += [
                Choice("type", "Type de dégâts", options=types),
                Number("nombre", "Coups", low=1),
            ]
    parts += protections(scene, args)
    if sheet.projete or len(value.terms) > 1:
        parts.append(Number("ajustement", "Ajuster le montant", "Si le MJ laisse absorber.", -99))
        label = "Vitalité perdue" if sheet.projete else "Blessures"
        parts.append(Fixed(label, value.formula * (len(value.terms) > 1), str(value.total)))
    if sheet.projete and sheet.lament == "skimmer":
        parts.append(Notice("Chaque point perdu marque aussi le corps d’un contondant."))
    return Form("Dégâts", parts, "Encaisser")


@actions.add("degats", form=_form, group="Infliger des dégâts")
def take_damage(scene: OrpheusScene, args: Blow) -> str:
    taken = suffer(scene, args)
    if not taken:
        return f"{scene.name} ne subit aucun dégât"
    return f"{scene.name} encaisse {taken}"


def _bleeds(scene: OrpheusScene, args: Args) -> bool:
    sheet, book = scene.sheet, scene.book
    return derived.dying(sheet, book) and not derived.dead(sheet, book)


@actions.add("agonie", applies=_bleeds)
def bleed(scene: OrpheusScene, args: Args) -> str:
    if not _bleeds(scene, args):
        raise Refusal(f"{scene.name} n’est pas à l’agonie.")
    hurt(scene, "aggrave", 1)
    return f"Une minute passe, et {scene.name} s’affaiblit"
