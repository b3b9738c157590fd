"""Running a fight: who is in it, in what order, and whose turn it is."""

from typing import Annotated, Any

from pydantic import Field

from rules.actions import Actions, Args
from rules.bonuses import marked
from rules.cast import company, on_stage
from rules.common.initiative_options import Ticked, tick_boxes, with_options
from rules.draft import new_id
from rules.errors import Refusal
from rules.fight import fighter, is_down, is_hidden, owed, public_table, queue, ranked, waiting
from rules.forms import Button, Checks, Form, Hidden, Notice, Number, Option, Part, Toggle
from rules.records import Fight, Npc, Place, Sheet
from rules.scene import Scene
from rules.state import Count, Id, Int, Short
from rules.text import figure, listing, of, to

actions = Actions()
AnyScene = Scene[Sheet, Any]
Ids = Annotated[tuple[Id, ...], Short]
_LOWEST, _HIGHEST = -99, 999
_LISTS = ("played", "skipped", "delayed", "owed")


def join(scene: AnyScene, id: str, *, surprised: bool = False, options: Ticked = ()) -> None:
    """Give a character or an NPC its place in the fight."""
    fight = scene.shared(Fight)
    if any(place.ref == id for place in fight.order):
        raise Refusal(f"{about(scene, id).name} a déjà sa place dans l’initiative.")
    _store(scene, fight.but(order=(*fight.order, _place(scene, id, surprised, options))))


def leave(scene: AnyScene, id: str) -> None:
    fight = scene.shared(Fight)
    present = [place.ref for place in ranked(scene.draft, fight)]
    if present == [id]:
        close(scene)
    elif id in present:
        _stand_down(about(scene, id))
        order = [place for place in fight.order if place.ref != id]
        lists = {name: [ref for ref in getattr(fight, name) if ref != id] for name in _LISTS}
        _store(scene, fight.but(order=order, **lists))


def close(scene: AnyScene) -> None:
    """End the fight, if there is one."""
    if (fight := scene.shared(Fight)).round:
        for place in ranked(scene.draft, fight):
            _stand_down(about(scene, place.ref))
        scene.share(Fight())


def told(scene: AnyScene, sentence: str, *, secret: bool) -> str:
    """The entry's sentence. Of a `secret` one, players read only what they can see change."""
    before, after = scene.table, public_table(scene.draft)
    if not secret:
        scene.announce()
        return sentence
    if before == after:
        scene.conceal()
        return sentence
    scene.announce()
    round = after.round if after.round != before.round else 0
    public = _whose_turn(scene, after.turn, round) if after.round else "Fin du combat"
    if public != sentence:
        scene.note_on(scene.draft.world.table, scene.shared(Fight), sentence)
    return public


def about(scene: AnyScene, id: str) -> AnyScene:
    if fighter(scene.draft, id) is None:
        raise Refusal("Choisissez un personnage en jeu ou un PNJ de cette table.")
    return Scene(scene.draft, id)


def _hidden(scene: AnyScene, *ids: str) -> bool:
    return any(is_hidden(fighter(scene.draft, id)) for id in ids)


def _place(scene: AnyScene, id: str, surprised: bool, options: Ticked) -> Place:
    one, short = about(scene, id), scene.find(Npc, id)
    if not on_stage(short or one.sheet):
        raise Refusal(f"{one.name} n’est pas en scène : faites d’abord entrer ce PNJ.")
    value = scene.game.npc_initiative(one) if short else scene.game.initiative(one)
    value = with_options(one, value, options)
    # An imported override may be as large as a stored number can be, and a die comes on top.
    bounded = max(_LOWEST, min(_HIGHEST, value.total))
    value = value.forced(bounded, f"(limite {figure(bounded)})")
    one.note(f"Initiative {figure(value.total)}" + f" = {value.formula}" * (len(value.terms) > 1))
    return Place(ref=id, score=value.total, detail=value.formula, surprised=surprised)


def _store(scene: AnyScene, fight: Fight) -> None:
    """Until someone has played, the turn is the fastest's."""
    begun = fight.played or fight.delayed
    to_come = waiting(scene.draft, fight if begun else fight.but(turn=""))
    scene.share(fight.but(turn=next(iter(to_come), "")))


def skip_fallen(scene: AnyScene) -> None:
    """Pass the turns of those who are down, unless nobody whom the players see is standing."""
    refs = [place.ref for place in ranked(scene.draft, scene.shared(Fight))]
    seen = [ref for ref in refs if not _hidden(scene, ref)] or refs
    # Two rounds at most, since a new round may itself bring someone down.
    for _ in range(2 * len(refs)):
        fight = scene.shared(Fight)
        if not fight.turn or not is_down(scene.draft, fight.turn):
            return
        if all(is_down(scene.draft, ref) for ref in seen):
            return
        scene.share(fight.but(skipped=(*fight.skipped, fight.turn)))
        pass_turn(scene)


