"""What a ready-made character is good at, by the idea that it is drawn with.

These are the shipped definitions' ideas, so they also serve a GM's copy of one. They are no rule.
"""

LEANINGS: dict[str, tuple[str, ...]] = {
    "Capitaine sans navire": ("Flamboyant",),
    "Apprentie sorcière renvoyée": ("Rapide",),
    "Détective des causes perdues": ("Astucieux",),
    "Mécano de génie": ("Soigneux",),
    "Dernier garde d’un roi oublié": ("Puissant",),
    "Voleuse au grand cœur": ("Sournois",),
    "Monte-en-l’air": ("Rôder", "Manier"),
    "Gros bras": ("Combattre", "Commander"),
    "Faussaire": ("Manier", "Étudier"),
    "Beau parleur": ("Convaincre", "Fréquenter"),
    "Médium de foire": ("Communier", "Observer"),
    "Artificière": ("Saccager", "Bricoler"),
    "Mercenaire en quête d’un maître": ("Force", "Mêlée", "Athlétisme"),
    "Chamane des marais": ("Pouvoir", "Nature", "Soins"),
    "Marchande de sel": ("Charisme", "Commerce", "Influence"),
    "Éclaireur des hautes terres": ("Dextérité", "Tir", "Perception"),
    "Scribe en fuite": ("Intelligence", "Langue natale", "Tromperie"),
}
