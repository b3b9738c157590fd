"""Taking damage, in the body or projected."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.dots.trackers import SEVERITY, wound_form
from rules.errors import Refusal
from rules.forms import Checks, Choice, Fixed, Form, Notice, Number, Option, Part, Toggle
from rules.orpheus import derived, martyr, prompts, situation
from rules.orpheus.parts import LastBlow
from rules.orpheus.play import fields, soak
from rules.orpheus.reserves import VITALITE
from rules.orpheus.rulings import OrpheusRulings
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
    bonus: Annotated[Int, Field(title="Bonus de dégâts", ge=0, le=99)] = 0
    """The modifier of the weapon, the Souillure or the NPC behind an ectoplasmic blow."""
    succes: Annotated[Int, Field(title="Succès après le premier", ge=0, le=999)] = 0
    choc: bool = False
    """A material source that is no weapon, such as a fist."""

    def severity(self, scene: OrpheusScene) -> Severity:
        """All weapons are létal, so a material source is too unless it is a mere knock."""
        if not scene.sheet.projete or self.nature != "materielle" or self.type == "aggrave":
            return self.type
        return "contondant" if self.choc and not self.feu else "letal"


def spirit_toll(rulings: OrpheusRulings, blow: Blow, *, ethereal: bool = False) -> Value:
    """The Vitalité that a blow takes from any spirit, before its protections."""
    if blow.nature == "chute":
        terms = [Term(f"Chute de {blow.metres} m :", blow.metres // _METRES_PER_POINT)]
    elif blow.nature == "ectoplasmique":
        terms = [Term(f"{wounds(blow.nombre, blow.type)} :", blow.nombre * ECTOPLASMIC[blow.type])]
        origin = rulings.origin("degats_esprit")
        if blow.bonus and rulings.degats_esprit != "base":
            terms.append(Term("Bonus de dégâts", blow.bonus, origin))
        if blow.succes and rulings.degats_esprit == "succes":
            terms.append(Term("Succès", blow.succes, origin))
    elif ethereal:
        terms = [Term("Intangible :", 0)]
    else:
        terms = [Term(f"{count(blow.nombre, 'source')} :", blow.nombre)]
    return Value.of("Dégâts", terms)


def _raw(scene: OrpheusScene, blow: Blow) -> Value:
    if not scene.sheet.projete:
        return Value.of("Dégâts", [Term("Dégâts", blow.nombre)])
    ethereal = scene.sheet.scene.intangible or not VITALITE.points(scene)
    return spirit_toll(scene.rulings, blow, ethereal=ethereal)


def _is_fall(scene: OrpheusScene, blow: Blow) -> bool:
    return scene.sheet.projete and blow.nature == "chute"


def _is_lethal(scene: OrpheusScene, blow: Blow) -> bool:
    return not _is_fall(scene, blow) and blow.severity(scene) == "letal"


def toll(scene: OrpheusScene, blow: Blow, pierce: int = 0) -> Value:
    """Wounds in the body, or Vitalité when projected."""
    value, rulings = _raw(scene, blow), scene.rulings
    guards = [] if _is_fall(scene, blow) else situation.guards(scene, blow.severity(scene))
    for effect in sorted(guards, key=lambda e: e.modifier.target != "armure"):
        target, left, origin = effect.modifier.target, value.total, effect.origin
        unmet = effect.modifier.when and effect.key not in blow.protections
        if not left or unmet or (blow.feu and target in _FIREPROOF):
            continue
        if target == "armure":
            left -= max(0, effect.amount - pierce) * rulings.effet_armure
            pierce = max(0, pierce - effect.amount)
            origin = rulings.origin("effet_armure")
        elif target.startswith("immunite"):
            left = 0
        else:
            left, rest = divmod(left, effect.modifier.divisor)
            if rest:
                left += rulings.arrondi_degats == "superieur"
                origin = rulings.origin("arrondi_degats")
            left += effect.amount
        value = value.forced(max(0, left), effect.source, origin)
    return adjusted(value, blow.ajustement)


def adjusted(value: Value, amount: int) -> Value:
    return value.forced(max(0, value.total + amount), "Ajustement", "house")


def _frailty(scene: OrpheusScene, blow: Blow, value: Value) -> int:
    """The contondants that a fragile character adds to each attack that hurts."""
    if not value.total or _is_fall(scene, blow):
        return 0
    return max(0, situation.amount(scene, "fragilite", blow.protections))


def _whole_toll(scene: OrpheusScene, blow: Blow, pierce: int = 0) -> Value:
    """A spirit has one track for all types, so its frailty joins the sum."""
    value = toll(scene, blow, pierce)
    if not scene.sheet.projete:
        return value
    return value.forced(value.total + _frailty(scene, blow, value), "Fragilité")


def note_toll(scene: OrpheusScene, value: Value) -> None:
    """Write the sum in the journal, unless it is a plain figure."""
    if len(value.terms) > 1 or not value.total:
        guessed = any(term.origin == "assumed" for term in value.terms)
        scene.note(marked(f"{value.formula} = {value.total}", "assumed" if guessed else "text"))


def protections(scene: OrpheusScene, blow: Blow) -> list[Part]:
    """The choices that only matter to a character whom something shields."""
    if _is_fall(scene, blow):
        return []
    severity, rulings = blow.severity(scene), scene.rulings
    guards = situation.guards(scene, severity)
    parts: list[Part] = []
    if any(effect.modifier.target == "armure" for effect in guards):
        text = f"Chaque point d’armure arrête {count(rulings.effet_armure, 'dégât')}."
        parts.append(Notice(text, origin=rulings.origin("effet_armure")))
    if any(effect.modifier.divisor > 1 for effect in guards):
        way = "au-dessus" if rulings.arrondi_degats == "superieur" else "au-dessous"
        text = f"Les dégâts divisés s’arrondissent {way}."
        parts.append(Notice(text, origin=rulings.origin("arrondi_degats")))
    if blow.feu or any(effect.modifier.target in _FIREPROOF for effect in guards):
        parts.append(Toggle("feu", "Feu ou électricité"))
    options = [
        Option(one.key, one.source, one.modifier.when, origin=one.origin)
        for one in situation.damage_options(scene, severity)
    ]
    if options:
        parts.append(Checks("protections", "Protections", options=options))
    return parts


def suffer(scene: OrpheusScene, blow: Blow, pierce: int = 0) -> str:
    """Apply a blow, and return what was taken, for a sentence; empty if nothing was."""
    value = _whole_toll(scene, blow, pierce)
    note_toll(scene, value)
    if not value.total:
        return ""
    if scene.sheet.projete:
        return _drain(scene, blow, value.total)
    taken, frailty = wounds(value.total, blow.type), _frailty(scene, blow, value)
    hurt(scene, blow.type, value.total)
    hurt(scene, "contondant", frailty)
    if frailty:
        return f"{taken} et {wounds(frailty, 'contondant')}"
    return taken


def _drain(scene: OrpheusScene, blow: Blow, amount: int) -> str:
    """What Vitalité cannot take is owed, and a Skimmer's body feels all of it."""
    excess = amount - VITALITE.lose(scene, amount)
    debt = prompts.owe_hit(scene, excess) if excess else ""
    if scene.sheet.lament == "skimmer":
        soak.offer_to_body(scene, amount)
        hurt(scene, "contondant", amount)
    elif scene.sheet.lament == "sleeper" and _is_lethal(scene, blow):
        soak.offer_to_spirit(scene, amount, excess, debt)
    set_clocks(scene, repos=0)
    if not excess:
        return count(amount, "dégât")
    if excess == amount:
        return f"{count(amount, 'dégât')} à 0 Vitalité"
    return f"{count(amount, 'dégât')}, dont {excess} au-delà de sa Vitalité"


