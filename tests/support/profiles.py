"""Random characters, written as people lay them out. It shares no code with the reader."""

import textwrap
from dataclasses import dataclass, field

NAMES = ["Irène Vasseur", "Gaspard Roux", "Anne de Kerbrat", "Noé Varenne", "Jean-Luc Œuvray"]
CONCEPTS = ["Infirmière de nuit", "Flic", "Ancien videur", "Photographe de faits divers"]
SPECIALITIES = ["Urgences", "Scènes de crime", "Poisons", "Filature", "Vieux papiers"]
QUALIFIERS = ["Pompiers", "Mairie", "Presse locale", "Breton"]
GEAR = ["lampe torche", "trousse de soins", "Vieux carnet", "clés du port", "Appareil photo"]
STORIES = [
    "Née à Brest, elle a grandi sur le port, puis a fui.",
    "Il doit tout à son Mentor, et ses Contacts le savent : Ressources, Alliés, rien ne manque.",
    "On la dit capable de Force 5 quand elle est en colère, mais personne ne l’a vue.",
]
REMARKS = ["voir p. 12", "un peu rouillée", "+1 la nuit", "elle n’a pas le permis", "à revoir"]
RATINGS = [
    str,
    lambda n: f"{n}/5",
    lambda n: f"({n})",
    lambda n: "•" * n,
    lambda n: "●" * n + "○" * (5 - n),
    lambda n: "★" * n + "☆" * (5 - n),
    lambda n: "■" * n + "□" * (5 - n),
    lambda n: "x" * n,
    lambda n: "*" * n,
    lambda n: f"[{n}]",
]


@dataclass
class Person:
    """Each list has the entry of the catalogue first."""

    name: str
    concept: str
    attributs: list
    competences: list
    atouts: list
    gear: list
    story: list
    xp: int
    phrases: list = field(default_factory=list)
    own: dict = field(default_factory=dict)
    """The fields of its game's sheet that `phrases` give."""


def person(random, game, name):
    catalogue = game.book().catalogue

    def some(kind, count):
        return random.sample(catalogue.all(catalogue.kind(kind)), count)

    attributs = [
        (one, random.randint(1, 5), "") for one in catalogue.all(catalogue.kind("attributs"))
    ]
    competences = [
        (one, random.randint(1, 5), random.choice(SPECIALITIES + [""] * 10))
        for one in some("competences", random.randint(3, 9))
    ]
    atouts = [
        (one, random.choice(one.levels), random.choice(QUALIFIERS) if one.label else "")
        for one in some("atouts", random.randint(0, 4))
    ]
    gear, story = (
        random.sample(GEAR, random.randint(0, 3)),
        random.sample(STORIES[:2], random.randint(0, 2)),
    )
    made = Person(
        name,
        random.choice(CONCEPTS),
        attributs,
        competences,
        atouts,
        gear,
        story,
        random.randint(0, 30),
    )
    if game.id == "tenebres":
        (vertu,), (vice,), moralite = some("vertus", 1), some("vices", 1), random.randint(1, 10)
        made.phrases = [("Vertu", vertu.name), ("Vice", vice.name), ("Moralité", moralite)]
        made.own = {"vertu": vertu.id, "vice": vice.id, "moralite": moralite}
        return made
    (shade,), (lament,), vitalite = some("shades", 1), some("laments", 1), random.randint(3, 9)
    horreurs, souillures = some("horreurs", 2), some("souillures", 3)
    made.phrases = [
        ("Shade", shade.name),
        ("Lament", lament.name),
        ("Vitalité", vitalite),
        ("Horreurs", ", ".join(one.name for one in horreurs)),
        ("Souillures", ", ".join(one.name for one in souillures)),
    ]
    made.own = {
        "shade": shade.id,
        "lament": lament.id,
        "vitalite": vitalite,
        "horreurs": tuple(one.id for one in horreurs),
        "souillures": tuple(one.id for one in souillures),
    }
    return made


