"""Ready-made agents: every Shade before any comes twice. Names and twists are Tablée's."""

from rules.orpheus.entries import SHADES
from rules.orpheus.state import OrpheusScene
from rules.troupe import Troupe


class OrpheusTroupe(Troupe):
    first_names = (
        *("Alex", "Billie", "Charlie", "Dominique", "Eden", "Fred", "Gaby", "Hao", "Isa", "Jo"),
        *("Kim", "Lou", "Morgan", "Noor", "Oli", "Pat", "Robin", "Sacha", "Toni", "Val", "Yaël"),
    )
    last_names = (
        *("Marchetti", "Okafor", "Delorme", "Nguyen", "Kowalski", "Benali", "Sandoval", "Whitlock"),
        *("Lindqvist", "Moreau", "Da Costa", "Haddad", "Brennan", "Takeda", "Novak", "Diallo"),
    )
    twists = (
        "A signé chez Orpheus sans lire la dernière page.",
        "Reconnaît un visage parmi les morts, et n’en a rien dit.",
        "Dort mieux hors de son corps que dedans.",
        "Sa famille croit à un emploi dans les assurances.",
        "Demande toujours leur nom aux fantômes.",
        "A laissé quelqu’un de l’autre côté, lors de sa dernière mission.",
    )
    strong_in = (("Compétences", 2), ("Attributs", 1))

    def archetypes(self, scene: OrpheusScene) -> list[str]:
        return [shade.id for shade in scene.book.all(SHADES)]

    def archetype(self, scene: OrpheusScene) -> str:
        return scene.sheet.shade

    def take_archetype(self, scene: OrpheusScene, id: str) -> None:
        scene.update(shade=id, horreurs=scene.book.get(SHADES, id).horreurs[:1])

    def role(self, scene: OrpheusScene) -> str:
        parts = [scene.sheet.concept]
        if scene.sheet.shade:
            parts.insert(0, scene.book.get(SHADES, scene.sheet.shade).name)
        return " · ".join(filter(None, parts))
