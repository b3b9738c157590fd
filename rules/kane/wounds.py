"""The wound sequence, from the blow to the coup de grâce."""

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.errors import Refusal
from rules.fates import WayOut
from rules.forms import Form, Notice, Part, Toggle
from rules.kane import dice
from rules.kane.fighter import Fighter
from rules.kane.rolls import Attempt, Card, Modified, card
from rules.kane.state import KaneScene
from rules.rolls import Offer
from rules.state import Origin
from rules.text import count

actions = Actions()


class Blow(Modified):
    mains_nues: bool = False
    coup_de_maitre: bool = False
    destin: bool = True
    """Whether to spend Destin, should it come to that and should any be left."""
    parade: bool = True
    """Whether it is the blow that a failed parry left waiting, should there be one."""

    @property
    def deadly(self) -> bool:
        return self.coup_de_maitre and not self.mains_nues

    @property
    def wounding(self) -> bool:
        return self.coup_de_maitre or not self.mains_nues


def _endurance(fighter: Fighter, args: Blow) -> Card:
    test = Attempt(valeur="endurance", options=args.options, circonstances=args.circonstances)
    return card(fighter, test)


def _kills(fighter: Fighter, args: Blow) -> bool:
    return args.deadly and not (args.destin and fighter.destin)


def _rages(fighter: Fighter, args: Blow) -> bool:
    """Whether Fureur guerrière spares the Endurance test."""
    return fighter.state.fureur and (args.wounding or fighter.scene.rulings.fureur_mains_nues)


def _left(fighter: Fighter) -> str:
    return f"Il reste {count(fighter.destin, 'point')}"


def _failed_parry(scene: KaneScene) -> str:
    """The oldest prompt that the sheet's own « Encaisser » would settle, if any."""
    if scene.answered or Fighter(scene).npc:
        return ""
    return next(iter(scene.waiting(action="encaisser")), "")


def _stands(scene: KaneScene, args: Blow) -> bool:
    return Fighter(scene).state.standing


def _blow_form(scene: KaneScene, args: Blow) -> Form:
    fighter = Fighter(scene)
    parts: list[Part] = [
        Toggle("mains_nues", "À mains nues", "Assomme ou sonne, sans blesser"),
        Toggle("coup_de_maitre", "Coup de maître", "Il tue ; à mains nues, il blesse"),
    ]
    if _failed_parry(scene):
        parts.append(Toggle("parade", "C’est le coup de la parade manquée", "Sinon, il attend"))
    if fighter.destin and args.deadly:
        parts.append(Toggle("destin", "Le Destin en fait une blessure", _left(fighter), "−1"))
    elif fighter.destin and fighter.villain:
        parts.append(Toggle("destin", "Le Destin efface un test manqué", _left(fighter), "−1"))
    # The text spares the test only for a wound, and says nothing of a blow that merely stuns.
    origin: Origin = "text" if args.wounding else scene.rulings.origin("coup_sans_blessure")
    if _kills(fighter, args):
        parts.append(Notice("Sans Destin, ce coup est mortel.", "bad"))
    elif fighter.minion:
        parts.append(Notice("Un Second Couteau tombe sans test d’Endurance.", origin=origin))
    elif _rages(fighter, args):
        if not args.wounding:
            origin = scene.rulings.origin("fureur_mains_nues")
        text = "Fureur guerrière : pas de test, mais 1 Endurance en moins."
        parts.append(Notice(text, "warn", origin))
    else:
        test = _endurance(fighter, args)
        throw = dice.throw(scene.rulings, test.target.total)
        return Form("Encaisser un coup", parts + test.parts(scene), "Lancer", throw)
    return Form("Encaisser un coup", parts, "Encaisser")


@actions.add("encaisser", form=_blow_form, topic="jet", applies=_stands)
@actions.add("pnj_encaisser", form=_blow_form, on="npc", topic="jet", applies=_stands)
def take_blow(scene: KaneScene, args: Blow) -> str:
    fighter = Fighter(scene)
    fighter.check_standing()
    scene.announce()
    owed = _failed_parry(scene)
    if owed and args.parade:
        scene.close(owed, "accepted")
    if _kills(fighter, args):
        fighter.fall(dead=True)
        return f"{scene.name} succombe à un coup de maître"
    if fighter.minion:
        fighter.fall()
        return f"{scene.name} tombe au premier coup"
    if args.deadly:
        fighter.spend_destin()
    result = _rage_on(fighter, args) if _rages(fighter, args) else _endure(fighter, args)
    if not fighter.state.standing and not fighter.npc:
        offer = Offer(label="Subir un coup de grâce", action="mort_certaine", ask=True)
        scene.propose("Hors de combat", [offer], text="Vos ennemis peuvent vous achever.")
    saved = " échappe à la mort par le Destin, puis" if args.deadly else ""
    return f"{scene.name}{saved} {result}"


