"""Reading a ghost: its Vitalité, its nature and its Entraves."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.actions import Actions
from rules.errors import Refusal
from rules.forms import Form, Notice, Number, Option, Part
from rules.orpheus import checks, npc_health
from rules.orpheus.bonuses import Check
from rules.orpheus.ghosts.state import NO_CARD, aimed, ghost_of, on_stage
from rules.orpheus.play import fields
from rules.orpheus.state import OrpheusScene, set_moment
from rules.rolls import Offer
from rules.state import Id, Rating
from rules.text import count, of
from rules.values import Term

actions = Actions()
BOND_PER_TRAIT = 2
_SIGHT = Check("Seconde vue", ("astuce",))


def options(scene: OrpheusScene) -> list[Option]:
    return [Option(id, npc.name) for id, npc in on_stage(scene).items()]


def targets(scene: OrpheusScene) -> list[Option]:
    return [*options(scene), Option(NO_CARD, "Quelqu’un d’autre")]


def recalled(scene: OrpheusScene, id: str) -> list[Part]:
    """What the table already knows of this ghost."""
    npc = on_stage(scene).get(id)
    if npc is None:
        return []
    known = ghost_of(npc).known()
    facts = [("Vertu", known.vertu), ("Vice", known.vice)]
    facts += [(f"Entrave {one.label.lower()}", one.texte) for one in known.entraves]
    return [Notice(f"{label} : {text}") for label, text in facts if text]


def sense_entraves(scene: OrpheusScene, id: str) -> None:
    """The GM is asked even where there is none, so that the asking gives nothing away."""
    npc = aimed(scene, id)
    heading = f"{scene.name} sent les Entraves {of(npc.name)}"
    table = type(scene)(scene.draft)
    code = f"entraves_{scene.id}_{id}"
    if table.waiting(code=code):
        raise Refusal("Le MJ n’a pas encore répondu à cette demande.")
    offer = Offer(label="Répondre…", action="pnj_montrer_entraves", args={"pnj": id}, ask=True)
    table.propose(heading, [offer], fleeting=False, code=code)


def detect_nature(scene: OrpheusScene, id: str) -> None:
    """It tells whether they are alike, and never in what."""
    npc = aimed(scene, id)
    shared = ghost_of(npc).kinship(scene.sheet)
    if shared is None:
        text = "Le MJ vous dira si vous êtes de même nature."
    elif shared:
        text = "Vous êtes de même nature : sa vertu ou son vice est le vôtre."
    else:
        text = "Vous n’êtes pas de même nature."
    scene.propose(f"La nature {of(npc.name)}", text=text, fleeting=False)


def bond(scene: OrpheusScene, id: str, *, identical: bool) -> None:
    """`identical` is the table's word, which counts where the ghost's nature is not written."""
    shared = ghost_of(aimed(scene, id)).kinship(scene.sheet)
    if shared is None:
        shared = 2 if identical else 1
    if shared:
        set_moment(scene, lien=BOND_PER_TRAIT * shared)
        scene.note(f"+{BOND_PER_TRAIT * shared} aux jets sociaux avec ce fantôme")
    else:
        text = "Vous n’êtes pas de même nature."
        scene.propose("Le lien ne prend pas", text=text, fleeting=False)


class Gauge(checks.RollArgs):
    cible: Id = ""
    niveau: Annotated[Rating, Field(title="Niveau de Vitalité de la cible")] = 0
    """For a target that has no card at the table."""

    def target(self, scene: OrpheusScene) -> str:
        """Empty while there are several ghosts to choose from."""
        if not scene.sheet.projete and not scene.sheet.scene.seconde_vue:
            raise Refusal("Dans son corps, il faut d’abord ouvrir la Seconde vue, pour 1 Volonté.")
        ghosts = list(on_stage(scene))
        if self.cible or len(ghosts) > 1:
            return self.cible
        return ghosts[0] if ghosts else NO_CARD

    def announced(self) -> Check:
        return replace(_SIGHT, terms=(Term("Niveau de la cible", self.niveau),))


def _gauge_form(scene: OrpheusScene, args: Gauge) -> Form:
    target = args.target(scene)
    parts: list[Part] = []
    if options(scene):
        parts.append(fields.pick_one("cible", "Sur qui ?", targets(scene)))
    if target == NO_CARD:
        parts.append(Number("niveau", "Niveau de Vitalité de la cible", "Fixé par le MJ.", 0, 20))
        form = checks.form(scene, args.announced(), args, parts)
    else:
        parts.append(Notice("Son niveau de Vitalité s’ajoute en secret à votre total."))
        form = checks.form(scene, _SIGHT, args, parts)
        if form.throw:
            form = replace(form, throw=replace(form.throw, success_label="avant son niveau"))
    return replace(form, start={"cible": target})


@actions.add("jauger", form=_gauge_form, topic="jet")
def gauge(scene: OrpheusScene, args: Gauge) -> str:
    id = args.target(scene)
    if not id:
        raise Refusal("Choisissez le fantôme à jauger.")
    if id == NO_CARD:
        return checks.show(scene, args.announced(), checks.roll(scene, args.announced(), args))
    npc = aimed(scene, id)
    outcome = checks.roll(scene, _SIGHT, args)
    # The slip's sum leaves the niveau out, or a failure would tell it too.
    whole = replace(outcome, bonus=outcome.bonus.plus(npc_health.niveau(npc)))
    if whole.successes:
        headline = f"{count(npc_health.left(npc), 'point')} de Vitalité"
    else:
        headline = whole.headline
    slip = outcome.slip(f"Seconde vue : {npc.name}", "Son niveau de Vitalité s’ajoute au total.")
    roll = scene.show(slip.but(headline=headline, tone=whole.slip("").tone, ladder=()))
    if not whole.successes and not whole.botch:
        checks.offer_botch(scene, roll)
    return f"{scene.name} jauge {npc.name}, {outcome.sum} : {headline[0].lower()}{headline[1:]}"
