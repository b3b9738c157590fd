// One page: the values, the wound sequence, then what the hero owns.

#import "/printing/library.typ": *

#let _tracker(name, value, total, shape, hint, origin: none) = {
  par[#text(size: 11pt, strong(name))#mark(origin)]
  block(above: 7pt, below: 6pt, pips(value, total: total, shape: shape, size: 13.4pt))
  caption(hint)
}

#let _trackers(d) = panel({
  side-by-side(
    _tracker("Destin", d.destin.points, d.destin.total, "diamond", [Points qui restent.], origin: d.destin.origin),
    _tracker("Blessures fraîches", d.fraiches, 5, "drop", [Endurance −1 chacune.]),
    _tracker("Blessures anciennes", d.blessures, 5, "drop", [Endurance et Traits −1 chacune.]),
    _tracker("Sonné", d.sonne, 5, "disc", [Endurance −1 pour la scène.]),
  )
  block(above: 8pt, below: 8pt, line(length: 100%, stroke: hairline))
  par(d.states.map(((label, held)) => [#tick(held)~#label]).join(h(1fr)))
})

#let sheet(d) = {
  section("Traits")
  side-by-side(..d.traits.map(computed))
  section("Valeurs calculées")
  side-by-side(..d.derived.map(computed))
  _trackers(d)

  section("Avantages")
  rule-list(d.avantages, spare: if d.blank { 3 } else { 1 })
  section("Armes et équipement")
  if d.equipement != "" { prose(d.equipement) }
  writing-lines(if d.equipement == "" { 3 } else { 1 })
  if d.historique.len() > 0 {
    section("Progression")
    rule-list(d.historique)
  }

  section("Tests", note: [#d.dice.name, sans dépasser la valeur#mark(d.dice.origin)])
  ledger(
    ("Valeur", ..d.odds.map(pair => str(pair.first()))),
    (("Chances", ..d.odds.map(array.last)),),
    widths: (1fr,) * (d.odds.len() + 1),
  )
  reminders((
    ("Blessure", [Test d’Endurance. Manqué~: hors de combat pour la scène. Réussi~: une blessure fraîche, qui devient ancienne à la fin du combat.]),
    ("Mains nues", [Même test, mais le coup sonne au lieu de blesser.]),
    ("Coup de maître", [Il tue~; à mains nues, il blesse.]),
    ("Prouesse", [Un test à −#d.prouesse.]),
    ("Destin", [Un point force un coup de maître, en fait une simple blessure, ou arrache à une mort certaine.]),
    ("Fureur guerrière", [Aucun test~: debout tant qu’il reste de l’Endurance.]),
    ("Prise", [+#d.prise pour qui la tient, −#d.prise pour qui la subit. Une prouesse de Force en libère.]),
  ))
}
