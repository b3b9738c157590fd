// A definition's sections, from sheets/printing/blocks.py, in two columns of about equal height.

#import "library.typ": *

#let _gap = 5.5pt
#let _name(piece) = [#piece.name#mark(piece.origin)]
// A box for a pencil is taller than a figure.
#let _figure(written, size: 11pt) = box(inset: (top: if written == none { 2pt } else { 0pt }), score(written, size: size))

#let _dial(value, total, size: 26pt) = if total > 1 and total <= 24 {
  let point(place) = {
    let angle = 360deg * place / total
    let at(ratio) = str(calc.round(20 + 18 * ratio, digits: 1))
    at(calc.sin(angle)) + " " + at(-calc.cos(angle))
  }
  let wedges = range(total).map(place => {
    let full = value != none and place < value
    let paint = if full { "fill='currentColor' stroke='#fff'" } else {
      "fill='#fff' stroke='" + outline.to-hex() + "'"
    }
    "<path d='M20 20L" + point(place) + "A18 18 0 0 1 " + point(place + 1) + "z' " + paint + "/>"
  })
  let alt = "Horloge : " + figure-of(value) + " sur " + str(total)
  box(baseline: size / 2 - 0.33em, drawing(wedges.join(), 40, 40, size / 40, alt: alt))
} else { pips(value, total: total) }

#let _number(field) = block(above: _gap + 1pt, below: _gap + 1pt, {
  let extras = field.extras.enumerate().map(((place, (label, written))) => {
    if field.tick and place == 0 { _figure(written, size: 10pt) } else {
      [#caption(label)~#_figure(written, size: 9pt)]
    }
  })
  let ends = (
    if field.dots > 0 { pips(field.points, total: field.dots) },
    if field.shows_figure { _figure(field.figure) },
    ..extras,
  ).filter(end => end != none)
  let label = if field.tick [#tick(field.points == 1)~#_name(field)] else { _name(field) }
  if ends.len() == 0 { par(label) } else { leader(label, ends.join(h(4pt))) }
})

#let _tile(field) = align(center, {
  set par(leading: 3pt, spacing: 4pt)
  block(height: 15pt, align(horizon, if field.tick { tick(field.points == 1, size: 12pt) } else {
    text(size: 16pt, weight: "bold", fill: accent, figure-of(field.figure))
  }))
  par(text(size: 8.5pt, weight: "bold", _name(field)))
  for (label, written) in field.extras {
    if label == "" { par(text(size: 8pt, aside(written))) } else {
      par[#caption(label)~#if written == none { box(width: 14pt) } else { strong(written) }]
    }
  }
})

#let _tiles(fields) = {
  let count = fields.len()
  let across = if count <= 4 { count } else if count in (5, 6, 9) { 3 } else { 4 }
  block(above: _gap, below: _gap + 2pt, grid(
    columns: (1fr,) * across,
    gutter: 4pt,
    ..fields.map(field => block(
      width: 100%, inset: (x: 2pt, top: 4pt, bottom: 6pt), radius: 3pt, breakable: false,
      stroke: 0.6pt + accent, _tile(field),
    )),
  ))
}

#let _halves(contents) = block(above: _gap + 1pt, below: _gap + 1pt, grid(
  columns: (1fr, 1fr), column-gutter: 10pt, ..contents,
))

#let _value(value) = block(breakable: false, width: 100%, above: _gap + 1pt, below: _gap + 1pt, {
  leader(strong(_name(value)), if value.long { value.figure } else { _figure(value.figure) })
  if value.caption != "" { block(above: 4pt, par(leading: 3pt, caption(value.caption))) }
})

#let _title(piece) = {
  text(size: 10pt, strong(_name(piece)))
  if piece.note != "" [ #caption(piece.note)]
}

#let _counter(piece) = {
  let figures = {
    if piece.shape == "none" or piece.value != none { _figure(piece.value, size: 12pt) }
    if piece.limited { caption[ sur ] + if piece.total == none { score(none) } else { caption(str(piece.total)) } }
  }
  if piece.shape == "none" { leader(_title(piece), figures) } else {
    let row = pips(piece.value, total: piece.total, shape: piece.shape, size: 10.5pt)
    if piece.total <= 10 { leader(_title(piece), row) } else {
      block(breakable: false, above: 8pt, below: 8pt, leader(_title(piece), figures) + row)
    }
  }
}

#let _mark(one) = box({
  if one.kind == "tick" [#tick(one.value == 1)~#caption(one.name)] else {
    caption(one.name) + h(3pt)
    if one.total == none or one.total > 12 or one.total < 0 {
      _figure(one.value, size: 9pt)
      if one.total != none { caption[ sur #one.total] }
    } else if one.kind == "clock" { _dial(one.value, one.total, size: 17pt) } else {
      pips(one.value, total: one.total, shape: "square", size: 8pt)
    }
  }
})

