"""What any action brings about once it is over: Beats, thresholds and the prompts near death."""

from rules.orpheus import derived, prompts
from rules.orpheus.crucible.state import Crucible
from rules.orpheus.reserves import VITALITE, VOLONTE
from rules.orpheus.state import LOST_RANCOEUR, OrpheusScene, OrpheusSheet
from rules.rolls import Offer

_DEATH = "Toutes les cases de Santé sont aggravées"
_DYING = "En danger de mort"
_LOST = "La Rancœur a tout emporté"
_MARKED = "La Rancœur dépasse la Vitalité"


def follow_up(scene: OrpheusScene) -> None:
    draft, moved = scene.draft, False
    for key, after in list(draft.edits.items()):
        before = draft.original(key)
        if not isinstance(before, OrpheusSheet) or not isinstance(after, OrpheusSheet):
            continue
        if before != after and before.stage == after.stage == "play":
            one = scene.of(key[1])
            _wounds(one, before)
            _rancoeur(one, before)
            if (before.vitalite_points, before.volonte_depensee) != (
                after.vitalite_points,
                after.volonte_depensee,
            ):
                moved = moved or not after.npc
                _exhaustion(one, before)
    if moved and scene.at_table:
        _pools(type(scene)(draft))


def _wounds(scene: OrpheusScene, before: OrpheusSheet) -> None:
    sheet, book = scene.sheet, scene.book
    old, new = before.track(0), derived.track(sheet, book)
    if old.counts() == new.counts() and before.stabilise == sheet.stabilise:
        return
    worse = (new.aggrave, new.letal, new.contondant) > (old.aggrave, old.letal, old.contondant)
    if worse and new.penalty and old.marked < min(new.marked, new.boxes):
        prompts.offer_beat(scene, "Les blessures vont jusqu’au malus")
    if worse and derived.abattu(sheet, book) and not derived.abattu(before, book):
        prompts.offer_beat(scene, "Abattu")
    if not derived.dead(sheet, book):
        prompts.withdraw(scene, _DEATH)
    if derived.dead(sheet, book) or not derived.dying(sheet, book):
        prompts.withdraw(scene, _DYING)
    if not worse:
        return
    if derived.dead(sheet, book):
        confirm = Offer(label="Confirmer la mort", action="retraite", hint="La fiche est archivée")
        prompts.remind(scene, _DEATH, [confirm], "Rien n’est fait sans votre accord.")
    elif derived.dying(sheet, book):
        minute = Offer(label="Une minute passe", action="agonie")
        prompts.remind(scene, _DYING, [minute], "Un succès aux premiers soins arrête l’agonie.")
    elif new.full:
        args = {"attribut": "endurance", "trait": "aucun", "titre": "Ne pas perdre connaissance"}
        offer = Offer(label="Jet d’Endurance", action="jet", args=args, ask=True)
        prompts.remind(scene, "Toutes les cases de Santé sont cochées", [offer])


def _rancoeur(scene: OrpheusScene, before: OrpheusSheet) -> None:
    sheet = scene.sheet
    if sheet.souillures_dues != before.souillures_dues:
        prompts.withdraw(scene, _MARKED)
        if sheet.souillures_dues:
            offer = Offer(label="Choisir une Souillure", action="souillure_due", ask=True)
            prompts.remind(scene, _MARKED, [offer], "Une nouvelle Souillure apparaît.")
    if before.rancoeur_niveau < LOST_RANCOEUR <= sheet.rancoeur_niveau:
        offer = Offer(label="Retirer le personnage du jeu", action="retraite")
        prompts.remind(scene, _LOST, [offer], "Au niveau 10, le personnage passe aux mains du MJ.")
    elif sheet.rancoeur_niveau < LOST_RANCOEUR <= before.rancoeur_niveau:
        prompts.withdraw(scene, _LOST)


def _exhaustion(scene: OrpheusScene, before: OrpheusSheet) -> None:
    if not before.vitalite_points and VITALITE.points(scene):
        prompts.withdraw(scene, prompts.HIT_AT_ZERO)
    elif before.vitalite_points and not VITALITE.points(scene) and not VOLONTE.points(scene):
        prompts.offer_beat(scene, "Ni Vitalité ni Volonté")


def _pools(table: OrpheusScene) -> None:
    """Members cannot read each other's sheets, so a pool's new figure goes on the Crucible."""
    for reserve in (VITALITE, VOLONTE):
        if reserve.pooled(table):
            line = f"{reserve.label} commune : {reserve.points(table)}"
            table.note_on(table.draft.world.table, table.shared(Crucible), line)
