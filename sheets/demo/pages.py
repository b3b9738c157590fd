"""A few pages for a demo table's Dossier, which suit any game and name its own cast."""

import io

from PIL import Image, ImageDraw

from rules.cast import is_known, whole_cast
from sheets.access.seats import Seat
from sheets.campaign.models import Page, Showing
from sheets.dossier import pictures

_EVENING = "La soirée"


def seed(seat: Seat) -> None:
    """The seat is the GM's."""
    known, unknown = "Un témoin", "quelqu’un que le groupe ne connaît pas encore"
    for id, npc in whole_cast(seat.scene).items():
        if is_known(npc):
            known = f"[{npc.name}](pnj:{id})"
        else:
            unknown = f"[{npc.name}](pnj:{id})"

    def write(title: str, text: str = "", folder: str = "", *, of_group: bool = False) -> Page:
        return Page.objects.create(
            table=seat.place,
            author=seat.user,
            title=title,
            text=text,
            folder=folder,
            of_group=of_group,
        )

    plan = write("Plan des lieux", folder=_EVENING)
    picture = pictures.add(plan, pictures.prepare(_drawn_plan()))
    plan.text = (
        f"![Un relevé ancien, annoté à la main.](image:{picture.pk})\n\n"
        f"{known} vous tend ce plan à regret. Tout au fond, une salle est entourée, "
        "si fort que le trait a percé la feuille.\n\n"
        f":::secret\nCelui qui attend dans cette salle : {unknown}.\n:::"
    )
    plan.save()
    Showing.objects.create(page=plan, seance=seat.place.seance)
    letter = write(
        "Le billet froissé",
        "> N’y allez pas de nuit. Et surtout, **ne rouvrez pas** la porte du fond.\n\n"
        "Il n’est pas signé.",
        _EVENING,
    )
    write(
        "Déroulé de la soirée",
        f"## Ouverture\n- Le groupe étudie le [Plan des lieux](page:{plan.pk}).\n"
        f"- Montrez [Le billet froissé](page:{letter.pk}) à qui fouille l’entrée.\n\n"
        f"## Si la porte s’ouvre\nFaites entrer {unknown}.",
        _EVENING,
    )
    questions = f"## Nos questions\n- Qui a annoté le [plan](page:{plan.pk}) ?\n- Qui a la clé ?"
    write("Carnet du groupe", questions, of_group=True)


def _drawn_plan() -> bytes:
    ground, grid, wall, mark = "#17333b", "#1f4550", "#bfe8df", "#f0c063"
    image = Image.new("RGB", (1300, 700), ground)
    pen = ImageDraw.Draw(image)
    for at in range(0, 1300, 50):
        pen.line((at, 0, at, 700), grid, 2)
        pen.line((0, at, 1300, at), grid, 2)
    pen.rectangle((100, 100, 900, 600), outline=wall, width=7)
    pen.rectangle((893, 200, 1200, 500), outline=wall, width=7)
    for left in range(100, 900, 200):
        for top in (100, 470):
            pen.rectangle((left, top, left + 200, top + 130), outline=wall, width=3)
    for door in (100, 893):
        pen.rectangle((door, 310, door + 7, 390), ground)
    pen.ellipse((970, 290, 1130, 410), outline=mark, width=7)
    pen.line((1025, 325, 1075, 375), mark, 7)
    pen.line((1075, 325, 1025, 375), mark, 7)
    output = io.BytesIO()
    image.save(output, "JPEG", quality=85)
    return output.getvalue()
