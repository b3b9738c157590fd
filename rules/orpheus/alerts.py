"""What the trackers mean right now."""

from collections.abc import Iterator

from rules.bonuses import marked
from rules.orpheus import afflictions, derived
from rules.orpheus.appearance import appearance
from rules.orpheus.derived import abattu
from rules.orpheus.entries import SOUILLURES
from rules.orpheus.play import lingering
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.rulings import OrpheusRulings
from rules.orpheus.state import LOST_RANCOEUR, POINTS_PER_NIVEAU, OrpheusScene, OrpheusSheet
from rules.text import count, figure, listing, signed
from rules.values import Alert


def _thresholds(rulings: OrpheusRulings) -> tuple[str, ...]:
    roll = marked("Détermination + Calme", rulings.origin("jet_volonte"))
    return (
        "−1 à toute action réfléchie.",
        f"Face à un Spectre, un jet de Volonté, soit {roll}, ou −2 contre lui.",
        "−2 aux jets sociaux avec les PLE.",
    )


def visibility(points: int, *, lumineux: bool = False) -> Alert | None:
    """Who senses a projected character with this much Vitalité."""
    if points > 10:
        reach = "5 km" if lumineux else "800 m"
        return Alert("bad", "Un phare dans la nuit", f"Toute PLE vous sent à {reach}.", "eye")
    if points >= 7:
        return Alert(
            "good", "Camouflage", "Vivant pour les Spectres, mais attire les Drones.", "eye-off"
        )
    if points <= 4:
        return Alert("warn", "Visible des Spectres", "Vitalité à 4 ou moins.", "eye")
    return None


def _is_faint(sheet: OrpheusSheet) -> bool:
    return any(one.id == "affaibli" for one in sheet.manifestees)


def sensed(scene: OrpheusScene) -> int | None:
    """The Vitalité that the dead sense. None in the body, and for one whom they cannot see."""
    sheet, now = scene.sheet, scene.sheet.scene
    if not sheet.projete:
        return None
    points = 1 if _is_faint(sheet) else max(0, VITALITE.apparent(scene) + now.voile)
    unseen = derived.level(sheet, "dephase") and not now.visible and now.manifestation is None
    # Déphasé hides from sight. Beyond 10, one is felt from afar rather than seen.
    return None if unseen and points <= 10 else points


def presence(scene: OrpheusScene) -> Alert | None:
    """`visibility`, with the atouts and the Souillure that change it."""
    sheet, points = scene.sheet, sensed(scene)
    if not sheet.projete:
        return None
    if points is None:
        return Alert(
            "good", "Invisible", "Déphasé : même vos alliés ne vous voient pas.", "eye-off"
        )
    if _is_faint(sheet):
        text = "Affaibli : un fantôme insignifiant, quoi que vous dépensiez."
        return Alert("warn", "Visible des Spectres", text, "eye")
    return visibility(points, lumineux=bool(derived.level(sheet, "lumineux")))


def alerts(scene: OrpheusScene, *, brief: bool = False) -> list[Alert]:
    """`brief` leaves out what the trackers themselves say: visibility and the wound penalty."""
    return [
        *lingering.last_round(scene),
        *_vitalite(scene, brief),
        *_sante(scene, brief),
        *_rancoeur(scene.sheet, scene.rulings),
        *afflictions.alerts(scene.sheet.scene.atteintes),
        *_effects(scene),
    ]


def _vitalite(scene: OrpheusScene, brief: bool) -> Iterator[Alert]:
    sheet = scene.sheet
    if sheet.projete:
        if not VITALITE.points(scene):
            price = "1 Volonté par 3 dégâts" if VOLONTE.points(scene) else "un pari permanent"
            text = f"Vous ne pouvez plus que flotter. Au prochain coup : {price}."
            yield Alert("bad", "Vitalité épuisée", text)
        if not brief and (seen := presence(scene)):
            yield seen
    if (spent := sheet.tour.depense) >= 3 and not _is_faint(sheet):
        text = f"{spent} points dépensés en un tour."
        if spent >= 5:
            yield Alert("bad", "Les Spectres approchent", text, "eye")
        else:
            yield Alert("warn", "Les morts ont senti quelque chose", text, "eye")