def _mark(fighter: Fighter, args: Blow) -> None:
    if args.wounding:
        fighter.update(blessures_fraiches=fighter.state.blessures_fraiches + 1)
    else:
        fighter.update(sonne=fighter.state.sonne + 1)


def _rage_on(fighter: Fighter, args: Blow) -> str:
    _mark(fighter, args)
    return (
        "s’effondre, à bout de fureur" if fighter.burn_out() else "encaisse le coup dans sa fureur"
    )


def _endure(fighter: Fighter, args: Blow) -> str:
    scene = fighter.scene
    outcome = dice.roll(scene, _endurance(fighter, args).target)
    defies = not outcome.passed and fighter.villain and args.destin and fighter.destin > 0
    if defies:
        fighter.spend_destin()
    if outcome.passed or defies:
        _mark(fighter, args)
        headline, result = "Tient debout", "encaisse le coup et tient debout"
        text = "Une blessure : Endurance −1, puis −1 aux Traits après le combat."
        if not args.wounding:
            text = "Le coup sonne : Endurance −1 jusqu’à la scène suivante."
        if defies:
            text = f"Le Destin efface cet échec. {text}"
        if fighter.burn_out():
            headline, result = "Hors de combat", "s’effondre, à bout de fureur"
    else:
        headline, result = "Hors de combat", "tombe hors de combat"
        text = "Plus aucune action jusqu’à la fin de la scène."
        if args.wounding:
            if lasting := scene.rulings.blessure_si_echec:
                _mark(fighter, args)
            trace = "La blessure restera." if lasting else "Aucune blessure ne restera."
            text += f" {marked(trace, scene.rulings.origin('blessure_si_echec'))}"
        fighter.fall()
    scene.show(outcome.slip("Test d’Endurance", headline, text))
    return result


class Doom(Args):
    destin: bool = True


def _may_escape(fighter: Fighter) -> bool:
    # Providence does not rescue a fallen Ennemi Majeur.
    return fighter.destin > 0 and not (fighter.villain and fighter.state.hors_de_combat)


def _doom_form(scene: KaneScene, args: Doom) -> Form:
    fighter = Fighter(scene)
    parts: list[Part] = [Notice("Un coup de grâce, une chute, un venin : rien ne se teste.")]
    if _may_escape(fighter):
        parts.append(Toggle("destin", "Y réchapper par le Destin", _left(fighter), "−1"))
    if args.destin and _may_escape(fighter):
        return Form("Mort certaine", parts, "Réchapper")
    return Form("Mort certaine", [*parts, Notice("Sans Destin, c’est la fin.", "bad")], "Mourir")


def _at_their_mercy(scene: KaneScene, args: Doom) -> bool:
    return scene.sheet.hors_de_combat and not scene.sheet.epargne


@actions.add("mort_certaine", form=_doom_form, applies=_at_their_mercy)
@actions.add("pnj_mort_certaine", form=_doom_form, on="npc")
def face_death(scene: KaneScene, args: Doom) -> str:
    fighter = Fighter(scene)
    if fighter.state.mort:
        raise Refusal(f"{scene.name} a déjà trouvé la mort.")
    if fighter.state.epargne:
        raise Refusal(f"Le Destin met {scene.name} hors d’atteinte jusqu’à la fin de la scène.")
    scene.announce()
    if scene.answered and not fighter.state.hors_de_combat:
        raise Refusal(f"{scene.name} est de nouveau debout : ce coup de grâce n’a plus lieu.")
    if not (args.destin and _may_escape(fighter)):
        fighter.fall(dead=True)
        return f"{scene.name} trouve la mort"
    fighter.spend_destin()
    fighter.update(epargne=fighter.state.hors_de_combat)
    return f"{scene.name} réchappe à une mort certaine"


def way_out(scene: KaneScene, action: str) -> WayOut | None:
    """The same form with its box ticked, for someone about to die with Destin to spend."""
    asks_destin = action.removeprefix("pnj_") in ("encaisser", "mort_certaine")
    if asks_destin and _may_escape(Fighter(scene)):
        return WayOut("Dépenser 1 Destin", action, {"destin": 1})
    return None


@actions.add("relever", who="gm")
@actions.add("pnj_relever", on="npc")
def stand_up(scene: KaneScene, args: Args) -> str:
    fighter = Fighter(scene)
    if fighter.state.standing:
        raise Refusal(f"{scene.name} est déjà debout.")
    fighter.update(hors_de_combat=False, mort=False, epargne=False)
    return f"{scene.name} se relève"
