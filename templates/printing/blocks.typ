// Sections, rows and lists. All of them wrap, and the lists flow over pages.

#import "look.typ": *
#import "trackers.typ": pips

/// A heading in small capitals, a hairline, and a few words at its end.
#let section(title, note: none) = block(above: 14pt, below: 8pt, sticky: true, grid(
  columns: (auto, 1fr) + if note != none { (auto,) },
  column-gutter: 6pt,
  align: horizon,
  heading(level: 2, title),
  line(length: 100%, stroke: 0.6pt + accent),
  ..if note != none { (caption(note),) },
))

#let subhead(body) = block(above: 7pt, below: 6pt, sticky: true, caption(body))

/// Its arguments side by side, in equal columns unless `widths` is given.
#let side-by-side(widths: auto, ..cells) = grid(
  columns: if widths == auto { (1fr,) * cells.pos().len() } else { widths },
  column-gutter: gutter,
  ..cells.pos().map(cell => block(width: 100%, cell)),
)

/// A framed box for what matters most in play.
#let panel(body, filled: false) = block(
  width: 100%, inset: 8pt, radius: 3pt, above: 9pt, below: 9pt,
  stroke: 0.6pt + accent, fill: if filled { tint }, body,
)

#let _dots = box(width: 1fr, inset: (x: 2.5pt), line(
  length: 100%,
  stroke: (paint: outline, thickness: 0.6pt, cap: "round", dash: (0pt, 2pt)),
))

#let _note(body) = text(size: 0.85em, style: "italic", fill: accent, body)

/// « Label . . . . value », with an optional `note` in italics after the label.
#let leader(label, value, note: none, origin: none) = block(above: 7pt, below: 7pt, par({
  label
  mark(origin)
  if note not in (none, "") [ #_note(note)]
  _dots
  value
}))

/// A figure in the accent; `none` leaves a box for a pencil.
#let score(value, size: 12pt) = if value == none {
  box(width: 22pt, height: 0.66em, place(bottom, dy: 2.5pt, rect(
    width: 100%, height: 13pt, radius: 2pt, stroke: 0.6pt + outline,
  )))
} else { text(size: size, weight: "bold", fill: accent, figure-of(value)) }

/// A trait with `name` and `value`, and optionally `total`, `note`, `origin`, `bonus` and `sources`.
#let rated(trait, shape: "disc") = {
  let dots = pips(trait.value, total: trait.at("total", default: 5), shape: shape)
  if "bonus" in trait { dots = [#text(weight: "bold", fill: accent, trait.bonus)~#dots] }
  let (note, origin) = (trait.at("note", default: none), trait.at("origin", default: none))
  if note in (none, "") { leader(trait.name, dots, origin: origin) } else {
    // The dots stay beside the name: a note that would push them off the line goes below.
    block(above: 7pt, below: 7pt, layout(size => {
      let whole = [#trait.name#mark(origin) #_note(note)#dots]
      if measure(whole).width + 2pt <= size.width {
        leader(trait.name, dots, note: note, origin: origin)
      } else {
        leader(trait.name, dots, origin: origin)
        block(above: 4pt, inset: (left: 6pt), par(leading: 4pt, _note(note)))
      }
    }))
  }
  if "sources" in trait { block(above: 4pt, below: 7pt, inset: (left: 6pt), caption(trait.sources)) }
}

/// A derived value from `parts.value`, over its formula.
#let computed(value) = block(breakable: false, above: 7pt, below: 7pt, {
  leader(strong(value.label), score(value.value), origin: value.origin)
  block(above: 4pt, caption(value.formula))
})

/// A label and its value on a line, which stays empty for a pencil.
#let field(label, value) = block(
  width: 100%, above: 7pt, below: 7pt, inset: (bottom: 3pt), stroke: (bottom: hairline),
  par[#if label != none { caption(label) + h(4pt) }#if value in (none, "") { box(height: 0.66em) } else { value }],
)