def _sante(scene: OrpheusScene, brief: bool) -> Iterator[Alert]:
    sheet, book = scene.sheet, scene.book
    if derived.dead(sheet, book):
        yield Alert("bad", "Mort", "Toutes les cases de Santé sont aggravées.")
        return
    if derived.dying(sheet, book):
        yield Alert(
            "bad", "En danger de mort", "Sans premiers soins, un létal s’aggrave chaque minute."
        )
    elif derived.track(sheet, book).full:
        yield Alert("bad", "Santé à bout", "Chaque nouveau coup aggrave une blessure.")
    if sheet.tour.assomme:
        text = f"Ni action ni Défense, encore {count(sheet.tour.assomme, 'tour')}."
        yield Alert("bad", "Sans connaissance", text)
    if abattu(sheet, book):
        if turns := sheet.tour.sans_abattu:
            yield Alert("warn", "Abattu, mais debout", f"Encore {count(turns, 'tour')}.")
        else:
            yield Alert("bad", "Abattu", "Attaquer demande de la Volonté.")
    if not brief and (penalty := derived.wound_penalty(sheet, book)):
        yield Alert("warn", f"Blessures : {figure(penalty)} aux jets", "Sauf ceux d’Endurance.")


def _rancoeur(sheet: OrpheusSheet, rulings: OrpheusRulings) -> Iterator[Alert]:
    niveau = sheet.rancoeur_niveau
    if niveau >= LOST_RANCOEUR:
        yield Alert("bad", "Rancœur au niveau 10", "Le personnage passe aux mains du MJ.")
        return
    if (excess := sheet.rancoeur_excess) >= 0:
        title = f"La Rancœur {'dépasse' if excess else 'égale'} la Vitalité"
        text = " ".join(_thresholds(rulings)[: excess + 1])
        yield Alert("bad" if excess else "warn", title, text)
    if owed := sheet.souillures_dues:
        yield Alert("warn", f"{count(owed, 'Souillure')} à choisir", "La Rancœur laisse sa marque.")
    if sheet.rancoeur_points == POINTS_PER_NIVEAU - 1:
        yield Alert("warn", "Rancœur à 9 sur 10", f"Un point de plus : niveau {niveau + 1}.")


def _effects(scene: OrpheusScene) -> Iterator[Alert]:
    sheet, now = scene.sheet, scene.sheet.scene
    if names := [scene.book.get(SOUILLURES, one.id).name for one in sheet.manifestees]:
        yield Alert(
            "warn",
            listing(names),
            "Souillures manifestées." if names[1:] else "Souillure manifestée.",
        )
    if now.manifestation is not None:
        look = appearance(scene)
        yield Alert(
            "plain",
            "Manifestation",
            f"{look.label}. {look.text}".strip() if look else "Sans corps.",
            "eye",
        )
    loans = [f"{loan.source} : {signed(loan.points)}" for loan in now.prets]
    states = {
        "intangible": now.intangible,
        "seconde vue": now.seconde_vue,
        f"Voile ({signed(now.voile)})": now.voile,
        "visible des morts": now.visible,
        f"lien avec un fantôme ({signed(now.lien)})": now.lien,
        f"ignore « {now.condition} »": now.condition,
    }
    if lasting := [label for label, on in states.items() if on] + loans:
        text = " ; ".join(lasting)
        yield Alert("plain", "Pour la scène", f"{text[0].upper()}{text[1:]}.")
    numb = sheet.tour.sans_blessures
    turn = {
        "+2 en Défense contre le prochain attaquant": sheet.tour.garde,
        f"+2 en Défense contre {count(len(sheet.tour.gardes), 'adversaire')}": sheet.tour.gardes,
        f"Blessures ignorées, {count(numb, 'tour')}": numb,
    }
    if lasting := [label for label, on in turn.items() if on]:
        yield Alert("plain", "Pour ce tour", f"{' ; '.join(lasting)}.")
