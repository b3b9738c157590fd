"""Earning XP, spending it and getting it back."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.dots.base import DotScene, dot_game
from rules.dots.entries import COMPETENCES
from rules.dots.history import refundable as refundable
from rules.dots.history import with_room
from rules.dots.market import Quote
from rules.dots.state import Purchase, Request, XpLine
from rules.draft import new_id
from rules.errors import Refusal
from rules.forms import Fixed, Form, Hidden, Notice, Number, Part, Text
from rules.rolls import Offer, Outcome
from rules.state import Count, Id, Int, Label
from rules.text import of, shorten

actions = Actions()


def record_xp(scene: DotScene, amount: int, reason: str, **more: object) -> None:
    """Add a line to the history, unless it would take the balance below zero."""
    if scene.sheet.xp + amount < 0:
        raise Refusal(f"Il faut {-amount} XP, et {scene.name} en a {scene.sheet.xp}.")
    line = XpLine.parse(
        {"ref": new_id(f"xp {scene.id}"), "motif": shorten(reason, 300), "xp": amount, **more}
    )
    scene.update(historique=(*with_room(scene.sheet.historique), line))


def needs_consent(scene: DotScene) -> bool:
    return scene.rulings.accord_achats and not scene.arbiter


def purchase_label(scene: DotScene, verb: str) -> str:
    """A dialog's button, which must not promise a purchase where it only asks for one."""
    if needs_consent(scene):
        return "Demander au MJ"
    return verb


class Award(Args):
    xp: Annotated[Int, Field(title="XP", ge=-999, le=999)] = 1
    motif: Annotated[Label, Field(title="Motif")] = ""


def _award_form(scene: DotScene, args: Award) -> Form:
    parts = [Number("xp", "XP", "Un nombre négatif en retire.", -999, 999), Text("motif", "Motif")]
    return Form("Donner de l’expérience", parts, "Donner")


@actions.add("donner_xp", form=_award_form, who="gm", topic="progression", group="Donner des XP")
def award(scene: DotScene, args: Award) -> str:
    if not args.xp:
        raise Refusal("Indiquez un nombre d’XP autre que zéro.")
    record_xp(scene, args.xp, args.motif or ("Récompense" if args.xp > 0 else "Correction"))
    return f"{scene.name} {'reçoit' if args.xp > 0 else 'perd'} {abs(args.xp)} XP"


class Buy(Args):
    cle: Label = ""
    label: Annotated[Label, Field(title="Précision")] = ""
    de: Count | None = None
    """The level on the buyer's screen, so that a stale page never buys the next one."""
    prix: Count | None = None


def _quote(scene: DotScene, args: Buy) -> Quote:
    quotes = [q for q in dot_game(scene).quotes(scene.sheet, scene.book) if q.step.cle == args.cle]
    if not quotes:
        raise Refusal(f"{_name(scene, args.cle)} ne s’achète pas, ou est déjà sur la fiche.")
    for quote in quotes:
        named = quote.asks or not args.label or quote.step.label == args.label
        if named and args.de in (None, quote.step.de):
            return quote
    raise Refusal(f"{quotes[0].name} a changé depuis l’affichage de ce prix.")


def _name(scene: DotScene, key: str) -> str:
    field, _, id = key.partition(".")
    catalogue = scene.book.catalogue
    kind = COMPETENCES if field == "specialites" else catalogue.kinds.get(field)
    entry = catalogue.find(kind, id) if kind else None
    if entry is None:
        return "Ce choix"
    if field == "specialites":
        return f"« Spécialité en {entry.name} »"
    return f"« {entry.name} »"


def _buy_form(scene: DotScene, args: Buy) -> Form:
    quote = _quote(scene, args)
    field, _, id = args.cle.partition(".")
    ideas = scene.book.get(COMPETENCES, id).suggestions if field == "specialites" else ()
    name = Text("label", quote.asks, suggestions=ideas) if quote.asks else Hidden("label")
    parts: list[Part] = [Hidden("cle"), Hidden("de"), Hidden("prix"), name]
    if quote.effect:
        parts.append(Notice(f"Effet : {quote.effect}"))
    if quote.drawback:
        parts.append(Notice(f"Revers : {quote.drawback}", "warn"))
    parts.append(Fixed("Prix", quote.formula, f"{quote.price} XP", quote.price_origin))
    return Form(quote.title(), parts, purchase_label(scene, "Acheter"))


