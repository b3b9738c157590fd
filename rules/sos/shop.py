"""The market: buying, bartering, and the GM's prices."""

from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.common.house import save_entry
from rules.errors import Refusal
from rules.forms import Checks, Choice, Form, Hidden, Notice, Number, Option, Part
from rules.sos import gear, harm
from rules.sos.entries import ARTICLES, NATURES, Article, Kit, Small
from rules.sos.items import item, without
from rules.sos.rolls import tied_to
from rules.sos.state import Hired, SosScene
from rules.state import Id, Short
from rules.text import count

actions = Actions()


def _deliver(scene: SosScene, article: Article) -> None:
    sheet = scene.sheet
    if article.specialiste:
        scene.update(specialistes=(*sheet.specialistes, Hired(metier=article.specialiste)))
    elif article.service == "reparation":
        worn = [one for one in sheet.equipement if one.usages < one.maximum]
        if not worn:
            raise Refusal("Aucune armure n’est à réparer.")
        gear.store(scene, worn[0].but(usages=worn[0].maximum))
    elif article.service in ("soin_physique", "soin_mental"):
        nature = "physique" if article.service == "soin_physique" else "mentale"
        if not harm.treat(scene, nature):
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


def _pay(scene: SosScene, article: Article, price: int) -> str:
    if price > scene.sheet.richesse:
        raise Refusal(
            f"{article.name} coûte {count(price, 'Richesse')} : il en manque "
            f"{price - scene.sheet.richesse}."
        )
    scene.update(richesse=scene.sheet.richesse - price)
    _deliver(scene, article)
    return f"{scene.name} achète : {article.name}"


@actions.add("acheter")
def buy(scene: SosScene, args: Buy) -> str:
    article = scene.book.offered(ARTICLES, args.article)
    if args.prix not in (None, article.prix):
        raise Refusal(f"Le prix a changé : {article.name} coûte {count(article.prix, 'Richesse')}.")
    return _pay(scene, article, article.prix)


def _price_form(scene: SosScene, args: Buy) -> Form:
    article = scene.book.get(ARTICLES, args.article)
    parts = [Hidden("article"), Number("prix", "Prix en Richesse", start=article.prix)]
    return Form(article.name, parts, "Acheter à ce prix" if scene.id else "Fixer le prix")


@actions.add("marchander", form=_price_form, who="gm")
def haggle(scene: SosScene, args: Buy) -> str:
    article = scene.book.offered(ARTICLES, args.article)
    return _pay(scene, article, article.prix if args.prix is None else args.prix)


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


def _barter_form(scene: SosScene, args: Barter) -> Form:
    goods = {one.ref: one for one in scene.sheet.equipement if one.valeur > args.perte}
    if not goods:
        text = f"Aucun de vos biens ne vaut plus de {count(args.perte, 'Richesse')}."
        return Form("Troquer", [Notice(text, "warn")], "Échanger")
    budget = goods.get(args.bien, next(iter(goods.values()))).valeur - args.perte
    options = [Option(ref, f"{one.nom}, valeur {one.valeur}") for ref, one in goods.items()]
    parts: list[Part] = [
        Choice("bien", "Vous cédez", options=options, style="menu"),
        Checks(
            "articles",
            "Vous recevez",
            f"Pour {count(budget, 'Richesse')} au plus.",
            _wares(scene, budget),
        ),
    ]
    return Form("Troquer", parts, "Échanger")


@actions.add("echanger", form=_barter_form, who="offer")
def barter(scene: SosScene, args: Barter) -> str:
    goods = [one.ref for one in scene.sheet.equipement if one.valeur > args.perte]
    if not (goods and args.articles):
        raise Refusal("Choisissez un bien à céder, et ce que vous recevez en échange.")
    given = item(scene.sheet.equipement, args.bien or goods[0])
    wanted = [scene.book.offered(ARTICLES, id) for id in args.articles]
    if (total := sum(one.prix for one in wanted)) > (budget := max(0, given.valeur - args.perte)):
        raise Refusal(f"{given.nom} s’échange pour {count(budget, 'Richesse')}, pas {total}.")
    with tied_to(scene, args.jet):
        scene.update(equipement=without(scene.sheet.equipement, given.ref))
        for article in wanted:
            _deliver(scene, article)
    return f"{scene.name} conclut un troc"
