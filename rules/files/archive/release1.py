"""Release 1's archives, which give no ids, and say neither who played whom nor who read what."""

from dataclasses import replace

from rules.files.archive.description import Description, Player
from rules.files.archive.layout import Index
from rules.records import Npc

_MAKING = ("Création de la fiche : ", "Import de la fiche : ")
_RENAMING = " s’appelle désormais "


def complete(index: Index, table: Description) -> None:
    table.aside.append(
        "Cette archive vient de la première version de Tablée. Elle ne garde ni les questions en "
        "attente, ni les fiches ouvertes à la table."
    )
    for key, record in list(table.records.items()):
        table.records[key], lost = record.without_links()
        if lost:
            table.aside.append(lost)
    for id, npc in table.all(Npc).items():
        table.put(id, npc.but(casting=npc.casting.but(met=npc.revealed or npc.casting.met)))
    if any(table.sheet(person).npc for person in table.people):
        table.aside.append("Elle ne dit pas si les PNJ à fiche étaient révélés : ils sont cachés.")
    if table.journal:
        table.aside.append("Elle ne dit pas qui lisait quoi dans le journal : il reste au MJ seul.")
    _find_players(index, table)


def _find_players(index: Index, table: Description) -> None:
    """Whoever made a character, by the journal, if no other character has had its name."""
    table.players = [Player(name=member.name) for member in index.members]
    makers: dict[str, list[str]] = {}
    for line in table.journal:
        if line.state == "annulée":
            continue
        old, renamed, new = line.sentence.partition(_RENAMING)
        if line.sentence.startswith(_MAKING):
            makers.setdefault(line.sentence.partition(" : ")[2], []).append(line.author)
        elif line.sentence.endswith(f" rejoint « {index.name} »"):
            makers.setdefault(line.sentence.rpartition(" rejoint « ")[0], []).append(line.author)
        elif renamed and old in makers:
            makers.setdefault(new, []).extend(makers.pop(old))
    for place, person in enumerate(table.people):
        sheet = table.sheet(person)
        authors = set(makers.get(sheet.name, ()))
        seats = [n for n, one in enumerate(index.members) if one.name in authors]
        if len(authors) == len(seats) == 1 and not sheet.npc and not index.members[seats[0]].gm:
            table.people[place] = replace(person, standing=person.standing.but(player=seats[0]))
    table.aside.append(
        "Elle ne dit pas à qui était chaque personnage. Le joueur indiqué est celui qui l’a créé, "
        "d’après le journal ; les autres personnages deviennent des prétirés, à confier."
    )
