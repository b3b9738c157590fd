"""Wagering Rancœur, and what a lost wager leaves."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.actions import Actions, Args
from rules.errors import Refusal
from rules.forms import Fixed, Form, Notice, Number, Part, Throw
from rules.odds import Odds
from rules.orpheus import prompts
from rules.orpheus.reserves import VITALITE
from rules.orpheus.state import LOST_RANCOEUR, POINTS_PER_NIVEAU, OrpheusScene, in_fight, set_round
from rules.orpheus.trackers import hurt
from rules.rolls import Die, Offer, Slip
from rules.state import Int
from rules.text import count, signed
from rules.wounds import wounds

actions = Actions()
SAFE = 7
_PERMANENT_VITALITE = 10
_RISK = "La Rancœur a été mise en jeu"


def wager_card(dice: int) -> Throw:
    return Throw(
        f"{dice}d10",
        Odds(Fraction(11 - SAFE, 10) ** dice),
        "Chaque dé donne 1 Rancœur de 2 à 6, ou 2 sur un 1. À 7 ou plus, il ne coûte rien.",
        [(face, face >= SAFE) for face in range(1, 11)],
        "Un dé par point parié, sans relance.",
        "sans Rancœur",
    )


def _show(scene: OrpheusScene, title: str, faces: list[int], bad: list[bool], headline: str) -> str:
    dice = tuple(
        Die(sides=10, face=f, mark="miss" if b else "hit") for f, b in zip(faces, bad, strict=True)
    )
    scene.show(Slip(title=title, headline=headline, tone="bad" if any(bad) else "good", dice=dice))
    prompts.offer_beat(scene, _RISK)
    return f"{', '.join(map(str, faces))} : {headline[0].lower()}{headline[1:]}"


def _raise(scene: OrpheusScene, points: int) -> None:
    top = max(LOST_RANCOEUR * POINTS_PER_NIVEAU, scene.sheet.rancoeur_total)
    scene.update(rancoeur_total=min(top, scene.sheet.rancoeur_total + points))


def _absorb(scene: OrpheusScene, points: int) -> None:
    before = scene.sheet.contondant
    hurt(scene, "contondant", points)
    scene.update(absorbe=scene.sheet.absorbe + max(0, scene.sheet.contondant - before))


def _gain(scene: OrpheusScene, points: int) -> None:
    """A Sleeper's points count as Rancœur until the player moves them to the body."""
    sleeper = scene.sheet.lament == "sleeper"
    if sleeper and scene.rulings.absorption_sleeper == "toujours":
        _absorb(scene, points)
        return
    before = scene.sheet.rancoeur_total
    _raise(scene, points)
    if sleeper and points:
        # What the cap at niveau 10 kept out is not taken back.
        spare = points - (scene.sheet.rancoeur_total - before)
        offers = [
            Offer(
                label=wounds(n, "contondant") + (f" et {points - n} Rancœur" if n < points else ""),
                action="absorber",
                args={"points": n, "retrait": max(0, n - spare)},
            )
            for n in range(points, 0, -1)
        ]
        keep = Offer(label="Tout garder en Rancœur", action="garder_rancoeur")
        text = "Chaque point peut devenir un contondant, qui guérit en un jour."
        scene.propose(
            "Votre corps peut prendre cette Rancœur", [*offers, keep], text=text, fleeting=False
        )


def risk(scene: OrpheusScene, title: str, dice: int) -> str:
    """Roll a bare d10 for each point at stake, and return the result in words."""
    faces = [scene.dice.roll(10) for _ in range(dice)]
    points = sum((face < SAFE) + (face == 1) for face in faces)
    headline = f"{count(points, 'point')} de Rancœur" if points else "Aucune Rancœur"
    result = _show(scene, title, faces, [face < SAFE for face in faces], headline)
    _gain(scene, points)
    return result


def allowance(scene: OrpheusScene) -> int:
    return max(0, scene.sheet.rancoeur_niveau - (scene.sheet.tour.paris if in_fight(scene) else 0))


def stake(scene: OrpheusScene, points: int) -> None:
    if points > allowance(scene):
        left = count(allowance(scene), "point")
        raise Refusal(f"On ne parie pas plus que son niveau de Rancœur par tour : il reste {left}.")
    if in_fight(scene):
        set_round(scene, paris=scene.sheet.tour.paris + points)


class Wager(Args):
    points: Annotated[Int, Field(title="Points pariés", ge=1, le=20)] = 1


def _wager_form(scene: OrpheusScene, args: Wager) -> Form:
    full, room = args.points * scene.rulings.gain_pari, VITALITE.room(scene)
    parts: list[Part] = [
        Number(
            "points",
            "Points pariés",
            f"{allowance(scene)} au plus ce tour-ci.",
            1,
            max(1, allowance(scene)),
        ),
        Fixed(
            "Vitalité regagnée", "Sans dépasser votre niveau de Vitalité", signed(min(full, room))
        ),
    ]
    if full > room:
        parts.append(
            Notice("Une part du gain serait perdue : la Vitalité s’arrête à son niveau.", "warn")
        )
    return Form("Parier de la Rancœur", parts, "Parier", wager_card(args.points))


