// Everything that a game's sheet.typ may use.

#import "look.typ": *
#import "trackers.typ": pips, tick, wound-boxes, wound-legend
#import "blocks.typ": *

/// Groups of rated traits, one column each, from `dots.attributes` or `dots.skills`.
#let trait-groups(groups) = side-by-side(..groups.map(group => {
  subhead(group.label)
  group.traits.map(rated).join()
}))
