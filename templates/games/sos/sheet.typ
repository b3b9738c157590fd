// Page one is the character; page two holds the moves that everybody has.

#import "/printing/library.typ": *

#let _stat((name, value)) = block(
  width: 100%, inset: (y: 7pt), radius: (top: 14pt, bottom: 3pt), stroke: 0.6pt + accent,
  align(center, {
    block(height: 20pt, below: 4pt, if value != none { text(size: 22pt, weight: "bold", fill: accent, value) })
    strong(name)
  }),
)

#let _trackers(d) = panel(side-by-side(
  {
    leader(strong[Richesse], score(d.richesse))
    leader(strong[Maîtrise], score(d.maitrise))
    leader(strong[Expérience], pips(d.xp, total: 7, shape: "square", size: 11pt))
    leader([Progressions à prendre], score(d.advances))
  },
  {
    par[*Afflictions* #h(4pt) #caption[hors combat à #d.threshold]]
    for (nature, keyword) in d.afflictions { field(nature, keyword) }
    writing-lines(calc.min(d.threshold, 3) - d.afflictions.len())
    field("Bonus passagers", d.carried.join(" ; "))
  },
))

#let _uses(item) = if not item.counted [] else if item.total > 0 {
  [#pips(item.uses, total: item.total, shape: "shield", size: 10pt)]
} else { [#score(item.uses, size: 10pt)] }

#let sheet(d) = {
  block(above: 12pt, grid(columns: (1fr,) * 5, column-gutter: 8pt, ..d.stats.map(_stat)))
  _trackers(d)
  section("Dettes", note: [2d6 + Dette pour aider cette personne])
  ledger(
    ("Envers", "Raison", "Dette"),
    d.dettes.map(((name, reason, value)) => (text(name), text(reason), [#pips(value, total: 3)])),
    widths: (1fr, 3fr, 40pt), spare: calc.max(1, 4 - d.dettes.len()),
  )
  section("Penchant et maîtrise")
  rule-list(d.nature, spare: 2 - d.nature.len())
  section("Actions d’archétype")
  rule-list(d.own, spare: if d.blank { 7 } else { 1 })
  for increase in d.increases { field("Augmentation", increase) }
  section("Équipement")
  ledger(
    ("Objet", "Portée et mots-clés", "Usages"),
    d.gear.map(item => (text(item.name), text(item.traits), _uses(item))),
    widths: (2fr, 2fr, 70pt), spare: calc.max(1, 6 - d.gear.len()),
  )
  field("Spécialistes", d.hired.join(", "))
  turn-page(none)

  section("Actions de base", note: [2d6 + caractéristique~; tout 6− donne 1~XP et fait agir le MJ])
  rule-list(d.basic, columns: 3)
}
