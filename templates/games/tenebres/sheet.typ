// Page one is what play needs; page two holds the rule texts.

#import "/printing/library.typ": *

#let _title(name, hint) = par[#text(size: 11pt, strong(name)) #h(4pt) #caption(hint)]

#let _trackers(d) = {
  _title("Santé", [Vigueur + Taille])
  block(above: 6pt, below: 5pt, wound-boxes(d.sante, size: if d.blank { 21pt } else { 24pt }))
  par(wound-legend)
  block(above: 8pt, below: 8pt, line(length: 100%, stroke: hairline))
  leader(text(size: 11pt)[*Volonté*], [#caption[niveau] #score(d.volonte.niveau)])
  block(above: 8pt, below: 6pt, pips(
    d.volonte.points, total: if d.blank { 10 } else { d.volonte.niveau }, shape: "diamond", size: 13.4pt,
  ))
  caption[Résolution + Calme. Un point~: +#d.effort dés, ou +2 à une résistance.]
  leader([Expérience], score(d.xp))
}

#let _morality(d) = {
  par[#text(size: 11pt)[*Moralité*] #h(1fr) #caption[dés de dégénérescence]]
  set text(size: 8pt)
  grid(
    columns: (11pt, 13pt, 1fr, auto), row-gutter: 4.4pt, align: horizon,
    ..d.ladder.map(rung => (
      strong(str(rung.niveau)),
      [#pips(if d.moralite != none { int(d.moralite >= rung.niveau) }, total: 1)],
      text(rung.name),
      caption(str(rung.dice)),
    )).flatten(),
  )
}

#let sheet(d) = {
  section("Attributs")
  trait-groups(d.attributs)
  section("Compétences", note: [sans point~: −#d.untrained.first(), ou −#d.untrained.last() pour une compétence mentale])
  trait-groups(d.competences)
  v(4pt)
  panel(side-by-side(widths: (5fr, 3fr), _trackers(d), _morality(d)))
  block(above: 12pt, side-by-side(..d.derived.map(computed)))
  section("Armes et équipement")
  ledger(
    ("Arme", "Groupement", "Effets", "Munitions"),
    d.armes.map(one => ([#one.name#mark(one.origin)], text(one.pool), text(one.summary), text(one.rounds))),
    widths: (2fr, 2fr, 4fr, 42pt), spare: calc.max(1, 3 - d.armes.len()),
  )
  field("Armure", d.armure)
  field("Équipement", d.equipement)
  turn-page(none)

  section("Vertu et Vice", note: [la Vertu rend toute la Volonté, une fois par séance~; le Vice, 1 point par scène])
  rule-list(d.nature, spare: if d.nature.len() < 2 { 2 } else { 0 })
  section("Atouts")
  rule-list(d.atouts, spare: if d.blank { 9 } else { 2 }, total: 5)
  if d.manoeuvres.len() > 0 {
    section("Manœuvres")
    rule-list(d.manoeuvres)
  }
  section("Dérangements")
  rule-list(d.derangements, spare: if d.derangements.len() == 0 { 2 } else { 1 })
  section("Jets, coups et blessures")
  let (bashing, lethal, aggravated) = d.healing
  reminders((
    ("Jet", [Autant de d10 que les deux traits. Chaque 8, 9 ou 10 est un succès, et un 10 se relance. Cinq succès font une réussite exceptionnelle. Spécialité +1.]),
    ("Dé de chance", [À zéro dé ou moins, un seul d10~: seul le 10 réussit, et un premier 1 est un échec critique.]),
    ("Attaque", [L’arme ajoute des dés, la Défense et l’armure en retirent~; un dégât par succès. La Défense perd 1 par attaquant dans le tour#if not d.dodges_bullets [, et ne vaut rien contre une arme à feu#mark(d.bullets.origin)].]),
    ("Options", [Ajuster +1 par tour, jusqu’à +3. Attaque totale +2, #if d.all_out.exposes [sans] else [avec] Défense#mark(d.all_out.origin). Torse −1, membre −2, tête −3, main −4, œil −5.]),
    ("Blessures", [La plus grave entre à gauche et pousse les autres. Quand tout est coché, chaque coup aggrave la première des plus légères.]),
    ("Guérison", [Par la droite~: #bashing pour un contondant, #lethal pour un létal, #aggravated pour un aggravé.]),
    ("Soins", [Dextérité + Médecine sur place, Intelligence + Médecine à l’hôpital. Un succès arrête une hémorragie.]),
    ("Péché", [À son niveau de Moralité ou plus bas, lancez ses dés. Un échec coûte 1~Moralité, puis un jet de la nouvelle Moralité évite un dérangement.]),
  ))
}
