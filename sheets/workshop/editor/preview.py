"""The trial character's sheet, drawn by the templates of a real one."""

import logging
from dataclasses import replace
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from rules.definitions.marks import Named
from rules.definitions.paths import Path, at
from rules.text import slug
from sheets.characters import blocks
from sheets.common.games import ADVANCEMENT, PLAY, SHEET
from sheets.play.pages import help_url
from sheets.play.pile import Pile
from sheets.workshop.editor.review import Review

logger = logging.getLogger(__name__)


def drawn(request: HttpRequest, review: Review, current: Path | None) -> str:
    """Nothing if it fails: no draft, however odd, may keep its author from the forms."""
    try:
        return render_to_string("workshop/_phone.html", _context(request, review, current), request)
    except Exception:
        logger.exception("The preview of project %s failed", review.project.pk)
        return ""


def _context(request: HttpRequest, review: Review, current: Path | None) -> dict[str, Any]:
    trial, game = review.trial, review.game
    tab = request.GET.get("apercu", "")
    offered = [replace(PLAY, icon="d6"), SHEET]
    if review.definition.purchases:
        offered.append(ADVANCEMENT)
    if tab not in (one.id for one in offered):
        tab = _tab_showing(review, current)
    query = request.GET.copy()
    tabs = []
    for one in offered:
        query["apercu"] = one.id
        tabs.append((one, f"{request.path}?{query.urlencode()}"))
    scene, prompts = trial.scene, trial.prompts()
    return {
        "game": game,
        "sheet": scene.sheet,
        "subtitle": game.subtitle(scene.sheet, scene.book),
        "alerts": game.alerts(scene) if tab == PLAY.id else (),
        "problems": game.block_problems(trial.reader),
        **blocks.context(tab, scene),
        "page": tab,
        "tabs": tabs,
        "editable": True,
        "arbiter": True,
        "actions_url": trial.actions_url,
        "help_url": help_url(game, trial.get_absolute_url()),
        "rulings": scene.book.rulings,
        "last_roll": trial.last_roll(),
        "pile": Pile.of(prompts),
    }


def _tab_showing(review: Review, current: Path | None) -> str:
    """The tab on which the block being edited is seen; failing that, the first that has any."""
    if current and current[0] == "purchases":
        return ADVANCEMENT.id
    sections = review.game.sections
    if current and current[0] not in ("rolls", "actions"):
        edited: list[Named] = [at(review.definition, current[:2]), at(review.definition, current)]
        keys = {one.key for one in (*edited, *getattr(edited[1], "fields", ()))}
        holding = [one for one in sections if one in edited or keys & set(map(slug, one.blocks))]
        sections = holding or sections
    if sections and all(section.tab == "sheet" for section in sections):
        return SHEET.id
    return PLAY.id
