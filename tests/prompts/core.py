"""Scenarios for the prompts that every game has."""

from sheets.journal.models import Roll


def raise_whisper(party):
    party.act("murmurer", a=party.hero.pk, texte="Il ment.")


def raise_whisper_to_the_gm(party):
    party.act("murmurer_mj", party.hero, texte="Je le suis.")


def raise_asked_roll(party):
    party.act("demander_jet")


def raise_sheet_sent_back(party):
    draft = party.add(party.player, "Brouillon", stage="creation")
    party.act("soumettre", draft)
    party.act("renvoyer", draft, by=party.gm)


def raise_sheet_accepted(party):
    draft = party.add(party.player, "Brouillon", stage="creation")
    party.act("soumettre", draft)
    party.act("accepter", draft, by=party.gm)


def raise_changed_ruling(party):
    if party.app.label == "orpheus":
        party.act("regler", reglage="xp_attribut", valeur="9")


def raise_revealed_consequences(party):
    if party.app.label == "kane":
        entry = party.act("encaisser", party.hero, by=party.gm, secret=True, dice="1 1")
        party.act("reveler_jet", jet=entry.roll)


def raise_revealed_old_roll(party):
    if party.app.label == "kane":
        entry = party.act("test", party.hero, by=party.gm, secret=True)
        Roll.objects.update(withheld=None)
        party.act("reveler_jet", jet=entry.roll)