class Writer:
    """One author's habits. An `odd` one also does what no reader could be sure of."""

    def __init__(self, random, *, odd):
        self.random, self.odd = random, odd
        self.rating = random.choice(RATINGS)
        self.case = random.choice([str, str, str, str.upper])
        self.label = random.choice(["{} :", "{}:", "**{} :**", "[b]{}[/b] :"])
        self.heading = random.choice(["{}", "{} :", "## {}", "**{}**", "== {} ==", "[u]{}[/u]"])
        self.gap = random.choice([", ", ", ", " ; ", "   ", " | ", " - "])
        self.width = random.choice([50, 72, 999, 999])
        self.blank = random.choice([[], [""]])

    def text(self, people):
        between = self.random.choice(["\n\n", "\n\n---\n\n", "\n\n\n"] + ["\n"] * self.odd)
        return between.join("\n".join(self._person(one)) for one in people)

    def _person(self, one):
        pick = self.random.choice
        top = pick(["{}", "# {}", "**{}**", "Nom : {}", "Fiche de personnage\nNom : {}"])
        lines = [top.format(one.name), *self.blank]
        phrases = [("Concept", one.concept), *one.phrases, ("Expérience", one.xp)]
        written = [f"{self.label.format(label)} {value}" for label, value in phrases]
        step = pick([1, 1, 2, 3])
        parting = pick(["   ", "\t", " ", " | "])
        lines += [parting.join(written[n : n + step]) for n in range(0, len(written), step)]
        sections = [
            pick([self._list, self._lines, self._grid, self._above, self._cells])(
                "Attributs", one.attributs
            ),
            pick([self._list, self._lines, self._records])("Compétences", one.competences),
        ]
        if one.atouts:
            sections.append(pick([self._list, self._lines, self._records])("Atouts", one.atouts))
        if one.gear and pick([True, False]):
            sections.append([f"{self.label.format('Équipement')} {', '.join(one.gear)}"])
        elif one.gear:
            sections.append(
                [self.heading.format("Équipement"), *(f"- {name}" for name in one.gear)]
            )
        if one.story:
            story = [self.heading.format(pick(["Historique", "Description", "Biographie"]))]
            for paragraph in one.story + STORIES[2:] * self.odd:
                story += [*textwrap.wrap(paragraph, self.width), ""]
            sections.insert(self.random.randint(0, len(sections)), story)
        if self.odd:
            self.random.shuffle(sections)
            sections.append(
                [pick(["Jets : Bagarre 7, Force 9", "Dextérité + Larcin 8", "Page 12"])]
            )
        return lines + [line for section in sections for line in self.blank + section]

    def _name(self, entry):
        return self.case(self.random.choice([entry.name] * 4 + list(entry.aliases)))

    def _item(self, entry, level, note, link=" "):
        name, rating = self._name(entry), self.rating(level)
        if self.odd and self.random.random() < 0.15:
            return self.random.choice(
                [
                    f"{name} {level + 1} ou {level}",
                    f"{name} {level - 1}+1",
                    f"{name} {level + 3} dés",
                    f"{name} ({note}) ?" if note else f"{name} ?",
                    f"{name[:2]}zz{name[3:]} {level + 1}",
                ]
            )
        if self.odd and not note and not hasattr(entry, "levels") and self.random.random() < 0.15:
            note = self.random.choice(REMARKS)
        if not note:
            return f"{name}{link}{rating}"
        return self.random.choice(
            [f"{name} ({note}){link}{rating}", f"{name}{link}{rating} ({note})"]
        )

    def _list(self, label, rows):
        line = f"{self.label.format(label)} {self.gap.join(self._item(*row) for row in rows)}"
        width = self.width if self.gap in (", ", " ; ") else 999
        return textwrap.wrap(line, width, break_on_hyphens=False, break_long_words=False)

    def _lines(self, label, rows):
        bullet = self.random.choice(["", "- ", "* ", "• "])
        link = self.random.choice([" ", " : ", "\t", " ........ "])
        return [self.heading.format(label), *(bullet + self._item(*row, link) for row in rows)]

    def _table(self, rows):
        style = self.random.choice(["markdown", "tabs", "html"])
        if style == "tabs":
            return ["\t".join(row) for row in rows]
        if style == "html":
            return ["<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows]
        lines = ["| " + " | ".join(row) + " |" for row in rows]
        return [lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]

    def _grid(self, label, rows):
        grid = []
        for rank, title in enumerate(["Pouvoir", "Finesse", "Résistance"]):
            cells = [(self._name(entry), self.rating(level)) for entry, level, _ in rows[rank::3]]
            grid.append([title, *(cell for pair in cells for cell in pair)])
        return [self.heading.format(label), *self._table(grid)]

    def _above(self, label, rows):
        step, lines = self.random.choice([3, 9]), []
        for start in range(0, 9, step):
            names = [self._name(entry) for entry, _, _ in rows[start : start + step]]
            figures = [self.rating(level) for _, level, _ in rows[start : start + step]]
            if self.odd and self.random.random() < 0.3:
                figures.pop(0)
            lines += self._table([names, figures])
        return lines

    def _cells(self, label, rows):
        """A web page, copied a cell to a line."""
        return [
            label,
            *(c for one, level, _ in rows for c in (self._name(one), self.rating(level))),
        ]

    def _records(self, label, rows):
        head = [label, "Niveau", "Précision" if label == "Atouts" else "Spécialité"]
        body = [[self._name(entry), self.rating(level), note] for entry, level, note in rows]
        return self._table([head, *body])
