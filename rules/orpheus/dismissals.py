"""What turning down a prompt does, by the action of its first offer."""

from rules.common.dismissals import BLOW, ROLL, STOP

DISMISSALS = {
    "subir_attaque": BLOW,
    "pnj_subir": BLOW,
    "jet": ROLL,
    "jet_impose": ROLL,
    "pnj_jet_impose": ROLL,
    "eprouver_rancoeur": ROLL,
    "saignement": ROLL,
    "saignee_manquee": "Ne rien subir",
    "subir_venin": "Ne rien subir",
    "subir_souillure": "Ne rien subir",
    "pnj_subir_souillure": "Ne rien subir",
    "jeuner": "Ne rien perdre",
    "resorber": "La garder",
    "pnj_montrer_entraves": "Ne pas répondre",
    "retraite": "Rester en jeu",
    "agonie": "Ne pas compter le temps",
    "souillure_due": "Choisir plus tard",
    "beat": "Ne pas le noter",
    "pari_permanent": "Ne rien dépenser",
    "depenser_volonte": "Ne rien dépenser",
    "absorber_degats": "Garder ces dégâts",
    "approche_critique": "Y renoncer",
    "aggraver_echec": "Garder l’échec simple",
    "poursuivre": STOP,
}
