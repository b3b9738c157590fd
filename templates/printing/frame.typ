// What surrounds every game's sheet: masthead, closing sections and footer.

#import "library.typ": *

#let _portrait(encoded) = {
  // typst decodes no base64, but SVG does.
  let picture = if encoded == none { align(center + horizon, caption[Portrait]) } else {
    drawing(
      "<image width='80' height='96' preserveAspectRatio='xMidYMid slice' href='data:;base64,"
        + encoded + "'/>",
      80, 96, 1pt, alt: "Portrait",
    )
  }
  let frame = box(width: 80pt, height: 96pt, radius: 3pt, clip: true, stroke: 0.7pt + accent, picture)
  if encoded == none [#frame<no-portrait>] else { frame }
}

#let masthead(d, game, portrait: none, framed: false) = {
  let words = {
    block(below: 10pt, par({
      text(size: 13pt, weight: "bold", fill: accent, tracking: 0.6pt, smallcaps(game.name))
      h(6pt)
      aside(game.tagline)
      h(1fr)
      caption(d.context_line)
    }))
    if d.name == "" {
      show heading: caption
      block(width: 100%, inset: (top: 12pt, bottom: 3pt), stroke: (bottom: hairline), {
        heading(level: 1, text(weight: "regular", d.label))
      })
    } else {
      let size = if d.name.clusters().len() > 32 { 14pt } else { 24pt }
      heading(level: 1, text(size: size, d.name))
      if d.subtitle != "" { block(above: 8pt, text(size: 11pt, aside(d.subtitle))) }
    }
    let fields = d.at("identity", default: ())
    if fields.len() > 0 {
      block(above: 11pt, grid(
        columns: (1fr,) * if fields.len() in (1, 2, 4) { calc.min(2, fields.len()) } else { 3 },
        column-gutter: gutter, row-gutter: if d.blank { 12pt } else { 9pt }, align: bottom,
        ..fields.map(pair => field(..pair)),
      ))
    }
  }
  if framed { side-by-side(widths: (1fr, 80pt), words, _portrait(portrait)) } else { words }
  block(above: 7pt, below: 8pt, frieze())
}

#let _list(title, lines) = if lines.len() > 0 {
  section(title)
  set text(size: 8pt)
  list(marker: text(fill: accent)[•], spacing: 4.5pt, ..lines)
}

// A credit is set like Tablée's own name. One too long for every page's foot ends the sheet.
#let _small(body) = text(font: sans, size: 6.5pt, fill: soft, body)
#let _credit-lines(game) = calc.ceil(game.credit.clusters().len() / 125)
#let _in-footer(game) = _credit-lines(game) <= 6

/// How much more than usual the footer takes.
#let footer-room(game) = if _in-footer(game) {
  calc.max(_credit-lines(game) - 3, 0) * 7.3pt
} else { 0pt }

/// Exceptions, house rules and notes.
#let closing(d, game) = {
  _list("À vérifier", d.problems)
  _list("Exceptions accordées", d.exceptions)
  _list("Règles de la table", d.house_rules)
  for (title, body) in d.notes {
    section(title)
    // Short notes go to the next page together, rather than leave a few lines there.
    block(breakable: body.len() > 1500 or body.split("\n").len() > 20, prose(body))
  }
  if not _in-footer(game) {
    section("Crédits")
    block(breakable: false, par(leading: 3pt, _small(game.credit)))
  }
}

#let footer(d, game) = {
  set text(font: sans, size: 6.5pt, fill: soft)
  set par(leading: 3pt)
  let credit = if _in-footer(game) { game.credit } else [Crédits et licence en fin de fiche.]
  let legend = (assumed: "règle supposée", house: "règle maison")
  block(stroke: (top: hairline), inset: (top: 4pt), grid(
    columns: (1fr, auto),
    column-gutter: gutter,
    [#credit #for origin in d.origins [#h(4pt)#marks.at(origin)~#legend.at(origin) ]],
    [#if d.short_name != "" [#d.short_name · ]Tablée · #context here().page()],
  ))
}
