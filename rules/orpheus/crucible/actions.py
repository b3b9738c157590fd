"""Changing the Crucible. A player acts through their character, the GM (`_mj`) on the table."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.advancement import needs_consent, purchase_label, record_xp
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Choice, Fixed, Form, Hidden, Notice, Number, Option, Part, Text, Toggle
from rules.orpheus.crucible.market import Deal, deal, draw, effect_line
from rules.orpheus.crucible.state import Crucible, Holding, degree, steps_below, superseded
from rules.orpheus.entries import CRUCIBLE
from rules.orpheus.state import OrpheusScene
from rules.rolls import Offer
from rules.state import Count, Id, Int, Line
from rules.text import count, listing, of, to

actions = Actions()


def _crucible(scene: OrpheusScene) -> Crucible:
    if not scene.at_table:
        raise Refusal("Le Crucible est la fiche commune d’une table : rejoignez-en une.")
    if scene.id and scene.sheet.npc:
        raise Refusal("Un PNJ ne fait pas partie du Crucible.")
    return scene.shared(Crucible)


class Stake(Args):
    xp: Annotated[Int, Field(title="XP", ge=-99, le=99)] | None = None


def _stake(scene: OrpheusScene, args: Stake) -> int:
    missing = scene.rulings.mise_crucible - _crucible(scene).parts.get(scene.id, 0)
    return max(1, min(missing, scene.sheet.xp)) if args.xp is None else args.xp


def _stake_form(scene: OrpheusScene, args: Stake) -> Form:
    share, xp = _crucible(scene).parts.get(scene.id, 0), scene.sheet.xp
    hint = f"Vous avez {xp} XP, et {share} dans la cagnotte. Un nombre négatif retire de la mise."
    return Form(
        "Miser pour le Crucible", [Number("xp", "XP", hint, -99, 99, _stake(scene, args))], "Miser"
    )


@actions.add("miser", form=_stake_form, topic="progression", group="Miser pour le Crucible")
def stake(scene: OrpheusScene, args: Stake) -> str:
    crucible, xp = _crucible(scene), _stake(scene, args)
    share = crucible.parts.get(scene.id, 0)
    if not xp:
        raise Refusal("Indiquez un nombre d’XP autre que zéro.")
    if share + xp < 0:
        raise Refusal(f"Votre part de la cagnotte n’est que de {share} XP.")
    record_xp(scene, -xp, "Mise pour le Crucible" if xp > 0 else "Mise reprise au Crucible")
    scene.share(crucible.but(parts=crucible.parts | {scene.id: share + xp}))
    return f"{scene.name} {'mise' if xp > 0 else 'reprend'} {abs(xp)} XP"


class Take(Args):
    id: Id = ""
    seul: bool = False
    note: Annotated[Line, Field(title="Précision")] = ""
    prix: Count | None = None
    """The price on the buyer's screen."""


def _take_form(scene: OrpheusScene, args: Take) -> Form:
    entry = scene.book.get(CRUCIBLE, args.id)
    offer = deal(scene, entry, alone=args.seul)
    parts: list[Part] = [Hidden("id"), Hidden("prix"), Notice(entry.text, origin=entry.origin)]
    if entry.modifiers:
        parts.append(Notice(effect_line(scene, entry)))
    if offer.faiblesse:
        parts.append(
            Fixed("Rapporte", "À dépenser en atouts de Crucible", count(offer.price, "point"))
        )
    else:
        paid = f"Dont {offer.credit} payés par les faiblesses" if offer.credit else ""
        parts.append(Fixed("Prix", paid, count(offer.price, "point")))
        if not entry.parent and 0 < offer.credit < offer.price and scene.rulings.faiblesse_dispense:
            parts.append(
                Notice(
                    "Les faiblesses dispensent ici des mises.",
                    origin=scene.rulings.origin("faiblesse_dispense"),
                )
            )
        if entry.parent and offer.price < entry.dots:
            parts.append(
                Notice(
                    "L’option remplacée est déduite du prix.",
                    origin=scene.rulings.origin("option_deduite"),
                )
            )
        if entry.parent and scene.id:
            parts.append(Toggle("seul", "Payer sur mes propres XP"))
    parts.append(Text("note", "Précision", "Facultatif : de qui ou de quel lieu il s’agit."))
    return Form(entry.name, parts, purchase_label(scene, "Prendre"))


