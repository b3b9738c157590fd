"""A description in words, for the pages that show what a new table will hold."""

import re
from dataclasses import dataclass
from typing import Any

from rules.cast import SIDES, is_known, on_stage, whole_cast
from rules.fight import ranked
from rules.files import portrait
from rules.files.archive.description import Description, Page, Person, Text
from rules.npcs import stats_of
from rules.records import Encounter, Fight, House, Npc, Sheet
from rules.rolls import Prompt
from rules.scene import Scene
from rules.text import count, figure, listing, one_line, shorten

AnyScene = Scene[Any, Any]
_STAGES = {"creation": "brouillon", "retired": "à la retraite"}
_LAST_LINES = 3
_MARKS = re.compile(r"!?\[([^\]\n]{0,200})\]\([^)\n]{0,200}\)|:::(?:secret)?|[*#]+")
"""What an excerpt of a page does without. A link keeps its words."""


@dataclass(frozen=True)
class Item:
    name: str
    lines: list[str]
    secret: bool = False
    """The players will not know of it."""
    image: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    items: list[Item]
    open: bool = False


def sections(table: Description) -> list[Section]:
    scene = table.scene()
    characters = [one for one in table.people if not table.sheet(one).npc]
    found = [
        Section("Personnages", [_character(table, scene, one) for one in characters], open=True),
        Section("PNJ", _cast(table, scene)),
        Section("Rencontres", _encounters(scene)),
        Section("En cours", _under_way(table, scene)),
        Section("Dossier", [_page(table, page) for page in table.pages]),
        Section("Séances", _seances(table)),
        Section("Règles de la table", _rulings(table, scene)),
        Section("Contenu maison", _house(table, scene)),
        Section("Notes du MJ", _notes(table)),
        Section("Ancien journal", _journal(table)),
    ]
    return [section for section in found if section.items]


def _item(name: str, *lines: str, secret: bool = False, image: bytes = b"") -> Item:
    return Item(name, [line for line in lines if line], secret, portrait.to_text(image))