def _reset(one: AnyScene) -> None:
    (one.game.npc_new_round if one.find(Npc, one.id) else one.game.new_round)(one)


def _stand_down(one: AnyScene) -> None:
    _reset(one)
    (one.game.npc_end_fight if one.find(Npc, one.id) else one.game.end_fight)(one)


def running(scene: AnyScene) -> Fight:
    if not (fight := scene.shared(Fight)).round:
        raise Refusal("Aucun combat n’est en cours : lancez d’abord l’initiative.")
    return fight


def _whose_turn(scene: AnyScene, id: str, round: int = 0) -> str:
    name = of(about(scene, id).name)
    if round == 1:
        return f"Le combat commence : au tour {name}"
    return f"Tour {round} : au tour {name}" if round else f"Au tour {name}"


def tell_turn(scene: AnyScene, *, new_round: bool) -> str:
    fight = scene.shared(Fight)
    if not fight.turn:
        raise Refusal("Il ne reste personne dans l’initiative : terminez le combat.")
    acting = queue(scene.draft, fight)[0]
    sentence = _whose_turn(scene, acting, fight.round if new_round else 0)
    return told(scene, sentence, secret=True)


def _candidates(scene: AnyScene) -> list[Option]:
    return [
        Option(id, one.name, "PNJ caché" if is_hidden(one) else "PNJ" * (one.audience() == "gm"))
        for id, one in company(scene).items()
    ]


class Start(Args):
    qui: Ids = ()
    surpris: Ids = ()
    options: Ticked = ()

    def chosen(self, scene: AnyScene) -> list[str]:
        if "qui" in self.model_fields_set:
            return list(dict.fromkeys(self.qui))
        return [one.value for one in _candidates(scene) if not _hidden(scene, one.value)]


def _start_form(scene: AnyScene, args: Start) -> Form:
    options, chosen = _candidates(scene), args.chosen(scene)
    ties = "À égalité, Tablée fait passer les joueurs avant les PNJ."
    parts: list[Part] = [Checks("qui", "Qui se bat ?", ties, options)]
    if engaged := [Option(one.value, one.label) for one in options if one.value in chosen]:
        hint = marked("Initiative 0 au premier tour.", scene.game.surprise_origin(scene.rulings))
        parts.append(Checks("surpris", "Pris par surprise", hint, engaged))
    parts += tick_boxes(scene, chosen)
    # The first round wounds as any other does, and only a preview warns of a death.
    wounds = any(scene.game.wounded_each_round(Scene(scene.draft, one.value)) for one in engaged)
    return Form("Initiative", parts, "Commencer le combat", preview=wounds, start={"qui": chosen})


@actions.add("combat", form=_start_form, on="table", topic="temps")
def start(scene: AnyScene, args: Start) -> str:
    if scene.shared(Fight).round:
        raise Refusal("Un combat est déjà en cours : terminez-le d’abord.")
    if not (chosen := args.chosen(scene)):
        raise Refusal("Cochez au moins un personnage ou un PNJ.")
    for id in chosen:
        _reset(about(scene, id))
    order = [_place(scene, id, id in args.surpris, args.options) for id in chosen]
    _store(scene, Fight(order=tuple(order), round=1, key=new_id("fight")))
    skip_fallen(scene)
    return tell_turn(scene, new_round=True)


class Join(Args):
    qui: Ids = ()
    surpris: bool = False
    options: Ticked = ()


def _join_form(scene: AnyScene, args: Join) -> Form:
    placed = [place.ref for place in running(scene).order]
    options = [one for one in _candidates(scene) if one.value not in placed]
    hint = marked(
        "Initiative 0 jusqu’à la fin de ce tour.", scene.game.surprise_origin(scene.rulings)
    )
    parts: list[Part] = [
        Checks("qui", "Qui rejoint le combat ?", options=options),
        Toggle("surpris", "Par surprise", hint),
        *tick_boxes(scene, [one.value for one in options if one.value in args.qui]),
    ]
    nobody = [Notice("Tous les personnages et tous les PNJ en scène ont déjà leur place.")]
    return Form("Ajouter au combat", parts if options else nobody, "Ajouter", preview=False)


@actions.add("combat_ajouter", form=_join_form, on="table", topic="temps")
def add(scene: AnyScene, args: Join) -> str:
    running(scene)
    if not (chosen := list(dict.fromkeys(args.qui))):
        raise Refusal("Cochez au moins un personnage ou un PNJ.")
    for id in chosen:
        join(scene, id, surprised=args.surpris, options=args.options)
    named = [id for id in chosen if not _hidden(scene, id)] or chosen
    verb = "rejoignent" if len(named) > 1 else "rejoint"
    sentence = f"{listing(about(scene, id).name for id in named)} {verb} le combat"
    return told(scene, sentence, secret=_hidden(scene, *named))


