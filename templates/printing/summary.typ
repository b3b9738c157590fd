// The first page of the party booklet: what the GM looks up during play.

#import "library.typ": *

#let _gauge(gauge) = if gauge.shape != "none" and gauge.maximum in range(1, 11) {
  pips(gauge.value, total: gauge.maximum, shape: gauge.shape, size: 7.5pt)
} else if gauge.value == none { score(none) } else { strong(gauge.shown) }

#let _member(member, roomy) = block(breakable: member.cues.map(cue => cue.text.len()).sum(default: 0) > 1500, width: 100%, {
  set text(size: if roomy { 9pt } else { 7.5pt })
  heading(level: 2, member.name)
  if member.subtitle != "" { block(above: 5pt, aside(member.subtitle)) }
  let gauges = member.gauges.map(gauge => leader(gauge.label, _gauge(gauge)))
  let values = member.derived.map(one => [#one.label#mark(one.origin)~#strong(str(one.value))])
  gauges.join()
  par(text(size: 0.9em, values.join[ · ]))
  for cue in member.cues {
    block(above: 5pt, text(size: 0.9em)[#strong(cue.label)~: #cue.text])
  }
  if member.alerts.len() > 0 {
    block(width: 100%, inset: 4pt, radius: 2pt, fill: tint, strong(member.alerts.join(" · ")))
  }
})

#let summary(d) = {
  let roomy = d.members.len() <= 6
  if d.members.len() == 0 { aside[Aucun personnage n’est encore à cette table.] }
  grid(
    columns: (1fr,) * if roomy { 2 } else { 3 },
    column-gutter: gutter,
    inset: (y: 9pt),
    stroke: (bottom: hairline),
    ..d.members.map(member => _member(member, roomy)),
  )
}