/// Lines to write on; with `total`, each ends in that many pips. A tight sheet drops some.
#let writing-lines(count, total: 0, shape: "disc") = if count > 0 {
  let one = block(width: 100%, height: line-height, spacing: 0pt, stroke: (bottom: hairline), {
    if total > 0 { place(bottom + right, dy: -3pt, pips(none, total: total, shape: shape)) }
  })
  let lines = range(count).map(number => if calc.odd(number) [#one<every-other>] else { one })
  [#block(above: 2pt, below: 4pt, lines.join())<spare>]
}

/// The page's margins as plain lengths, and the height between them. Both need a context.
#let page-margin() = page.margin.pairs().map(((side, size)) => (side, (size + 0%).length)).to-dict()
#let page-room() = page.height - page-margin().top - page-margin().bottom

/// Rules the page down to its foot, if the height that is `left` is worth it.
#let ruled-down(title, left) = if left > 3 * line-height + 18pt {
  block(height: 1fr, width: 100%, above: 14pt, pdf.artifact(layout(size => {
    if title != none {
      grid(
        columns: (auto, 1fr), column-gutter: 6pt, align: horizon,
        text(size: 10.5pt, weight: "bold", fill: accent, smallcaps(title)),
        line(length: 100%, stroke: 0.6pt + accent),
      )
    }
    let one = block(width: 100%, height: line-height, spacing: 0pt, stroke: (bottom: hairline))
    block(above: 2pt, one * calc.max(0, calc.floor(size.height / line-height) - 1))
  })))
}

/// Rules what is left of the page for writing. It never starts a page of its own.
#let rest-of-page(title) = context {
  let used = here().position().y - page-margin().top
  if used > 1pt { ruled-down(title, page-room() - used) }
}

/// A good place to end the first page, with lines to write on. fitting.typ decides.
#let turn-page(title) = metadata((turn-page: title))

/// A user's text. A line break shows as a small gap, and an empty line as a larger one.
#let prose(body) = for (place, paragraph) in body.trim().split(regex("\\n\\s*\\n")).enumerate() {
  if place > 0 { v(1.45em, weak: true) }
  for line in paragraph.split("\n") { par(line) }
}

/// Each result has its score in the margin, and each of its choices a line.
#let _results(results) = block(above: 5pt, grid(
  columns: (20pt, 1fr), row-gutter: 4.4pt,
  ..results.map(one => {
    let who = if one.who != "" [#aside[#one.who~:] ]
    let choices = list(marker: text(fill: accent)[•], body-indent: 3pt, spacing: 3.8pt, ..one.choices)
    (text(weight: "bold", fill: accent, one.tier), par[#who#one.text] + if one.choices != () { choices })
  }).flatten(),
))

/// A thing that the character has, from `parts.entry`, with its short rule text.
#let rule(item, shape: "disc") = block(above: 8pt, below: 8pt, width: 100%, {
  let name = strong(item.name)
  block(sticky: true, below: 4.2pt, if item.value == none {
    par[#name#mark(item.origin) #text(size: 0.85em, style: "italic", fill: accent, item.note)]
  } else {
    let value = if type(item.value) == int {
      pips(item.value, total: item.total, shape: shape)
    } else { item.value }
    leader(name, value, note: item.note, origin: item.origin)
  })
  set text(size: 8pt)
  set par(leading: 3.8pt, spacing: 4.2pt)
  if item.text != "" { prose(item.text) }
  for (label, body) in item.details { par[#aside[#label~:] #body] }
  if item.at("results", default: ()) != () { _results(item.results) }
})

/// Rule texts in columns of about equal height, each followed by `spare` lines to write on.
#let rule-list(items, columns: 2, spare: 0, total: 0, shape: "disc") = layout(size => {
  let width = (size.width - gutter * (columns - 1)) / columns
  let rules = items.map(item => rule(item, shape: shape))
  let heights = rules.map(one => measure(one, width: width).height + 8pt)
  let (whole, done) = (heights.sum(default: 0pt), 0pt)
  let cells = ((),) * columns
  for (one, height) in rules.zip(heights) {
    let middle = done + height / 2 - 1pt
    // A short text is not cut by the end of a page.
    let kept = block(above: 9pt, below: 9pt, breakable: height > 100pt, one)
    cells.at(calc.floor(middle / whole * columns)).push(kept)
    done += height
  }
  side-by-side(..cells.map(cell => cell.join() + writing-lines(spare, total: total, shape: shape)))
})

/// A table with a header, and `spare` empty rows. Cells are text, numbers or content.
#let ledger(header, rows, widths: auto, spare: 0, align: left) = table(
  columns: if widths == auto { (1fr,) + (auto,) * (header.len() - 1) } else { widths },
  align: align,
  stroke: (_, y) => (bottom: if y == 0 { 0.6pt + outline } else { hairline }),
  inset: (x, _) => (left: if x == 0 { 0pt } else { 5pt }, right: 3pt, y: 4.5pt),
  table.header(..header.map(caption)),
  ..rows.flatten().map(cell => if type(cell) == content { cell } else { figure-of(cell) }),
  ..(box(height: 0.66em),) * (spare * header.len()),
)

/// Reminders of the rules, as (term, text) pairs in small type.
#let reminders(pairs, columns: 2) = if pairs.len() > 0 {
  set text(size: 8pt)
  set par(leading: 3.8pt, spacing: 5.5pt)
  let lines = pairs.map(((term, body)) => par[#strong(term + ".") #body])
  side-by-side(..lines.chunks(calc.ceil(lines.len() / columns)).map(array.join))
}
