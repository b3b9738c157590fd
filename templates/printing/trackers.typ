// Pips and boxes. Each row is one drawing, with its value as alternative text.

#import "look.typ": *

#let _shapes = (
  disc: "M1.3 6a4.7 4.7 0 1 0 9.4 0a4.7 4.7 0 1 0-9.4 0z",
  drop: "M6 .8C7.6 3.4 9.7 5.4 9.7 7.6a3.7 3.7 0 0 1-7.4 0C2.3 5.4 4.4 3.4 6 .8z",
  diamond: "M6 .7L11.3 6 6 11.3.7 6z",
  square: "M1.5 1.5h9v9h-9z",
  shield: "M6 .9l4.3 1.5v3.4C10.3 8.5 8.4 10.2 6 11.2 3.6 10.2 1.7 8.5 1.7 5.8V2.4z",
)
#let _wounds = (
  contondant: "M3.5 8.5l5-5",
  letal: "M3.5 8.5l5-5M3.5 3.5l5 5",
  aggrave: "M3.7 8.3l4.6-4.6M3.7 3.7l4.6 4.6M6 2.8v6.4M2.8 6h6.4",
)
#let _wound-names = (contondant: "contondant", letal: "létal", aggrave: "aggravé")
#let _most = 60

#let _path(d, x, style) = (
  "<path transform='translate(" + str(x) + ")' d='" + d + "' " + style + "/>"
)
#let _empty(size) = (
  "fill='#fff' stroke='" + outline.to-hex() + "' stroke-width='" + str(7pt / size) + "'"
)

/// `value` filled pips out of `total`; `none` leaves them all for a pencil. Those after `solid`
/// are dashed. Long rows wrap by fives, and a value too large to draw is written out.
#let pips(value, total: 5, shape: "disc", size: 8.6pt, solid: none) = {
  let filled = if value == none { 0 } else { calc.max(value, 0) }
  let count = calc.max(total, filled)
  let alt = if value == none { str(total) + " cases à remplir" } else {
    str(value) + " sur " + str(total)
  }
  if count > _most { return if value == none [… sur #total] else { strong(alt) } }
  let style(index) = if index < filled {
    "fill='currentColor' stroke='currentColor' stroke-width='" + str(7pt / size) + "'"
  } else if solid != none and index >= solid {
    _empty(size) + " stroke-dasharray='1.3 1.15'"
  } else { _empty(size) }
  for (group, indices) in range(count).chunks(5).enumerate() {
    let paths = indices.enumerate().map(((x, index)) => (
      _path(_shapes.at(shape), 13 * x, style(index))
    ))
    let row = drawing(paths.join(), 13 * indices.len() - 1, 12, size / 12, alt: alt)
    if group > 0 { h(size / 4) }
    box(baseline: size / 2 - 0.33em, if group > 0 { pdf.artifact(row) } else { row })
  }
}

/// One box to tick.
#let tick(checked, size: 9pt) = box(baseline: size / 2 - 0.33em, drawing(
  _path(_shapes.square, 0, _empty(size))
    + if checked == true {
      _path("M3.3 6.2l2 2.2 3.6-5", 0, "fill='none' stroke='currentColor' stroke-width='1.5'")
    },
  12, 12, size / 12,
  alt: if checked == true { "Coché" } else { "Non coché" },
))

#let _wound-style = "fill='none' stroke='#000' stroke-width='.9' stroke-linecap='round'"

/// A Santé track from `parts.wounds`: boxes with `mark`, `label` (under it) and `dashed`.
#let wound-boxes(boxes, size: 19pt) = {
  set par(leading: 3pt)
  for one in boxes {
    let dashes = if one.at("dashed", default: false) { " stroke-dasharray='1 .8'" }
    let frame = _path(_shapes.square, 0, _empty(size) + dashes)
    let wound = if one.mark != none { _path(_wounds.at(one.mark), 0, _wound-style) }
    let alt = if one.mark == none { "Case vide" } else { _wound-names.at(one.mark) }
    box(width: size, height: size + 6pt, baseline: 6pt, {
      place(drawing(frame + wound, 12, 12, size / 12, alt: alt))
      place(bottom + center, caption(one.label))
    })
  }
}

#let wound-legend = caption(for (id, name) in _wound-names {
  let sign = drawing(_path(_wounds.at(id), 0, _wound-style), 12, 12, 0.8pt)
  [#box(baseline: 2.4pt, pdf.artifact(sign))#name ]
})
