// A defined game's printed sheet is its blocks, which the core draws for any game.

#let sheet(d) = none
