// Colours and type. Nothing rests on colour: each accent prints as a dark grey.

#let theme = {
  import "inputs.typ": inputs
  if inputs.theme == none { toml("/games/" + inputs.game + "/theme.toml") } else { inputs.theme }
}
#let accent = rgb(theme.accent)
#let tint = accent.lighten(91%)
#let ink = rgb("#221e19")
#let soft = rgb("#554d40")
#let outline = rgb("#6f6652")
#let hairline = 0.4pt + rgb("#b3a992")

// Libertinus comes with typst, so a machine without fonts still prints.
#let serif = ("Charis SIL", "Charter", "Libertinus Serif")
#let sans = ("Roboto", "Helvetica Neue", "Segoe UI", "Liberation Sans", "Libertinus Serif")

#let gutter = 14pt
#let line-height = 17pt

#let caption(body) = text(font: sans, size: 7pt, fill: soft, body)
#let aside(body) = text(style: "italic", fill: soft, body)

/// A number with a true minus sign; `none` prints nothing.
#let figure-of(value) = if value == none { "" } else { str(value) }
#let signed(value) = if value != none and value > 0 { "+" + str(value) } else { figure-of(value) }

#let marks = (assumed: "†", house: "‡")

/// The discreet mark of a rule that is not the book's. The footer explains it.
#let mark(origin) = if origin in marks.keys() {
  text(weight: "regular", fill: soft, marks.at(origin))
}

/// A drawing, from SVG elements in a box of `width` × `height` units.
#let drawing(elements, width, height, unit, alt: none) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' color='" + theme.accent + "' viewBox='0 0 "
      + str(width) + " " + str(height) + "'>" + elements + "</svg>",
  ),
  format: "svg",
  width: width * unit,
  height: height * unit,
  alt: alt,
)

/// The game's ornament, across the available width.
#let frieze(height: 12pt) = pdf.artifact(layout(size => {
  let unit = height / 16
  let width = calc.floor(size.width / unit)
  let tiles = range(0, width, step: theme.frieze_width).map(x => (
    "<g fill='currentColor' transform='translate(" + str(x) + ")'>" + theme.frieze + "</g>"
  ))
  drawing(tiles.join(), width, 16, unit)
}))
