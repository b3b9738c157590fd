"""Ready-made characters, and the Dettes that they owe each other.

Names, twists and reasons are Tablée's. The points are the booklet's, and a Dette stops at +3.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated

from rules.actions import Actions, Args
from rules.sos import booklets, choices, dettes
from rules.sos.entries import ARCHETYPES
from rules.sos.items import without
from rules.sos.state import MAX_DETTE, SosScene
from rules.state import Id, Short
from rules.text import signed
from rules.troupe import Troupe, least_used

actions = Actions()
_REASONS = (
    *choices.REASONS,
    "Son dernier quignon, partagé pendant le siège.",
    "Une corde tranchée juste à temps.",
    "Un faux serment devant l’inquisiteur.",
    "Une tombe creusée pour l’un des miens.",
    "Un coup reçu à ma place.",
    "Dix lieues à me porter sur son dos.",
    "Une porte de geôle laissée ouverte.",
    "Sa part du butin, cédée sans rien demander.",
    "Une torche revenue me chercher dans la crypte.",
    "Un remède volé pour ma mère.",
    "Mon nom, tu sous la question.",
    "Son cheval, prêté et jamais rendu.",
)


class SosTroupe(Troupe):
    first_names = (
        *("Alix", "Bénigne", "Claude", "Dominique", "Espérance", "Fauste", "Gaël", "Hyacinthe"),
        *("Irénée", "Jude", "Léonce", "Maxence", "Noël", "Olive", "Placide", "Romaric"),
        *("Sidoine", "Théodose"),
    )
    last_names = (
        *("Cassegrain", "Sauveterre", "la Fouine", "Malemort", "Brûlebois", "Tranchemontagne"),
        *("de la Cendre", "Gâtefer", "Maupertuis", "Piedgris", "Froidevaux", "Chanteloup"),
        *("des Aulnes", "Boisguérin", "Mortelune", "Courtecorde"),
    )
    twists = (
        "A déserté trois armées, jamais un ami.",
        "Entend sonner une cloche que personne d’autre n’entend.",
        "A déjà sa tombe, creusée et payée.",
        "Prie chaque soir, au cas où.",
        "Cache sous sa manche une morsure qui ne guérit pas.",
        "Ne laisse jamais le feu s’éteindre.",
    )
    strong_in = (("Caractéristiques", 2),)
    binding = "nouer_dettes"

    def archetypes(self, scene: SosScene) -> list[str]:
        return [archetype.id for archetype in scene.book.all(ARCHETYPES)]

    def archetype(self, scene: SosScene) -> str:
        return scene.sheet.archetype

    def take_archetype(self, scene: SosScene, id: str) -> None:
        choices.take_archetype(scene, id)

    def role(self, scene: SosScene) -> str:
        parts = [scene.sheet.concept]
        if scene.sheet.archetype:
            parts.insert(0, scene.book.get(ARCHETYPES, scene.sheet.archetype).name)
        return " · ".join(filter(None, parts))

    def shown(self, value: int) -> str:
        return signed(value)


class Bind(Args):
    personnages: Annotated[tuple[Id, ...], Short] = ()
    nouveaux: Annotated[tuple[Id, ...], Short] = ()


@actions.add(SosTroupe.binding, on="table", topic="fiche")
def bind(scene: SosScene, args: Bind) -> str:
    """Spend the points that they have left. A Dette written by hand is never lowered."""
    group = [one for one in scene.party() if one.id in args.personnages]
    for one in group:
        _forget_the_absent(one)
    _pair_off(group)
    newcomers = set(args.nouveaux)
    for one in group:
        if not any(_mutual(one, other) for other in group if other is not one):
            newcomers.add(one.id)
            _make_room(one, group)
    for one in group:
        if one.id in newcomers:
            _spend_the_rest(one)
    return "Les prétirés se lient par leurs Dettes"


def _left(scene: SosScene) -> int:
    booklet = booklets.booklet(scene.sheet, scene.book)
    points = booklets.start(booklet, scene.book, "points_dette").value
    return points - sum(dette.score for dette in scene.sheet.dettes)


def _owed(scene: SosScene, other: SosScene) -> int:
    return dettes.towards_or_new(scene, other).score


def _mutual(one: SosScene, other: SosScene) -> int:
    return min(_owed(one, other), _owed(other, one))


def _may_owe(scene: SosScene, other: SosScene) -> bool:
    return _left(scene) > 0 and _owed(scene, other) < MAX_DETTE


def _owe(scene: SosScene, other: SosScene, points: int) -> None:
    dette = dettes.towards_or_new(scene, other)
    if dette.score + points == 0:
        scene.update(dettes=without(scene.sheet.dettes, dette.ref))
        return
    reason = dette.raison
    if not reason:
        told = [one.raison for sheet in scene.party() for one in sheet.sheet.dettes]
        reason = scene.dice.pick(least_used(_REASONS, told))
    dettes.store(scene, dette.but(score=dette.score + points, raison=reason))


def _forget_the_absent(scene: SosScene) -> None:
    """A drawn Dette towards a character who was removed gives its points back."""
    for creditor, dette in dettes.ledger(scene):
        if creditor is None and dette.personnage and dette.raison in _REASONS:
            scene.update(dettes=without(scene.sheet.dettes, dette.ref))


def _pair_off(group: Sequence[SosScene]) -> None:
    """A point each way at a time: first round a ring, which leaves nobody out, then across it."""
    if len(group) < 2:
        return
    ring = list(zip(group, [*group[1:], group[0]], strict=True))
    pairs = [*ring, *combinations(group, 2)]
    for level in range(MAX_DETTE):
        for one, other in pairs:
            if _may_owe(one, other) and _may_owe(other, one) and _mutual(one, other) <= level:
                _owe(one, other, 1)
                _owe(other, one, 1)


def _make_room(newcomer: SosScene, group: Sequence[SosScene]) -> None:
    """When the others have spent everything, two of them turn a point each to the newcomer."""
    pairs = [
        (one, other)
        for one, other in combinations([one for one in group if one is not newcomer], 2)
        if _mutual(one, other)
        and dettes.towards_or_new(one, other).raison in _REASONS
        and dettes.towards_or_new(other, one).raison in _REASONS
    ]
    if not pairs:
        return
    # One that comes back from the bin still owes those who have since forgotten it.
    for other in group:
        dette = dettes.towards_or_new(newcomer, other)
        if dette.raison in _REASONS:
            newcomer.update(dettes=without(newcomer.sheet.dettes, dette.ref))
    if _left(newcomer) < 2:
        return
    one, other = max(pairs, key=lambda pair: _mutual(*pair))
    for debtor, creditor in ((one, other), (other, one)):
        _owe(debtor, creditor, -1)
        if _may_owe(debtor, newcomer) and _may_owe(newcomer, debtor):
            _owe(debtor, newcomer, 1)
            _owe(newcomer, debtor, 1)


def _spend_the_rest(scene: SosScene) -> None:
    """An odd point deepens a Dette. With no other ready-made, it goes to a player's character."""
    while True:
        creditors = [other for other in dettes.companions(scene) if _may_owe(scene, other)]
        if not creditors:
            return
        mutual = [other for other in creditors if _mutual(scene, other)]
        _owe(scene, scene.dice.pick(mutual or creditors), 1)