@actions.add("parier", form=_wager_form, topic="jet")
def wager(scene: OrpheusScene, args: Wager) -> str:
    stake(scene, args.points)
    VITALITE.refill(scene, args.points * scene.rulings.gain_pari)
    return (
        f"{scene.name} parie {args.points} Rancœur, {risk(scene, 'Pari de Rancœur', args.points)}"
    )


def _permanent_gain(scene: OrpheusScene) -> int:
    """With Gestalt the shared pool is the only counter, so it is the pool that goes up to 10."""
    return max(0, _PERMANENT_VITALITE - VITALITE.points(scene))


def _permanent_form(scene: OrpheusScene, args: Args) -> Form:
    reserve = "La Vitalité commune" if VITALITE.pooled(scene) else "La Vitalité"
    gain = _permanent_gain(scene)
    parts: list[Part] = [Fixed("Vitalité regagnée", f"{reserve} remonte à 10", signed(gain))]
    if not gain:
        parts.append(Notice(f"{reserve} atteint déjà 10 : ce pari ne rend rien.", "warn"))
    card, loss = wager_card(1), "1 point, ou 2 sur un 1"
    if scene.rulings.echec_pari_permanent == "niveau":
        card, loss = replace(card, hint="Il faut 7 ou plus."), "un niveau entier"
    origin = scene.rulings.origin("echec_pari_permanent")
    parts.append(Notice(f"Sous 7, la Rancœur gagne {loss}.", "warn", origin))
    return Form("Pari permanent", parts, "Parier", card)


@actions.add("pari_permanent", form=_permanent_form, topic="jet")
def wager_niveau(scene: OrpheusScene, args: Args) -> str:
    VITALITE.receive(scene, _permanent_gain(scene))
    prompts.pay_hit(scene, "pari_permanent")
    if scene.rulings.echec_pari_permanent == "point":
        return f"{scene.name} tente le pari permanent, {risk(scene, 'Pari permanent', 1)}"
    face = scene.dice.roll(10)
    headline = "Un niveau de Rancœur" if face < SAFE else "Aucune Rancœur"
    _raise(scene, POINTS_PER_NIVEAU * (face < SAFE))
    result = _show(scene, "Pari permanent", [face], [face < SAFE], headline)
    return f"{scene.name} tente le pari permanent, {result}"


class Absorb(Args):
    points: Annotated[Int, Field(ge=0, le=99)]
    retrait: Annotated[Int, Field(ge=0, le=99)]


@actions.add("garder_rancoeur", who="offer", declines=True)
def keep(scene: OrpheusScene, args: Args) -> str:
    return f"{scene.name} garde sa Rancœur"


def _still_held(scene: OrpheusScene, args: Absorb) -> bool:
    return args.retrait <= scene.sheet.rancoeur_total


@actions.add("absorber", who="offer", applies=_still_held, wounds=True)
def absorb(scene: OrpheusScene, args: Absorb) -> str:
    if not args.points:  # How an older prompt says no.
        return keep(scene, args)
    scene.update(rancoeur_total=max(0, scene.sheet.rancoeur_total - args.retrait))
    _absorb(scene, args.points)
    return f"{scene.name} passe {args.points} Rancœur à son corps"


class Trial(Args):
    des: Annotated[Int, Field(ge=1, le=99)] = 1
    seuil: Annotated[Int, Field(ge=1, le=10)] = 8


def _trial_form(scene: OrpheusScene, args: Trial) -> Form:
    return Form("Épreuve de Rancœur", [], "Lancer", wager_card(args.des))


@actions.add("eprouver_rancoeur", form=_trial_form, who="offer", topic="jet")
def trial(scene: OrpheusScene, args: Trial) -> str:
    return f"{scene.name} éprouve sa Rancœur, {risk(scene, 'Épreuve de Rancœur', args.des)}"


def _bleeding_form(scene: OrpheusScene, args: Trial) -> Form:
    card = replace(
        wager_card(args.des),
        odds=Odds(Fraction(args.seuil - 1, 10) ** args.des),
        hint=f"Chaque dé à {args.seuil} ou plus donne 1 Rancœur.",
        faces=[(face, face < args.seuil) for face in range(1, 11)],
    )
    return Form("Saignement", [], "Lancer", card)


@actions.add("saignement", form=_bleeding_form, who="offer", topic="jet")
def bleeding(scene: OrpheusScene, args: Trial) -> str:
    faces = [scene.dice.roll(10) for _ in range(args.des)]
    bad = [face >= args.seuil for face in faces]
    headline = f"{count(sum(bad), 'point')} de Rancœur" if any(bad) else "Aucune Rancœur"
    result = _show(scene, "Saignement", faces, bad, headline)
    _gain(scene, sum(bad))
    return f"{scene.name} subit le Saignement, {result}"
