// Laying a sheet over its pages so that none is nearly empty.

#import "library.typ": *

// A last page with less than this share of text is worth saving.
#let _scant = 0.3
// What a page break may waste at worst and at best, since some blocks stay whole.
#let (_worst, _best) = (70pt, 14pt)
// With less than this left on the first page, the next section would hardly start there.
#let _too-little = 120pt

/// Smaller type and gaps, no empty portrait and no lines to write on. A blank sheet keeps half its lines.
#let _tight(size, squeeze, blank, body) = {
  show selector(par).or(list): set text(size: size)
  show selector(par).or(list): set par(leading: 0.45em)
  show <spare>: it => if blank { it }
  show <every-other>: none
  show <no-portrait>: none
  show <gap>: v(-squeeze)
  body
}

#let _is-turn(part) = part.func() == metadata and type(part.value) == dictionary and "turn-page" in part.value

/// The pages that `body` takes in this style, with the last one's share as a fraction, and the
/// content that gives them. Unless it is `measured`, only its first page is looked at.
#let _plan(body, styled, margin, measured, waste) = {
  let room = page.height - margin.top - margin.bottom
  let height-of(parts) = measure(styled(parts.join()), width: page.width - margin.left - margin.right).height
  let share(height) = (height - waste) / (room - waste)
  let parts = body.children
  let turn = parts.position(_is-turn)
  let used = if turn == none { 0pt } else { height-of(parts.slice(0, turn)) }
  let rest = if measured { height-of(parts.slice(if turn == none { 0 } else { turn })) + 14pt } else { 0pt }
  let pages = share(used + rest - if turn == none { 14pt } else { 0pt })
  // The first page ends where its game asks, unless that is past it or costs one more page.
  if turn != none and used <= room {
    let turned = 1 + share(rest)
    if not measured or room - used < _too-little or calc.ceil(turned) <= calc.ceil(pages) {
      parts.at(turn) = ruled-down(parts.at(turn).value.turn-page, room - used) + pagebreak(weak: true)
      pages = turned
    }
  }
  (pages: pages, margin: margin, body: styled(parts.join()))
}

/// `body` on pages of its own, then `ending`. Unless it is `measured`, it is never made tight.
#let fitted(body, ending, footer: none, blank: false, measured: true) = context {
  let margin = page-margin()
  let plan = _plan(body, body => body, margin, measured, _worst)
  let full = calc.ceil(plan.pages) - 1
  if measured and full > 0 and plan.pages - full < _scant {
    margin += (top: margin.top - 4mm, bottom: margin.bottom - 2mm)
    for (size, squeeze, waste) in ((0.95em, 1pt, _worst), (0.9em, 3pt, _best)) {
      let tight = _plan(body, _tight.with(size, squeeze, blank), margin, true, waste)
      if tight.pages <= full {
        plan = tight
        break
      }
    }
  }
  page(margin: plan.margin, footer: footer, plan.body + ending)
}