def cut_self(scene: OrpheusScene, letal: int) -> str:
    """Létaux that come from within, past any protection. A spirit pays them in Vitalité."""
    if not scene.sheet.projete:
        hurt(scene, "letal", letal)
        return wounds(letal, "letal")
    blow = Blow(type="letal", bonus=letal - 1)
    value = spirit_toll(scene.rulings, blow)
    note_toll(scene, value)
    return _drain(scene, blow, value.total)


def bonus_parts(scene: OrpheusScene) -> list[Part]:
    """How this table counts a damage bonus against a spirit."""
    texts = {
        "bonus": "Contre un esprit, le bonus de dégâts s’ajoute à la base ; les succès, non.",
        "succes": "Contre un esprit, le bonus et les succès après le premier s’ajoutent à la base.",
        "base": "Contre un esprit, ni le bonus de dégâts ni les succès ne comptent.",
    }
    rulings = scene.rulings
    return [Notice(texts[rulings.degats_esprit], origin=rulings.origin("degats_esprit"))]


def _source_parts(scene: OrpheusScene, args: Blow, shielded: bool) -> list[Part]:
    """What hits a projected character."""
    parts: list[Part] = [Choice("nature", "Source", options=fields.options(_NATURES))]
    if args.nature == "chute":
        return [*parts, Number("metres", "Hauteur en mètres", "1 Vitalité par 6 m.", high=9999)]
    if args.nature == "materielle":
        parts.append(Number("nombre", "Sources", "1 Vitalité chacune : balle, lame, flamme…", 1))
        if shielded or scene.sheet.lament == "sleeper":
            parts.append(Toggle("choc", "Coup de poing ou simple choc", "Une arme est létale."))
        return parts
    types = [
        Option(id, SEVERITIES[id][0].capitalize(), figure=signed(-n))
        for id, n in ECTOPLASMIC.items()
    ]
    parts += [
        Choice("type", "Type de dégâts", options=types),
        Number("nombre", "Nombre de coups", low=1),
    ]
    if scene.rulings.degats_esprit != "base":
        parts.append(Number("bonus", "Bonus de dégâts", "Celui de l’arme ou de la Souillure."))
    if scene.rulings.degats_esprit == "succes":
        parts.append(Number("succes", "Succès après le premier"))
    if args.bonus or args.succes:
        parts += bonus_parts(scene)
    return parts


