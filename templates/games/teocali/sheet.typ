// One page: the Aspects, what adds to them, and what wears them down.

#import "/printing/library.typ": *

#let _shapes = (corps: "drop", sens: "disc", ame: "diamond", respect: "shield")

#let _aspect(one) = {
  leader(text(size: 11pt, strong(one.name)), [#caption[départ] #score(one.ceiling)])
  block(above: 7pt, below: 6pt, pips(
    one.points, total: 10, shape: _shapes.at(one.id), size: 10.4pt, solid: one.ceiling,
  ))
  par[#tick(one.in_crise, size: 8pt) #caption[Crise~: #one.crise]]
}

#let _acquis(d) = {
  let rows = d.acquis.map(rated) + (leader([], pips(none)),) * d.unnamed
  side-by-side(..rows.chunks(calc.ceil(rows.len() / 3)).map(array.join))
}

#let _oa(oa) = {
  leader(strong[Oa], [#caption[réserve] #score(oa.total)])
  pips(oa.points, total: if oa.total == none { 15 } else { oa.total }, shape: "square")
}

#let sheet(d) = {
  panel(side-by-side(..d.aspects.map(_aspect)))
  section("Acquis", note: [Aspect actuel + Acquis, en d6~; un succès sur #d.faces])
  _acquis(d)
  block(above: 12pt, side-by-side(computed(d.initiative), _oa(d.oa)))
  section("Grâces")
  rule-list(d.graces, spare: if d.graces.len() == 0 { 3 } else { 1 })
  section("Armes")
  rule-list(d.armes, spare: 1)
  if d.principes != "" or d.blank {
    section("Principes")
    if d.blank { writing-lines(2) } else { prose(d.principes) }
  }
  if d.historique.len() > 0 {
    section("Progression")
    rule-list(d.historique)
  }
  v(6pt)
  side-by-side(
    {
      section("Tabous", note: [en Âme~; devant témoin, en Respect aussi])
      for one in d.tabous { leader(one.label, one.figure, origin: one.origin) }
      v(3pt)
      let source = if d.sacrifice.free [d’un Aspect] else [de l’Aspect du test]
      reminders(columns: 1, (
        ("Sacrifice", [Après le jet, chaque point #source#mark(d.sacrifice.origin) achète un succès.]),
        ("Crise", [Une perte qui passerait sous 0 s’y arrête et l’ouvre.]),
      ))
    },
    {
      section("Gains et pertes")
      for one in d.evenements { leader(one.name, one.effect, origin: one.origin) }
    },
  )
}
