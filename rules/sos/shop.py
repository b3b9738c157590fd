"""The market: buying, bartering, and the GM's prices."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions import Actions, Args
from rules.common.house import save_entry
from rules.errors import Refusal
from rules.forms import Checks, Choice, Form, Hidden, Notice, Number, Option, Part
from rules.sos import gear, harm
from rules.sos.entries import ARTICLES, NATURES, Article, Kit, Small
from rules.sos.items import item, without
from rules.sos.rolls import tied_to
from rules.sos.state import Gear, Hired, SosScene, SosSheet
from rules.state import Id, Short
from rules.text import count

actions = Actions()


def worn_armours(sheet: SosSheet) -> list[Gear]:
    return [one for one in sheet.equipement if one.nature == "armure" and one.usages < one.maximum]


def _repair_choice(scene: SosScene, articles: list[Article], given: str = "") -> list[Part]:
    """`given` is the item that leaves in exchange."""
    if not scene.id or all(one.service != "reparation" for one in articles):
        return []
    worn = [one for one in worn_armours(scene.sheet) if one.ref != given]
    return gear.armour_choice("armure", worn)


def _deliver(scene: SosScene, article: Article, armour: str, roll: str = "") -> None:
    sheet = scene.sheet
    if article.specialiste:
        scene.update(specialistes=(*sheet.specialistes, Hired(metier=article.specialiste)))
    elif article.service == "reparation":
        worn = worn_armours(sheet)
        if not worn:
            raise Refusal("Aucune armure n’est à réparer.")
        mended = gear.chosen_armour(worn, armour, "à réparer")
        gear.store(scene, mended.but(usages=mended.maximum))
        scene.note(f"Réparation : {mended.nom}")
    elif article.service in ("soin_physique", "soin_mental"):
        nature = "physique" if article.service == "soin_physique" else "mentale"
        if not harm.treat(scene, nature, roll):
            raise Refusal(f"Aucune affliction {nature} n’est à soigner.")
    elif not article.service:
        traits = article.model_dump(include={"nature", "portee", "mots_cles", "usages"})
        # « Trois munitions » names a lot, not a counter that goes up and down.
        name = NATURES[article.nature] if article.nature in gear.SUPPLIES else article.name
        gear.receive(scene, Kit(nom=name, valeur=article.prix, **traits))


class Buy(Args):
    article: Id = ""
    prix: Annotated[Small, Field(title="Prix")] | None = None
    """The price on the buyer's screen."""
    armure: Id = ""
    """The one to repair."""


def _pay(scene: SosScene, article: Article, price: int, armour: str) -> str:
    if price > scene.sheet.richesse:
        raise Refusal(
            f"{article.name} coûte {count(price, 'Richesse')} : il en manque "
            f"{price - scene.sheet.richesse}."
        )
    scene.update(richesse=scene.sheet.richesse - price)
    _deliver(scene, article, armour)
    return f"{scene.name} achète : {article.name}"


def _buy_form(scene: SosScene, args: Buy) -> Form:
    article = scene.book.offered(ARTICLES, args.article)
    parts = [Hidden("article"), Hidden("prix"), *_repair_choice(scene, [article])]
    submit = f"Payer {count(article.prix, 'Richesse')}"
    return Form(article.name, parts, submit, start={"prix": article.prix})


@actions.add("acheter", form=_buy_form)
def buy(scene: SosScene, args: Buy) -> str:
    article = scene.book.offered(ARTICLES, args.article)
    if args.prix not in (None, article.prix):
        raise Refusal(f"Le prix a changé : {article.name} coûte {count(article.prix, 'Richesse')}.")
    return _pay(scene, article, article.prix, args.armure)


def _price_form(scene: SosScene, args: Buy) -> Form:
    article = scene.book.get(ARTICLES, args.article)
    price = Number("prix", "Prix en Richesse", start=article.prix)
    parts = [Hidden("article"), price, *_repair_choice(scene, [article])]
    return Form(article.name, parts, "Acheter à ce prix" if scene.id else "Fixer le prix")


@actions.add("marchander", form=_price_form, who="gm")
def haggle(scene: SosScene, args: Buy) -> str:
    article = scene.book.offered(ARTICLES, args.article)
    return _pay(scene, article, article.prix if args.prix is None else args.prix, args.armure)


@actions.add("fixer_prix", form=_price_form, on="table", topic="table")
def set_price(scene: SosScene, args: Buy) -> str:
    """The price is a house entry, so it travels in the table's pack."""
    article = scene.book.get(ARTICLES, args.article)
    price = article.prix if args.prix is None else args.prix
    save_entry(scene, ARTICLES.id, article.dump() | {"prix": price})
    return f"{article.name} coûte désormais {count(price, 'Richesse')}"


def _wares(scene: SosScene, budget: int = 99) -> list[Option]:
    return [
        Option(one.id, one.name, one.mots_cles, str(one.prix), one.rayon, one.origin)
        for one in scene.book.all(ARTICLES)
        if one.prix <= budget
    ]


class Barter(Args):
    jet: Id = ""
    perte: Small = 1
    bien: Id = ""
    articles: Annotated[tuple[Id, ...], Short] = ()
    armure: Id = ""


def _barter_form(scene: SosScene, args: Barter) -> Form:
    goods = {one.ref: one for one in scene.sheet.equipement if one.valeur > args.perte}
    if not goods:
        text = f"Aucun de vos biens ne vaut plus de {count(args.perte, 'Richesse')}."
        return Form("Troquer", [Notice(text, "warn")], "Échanger")
    options = [Option(ref, f"{one.nom}, valeur {one.valeur}") for ref, one in goods.items()]
    style: Literal["list", "menu"] = "list" if len(goods) > 1 else "menu"
    parts: list[Part] = [Choice("bien", "Vous cédez", options=options, style=style)]
    given = goods.get(args.bien) if len(goods) > 1 else next(iter(goods.values()))
    if given:
        budget = given.valeur - args.perte
        hint = f"Pour {count(budget, 'Richesse')} au plus."
        parts.append(Checks("articles", "Vous recevez", hint, _wares(scene, budget)))
        wanted = [one for one in scene.book.all(ARTICLES) if one.id in args.articles]
        parts += _repair_choice(scene, wanted, given.ref)
    return Form("Troquer", parts, "Échanger")


@actions.add("echanger", form=_barter_form, who="offer")
def barter(scene: SosScene, args: Barter) -> str:
    goods = [one.ref for one in scene.sheet.equipement if one.valeur > args.perte]
    if not (goods and args.articles) or (len(goods) > 1 and not args.bien):
        raise Refusal("Choisissez un bien à céder, et ce que vous recevez en échange.")
    given = item(scene.sheet.equipement, args.bien or goods[0])
    wanted = [scene.book.offered(ARTICLES, id) for id in args.articles]
    total, budget = sum(one.prix for one in wanted), max(0, given.valeur - args.perte)
    if total > budget:
        raise Refusal(f"{given.nom} s’échange pour {count(budget, 'Richesse')}, pas {total}.")
    with tied_to(scene, args.jet):
        scene.update(equipement=without(scene.sheet.equipement, given.ref))
        for article in wanted:
            _deliver(scene, article, args.armure, args.jet)
    scene.revise(args.jet, "Échange conclu")
    return f"{scene.name} conclut un troc"