class Rank(Args):
    qui: Id = ""
    score: Annotated[Int, Field(title="Initiative", ge=_LOWEST, le=_HIGHEST)] | None = None
    recalculer: bool = False
    retirer: bool = False
    options: Ticked = ()

    def place(self, scene: AnyScene) -> Place:
        for place in ranked(scene.draft, running(scene)):
            if place.ref == self.qui:
                return place
        raise Refusal("Ce personnage n’est pas dans l’initiative.")


def _rank_form(scene: AnyScene, args: Rank) -> Form:
    place = args.place(scene)
    return Form(
        f"Initiative {of(about(scene, place.ref).name)}",
        [
            Hidden("qui"),
            Number("score", "Initiative", place.detail, _LOWEST, _HIGHEST, start=place.rank),
            *tick_boxes(scene, [place.ref], "Ces cases comptent avec « Recalculer »."),
        ],
        buttons=[
            Button("Appliquer", {}),
            Button("Recalculer", {"recalculer": True}),
            Button("Retirer du combat", {"retirer": True}),
        ],
        preview=False,
    )


@actions.add("combat_rang", form=_rank_form, on="table", topic="temps")
def change_rank(scene: AnyScene, args: Rank) -> str:
    old, fight = args.place(scene), scene.shared(Fight)
    name, secret = about(scene, old.ref).name, _hidden(scene, old.ref)
    if args.retirer:
        leave(scene, old.ref)
        return told(scene, f"{name} quitte le combat", secret=secret)
    if args.recalculer:
        new = _place(scene, old.ref, surprised=False, options=args.options)
    elif args.score in (None, old.rank):
        raise Refusal(f"L’initiative {of(name)} vaut déjà {figure(old.rank)}.")
    else:
        new = old.but(score=args.score, detail="Fixée par le MJ", surprised=False)
    order = [new if place == old else place for place in fight.order]
    # Whoever lowers their own rank lets the faster ones go first.
    _store(scene, fight.but(order=order, turn="" if fight.turn == old.ref else fight.turn))
    return told(scene, f"L’initiative {of(name)} passe à {figure(new.rank)}", secret=secret)


class ThisFight(Args):
    """The `Fight.key` on the screen that sent the tap."""

    combat: Id = ""

    def check_fight(self, scene: AnyScene) -> None:
        if self.combat not in ("", scene.shared(Fight).key):
            raise Refusal("Ce bouton date d’un combat terminé : rien n’a changé dans celui-ci.")


class EndTurn(ThisFight):
    """The round and the fighter on the GM's screen, so that a stale button skips nobody."""

    tour: Annotated[Count, Field(title="Tour")] | None = None
    qui: Id = ""

    def check(self, scene: AnyScene) -> None:
        fight = running(scene)
        self.check_fight(scene)
        acting = next(iter(queue(scene.draft, fight)), "")
        if self.tour in (None, fight.round) and self.qui in ("", acting):
            return
        where = f"Le combat en est au tour {fight.round}"
        if acting:
            where += f", et c’est {to(about(scene, acting).name)} de jouer"
        raise Refusal(f"L’initiative a déjà bougé : rien n’a été passé. {where}.")


@actions.add("combat_suivant", on="table", topic="temps")
def end_turn(scene: AnyScene, args: EndTurn) -> str:
    args.check(scene)
    return next_turn(scene, args)


@actions.add("combat_tour", on="table", topic="temps")
def end_round(scene: AnyScene, args: EndTurn) -> str:
    args.check(scene)
    return next_round(scene, args)


def next_turn(scene: AnyScene, args: Args) -> str:
    fight = running(scene)
    late = owed(scene.draft, fight)
    if late:
        scene.share(fight.but(owed=late[1:]))
    else:
        pass_turn(scene)
    if not late[1:]:
        skip_fallen(scene)
    return tell_turn(scene, new_round=scene.shared(Fight).round != fight.round)


def next_round(scene: AnyScene, args: Args) -> str:
    scene.share(running(scene).but(owed=()))
    _open_round(scene)
    skip_fallen(scene)
    return tell_turn(scene, new_round=True)


def pass_turn(scene: AnyScene) -> None:
    """From `fight.turn` to the next fighter, in a new round if it was the last."""
    fight = scene.shared(Fight)
    to_come = waiting(scene.draft, fight)
    if len(to_come) < 2:
        _open_round(scene)
    else:
        scene.share(fight.but(played=(*fight.played, to_come[0]), turn=to_come[1]))


def _open_round(scene: AnyScene) -> None:
    for place in ranked(scene.draft, scene.shared(Fight)):
        _reset(about(scene, place.ref))
    fight = scene.shared(Fight)
    order = [place.but(surprised=False) for place in fight.order]
    _store(scene, fight.but(order=order, round=fight.round + 1, played=(), skipped=(), delayed=()))


@actions.add("combat_fin", on="table", topic="temps")
def finish(scene: AnyScene, args: ThisFight) -> str:
    running(scene)
    args.check_fight(scene)
    close(scene)
    return told(scene, "Fin du combat", secret=True)
