"""What the trackers mean right now."""

from rules.kane.state import KaneSheet
from rules.text import count
from rules.values import Alert


def conditions(sheet: KaneSheet) -> list[str]:
    """The states that are not figures, for the journal."""
    states = {
        "mort": sheet.mort,
        "hors de combat": sheet.hors_de_combat,
        "hors d’atteinte": sheet.epargne,
        "Fureur guerrière": sheet.fureur,
        "prise tenue": sheet.tient_prise,
        "prise subie": sheet.subit_prise,
        "sonné": bool(sheet.sonne),
    }
    return [label for label, holds in states.items() if holds]


def changes(before: KaneSheet, after: KaneSheet) -> list[str]:
    old, new = conditions(before), conditions(after)
    lines = [f"État : {label}" for label in new if label not in old]
    lines += [f"Levé : {label}" for label in old if label not in new]
    if before.blessures != after.blessures:
        lines.append(f"Traits à −{after.blessures}" if after.blessures else "Traits rétablis")
    return lines


def alerts(sheet: KaneSheet) -> list[Alert]:
    if sheet.mort:
        return [Alert("bad", "La mort a frappé", "Le Destin n’est pas intervenu.")]
    fallen = "Le Destin écarte tout coup de grâce." if sheet.epargne else "À la merci de l’ennemi."
    fresh = count(sheet.blessures_fraiches, "blessure fraîche", "blessures fraîches")
    other = f" : {sheet.prise.avec}" if sheet.prise.avec else ""
    possible = [
        (sheet.hors_de_combat, Alert("bad", "Hors de combat", fallen)),
        (sheet.fureur, Alert("warn", "Fureur guerrière", "Ni test d’Endurance, ni retraite.")),
        (
            sheet.subit_prise,
            Alert("warn", f"Prise subie{other}", "Une prouesse de Force en libère."),
        ),
        (sheet.tient_prise, Alert("good", f"Prise tenue{other}", "L’adversaire est entravé.")),
        (
            sheet.sonne,
            Alert("warn", "État sonné", f"Endurance −{sheet.sonne} jusqu’à la scène suivante."),
        ),
        (sheet.blessures_fraiches, Alert("warn", fresh, "Les Traits baisseront après le combat.")),
        (
            sheet.blessures,
            Alert("warn", f"Blessures : −{sheet.blessures} aux Traits", "Jusqu’à la guérison."),
        ),
    ]
    return [alert for holds, alert in possible if holds]