def _parts(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _excerpt(label: str, text: Text) -> str:
    if not text:
        return ""
    rival = " (avec son autre version, à réunir)" if text.rival else ""
    return f"{label}{rival} : {shorten(one_line(text.text), 160)}"


def _sheet_lines(scene: AnyScene, person: Person) -> list[str]:
    one = scene.of(person.standing.id)
    gauges = (f"{gauge.label} {gauge.brief}" for gauge in one.game.gauges(one.sheet, one.book))
    return [
        _parts(one.game.subtitle(one.sheet, one.book), _STAGES.get(one.sheet.stage, "")),
        _parts(*gauges),
        _excerpt("Notes", person.notes),
        _excerpt("Notes du MJ", person.gm_notes),
    ]


def _character(table: Description, scene: AnyScene, person: Person) -> Item:
    standing, whose = person.standing, "Prétiré"
    pitches = {one.character: one.pitch for one in table.offered}
    if standing.player is not None:
        whose = f"À rendre à {table.players[standing.player].name}"
    elif standing.id in pitches:
        whose = _parts("Prétiré proposé par l’invitation", pitches[standing.id])
    whose = _parts(whose, "fiche ouverte à la table" if standing.shared else "")
    lines = _sheet_lines(scene, person)
    return _item(table.sheet(person).name, whose, *lines, image=person.portrait)


def _presence(npc: Sheet | Npc) -> str:
    if npc.revealed:
        return "En scène"
    if on_stage(npc):
        return "En scène, à l’insu des joueurs"
    return "Déjà rencontré" if npc.casting.met else "En réserve"


def _cast(table: Description, scene: AnyScene) -> list[Item]:
    people, items = {person.standing.id: person for person in table.people}, []
    for id, npc in whole_cast(scene).items():
        if isinstance(npc, Npc):
            stats = stats_of(npc, table.game.npc_profiles)
            figures = (f"{one.label} {figure(npc.stats.get(one.id, one.default))}" for one in stats)
            attacks = listing(attack.name for attack in npc.attacks)
            lines = [_parts(*figures), attacks, _excerpt("Notes", Text(npc.text))]
            image = table.portraits.get(npc.casting.portrait, b"")
        else:
            lines, image = _sheet_lines(scene, people[id]), people[id].portrait
        role = _parts(_presence(npc), SIDES[npc.casting.side], npc.casting.line)
        items.append(_item(npc.name, role, *lines, secret=not is_known(npc), image=image))
    return items


def _encounters(scene: AnyScene) -> list[Item]:
    cast, items = whole_cast(scene), []
    for encounter in scene.all(Encounter).values():
        names = listing(cast[one.ref].name for one in encounter.members if one.ref in cast)
        played = "déjà jouée" if encounter.played else ""
        items.append(_item(encounter.name, _parts(names, played), secret=True))
    return items


def _under_way(table: Description, scene: AnyScene) -> list[Item]:
    items, fight = [], scene.shared(Fight)
    names = {id: one.name for id, one in (table.all(Sheet) | table.all(Npc)).items()}
    if fight.round:
        order = ", ".join(names[place.ref] for place in ranked(scene.draft, fight))
        items.append(_item(f"Combat, tour {fight.round}", order))
    for kind in table.game.records:
        for record in table.all(kind).values():
            if not kind.one_per_table or record != kind():
                secret = record.audience() == "gm"
                items.append(_item(record.title(), _parts(*record.contents()), secret=secret))
    for clock in table.table.clocks:
        items.append(_item(clock.name, f"Horloge : {clock.filled} sur {clock.size}"))
    trackers = table.game.definition.trackers if table.game.definition else ()
    for tracker in trackers:
        held = table.table.block_trackers.items()
        cells = [cell for key, cell in held if key.partition(".")[0] == tracker.id]
        values = ["coché" if cell is True else str(cell) for cell in cells if cell is not False]
        if values:
            items.append(_item(tracker.name, _parts(*values)))
    for prompt in scene.all(Prompt).values():
        reader = "le MJ" if prompt.audience() == "gm" else names[prompt.character]
        items.append(_item(prompt.heading, f"En attente, pour {reader}"))
    return items


def _page(table: Description, page: Page) -> Item:
    heading = page.heading
    readers = [one.player for one in heading.shown]
    if heading.of_group:
        read_by = "Page du groupe"
    elif None in readers or heading.on_screen:
        read_by = "Montrée à tous"
    elif readers:
        names = (table.players[one].name for one in readers if one is not None)
        read_by = f"Montrée seulement à {listing(names)}"
    else:
        read_by = ""
    pictures = count(len(page.pictures), "image") if page.pictures else ""
    about = _parts(heading.folder, read_by, pictures)
    words = Text(_MARKS.sub(lambda found: found[1] or "", page.text.text[:2000]), page.text.rival)
    return _item(heading.title, about, _excerpt("Texte", words), secret=not read_by)


def _seances(table: Description) -> list[Item]:
    items = []
    for one in table.seances:
        name = _parts(f"Séance {one.heading.number}", one.heading.title)
        label = "Résumé" if one.heading.given else "Résumé, pour le MJ seul"
        facts = Text(" · ".join(sentence for sentence, _ in one.heading.inherited))
        items.append(_item(name, _excerpt(label, one.summary), _excerpt("Faits marquants", facts)))
    return items


def _rulings(table: Description, scene: AnyScene) -> list[Item]:
    items, rulings, definition = [], scene.book.rulings, table.game.definition
    if definition:
        what = "Ajouts au jeu" if definition.extends else "Le jeu lui-même"
        items.append(_item(definition.name, f"{what}, que vous pourrez modifier dans l’atelier"))
    for line in rulings.settings().values():
        value, confirmed = getattr(rulings, line.id), line.id in rulings.confirmees
        if value != line.default or confirmed:
            items.append(_item(line.label, _parts(line.shown(value), "confirmé" * confirmed)))
    if rulings.entrees_confirmees:
        items.append(
            _item("Entrées confirmées dans le livre", str(len(rulings.entrees_confirmees)))
        )
    return items


def _house(table: Description, scene: AnyScene) -> list[Item]:
    items, catalogue = [], scene.book.catalogue
    for record in table.all(House).values():
        data, kind = record.entry.data, catalogue.kinds.get(record.entry.kind)
        state = "retiré de la liste" if data.get("hidden") else ""
        if record.entry.key not in catalogue.house:
            state = "pour une autre version du jeu"
        items.append(_item(str(data.get("name", "")), _parts(kind.label if kind else "", state)))
    return items


def _notes(table: Description) -> list[Item]:
    texts = [("La table", table.notes), *table.absent]
    return [_item(name, _excerpt("Texte", text), secret=True) for name, text in texts if text]


def _journal(table: Description) -> list[Item]:
    if not table.journal:
        return []
    public = sum(line.public for line in table.journal)
    readers = f"Les joueurs en reliront {public}, qui étaient publiques." if public else ""
    last = (shorten(line.sentence, 160) for line in table.journal[-_LAST_LINES:])
    name = f"{count(len(table.journal), 'ligne')} à relire"
    return [_item(name, readers, "Les dernières :", *last, secret=not public)]