def _check(quote: Quote, args: Buy) -> None:
    if quote.obstacle:
        raise Refusal(f"{quote.name} : {quote.obstacle[0].lower()}{quote.obstacle[1:]}")
    if args.prix not in (None, quote.price):
        raise Refusal(f"Le prix a changé : {quote.title()} coûte maintenant {quote.price} XP.")
    if quote.asks and not args.label and not quote.optional:
        raise Refusal(f"{quote.name} : remplissez le champ « {quote.asks} ».")


@actions.add("acheter", form=_buy_form, topic="progression")
def buy(scene: DotScene, args: Buy) -> str:
    quote = _quote(scene, args)
    _check(quote, args)
    step, title = quote.step.but(label=args.label or quote.step.label), quote.title(args.label)
    if needs_consent(scene):
        # A request that could never be granted, such as a speciality twice, is refused at once.
        before = scene.sheet
        dot_game(scene).set_level(scene, step)
        scene.put(scene.id, before)
        return _request(scene, step, title, quote.price)
    dot_game(scene).set_level(scene, step)
    record_xp(scene, -quote.price, title, achat=step)
    for request in scene.sheet.demandes:
        if request.achat == step:  # Bought from the shop, while the same request still waited.
            _take_request(scene, request.ref, "accepted")
    return f"{scene.name} achète {title} pour {quote.price} XP"


def _request(scene: DotScene, step: Purchase, title: str, price: int) -> str:
    if any(request.achat == step for request in scene.sheet.demandes):
        raise Refusal(f"{title} attend déjà l’accord du MJ.")
    ref = new_id()
    offers = [
        Offer(label="Accorder", action="accorder", args={"demande": ref}),
        Offer(label="Refuser", action="retirer_demande", args={"demande": ref}),
    ]
    sentence = f"{scene.name} demande {title} pour {price} XP"
    scene.propose(sentence, offers, gm_only=True, fleeting=False)
    request = Request(ref=ref, motif=title, prix=price, achat=step)
    scene.update(demandes=(*scene.sheet.demandes, request))
    return sentence


class Pending(Args):
    demande: Id


def _is_pending(scene: DotScene, args: Pending) -> bool:
    return any(one.ref == args.demande for one in scene.sheet.demandes)


def _take_request(scene: DotScene, ref: str, outcome: Outcome) -> Request:
    request = next((one for one in scene.sheet.demandes if one.ref == ref), None)
    if request is None:
        raise Refusal("Cette demande a déjà reçu sa réponse.")
    scene.update(demandes=tuple(one for one in scene.sheet.demandes if one.ref != ref))
    for id, prompt in scene.waiting(action="accorder").items():
        if any(offer.args.get("demande") == ref for offer in prompt.offers):
            scene.close(id, outcome)
    return request


def _purchase(request: Request) -> Buy:
    step = request.achat
    return Buy(cle=step.cle, label=step.label, de=step.de, prix=request.prix)


def request_obstacle(scene: DotScene, request: Request) -> str:
    """Why a request cannot be granted just now; empty if it can."""
    purchase = _purchase(request)
    try:
        _check(_quote(scene, purchase), purchase)
    except Refusal as refusal:
        return str(refusal)
    return ""


@actions.add("accorder", who="gm", topic="progression", applies=_is_pending)
def grant(scene: DotScene, args: Pending) -> str:
    return buy(scene, _purchase(_take_request(scene, args.demande, "accepted")))


@actions.add(
    "retirer_demande", stage="any", topic="progression", declines=True, applies=_is_pending
)
def withdraw(scene: DotScene, args: Pending) -> str:
    """The GM's refusal, or the player's own withdrawal."""
    actor = scene.draft.actor
    if scene.answered or (actor.is_gm and not actor.plays_subject):
        request = _take_request(scene, args.demande, "refused")
        return f"Le MJ refuse la demande {of(scene.name)} : {request.motif}"
    request = _take_request(scene, args.demande, "withdrawn")
    return f"{scene.name} retire sa demande : {request.motif}"


class Refund(Args):
    ligne: Id


@actions.add("rembourser", topic="progression")
def refund(scene: DotScene, args: Refund) -> str:
    if needs_consent(scene):
        raise Refusal("À cette table, c’est le MJ qui rembourse un achat.")
    line = next((one for one in refundable(scene.sheet.historique) if one.ref == args.ligne), None)
    if line is None or line.achat is None:
        raise Refusal("Cet achat est déjà remboursé, ou n’existe pas.")
    dot_game(scene).set_level(scene, line.achat.but(de=line.achat.a, a=line.achat.de))
    record_xp(scene, -line.xp, f"Remboursement : {line.motif}", rembourse=line.ref)
    return f"{scene.name} rend {line.motif} et récupère {-line.xp} XP"
