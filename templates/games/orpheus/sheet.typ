// Page one is what play needs; page two holds the rule texts.

#import "/printing/library.typ": *

#let _tracker(name, gauge, shape, hint, total: 10, solid: none) = {
  leader(text(size: 11pt, strong(name)), [#caption[niveau] #score(gauge.niveau)])
  block(above: 8pt, below: 6pt, pips(gauge.points, total: total, shape: shape, size: 13.4pt, solid: solid))
  caption(hint)
}

#let _trackers(d) = panel({
  side-by-side(
    _tracker(
      "Vitalité", d.vitalite, "disc", [Spectres~: visible jusqu’à 4, camouflage dès 7.],
      total: d.vitalite.total, solid: d.vitalite.niveau,
    ),
    _tracker("Rancœur", d.rancoeur, "drop", [Dix points font un niveau.]),
    _tracker(
      "Volonté", d.volonte, "diamond", [#d.formules.volonte\. Un point~: +3 à un jet.],
      total: if d.blank { 10 } else { d.volonte.niveau },
    ),
  )
  block(above: 8pt, below: 8pt, line(length: 100%, stroke: hairline))
  side-by-side(
    widths: (2fr, 1fr),
    {
      par[#text(size: 11pt)[*Santé*] #h(4pt) #caption(d.formules.sante) #h(4pt) #wound-legend]
      block(above: 5pt, wound-boxes(d.sante, size: 24pt))
    },
    {
      leader[État][#tick(d.projete == false) Incarné #h(3pt) #tick(d.projete) Projeté]
      leader([Beats], pips(d.beats, shape: "square"))
      v(2pt)
      leader([Expérience], score(d.xp))
    },
  )
})

#let sheet(d) = {
  section("Attributs")
  trait-groups(d.attributs)
  section("Compétences", note: [sans point~: −1, ou −3 pour une compétence mentale])
  trait-groups(d.competences)
  v(4pt)
  _trackers(d)
  block(above: 12pt, side-by-side(..d.derived.map(computed)))
  section("Aspirations")
  for aspiration in d.aspirations { field(none, aspiration) }
  writing-lines(3 - d.aspirations.len())
  section("Armes")
  ledger(
    ("Arme", "Dégâts", "Init.", "Force", "Taille", "Portée (m)", "Chargeur", "Particularité"), d.armes,
    widths: (3fr, auto, auto, auto, auto, auto, auto, 4fr), spare: calc.max(1, 2 - d.armes.len()),
  )
  turn-page(if d.objets.len() > 0 [Trouvailles] else [Équipement])

  section("Shade et Lament")
  rule-list(d.nature, spare: if d.nature.len() < 2 { 4 } else { 0 })
  section("Horreurs")
  rule-list(d.horreurs, spare: if d.blank { 6 } else { 2 })
  section("Souillures", note: [elles n’agissent que manifestées])
  rule-list(d.souillures, spare: if d.blank { 6 } else { 1 })
  section("Atouts")
  rule-list(d.atouts, spare: if d.blank { 9 } else { 2 }, total: 5)
  if d.crucible.len() > 0 {
    section("Du Crucible", note: [tant que le personnage en est membre])
    rule-list(d.crucible)
  }
  if d.objets.len() > 0 {
    section("Équipement")
    rule-list(d.objets)
  }
  section("Jets")
  reminders((
    ("Jet", [Un d10 + deux traits. Un succès à 9, puis un de plus tous les 3 points~; quatre succès font un critique.]),
    ("Dé", [Un 10 se relance et s’ajoute. Un premier 1 se relance et se retranche~; à 0 ou moins, c’est un échec critique.]),
    ("Bonus", [Spécialité +1. Un critique dans la compétence d’Approche rend 1~Vitalité.]),
    ("Pari", [Un d10 par point parié~: rien à 7 ou plus, 1~Rancœur de 2 à 6, et 2 sur un 1.]),
  ))
}

#let record(d) = {
  section("Cagnotte", note: [un atout demande #d.mise~XP de chaque membre])
  panel(side-by-side(
    {
      leader(strong[XP en commun], score(d.cagnotte))
      leader([Points de faiblesse à dépenser], score(d.credit))
      for pool in d.reserves {
        leader([#pool.label commune], score(pool.points), note: "niveau " + str(pool.niveau))
      }
      if d.ressources > 0 { leader([Ressources de chacun], pips(d.ressources)) }
    },
    {
      for member in d.membres { leader(member.name, score(member.part), note: member.camp) }
      writing-lines(2 - d.membres.len())
    },
  ))
  section("Atouts")
  rule-list(d.atouts, spare: 8)
  section("Faiblesses", note: [chaque point paie un point d’atout])
  rule-list(d.faiblesses, spare: 6)
}
