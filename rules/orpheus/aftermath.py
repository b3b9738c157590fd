"""What any action brings about once it is over: Beats, thresholds and the prompts near death."""

from rules.orpheus import anomalies, derived, prompts, surfacing
from rules.orpheus.crucible import reports
from rules.orpheus.play import verdicts
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import LOST_RANCOEUR, OrpheusScene, OrpheusSheet
from rules.rolls import Offer

_DEATH = "mort"
_LOST = "perdu"
_FAINTING = {"attribut": "endurance", "trait": "aucun", "titre": "Ne pas perdre connaissance"}


def follow_up(scene: OrpheusScene) -> None:
    draft = scene.draft
    for key, after in list(draft.edits.items()):
        before = draft.original(key)
        if not isinstance(before, OrpheusSheet) or not isinstance(after, OrpheusSheet):
            continue
        if before == after:
            continue
        one = scene.of(key[1])
        anomalies.record_surplus(one, before)
        if before.stage == after.stage == "play":
            _wounds(one, before)
            _rancoeur(one, before)
            _exhaustion(one, before)
            _withdraw_past(one)
            surfacing.move_in_order(one, before)
    verdicts.close_unanswered(scene)
    reports.report(scene)
    prompts.reprice_hits(scene)  # After the report, which brings in all who share a pool.


def _wounds(scene: OrpheusScene, before: OrpheusSheet) -> None:
    sheet, book = scene.sheet, scene.book
    old, new = before.track(0), derived.track(sheet, book)
    if (new.aggrave, new.letal, new.contondant) > (old.aggrave, old.letal, old.contondant):
        if new.penalty and old.marked < min(new.marked, new.boxes):
            prompts.offer_beat(scene, "Les blessures vont jusqu’au malus")
        if derived.abattu(sheet, book) and not derived.abattu(before, book):
            prompts.offer_beat(scene, "Abattu")
        _point_out_danger(scene)
    elif before.manifestees != sheet.manifestees and new.boxes < derived.track(before, book).boxes:
        _point_out_danger(scene)


def _point_out_danger(scene: OrpheusScene) -> None:
    sheet, book = scene.sheet, scene.book
    if derived.dead(sheet, book):
        confirm = Offer(label="Confirmer la mort", action="retraite", hint="La fiche est archivée")
        heading = "Toutes les cases de Santé sont aggravées"
        prompts.point_out(scene, heading, confirm, "Rien n’est fait sans votre accord.", _DEATH)
    elif derived.dying(sheet, book):
        minute = Offer(label="Une minute passe", action="agonie")
        text = "Un succès aux premiers soins arrête l’agonie."
        prompts.point_out(scene, "En danger de mort", minute, text)
    elif derived.track(sheet, book).full:
        offer = Offer(label="Jet d’Endurance", action="jet", args=_FAINTING, ask=True)
        prompts.point_out(scene, "Toutes les cases de Santé sont cochées", offer)


def _rancoeur(scene: OrpheusScene, before: OrpheusSheet) -> None:
    sheet = scene.sheet
    if sheet.souillures_dues and sheet.souillures_dues != before.souillures_dues:
        offer = Offer(label="Choisir une Souillure", action="souillure_due", ask=True)
        heading = "La Rancœur dépasse la Vitalité"
        prompts.point_out(scene, heading, offer, "Une nouvelle Souillure apparaît.")
    if before.rancoeur_niveau < LOST_RANCOEUR <= sheet.rancoeur_niveau:
        offer = Offer(label="Retirer le personnage du jeu", action="retraite")
        text = "Au niveau 10, le personnage passe aux mains du MJ."
        prompts.point_out(scene, "La Rancœur a tout emporté", offer, text, _LOST)


def _exhaustion(scene: OrpheusScene, before: OrpheusSheet) -> None:
    emptied = before.vitalite_points and not scene.sheet.vitalite_points
    if emptied and not VITALITE.points(scene) and not VOLONTE.points(scene):
        prompts.offer_beat(scene, "Ni Vitalité ni Volonté")


def _withdraw_past(scene: OrpheusScene) -> None:
    """The prompts whose action serves elsewhere too, and so cannot say when they apply."""
    sheet, book = scene.sheet, scene.book
    dead, lost = derived.dead(sheet, book), sheet.rancoeur_niveau >= LOST_RANCOEUR
    for id, prompt in scene.waiting(action="retraite").items():
        # An older prompt has no code, and stays while either reason holds.
        if not {_DEATH: dead, _LOST: lost}.get(prompt.code, dead or lost):
            scene.withdraw(id)
    if dead or not derived.track(sheet, book).full:
        for id, prompt in scene.waiting(action="jet").items():
            if prompt.offers[0].args.get("attribut") == _FAINTING["attribut"]:
                scene.withdraw(id)