def _still_for_sale(scene: OrpheusScene, args: Take) -> bool:
    entry = scene.book.offered(CRUCIBLE, args.id)
    return not _crucible(scene).holding(entry.id) and entry.id not in superseded(scene)


def requests(scene: OrpheusScene, entry: str) -> list[str]:
    """The prompts in which the subject asks the GM for this entry."""
    waiting = scene.waiting(action="crucible_prendre")
    return [id for id, prompt in waiting.items() if prompt.offers[0].args.get("id") == entry]


@actions.add("crucible_prendre", form=_take_form, topic="progression", applies=_still_for_sale)
@actions.add("crucible_prendre_mj", form=_take_form, on="table", topic="progression")
def take(scene: OrpheusScene, args: Take) -> str:
    crucible, entry = _crucible(scene), scene.book.offered(CRUCIBLE, args.id)
    offer = deal(scene, entry, alone=args.seul)
    if offer.obstacle:
        raise Refusal(f"{entry.name} : {offer.obstacle[0].lower()}{offer.obstacle[1:]}")
    if args.prix not in (None, offer.price):
        raise Refusal(f"Le prix a changé : {entry.name} vaut maintenant {offer.price}.")
    if needs_consent(scene):
        return _ask(scene, args, offer)
    for member in scene.party():
        for id in requests(member, entry.id):
            scene.close(id, "accepted")
    if args.seul:
        record_xp(scene, -offer.xp, f"Crucible : {entry.name}"[:300])
        payers = {scene.id: offer.xp}
    else:
        crucible, payers = draw(crucible, offer.xp)
    held = Holding(
        ref=new_id(),
        entree=entry.id,
        nom=entry.name,
        parent=entry.parent,
        faiblesse=offer.faiblesse,
        points=entry.dots,
        prix=offer.price,
        credit=offer.credit,
        payeurs=payers,
        note=args.note,
    )
    credit = crucible.credit + (offer.price if offer.faiblesse else -offer.credit)
    scene.share(crucible.but(acquis=(*crucible.acquis, held), credit=credit))
    return f"{crucible.nom} prend {entry.name}{_paid_by(scene, payers)}"


def _ask(scene: OrpheusScene, args: Take, offer: Deal) -> str:
    name = offer.entry.name
    if requests(scene, args.id):
        raise Refusal(f"{name} attend déjà l’accord du MJ.")
    terms = f"Coûte {count(offer.price, 'point')} au Crucible."
    if offer.faiblesse:
        terms = f"Cette faiblesse rapporte {count(offer.price, 'point')}."
    elif args.seul:
        terms = f"Coûte {offer.price} XP {to(scene.name)}."
    sentence = f"{scene.name} demande {name} pour le Crucible"
    fixed = args.but(prix=offer.price).dump()
    grant = Offer(label="Accorder", action="crucible_prendre", args=fixed)
    scene.propose(
        sentence, [grant], text=f"{terms} {args.note}".strip(), gm_only=True, fleeting=False
    )
    return sentence


def _paid_by(scene: OrpheusScene, payers: dict[str, int]) -> str:
    """Part of the sentence, so that undoing a stake cannot pass its cost to another unasked."""
    shares = [f"{payers[one.id]} XP {of(one.name)}" for one in scene.party() if payers.get(one.id)]
    if not shares:
        return ""
    return f", avec {listing(shares)}"


class Held(Args):
    ref: Id = ""


def _held(scene: OrpheusScene, ref: str) -> Holding:
    for held in _crucible(scene).acquis:
        if held.ref == ref:
            return held
    raise Refusal("Le Crucible n’a plus cet atout, ou cette faiblesse.")


@actions.add("crucible_rendre", topic="progression")
@actions.add("crucible_rendre_mj", on="table", topic="progression")
def give_back(scene: OrpheusScene, args: Held) -> str:
    held, crucible = _held(scene, args.ref), _crucible(scene)
    if needs_consent(scene):
        raise Refusal("À cette table, c’est le MJ qui rembourse un achat.")
    kept = [other for other in crucible.acquis if other != held]
    for other in kept[crucible.acquis.index(held) :]:
        if held.entree in {other.parent, *steps_below(scene, other.entree)}:
            raise Refusal(f"Rendez d’abord l’option {other.nom}.")
    crucible = crucible.but(acquis=kept)
    if not held.faiblesse:
        scene.share(_refunded(scene, crucible, held))
        return f"{crucible.nom} rend {held.nom}"
    after = _bought_off(crucible, held)
    scene.share(after)
    payers = {id: share - after.parts[id] for id, share in crucible.parts.items()}
    return f"{crucible.nom} se défait {of(held.nom)}{_paid_by(scene, payers)}"