#let _row(row) = block(width: 100%, above: _gap + 1.5pt, below: _gap + 1.5pt, {
  set par(leading: 3.8pt, spacing: 4pt)
  let facts = row.facts.map(((label, written)) => {
    let fact = [#caption(label)~#text(size: 8.5pt, written)]
    if written.len() < 20 { box(fact) } else { fact }
  })
  let ends = row.marks.map(_mark) + if row.figure != "" { (_figure(row.figure, size: 10pt),) }
  block(sticky: row.text != "" or row.effect != "", below: 4pt, grid(
    columns: (1fr, auto),
    column-gutter: 6pt,
    align: horizon,
    par[#strong(_name(row)) #h(2pt) #facts.join(caption[ · ])],
    if ends.len() <= 2 { ends.join(h(5pt)) },
  ))
  if ends.len() > 2 { par(ends.join([ ] + h(3pt))) }
  set text(size: 8pt)
  if row.text != "" { prose(row.text) }
  if row.effect != "" { par(text(fill: accent, row.effect)) }
})

#let _piece(piece) = if piece.kind == "subhead" {
  block(above: 8pt, below: 6pt, sticky: true, aside(piece.name))
} else if piece.kind == "number" {
  _number(piece)
} else if piece.kind == "lines" {
  _halves(piece.fields.chunks(calc.ceil(piece.fields.len() / 2)).map(half => half.map(_number).join()))
} else if piece.kind == "tiles" {
  _tiles(piece.fields)
} else if piece.kind == "text" {
  let hint = if piece.hint != "" { h(1fr) + caption(piece.hint) }
  block(above: 8pt, below: 8pt, inset: (top: if piece.text == "" { 3pt } else { 0pt }), {
    field(_name(piece), if piece.text == "" { hint } else { piece.text })
  })
} else if piece.kind == "prose" {
  subhead(_name(piece))
  if piece.text == "" { writing-lines(2) } else { prose(piece.text) }
} else if piece.kind == "values" {
  if piece.values.len() == 1 { _value(piece.values.first()) } else { _halves(piece.values.map(_value)) }
} else if piece.kind == "counter" {
  _counter(piece)
} else if piece.kind == "clock" and piece.total != none {
  block(above: 13pt, below: 13pt, leader(_title(piece), _dial(piece.value, piece.total)))
} else if piece.kind == "clock" {
  _counter(piece)
} else if piece.kind == "ticks" {
  let boxes = piece.slots.map(((label, filled, _)) => box[#tick(filled, size: 11pt)~#label])
  block(above: 8pt, below: 8pt, par(_title(piece) + h(1fr) + [ ] + boxes.join([ ] + h(5pt))))
} else if piece.kind == "slots" {
  if piece.name != "" { block(above: 8pt, below: 4pt, sticky: true, _title(piece)) }
  for (label, _, written) in piece.slots { block(above: 7pt, below: 7pt, inset: (top: 2pt), field(label, written)) }
} else if piece.kind == "row" {
  _row(piece)
} else if piece.kind == "spare" {
  if piece.hint != "" { block(above: 4pt, below: 0pt, sticky: true, align(right, caption(piece.hint))) }
  writing-lines(piece.count)
} else if piece.kind == "roll" {
  block(above: _gap, below: _gap, par(leading: 3.8pt, text(size: 8pt)[#strong[#_name(piece).] #piece.text]))
} else if piece.kind == "table" {
  set text(size: 8pt)
  ledger(piece.header, piece.rows, widths: (auto,) * (piece.header.len() - 1) + (1fr,))
}

#let _heading(one) = section(_name(one))
#let _body(pieces) = pieces.map(_piece).join([#metadata(none)<gap>])

/// The first two sections head the columns. The others, tallest first, each go to the shorter one,
/// where they keep their order. One that would leave a column empty comes afterwards, across both.
#let _laid-out(all, width) = {
  let height(body) = measure(block(width: width, body)).height + 14pt
  let (columns, heights, wide) = (((), ()), (0pt, 0pt), ())
  let sizes = all.map(one => height(_heading(one) + _body(one.pieces)))
  let whole = sizes.sum(default: 0pt)
  for place in range(all.len()).sorted(key: place => if place < 2 { place - 1e9 } else { -sizes.at(place).pt() }) {
    let (one, own) = (all.at(place), sizes.at(place))
    if own > 300pt and own > whole * 0.5 and one.pieces.len() > 3 { wide.push(one) } else {
      let side = if heights.at(1) < heights.at(0) { 1 } else { 0 }
      columns.at(side).push(place)
      heights.at(side) += own
    }
  }
  let drawn(places) = places.sorted().map(place => _heading(all.at(place)) + _body(all.at(place).pieces)).join()
  block(above: 12pt, side-by-side(..columns.map(drawn)))
  for one in wide {
    let sizes = one.pieces.map(piece => height(_piece(piece)) - 7pt)
    let (half, done, cut) = (sizes.sum() / 2, 0pt, 0)
    while done + sizes.at(cut) / 2 < half {
      done += sizes.at(cut)
      cut += 1
    }
    if cut > 0 and one.pieces.at(cut - 1).kind == "subhead" { cut -= 1 }
    _heading(one)
    side-by-side(_body(one.pieces.slice(0, cut)), _body(one.pieces.slice(cut)))
  }
}

#let sections(all) = context _laid-out(all, (page.width - 2 * page.margin.left - gutter) / 2)