def _covering(scene: OrpheusScene) -> Notice:
    text = "Un aggravé prend d’abord une case vide."
    if scene.rulings.aggrave_recouvre:
        text = "Un aggravé recouvre une blessure moins grave."
    return Notice(text, origin=scene.rulings.origin("aggrave_recouvre"))


def _form(scene: OrpheusScene, args: Blow) -> Form:
    sheet, value = scene.sheet, _whole_toll(scene, args)
    covers = _covering(scene)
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
        parts = _source_parts(scene, args, shielded)
    parts += protections(scene, args)
    if sheet.projete or len(value.terms) > 1:
        parts.append(Number("ajustement", "Ajuster le montant", "Si le MJ en décide ainsi.", -99))
        label = "Dégâts de Vitalité" if sheet.projete else "Blessures"
        parts.append(Fixed(label, value.formula * (len(value.terms) > 1), str(value.total)))
    if sheet.projete and sheet.lament == "skimmer":
        parts.append(Notice("Chaque dégât, même sous 0 Vitalité, marque le corps d’un contondant."))
    return Form("Dégâts", parts, "Encaisser")


@actions.add("degats", form=_form, group="Infliger des dégâts")
def take_damage(scene: OrpheusScene, args: Blow) -> str:
    taken = suffer(scene, args)
    if not _is_fall(scene, args):
        degats = args.bonus if scene.sheet.projete else args.nombre - 1
        spectral = args.nature == "ectoplasmique"
        last = LastBlow(degats=degats, type=args.severity(scene), ectoplasmique=spectral)
        martyr.remember(scene, last)
    if not taken:
        return f"{scene.name} ne subit aucun dégât"
    return f"{scene.name} encaisse {taken}"


def _bleeds(scene: OrpheusScene, args: Args) -> bool:
    sheet, book = scene.sheet, scene.book
    return derived.dying(sheet, book) and not derived.dead(sheet, book)


@actions.add("agonie", applies=_bleeds, wounds=True)
def bleed(scene: OrpheusScene, args: Args) -> str:
    if not _bleeds(scene, args):
        raise Refusal(f"{scene.name} n’est pas à l’agonie.")
    hurt(scene, "aggrave", 1)
    return f"Une minute passe, et {scene.name} s’affaiblit"