def _refunded(scene: OrpheusScene, crucible: Crucible, held: Holding) -> Crucible:
    members = {one.id for one in scene.party()}
    back = {id: xp for id, xp in held.payeurs.items() if id in members}
    return crucible.but(
        parts=crucible.parts | {id: crucible.parts.get(id, 0) + xp for id, xp in back.items()},
        reliquat=crucible.reliquat + held.prix - held.credit - sum(back.values()),
        credit=crucible.credit + held.credit,
    )


def _bought_off(crucible: Crucible, faiblesse: Holding) -> Crucible:
    """The pot takes over what the faiblesse had paid for."""
    owed = max(0, faiblesse.prix - crucible.credit)
    if owed > crucible.cagnotte:
        raise Refusal(
            f"{faiblesse.nom} a payé des atouts : s’en défaire demande {owed} XP en cagnotte."
        )
    crucible, holdings = crucible.but(credit=crucible.credit + owed - faiblesse.prix), []
    for held in crucible.acquis:
        moved = min(owed, held.credit)
        owed -= moved
        crucible, paid = draw(crucible, moved)
        payers = held.payeurs | {id: held.payeurs.get(id, 0) + xp for id, xp in paid.items()}
        holdings.append(held.but(credit=held.credit - moved, payeurs=payers))
    return crucible.but(acquis=holdings)


class Write(Held):
    """Without `ref`, the text is the Crucible's name."""

    texte: Annotated[Line, Field(title="Texte")] = ""


def _write_form(scene: OrpheusScene, args: Write) -> Form:
    title, label, text = "Nommer le Crucible", "Nom", _crucible(scene).nom
    if args.ref:
        held = _held(scene, args.ref)
        title, label, text = held.nom, "Précision", held.note
    parts = [Text("texte", label), Hidden("ref")]
    return Form(title, parts, "Enregistrer", preview=False, start={"texte": text})


@actions.add("crucible_ecrire", form=_write_form, topic="fiche")
@actions.add("crucible_ecrire_mj", form=_write_form, on="table", topic="fiche")
def write(scene: OrpheusScene, args: Write) -> str:
    crucible = _crucible(scene)
    if not args.ref:
        if not 0 < len(args.texte) <= 120:
            raise Refusal("Le nom du Crucible compte de 1 à 120 caractères.")
        scene.share(crucible.but(nom=args.texte))
        return f"Le Crucible s’appelle désormais {args.texte}"
    held = _held(scene, args.ref)
    acquis = [one.but(note=args.texte) if one == held else one for one in crucible.acquis]
    scene.share(crucible.but(acquis=acquis))
    return f"{held.nom} : {args.texte or '—'}"


CAMPS = {"aucun": "Neutre", "a": "Premier camp", "b": "Second camp"}


class Side(Args):
    camp: Annotated[Literal["aucun", "a", "b"], Field(title="Camp")] = "aucun"


def _side_form(scene: OrpheusScene, args: Side) -> Form:
    options = [Option(id, label) for id, label in CAMPS.items()]
    start = {"camp": _crucible(scene).camps.get(scene.id, "aucun")}
    return Form(
        "Schisme", [Choice("camp", "Camp", options=options)], "Choisir", preview=False, start=start
    )


@actions.add("camp", form=_side_form)
def take_side(scene: OrpheusScene, args: Side) -> str:
    crucible = _crucible(scene)
    if not degree(scene, "schisme"):
        raise Refusal("Aucun Schisme ne divise le Crucible.")
    camps = {id: camp for id, camp in crucible.camps.items() if id != scene.id}
    scene.share(crucible.but(camps=camps | ({} if args.camp == "aucun" else {scene.id: args.camp})))
    return f"{scene.name}, dans le Schisme : {CAMPS[args.camp].lower()}"


def leave(scene: OrpheusScene) -> None:
    """The share of the pot goes back to its owner. Pooled points never left the sheet."""
    crucible = scene.shared(Crucible)
    if share := crucible.parts.get(scene.id, 0):
        record_xp(scene, share, "Mise reprise au Crucible")
    if scene.id in crucible.parts or scene.id in crucible.camps:
        parts = {id: xp for id, xp in crucible.parts.items() if id != scene.id}
        camps = {id: camp for id, camp in crucible.camps.items() if id != scene.id}
        scene.share(crucible.but(parts=parts, camps=camps))
